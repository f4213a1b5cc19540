//! Nadeau and Bengio's paired t-test for two models' scores on the same k folds.
//!
//! ```text
//! t = mean(d) / √((1/k + 1/(k − 1)) var(d))        d = each fold's difference
//! ```
//!
//! Folds share most of their training rows, so their scores vary less than fresh samples would. The plain test has only
//! the 1/k, and finds differences that are not there. The 1/(k − 1) is the ratio of held-out to training rows.

use std::f64::consts::FRAC_2_PI;

use crate::math;

pub struct PairedTest {
    pub t: f64,
    /// The chance of a gap this large, either way, between models that are equally good.
    pub p: f64,
}

impl PairedTest {
    pub fn new(first: &[f64], second: &[f64]) -> Self {
        let gaps: Vec<f64> = first.iter().zip(second).map(|(a, b)| a - b).collect();
        let (k, mean) = (gaps.len() as f64, math::mean(&gaps));
        let variance = math::variance(&gaps).max(0.0) * k / (k - 1.0);
        let error = ((1.0 / k + 1.0 / (k - 1.0)) * variance).sqrt();
        let t = if mean == 0.0 { 0.0 } else { (mean / error).clamp(-1e100, 1e100) };
        Self { t, p: (1.0 - within(t.abs(), gaps.len() - 1)).max(0.0) }
    }
}

/// The chance that Student's T lies within ±t. With whole degrees of freedom it is a finite series.
fn within(t: f64, freedom: usize) -> f64 {
    let tangent = t / (freedom as f64).sqrt();
    let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
    let is_odd = freedom % 2 == 1;
    let (mut term, mut series) = (if is_odd { cosine } else { 1.0 }, 0.0);
    for n in (2 + freedom % 2..=freedom).step_by(2) {
        series += term;
        term *= cosine * cosine * (n - 1) as f64 / n as f64;
    }
    let sine = tangent * cosine;
    if is_odd { FRAC_2_PI * (libm::atan(tangent) + sine * series) } else { sine * series }
}
