//! Rows laid out so that one point can be compared with eight of them at once.

use wide::f64x2;

use super::Matrix;
use super::lanes::both;

/// Rows in panels of eight, each panel stored feature by feature. The last is padded with zeros.
#[derive(Clone, Debug, Default)]
pub struct Panels {
    lanes: Vec<[f64x2; 4]>,
    width: usize,
    rows: usize,
}

impl Panels {
    pub const ROWS: usize = 8;

    pub fn new(x: &Matrix) -> Self {
        Self::of_rows(x, &Vec::from_iter(0..x.height()))
    }

    pub fn of_rows(x: &Matrix, rows: &[usize]) -> Self {
        let width = x.width();
        let mut lanes = vec![[both(0.0); 4]; rows.len().div_ceil(Self::ROWS) * width];
        let cells: &mut [[f64; Self::ROWS]] = wide::bytemuck::cast_slice_mut(&mut lanes);
        for (place, &row) in rows.iter().enumerate() {
            let (panel, row) = (&mut cells[place / Self::ROWS * width..][..width], x.row(row));
            for j in 0..width {
                panel[j][place % Self::ROWS] = row[j];
            }
        }
        Self { lanes, width, rows: rows.len() }
    }

    /// The number of rows, padding included.
    pub fn padded_len(&self) -> usize {
        self.rows.next_multiple_of(Self::ROWS)
    }

    /// For each row of one panel, the sum of `term(row[j], point[j])` in the order of the features.
    #[inline(always)]
    pub fn sum(&self, panel: usize, point: &[f64], term: impl Fn(f64x2, f64x2) -> f64x2) -> [f64x2; 4] {
        let (lanes, point) = (&self.lanes[panel * self.width..][..self.width], &point[..self.width]);
        let (mut a, mut b, mut c, mut d) = (both(0.0), both(0.0), both(0.0), both(0.0));
        for j in 0..lanes.len() {
            let value = both(point[j]);
            a += term(lanes[j][0], value);
            b += term(lanes[j][1], value);
            c += term(lanes[j][2], value);
            d += term(lanes[j][3], value);
        }
        [a, b, c, d]
    }

    /// [`Self::sum`] for every panel. `sums` has [`Self::padded_len`] places.
    #[inline(always)]
    pub fn sum_all(&self, point: &[f64], sums: &mut [f64], term: impl Fn(f64x2, f64x2) -> f64x2) {
        for (panel, out) in sums.as_chunks_mut::<2>().0.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let [a, b, c, d] = self.sum(panel, point, &term);
            *out = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
        }
    }
}
