//! The random forest. Each tree grows on a bootstrap sample of the rows and sees a random few features at
//! each node. The forest averages the trees' probabilities.

mod paint;

use std::rc::Rc;

use super::tree::Tree;
use super::tree::boxes::Boxes;
use super::tree::grow::{CRITERION, Grower, Growth, MAX_DEPTH, MAX_FEATURES, MIN_LEAF, MIN_SPLIT};
use super::tree::ranked::Ranked;
use super::{
    Anatomy, Attributes, Curve, Influence, Learner, Method, ModelType, Outcome, Painter, Predictor, Rule,
    Samples, Step, attributes,
};
use crate::data::Task;
use crate::error;
use crate::error::Result;
use crate::math::{self, Matrix, RandomState, add_scaled};
use crate::params::{Literal, Param, Params, SEED, Share};
use crate::raster::{Grading, Plane, Warp};

const TREES: Param = Param::whole("n_estimators", 100, 1, 100_000).log_slider(1.0, 1000.0);
const MAX_SAMPLES: Param = Param::share("max_samples", 0.0).or_null().slider(0.05, 1.0).rare();

const MOST_BYTES: f64 = 2.5e9;

pub const RANDOM_FOREST: ModelType = ModelType {
    name: "RandomForestClassifier",
    params: &[
        TREES,
        CRITERION,
        MAX_DEPTH,
        MIN_LEAF.rare(),
        MIN_SPLIT,
        MAX_FEATURES.by_default(Literal::Word("sqrt")).rare(),
        MAX_SAMPLES,
        SEED.rare(),
    ],
    method: Method {
        start,
        task: Task::Classification,
        curve: Curve::Stages(TREES.name),
        needs_scaling: false,
    },
};

#[derive(Clone)]
pub struct Forest {
    pub trees: Vec<Rc<Tree>>,
    seeds: Vec<u32>,
    classes: usize,
    features: usize,
    rows: usize,
    draws: usize,
}

#[derive(Clone)]
struct Planting {
    forest: Forest,
    grower: Grower,
    seeds: RandomState,
    wanted: usize,
}

fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let (rows, features, wanted) = (samples.y.len(), samples.x.width(), params.count(&TREES));
    let growth = Growth::new(params, features)?;
    let draws = match params.share(&MAX_SAMPLES) {
        // JavaScript cannot tell 1.0 from 1, and nobody wants trees of one row.
        None | Some(Share::Count(1)) => rows,
        Some(share) => share.of(rows),
    };
    if draws > rows {
        return Err(error!(MAX_SAMPLES.name, "error.more_than_rows", count = rows));
    }
    let nodes = (draws / growth.min_leaf).min(2 << growth.max_depth.min(20));
    if wanted as f64 * nodes as f64 * (32 + 8 * samples.classes) as f64 > MOST_BYTES {
        return Err(error!(TREES.name, "error.forest_too_large", trees = wanted, rows = rows));
    }
    Ok(Box::new(Planting {
        forest: Forest {
            trees: Vec::new(),
            seeds: Vec::new(),
            classes: samples.classes,
            features,
            rows,
            draws,
        },
        grower: Grower::new(Rc::new(Ranked::new(&samples)), growth),
        seeds: RandomState::new(params.seed()),
        wanted,
    }))
}

impl Learner for Planting {
    /// One tree. Its seed starts two generators alike: one for the bootstrap, one for the features.
    fn step(&mut self) -> Option<Outcome> {
        let seed = self.seeds.seed();
        self.forest.seeds.push(seed);
        self.grower.plant(&self.forest.bootstrap(self.forest.trees.len()), RandomState::new(seed).seed());
        while !self.grower.is_grown() {
            self.grower.grow_node();
        }
        self.forest.trees.push(Rc::new(self.grower.tree_so_far()));
        (self.forest.trees.len() == self.wanted).then_some(Outcome::Converged)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        Step::Tree
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("tree", None)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        Box::new(self.forest.clone())
    }

    fn progress(&self) -> Option<f64> {
        Some(self.forest.trees.len() as f64 / self.wanted as f64)
    }
}

impl Forest {
    /// How often each training row was drawn for a tree.
    pub fn bootstrap(&self, tree: usize) -> Vec<u32> {
        let (mut random, mut times_drawn) = (RandomState::new(self.seeds[tree]), vec![0; self.rows]);
        (0..self.draws).for_each(|_| times_drawn[random.below(self.rows)] += 1);
        times_drawn
    }

    fn importances(&self) -> Vec<f64> {
        let mut importances = vec![0.0; self.features];
        self.trees.iter().for_each(|tree| add_scaled(&mut importances, 1.0, &tree.importances()));
        math::normalise(&mut importances);
        importances
    }

    pub fn warped_painter<'a>(
        &'a self,
        warp: &'a Warp,
        grading: &'a Grading,
    ) -> Option<Box<dyn Painter + 'a>> {
        Boxes::painter(self, &mut self.trees.iter().map(|tree| &**tree), warp, grading)
    }
}

impl Predictor for Forest {
    fn scores(&self, x: &Matrix) -> Matrix {
        let mut votes = Matrix::zeros(x.height(), self.classes);
        self.trees.iter().for_each(|tree| tree.add_votes(x, &mut votes));
        votes.values_mut().iter_mut().for_each(|votes| *votes /= self.trees.len().max(1) as f64);
        votes
    }

    fn rule(&self) -> Rule {
        Rule::Shares
    }

    fn attributes(&self) -> Attributes {
        attributes([("feature_importances", self.importances().into())])
    }

    fn influence(&self) -> Option<Influence> {
        Some(Influence::Importances(self.importances()))
    }

    fn describe(&self) -> String {
        let leaves: usize = self.trees.iter().map(|tree| tree.nodes.len().div_ceil(2)).sum();
        crate::text!("status.forest", trees = self.trees.len(), leaves = leaves)
    }

    fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::Forest(self)
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        Some(Box::new(paint::Votes::new(self, plane, grading)))
    }

    fn staged(&self, x: &Matrix, stages: &[usize]) -> Vec<Vec<usize>> {
        let (mut votes, mut counted) = (Matrix::zeros(x.height(), self.classes), 0);
        let predict = |&trees: &usize| {
            for tree in &self.trees[std::mem::replace(&mut counted, trees)..trees] {
                tree.add_votes(x, &mut votes);
            }
            Rule::Shares.winners(&votes)
        };
        stages.iter().map(predict).collect()
    }

    fn last_stage(&self) -> usize {
        self.trees.len()
    }
}
