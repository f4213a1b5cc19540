//! k-means: k centres, placed to make the inertia small.
//!
//! ```text
//! inertia = Σ |x − the centre nearest to x|²
//! ```
//!
//! Training takes turns: assign each row to its nearest centre, then move each centre to the mean of its rows.

mod lloyd;
mod mini_batch;
mod nearest;
mod seeding;

use std::rc::Rc;

use nearest::{assign, cells};

use super::linear::Linear;
use super::{Anatomy, Attributes, Curve, Method, ModelType, Painter, Predictor, Rule, Samples, attributes};
use crate::data::Task;
use crate::error::Result;
use crate::math::{self, Matrix, add_scaled};
use crate::params::{Literal, Param, Params, SEED};
use crate::raster::{Grading, Plane, Warp};
use crate::{error, limits, text};

pub const CLUSTERS: Param = Param::whole("n_clusters", 8, 1, limits::CLASSES as u32).slider(1.0, 12.0);
const INIT: Param = Param::choice("init", &["k-means++", "random"]);
const STARTS: Param = Param::whole("n_init", 1, 1, 1000).or_words(&["auto"]).slider(1.0, 20.0);
const ROUNDS: Param = Param::whole("max_iter", 300, 1, 100_000).log_slider(1.0, 300.0).rare();
const TOLERANCE: Param = Param::real("tol", 1e-4, 0.0, 1e6).log_slider(1e-8, 0.1).rare();
const BATCH_SIZE: Param = Param::whole("batch_size", 1024, 1, limits::ROWS as u32).log_slider(4.0, 2000.0);

pub const K_MEANS: ModelType = ModelType {
    name: "KMeans",
    params: &[CLUSTERS, INIT, STARTS, SEED, ROUNDS, TOLERANCE],
    method: Method { start: lloyd::start, task: Task::Clustering, curve: Curve::Elbow, needs_scaling: true }
        .on_first_use(),
};

pub const MINI_BATCH: ModelType = ModelType {
    name: "MiniBatchKMeans",
    params: &[CLUSTERS, BATCH_SIZE, INIT, STARTS.rare(), SEED, ROUNDS.by_default(Literal::Number(100.0))],
    method: Method { start: mini_batch::start, ..K_MEANS.method }.on_first_use(),
};

/// How many clusters, and how many starts. Random centres get `many` starts unless the number is given.
fn counts(params: &Params, samples: &Samples, many: usize) -> Result<(usize, usize)> {
    let (clusters, rows) = (params.count(&CLUSTERS), samples.x.height());
    if clusters > rows {
        return Err(error!(CLUSTERS.name, "error.more_than_rows", count = rows));
    }
    let usual = if params.word(&INIT) == "random" { many } else { 1 };
    Ok((clusters, params.optional(&STARTS).map_or(usual, |starts| starts as usize)))
}

/// Each cluster's sum of rows, and how many they are.
fn totals(x: &Matrix, assigned: &[usize], clusters: usize) -> (Matrix, Vec<f64>) {
    let (mut sums, mut sizes) = (Matrix::zeros(clusters, x.width()), vec![0.0; clusters]);
    for (row, &cluster) in x.rows().zip(assigned) {
        add_scaled(sums.row_mut(cluster), 1.0, row);
        sizes[cluster] += 1.0;
    }
    (sums, sizes)
}

pub struct Centres {
    pub centres: Matrix,
    cells: Linear,
    samples: Rc<Samples>,
    iterations: usize,
}

impl Centres {
    fn boxed(centres: &Matrix, samples: &Rc<Samples>, iterations: usize) -> Box<dyn Predictor> {
        Box::new(Self {
            centres: centres.clone(),
            cells: cells(centres),
            samples: samples.clone(),
            iterations,
        })
    }

    pub fn inertia(&self, x: &Matrix) -> f64 {
        math::sum(&assign(x, &self.centres).1)
    }

    pub fn warped_painter<'a>(
        &'a self,
        warp: &'a Warp,
        grading: &'a Grading,
    ) -> Option<Box<dyn Painter + 'a>> {
        self.cells.warped_painter(warp, grading)
    }
}

impl Predictor for Centres {
    fn scores(&self, x: &Matrix) -> Matrix {
        self.cells.scores(x)
    }

    fn rule(&self) -> Rule {
        self.cells.rule
    }

    fn attributes(&self) -> Attributes {
        attributes([
            ("cluster_centers", (&self.centres).into()),
            ("inertia", self.inertia(&self.samples.x).into()),
            ("n_iter", self.iterations.into()),
        ])
    }

    fn describe(&self) -> String {
        text!("status.clusters", clusters = self.centres.height(), count = self.iterations)
    }

    fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::Centres(self)
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        self.cells.painter(plane, grading)
    }
}
