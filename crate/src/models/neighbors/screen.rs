//! Rules out distant rows in single precision, so that few Euclidean distances need working out exactly.
//!
//! It uses |a − b|² = |a|² − 2 a·b + |b|², less the most that rounding can have added, and so never errs.

use wide::f32x4;

use crate::math::{self, Matrix, Panels};

/// Beyond this squared length, single precision could overflow.
const LONGEST: f64 = 1e30;

pub struct Screen {
    centre: Vec<f64>,
    /// Block after block: the rows' squared lengths, and then −2 times each feature.
    lanes: Vec<[f32x4; 4]>,
}

impl Screen {
    /// The rows in a block.
    pub const ROWS: usize = 2 * Panels::ROWS;

    pub fn new(x: &Matrix) -> Self {
        let centre = (0..x.width()).map(|j| math::mean(&x.present(j))).collect();
        let mut screen = Self { centre, lanes: Vec::new() };
        for first in (0..x.height()).step_by(Self::ROWS) {
            let mut block = vec![[0.0; Self::ROWS]; x.width() + 1];
            for row in first..x.height().min(first + Self::ROWS) {
                let (i, (length, row)) = (row - first, screen.centred(x.row(row)));
                block[0][i] = length as f32;
                (0..row.len()).for_each(|j| block[j + 1][i] = -2.0 * row[j]);
            }
            for values in block {
                screen.lanes.push([0, 1, 2, 3].map(|i| f32x4::from(values.as_chunks::<4>().0[i])));
            }
        }
        screen
    }

    /// A point's squared length, rounded well down, and its coordinates. One that is too long can be anywhere.
    pub fn centred(&self, point: &[f64]) -> (f64, Vec<f32>) {
        let mut point = point.to_vec();
        math::add_scaled(&mut point, -1.0, &self.centre);
        let length = math::dot(&point, &point);
        let rounding = length * 2.0 * (point.len() + 8) as f64 * f64::from(f32::EPSILON) + 1.0 / LONGEST;
        match length < LONGEST {
            true => (length - rounding, point.iter().map(|&value| value as f32).collect()),
            false => (f64::NEG_INFINITY, vec![0.0; point.len()]),
        }
    }

    /// Whether any row of a block may lie within this span of a [`Self::centred`] point.
    #[inline(always)]
    pub fn admits(&self, block: usize, (length, point): &(f64, Vec<f32>), reach: f64) -> bool {
        let all = |value: f32| f32x4::from([value, value, value, value]);
        let lanes = &self.lanes[block * (point.len() + 1)..];
        let ([mut a, mut b, mut c, mut d], lanes) = (lanes[0], &lanes[1..][..point.len()]);
        for j in 0..lanes.len() {
            let value = all(point[j]);
            a += lanes[j][0] * value;
            b += lanes[j][1] * value;
            c += lanes[j][2] * value;
            d += lanes[j][3] * value;
        }
        // Rounding both sides to single precision cannot reverse their order.
        a.fast_min(b).fast_min(c.fast_min(d)).simd_le(all((reach - length) as f32)).any()
    }
}
