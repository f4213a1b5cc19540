//! Grows a tree one node at a time, depth first and left first.

use std::ops::Range;
use std::rc::Rc;

use super::criterion::Criterion;
use super::ranked::{Ranked, marks_for};
use super::search::{Best, Draw, SAME_VALUE, Sweep};
use super::{Node, Tree};
use crate::error::Result;
use crate::math::XorShift;
use crate::params::{Literal, Param, Params};
use crate::{error, limits};

pub const CRITERION: Param = Param::choice("criterion", &["gini", "entropy", "error"]);
pub const MAX_DEPTH: Param = Param::whole("max_depth", 0, 1, 1_000_000).or_null().slider(1.0, 15.0);
pub const MIN_LEAF: Param = Param::whole("min_samples_leaf", 1, 1, limits::ROWS as u32).log_slider(1.0, 50.0);
pub const MIN_SPLIT: Param =
    Param::whole("min_samples_split", 2, 2, limits::ROWS as u32).log_slider(2.0, 100.0).rare();
pub const MAX_FEATURES: Param =
    Param::share("max_features", 0.0).or_words(&["sqrt", "log2"]).or_null().by_default(Literal::Null);

#[derive(Clone, Copy)]
pub struct Growth {
    criterion: Criterion,
    pub max_depth: usize,
    pub min_leaf: usize,
    min_split: usize,
    max_features: usize,
}

impl Growth {
    pub fn new(params: &Params, features: usize) -> Result<Self> {
        let max_features = match params.word(&MAX_FEATURES) {
            "sqrt" => features.isqrt(),
            "log2" => features.ilog2().max(1) as usize,
            _ => params.share(&MAX_FEATURES).map_or(features, |share| share.of(features)),
        };
        if max_features > features {
            return Err(error!(MAX_FEATURES.name, "error.more_than_features", count = features));
        }
        let criterion = Criterion::named(params.word(&CRITERION));
        let min_leaf = params.count(&MIN_LEAF);
        let max_depth = params.optional(&MAX_DEPTH).map_or(usize::MAX, |depth| depth as usize);
        Ok(Self {
            criterion,
            max_depth,
            min_leaf,
            min_split: params.count(&MIN_SPLIT).max(2 * min_leaf),
            max_features,
        })
    }
}

/// A node that is waiting for its turn.
#[derive(Clone)]
struct Bud {
    /// Its part of `Grower::rows`.
    rows: Range<usize>,
    depth: usize,
    /// The node whose right child it is.
    right_of: Option<usize>,
    /// How many features were found constant above it.
    constants: usize,
}

#[derive(Clone)]
pub struct Grower {
    data: Rc<Ranked>,
    growth: Growth,
    tree: Tree,
    buds: Vec<Bud>,
    draws: Vec<Draw>,
    /// The rows in the sample. Splitting a node divides its part in two.
    rows: Vec<u32>,
    random: XorShift,
    /// The features, constant ones first. Their order carries over from node to node.
    features: Vec<usize>,
    constants: Vec<usize>,
    counts: Vec<u32>,
    left_counts: Vec<u32>,
    best: Best,
    marks: Vec<u64>,
    ordered: Vec<(f32, u32)>,
}

impl Grower {
    pub fn new(data: Rc<Ranked>, growth: Growth) -> Self {
        Self {
            growth,
            tree: Tree { classes: data.classes, features: data.features.len(), ..Tree::default() },
            buds: Vec::new(),
            draws: data.y.iter().map(|&class| Draw { class: class as u32, weight: 0 }).collect(),
            rows: Vec::new(),
            random: XorShift::new(0),
            features: Vec::new(),
            constants: vec![0; data.features.len()],
            counts: vec![0; data.classes],
            left_counts: vec![0; data.classes],
            best: Best::default(),
            marks: marks_for(data.y.len()),
            ordered: Vec::new(),
            data,
        }
    }

    /// Starts a new tree, in which each row counts `weights[row]` times.
    pub fn plant(&mut self, weights: &[u32], seed: u32) {
        self.rows.resize(weights.len(), 0);
        let mut kept = 0;
        for (row, &weight) in weights.iter().enumerate() {
            self.draws[row].weight = weight;
            self.rows[kept] = row as u32;
            kept += usize::from(weight > 0);
        }
        self.rows.truncate(kept);
        self.random = XorShift::new(seed);
        self.features = (0..self.tree.features).collect();
        self.tree.nodes.clear();
        self.tree.shares.clear();
        self.tree.depth = 0;
        self.buds = vec![Bud { rows: 0..kept, depth: 0, right_of: None, constants: 0 }];
    }

    pub fn is_grown(&self) -> bool {
        self.buds.is_empty()
    }

