use crate::math::Matrix;

/// A slice through feature space: one feature varies by pixel column, one by pixel row, the rest are held.
#[derive(Clone, Debug)]
pub struct Plane {
    /// Every feature's value where it is not on an axis.
    pub held: Vec<f64>,
    /// `None` if the picture does not depend on that direction.
    pub x_feature: Option<usize>,
    pub y_feature: Option<usize>,
    /// The value at each column's centre, never falling.
    pub xs: Vec<f64>,
    /// The value at each row's centre, never rising.
    pub ys: Vec<f64>,
}

impl Plane {
    /// The centres of `count` equal pixels from `start` to `end`.
    pub fn centres(start: f64, end: f64, count: usize) -> Vec<f64> {
        (0..count).map(|i| start + (i as f64 + 0.5) * (end - start) / count as f64).collect()
    }

    /// Moves a copy of `held` to a pixel.
    #[inline(always)]
    pub fn place(&self, point: &mut [f64], column: usize, row: usize) {
        if let Some(feature) = self.x_feature {
            point[feature] = self.xs[column];
        }
        if let Some(feature) = self.y_feature {
            point[feature] = self.ys[row];
        }
    }

    /// The points at `pixel(0)` to `pixel(count - 1)`.
    pub fn points(&self, count: usize, pixel: impl Fn(usize) -> (usize, usize)) -> Matrix {
        let mut points = Matrix::new(self.held.repeat(count), count, self.held.len());
        for i in 0..count {
            let (column, row) = pixel(i);
            self.place(points.row_mut(i), column, row);
        }
        points
    }

    /// Where a point lies on the two axes, and the sum of `gap(point[j] - held[j])` over the held features.
    pub fn project(&self, point: &[f64], gap: impl Fn(f64) -> f64) -> [f64; 3] {
        let is_held = |&j: &usize| Some(j) != self.x_feature && Some(j) != self.y_feature;
        let away = (0..point.len()).filter(is_held).map(|j| gap(point[j] - self.held[j])).sum();
        [
            self.x_feature.map_or(self.xs[0], |j| point[j]),
            self.y_feature.map_or(self.ys[0], |j| point[j]),
            away,
        ]
    }

    /// The same plane with an unused axis made constant, as [`Self::project`] needs.
    pub fn flattened(mut self) -> Self {
        for (feature, values) in [(self.x_feature, &mut self.xs), (self.y_feature, &mut self.ys)] {
            if feature.is_none() {
                values.fill(0.0);
            }
        }
        self
    }
}
