//! Gaussian naive Bayes. Within each class, each feature is taken to be a bell curve that ignores the others.
//!
//! ```text
//! ln P(class | x) = ln prior − ½ Σⱼ (ln 2πσⱼ² + (xⱼ − μⱼ)² / σⱼ²) + a constant
//! ```
//!
//! So each feature adds its own evidence, and a step takes one more into account.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::smooth::{Smooth, SmoothPainter};
use super::{
    Attributes, Curve, Learner, Method, ModelType, Outcome, Painter, Predictor, Rule, Samples, Step,
    attributes,
};
use crate::data::Task;
use crate::data::split::rows_by_class;
use crate::error::Result;
use crate::math::{self, Matrix, Moments};
use crate::params::{Param, Params};
use crate::raster::{Grading, Plane, Tile};

const SMOOTHING: Param = Param::real("var_smoothing", 1e-9, 0.0, 1e6).log_slider(1e-9, 10.0);

pub const NAIVE_BAYES: ModelType = ModelType {
    name: "GaussianNB",
    params: &[SMOOTHING],
    method: Method {
        start,
        task: Task::Classification,
        curve: Curve::Stages("features"),
        needs_scaling: false,
    }
    .on_first_use(),
};

#[derive(Clone)]
struct Bayes {
    priors: Vec<f64>,
    /// A row for each class.
    means: Matrix,
    variances: Matrix,
    /// How many features count so far.
    used: usize,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let (x, groups) = (&samples.x, rows_by_class(&samples.y));
    let classes: Vec<Moments> = groups.iter().map(|rows| Moments::of(&x.select_rows(rows))).collect();
    // A feature that never varies within a class would otherwise outweigh all the others.
    let floor = (params.number(&SMOOTHING) * Moments::of(x).largest_variance()).max(1e-200);
    Ok(Box::new(Bayes {
        priors: groups.iter().map(|rows| rows.len() as f64 / x.height() as f64).collect(),
        means: Matrix::from_fn(classes.len(), x.width(), |class, j| classes[class].means[j]),
        variances: Matrix::from_fn(classes.len(), x.width(), |class, j| {
            classes[class].variances[j].max(0.0) + floor
        }),
        used: 0,
    }))
}

impl Bayes {
    /// Each class's score at its own centre.
    fn peaks(&self) -> Vec<f64> {
        let widths = |class: usize| {
            self.variances.row(class)[..self.used].iter().map(|variance| math::ln(TAU * variance))
        };
        (0..self.priors.len())
            .map(|class| math::ln(self.priors[class]) - widths(class).sum::<f64>() / 2.0)
            .collect()
    }

    /// How far below its peak a class's score is at `x`.
    #[inline(always)]
    fn fall(&self, class: usize, x: &[f64]) -> f64 {
        let (means, variances) = (self.means.row(class), self.variances.row(class));
        (0..self.used).map(|j| (x[j] - means[j]) * (x[j] - means[j]) / variances[j]).sum::<f64>() / 2.0
    }
}

impl Learner for Bayes {
    fn step(&mut self) -> Option<Outcome> {
        self.used += 1;
        (self.used == self.means.width()).then_some(Outcome::Converged)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        Box::new(self.clone())
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        Step::Plain
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("feature", None)
    }
}

impl Predictor for Bayes {
    fn scores(&self, x: &Matrix) -> Matrix {
        let peaks = self.peaks();
        Matrix::from_fn(x.height(), peaks.len(), |row, class| peaks[class] - self.fall(class, x.row(row)))
    }

    fn rule(&self) -> Rule {
        Rule::Softmax
    }

    fn attributes(&self) -> Attributes {
        let (theta, var) = ((&self.means).into(), (&self.variances).into());
        attributes([("class_prior", self.priors.as_slice().into()), ("theta", theta), ("var", var)])
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        let hills = Hills { model: self, plane, peaks: self.peaks(), point: plane.held.clone() };
        Some(SmoothPainter::boxed(Box::new(hills), self.rule(), grading))
    }

    fn staged(&self, x: &Matrix, stages: &[usize]) -> Vec<Vec<usize>> {
        stages.iter().map(|&used| Self { used, ..self.clone() }.predict(x)).collect()
    }

    fn last_stage(&self) -> usize {
        self.means.width()
    }
}

/// The scores over a plane. Along each axis they are parabolas.
struct Hills<'a> {
    model: &'a Bayes,
    plane: &'a Plane,
    peaks: Vec<f64>,
    point: Vec<f64>,
}

impl Smooth for Hills<'_> {
    fn scores_at(&mut self, column: usize, row: usize, scores: &mut [f64]) {
        self.plane.place(&mut self.point, column, row);
        for (class, score) in scores.iter_mut().enumerate() {
            *score = self.peaks[class] - self.model.fall(class, &self.point);
        }
    }

    /// A parabola rises above its ends by no more than it falls over half their distance.
    fn slack(&mut self, tile: Tile, slack: &mut [f64]) {
        let Plane { xs, ys, x_feature, y_feature, .. } = self.plane;
        let sides = [
            (x_feature, xs[tile.right - 1] - xs[tile.left]),
            (y_feature, ys[tile.top] - ys[tile.bottom - 1]),
        ];
        for (class, slack) in slack.iter_mut().enumerate() {
            let variances = self.model.variances.row(class);
            *slack = sides
                .iter()
                .map(|(feature, side)| feature.map_or(0.0, |j| side * side / variances[j] / 7.9))
                .sum();
        }
    }

    fn rounding(&self) -> Vec<f64> {
        vec![0.0; self.peaks.len()]
    }
}
