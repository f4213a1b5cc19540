use super::{Plane, Tile};
use crate::math::Matrix;

/// A plane that steps such as PCA or polynomial features have tilted or bent, with limits on how much.
pub struct Warp<'a> {
    pub plane: &'a Plane,
    pub transform: Box<dyn Fn(Matrix) -> Matrix + 'a>,
    pub limits: Limits,
}

/// For each of the model's features f, over the whole plane. Each axis, x and y, counts as 1 long.
pub struct Limits {
    /// |f|
    pub size: Vec<f64>,
    /// |∂f/∂x| + |∂f/∂y|
    pub slope: Vec<f64>,
    /// |∂²f/∂x²| + |∂²f/∂y²|
    pub bend: Vec<f64>,
    /// How far rounding can move it.
    pub error: Vec<f64>,
}

impl Warp<'_> {
    /// A pixel, as one row of the model's features.
    pub fn point(&self, column: usize, row: usize) -> Matrix {
        (self.transform)(self.plane.points(1, |_| (column, row)))
    }

    /// The larger of the shares of the axes that lie between a tile's corner pixels.
    pub fn share(&self, tile: Tile) -> f64 {
        let share = |values: &[f64], first: usize, end: usize| {
            (values[end - 1] - values[first]) / (values[values.len() - 1] - values[0])
        };
        // An axis of no length gives NaN, which this passes over.
        share(&self.plane.xs, tile.left, tile.right)
            .max(share(&self.plane.ys, tile.top, tile.bottom))
            .max(0.0)
    }
}