    pub fn share_in_leaves(&self) -> f64 {
        self.buds.last().map_or(1.0, |bud| bud.rows.start as f64 / self.rows.len() as f64)
    }

    /// The tree, with any nodes that are still waiting as leaves.
    pub fn tree_so_far(&self) -> Tree {
        if self.is_grown() {
            return self.tree.clone();
        }
        let mut stunted = Self { growth: Growth { max_depth: 0, ..self.growth }, ..self.clone() };
        while !stunted.is_grown() {
            stunted.grow_node();
        }
        stunted.tree
    }

    /// The newest node, if it was split.
    pub fn latest_split(&self) -> Option<usize> {
        self.tree
            .nodes
            .len()
            .checked_sub(1)
            .filter(|&at| self.buds.iter().any(|bud| bud.right_of == Some(at)))
    }

    /// Returns whether the node was split.
    pub fn grow_node(&mut self) -> bool {
        let Some(bud) = self.buds.pop() else { return false };
        let waiting = self.buds.len();
        let at = self.tree.nodes.len();
        if let Some(parent) = bud.right_of {
            self.tree.nodes[parent].right = at as u32;
        }
        let mut node = self.count(&bud);
        let may_split = bud.depth < self.growth.max_depth && bud.rows.len() >= self.growth.min_split;
        if may_split && node.impurity > f64::EPSILON {
            let constants = self.search(&bud, node.weight);
            if let Some(feature) = self.best.feature {
                (node.feature, node.threshold) = (feature as u32, self.best.threshold);
                let middle = self.divide(bud.rows.clone(), feature);
                let depth = bud.depth + 1;
                self.buds.push(Bud { rows: middle..bud.rows.end, depth, right_of: Some(at), constants });
                self.buds.push(Bud { rows: bud.rows.start..middle, depth, right_of: None, constants });
            }
        }
        self.tree.depth = self.tree.depth.max(bud.depth);
        self.tree.nodes.push(node);
        self.buds.len() > waiting
    }

    /// Counts the node's classes, and records their shares.
    fn count(&mut self, bud: &Bud) -> Node {
        self.counts.fill(0);
        for &row in &self.rows[bud.rows.clone()] {
            let Draw { class, weight } = self.draws[row as usize];
            self.counts[class as usize] += weight;
        }
        let weight = self.counts.iter().sum();
        self.tree.shares.extend(self.counts.iter().map(|&count| f64::from(count) / f64::from(weight)));
        let impurity = self.growth.criterion.impurity(self.counts.iter().copied(), weight);
        Node { impurity, rows: bud.rows.len() as u32, weight, ..Node::default() }
    }

    /// Tries features in a random order, drawn as scikit-learn draws it. Returns how many are now known to be constant.
    fn search(&mut self, bud: &Bud, total: u32) -> usize {
        let Growth { criterion, min_leaf, max_features, .. } = self.growth;
        let count_log_count = if criterion == Criterion::Entropy { self.data.count_log_count() } else { &[] };
        let sweep =
            Sweep { criterion, min_leaf, draws: &self.draws, counts: &self.counts, total, count_log_count };
        self.best.feature = None;

        // `features` holds: known constants (drawn, then not), constants found here, untried, tried.
        let known = bud.constants;
        let (mut drawn_known, mut found, mut untried_end, mut draws) = (0, 0, self.features.len(), 0);
        while untried_end > known + found && (draws < max_features || draws == drawn_known + found) {
            draws += 1;
            let pick = drawn_known + self.random.below(untried_end - found - drawn_known);
            if pick < known {
                self.features.swap(pick, drawn_known);
                drawn_known += 1;
                continue;
            }
            let feature = self.features[pick + found];
            self.data.features[feature].order(
                &self.rows[bud.rows.clone()],
                &mut self.marks,
                &mut self.ordered,
            );
            if self.ordered[bud.rows.len() - 1].0 <= self.ordered[0].0 + SAME_VALUE {
                self.features.swap(pick + found, known + found);
                found += 1;
            } else {
                untried_end -= 1;
                self.features.swap(pick + found, untried_end);
                sweep.run(feature, &self.ordered, &mut self.left_counts, &mut self.best);
            }
        }
        // Other nodes rely on the known constants keeping their order.
        (0..known).for_each(|i| self.features[i] = self.constants[i]);
        (known..known + found).for_each(|i| self.constants[i] = self.features[i]);
        known + found
    }

    /// Moves the rows that go left to the front, and returns where the others begin.
    fn divide(&mut self, part: Range<usize>, feature: usize) -> usize {
        let ranks = &self.data.features[feature].ranks;
        let last_left = ranks[self.best.last_left as usize];
        let mut middle = part.start;
        for i in part {
            let row = self.rows[i];
            self.rows.swap(i, middle);
            middle += usize::from(ranks[row as usize] <= last_left);
        }
        middle
    }
}
