//! The support vector machine. Its score is f(x) = Σ βᵢ K(xᵢ, x) + b, where the signed multipliers βᵢ = yᵢ αᵢ
//!
//! ```text
//! maximise  Σ βᵢ yᵢ − ½ Σ Σ βᵢ βⱼ K(xᵢ, xⱼ)        with  Σ βᵢ = 0  and  0 ≤ αᵢ ≤ C
//! ```
//!
//! Rows with αᵢ > 0 are the support vectors. With more than two classes, every pair of classes has a machine.

mod kernel;
mod machine;
mod paint;
mod polish;
mod smo;

use std::rc::Rc;

use kernel::Kernel;
use machine::{Duel, Machine};
use smo::Smo;

use super::rule::pairs;
use super::{Classifier, Curve, History, Learner, Method, ModelType, Outcome, Samples};
use crate::data::split::rows_by_class;
use crate::error::Result;
use crate::math;
use crate::params::{Param, Params};

const KERNEL: Param = Param::choice("kernel", &["rbf", "linear", "poly"]);
const C: Param = Param::real("C", 1.0, 1e-12, 1e12).log_slider(1e-2, 1e4);
const GAMMA: Param = Param::real("gamma", 0.0, 0.0, 1e12)
    .or_words(&["scale", "auto"])
    .log_slider(1e-2, 100.0)
    .only_when("kernel", &["rbf", "poly"]);
const DEGREE: Param = Param::whole("degree", 3, 0, 20).slider(1.0, 8.0).only_when("kernel", &["poly"]);
const COEF0: Param = Param::real("coef0", 0.0, -1e6, 1e6).slider(0.0, 5.0).only_when("kernel", &["poly"]);

pub const SVC: ModelType = ModelType {
    name: "SVC",
    params: &[KERNEL, C, GAMMA, DEGREE, COEF0],
    method: Method { start, curve: Curve::History, needs_scaling: true },
};

const MOST_RECORDED: usize = 256;

struct Svc {
    samples: Rc<Samples>,
    kernel: Kernel,
    c: f64,
    groups: Vec<Vec<usize>>,
    finished: Vec<Duel>,
    /// The pair of classes in training: its rows, and its solver.
    current: Option<(Vec<usize>, Smo)>,
    outcome: Outcome,
    steps: usize,
    history: History,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let features = samples.x.width() as f64;
    let gamma = match params.word(&GAMMA) {
        "scale" => Some(math::variance(samples.x.values()))
            .filter(|&spread| spread > 1e-300)
            .map_or(1.0, |spread| 1.0 / (features * spread)),
        "auto" => 1.0 / features,
        _ => params.number(&GAMMA),
    };
    let kernel = match params.word(&KERNEL) {
        "linear" => Kernel::Linear,
        "poly" => Kernel::Polynomial { gamma, coef0: params.number(&COEF0), degree: params.count(&DEGREE) },
        _ => Kernel::Rbf { gamma },
    };
    Ok(Box::new(Svc {
        kernel,
        c: params.number(&C),
        groups: rows_by_class(&samples.y),
        finished: Vec::new(),
        current: None,
        outcome: Outcome::Converged,
        steps: 0,
        history: History::new("dual_objective", "step"),
        samples,
    }))
}

impl Svc {
    fn duel_count(&self) -> usize {
        self.groups.len() * (self.groups.len() - 1) / 2
    }

    fn next_duel(&self) -> Option<(Vec<usize>, Smo)> {
        let (first, second) = pairs(self.groups.len()).nth(self.finished.len())?;
        let rows = [&self.groups[first][..], &self.groups[second]].concat();
        // scikit-learn's lone score favours the second class, but each of several favours the first of its pair.
        let positive = if self.duel_count() == 1 { second } else { first };
        let y = rows.iter().map(|&row| if self.samples.y[row] == positive { 1.0 } else { -1.0 }).collect();
        let solver = Smo::new(self.samples.x.select_rows(&rows), y, self.kernel, self.c);
        Some((rows, solver))
    }

    /// Keeps the curve short by recording half as often whenever it fills up.
    fn record(&mut self) {
        self.steps += 1;
        if !self.steps.is_multiple_of(self.history.spacing) {
            return;
        }
        let current = self.current.as_ref().map_or(0.0, |(_, solver)| solver.objective);
        self.history.values.push(current + self.finished.iter().map(|duel| duel.objective).sum::<f64>());
        if self.history.values.len() == MOST_RECORDED {
            self.history.values = self.history.values.iter().copied().skip(1).step_by(2).collect();
            self.history.spacing *= 2;
        }
    }
}

impl Learner for Svc {
    /// One pair of multipliers.
    fn step(&mut self) -> Option<Outcome> {
        if self.current.is_none() {
            self.current = self.next_duel();
        }
        let (rows, solver) = self.current.as_mut()?;
        if let Some(outcome) = solver.step() {
            self.finished.push(Duel::new(rows, solver));
            self.current = None;
            if self.outcome != Outcome::Diverged && outcome != Outcome::Converged {
                self.outcome = outcome;
            }
        }
        self.record();
        (self.finished.len() == self.duel_count()).then_some(self.outcome)
    }

    fn classifier(&self) -> Box<dyn Classifier> {
        let mut duels = self.finished.clone();
        duels.extend(self.current.as_ref().map(|(rows, solver)| Duel::new(rows, solver)));
        duels.resize(self.duel_count(), Duel::default());
        Box::new(Machine::new(&self.samples, &self.groups, self.kernel, duels))
    }

    fn progress(&self) -> Option<f64> {
        (self.duel_count() > 1).then(|| self.finished.len() as f64 / self.duel_count() as f64)
    }

    fn history(&self) -> Option<&History> {
        Some(&self.history)
    }
}
