//! Measures of how mixed a node is.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Criterion {
    /// 1 − Σ p²
    Gini,
    /// −Σ p log₂ p
    Entropy,
    /// 1 − max p
    Error,
}

impl Criterion {
    pub fn named(name: &str) -> Self {
        match name {
            "entropy" => Self::Entropy,
            "error" => Self::Error,
            _ => Self::Gini,
        }
    }

    /// Ties between splits turn on rounding, so each formula is arranged exactly as scikit-learn's is.
    pub fn impurity(self, counts: impl Iterator<Item = u32>, total: u32) -> f64 {
        let (counts, total) = (counts.map(f64::from), f64::from(total));
        match self {
            Self::Gini => 1.0 - counts.map(|count| count * count).sum::<f64>() / (total * total),
            Self::Entropy => counts.filter(|&count| count > 0.0).fold(0.0, |entropy, count| {
                let share = count / total;
                entropy - share * (crate::math::ln(share) / std::f64::consts::LN_2)
            }),
            Self::Error => 1.0 - counts.fold(0.0, f64::max) / total,
        }
    }

    /// Higher is better: minus the children's impurities, each weighted by its size.
    pub fn merit(self, left: &[u32], whole: &[u32]) -> f64 {
        let right = || whole.iter().zip(left).map(|(whole, left)| whole - left);
        let (left_total, right_total) = (left.iter().sum(), right().sum());
        -f64::from(right_total) * self.impurity(right(), right_total)
            - f64::from(left_total) * self.impurity(left.iter().copied(), left_total)
    }
}

#[cfg(test)]
mod tests {
    use super::Criterion::*;

    #[test]
    fn the_books_two_splits_of_forty_and_forty() {
        for (criterion, gains) in [(Error, [0.25, 0.25]), (Gini, [0.125, 0.167]), (Entropy, [0.19, 0.31])] {
            for (left, printed) in [[30, 10], [20, 40]].iter().zip(gains) {
                let gain =
                    criterion.impurity([40, 40].into_iter(), 80) + criterion.merit(left, &[40, 40]) / 80.0;
                assert!((gain - printed).abs() < 2e-3, "{criterion:?} gains {gain}");
            }
        }
    }
}
