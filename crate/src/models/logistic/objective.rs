//! The cost of logistic regression, with its slope and curvature.
//!
//! The weights are one flat list: unit after unit, each with its intercept last.

use std::rc::Rc;

use crate::math::lanes::update;
use crate::math::{self, Matrix, add_scaled, dot};
use crate::models::pairs;

#[derive(Clone, Copy, Default)]
pub struct Penalty {
    pub l1: f64,
    pub l2: f64,
    pub on_intercept: bool,
}

pub struct Objective {
    /// A row for each feature, then a row of ones for the intercept.
    columns: Rc<Matrix>,
    /// A row for each unit: 1 where a sample is of its class, and 0 elsewhere.
    targets: Matrix,
    penalty: Penalty,
}

/// Weights, with what they predict and what they cost.
#[derive(Clone)]
pub struct Point {
    pub weights: Vec<f64>,
    pub cost: f64,
    /// A row for each unit.
    probabilities: Matrix,
}

impl Objective {
    pub fn columns_of(x: &Matrix) -> Matrix {
        let mut columns = x.transposed();
        columns.append_rows(&Matrix::new(vec![1.0; x.height()], 1, x.height()));
        columns
    }

    /// One unit for each of `classes`. A lone unit is a sigmoid, and several make a softmax.
    pub fn new(columns: Rc<Matrix>, y: &[usize], classes: &[usize], penalty: Penalty) -> Self {
        let targets = Matrix::from_fn(classes.len(), y.len(), |unit, row| f64::from(y[row] == classes[unit]));
        Self { columns, targets, penalty }
    }

    /// The number of weights in a unit.
    pub fn width(&self) -> usize {
        self.columns.height()
    }

    pub fn len(&self) -> usize {
        self.width() * self.targets.height()
    }

    pub fn penalty(&self, weight: usize) -> Penalty {
        let is_intercept = (weight + 1).is_multiple_of(self.width());
        if is_intercept && !self.penalty.on_intercept { Penalty::default() } else { self.penalty }
    }

    fn scores(&self, weights: &[f64]) -> Matrix {
        let mut scores = Matrix::zeros(self.targets.height(), self.targets.width());
        for (i, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0) {
            add_scaled(scores.row_mut(i / self.width()), weight, self.columns.row(i % self.width()));
        }
        scores
    }

    /// For each weight: its feature times its unit's row of `per_sample`, plus the L2 penalty's pull on `weights`.
    fn gather(&self, per_sample: &Matrix, weights: &[f64]) -> Vec<f64> {
        let pull = |i| dot(per_sample.row(i / self.width()), self.columns.row(i % self.width()));
        (0..self.len()).map(|i| pull(i) + self.penalty(i).l2 * weights[i]).collect()
    }

    pub fn at(&self, weights: Vec<f64>) -> Point {
        let (probabilities, loss) = softmax_and_loss(self.scores(&weights), &self.targets);
        let penalty = |(i, w): (usize, &f64)| self.penalty(i).l1 * w.abs() + self.penalty(i).l2 * w * w / 2.0;
        Point { cost: loss + weights.iter().enumerate().map(penalty).sum::<f64>(), weights, probabilities }
    }

    /// Σ (p − y) x, plus the L2 penalty's slope. The L1 penalty has a kink, which the solvers handle.
    pub fn gradient(&self, point: &Point) -> Vec<f64> {
        let mut errors = point.probabilities.clone();
        add_scaled(errors.values_mut(), -1.0, self.targets.values());
        self.gather(&errors, &point.weights)
    }

    /// For each sample, how unit a's probability changes with unit b's score.
    fn sensitivity(point: &Point, a: usize, b: usize) -> Vec<f64> {
        let (own, other) = (point.probabilities.row(a), point.probabilities.row(b));
        own.iter().zip(other).map(|(p, q)| p * (f64::from(a == b) - q)).collect()
    }

    /// The upper triangle of the second derivatives, between these weights (in rising order) alone.
    pub fn hessian(&self, point: &Point, among: &[usize]) -> Matrix {
        let is_whole_softmax = self.targets.height() > 1 && among.len() == self.len();
        let mut hessian =
            if is_whole_softmax { self.softmax_curvature(point) } else { self.curvature(point, among) };
        for (k, &i) in among.iter().enumerate() {
            hessian.row_mut(k)[k] += self.penalty(i).l2;
        }
        hessian
    }

