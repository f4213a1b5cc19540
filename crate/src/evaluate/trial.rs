//! A fitted pipeline with its predictions.

use std::rc::Rc;

use super::{Part, Stage, folds};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::math::Matrix;
use crate::metrics;
use crate::models::Model;
use crate::pipeline::Pipeline;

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
        let model = Model::train(&mut *stage.start(experiment)?, &stage.preparation.training).await;
        let pipeline = Pipeline { preparation: stage.preparation.clone(), model };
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
