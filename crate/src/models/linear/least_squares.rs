//! Ordinary least squares: the weights that make Σ (y − z)² smallest. With x and y measured from their means,
//!
//! ```text
//! (Σ x xᵀ) w = Σ x y        b = ȳ − w·x̄
//! ```
//!
//! A step adds one row to those sums, so playback shows the fit settling as rows arrive.

use std::rc::Rc;

use super::{Linear, Loss};
use crate::data::Task;
use crate::error;
use crate::error::Result;
use crate::math::{self, Matrix, Scatter, add_scaled, dot};
use crate::models::{Curve, Learner, Method, ModelType, Outcome, Predictor, Rule, Samples, Step};
use crate::params::Params;

/// As in scikit-learn, a direction in which the rows spread less than this share of the widest is ignored.
const NARROWEST: f64 = 1e-6;

pub const LEAST_SQUARES: ModelType = ModelType {
    name: "LinearRegression",
    params: &[],
    method: Method { start, task: Task::Regression, curve: Curve::Fit, needs_scaling: false }.on_first_use(),
};

#[derive(Clone)]
struct Sums {
    samples: Rc<Samples>,
    /// How many rows have arrived. They wait to join the scatter until there is a block of them.
    rows: usize,
    scatter: Scatter,
}

fn start(_: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let width = samples.x.width();
    if width > math::MOST_FOR_EIGEN {
        return Err(error!("", "error.too_many_columns", count = width, limit = math::MOST_FOR_EIGEN));
    }
    Ok(Box::new(Sums { scatter: Scatter::new(&samples.x), samples, rows: 0 }))
}

impl Learner for Sums {
    fn step(&mut self) -> Option<Outcome> {
        self.rows += 1;
        if self.rows == self.scatter.rows + Scatter::BLOCK {
            self.scatter.extend_to(&self.samples.x, self.rows);
        }
        (self.rows == self.samples.x.height()).then_some(Outcome::Converged)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        let mut scatter = self.scatter.clone();
        scatter.extend_to(&self.samples.x, self.rows);
        let (targets, means) = (&self.samples.targets[..self.rows], &scatter.means);
        let mean = if targets.is_empty() { 0.0 } else { math::mean(targets) };
        let (spreads, axes) = scatter.axes(&self.samples.x).unwrap_or_default();
        let (mut weights, mut centred) = (vec![0.0; means.len()], means.clone());
        // Squaring the rows loses digits. Fitting what is left over wins them back.
        let is_delicate = spreads.last().is_some_and(|&least| least < spreads[0] * 1e-5);
        for _ in 0..if is_delicate { 3 } else { 1 } {
            let mut downhill = vec![0.0; weights.len()];
            for (x, y) in self.samples.x.rows().zip(targets) {
                centred.copy_from_slice(x);
                add_scaled(&mut centred, -1.0, means);
                add_scaled(&mut downhill, y - mean - dot(&weights, &centred), &centred);
            }
            for (axis, &spread) in axes.rows().zip(&spreads) {
                if spread > spreads[0] * NARROWEST * NARROWEST && spread > 1e-200 {
                    add_scaled(&mut weights, dot(axis, &downhill) / spread, axis);
                }
            }
        }
        let biases = vec![mean - dot(&weights, means)];
        Box::new(Linear {
            weights: Matrix::from_rows(&[weights]),
            biases,
            rule: Rule::Value,
            loss: Loss::Squared,
        })
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        Step::Row(self.rows - 1)
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("row", None)
    }

    fn progress(&self) -> Option<f64> {
        Some(self.rows as f64 / self.samples.x.height() as f64)
    }
}
