//! Paints a forest. A tile counts the votes of the trees that treat all its pixels alike, and is cut
//! along another tree's threshold only while the remaining trees could change the result.

use super::Forest;
use crate::math::add_scaled;
use crate::models::tree::paint::{Descent, cut, descend};
use crate::models::{Classifier, Painter, Rule};
use crate::raster::{Grading, Plane, Raster, Tile};

pub struct Votes<'a> {
    forest: &'a Forest,
    plane: &'a Plane,
    grading: &'a Grading,
    /// For each tile on the way down: the (tree, node) pairs that divide it, and the other trees' votes.
    undecided: Vec<(u32, u32)>,
    votes: Vec<f64>,
    rounding: f64,
    low: Vec<f64>,
    high: Vec<f64>,
}

impl<'a> Votes<'a> {
    pub fn new(forest: &'a Forest, plane: &'a Plane, grading: &'a Grading) -> Self {
        let zeros = vec![0.0; forest.classes];
        let undecided = (0..forest.trees.len() as u32).map(|tree| (tree, 0)).collect();
        // Whole votes add up exactly in any order. Fractions do not, so they are given some room.
        let rounding = if forest.trees.iter().all(|tree| tree.has_pure_leaves()) {
            0.0
        } else {
            1e-9 * forest.trees.len() as f64
        };
        Self {
            forest,
            plane,
            grading,
            undecided,
            rounding,
            votes: zeros.clone(),
            low: zeros.clone(),
            high: zeros,
        }
    }

    /// The parent tile's undecided trees begin at `inherited`, and its votes are the last in `votes`.
    fn refine(&mut self, tile: Tile, inherited: usize, raster: &mut Raster) {
        let (trees, classes) = (&self.forest.trees, self.forest.classes);
        let (own, own_votes) = (self.undecided.len(), self.votes.len());
        (own_votes - classes..own_votes).for_each(|class| self.votes.push(self.votes[class]));
        for i in inherited..own {
            let (tree, at) = self.undecided[i];
            match descend(&trees[tree as usize], at as usize, self.plane, tile) {
                Descent::Leaf(leaf) => {
                    add_scaled(&mut self.votes[own_votes..], 1.0, trees[tree as usize].shares(leaf))
                }
                Descent::Divided(at) => self.undecided.push((tree, at as u32)),
            }
        }

        let open = self.undecided.len() - own;
        if let Some(cell) = self.settle(own_votes, open) {
            raster.fill(tile, cell);
        } else if open == 0 {
            raster.fill(tile, self.forest.cell_at(self.plane, self.grading, tile.left, tile.top));
        } else {
            // Halving sheds many trees at once. With few left, their own thresholds are the better cuts.
            let (tree, at) = self.undecided[own + open / 2];
            let parts = if open > 24 {
                tile.halves()
            } else {
                cut(&trees[tree as usize], at as usize, self.plane, tile)
            };
            for part in parts {
                self.refine(part, own, raster);
            }
        }
        self.undecided.truncate(own);
        self.votes.truncate(own_votes);
    }

    fn settle(&mut self, own_votes: usize, open: usize) -> Option<u8> {
        let (votes, trees) = (&self.votes[own_votes..], self.forest.trees.len().max(1) as f64);
        let rounding = self.rounding;
        for (class, votes) in votes.iter().enumerate() {
            self.low[class] = (votes - rounding) / trees;
            self.high[class] = (votes + open as f64 + rounding) / trees;
        }
        Rule::Shares.settle(&self.low, &self.high, self.grading)
    }
}

impl Painter for Votes<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        self.refine(tile, 0, raster);
    }
}
