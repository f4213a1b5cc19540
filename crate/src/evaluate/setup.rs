//! The rows of an Experiment, and which of them are for training.

use crate::data::split::{STRATIFY, Split, plain_folds, stratified_folds, train_test_split};
use crate::data::{Dataset, Selection, Task};
use crate::error;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::params::Params;
use crate::pipeline::is_complete;
use crate::steps::{self, Training};

pub struct Setup {
    pub selection: Selection,
    pub split: Split,
}

impl Setup {
    pub async fn new(data: &Dataset, experiment: &Experiment) -> Result<Self> {
        let selection = Self::select(data, experiment).await?;
        let split = match &experiment.split {
            Some(params) if params.flag(&STRATIFY) && selection.task != Task::Classification => {
                return Err(error!("split.stratify", "error.needs_classes"));
            }
            Some(params) if selection.y.len() > 1 => {
                train_test_split(&selection.y, params).map_err(|error| error.within("split"))?
            }
            _ => Split { train: (0..selection.y.len()).collect(), test: Vec::new() },
        };
        Ok(Self { selection, split })
    }

    /// Rows that are sure to be dropped go before the split, as with `dropna()` and then `train_test_split`.
    async fn select(data: &Dataset, experiment: &Experiment) -> Result<Selection> {
        let mut selection = Selection::new(data, &experiment.wanted)?;
        let Some(leading) = experiment.leading_filters() else {
            selection.retain(&is_complete);
            return Ok(selection);
        };
        for (i, step) in leading.iter().enumerate() {
            let nothing = Training {
                task: selection.task,
                frame: &selection.frame.select_rows(&[]),
                y: &[],
                targets: &[],
                classes: &[],
            };
            let filter =
                steps::fit(step, nothing).await.map_err(|error| error.within(&format!("steps[{i}]")))?;
            selection.retain(&|row| filter.keeps(row));
        }
        Ok(selection)
    }

    /// Each training row's fold.
    pub fn folds(&self, params: &Params) -> Result<Vec<usize>> {
        let folds = match self.selection.task {
            Task::Classification => stratified_folds(&self.selection.labels_of(&self.split.train), params),
            Task::Regression => plain_folds(self.split.train.len(), params),
            Task::Clustering => Err(error!("", "error.needs_answers")),
        };
        folds.map_err(|error| error.within("cross_validation"))
    }
}
