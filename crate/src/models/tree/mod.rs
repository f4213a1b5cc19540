//! The decision tree. Each node takes the question "is feature j ≤ t?" that most lowers the impurity
//!
//! ```text
//! gain = I(node) − (n_left / n) I(left) − (n_right / n) I(right)
//! ```
//!
//! and a leaf predicts the shares of the classes that reached it.

pub mod boxes;
pub mod criterion;
pub mod grow;
pub mod paint;
pub mod ranked;
mod search;

use std::hint::select_unpredictable;
use std::rc::Rc;

use grow::{Grower, Growth};
use ranked::Ranked;

use super::{
    Anatomy, Attributes, Curve, Influence, Learner, Method, ModelType, Outcome, Painter, Predictor, Rule,
    Samples, Step, attributes,
};
use crate::data::Task;
use crate::error::Result;
use crate::math::{self, Matrix, RandomState};
use crate::params::{Params, SEED};
use crate::raster::{Grading, Plane, Warp};

pub const DECISION_TREE: ModelType = ModelType {
    name: "DecisionTreeClassifier",
    params: &[
        grow::CRITERION,
        grow::MAX_DEPTH,
        grow::MIN_LEAF,
        grow::MIN_SPLIT,
        grow::MAX_FEATURES.rare(),
        SEED.rare(),
    ],
    method: Method { start, task: Task::Classification, curve: Curve::Depth, needs_scaling: false },
};

/// Nodes in depth-first order, so a node's left child comes right after it.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The classes' shares, node after node.
    shares: Vec<f64>,
    classes: usize,
    features: usize,
    depth: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub threshold: f64,
    pub feature: u32,
    /// 0 for a leaf.
    pub right: u32,
    pub impurity: f64,
    pub rows: u32,
    /// Rows that a bootstrap drew twice count twice.
    weight: u32,
}

impl Node {
    #[inline(always)]
    pub fn is_leaf(&self) -> bool {
        self.right == 0
    }

    /// scikit-learn's trees see features in single precision.
    #[inline(always)]
    pub fn sends_left(&self, value: f64) -> bool {
        f64::from(value as f32) <= self.threshold
    }
}

impl Tree {
    #[inline(always)]
    pub fn shares(&self, node: usize) -> &[f64] {
        &self.shares[node * self.classes..][..self.classes]
    }

    /// Where a point goes from a node. At a leaf, it stays.
    #[inline(always)]
    fn next(&self, at: usize, point: &[f64]) -> usize {
        let node = &self.nodes[at];
        let goes_left = node.sends_left(point[node.feature as usize]);
        let child = select_unpredictable(goes_left, at + 1, node.right as usize);
        select_unpredictable(node.is_leaf(), at, child)
    }

    pub fn leaf_of(&self, point: &[f64]) -> usize {
        let mut at = 0;
        while !self.nodes[at].is_leaf() {
            at = self.next(at, point);
        }
        at
    }

    /// Adds the shares of each row's leaf to its votes.
    pub fn add_votes(&self, x: &Matrix, votes: &mut Matrix) {
        // Four rows go down side by side, so that none waits for the last one's comparison.
        for first in (0..x.height()).step_by(4) {
            let last = x.height() - 1;
            let points = [
                x.row(first),
                x.row(last.min(first + 1)),
                x.row(last.min(first + 2)),
                x.row(last.min(first + 3)),
            ];
            let (mut a, mut b, mut c, mut d, mut before) = (0, 0, 0, 0, 1);
            while a + b + c + d != before {
                before = a + b + c + d;
                (a, b) = (self.next(a, points[0]), self.next(b, points[1]));
                (c, d) = (self.next(c, points[2]), self.next(d, points[3]));
            }
            for (row, &leaf) in (first..x.height()).zip(&[a, b, c, d]) {
                math::add_scaled(votes.row_mut(row), 1.0, self.shares(leaf));
            }
        }
    }

