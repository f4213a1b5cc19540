//! scikit-learn's `SGDRegressor`: stochastic descent on ½ (y − z)², with a rate that falls over time t.
//!
//! ```text
//! w = (1 − η α) w + η (y − z) x        b = b + η (y − z)        η = η₀ / t^¼
//! ```

use std::rc::Rc;

use super::neuron::{Epochs, epochs};
use super::{COEF_INIT, INTERCEPT_INIT, Linear, Loss};
use crate::data::Task;
use crate::error::Result;
use crate::math::{self, RandomState, XorShift};
use crate::models::{
    Curve, History, Learner, Method, ModelType, Outcome, Predictor, Rule, Samples, Step, UpdateRule,
};
use crate::params::{Param, Params, SEED};

const ETA: Param = Param::real("eta0", 0.01, 1e-12, 1e6).log_slider(1e-4, 1.0);
const ALPHA: Param = Param::real("alpha", 1e-4, 0.0, 1e6).log_slider(1e-6, 10.0);
const EPOCHS: Param = epochs("max_iter", 1000);
const SHUFFLE: Param = Param::flag("shuffle", true).rare();

/// scikit-learn clips each error here. Reaching it means that the weights have run away.
const LARGEST_ERROR: f64 = 1e12;

pub const REGRESSOR: ModelType = ModelType {
    name: "SGDRegressor",
    params: &[ETA, ALPHA, EPOCHS, SHUFFLE, SEED.rare(), COEF_INIT, INTERCEPT_INIT],
    method: Method { start, task: Task::Regression, curve: Curve::History, needs_scaling: true }
        .on_first_use(),
};

#[derive(Clone)]
struct Descent {
    samples: Rc<Samples>,
    model: Linear,
    epochs: Epochs,
    order: Vec<usize>,
    shuffler: Option<XorShift>,
    eta: f64,
    alpha: f64,
    time: f64,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    Ok(Box::new(Descent {
        model: Linear::starting(params, &samples, Rule::Value, Loss::Squared)?,
        epochs: Epochs::new("cost", params.count(&EPOCHS)),
        order: (0..samples.y.len()).collect(),
        shuffler: params.flag(&SHUFFLE).then(|| XorShift::new(RandomState::new(params.seed()).seed())),
        eta: params.number(&ETA),
        alpha: params.number(&ALPHA),
        time: 0.0,
        samples,
    }))
}

impl Descent {
    /// η for the latest row, and what the weights are multiplied by.
    fn rate(&self) -> (f64, f64) {
        let eta = self.eta / self.time.sqrt().sqrt();
        (eta, (1.0 - eta * self.alpha).max(0.0))
    }
}

impl Learner for Descent {
    /// One row.
    fn step(&mut self) -> Option<Outcome> {
        if let (0, Some(shuffler)) = (self.epochs.position, self.shuffler) {
            shuffler.shuffle(&mut self.order);
        }
        self.time += 1.0;
        let (row, (eta, shrink)) = (self.order[self.epochs.position], self.rate());
        let x = self.samples.x.row(row);
        let error = self.samples.targets[row] - self.model.net_input(0, x);
        math::scale(self.model.weights.values_mut(), shrink);
        self.model.nudge(0, eta * error.clamp(-LARGEST_ERROR, LARGEST_ERROR), x);

        self.epochs.tally += error * error / 2.0;
        let cost = self.epochs.advance(1, self.order.len(), self.order.len())?;
        let has_run_away = cost > LARGEST_ERROR * LARGEST_ERROR / 2.0;
        self.epochs.are_over().then_some(if has_run_away {
            Outcome::Diverged
        } else {
            Outcome::IterationLimit
        })
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        Box::new(self.model.clone())
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        let ((rate, shrink), row) = (self.rate(), self.order[self.epochs.last_position(self.order.len())]);
        Step::Update {
            rule: UpdateRule::Adaline { shrink },
            rate,
            samples: self.samples.clone(),
            rows: vec![vec![row]],
        }
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("row", Some(self.order.len()))
    }

    fn progress(&self) -> Option<f64> {
        self.epochs.progress()
    }

    fn history(&self) -> Option<&History> {
        Some(&self.epochs.history)
    }
}
