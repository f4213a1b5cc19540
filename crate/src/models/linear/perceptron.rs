//! Rosenblatt's perceptron. For each row in turn: predict ŷ = ±1 from the sign of w·x + b, then
//!
//! ```text
//! w += η (y − ŷ) x        b += η (y − ŷ)
//! ```
//!
//! Only a mistake changes anything. If a line separates the classes, the mistakes come to an end.

use std::rc::Rc;

use super::neuron::{ETA, Epochs, INIT, INIT_SEED, epochs, starting_weights};
use super::{COEF_INIT, INTERCEPT_INIT, Linear, Loss};
use crate::data::Task;
use crate::error::Result;
use crate::math::RandomState;
use crate::models::{
    Curve, History, Learner, Method, ModelType, Outcome, Predictor, Samples, Step, UpdateRule,
};
use crate::params::{Param, Params};

const EPOCHS: Param = epochs("n_iter", 10);
const MAX_ERRORS: Param = Param::whole("max_errors", 0, 0, 1_000_000).or_null().slider(0.0, 20.0).rare();

pub const ROSENBLATT: ModelType = ModelType {
    name: "RosenblattPerceptron",
    params: &[ETA, EPOCHS, MAX_ERRORS, INIT, INIT_SEED, COEF_INIT, INTERCEPT_INIT],
    method: Method { start, task: Task::Classification, curve: Curve::History, needs_scaling: true },
};

#[derive(Clone)]
struct Perceptron {
    samples: Rc<Samples>,
    model: Linear,
    epochs: Epochs,
    eta: f64,
    max_errors: Option<f64>,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    Ok(Box::new(Perceptron {
        model: starting_weights(
            params,
            &samples,
            Loss::Hinge { threshold: 0.0 },
            &mut RandomState::new(params.seed()),
        )?,
        epochs: Epochs::new("errors", params.count(&EPOCHS)),
        eta: params.number(&ETA),
        max_errors: params.optional(&MAX_ERRORS),
        samples,
    }))
}

impl Learner for Perceptron {
    /// One row.
    #[inline]
    fn step(&mut self) -> Option<Outcome> {
        let row = self.epochs.position;
        let (x, class) = (self.samples.x.row(row), self.samples.y[row]);
        for unit in 0..self.model.units() {
            let predicted = if self.model.net_input(unit, x) >= 0.0 { 1.0 } else { -1.0 };
            let error = self.model.target(unit, class) - predicted;
            if error != 0.0 {
                self.model.nudge(unit, self.eta * error, x);
                self.epochs.tally += 1.0;
            }
        }

        let errors = self.epochs.advance(1, self.samples.y.len(), 1)?;
        if self.max_errors.is_some_and(|tolerated| errors <= tolerated) {
            return Some(Outcome::Converged);
        }
        self.epochs.are_over().then_some(if errors == 0.0 {
            Outcome::Converged
        } else {
            Outcome::IterationLimit
        })
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        let rows = vec![vec![self.epochs.last_position(self.samples.y.len())]; self.model.units()];
        Step::Update { rule: UpdateRule::Perceptron, rate: self.eta, samples: self.samples.clone(), rows }
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("row", Some(self.samples.y.len()))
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
        true
    }

    fn feed(&mut self, samples: Rc<Samples>) {
        self.samples = samples;
        self.epochs.allow_one_more();
    }
}
