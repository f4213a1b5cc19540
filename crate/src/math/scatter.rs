//! Σ (x − x̄)(x − x̄)ᵀ, which is the covariance matrix before it is divided by the number of rows.

use super::eigen::eigen;
use super::{Matrix, RandomState, add_row_products, add_scaled, dot, scale};

/// The sums over a matrix's first rows.
#[derive(Clone)]
pub struct Scatter {
    pub rows: usize,
    pub means: Vec<f64>,
    /// Only the upper triangle is right. A wide matrix has none, as there is a quicker way to its axes.
    sums: Matrix,
}

impl Scatter {
    /// So many rows stay in the processor's cache while they are multiplied.
    pub const BLOCK: usize = 127;

    /// Measuring from the first row keeps a constant column's sums at exactly zero.
    pub fn new(x: &Matrix) -> Self {
        let size = if is_wide(x) { 0 } else { x.width() };
        Self { rows: 0, means: x.row(0).to_vec(), sums: Matrix::zeros(size, size) }
    }

    /// Takes in the rows before `end`, a block at a time.
    ///
    /// Chan's update never subtracts two large sums: a block adds its own scatter, and that of its mean.
    pub fn extend_to(&mut self, x: &Matrix, end: usize) {
        while self.rows < end {
            let count = (end - self.rows).min(Self::BLOCK);
            let (share, length) = (count as f64 / (self.rows + count) as f64, count + 1);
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
            if !is_wide(x) {
                add_row_products(&mut self.sums, &columns, &columns, true);
            }
            self.rows += count;
        }
    }

    /// The squares that the rows spread along each of their axes, widest first, and the axes as rows.
    pub fn axes(&self, x: &Matrix) -> Option<(Vec<f64>, Matrix)> {
        if is_wide(x) { self.axes_of_few(x) } else { eigen(&self.sums) }
    }

    /// The rows' products with one another have the same eigenvalues, and each eigenvector mixes the rows into an axis.
    fn axes_of_few(&self, x: &Matrix) -> Option<(Vec<f64>, Matrix)> {
        let centred = Matrix::from_fn(self.rows.max(1), x.width(), |i, j| x.row(i)[j] - self.means[j]);
        let (mut products, mut axes) =
            (Matrix::zeros(centred.height(), centred.height()), Matrix::zeros(centred.height(), x.width()));
        add_row_products(&mut products, &centred, &centred, true);
        let (spreads, mixes) = eigen(&products)?;
        add_row_products(&mut axes, &mixes, &centred.transposed(), false);
        let mut random = RandomState::new(0);
        for i in 0..axes.height() {
            let mut axis = axes.row(i).to_vec();
            // Where the rows do not spread, any direction will do. A narrow axis, too, needs squaring up with the rest.
            if spreads[i] <= spreads[0] * 1e-14 + 1e-200 {
                axis.fill_with(|| random.normal());
            }
            for earlier in axes.rows().take(if spreads[i] > spreads[0] * 1e-4 { 0 } else { i }) {
                let overlap = dot(&axis, earlier);
                add_scaled(&mut axis, -overlap, earlier);
            }
            let length = dot(&axis, &axis).sqrt();
            scale(&mut axis, 1.0 / length);
            axes.row_mut(i).copy_from_slice(&axis);
        }
        Some((spreads, axes))
    }
}

fn is_wide(x: &Matrix) -> bool {
    x.height() * 4 < x.width() * 3
}

#[test]
fn a_wide_matrix_has_the_axes_that_it_was_made_from() {
    // Four rows at (±3, ±1), and at 5 in the other columns.
    let x = Matrix::from_fn(4, 9, |i, j| {
        5.0 + [0.0, [3.0, -3.0][i / 2], [1.0, -1.0][i % 2]].get(j).unwrap_or(&0.0)
    });
    let mut scatter = Scatter::new(&x);
    scatter.extend_to(&x, 4);
    let (spreads, axes) = scatter.axes(&x).unwrap();
    let is_near = |found: f64, expected: f64| (found - expected).abs() < 1e-12;
    assert!((0..4).all(|i| is_near(spreads[i], [36.0, 4.0, 0.0, 0.0][i])));
    assert!(is_near(axes.row(0)[1].abs(), 1.0) && is_near(axes.row(1)[2].abs(), 1.0));
    assert!((0..16).all(|k| is_near(dot(axes.row(k / 4), axes.row(k % 4)), f64::from(k / 4 == k % 4))));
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
