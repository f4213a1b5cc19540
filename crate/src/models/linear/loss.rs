//! What a row costs a linear model, by its margin m = y z, with y = ±1.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    /// max(0, threshold − m). A threshold of 1 is an SVM's loss, and of 0 a perceptron's.
    Hinge { threshold: f64 },
    /// ln(1 + e^−m)
    Log,
    /// ½ (1 − m)², which is Adaline's ½ (y − z)².
    Squared,
}

impl Loss {
    /// The loss, and how steeply it falls as the margin grows.
    #[inline(always)]
    pub fn at(self, margin: f64) -> (f64, f64) {
        match self {
            Loss::Hinge { threshold } if margin <= threshold => (threshold - margin, 1.0),
            Loss::Hinge { .. } => (0.0, 0.0),
            Loss::Log => {
                // One exponential serves both, and cannot overflow.
                let odds = libm::exp(-margin.abs());
                let (excess, share) = if margin > 0.0 { (0.0, odds) } else { (-margin, 1.0) };
                (excess + libm::log1p(odds), share / (1.0 + odds))
            }
            Loss::Squared => ((1.0 - margin) * (1.0 - margin) / 2.0, 1.0 - margin),
        }
    }
}
