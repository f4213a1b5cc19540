//! Logistic regression: the weights that minimise
//!
//! ```text
//! J = Σ −ln p(y | x) + penalty(w) / C        penalty = ½ Σ w²  (L2)   or   Σ |w|  (L1)
//! ```
//!
//! where p is the sigmoid of one score or the softmax of several. Newton's method finds the optimum.
//! The book's plain gradient descent is there to compare with it.

mod newton;
mod objective;
mod quasi_newton;

use std::rc::Rc;

use objective::{Block, Objective, Penalty, Point};
use quasi_newton::QuasiNewton;

use super::linear::{COEF_INIT, INTERCEPT_INIT, Linear, Loss, positive_class, unit_count};
use super::{Curve, History, Learner, Method, ModelType, Outcome, Predictor, Rule, Samples, Step};
use crate::data::Task;
use crate::error::Result;
use crate::math::Matrix;
use crate::params::{Param, Params};

const C: Param = Param::real("C", 1.0, 1e-12, 1e12).log_slider(1e-3, 1e4).only_when("penalty", &["l2", "l1"]);
const PENALTY: Param = Param::choice("penalty", &["l2", "l1", "none"]);
const MULTI_CLASS: Param = Param::choice("multi_class", &["multinomial", "ovr"]);
const SOLVER: Param = Param::choice("solver", &["newton", "gd"]).rare();
const ETA: Param = Param::real("eta", 0.01, 1e-12, 1e6).log_slider(1e-5, 1.0).only_when("solver", &["gd"]);
const EPOCHS: Param =
    Param::whole("n_iter", 100, 1, 1_000_000).log_slider(1.0, 1000.0).only_when("solver", &["gd"]);

const MOST_NEWTON_STEPS: usize = 1000;

pub const LOGISTIC_REGRESSION: ModelType = ModelType {
    name: "LogisticRegression",
    params: &[C, PENALTY, MULTI_CLASS, SOLVER, ETA, EPOCHS, COEF_INIT, INTERCEPT_INIT],
    method: Method { start, task: Task::Classification, curve: Curve::History, needs_scaling: true },
};

/// One objective and how far it has got. One against the rest has one a class.
#[derive(Clone)]
struct Problem {
    objective: Rc<Objective>,
    point: Point,
    /// The gradient before the latest step.
    slope: Vec<f64>,
    shortcut: Option<QuasiNewton>,
    solved: bool,
}

#[derive(Clone)]
struct Logistic {
    problems: Vec<Problem>,
    rule: Rule,
    /// The rate of gradient descent, or `None` for Newton's method.
    eta: Option<f64>,
    limit: usize,
    history: History,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let against_rest = params.word(&MULTI_CLASS) == "ovr";
    let strength = 1.0 / params.number(&C);
    let penalty = Penalty {
        l1: if params.word(&PENALTY) == "l1" { strength } else { 0.0 },
        l2: if params.word(&PENALTY) == "l2" { strength } else { 0.0 },
        // LIBLINEAR, which the book uses, treats the intercept as one more weight.
        on_intercept: against_rest,
    };
    let units = unit_count(samples.classes);
    let positives: Vec<usize> = (0..units).map(|unit| positive_class(unit, units)).collect();
    let blocks = Rc::new(Block::all(&samples.x, &samples.y));
    let rule = if against_rest { Rule::LogOdds } else { Rule::Softmax };
    let first = Linear::starting(params, &samples, rule, Loss::Log)?;
    let problem = |classes: &[usize]| {
        let objective = Rc::new(Objective::new(blocks.clone(), classes, penalty));
        let own = classes.iter().map(|&class| class.min(units - 1));
        let weights: Vec<f64> =
            own.flat_map(|unit| [first.weights.row(unit), &[first.biases[unit]]].concat()).collect();
        let shortcut = QuasiNewton::if_worthwhile(&objective);
        Problem { point: objective.at(weights), slope: Vec::new(), shortcut, objective, solved: false }
    };
    let descends = params.word(&SOLVER) == "gd";
    Ok(Box::new(Logistic {
        problems: positives.chunks(if against_rest { 1 } else { units }).map(problem).collect(),
        rule,
        eta: descends.then(|| params.number(&ETA)),
        limit: if descends { params.count(&EPOCHS) } else { MOST_NEWTON_STEPS },
        history: History::new("cost", if descends { "epoch" } else { "iteration" }),
    }))
}

/// w −= η ∇J. An L1 penalty then pulls each weight towards zero, and no further.
fn descend(objective: &Objective, from: &Point, eta: f64) -> Point {
    let gradient = &from.gradient;
    let moved = |i: usize| {
        let weight = from.weights[i] - eta * gradient[i];
        (weight.abs() - eta * objective.penalty(i).l1).max(0.0).copysign(weight)
    };
    objective.at((0..gradient.len()).map(moved).collect())
}

impl Logistic {
    fn cost(&self) -> f64 {
        self.problems.iter().map(|problem| problem.point.cost).sum()
    }
}

impl Learner for Logistic {
    /// One update of all the weights.
    fn step(&mut self) -> Option<Outcome> {
        self.history.values.push(self.cost());
        for Problem { objective, point, slope, shortcut, solved } in &mut self.problems {
            slope.clone_from(&point.gradient);
            match self.eta {
                _ if *solved => {}
                None => {
                    *solved = match shortcut {
                        Some(shortcut) => shortcut.improve(objective, point),
                        None => newton::improve(objective, point),
                    }
                }
                Some(eta) => match descend(objective, point, eta) {
                    next if next.cost < 1e300 && next.weights.iter().all(|weight| weight.abs() < 1e200) => {
                        *point = next
                    }
                    _ => return Some(Outcome::Diverged),
                },
            }
        }
        if self.problems.iter().all(|problem| problem.solved) {
            return Some(Outcome::Converged);
        }
        (self.history.values.len() >= self.limit).then_some(Outcome::IterationLimit)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        let costs = [self.history.values[self.history.values.len() - 1], self.cost()];
        Step::Descent {
            eta: self.eta,
            gradient: self.problems.iter().flat_map(|problem| problem.slope.clone()).collect(),
            costs,
        }
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        (self.history.unit, None)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        let units: Vec<&[f64]> = self
            .problems
            .iter()
            .flat_map(|problem| problem.point.weights.chunks(problem.objective.width()))
            .collect();
        let features = units[0].len() - 1;
        let weights = Matrix::from_fn(units.len(), features, |unit, j| units[unit][j]);
        let mut biases: Vec<f64> = units.iter().map(|unit| unit[features]).collect();
        if self.rule == Rule::Softmax && units.len() > 1 && !self.history.values.is_empty() {
            // Shifting every intercept alike changes no probability. scikit-learn makes them add up to zero.
            let shift = crate::math::mean(&biases);
            biases.iter_mut().for_each(|bias| *bias -= shift);
        }
        Box::new(Linear { weights, biases, rule: self.rule, loss: Loss::Log })
    }

    fn progress(&self) -> Option<f64> {
        self.eta.map(|_| self.history.values.len() as f64 / self.limit as f64)
    }

    fn history(&self) -> Option<&History> {
        Some(&self.history)
    }
}
