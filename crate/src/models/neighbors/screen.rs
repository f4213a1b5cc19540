//! Rules out distant rows with small whole numbers, so that few Euclidean distances need working out exactly.
//!
//! Each coordinate is clamped to a range and rounded to a grid. Clamping moves no two points apart, and rounding
//! does so by at most a step along each axis. So the grid gives a lower bound on a distance, and never errs.

use wide::{bytemuck::cast, f64x2, i16x8, i32x4};

use crate::math::lanes::{ROUNDER, both};
use crate::math::{Matrix, Moments};

/// The range is this many standard deviations of the widest feature, either side of the mean.
const RANGE: f64 = 4.0;
/// So many rows are enough to find it. A poor range costs time, but no neighbour.
const SAMPLE: usize = 250;

pub struct Screen {
    centre: Vec<f64>,
    /// Steps in a unit, and in the range. No squared distance in steps can overflow.
    scale: f64,
    most_steps: f64,
    /// Block after block: the rows' squared lengths, and then −2 times each pair of features.
    lanes: Vec<[i32x4; 4]>,
}

/// A point on the grid.
pub struct Rounded {
    square: i32,
    /// Two coordinates in each.
    pairs: Vec<i32>,
}

#[inline(always)]
fn four(value: i32) -> i32x4 {
    i32x4::from_array([value, value, value, value])
}

impl Screen {
    /// The rows in a block.
    pub const ROWS: usize = 16;

    pub fn new(x: &Matrix) -> Self {
        let moments = Moments::of(
            &x.select_rows(&Vec::from_iter((0..x.height()).step_by(x.height().div_ceil(SAMPLE)))),
        );
        let (spread, centre) = (moments.largest_variance().sqrt().max(1e-100), moments.means);
        let most_steps = (5e8 / x.width().max(4) as f64).sqrt().floor();
        let lanes = Vec::with_capacity(x.height().div_ceil(Self::ROWS) * (x.width().div_ceil(2) + 1));
        let mut screen = Self { centre, scale: most_steps / (RANGE * spread), most_steps, lanes };
        for first in (0..x.height()).step_by(Self::ROWS) {
            let mut block = vec![[0; Self::ROWS]; x.width().div_ceil(2) + 1];
            for row in first..x.height().min(first + Self::ROWS) {
                let Rounded { square, pairs } = screen.rounded(x.row(row), -2);
                block[0][row - first] = square;
                (0..pairs.len()).for_each(|j| block[j + 1][row - first] = pairs[j]);
            }
            screen.lanes.extend(block.into_iter().map(cast::<_, [i32x4; 4]>));
        }
        screen
    }

    /// The coordinates, but not their squared length, are multiplied by `factor`.
    pub fn rounded(&self, point: &[f64], factor: i32) -> Rounded {
        let (centre, mut square, mut pairs) =
            (&self.centre[..point.len()], 0, vec![0; point.len().div_ceil(2)]);
        for (j, pair) in pairs.iter_mut().enumerate() {
            let gap = |j: usize| if j < point.len() { point[j] - centre[j] } else { 0.0 };
            let steps = f64x2::from_array([gap(2 * j), gap(2 * j + 1)]) * both(self.scale);
            let steps =
                steps.fast_max(both(-self.most_steps)).fast_min(both(self.most_steps)) + both(ROUNDER);
            let [first, _, second, _]: [i32; 4] = cast(steps);
            square += first * first + second * second;
            *pair = (factor * first) & 0xffff | (factor * second) << 16;
        }
        Rounded { square, pairs }
    }

    /// From block `first` on, the first in which some rows may lie within this span, with a bit for each of those.
    pub fn next_near(&self, first: usize, point: &Rounded, reach: f64) -> Option<(usize, u32)> {
        let steps = reach.sqrt() * self.scale + (self.centre.len() as f64).sqrt() + 1.0;
        let (bar, pairs) = (four((steps * steps) as i32 - point.square), &point.pairs[..]);
        for block in first..self.lanes.len() / (pairs.len() + 1) {
            let lanes = &self.lanes[block * (pairs.len() + 1)..];
            let ([mut a, mut b, mut c, mut d], lanes) = (lanes[0], &lanes[1..][..pairs.len()]);
            for j in 0..lanes.len() {
                let pair: i16x8 = cast(four(pairs[j]));
                a += pair.dot(cast(lanes[j][0]));
                b += pair.dot(cast(lanes[j][1]));
                c += pair.dot(cast(lanes[j][2]));
                d += pair.dot(cast(lanes[j][3]));
            }
            if a.min(b).min(c.min(d)).simd_lt(bar).any() {
                let near = |sums: i32x4| sums.simd_lt(bar).to_bitmask();
                return Some((block, near(a) | near(b) << 4 | near(c) << 8 | near(d) << 12));
            }
        }
        None
    }
}
