//! Models whose scores are z = w·x + b. With more than two classes there is one z a class.

pub mod adaline;
pub mod least_squares;
mod loss;
mod neuron;
mod paint;
pub mod perceptron;
pub mod sgd;
pub mod sgd_regressor;

use super::{Anatomy, Attributes, Influence, Painter, Predictor, Rule, Samples, attributes};
pub use loss::Loss;
use serde_json::Value;

use crate::error::Result;
use crate::math::{Matrix, add_row_products, add_scaled, dot};
use crate::params::{Param, Params};
use crate::raster::{Grading, Plane, Warp};
use crate::{error, limits};

/// Weights set by hand, for training to start from.
pub const COEF_INIT: Param = Param::structured("coef_init", "number[][]");
pub const INTERCEPT_INIT: Param = Param::structured("intercept_init", "number[]");

#[derive(Clone, Debug)]
pub struct Linear {
    /// A row for each unit.
    pub weights: Matrix,
    pub biases: Vec<f64>,
    pub rule: Rule,
    /// What it was trained to make small.
    pub loss: Loss,
}

/// Two classes need one unit. More need one each, against the rest.
pub fn unit_count(classes: usize) -> usize {
    if classes == 2 { 1 } else { classes }
}

/// The class that a unit calls positive.
#[inline(always)]
pub fn positive_class(unit: usize, units: usize) -> usize {
    if units == 1 { 1 } else { unit }
}

impl Linear {
    /// Zeros, or the weights that were set by hand.
    pub fn starting(params: &Params, samples: &Samples, rule: Rule, loss: Loss) -> Result<Self> {
        let (units, width) = (unit_count(samples.classes), samples.x.width());
        let fill = |target: &mut [f64], given: &Value| {
            let numbers = given.as_array().filter(|numbers| numbers.len() == target.len())?;
            target.iter_mut().zip(numbers).try_for_each(|(target, number)| {
                *target = number.as_f64().filter(|number| number.abs() <= limits::MAGNITUDE)?;
                Some(())
            })
        };
        let mut model = Self { weights: Matrix::zeros(units, width), biases: vec![0.0; units], rule, loss };
        let (rows, biases) = (params.get(COEF_INIT.name), params.get(INTERCEPT_INIT.name));
        if !rows.is_null()
            && (!rows[units].is_null()
                || (0..units).any(|unit| fill(model.weights.row_mut(unit), &rows[unit]).is_none()))
        {
            return Err(error!(COEF_INIT.name, "error.weight_shape", units = units, features = width));
        }
        if !biases.is_null() && fill(&mut model.biases, biases).is_none() {
            return Err(error!(INTERCEPT_INIT.name, "error.number_count", count = units));
        }
        Ok(model)
    }

    #[inline(always)]
    pub fn units(&self) -> usize {
        self.biases.len()
    }

    /// +1 if the unit should fire for this class, and -1 if not.
    #[inline(always)]
    pub fn target(&self, unit: usize, class: usize) -> f64 {
        if class == positive_class(unit, self.units()) { 1.0 } else { -1.0 }
    }

    /// What the unit's net input should be for a row: its target in a regression, and otherwise ±1.
    #[inline(always)]
    pub fn wanted(&self, unit: usize, samples: &Samples, row: usize) -> f64 {
        if samples.targets.is_empty() { self.target(unit, samples.y[row]) } else { samples.targets[row] }
    }

    #[inline(always)]
    pub fn net_input(&self, unit: usize, x: &[f64]) -> f64 {
        dot(self.weights.row(unit), x) + self.biases[unit]
    }

    /// If so, its scores come from one matrix product, which rounds otherwise than [`Self::net_input`].
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.units() >= 3 && self.weights.width() >= 16
    }

    /// w += amount × x, and b += amount.
    #[inline(always)]
    fn nudge(&mut self, unit: usize, amount: f64, x: &[f64]) {
        add_scaled(self.weights.row_mut(unit), amount, x);
        self.biases[unit] += amount;
    }

    pub fn warped_painter<'a>(
        &'a self,
        warp: &'a Warp,
        grading: &'a Grading,
    ) -> Option<Box<dyn Painter + 'a>> {
        Some(paint::warped_painter(self, warp, grading))
    }
}

impl Predictor for Linear {
    fn scores(&self, x: &Matrix) -> Matrix {
        if !self.is_large() {
            return Matrix::from_fn(x.height(), self.units(), |row, unit| self.net_input(unit, x.row(row)));
        }
        let mut scores = Matrix::new(self.biases.repeat(x.height()), x.height(), self.units());
        add_row_products(&mut scores, x, &self.weights, false);
        scores
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn attributes(&self) -> Attributes {
        let (coef, intercept) = match self.rule {
            Rule::Value => (self.weights.values().into(), self.biases[0].into()),
            _ => ((&self.weights).into(), self.biases.as_slice().into()),
        };
        attributes([("coef", coef), ("intercept", intercept)])
    }

    fn influence(&self) -> Option<Influence> {
        Some(Influence::Weights { weights: self.weights.clone(), biases: self.biases.clone() })
    }

    fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::Linear(self)
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        Some(paint::painter(self, plane, grading))
    }
}
