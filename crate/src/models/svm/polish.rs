//! Moves all the free multipliers to their joint optimum at once.
//!
//! On unscaled features, or with a large C, pairs alone can take millions of steps to get there.

use super::smo::Smo;
use crate::math::{self, Matrix, add_scaled, dot};

/// Spends at most about `allowance` operations, and returns how many it spent.
pub fn polish(smo: &mut Smo, allowance: f64) -> f64 {
    let round_cost = |count: usize| math::power(count as f64, 3) / 4.0 + 20.0 * math::power(count as f64, 2);
    let rows = smo.free();
    let mut spent = (rows.len() * smo.y.len()) as f64;
    if rows.len() < 3 || rows.len() > 2000 || spent + 2.0 * round_cost(rows.len()) > allowance {
        return 0.0;
    }
    let kernel = smo.kernel.among(&rows);
    let mut beta: Vec<f64> = rows.iter().map(|&i| smo.beta[i]).collect();
    let mut residuals: Vec<f64> = rows.iter().map(|&i| smo.residuals[i]).collect();

    // Each round heads for the optimum. If a multiplier meets a bound first, it stays there for the next.
    let mut free: Vec<usize> = (0..rows.len()).collect();
    while free.len() > 1 && spent < 4.0 * allowance {
        spent += round_cost(free.len());
        let Some(direction) = newton_direction(&kernel, &residuals, &free) else { break };
        let response: Vec<f64> = kernel.rows().map(|row| dot(&direction, row)).collect();
        let (slope, curvature) = (dot(&direction, &residuals), dot(&direction, &response));
        let bound = |k: usize| if direction[k] > 0.0 { smo.bounds(rows[k]).1 } else { smo.bounds(rows[k]).0 };
        let room: Vec<f64> = (0..rows.len()).map(|k| ((bound(k) - beta[k]) / direction[k]).abs()).collect();
        let length = math::extent(free.iter().map(|&k| room[k])).0.min(slope / curvature.max(1e-300));
        if !(slope > 0.0 && length.is_finite()) {
            break;
        }
        for &k in &free {
            beta[k] =
                if room[k] <= length * (1.0 + 1e-12) { bound(k) } else { beta[k] + length * direction[k] };
        }
        add_scaled(&mut residuals, -length, &response);
        let count = free.len();
        free.retain(|&k| beta[k] != bound(k));
        if free.len() == count {
            break;
        }
    }
    rows.into_iter().zip(beta).for_each(|(i, beta)| smo.shift(i, beta));
    spent
}

/// The first free multiplier takes up the others' changes, so that the sum stays 0.
fn newton_direction(kernel: &Matrix, residuals: &[f64], free: &[usize]) -> Option<Vec<f64>> {
    let (&pivot, others) = free.split_first()?;
    let from_pivot = kernel.row(pivot);
    let curvature = Matrix::from_fn(others.len(), others.len(), |a, b| {
        let (a, b) = (others[a], others[b]);
        kernel.row(a)[b] - from_pivot[a] - from_pivot[b] + from_pivot[pivot]
    });
    let slope: Vec<f64> = others.iter().map(|&k| residuals[k] - residuals[pivot]).collect();
    let changes = math::solve_by_cholesky(&curvature, &slope)?;
    let mut direction = vec![0.0; residuals.len()];
    direction[pivot] = -math::sum(&changes);
    others.iter().zip(changes).for_each(|(&k, change)| direction[k] = change);
    Some(direction)
}
