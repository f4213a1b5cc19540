//! Which class wins under a [`Threshold`].

use super::Rule;
use crate::raster::Threshold;

impl Rule {
    /// The winner for all scores between `low` and `high`, if they agree.
    pub(super) fn settle_past(self, threshold: Threshold, low: &[f64], high: &[f64]) -> Option<usize> {
        if self.least_strength(low, high, threshold.class) >= threshold.least {
            return Some(threshold.class);
        } else if self.least_strength(high, low, threshold.class) >= threshold.least {
            return None;
        } else if low.len() == 1 {
            return Some(1 - threshold.class);
        }
        // But for duels, the classes' strengths are in the order of their scores.
        let (classes, duels) = match self {
            Self::Duels { classes } => (classes, true),
            _ => (low.len(), false),
        };
        let rank = |low: &[f64], high: &[f64], class| {
            if duels { self.least_strength(low, high, class) } else { low[class] }
        };
        let others = || (0..classes).filter(|&class| class != threshold.class);
        let (winner, least) = others()
            .map(|class| (class, rank(low, high, class)))
            .reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        let beats = |rival: usize| {
            let most = rank(high, low, rival);
            rival == winner || least > most || (least == most && winner < rival)
        };
        others().all(beats).then_some(winner)
    }

    /// Scores that have overflowed go to the first of the other classes.
    pub fn winner_past(self, threshold: Threshold, scores: &[f64]) -> usize {
        self.settle_past(threshold, scores, scores).unwrap_or(usize::from(threshold.class == 0))
    }
}
