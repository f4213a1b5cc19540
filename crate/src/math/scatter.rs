//! Σ (x − x̄)(x − x̄)ᵀ, which is the covariance matrix before it is divided by the number of rows.

use super::{Matrix, add_row_products};

/// The sums over a matrix's first rows.
#[derive(Clone)]
pub struct Scatter {
    pub rows: usize,
    pub means: Vec<f64>,
    /// Only the upper triangle is right.
    pub sums: Matrix,
}

impl Scatter {
    /// So many rows stay in the processor's cache while they are multiplied.
    pub const BLOCK: usize = 127;

    /// Measuring from the first row keeps a constant column's sums at exactly zero.
    pub fn new(x: &Matrix) -> Self {
        Self { rows: 0, means: x.row(0).to_vec(), sums: Matrix::zeros(x.width(), x.width()) }
    }

    /// Takes in the rows before `end`, a block at a time.
    ///
    /// Chan's update never subtracts two large sums: a block adds its own scatter, and that of its mean.
    pub fn extend_to(&mut self, x: &Matrix, end: usize) {
        while self.rows < end {
            let count = (end - self.rows).min(Self::BLOCK);
            let (share, length) =
                (count as f64 / (self.rows + count) as f64, (count + 1).next_multiple_of(2));
            let (mut columns, mut gaps) = (Matrix::zeros(x.width(), length), vec![0.0; x.width()]);
            let (cells, means) = (columns.values_mut(), &mut self.means[..gaps.len()]);
            for i in 0..count {
                for (j, value) in x.row(self.rows + i)[..gaps.len()].iter().enumerate() {
                    cells[j * length + i] = value - means[j];
                    gaps[j] += value - means[j];
                }
            }
            for (j, gap) in gaps.iter().map(|total| total / count as f64).enumerate() {
                let column = columns.row_mut(j);
                column[..count].iter_mut().for_each(|value| *value -= gap);
                column[count] = gap * (self.rows as f64 * share).sqrt();
                means[j] += gap * share;
            }
            add_row_products(&mut self.sums, &columns, &columns, true);
            self.rows += count;
        }
    }
}

#[test]
fn a_line_far_from_zero_has_the_scatter_of_its_steps() {
    // The squares of 0, 1, … n − 1 about their mean add up to n (n² − 1) / 12.
    let x = Matrix::from_fn(300, 3, |i, j| [1e9 + i as f64, -2.0 * i as f64, 0.1][j]);
    let (mut scatter, squares) = (Scatter::new(&x), 300.0 * (300.0 * 300.0 - 1.0) / 12.0);
    [1, 200, 300].into_iter().for_each(|end| scatter.extend_to(&x, end));
    for (i, j, factor) in [(0, 0, 1.0), (0, 1, -2.0), (1, 1, 4.0), (0, 2, 0.0), (2, 2, 0.0)] {
        assert!((scatter.sums.row(i)[j] - factor * squares).abs() <= 1e-9 * squares * f64::abs(factor));
    }
}
