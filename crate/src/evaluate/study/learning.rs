//! The learning curve: the scores as the model is given more and more of each fold's rows.

use serde_json::Value;

use super::{Scores, Study, folds};
use crate::error::Result;
use crate::experiment::studies::{LEARNING_CURVE, SIZES};
use crate::{error, limits, math};

pub struct LearningCurve {
    pub sizes: Vec<f64>,
    pub jobs: Vec<Value>,
}

impl LearningCurve {
    pub fn new(study: &Study) -> Result<Self> {
        let most =
            study.setup.folds(&study.experiment.folds())?.iter().filter(|&&fold| fold > 0).count() as f64;
        let tenths = (1..=10).map(|tenth| Value::from(f64::from(tenth) / 10.0)).collect();
        let given =
            study.experiment.study(LEARNING_CURVE).get(SIZES.name).as_array().cloned().unwrap_or(tenths);
        let size = |given: &Value| match given.as_f64()? {
            share if share > 0.0 && share <= 1.0 => Some((share * most).floor().max(1.0)),
            count => (count.fract() == 0.0 && (1.0..=most).contains(&count)).then_some(count),
        };
        let sizes: Option<Vec<f64>> = given.iter().map(size).collect();
        let sizes =
            sizes.filter(|sizes| (1..=limits::VALUES_TRIED).contains(&sizes.len())).ok_or_else(|| {
                error!(
                    "learning_curve.train_sizes",
                    "error.train_sizes",
                    limit = limits::VALUES_TRIED,
                    rows = most
                )
            })?;
        let sizes = math::distinct(sizes);
        let jobs = sizes
            .iter()
            .map(|&size| folds::job(study.experiment.plan(), Some(size as usize), true))
            .collect();
        Ok(Self { sizes, jobs })
    }

    pub fn report(&self, all: &[Scores]) -> Value {
        let mut report = folds::tables(all);
        report.insert(SIZES.name.into(), self.sizes.as_slice().into());
        report.into()
    }
}
