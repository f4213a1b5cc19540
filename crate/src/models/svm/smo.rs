//! Sequential minimal optimisation: move two multipliers at a time, one up and one down, so their sum stays 0.
//!
//! A row's residual, y − Σ β K, is the objective's slope along its multiplier. At the optimum, no multiplier that
//! can rise has a larger residual than one that can fall, and the value that separates the two groups is the bias.

use wide::f64x2;

use super::kernel::KernelMatrix;
use super::polish;
use crate::math::lanes::{both, halves, quad, quads};
use crate::math::{self, add_scaled};
use crate::models::{Exchange, Outcome};

const TOLERANCE: f64 = 1e-5;
/// Stands in for a curvature of zero, as between two copies of a row.
const FLAT: f64 = 1e-12;

/// The rows that are set aside are looked at again after at least this many steps.
const SHORTEST_SPELL: usize = 50;

/// Every row's state at the time when some were set aside.
#[derive(Clone)]
struct Whole {
    y: Vec<f64>,
    beta: Vec<f64>,
    residuals: Vec<f64>,
    objective: f64,
    /// The rows that are still in play.
    playing: Vec<usize>,
}

/// Its lists hold only the rows in play.
#[derive(Clone)]
pub struct Smo {
    pub kernel: KernelMatrix,
    pub y: Vec<f64>,
    pub beta: Vec<f64>,
    pub residuals: Vec<f64>,
    pub objective: f64,
    pub latest: Option<Exchange>,
    c: f64,
    /// Added to the residuals, these hide the rows that cannot rise (−∞) or cannot fall (+∞).
    unless_rising: Vec<f64>,
    unless_falling: Vec<f64>,
    whole: Option<Whole>,
    steps: usize,
    next_review: usize,
    /// Arithmetic that polishing may spend, earned by plain steps.
    allowance: f64,
}

impl Smo {
    pub fn new(kernel: KernelMatrix, y: Vec<f64>, c: f64) -> Self {
        let mut smo = Self {
            kernel,
            y: Vec::new(),
            beta: Vec::new(),
            residuals: Vec::new(),
            objective: 0.0,
            latest: None,
            c,
            unless_rising: Vec::new(),
            unless_falling: Vec::new(),
            whole: None,
            steps: 0,
            next_review: SHORTEST_SPELL,
            allowance: 0.0,
        };
        smo.load(y.clone(), vec![0.0; y.len()], y);
        smo
    }

    fn load(&mut self, y: Vec<f64>, beta: Vec<f64>, residuals: Vec<f64>) {
        let padded = self.kernel.diagonal.len();
        (self.y, self.beta, self.residuals) = (y, beta, residuals);
        self.residuals.resize(padded, 0.0);
        (self.unless_rising, self.unless_falling) =
            (vec![f64::NEG_INFINITY; padded], vec![f64::INFINITY; padded]);
        (0..self.y.len()).for_each(|i| self.set(i, self.beta[i]));
    }

    /// Sets aside the rows that are stuck at a bound, with no partner that would move them ("shrinking").
    /// Late in training that is nearly all, and a step costs in proportion to the rest.
    fn narrow(&mut self) {
        let (_, highest, lowest) = self.extremes();
        let has_partner = |&i: &usize| {
            self.residuals[i] + self.unless_rising[i] >= lowest
                || self.residuals[i] + self.unless_falling[i] <= highest
        };
        let playing: Vec<usize> = (0..self.y.len()).filter(has_partner).collect();
        self.next_review = self.steps + SHORTEST_SPELL.max(self.steps / 4);
        if highest - lowest > TOLERANCE && playing.len() < self.y.len() / 2 {
            let [y, beta, residuals] = [&mut self.y, &mut self.beta, &mut self.residuals].map(std::mem::take);
            let kept = |all: &[f64]| playing.iter().map(|&i| all[i]).collect();
            self.kernel.narrow(&playing);
            self.load(kept(&y), kept(&beta), kept(&residuals));
            self.whole = Some(Whole { y, beta, residuals, objective: self.objective, playing });
        }
    }

    /// Brings all rows back, and their residuals up to date.
    fn widen(&mut self) {
        let Some(Whole { y, beta, residuals, objective, playing }) = self.whole.take() else { return };
        let moved = std::mem::take(&mut self.beta);
        self.kernel.widen();
        self.load(y, beta, residuals);
        self.objective = objective;
        for (i, beta) in playing.into_iter().zip(moved) {
            if beta != self.beta[i] {
                self.shift(i, beta);
            }
        }
    }

    /// Every row's signed multiplier, in play or not.
    pub fn multipliers(&self) -> Vec<f64> {
        let Some(Whole { beta, playing, .. }) = &self.whole else { return self.beta.clone() };
        let mut all = beta.clone();
        playing.iter().zip(&self.beta).for_each(|(&i, &beta)| all[i] = beta);
        all
    }

    /// The least and greatest value of a signed multiplier.
    pub fn bounds(&self, i: usize) -> (f64, f64) {
        if self.y[i] > 0.0 { (0.0, self.c) } else { (-self.c, 0.0) }
    }

    /// The rows whose multipliers are not at a bound. They lie exactly on the margin.
    pub fn free(&self) -> Vec<usize> {
        (0..self.y.len()).filter(|&i| self.unless_rising[i] == self.unless_falling[i]).collect()
    }

    fn set(&mut self, i: usize, beta: f64) {
        let (least, most) = self.bounds(i);
        self.beta[i] = beta;
        self.unless_rising[i] = if beta < most { 0.0 } else { f64::NEG_INFINITY };
        self.unless_falling[i] = if beta > least { 0.0 } else { f64::INFINITY };
    }

