//! The cost of logistic regression, with its slope and curvature.
//!
//! The weights are one flat list: unit after unit, each with its intercept last.

use std::rc::Rc;

use crate::math::lanes::{both, update};
use crate::math::{self, Matrix, add_row_products, add_scaled, combine_rows};
use crate::models::pairs;

/// So few samples stay in the processor's cache from their scores to their share of the gradient.
const BLOCK_ROWS: usize = 120;

#[derive(Clone, Copy, Default)]
pub struct Penalty {
    pub l1: f64,
    pub l2: f64,
    pub on_intercept: bool,
}

/// A few samples, side by side.
pub struct Block {
    /// A row for each feature, then a row of ones for the intercept. Zeros pad them, and add to no sum.
    columns: Matrix,
    y: Vec<usize>,
}

impl Block {
    pub fn all(x: &Matrix, y: &[usize]) -> Vec<Self> {
        let features = x.width();
        let block = |(number, y): (usize, &[usize])| {
            let length = y.len().next_multiple_of(8);
            let mut columns = Matrix::zeros(features + 1, length);
            for i in 0..y.len() {
                let (row, cells) = (x.row(number * BLOCK_ROWS + i), columns.values_mut());
                for j in 0..row.len() {
                    cells[j * length + i] = row[j];
                }
                cells[features * length + i] = 1.0;
            }
            Self { columns, y: y.to_vec() }
        };
        y.chunks(BLOCK_ROWS).enumerate().map(block).collect()
    }

    /// A row for each unit.
    fn scores(&self, weights: &[f64]) -> Matrix {
        combine_rows(weights, &self.columns)
    }
}

pub struct Objective {
    blocks: Rc<Vec<Block>>,
    /// A softmax has a unit for each class. A sigmoid has one, for this class against the rest.
    pub units: usize,
    positive: usize,
    penalty: Penalty,
}

/// Weights, with what they predict and what they cost.
#[derive(Clone)]
pub struct Point {
    pub weights: Vec<f64>,
    pub cost: f64,
    /// Σ (p − y) x, plus the L2 penalty's slope. The L1 penalty has a kink, which the solvers handle.
    pub gradient: Vec<f64>,
    /// For each block, a row for each unit.
    probabilities: Rc<Vec<Matrix>>,
}

impl Objective {
    /// One unit for each of `classes`.
    pub fn new(blocks: Rc<Vec<Block>>, classes: &[usize], penalty: Penalty) -> Self {
        Self { blocks, units: classes.len(), positive: classes[0], penalty }
    }

    /// The number of weights in a unit.
    pub fn width(&self) -> usize {
        self.blocks[0].columns.height()
    }

    pub fn rows(&self) -> usize {
        self.blocks.iter().map(|block| block.y.len()).sum()
    }

    pub fn penalty(&self, weight: usize) -> Penalty {
        let is_intercept = (weight + 1).is_multiple_of(self.width());
        if is_intercept && !self.penalty.on_intercept { Penalty::default() } else { self.penalty }
    }

    /// Adds the L2 penalty's pull on `weights` to a sum for each weight.
    fn with_pull(&self, sums: Matrix, weights: &[f64]) -> Vec<f64> {
        (0..weights.len()).map(|i| sums.values()[i] + self.penalty(i).l2 * weights[i]).collect()
    }

    pub fn at(&self, weights: Vec<f64>) -> Point {
        let (mut cost, mut slopes, mut all) = (0.0, Matrix::zeros(self.units, self.width()), Vec::new());
        for block in self.blocks.iter() {
            // A sigmoid's other classes share the row after its own.
            let own_row = |class| if self.units > 1 { class } else { usize::from(class != self.positive) };
            let own_rows: Vec<usize> = block.y.iter().map(|&class| own_row(class)).collect();
            let (probabilities, loss) = softmax_and_loss(block.scores(&weights), &own_rows);
            let mut errors = probabilities.clone();
            for (i, &own) in own_rows.iter().enumerate() {
                errors.row_mut(own.min(self.units - 1))[i] -= f64::from(own < self.units);
            }
            add_row_products(&mut slopes, &errors, &block.columns, false);
            all.push(probabilities);
            cost += loss;
        }
        for (i, w) in weights.iter().enumerate() {
            cost += self.penalty(i).l1 * w.abs() + self.penalty(i).l2 * w * w / 2.0;
        }
        Point { cost, gradient: self.with_pull(slopes, &weights), weights, probabilities: Rc::new(all) }
    }

    /// The loss's second derivatives between some features of unit a and some of unit b.
    /// If they are the same features, only the upper triangle is right.
    fn curvature(&self, point: &Point, [a, b]: [usize; 2], own: &[usize], others: &[usize]) -> Matrix {
        let (mut sums, is_symmetric) = (Matrix::zeros(own.len(), others.len()), own == others);
        for (block, p) in self.blocks.iter().zip(point.probabilities.iter()) {
            let (sensitivity, mut weighted) = (sensitivity(p, a, b), block.columns.select_rows(own));
            (0..own.len()).for_each(|i| update(weighted.row_mut(i), &sensitivity, |x, weight| x * weight));
            let some = (others.len() < self.width()).then(|| block.columns.select_rows(others));
            add_row_products(&mut sums, &weighted, some.as_ref().unwrap_or(&block.columns), is_symmetric);
        }
        sums
    }

