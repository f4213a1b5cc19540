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

use std::collections::VecDeque;
use std::rc::Rc;

pub use kernel::Kernel;
use kernel::KernelMatrix;
use machine::Duel;
pub use machine::Machine;
use smo::Smo;

use super::rule::pairs;
use super::{Curve, Exchange, History, Learner, Method, ModelType, Outcome, Predictor, Samples, Step};
use crate::data::Task;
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
    method: Method { start, task: Task::Classification, curve: Curve::History, needs_scaling: true },
};

const CACHE_BYTES: usize = 200 << 20;
const MOST_RECORDED: usize = 256;

/// This many pairs of classes train side by side, and share the kernel cache.
const MOST_AT_ONCE: usize = 10;

/// A pair of classes in training.
#[derive(Clone)]
struct Contest {
    duel: usize,
    rows: Vec<usize>,
    solver: Smo,
}

#[derive(Clone)]
struct Svc {
    latest: Step,
    samples: Rc<Samples>,
    kernel: Kernel,
    c: f64,
    groups: Vec<Vec<usize>>,
    /// Each pair's solution, once it has one.
    duels: Vec<Duel>,
    /// They take a step each in turn.
    contests: VecDeque<Contest>,
    started: usize,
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
        latest: Step::Pair { duel: 0, exchange: None },
        kernel,
        c: params.number(&C),
        groups: rows_by_class(&samples.y),
        duels: vec![Duel::default(); pairs(samples.classes).count()],
        contests: VecDeque::new(),
        started: 0,
        outcome: Outcome::Converged,
        steps: 0,
        history: History::new("dual_objective", "step"),
        samples,
    }))
}

impl Svc {
    fn start_contests(&mut self) {
        let at_once = self.duels.len().min(MOST_AT_ONCE);
        while self.contests.len() < at_once && self.started < self.duels.len() {
            let (first, second) = pairs(self.groups.len()).nth(self.started).unwrap_or_default();
            let rows = [&self.groups[first][..], &self.groups[second]].concat();
            // scikit-learn's lone score favours the second class, but each of several favours the first of its pair.
            let positive = if self.duels.len() == 1 { second } else { first };
            let y =
                rows.iter().map(|&row| if self.samples.y[row] == positive { 1.0 } else { -1.0 }).collect();
            let kernel =
                KernelMatrix::new(self.samples.x.select_rows(&rows), self.kernel, CACHE_BYTES / at_once);
            self.contests.push_back(Contest {
                duel: self.started,
                rows,
                solver: Smo::new(kernel, y, self.c),
            });
            self.started += 1;
        }
    }

    /// Keeps the curve short by recording half as often whenever it fills up.
    fn record(&mut self) {
        self.steps += 1;
        if !self.steps.is_multiple_of(self.history.spacing) {
            return;
        }
        let running: f64 = self.contests.iter().map(|contest| contest.solver.objective).sum();
        self.history.values.push(running + self.duels.iter().map(|duel| duel.objective).sum::<f64>());
        if self.history.values.len() == MOST_RECORDED {
            self.history.values = self.history.values.iter().copied().skip(1).step_by(2).collect();
            self.history.spacing *= 2;
        }
    }
}

impl Learner for Svc {
    /// One pair of multipliers.
    fn step(&mut self) -> Option<Outcome> {
        self.start_contests();
        let Contest { duel, rows, solver } = self.contests.front_mut()?;
        let outcome = solver.step();
        let exchange = solver
            .latest
            .take()
            .map(|exchange| Exchange { rows: [rows[exchange.rows[0]], rows[exchange.rows[1]]], ..exchange });
        self.latest = Step::Pair { duel: *duel, exchange };
        if let Some(outcome) = outcome {
            self.duels[*duel] = Duel::new(rows, solver);
            self.contests.pop_front();
            if self.outcome != Outcome::Diverged && outcome != Outcome::Converged {
                self.outcome = outcome;
            }
        } else {
            self.contests.rotate_left(1);
        }
        self.record();
        (self.contests.is_empty() && self.started == self.duels.len()).then_some(self.outcome)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        self.latest.clone()
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("step", None)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        let mut duels = self.duels.clone();
        self.contests
            .iter()
            .for_each(|Contest { duel, rows, solver }| duels[*duel] = Duel::new(rows, solver));
        Box::new(Machine::new(&self.samples, &self.groups, self.kernel, duels))
    }

    fn progress(&self) -> Option<f64> {
        (self.duels.len() > MOST_AT_ONCE)
            .then(|| (self.started - self.contests.len()) as f64 / self.duels.len() as f64)
    }

    fn history(&self) -> Option<&History> {
        Some(&self.history)
    }
}
