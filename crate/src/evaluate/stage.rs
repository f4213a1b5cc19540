//! The prepared rows that a model is trained and scored on.

use std::rc::Rc;

use serde_json::Value;

use super::Setup;
use crate::data::{Feature, Frame, Task};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::math::{self, Matrix};
use crate::metrics::{self, ClassScores};
use crate::models::{Learner, Online, Predictions, Samples};
use crate::params::Params;
use crate::pipeline::{Preparation, Prepared};
use crate::steps::StepChoice;
use crate::{error, limits};

/// Training or test rows, as the model sees them.
pub struct Part {
    /// Indices into the selection.
    pub rows: Vec<usize>,
    pub x: Rc<Matrix>,
    pub y: Vec<usize>,
    pub targets: Vec<f64>,
}

impl Part {
    fn new(setup: &Setup, rows: Vec<usize>, x: Rc<Matrix>) -> Self {
        Self { y: setup.selection.labels_of(&rows), targets: setup.selection.targets_of(&rows), rows, x }
    }
}

/// Everything that stays the same while only the model changes.
pub struct Stage {
    pub setup: Rc<Setup>,
    pub preparation: Rc<Preparation>,
    /// The training rows, then the test rows if the steps leave any.
    pub parts: Vec<Part>,
}

impl Stage {
    pub async fn new(setup: Rc<Setup>, experiment: &Experiment) -> Result<Self> {
        Self::of_rows(setup.clone(), &experiment.steps, &setup.split.train, &setup.split.test).await
    }

    /// With some of the training rows in the place of the test rows, this is a fold.
    pub async fn of_rows(
        setup: Rc<Setup>,
        steps: &[StepChoice],
        train: &[usize],
        test: &[usize],
    ) -> Result<Self> {
        let preparation = Rc::new(Preparation::fit(steps, &setup.selection, train).await?);
        let (kept, x) = (math::pick(train, &preparation.kept), preparation.training.samples.x.clone());
        let mut parts = vec![Part::new(&setup, kept, x)];
        let tested = preparation.apply(setup.selection.frame.x.select_rows(test));
        if !tested.kept.is_empty() {
            parts.push(Part::new(&setup, tested.pick(test), Rc::new(tested.x)));
        }
        Ok(Self { setup, preparation, parts })
    }

    /// The accuracy and the macro F1, or R² and the mean squared error.
    pub fn measure(&self, part: &Part, predictions: &Predictions) -> [f64; 2] {
        self.measure_guesses(part, &predictions.classes, predictions.scores.values())
    }

    /// The same for always giving the training rows' commonest class, or their mean.
    pub fn baseline(&self, part: &Part) -> [f64; 2] {
        let (train, mut sizes) = (&self.parts[0], [0.0; limits::CLASSES]);
        train.y.iter().for_each(|&class| sizes[class] += 1.0);
        let mean = vec![math::mean(&train.targets); part.targets.len()];
        self.measure_guesses(part, &vec![math::argmax(&sizes); part.y.len()], &mean)
    }

    fn measure_guesses(&self, part: &Part, classes: &[usize], numbers: &[f64]) -> [f64; 2] {
        if self.setup.selection.task == Task::Regression {
            return [
                metrics::r_squared(&part.targets, numbers),
                metrics::mean_squared_error(&part.targets, numbers),
            ];
        }
        let count = self.setup.selection.classes.len();
        let scores = ClassScores::new(&metrics::confusion(&part.y, classes, count, count));
        [metrics::accuracy(&part.y, classes), scores.macro_average[2]]
    }

    /// The Experiment's learner, before its first step.
    pub fn start(&self, experiment: &Experiment) -> Result<Box<dyn Learner>> {
        let learner =
            self.preparation.training.start(&experiment.model).map_err(|error| error.within("model"))?;
        if experiment.online.is_some() && !learner.is_online() {
            return Err(error!("online", "error.not_online"));
        }
        match experiment.online.as_ref().map(|rows| self.later_rows(rows)).transpose()? {
            Some(later) if !later.y.is_empty() => Ok(Box::new(Online::new(learner, Rc::new(later)))),
            _ => Ok(learner),
        }
    }

    fn later_rows(&self, rows: &Params) -> Result<Samples> {
        let (selection, training) = (&self.setup.selection, &self.preparation.training);
        let (features, labels) =
            (&selection.frame.features, rows.get("y").as_array().map_or(&[][..], Vec::as_slice));
        let (mut x, mut y) = (Matrix::zeros(0, features.len()), Vec::new());
        for (i, label) in labels.iter().enumerate() {
            let cells = rows.get("x")[i].as_array().filter(|cells| cells.len() == features.len());
            let value = |(feature, cell): (&Feature, &Value)| {
                feature.value_of(cell).filter(|value| value.abs() <= limits::MAGNITUDE)
            };
            let row: Option<Vec<f64>> =
                cells.and_then(|cells| features.iter().zip(cells).map(value).collect());
            let class = training.classes.iter().position(|&class| selection.classes[class].has_label(label));
            let (row, class) = row.zip(class).ok_or_else(|| {
                error!("online", "error.bad_online_row", row = i, features = features.len())
            })?;
            x.append_rows(&Matrix::from_rows(&[row]));
            y.push(class);
        }
        let prepared = self.preparation.apply(x);
        Ok(Samples {
            y: prepared.pick(&y),
            x: Rc::new(prepared.x),
            classes: training.classes.len(),
            targets: Vec::new(),
        })
    }

    /// The features that come out of the first so many steps.
    pub fn features_after(&self, steps: usize) -> &[Feature] {
        self.preparation.steps[..steps]
            .last()
            .map_or(&self.setup.selection.frame.features, |step| &step.features)
    }

    /// The training rows after the first so many steps, and their indices in the selection.
    pub fn training_after(&self, steps: usize) -> (Frame, Vec<usize>) {
        let train = &self.setup.split.train;
        let mut rows = Prepared::new(self.setup.selection.frame.x.select_rows(train));
        self.preparation.steps[..steps].iter().for_each(|step| rows.pass_through(step));
        let kept = rows.pick(train);
        (Frame { x: rows.x, features: self.features_after(steps).to_vec() }, kept)
    }

    /// The rows left out for a missing cell, before the split or by a step.
    pub fn incomplete(&self) -> usize {
        let selection = &self.setup.selection;
        selection.incomplete + selection.y.len()
            - self.parts.iter().map(|part| part.rows.len()).sum::<usize>()
    }
}
