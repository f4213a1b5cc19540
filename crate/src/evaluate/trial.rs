//! A fitted pipeline with its predictions.

use std::rc::Rc;

use super::{Part, Stage};
use crate::error;
use crate::error::Result;
use crate::experiment::{Experiment, THRESHOLD_CLASS, THRESHOLD_VALUE};
use crate::metrics::Ranking;
use crate::models::{Attributes, Model, Predictions};
use crate::pipeline::Pipeline;
use crate::raster::Threshold;

pub struct Trial {
    pub stage: Rc<Stage>,
    pub pipeline: Pipeline,
    /// For each of the stage's parts.
    pub predictions: Vec<Predictions>,
    /// What cross-validation and other studies found, by their keys.
    pub findings: Attributes,
}

impl Trial {
    pub async fn new(stage: Rc<Stage>, experiment: &Experiment) -> Result<Self> {
        let model = Model::train(&mut *stage.start(experiment)?, &stage.preparation.training).await;
        Ok(Self::score(stage, model).await)
    }

    pub async fn score(stage: Rc<Stage>, model: Model) -> Self {
        let mut predictions = Vec::new();
        for part in &stage.parts {
            predictions.push(model.assess(&part.x, &part.y, &part.targets).await);
        }
        Self::of(stage, model, predictions)
    }

    fn of(stage: Rc<Stage>, model: Model, predictions: Vec<Predictions>) -> Self {
        let pipeline = Pipeline { preparation: stage.preparation.clone(), model };
        Self { stage, pipeline, predictions, findings: Attributes::new() }
    }

    /// The same scores, judged by the Experiment's threshold if it has one.
    pub fn with_threshold(&self, experiment: &Experiment) -> Result<Option<Self>> {
        let mut model = self.pipeline.model.clone();
        model.threshold = threshold(&self.stage, experiment)?;
        let judge =
            |(part, old): (&Part, &Predictions)| model.judge(old.scores.clone(), &part.x, &part.y, &[]);
        let predictions = model.threshold.map(|_| self.parts().map(judge).collect());
        Ok(predictions.map(|predictions| Self::of(self.stage.clone(), model, predictions)))
    }

    pub fn parts(&self) -> impl Iterator<Item = (&Part, &Predictions)> {
        self.stage.parts.iter().zip(&self.predictions)
    }

    /// A part's rows by their strength for each of the model's own classes, against the rest.
    pub fn rankings(&self, part: usize) -> Vec<Option<Ranking>> {
        let (model, y) = (&self.pipeline.model, &self.stage.parts[part].y);
        let strengths = model.predictor.rule().strengths(&self.predictions[part].scores);
        let rank = |own: usize| Ranking::new(&strengths.present(own), &|row| y[row] == model.classes[own]);
        (0..model.classes.len()).map(|own| if y.is_empty() { None } else { rank(own) }).collect()
    }
}

pub fn threshold(stage: &Stage, experiment: &Experiment) -> Result<Option<Threshold>> {
    let Some(params) = &experiment.threshold else { return Ok(None) };
    let classes = &stage.preparation.training.classes;
    let own = match params.optional(&THRESHOLD_CLASS) {
        Some(class) => classes.binary_search(&(class as usize)).ok(),
        None => Some(classes.len() - 1),
    };
    let own = own.ok_or_else(|| error!("threshold.class", "error.untrained_class"))?;
    Ok(Some(Threshold::new(own, params.number(&THRESHOLD_VALUE))))
}
