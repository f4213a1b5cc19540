//! A fitted model that speaks of the data set's classes, even if some were absent from its training rows.

use std::rc::Rc;

use super::{Anatomy, Attributes, History, Learner, ModelChoice, Outcome, Predictor, Samples, train};
use crate::error::Result;
use crate::math::Matrix;
use crate::{error, limits, pace, text};

#[derive(Clone)]
pub struct TrainingSet {
    pub samples: Rc<Samples>,
    /// The data set's index for each class of the samples.
    pub classes: Vec<usize>,
}

impl TrainingSet {
    pub fn new(x: Matrix, y: &[usize]) -> Result<Self> {
        let mut present = [false; limits::CLASSES];
        y.iter().for_each(|&class| present[class] = true);
        let classes: Vec<usize> = (0..limits::CLASSES).filter(|&class| present[class]).collect();
        if classes.len() < 2 {
            return Err(error!("data", if y.is_empty() { "error.no_rows" } else { "error.one_class" }));
        }
        if !x.values().iter().all(|value| value.abs() <= limits::MAGNITUDE) {
            return Err(error!("steps", "error.huge_features", limit = text::number(limits::MAGNITUDE, 1)));
        }
        let y = y.iter().map(|&class| classes.partition_point(|&other| other < class)).collect();
        Ok(Self { samples: Rc::new(Samples { x, y, classes: classes.len() }), classes })
    }

    pub fn start(&self, choice: &ModelChoice) -> Result<Box<dyn Learner>> {
        (choice.method().start)(&choice.params, self.samples.clone())
    }
}

pub struct Model {
    pub predictor: Box<dyn Predictor>,
    pub classes: Vec<usize>,
    pub outcome: Outcome,
    pub history: Option<History>,
    /// How many steps it took to get here.
    pub steps: u64,
    /// What a step is called, and how many make an epoch.
    pub unit: (&'static str, Option<usize>),
    pub is_online: bool,
}

impl Model {
    pub async fn fit(choice: &ModelChoice, training: &TrainingSet) -> Result<Self> {
        Ok(Self::train(&mut *training.start(choice)?, training).await)
    }

    pub async fn train(learner: &mut dyn Learner, training: &TrainingSet) -> Self {
        let (steps, outcome) = train(learner, u64::MAX).await;
        Self::of(learner, training, steps, outcome)
    }

    /// The model as a learner has it now.
    pub fn of(learner: &dyn Learner, training: &TrainingSet, steps: u64, outcome: Option<Outcome>) -> Self {
        let (outcome, history) = (outcome.unwrap_or(Outcome::IterationLimit), learner.history().cloned());
        Self {
            predictor: learner.predictor(),
            classes: training.classes.clone(),
            outcome,
            history,
            steps,
            unit: learner.unit(),
            is_online: learner.is_online(),
        }
    }

    /// The first step worth showing. A forest needs a tree, and a vote needs a neighbour.
    pub fn first_step(&self) -> u64 {
        u64::from(matches!(self.predictor.anatomy(), Anatomy::Forest(_) | Anatomy::Neighbors(_)))
    }

    pub async fn scores(&self, x: &Matrix) -> Matrix {
        let mut scores = Matrix::default();
        pace::in_ranges(x.height(), &mut |rows| {
            scores.append_rows(&self.predictor.scores(&x.slice_rows(rows)))
        })
        .await;
        scores
    }

    pub fn winners(&self, scores: &Matrix) -> Vec<usize> {
        self.predictor.rule().winners(scores).into_iter().map(|class| self.classes[class]).collect()
    }

    pub async fn predict(&self, x: &Matrix) -> Vec<usize> {
        self.winners(&self.scores(x).await)
    }

    /// A column for each of the data set's classes.
    pub fn probabilities(&self, scores: &Matrix, classes: usize) -> Option<Matrix> {
        let own = self.predictor.rule().probabilities(scores)?;
        let probability =
            |row, class| self.classes.binary_search(&class).map_or(0.0, |column| own.row(row)[column]);
        Some(Matrix::from_fn(own.height(), classes, probability))
    }

    pub fn attributes(&self) -> Attributes {
        let mut attributes = self.predictor.attributes();
        attributes.insert("outcome".into(), self.outcome.name().into());
        attributes.insert("classes".into(), self.classes.as_slice().into());
        if let Some(history) = self.history.as_ref().filter(|history| history.unit != "step") {
            attributes.insert(history.quantity.into(), history.values.as_slice().into());
            attributes.insert("n_iter".into(), history.values.len().into());
        }
        attributes
    }
}
