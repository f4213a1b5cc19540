//! A fitted model that speaks of the data set's classes, even if some were absent from its training rows.

use std::rc::Rc;

use super::{Anatomy, Attributes, History, Learner, ModelChoice, Outcome, Predictor, Samples, train};
use crate::data::Task;
use crate::error::Result;
use crate::math::Matrix;
use crate::raster::Threshold;
use crate::{error, limits, metrics, pace, text};

#[derive(Clone)]
pub struct TrainingSet {
    pub task: Task,
    pub samples: Rc<Samples>,
    /// The data set's index for each class of the samples.
    pub classes: Vec<usize>,
}

impl TrainingSet {
    /// Only classification gets to see the classes `y`, and only regression has `targets`.
    pub fn new(task: Task, x: Matrix, y: &[usize], targets: Vec<f64>) -> Result<Self> {
        let mut present = [false; limits::CLASSES];
        y.iter().for_each(|&class| present[class] = task == Task::Classification);
        let mut classes: Vec<usize> = (0..limits::CLASSES).filter(|&class| present[class]).collect();
        match (y, task) {
            ([], _) => return Err(error!("data", "error.no_rows")),
            (_, Task::Classification) if classes.len() < 2 => return Err(error!("data", "error.one_class")),
            (_, Task::Classification) => {}
            _ => classes.push(0),
        }
        if crate::math::first_beyond(x.values(), limits::MAGNITUDE).is_some() {
            return Err(error!("steps", "error.huge_features", limit = text::number(limits::MAGNITUDE, 1)));
        }
        let y = y.iter().map(|&class| classes.partition_point(|&other| other <= class) - 1).collect();
        Ok(Self {
            task,
            samples: Rc::new(Samples { x: Rc::new(x), y, classes: classes.len(), targets }),
            classes,
        })
    }

    pub fn start(&self, choice: &ModelChoice) -> Result<Box<dyn Learner>> {
        if choice.method().task != self.task {
            let task = text!(&format!("task.{}", self.task.name()));
            return Err(error!("type", "error.other_task", name = choice.component.name, task = task));
        }
        (choice.method().start)(&choice.params, self.samples.clone())
    }
}

#[derive(Clone)]
pub struct Model {
    pub predictor: Rc<dyn Predictor>,
    /// The data set's index for each of its own classes. Clusters just count from 0.
    pub classes: Vec<usize>,
    pub threshold: Option<Threshold>,
    pub outcome: Outcome,
    pub history: Option<History>,
    /// How many steps it took to get here.
    pub steps: u64,
    /// What a step is called, and how many make an epoch.
    pub unit: (&'static str, Option<usize>),
    pub is_online: bool,
}

pub struct Predictions {
    /// In a regression, these are the predicted numbers.
    pub scores: Matrix,
    pub classes: Vec<usize>,
    /// scikit-learn's `score`: the accuracy, R², or minus the inertia.
    pub score: f64,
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
        let predictor: Rc<dyn Predictor> = learner.predictor().into();
        let classes = match predictor.anatomy() {
            Anatomy::Centres(model) => (0..model.centres.height()).collect(),
            _ => training.classes.clone(),
        };
        Self {
            predictor,
            classes,
            threshold: None,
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
            if rows.len() == x.height() {
                scores = self.predictor.scores(x);
            } else {
                scores.append_rows(&self.predictor.scores(&x.slice_rows(rows)));
            }
        })
        .await;
        scores
    }

    /// Indices into its own classes.
    pub fn own_winners(&self, scores: &Matrix) -> Vec<usize> {
        let rule = self.predictor.rule();
        match self.threshold {
            Some(threshold) => scores.rows().map(|scores| rule.winner_past(threshold, scores)).collect(),
            None => rule.winners(scores),
        }
    }

    pub fn winners(&self, scores: &Matrix) -> Vec<usize> {
        crate::math::pick(&self.classes, &self.own_winners(scores))
    }

    /// Predicts some rows, and scores that against what is known of them.
    pub async fn assess(&self, x: &Matrix, y: &[usize], targets: &[f64]) -> Predictions {
        self.judge(self.scores(x).await, x, y, targets)
    }

    pub fn judge(&self, scores: Matrix, x: &Matrix, y: &[usize], targets: &[f64]) -> Predictions {
        let classes = self.winners(&scores);
        let score = match self.predictor.anatomy() {
            Anatomy::Centres(model) => -model.inertia(x),
            _ if targets.is_empty() => metrics::accuracy(y, &classes),
            _ => metrics::r_squared(targets, scores.values()),
        };
        Predictions { scores, classes, score }
    }

    pub async fn predict(&self, x: &Matrix) -> Vec<usize> {
        self.winners(&self.scores(x).await)
    }

    /// A column for each of the data set's classes.
    pub fn probabilities(&self, scores: &Matrix, classes: usize) -> Option<Matrix> {
        let own = self.predictor.rule().probabilities(scores)?;
        if own.width() == classes {
            return Some(own);
        }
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