    /// What one class gains, the others lose. So each unit's own block is minus the sum of its blocks with the rest.
    fn softmax_curvature(&self, point: &Point) -> Matrix {
        let (width, mut hessian) = (self.width(), Matrix::zeros(self.len(), self.len()));
        let mut weighted = vec![0.0; self.targets.width()];
        for (a, b) in pairs(self.targets.height()) {
            let (sensitivity, a, b) = (Self::sensitivity(point, a, b), a * width, b * width);
            for i in 0..width {
                math::multiply(&mut weighted, &sensitivity, self.columns.row(i));
                for j in i..width {
                    let shared = dot(&weighted, self.columns.row(j));
                    hessian.row_mut(a + i)[b + j] = shared;
                    hessian.row_mut(a + j)[b + i] = shared;
                    hessian.row_mut(a + i)[a + j] -= shared;
                    hessian.row_mut(b + i)[b + j] -= shared;
                }
            }
        }
        hessian
    }

    fn curvature(&self, point: &Point, among: &[usize]) -> Matrix {
        let (width, mut hessian) = (self.width(), Matrix::zeros(among.len(), among.len()));
        let units: Vec<&[usize]> = among.chunk_by(|i, j| i / width == j / width).collect();
        let mut weighted = vec![0.0; self.targets.width()];
        let place = |weight: usize| among.partition_point(|&other| other < weight);
        for (position, unit) in units.iter().enumerate() {
            for other in &units[position..] {
                let sensitivity = Self::sensitivity(point, unit[0] / width, other[0] / width);
                for &i in *unit {
                    math::multiply(&mut weighted, &sensitivity, self.columns.row(i % width));
                    for &j in other.iter().filter(|&&j| j >= i) {
                        hessian.row_mut(place(i))[place(j)] = dot(&weighted, self.columns.row(j % width));
                    }
                }
            }
        }
        hessian
    }

    /// The Hessian times a direction, without forming it.
    pub fn hessian_times(&self, point: &Point, direction: &[f64]) -> Vec<f64> {
        let (mut change, p) = (self.scores(direction), &point.probabilities);
        let mut mean_change = vec![0.0; p.width()];
        for (p, change) in p.rows().zip(change.rows()) {
            (0..p.len()).for_each(|row| mean_change[row] += p[row] * change[row]);
        }
        for (unit, p) in p.rows().enumerate() {
            let change = change.row_mut(unit);
            (0..p.len()).for_each(|row| change[row] = p[row] * (change[row] - mean_change[row]));
        }
        self.gather(&change, direction)
    }
}

/// Turns scores into probabilities, and sums −ln p(y). A lone score competes with a fixed score of 0.
fn softmax_and_loss(mut scores: Matrix, targets: &Matrix) -> (Matrix, f64) {
    let (units, rows) = (scores.height(), scores.width());
    if units == 1 {
        scores.append_rows(&Matrix::zeros(1, rows));
    }
    let mut largest = scores.row(0).to_vec();
    scores.rows().skip(1).for_each(|scores| update(&mut largest, scores, |a, b| a.fast_max(b)));

    let (mut loss, mut totals) = (0.0, vec![0.0; rows]);
    for unit in 0..scores.height() {
        let scores = scores.row_mut(unit);
        add_scaled(scores, -1.0, &largest);
        loss -= if unit < units {
            dot(scores, targets.row(unit))
        } else {
            (0..rows).map(|row| scores[row] * (1.0 - targets.row(0)[row])).sum()
        };
        math::exp_in_place(scores, 1.0);
        add_scaled(&mut totals, 1.0, scores);
    }
    // Each total is between 1 and the number of classes, so many can share one logarithm.
    loss += totals.chunks(64).map(|totals| libm::log(totals.iter().product())).sum::<f64>();
    (0..units).for_each(|unit| update(scores.row_mut(unit), &totals, |share, total| share / total));
    (if units == 1 { scores.slice_rows(0..1) } else { scores }, loss)
}
