//! The kinds of thing that can be learned from rows.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Task {
    /// Each row's class.
    #[default]
    Classification,
    /// A number for each row: its target.
    Regression,
    /// Groups of similar rows. Labels are never looked at.
    Clustering,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Classification => "classification",
            Self::Regression => "regression",
            Self::Clustering => "clustering",
        }
    }

    /// What its models are scored by. More is always better.
    pub fn score_name(self) -> &'static str {
        match self {
            Self::Classification => "accuracy",
            Self::Regression => "r2",
            Self::Clustering => "inertia",
        }
    }

    pub fn spell_score(self, score: f64) -> String {
        match self {
            Self::Classification => crate::text::percent(score),
            Self::Regression if score.abs() < 5e-3 => {
                format!("{:.3}", score + 0.0).replace("-0.000", "0.000").replace('-', "−")
            }
            Self::Regression => crate::text::decimal(score),
            Self::Clustering => crate::text::number(-score, 4),
        }
    }
}
