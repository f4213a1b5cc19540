//! A threshold: one class is predicted wherever its strength reaches a value, and the strongest other class elsewhere.

use super::Rule;
use crate::math::{self, Matrix};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    /// Among the model's own classes.
    pub class: usize,
    least: f64,
}

impl Threshold {
    /// Three votes in ten reach 0.3, however they were added up.
    pub fn new(class: usize, value: f64) -> Self {
        Self { class, least: value - 1e-12 }
    }

    pub fn least(self) -> f64 {
        self.least
    }

    pub fn winners(self, rule: Rule, scores: &Matrix) -> Vec<usize> {
        let mut strengths = rule.strengths(scores);
        let winner = |row: usize| {
            let strengths = strengths.row_mut(row);
            strengths[self.class] = f64::INFINITY.copysign(strengths[self.class] - self.least);
            math::argmax(strengths)
        };
        (0..scores.height()).map(winner).collect()
    }
}
