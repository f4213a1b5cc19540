//! Solving A·x = b for a symmetric A with no negative eigenvalue.

use nalgebra::{Cholesky, DMatrix, DVector};

use super::{Matrix, add_scaled, dot, scale};

/// Reads the upper triangle of `a`. A singular one is nudged along its diagonal until it factors.
pub fn solve_by_cholesky(a: &Matrix, b: &[f64]) -> Option<Vec<f64>> {
    let n = b.len();
    [1e-13, 1e-9, 1e-5].into_iter().find_map(|nudge| {
        let mut nudged = DMatrix::from_vec(n, n, a.values().to_vec());
        for i in 0..n {
            nudged[(i, i)] += nudged[(i, i)] * nudge + 1e-100;
        }
        let mut x = DVector::from_vec(b.to_vec());
        Cholesky::new(nudged)?.solve_mut(&mut x);
        x.iter().all(|value| value.is_finite()).then(|| x.data.into())
    })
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
