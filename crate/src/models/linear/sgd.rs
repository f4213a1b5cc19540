//! scikit-learn's `Perceptron` and `SGDClassifier`: stochastic descent on a loss of the margin m = y (w·x + b).
//!
//! ```text
//! w = (1 − η α) w − η loss′(m) y x        b = b − η loss′(m) y
//! ```
//!
//! The perceptron keeps η fixed and has α = 0. The classifier's rate is η = 1 / (α (t + α^−¾)).

use std::rc::Rc;

use super::neuron::{Epochs, epochs};
use super::{COEF_INIT, INTERCEPT_INIT, Linear, Loss, positive_class};
use crate::data::Task;
use crate::error::Result;
use crate::math::{self, RandomState, XorShift, add_scaled, dot, dot_in_order};
use crate::models::{
    Curve, History, Learner, Method, ModelType, Outcome, Predictor, Rule, Samples, Step, UpdateRule,
};
use crate::params::{Param, Params, SEED};

const ETA: Param = Param::real("eta0", 1.0, 1e-12, 1e6).log_slider(1e-3, 10.0);
const LOSS: Param = Param::choice("loss", &["hinge", "log_loss", "perceptron"]);
const ALPHA: Param = Param::real("alpha", 1e-4, 1e-12, 1e6).log_slider(1e-6, 1.0);
const EPOCHS: Param = epochs("max_iter", 1000);
const SHUFFLE: Param = Param::flag("shuffle", true).rare();

/// So many shuffled rows are fetched from memory together.
const BATCH: usize = 32;

const METHOD: Method =
    Method { start, task: Task::Classification, curve: Curve::History, needs_scaling: true };

pub const PERCEPTRON: ModelType = ModelType {
    name: "Perceptron",
    params: &[ETA, EPOCHS, SHUFFLE, SEED.rare(), COEF_INIT, INTERCEPT_INIT],
    method: METHOD,
};

pub const CLASSIFIER: ModelType = ModelType {
    name: "SGDClassifier",
    params: &[LOSS, ALPHA, EPOCHS, SHUFFLE, SEED.rare(), COEF_INIT, INTERCEPT_INIT],
    method: METHOD,
};

#[derive(Clone, Copy)]
enum Rate {
    Fixed(f64),
    Falling { alpha: f64, offset: f64 },
}

impl Rate {
    /// η after so many rows, and what the weights are multiplied by.
    #[inline(always)]
    fn at(self, time: f64) -> (f64, f64) {
        let Rate::Falling { alpha, offset } = self else { return (self.fixed().unwrap_or_default(), 1.0) };
        let eta = 1.0 / (alpha * (offset + (time + 1.0) - 1.0));
        (eta, (1.0 - eta * alpha).max(0.0))
    }

    #[inline(always)]
    fn fixed(self) -> Option<f64> {
        if let Rate::Fixed(eta) = self { Some(eta) } else { None }
    }
}

/// Each unit visits the rows in an order of its own.
#[derive(Clone)]
struct Unit {
    order: Vec<usize>,
    shuffler: Option<XorShift>,
    /// The true weights are the stored ones times this, so shrinking them all is one multiplication.
    scale: f64,
    /// Its errors or cost in this epoch.
    tally: f64,
}

#[derive(Clone)]
struct Descent {
    samples: Rc<Samples>,
    model: Linear,
    units: Vec<Unit>,
    epochs: Epochs,
    rate: Rate,
    time: f64,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let (loss, rule) = match params.word(&LOSS) {
        "log_loss" => (Loss::Log, Rule::LogOdds),
        name => {
            (Loss::Hinge { threshold: f64::from(name == "hinge") }, Rule::Margins { zero_is_positive: false })
        }
    };
    let (rate, quantity) = match params.optional(&ALPHA) {
        Some(alpha) => (Rate::Falling { alpha, offset: 1.0 / ((1.0 / alpha.sqrt()).sqrt() * alpha) }, "cost"),
        None => (Rate::Fixed(params.number(&ETA)), "errors"),
    };
    let model = Linear::starting(params, &samples, rule, loss)?;
    let mut seeds = RandomState::new(params.seed());
    let unit = |_| {
        let mut random = RandomState::new(if model.units() == 1 { params.seed() } else { seeds.seed() });
        random.below(i32::MAX as usize - 1); // scikit-learn spends this draw elsewhere.
        let shuffler = params.flag(&SHUFFLE).then(|| XorShift::new(random.seed()));
        Unit { order: (0..samples.y.len()).collect(), shuffler, scale: 1.0, tally: 0.0 }
    };
    let units = (0..model.units()).map(unit).collect();
    let epochs = Epochs::new(quantity, params.count(&EPOCHS));
    Ok(Box::new(Descent { samples, model, units, epochs, rate, time: 0.0 }))
}

