//! Scores for predicted numbers.

use crate::math;

/// A diverged model's errors are capped here, so that they can still be averaged and squared.
const WORST: f64 = 1e150;

pub fn mean_squared_error(truth: &[f64], predicted: &[f64]) -> f64 {
    let squares: f64 = truth.iter().zip(predicted).map(|(y, z)| (y - z) * (y - z)).sum();
    (squares / truth.len().max(1) as f64).min(WORST)
}

/// The share of the target's variance that is explained. A constant target scores 1 if it is met, and otherwise 0.
pub fn r_squared(truth: &[f64], predicted: &[f64]) -> f64 {
    let (error, variance) = (mean_squared_error(truth, predicted), math::variance(truth));
    if variance > 0.0 { (1.0 - error / variance).max(-WORST) } else { f64::from(error == 0.0) }
}
