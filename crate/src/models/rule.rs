//! How scores become a class, a confidence and probabilities.

use crate::limits;
use crate::math::{self, Matrix, argmax, sigmoid};
use crate::raster::Grading;

/// Two classes may share a single score, which is positive for the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// The largest score wins. The book gives a single score of exactly 0 to the second class, scikit-learn to the first.
    Margins { zero_is_positive: bool },
    /// Each score is the log-odds of its class against the rest.
    LogOdds,
    /// The scores are log-probabilities, up to a constant.
    Softmax,
    /// The scores are the probabilities.
    Shares,
    /// A score for each pair of classes, positive for the earlier. The most wins take it.
    Duels { classes: usize },
    /// The one score is itself the prediction, and there is one class.
    Value,
}

/// The pairs of classes, in the order of their scores.
pub fn pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| (first, second)))
}

impl Rule {
    pub fn has_probabilities(self) -> bool {
        matches!(self, Self::LogOdds | Self::Softmax | Self::Shares)
    }

    #[inline]
    pub fn winner(self, scores: &[f64]) -> usize {
        match (self, scores) {
            (Self::Value, _) => 0,
            (Self::Margins { zero_is_positive: true }, &[z]) => usize::from(z >= 0.0),
            (_, &[z]) => usize::from(z > 0.0),
            (Self::Duels { classes }, _) => most_wins(&wins(classes, scores, scores)[..classes]),
            _ => argmax(scores),
        }
    }

    pub fn winners(self, scores: &Matrix) -> Vec<usize> {
        scores.rows().map(|scores| self.winner(scores)).collect()
    }

    /// The winner's probability or, for a model that has none, its lead over the closest rival.
    pub fn confidence(self, scores: &[f64], winner: usize) -> f64 {
        self.least_confidence(scores, scores, winner)
    }

    /// The confidence if the winner's scores are those in `low` and its rivals' those in `high`.
    /// Swapping the two gives the greatest confidence.
    fn least_confidence(self, low: &[f64], high: &[f64], winner: usize) -> f64 {
        let rivals = || (0..high.len()).filter(|&class| class != winner).map(|class| high[class]);
        match self {
            _ if low.len() == 1 => {
                let lead = if winner == 1 { low[0] } else { -high[0] };
                if self.has_probabilities() { sigmoid(lead) } else { lead }
            }
            Self::Margins { .. } => low[winner] - math::extent(rivals()).1,
            Self::LogOdds => 1.0 / (1.0 + rivals().map(|z| sigmoid_ratio(z, low[winner])).sum::<f64>()),
            Self::Softmax => 1.0 / (1.0 + rivals().map(|z| odds(z - low[winner])).sum::<f64>()),
            Self::Shares | Self::Value => low[winner],
            Self::Duels { classes } => {
                let lead = |(duel, (first, second)): (usize, _)| {
                    (first == winner).then_some(low[duel]).or((second == winner).then_some(-high[duel]))
                };
                math::extent(pairs(classes).enumerate().filter_map(lead)).0
            }
        }
    }

    /// How strongly a class is favoured: its probability, or else its decision function. The bounds work as for confidence.
    pub(super) fn least_strength(self, low: &[f64], high: &[f64], class: usize) -> f64 {
        match self {
            Self::Margins { .. } if low.len() > 1 => low[class],
            // As in scikit-learn: its wins, with its summed scores as a fraction.
            Self::Duels { classes } if low.len() > 1 => {
                let duel = |first: usize, second: usize| first * (2 * classes - first - 3) / 2 + second - 1;
                let (mut wins, mut sum) = (0.0, 0.0);
                for rival in (0..classes).filter(|&rival| rival != class) {
                    let lead =
                        if class < rival { low[duel(class, rival)] } else { -high[duel(rival, class)] };
                    wins += f64::from(lead > 0.0 || (lead == 0.0 && class > rival));
                    sum += lead;
                }
                wins + sum / (3.0 * (sum.abs() + 1.0))
            }
            _ => self.least_confidence(low, high, class),
        }
    }