impl Descent {
    /// Takes one unit through the epoch's next rows.
    fn descend(&mut self, i: usize, count: usize) {
        let (samples, unit, first) = (&*self.samples, &mut self.units[i], self.epochs.position);
        if let (0, Some(shuffler)) = (first, unit.shuffler) {
            shuffler.shuffle(&mut unit.order);
        }
        let (positive, loss, rate) = (positive_class(i, self.model.units()), self.model.loss, self.rate);
        let (mut bias, mut scale, mut tally) = (self.model.biases[i], unit.scale, unit.tally);
        let (weights, rows) = (self.model.weights.row_mut(i), &unit.order[first..first + count]);
        for (batch, rows) in rows.chunks(BATCH).enumerate() {
            samples.x.prefetch(rows);
            for (k, &row) in rows.iter().enumerate() {
                let (eta, shrink) = rate.at(self.time + (batch * BATCH + k) as f64);
                let (x, y) = (
                    &samples.x.row(row)[..weights.len()],
                    [-1.0, 1.0][usize::from(samples.y[row] == positive)],
                );

                let mut z = dot(weights, x) * scale + bias;
                if z.abs() < 1e-9 {
                    // A row right on the boundary must round as it does in scikit-learn.
                    z = dot_in_order(weights, x) * scale + bias;
                }
                let (loss, slope) = loss.at(y * z);
                scale *= shrink;
                if scale < 1e-9 {
                    math::scale(weights, std::mem::replace(&mut scale, 1.0));
                }
                if slope != 0.0 {
                    add_scaled(weights, eta * slope * y / scale, x);
                    bias += eta * slope * y;
                    tally += if rate.fixed().is_some() { 1.0 } else { loss };
                }
            }
        }
        (self.model.biases[i], unit.scale, unit.tally) = (bias, scale, tally);
    }
}

impl Learner for Descent {
    /// One row for each unit.
    fn step(&mut self) -> Option<Outcome> {
        self.steps(1).1
    }

    /// The units learn apart, so each can take many rows in one go.
    fn steps(&mut self, count: usize) -> (usize, Option<Outcome>) {
        let (rows, counts_errors, mut taken) = (self.samples.y.len(), self.rate.fixed().is_some(), 0);
        while taken < count {
            let stride = (count - taken).min(rows - self.epochs.position);
            (0..self.units.len()).for_each(|unit| self.descend(unit, stride));
            (taken, self.time) = (taken + stride, self.time + stride as f64);

            self.epochs.tally = self.units.iter().map(|unit| unit.tally).sum();
            let Some(recorded) = self.epochs.advance(stride, rows, if counts_errors { 1 } else { rows })
            else {
                continue;
            };
            self.units.iter_mut().for_each(|unit| unit.tally = 0.0);
            if self.epochs.are_over() {
                let is_clean = counts_errors && recorded == 0.0;
                return (taken, Some(if is_clean { Outcome::Converged } else { Outcome::IterationLimit }));
            }
        }
        (taken, None)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        let ((rate, shrink), position) =
            (self.rate.at(self.time - 1.0), self.epochs.last_position(self.samples.y.len()));
        let rows = self.units.iter().map(|unit| vec![unit.order[position]]).collect();
        Step::Update { rule: UpdateRule::Margin { shrink }, rate, samples: self.samples.clone(), rows }
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("row", Some(self.samples.y.len()))
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        let mut model = self.model.clone();
        for (i, unit) in self.units.iter().enumerate() {
            math::scale(model.weights.row_mut(i), unit.scale);
        }
        Box::new(model)
    }

    fn progress(&self) -> Option<f64> {
        self.epochs.progress()
    }

    fn history(&self) -> Option<&History> {
        Some(&self.epochs.history)
    }
}
