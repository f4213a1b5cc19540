//! Adaline: gradient descent on the squared error of the net input z = w·x + b, with y = ±1.
//! With any number for y, and no threshold on z, the same rule is linear regression.
//!
//! ```text
//! J = ½ Σ (y − z)²        w += η Σ (y − z) x        b += η Σ (y − z)
//! ```
//!
//! The sums run over a batch. Batch descent takes every row, stochastic descent one, and mini-batches a few.

use std::ops::Range;
use std::rc::Rc;

use super::neuron::{ETA, Epochs, INIT, INIT_SEED, epochs, starting_weights};
use super::{COEF_INIT, INTERCEPT_INIT, Linear, Loss};
use crate::data::Task;
use crate::error::Result;
use crate::limits;
use crate::math::RandomState;
use crate::models::{
    Curve, History, Learner, Method, ModelType, Outcome, Predictor, Samples, Step, UpdateRule,
};
use crate::params::{Param, Params, SEED};

const EPOCHS: Param = epochs("n_iter", 10);
const BATCH_SIZE: Param = Param::whole("batch_size", 1, 1, limits::ROWS as u32).log_slider(1.0, 128.0);
const SHUFFLE: Param = Param::flag("shuffle", true).rare();
const DECAY: Param = Param::real("decay", 0.0, 1e-6, 1e12).or_null().log_slider(1.0, 1e4).rare();
const TOLERANCE: Param = Param::real("tol", 0.0, 0.0, 1e6).or_null().log_slider(1e-8, 0.1).rare();

const METHOD: Method =
    Method { start, task: Task::Classification, curve: Curve::History, needs_scaling: true };

pub const BATCH: ModelType = ModelType {
    name: "AdalineGD",
    params: &[ETA, epochs("n_iter", 50), DECAY, TOLERANCE, INIT, INIT_SEED, COEF_INIT, INTERCEPT_INIT],
    method: METHOD,
};

pub const REGRESSION: ModelType = ModelType {
    name: "LinearRegressionGD",
    params: BATCH.params,
    method: Method { task: Task::Regression, ..METHOD },
};

pub const STOCHASTIC: ModelType = ModelType {
    name: "AdalineSGD",
    params: &[
        ETA,
        EPOCHS,
        BATCH_SIZE,
        DECAY,
        TOLERANCE,
        SHUFFLE,
        INIT,
        SEED.rare(),
        COEF_INIT,
        INTERCEPT_INIT,
    ],
    method: METHOD,
};

#[derive(Clone)]
struct Adaline {
    samples: Rc<Samples>,
    model: Linear,
    epochs: Epochs,
    order: Vec<usize>,
    /// Present if each epoch is shuffled.
    random: Option<RandomState>,
    /// `None` for batch descent.
    batch_size: Option<usize>,
    eta: f64,
    decay: Option<f64>,
    tolerance: Option<f64>,
    updates: f64,
    /// The latest batch's rate, and its places in `order`.
    latest: (f64, Range<usize>),
    /// y − z for each row of the batch, unit by unit.
    errors: Vec<f64>,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let mut random = RandomState::new(params.seed());
    Ok(Box::new(Adaline {
        model: starting_weights(params, &samples, Loss::Squared, &mut random)?,
        epochs: Epochs::new("cost", params.count(&EPOCHS)),
        order: (0..samples.y.len()).collect(),
        random: params.flag(&SHUFFLE).then_some(random),
        batch_size: params.optional(&BATCH_SIZE).map(|size| size as usize),
        eta: params.number(&ETA),
        decay: params.optional(&DECAY),
        tolerance: params.optional(&TOLERANCE),
        updates: 0.0,
        latest: (0.0, 0..0),
        errors: Vec::new(),
        samples,
    }))
}

impl Adaline {
    /// The book's c₁ / (t + c₂), with c₂ = `decay` and c₁ chosen so that the rate starts at η.
    fn rate(&self) -> f64 {
        self.decay.map_or(self.eta, |decay| self.eta * decay / (self.updates + decay))
    }

    fn has_settled(&self) -> bool {
        match (self.tolerance, self.epochs.history.values.as_slice()) {
            (Some(tolerance), [.., before, now]) => (before - now).abs() <= tolerance,
            _ => false,
        }
    }
}

impl Learner for Adaline {
    /// One batch.
    fn step(&mut self) -> Option<Outcome> {
        let (rows, first) = (self.order.len(), self.epochs.position);
        if let (0, Some(random)) = (first, &mut self.random) {
            random.shuffle(&mut self.order);
        }
        let (rate, end) = (self.rate(), rows.min(first + self.batch_size.unwrap_or(rows)));
        self.latest = (rate, first..end);
        let batch = &self.order[first..end];
        let (x, units) = (&self.samples.x, self.model.units());

        // Every error is measured before any weight moves.
        self.errors.clear();
        for &row in batch {
            for unit in 0..units {
                let error =
                    self.model.wanted(unit, &self.samples, row) - self.model.net_input(unit, x.row(row));
                self.epochs.tally += error * error / 2.0;
                self.errors.push(error);
            }
        }
        if !self.epochs.tally.is_finite() {
            return Some(Outcome::Diverged);
        }
        for (i, &row) in batch.iter().enumerate() {
            for unit in 0..units {
                self.model.nudge(unit, rate * self.errors[i * units + unit], x.row(row));
            }
        }
        self.updates += 1.0;

        // As in the book, batch descent records the sum of the costs and stochastic descent their mean.
        self.epochs.advance(batch.len(), rows, if self.batch_size.is_some() { rows } else { 1 })?;
        if self.has_settled() {
            Some(Outcome::Converged)
        } else {
            self.epochs.are_over().then_some(Outcome::IterationLimit)
        }
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        let (rate, batch) = self.latest.clone();
        let rows = vec![self.order[batch].to_vec(); self.model.units()];
        Step::Update { rule: UpdateRule::Adaline { shrink: 1.0 }, rate, samples: self.samples.clone(), rows }
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        match self.batch_size {
            None => ("epoch", None),
            Some(size) => (if size == 1 { "row" } else { "batch" }, Some(self.order.len().div_ceil(size))),
        }
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        Box::new(self.model.clone())
    }

    fn progress(&self) -> Option<f64> {
        self.epochs.progress()
    }

    fn history(&self) -> Option<&History> {
        Some(&self.epochs.history)
    }

    fn is_online(&self) -> bool {
        self.samples.targets.is_empty()
    }

    fn feed(&mut self, samples: Rc<Samples>) {
        (self.order, self.random) = ((0..samples.y.len()).collect(), None);
        self.samples = samples;
        self.epochs.allow_one_more();
    }
}
