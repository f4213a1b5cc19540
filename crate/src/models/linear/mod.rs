//! Models whose scores are z = w·x + b. With more than two classes there is one z a class.

pub mod adaline;
mod neuron;
mod paint;
pub mod perceptron;
pub mod sgd;

use super::{Attributes, Classifier, Influence, Painter, Rule, Samples, attributes};
use crate::math::{Matrix, add_scaled, dot};
use crate::raster::{Grading, Plane};

#[derive(Clone, Debug)]
pub struct Linear {
    /// A row for each unit.
    pub weights: Matrix,
    pub biases: Vec<f64>,
    pub rule: Rule,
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
    pub fn zeros(samples: &Samples, rule: Rule) -> Self {
        let units = unit_count(samples.classes);
        Self { weights: Matrix::zeros(units, samples.x.width()), biases: vec![0.0; units], rule }
    }

    #[inline(always)]
    pub fn units(&self) -> usize {
        self.biases.len()
    }

    /// +1 if the unit should fire for this class, and -1 if not.
    #[inline(always)]
    fn target(&self, unit: usize, class: usize) -> f64 {
        if class == positive_class(unit, self.units()) { 1.0 } else { -1.0 }
    }

    #[inline(always)]
    pub fn net_input(&self, unit: usize, x: &[f64]) -> f64 {
        dot(self.weights.row(unit), x) + self.biases[unit]
    }

    /// w += amount × x, and b += amount.
    #[inline(always)]
    fn nudge(&mut self, unit: usize, amount: f64, x: &[f64]) {
        add_scaled(self.weights.row_mut(unit), amount, x);
        self.biases[unit] += amount;
    }
}

impl Classifier for Linear {
    fn scores(&self, x: &Matrix) -> Matrix {
        Matrix::from_fn(x.height(), self.units(), |row, unit| self.net_input(unit, x.row(row)))
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn attributes(&self) -> Attributes {
        attributes([("coef", (&self.weights).into()), ("intercept", self.biases.as_slice().into())])
    }

    fn influence(&self) -> Option<Influence> {
        Some(Influence::Weights { weights: self.weights.clone(), biases: self.biases.clone() })
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        Some(paint::painter(self, plane, grading))
    }
}
