//! What the book's neurons share: their starting weights, and counting rows into epochs.

use super::{COEF_INIT, Linear, Loss};
use crate::error::Result;
use crate::math::RandomState;
use crate::models::{History, Rule, Samples};
use crate::params::{Param, Params, SEED};

pub const ETA: Param = Param::real("eta", 0.01, 1e-12, 1e6).log_slider(1e-5, 1.0);
pub const INIT: Param = Param::choice("init", &["zeros", "random"]).rare();
pub const INIT_SEED: Param = SEED.rare().only_when(INIT.name, &["random"]);

pub const fn epochs(name: &'static str, default: u32) -> Param {
    Param::whole(name, default, 1, 1_000_000).log_slider(1.0, 1000.0)
}

pub fn starting_weights(
    params: &Params,
    samples: &Samples,
    loss: Loss,
    random: &mut RandomState,
) -> Result<Linear> {
    let rule =
        if samples.targets.is_empty() { Rule::Margins { zero_is_positive: true } } else { Rule::Value };
    let mut model = Linear::starting(params, samples, rule, loss)?;
    if params.word(&INIT) == "random" && params.get(COEF_INIT.name).is_null() {
        // Every unit starts alike, as separate two-class models with one seed would.
        model.biases.fill(0.01 * random.normal());
        let weights: Vec<f64> = (0..samples.x.width()).map(|_| 0.01 * random.normal()).collect();
        (0..model.units()).for_each(|unit| model.weights.row_mut(unit).copy_from_slice(&weights));
    }
    Ok(model)
}

/// A learner's place in its passes over the rows, and the curve so far.
#[derive(Clone)]
pub struct Epochs {
    /// How many rows of this epoch are done.
    pub position: usize,
    /// This epoch's errors or cost so far.
    pub tally: f64,
    pub history: History,
    limit: usize,
}

impl Epochs {
    pub fn new(quantity: &'static str, limit: usize) -> Self {
        Self { position: 0, tally: 0.0, history: History::new(quantity, "epoch"), limit }
    }

    /// Moves on. At the end of an epoch, records and returns the tally divided by `divisor`.
    #[inline(always)]
    pub fn advance(&mut self, by: usize, rows: usize, divisor: usize) -> Option<f64> {
        self.position += by;
        if self.position < rows {
            return None;
        }
        let value = self.tally / divisor as f64;
        self.history.values.push(value);
        (self.position, self.tally) = (0, 0.0);
        Some(value)
    }

    pub fn last_position(&self, rows: usize) -> usize {
        (self.position + rows - 1) % rows
    }

    pub fn are_over(&self) -> bool {
        self.history.values.len() >= self.limit
    }

    pub fn allow_one_more(&mut self) {
        (self.position, self.tally, self.limit) = (0, 0.0, self.history.values.len() + 1);
    }

    pub fn progress(&self) -> Option<f64> {
        Some(self.history.values.len() as f64 / self.limit as f64)
    }
}