    /// The upper triangle of the second derivatives, between these weights (in rising order) alone.
    pub fn hessian(&self, point: &Point, among: &[usize]) -> Matrix {
        let is_whole_softmax = self.units > 1 && among.len() == point.weights.len();
        let mut hessian =
            if is_whole_softmax { self.softmax_hessian(point) } else { self.partial_hessian(point, among) };
        for (k, &i) in among.iter().enumerate() {
            hessian.row_mut(k)[k] += self.penalty(i).l2;
        }
        hessian
    }

    /// What one class gains, the others lose. So each unit's own block is minus the sum of its blocks with the rest.
    fn softmax_hessian(&self, point: &Point) -> Matrix {
        let (width, size) = (self.width(), point.weights.len());
        let (all, mut hessian): (Vec<usize>, _) = ((0..width).collect(), Matrix::zeros(size, size));
        for (a, b) in pairs(self.units) {
            let (block, a, b) = (self.curvature(point, [a, b], &all, &all), a * width, b * width);
            for i in 0..width {
                for j in i..width {
                    let shared = block.row(i)[j];
                    hessian.row_mut(a + i)[b + j] = shared;
                    hessian.row_mut(a + j)[b + i] = shared;
                    hessian.row_mut(a + i)[a + j] -= shared;
                    hessian.row_mut(b + i)[b + j] -= shared;
                }
            }
        }
        hessian
    }

    fn partial_hessian(&self, point: &Point, among: &[usize]) -> Matrix {
        let (width, mut hessian) = (self.width(), Matrix::zeros(among.len(), among.len()));
        let units: Vec<&[usize]> = among.chunk_by(|i, j| i / width == j / width).collect();
        let features = |unit: &[usize]| -> Vec<usize> { unit.iter().map(|i| i % width).collect() };
        let place = |unit: &[usize]| among.partition_point(|&other| other < unit[0]);
        for (position, own) in units.iter().enumerate() {
            for other in &units[position..] {
                let (rows, columns, top, left) = (features(own), features(other), place(own), place(other));
                let block = self.curvature(point, [own[0] / width, other[0] / width], &rows, &columns);
                let is_symmetric = rows == columns;
                for i in 0..rows.len() {
                    for j in 0..columns.len() {
                        let is_mirrored = j < i && is_symmetric;
                        hessian.row_mut(top + i)[left + j] =
                            if is_mirrored { block.row(j)[i] } else { block.row(i)[j] };
                    }
                }
            }
        }
        hessian
    }

    pub fn hessian_diagonal(&self, point: &Point) -> Vec<f64> {
        let mut sums = Matrix::zeros(self.units, self.width());
        for (block, p) in self.blocks.iter().zip(point.probabilities.iter()) {
            let (mut sensitivities, mut squares) = (p.clone(), block.columns.clone());
            update(sensitivities.values_mut(), p.values(), |p, _| p * (both(1.0) - p));
            update(squares.values_mut(), block.columns.values(), |x, _| x * x);
            add_row_products(&mut sums, &sensitivities, &squares, false);
        }
        self.with_pull(sums, &vec![1.0; point.weights.len()])
    }

    /// The Hessian times a direction, without forming it.
    pub fn hessian_times(&self, point: &Point, direction: &[f64]) -> Vec<f64> {
        let mut sums = Matrix::zeros(self.units, self.width());
        for (block, p) in self.blocks.iter().zip(point.probabilities.iter()) {
            let (mut change, mut mean_change) = (block.scores(direction), vec![0.0; p.width()]);
            update(change.values_mut(), p.values(), |change, p| change * p);
            change.rows().for_each(|change| add_scaled(&mut mean_change, 1.0, change));
            for (unit, p) in p.rows().enumerate() {
                let change = change.row_mut(unit);
                (0..p.len()).for_each(|i| change[i] -= p[i] * mean_change[i]);
            }
            add_row_products(&mut sums, &change, &block.columns, false);
        }
        self.with_pull(sums, direction)
    }
}

/// For each sample, how unit a's probability changes with unit b's score.
fn sensitivity(probabilities: &Matrix, a: usize, b: usize) -> Vec<f64> {
    let mut sensitivity = probabilities.row(a).to_vec();
    update(&mut sensitivity, probabilities.row(b), |p, q| p * (both(f64::from(a == b)) - q));
    sensitivity
}

/// Turns scores into probabilities, and sums −ln p of each sample's own row. A lone score competes with a row of zeros.
fn softmax_and_loss(mut scores: Matrix, own_rows: &[usize]) -> (Matrix, f64) {
    let (units, length) = (scores.height(), scores.width());
    if units == 1 {
        scores.append_rows(&Matrix::zeros(1, length));
    }
    let mut largest = scores.row(0).to_vec();
    scores.rows().skip(1).for_each(|scores| update(&mut largest, scores, |a, b| a.fast_max(b)));
    let mut loss = 0.0;
    for (i, &own) in own_rows.iter().enumerate() {
        loss += largest[i] - scores.row(own)[i];
    }

    (0..scores.height()).for_each(|unit| add_scaled(scores.row_mut(unit), -1.0, &largest));
    math::exp_in_place(scores.values_mut(), 1.0);
    let mut totals = vec![0.0; length];
    scores.rows().for_each(|shares| add_scaled(&mut totals, 1.0, shares));
    // Each total is between 1 and the number of classes, so a whole block can share one logarithm.
    loss += libm::log(totals[..own_rows.len()].iter().product());

    (0..units).for_each(|unit| update(scores.row_mut(unit), &totals, |share, total| share / total));
    (if units == 1 { scores.slice_rows(0..1) } else { scores }, loss)
}