    /// The nodes from the root down to this one.
    pub fn path_to(&self, node: usize) -> Vec<usize> {
        let next = |&at: &usize| {
            (at != node).then(|| {
                if node < self.nodes[at].right as usize { at + 1 } else { self.nodes[at].right as usize }
            })
        };
        std::iter::successors(Some(0), next).collect()
    }

    pub fn has_pure_leaves(&self) -> bool {
        self.nodes.iter().all(|node| !node.is_leaf() || node.impurity == 0.0)
    }

    /// Each feature's share of the impurity that the splits removed.
    pub fn importances(&self) -> Vec<f64> {
        let mass = |at: usize| f64::from(self.nodes[at].weight) * self.nodes[at].impurity;
        let mut importances = vec![0.0; self.features];
        for (at, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.is_leaf()) {
            importances[node.feature as usize] += mass(at) - mass(at + 1) - mass(node.right as usize);
        }
        math::normalise(&mut importances);
        importances
    }

    pub fn warped_painter<'a>(
        &'a self,
        warp: &'a Warp,
        grading: &'a Grading,
    ) -> Option<Box<dyn Painter + 'a>> {
        boxes::Boxes::painter(self, &mut std::iter::once(self), warp, grading)
    }
}

impl Predictor for Tree {
    fn scores(&self, x: &Matrix) -> Matrix {
        let mut scores = Matrix::zeros(x.height(), self.classes);
        self.add_votes(x, &mut scores);
        scores
    }

    fn rule(&self) -> Rule {
        Rule::Shares
    }

    fn attributes(&self) -> Attributes {
        let all = |field: &dyn Fn(usize, &Node) -> serde_json::Value| {
            self.nodes.iter().enumerate().map(|(at, node)| field(at, node)).collect()
        };
        // scikit-learn marks a leaf's children with -1, and its feature and threshold with -2.
        let splits = |leaf: i32, field: &dyn Fn(usize, &Node) -> serde_json::Value| {
            all(&|at, node| if node.is_leaf() { leaf.into() } else { field(at, node) })
        };
        attributes([
            ("children_left", splits(-1, &|at, _| (at + 1).into())),
            ("children_right", splits(-1, &|_, node| node.right.into())),
            ("feature", splits(-2, &|_, node| node.feature.into())),
            ("threshold", splits(-2, &|_, node| node.threshold.into())),
            ("impurity", all(&|_, node| node.impurity.into())),
            ("n_node_samples", all(&|_, node| node.rows.into())),
            ("weighted_n_node_samples", all(&|_, node| node.weight.into())),
            ("value", all(&|at, _| vec![serde_json::Value::from(self.shares(at))].into())),
            ("node_count", self.nodes.len().into()),
            ("n_leaves", self.nodes.len().div_ceil(2).into()),
            ("max_depth", self.depth.into()),
            ("feature_importances", self.importances().into()),
        ])
    }

    fn influence(&self) -> Option<Influence> {
        Some(Influence::Importances(self.importances()))
    }

    fn describe(&self) -> String {
        crate::text!("status.tree", leaves = self.nodes.len().div_ceil(2), depth = self.depth)
    }

    fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::Tree(self)
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        Some(Box::new(paint::Leaves { tree: self, plane, grading }))
    }

    fn last_stage(&self) -> usize {
        self.depth
    }
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let growth = Growth::new(params, samples.x.width())?;
    let mut grower = Grower::new(Rc::new(Ranked::new(&samples)), growth);
    grower.plant(&vec![1; samples.y.len()], RandomState::new(params.seed()).seed());
    Ok(Box::new(grower))
}

impl Learner for Grower {
    /// One split, after any leaves that come first.
    fn step(&mut self) -> Option<Outcome> {
        while !self.is_grown() && !self.grow_node() {}
        self.is_grown().then_some(Outcome::Converged)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        Step::Split(self.latest_split())
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("split", None)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        Box::new(self.tree_so_far())
    }

    fn progress(&self) -> Option<f64> {
        Some(self.share_in_leaves())
    }
}
