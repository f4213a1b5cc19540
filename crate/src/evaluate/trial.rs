//! A fitted pipeline with its predictions.

use std::rc::Rc;

use super::{Setup, folds};
use crate::data::{Feature, Frame};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::math::Matrix;
use crate::metrics;
use crate::pipeline::{Pipeline, Preparation, Prepared};

/// Training or test rows, as the model sees them.
pub struct Part {
    /// Indices into the selection.
    pub rows: Vec<usize>,
    pub x: Matrix,
    pub y: Vec<usize>,
}

impl Part {
    pub fn new(setup: &Setup, preparation: &Preparation, rows: &[usize]) -> Self {
        let prepared = preparation.apply(setup.selection.frame.x.select_rows(rows));
        let rows = prepared.pick(rows);
        Self { y: setup.selection.labels_of(&rows), rows, x: prepared.x }
    }
}

/// Everything that stays the same while only the model changes.
pub struct Stage {
    pub setup: Rc<Setup>,
    pub preparation: Rc<Preparation>,
    /// The training rows, then the test rows if there are any.
    pub parts: Vec<Part>,
}

impl Stage {
    pub async fn new(setup: Rc<Setup>, experiment: &Experiment) -> Result<Self> {
        let preparation = Rc::new(setup.prepare(&experiment.steps, &setup.split.train).await?);
        let parts = [&setup.split.train, &setup.split.test].into_iter().filter(|rows| !rows.is_empty());
        let parts = parts.map(|rows| Part::new(&setup, &preparation, rows)).collect();
        Ok(Self { setup, preparation, parts })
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

pub struct Predictions {
    pub scores: Matrix,
    pub classes: Vec<usize>,
    pub accuracy: f64,
}

pub struct Trial {
    pub stage: Rc<Stage>,
    pub pipeline: Pipeline,
    /// For each of the stage's parts.
    pub predictions: Vec<Predictions>,
    pub fold_scores: Option<Vec<f64>>,
}

impl Trial {
    pub async fn new(stage: Rc<Stage>, experiment: &Experiment) -> Result<Self> {
        let pipeline = Pipeline::fit(stage.preparation.clone(), &experiment.model).await?;
        let mut trial = Self::score(stage, pipeline).await;
        if let Some(params) = &experiment.cross_validation {
            trial.fold_scores = Some(folds::cross_validate(&trial.stage.setup, experiment, params).await?);
        }
        Ok(trial)
    }

    pub async fn score(stage: Rc<Stage>, pipeline: Pipeline) -> Self {
        let mut predictions = Vec::new();
        for part in &stage.parts {
            let scores = pipeline.model.scores(&part.x).await;
            let classes = pipeline.model.winners(&scores);
            predictions.push(Predictions { accuracy: metrics::accuracy(&part.y, &classes), scores, classes });
        }
        Self { stage, pipeline, predictions, fold_scores: None }
    }

    pub fn parts(&self) -> impl Iterator<Item = (&Part, &Predictions)> {
        self.stage.parts.iter().zip(&self.predictions)
    }
}