    /// Changes one multiplier, and every residual with it.
    pub fn shift(&mut self, i: usize, beta: f64) {
        let change = beta - self.beta[i];
        self.objective += change * (self.residuals[i] - change * self.kernel.diagonal[i] / 2.0);
        add_scaled(&mut self.residuals, -change, &self.kernel.row(i));
        self.set(i, beta);
    }

    pub fn step(&mut self) -> Option<Outcome> {
        if self.steps == 0 && !self.kernel.diagonal.iter().all(|value| value.abs() < 1e150) {
            return Some(Outcome::Diverged);
        }
        if self.steps >= self.next_review {
            self.widen();
            self.narrow();
        }
        let (i, highest, lowest) = self.extremes();
        if highest - lowest <= TOLERANCE {
            // Rows that were set aside must agree.
            self.next_review = self.steps;
            return if self.whole.is_some() { self.step() } else { Some(Outcome::Converged) };
        }
        let from_i = self.kernel.row(i);
        let j = self.best_partner(i, &from_i);

        let curvature = (self.kernel.diagonal[i] + self.kernel.diagonal[j] - 2.0 * from_i[j]).max(FLAT);
        let (most, least) = (self.bounds(i).1, self.bounds(j).0);
        let (room_i, room_j) = (most - self.beta[i], self.beta[j] - least);
        let amount = ((self.residuals[i] - self.residuals[j]) / curvature).min(room_i).min(room_j);
        let (residuals, betas) = ([self.residuals[i], self.residuals[j]], [self.beta[i], self.beta[j]]);
        self.shift(i, if amount == room_i { most } else { self.beta[i] + amount });
        self.shift(j, if amount == room_j { least } else { self.beta[j] - amount });

        // Most problems end within a step a row. The rest zig-zag, and gain from moving many multipliers at once.
        self.steps += 1;
        self.allowance += 4.0 * self.y.len() as f64;
        let rows = self.whole.as_ref().map_or(&self.y, |whole| &whole.y).len();
        let spent = if self.steps > rows && self.steps.is_multiple_of(16) {
            polish::polish(self, self.allowance)
        } else {
            0.0
        };
        self.allowance -= spent;
        let pair = self.whole.as_ref().map_or([i, j], |whole| [whole.playing[i], whole.playing[j]]);
        self.latest =
            Some(Exchange { rows: pair, residuals, curvature, amount, betas, polished: spent > 0.0 });
        (self.steps >= 200_000 + 50 * rows).then_some(Outcome::IterationLimit)
    }

    pub fn bias(&self) -> f64 {
        let on_margin: Vec<f64> = self.free().into_iter().map(|i| self.residuals[i]).collect();
        let (_, highest, lowest) = self.extremes();
        if on_margin.is_empty() { highest.midpoint(lowest) } else { math::mean(&on_margin) }
    }

    /// The row that most wants to rise and its residual, then the lowest residual of a row that can fall.
    fn extremes(&self) -> (usize, f64, f64) {
        let (mut highest, mut lowest) = (Leader::default(), both(f64::INFINITY));
        let residuals = quads(&self.residuals);
        let (rising, falling) =
            (&quads(&self.unless_rising)[..residuals.len()], &quads(&self.unless_falling)[..residuals.len()]);
        for k in 0..residuals.len() {
            let (residual, rising, falling) =
                (halves(&residuals[k]), halves(&rising[k]), halves(&falling[k]));
            highest.offer(k, residual.0 + rising.0, residual.1 + rising.1);
            lowest = lowest.fast_min((residual.0 + falling.0).fast_min(residual.1 + falling.1));
        }
        (highest.row, highest.value.to_array()[0], math::extent(lowest.to_array()).0)
    }

    /// The row whose fall, with row i's rise, gains most: gap² / curvature (Fan, Chen and Lin, 2005).
    fn best_partner(&self, i: usize, from_i: &[f64]) -> usize {
        let (own_residual, own_kernel) = (both(self.residuals[i]), both(self.kernel.diagonal[i]));
        let residuals = quads(&self.residuals);
        let count = residuals.len();
        let (falling, diagonal, from_i) = (
            &quads(&self.unless_falling)[..count],
            &quads(&self.kernel.diagonal)[..count],
            &quads(from_i)[..count],
        );
        let mut best = Leader::default();
        for k in 0..count {
            let (residual, falling) = (halves(&residuals[k]), halves(&falling[k]));
            let gaps = (own_residual - residual.0 - falling.0, own_residual - residual.1 - falling.1);
            if gaps.0.fast_max(gaps.1).simd_gt(both(0.0)).any() {
                let (diagonal, cross) = (halves(&diagonal[k]), halves(&from_i[k]));
                let gain = |gap: f64x2, diagonal: f64x2, cross: f64x2| {
                    gap * gap.abs() / (own_kernel + diagonal - cross - cross).fast_max(both(FLAT))
                };
                best.offer(k, gain(gaps.0, diagonal.0, cross.0), gain(gaps.1, diagonal.1, cross.1));
            }
        }
        best.row
    }
}

/// The largest value so far and its row. Rows come four at a time, and few fours hold a new leader.
struct Leader {
    row: usize,
    value: f64x2,
}

impl Default for Leader {
    fn default() -> Self {
        Self { row: 0, value: both(f64::NEG_INFINITY) }
    }
}

impl Leader {
    #[inline(always)]
    fn offer(&mut self, index: usize, first: f64x2, second: f64x2) {
        if first.fast_max(second).simd_gt(self.value).any() {
            let values = quad(first, second);
            let best = math::argmax(&values);
            *self = Self { row: 4 * index + best, value: both(values[best]) };
        }
    }
}
