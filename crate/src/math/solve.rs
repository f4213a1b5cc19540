//! Solving A·x = b for a symmetric A with no negative eigenvalue.

use super::{Matrix, add_scaled, dot, scale};

/// Cholesky's triangle L, with A = L·Lᵀ, which solves for any b.
///
/// Built on [`dot`], it is several times as fast in wasm as nalgebra's, which has no SIMD there.
pub struct Factored(Matrix);

impl Factored {
    /// Reads the upper triangle of `a`. A singular one is nudged along its diagonal until it factors.
    pub fn new(a: &Matrix) -> Option<Self> {
        [1e-13, 1e-9, 1e-5].into_iter().find_map(|nudge| {
            let mut factored = Self(Matrix::zeros(a.height(), a.height()));
            for i in 0..a.height() {
                let mut row: Vec<f64> = a.column(i).take(i).collect();
                factored.solve_lower(&mut row);
                let square = a.row(i)[i] * (1.0 + nudge) + 1e-100 - dot(&row, &row);
                row.push((square > 0.0).then(|| square.sqrt())?);
                factored.0.row_mut(i)[..=i].copy_from_slice(&row);
            }
            Some(factored)
        })
    }

    /// Replaces b by the y for which L·y = b.
    fn solve_lower(&self, b: &mut [f64]) {
        for i in 0..b.len() {
            let row = self.0.row(i);
            b[i] = (b[i] - dot(&row[..i], b)) / row[i];
        }
    }

    /// Replaces b by x.
    pub fn solve(&self, b: &mut [f64]) {
        self.solve_lower(b);
        for i in (0..b.len()).rev() {
            let row = self.0.row(i);
            let x = b[i] / row[i];
            b[i] = x;
            add_scaled(&mut b[..i], -x, row);
        }
    }
}

pub fn solve_by_cholesky(a: &Matrix, b: &[f64]) -> Option<Vec<f64>> {
    let mut x = b.to_vec();
    Factored::new(a)?.solve(&mut x);
    x.iter().all(|value| value.is_finite()).then_some(x)
}

/// For an A too large to write down: it needs only A's diagonal and products with A. The answer is approximate.
pub fn solve_by_conjugate_gradients(
    times: &dyn Fn(&[f64]) -> Vec<f64>,
    diagonal: &[f64],
    b: &[f64],
) -> Vec<f64> {
    const MOST_ROUNDS: usize = 60;
    let precondition = |residual: &[f64]| -> Vec<f64> {
        residual.iter().zip(diagonal).map(|(value, weight)| value / weight.max(1e-100)).collect()
    };
    let (mut x, mut residual) = (vec![0.0; b.len()], b.to_vec());
    let mut direction = precondition(b);
    let mut size = dot(&residual, &direction);
    let small_enough = size * 1e-4;
    for _ in 0..MOST_ROUNDS {
        let product = times(&direction);
        let curvature = dot(&direction, &product);
        if size <= small_enough || curvature <= 0.0 {
            break;
        }
        add_scaled(&mut x, size / curvature, &direction);
        add_scaled(&mut residual, -size / curvature, &product);
        let (eased, previous) = (precondition(&residual), size);
        size = dot(&residual, &eased);
        scale(&mut direction, size / previous);
        add_scaled(&mut direction, 1.0, &eased);
    }
    x
}