    #[inline]
    pub fn cell(self, scores: &[f64], grading: &Grading) -> u8 {
        let winner = match grading.threshold {
            Some(threshold) => self.winner_past(threshold, scores),
            None => self.winner(scores),
        };
        grading.cell(winner, || self.confidence(scores, winner))
    }

    /// The cell that all scores between `low` and `high` give, if they agree.
    #[inline]
    pub fn settle(self, low: &[f64], high: &[f64], grading: &Grading) -> Option<u8> {
        let winner = match grading.threshold {
            Some(threshold) => self.settle_past(threshold, low, high)?,
            None => self.settle_winner(low, high)?,
        };
        let cell = |low, high| grading.cell(winner, || self.least_confidence(low, high, winner));
        Some(cell(low, high)).filter(|&least| least == cell(high, low))
    }

    #[inline]
    fn settle_winner(self, low: &[f64], high: &[f64]) -> Option<usize> {
        let winner = self.winner(low);
        let beats = |rival: usize, least: f64, most: f64| {
            rival == winner || least > most || (least == most && winner < rival)
        };
        let is_safe = match self {
            _ if low.len() == 1 => winner == self.winner(high),
            Self::Duels { classes } => {
                let (least, most) = (wins(classes, low, high), wins(classes, high, low));
                (0..classes).all(|rival| beats(rival, least[winner].into(), most[rival].into()))
            }
            _ => (0..low.len()).all(|rival| beats(rival, low[winner], high[rival])),
        };
        is_safe.then_some(winner)
    }

    pub fn probabilities(self, scores: &Matrix) -> Option<Matrix> {
        let mut all =
            self.has_probabilities().then(|| Matrix::zeros(scores.height(), scores.width().max(2)))?;
        for (row, scores) in scores.rows().enumerate() {
            // Each class's probability over the leader's, and then their shares.
            let (shares, top) = (all.row_mut(row), scores[argmax(scores)]);
            for (class, share) in shares.iter_mut().enumerate() {
                *share = match self {
                    Self::Softmax if scores.len() > 1 => libm::exp(scores[class] - top),
                    Self::LogOdds if scores.len() > 1 => sigmoid_ratio(scores[class], top),
                    _ => self.confidence(scores, class),
                };
            }
            if self != Self::Shares && scores.len() > 1 {
                math::normalise(shares);
            }
        }
        Some(all)
    }

    /// A column for each class.
    pub fn strengths(self, scores: &Matrix) -> Matrix {
        let classes = if let Self::Duels { classes } = self { classes } else { scores.width().max(2) };
        let strength = |row, class| self.least_strength(scores.row(row), scores.row(row), class);
        self.probabilities(scores).unwrap_or_else(|| Matrix::from_fn(scores.height(), classes, strength))
    }

    /// scikit-learn's `decision_function`.
    pub fn decisions(self, scores: Matrix) -> Option<Matrix> {
        match self {
            Self::Shares | Self::Value => None,
            Self::Duels { .. } => Some(self.strengths(&scores)),
            _ => Some(scores),
        }
    }
}

/// e^x, or 0 where that is too small to show when added to 1.
#[inline(always)]
fn odds(x: f64) -> f64 {
    if x < -45.0 { 0.0 } else { libm::exp(x) }
}

/// σ(a) / σ(b), even where both are too small to represent.
fn sigmoid_ratio(a: f64, b: f64) -> f64 {
    if a.min(b) > -700.0 {
        sigmoid(a) / sigmoid(b)
    } else {
        libm::exp(math::softplus(-b) - math::softplus(-a))
    }
}

/// Counts the duels that the earlier class wins by `for_first`, and that the later wins by `for_second`.
fn wins(classes: usize, for_first: &[f64], for_second: &[f64]) -> [u8; limits::CLASSES] {
    let mut wins = [0; limits::CLASSES];
    let mut duel = 0;
    for first in 0..classes {
        for second in first + 1..classes {
            wins[first] += u8::from(for_first[duel] > 0.0);
            wins[second] += u8::from(for_second[duel] <= 0.0);
            duel += 1;
        }
    }
    wins
}

fn most_wins(wins: &[u8]) -> usize {
    (1..wins.len()).fold(0, |best, class| if wins[class] > wins[best] { class } else { best })
}
