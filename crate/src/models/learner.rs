//! Training as a sequence of steps.

use std::rc::Rc;

use super::{Predictor, Step};
use crate::data::Task;
use crate::error::{Error, IS_LEAN, Result};
use crate::math::Matrix;
use crate::pace::{self, Stride};
use crate::params::Params;

/// What a learner sees: finite numbers, and labels from 0 to `classes - 1`. Only classification has more than one.
#[derive(Clone, Debug)]
pub struct Samples {
    pub x: Rc<Matrix>,
    pub y: Vec<usize>,
    pub classes: usize,
    /// The numbers that a regression is to predict.
    pub targets: Vec<f64>,
}

type Start = fn(&Params, Rc<Samples>) -> Result<Box<dyn Learner>>;

/// What the registry knows about a type of model.
pub struct Method {
    pub start: Start,
    pub task: Task,
    pub curve: Curve,
    /// Whether the features' units change what it learns.
    pub needs_scaling: bool,
}

impl Method {
    /// Keeps the model's code out of the page's first download.
    pub const fn on_first_use(self) -> Self {
        if IS_LEAN { Self { start: |_, _| Err(Error::needs_full_build()), ..self } } else { self }
    }
}

/// The curve that shows a model best.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    /// What the learner recorded as it went.
    History,
    /// The error rate against a parameter, or some other count, from [`Predictor::staged`].
    Stages(&'static str),
    /// The error rate against `max_depth`, refitting at each.
    Depth,
    /// The inertia against the number of clusters, refitting at each.
    Elbow,
    /// The predictions against the targets.
    Fit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// Its own criterion was met.
    Converged,
    IterationLimit,
    /// It overflowed. The model keeps its last finite weights.
    Diverged,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Converged => "converged",
            Self::IterationLimit => "iteration_limit",
            Self::Diverged => "diverged",
        }
    }
}

/// A quantity that is recorded during training.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// Its name in the Report, such as `errors` or `cost`.
    pub quantity: &'static str,
    /// What is counted along the curve: `epoch`, `iteration` or `step`.
    pub unit: &'static str,
    /// How many units lie between two values.
    pub spacing: usize,
    pub values: Vec<f64>,
}

impl History {
    pub fn new(quantity: &'static str, unit: &'static str) -> Self {
        Self { quantity, unit, spacing: 1, values: Vec::new() }
    }
}

pub trait Learner {
    /// Takes the textbook's unit of work: a row, an epoch, a pair of multipliers, a split, a tree.
    /// The last step returns how training ended.
    fn step(&mut self) -> Option<Outcome>;

    /// The model as it stands.
    fn predictor(&self) -> Box<dyn Predictor>;

    /// A copy that will take the very same steps.
    fn snapshot(&self) -> Box<dyn Learner>;

    /// What the latest step worked on. There must have been one.
    fn last_step(&self) -> Step;

    /// What a step is called, and how many make an epoch if there are epochs.
    fn unit(&self) -> (&'static str, Option<usize>);

    /// Takes up to `count` steps, and says how many.
    fn steps(&mut self, count: usize) -> (usize, Option<Outcome>) {
        (1..=count).find_map(|taken| Some((taken, Some(self.step()?)))).unwrap_or((count, None))
    }

    /// The share of the work that is done, where that can be known.
    fn progress(&self) -> Option<f64> {
        None
    }

    fn history(&self) -> Option<&History> {
        None
    }

    /// Whether it can go on from its present weights with new rows.
    fn is_online(&self) -> bool {
        false
    }

    /// Makes an online learner's next steps one pass over these rows.
    fn feed(&mut self, _samples: Rc<Samples>) {}
}

/// Steps a learner to its end, or until it has taken `most` steps. Returns how many it took.
pub async fn train(learner: &mut dyn Learner, most: u64) -> (u64, Option<Outcome>) {
    let (mut taken, mut outcome) = (0, None);
    pace::repeat(&mut |count| {
        let steps;
        (steps, outcome) = learner.steps((most - taken).min(count as u64) as usize);
        taken += steps as u64;
        if outcome.is_some() || taken == most { Stride::Done } else { Stride::More(learner.progress()) }
    })
    .await;
    (taken, outcome)
}
