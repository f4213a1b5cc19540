//! k nearest neighbours. There is no training: the k rows closest to a point vote on its class, where
//!
//! ```text
//! distance(a, b) = (Σ |aⱼ − bⱼ|^p)^(1/p)
//! ```
//!
//! Of rows at the same distance the earlier is nearer, and a tied vote goes to the lowest class.

mod ballot;
mod index;
mod metric;
mod nearest;
mod paint;
mod screen;
mod sites;

use std::cell::OnceCell;
use std::rc::Rc;

use index::Index;
use metric::Minkowski;
use nearest::{Nearest, Neighbor};
use sites::Chart;

use super::{
    Anatomy, Attributes, Curve, Learner, Method, ModelType, Outcome, Painter, Predictor, Rule, Samples, Step,
    attributes,
};
use crate::data::Task;
use crate::error::Result;
use crate::math::{self, Matrix};
use crate::params::{Param, Params};
use crate::raster::{Grading, Plane, Warp};
use crate::{error, limits};

const K: Param = Param::whole("n_neighbors", 5, 1, limits::ROWS as u32).slider(1.0, 40.0);
const P: Param = Param::real("p", 2.0, 1.0, 10.0).slider(1.0, 6.0);
const WEIGHTS: Param = Param::choice("weights", &["uniform", "distance"]);

pub const NEAREST_NEIGHBORS: ModelType = ModelType {
    name: "KNeighborsClassifier",
    params: &[K, WEIGHTS, P],
    method: Method { start, task: Task::Classification, curve: Curve::Stages(K.name), needs_scaling: true },
};

#[derive(Clone)]
pub struct Neighbors {
    samples: Rc<Samples>,
    /// Built for the first search. Painting a plane needs none.
    index: Rc<OnceCell<Index>>,
    pub metric: Minkowski,
    /// How many neighbours have a vote so far, and in the end.
    k: usize,
    wanted: usize,
    pub by_distance: bool,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let k = params.count(&K);
    if k > samples.y.len() {
        return Err(error!(K.name, "error.more_than_rows", count = samples.y.len()));
    }
    let (metric, by_distance) = (Minkowski::new(params.number(&P)), params.word(&WEIGHTS) == "distance");
    Ok(Box::new(Neighbors { index: Rc::default(), samples, metric, k: 0, wanted: k, by_distance }))
}

impl Learner for Neighbors {
    /// Gives one more neighbour a vote.
    fn step(&mut self) -> Option<Outcome> {
        self.k += 1;
        (self.k == self.wanted).then_some(Outcome::Converged)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        Step::Neighbor
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("neighbour", None)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        Box::new(Self { k: self.k.max(1), ..self.clone() })
    }
}

impl Neighbors {
    /// A point's neighbours, nearest first: each one's training row and distance.
    pub fn of(&self, point: &[f64]) -> Vec<(usize, f64)> {
        let mut nearest = Nearest::default();
        self.search(point, self.k, &mut nearest);
        nearest.finish(true).iter().map(|&(span, row)| (row, self.metric.distance(span))).collect()
    }

    fn search(&self, point: &[f64], k: usize, nearest: &mut Nearest) {
        nearest.restart(k);
        let index = self.index.get_or_init(|| Index::new(&self.samples.x, self.metric));
        index.search(&self.samples.x, point, self.metric, nearest);
    }

    /// Adds the neighbours' votes, from the one at `first` on. By distance, they must be nearest first.
    #[inline(always)]
    fn count_votes(&self, neighbors: &[Neighbor], first: usize, votes: &mut [f64]) {
        // By distance, rows right on the point outweigh all others.
        let is_on_a_row = neighbors.first().is_some_and(|nearest| nearest.0 == 0.0);
        for &(span, row) in &neighbors[first..] {
            votes[self.samples.y[row]] += match (self.by_distance, is_on_a_row) {
                (false, _) => 1.0,
                (true, false) => 1.0 / self.metric.distance(span),
                (true, true) => f64::from(span == 0.0),
            };
        }
    }

    /// Adds the votes of the rows that were found, and turns the totals into shares.
    fn vote(&self, nearest: &mut Nearest, shares: &mut [f64]) {
        self.count_votes(nearest.finish(self.by_distance), 0, shares);
        math::normalise(shares);
    }

    pub fn warped_painter<'a>(
        &'a self,
        warp: &'a Warp,
        grading: &'a Grading,
    ) -> Option<Box<dyn Painter + 'a>> {
        Some(Box::new(paint::Candidates::new(self, Chart::of_warp(self, warp)?, grading)))
    }
}

impl Predictor for Neighbors {
    fn scores(&self, x: &Matrix) -> Matrix {
        let (mut shares, mut nearest) = (Matrix::zeros(x.height(), self.samples.classes), Nearest::default());
        for (i, point) in x.rows().enumerate() {
            self.search(point, self.k, &mut nearest);
            self.vote(&mut nearest, shares.row_mut(i));
        }
        shares
    }

    fn rule(&self) -> Rule {
        Rule::Shares
    }

    fn attributes(&self) -> Attributes {
        attributes([("n_samples_fit", self.samples.y.len().into())])
    }

    fn describe(&self) -> String {
        crate::text!("status.neighbours", rows = self.samples.y.len())
    }

    fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::Neighbors(self)
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        Some(Box::new(paint::Candidates::new(self, Chart::of_plane(self, plane), grading)))
    }

    fn staged(&self, x: &Matrix, stages: &[usize]) -> Vec<Vec<usize>> {
        let (mut predicted, mut nearest) = (vec![Vec::new(); stages.len()], Nearest::default());
        for point in x.rows() {
            self.search(point, stages.last().copied().unwrap_or(1), &mut nearest);
            let (neighbors, mut votes, mut counted) =
                (nearest.finish(true), vec![0.0; self.samples.classes], 0);
            for (&k, predicted) in stages.iter().zip(&mut predicted) {
                self.count_votes(&neighbors[..k], std::mem::replace(&mut counted, k), &mut votes);
                predicted.push(math::argmax(&votes));
            }
        }
        predicted
    }

    fn last_stage(&self) -> usize {
        self.k.max(40).min(self.samples.y.len())
    }
}
