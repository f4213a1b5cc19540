//! The rows of an Experiment, and which of them are for training.

use crate::data::split::{Split, train_test_split};
use crate::data::{Dataset, Selection};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::pipeline::{Preparation, is_complete};
use crate::steps::{self, Purpose, StepChoice, Training};

pub struct Setup {
    pub selection: Selection,
    pub split: Split,
}

impl Setup {
    pub async fn new(data: &Dataset, experiment: &Experiment) -> Result<Self> {
        let selection = Self::select(data, experiment).await?;
        let split = match &experiment.split {
            Some(params) if selection.y.len() > 1 => {
                train_test_split(&selection.y, params).map_err(|error| error.within("split"))?
            }
            _ => Split { train: (0..selection.y.len()).collect(), test: Vec::new() },
        };
        Ok(Self { selection, split })
    }

    /// Rows that are sure to be dropped go before the split, as with `dropna()` and then `train_test_split`.
    async fn select(data: &Dataset, experiment: &Experiment) -> Result<Selection> {
        let mut selection =
            Selection::new(data, experiment.classes.as_deref(), experiment.features.as_deref())?;
        let Some(leading) = Self::leading_filters(experiment) else {
            selection.retain(&is_complete);
            return Ok(selection);
        };
        for (i, step) in leading.iter().enumerate() {
            let nothing = Training { frame: &selection.frame.select_rows(&[]), y: &[], classes: &[] };
            let filter =
                steps::fit(step, nothing).await.map_err(|error| error.within(&format!("steps[{i}]")))?;
            selection.retain(&|row| filter.keeps(row));
        }
        Ok(selection)
    }

    /// The row-dropping steps at the front. `None` if no step deals with missing cells.
    pub fn leading_filters(experiment: &Experiment) -> Option<&[StepChoice]> {
        let steps = &experiment.steps;
        let count = steps.iter().take_while(|step| step.component.name == steps::DROP_ROWS.name).count();
        steps.iter().any(|step| step.method().purpose == Purpose::Missing).then(|| &steps[..count])
    }

    /// Fits steps on some of the rows.
    pub async fn prepare(&self, steps: &[StepChoice], rows: &[usize]) -> Result<Preparation> {
        let (frame, y) = (self.selection.frame.select_rows(rows), self.selection.labels_of(rows));
        Preparation::fit(steps, Training { frame: &frame, y: &y, classes: &self.selection.classes }).await
    }
}
