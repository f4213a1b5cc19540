//! ROC and precision-recall curves: what happens as the threshold falls past each score.

use crate::math;

/// At each distinct score, from the highest down, how many positive and negative rows score at least that.
pub struct Ranking {
    pub thresholds: Vec<f64>,
    positives: Vec<f64>,
    negatives: Vec<f64>,
}

impl Ranking {
    /// `None` unless there are rows of both kinds.
    pub fn new(scores: &[f64], is_positive: &dyn Fn(usize) -> bool) -> Option<Self> {
        let mut ranking = Self { thresholds: Vec::new(), positives: Vec::new(), negatives: Vec::new() };
        let (mut order, mut positives, mut negatives) = (math::argsort(scores), 0.0, 0.0);
        while let Some(row) = order.pop() {
            *if is_positive(row) { &mut positives } else { &mut negatives } += 1.0;
            if order.last().is_none_or(|&next| scores[next] != scores[row]) {
                ranking.thresholds.push(scores[row]);
                ranking.positives.push(positives);
                ranking.negatives.push(negatives);
            }
        }
        (positives > 0.0 && negatives > 0.0).then_some(ranking)
    }

    /// The false and the true positive rate when the highest `count` scores pass.
    pub fn rates(&self, count: usize) -> [f64; 2] {
        let rate =
            |passed: &[f64]| count.checked_sub(1).map_or(0.0, |i| passed[i] / passed[passed.len() - 1]);
        [rate(&self.negatives), rate(&self.positives)]
    }

    /// Likewise. With nothing passed, nothing is wrong.
    pub fn recall_and_precision(&self, count: usize) -> [f64; 2] {
        let precision = |i: usize| self.positives[i] / (self.positives[i] + self.negatives[i]);
        [self.rates(count)[1], count.checked_sub(1).map_or(1.0, precision)]
    }

    pub fn area_under_roc(&self) -> f64 {
        let strip = |count: usize| {
            let ([left, low], [right, high]) = (self.rates(count), self.rates(count + 1));
            (right - left) * low.midpoint(high)
        };
        (0..self.thresholds.len()).map(strip).sum()
    }

    pub fn average_precision(&self) -> f64 {
        let step = |count: usize| {
            let [recall, precision] = self.recall_and_precision(count + 1);
            (recall - self.rates(count)[1]) * precision
        };
        (0..self.thresholds.len()).map(step).sum()
    }
}
