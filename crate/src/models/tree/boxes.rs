//! Paints trees on a warped plane, where leaves are not rectangles. A tile lies in a box of the model's features.
//! Each tree is followed as far as the whole box goes one way, and the tile is halved until the vote is settled.

use super::Tree;
use crate::math::add_scaled;
use crate::models::{Painter, Predictor, Rule};
use crate::raster::{Grading, Raster, Tile, Warp};

pub struct Boxes<'a> {
    model: &'a dyn Predictor,
    warp: &'a Warp<'a>,
    grading: &'a Grading,
    trees: usize,
    classes: usize,
    /// Shares round by the order in which they are added, unless they are all 0 or 1.
    rounding: f64,
    /// For each tile on the way down: the nodes at which it parts, and the shares from trees where it does not.
    open: Vec<(&'a Tree, usize)>,
    counted: Vec<f64>,
    low: Vec<f64>,
    high: Vec<f64>,
}

impl<'a> Boxes<'a> {
    /// The model must average these trees' shares.
    pub fn painter(
        model: &'a dyn Predictor,
        trees: &mut dyn Iterator<Item = &'a Tree>,
        warp: &'a Warp,
        grading: &'a Grading,
    ) -> Option<Box<dyn Painter + 'a>> {
        let open: Vec<_> = trees.map(|tree| (tree, 0)).collect();
        let (trees, classes) = (open.len(), open.first()?.0.classes);
        let rounding = if open.iter().all(|(tree, _)| tree.has_pure_leaves()) { 0.0 } else { 1e-9 };
        let (counted, low, high) = (vec![0.0; classes], vec![0.0; classes], vec![0.0; classes]);
        Some(Box::new(Self { model, warp, grading, trees, classes, rounding, open, counted, low, high }))
    }

    /// The parent tile's open nodes begin at `inherited`.
    fn refine(&mut self, tile: Tile, inherited: usize, raster: &mut Raster) {
        let (column, row) = (tile.left + tile.width() / 2, tile.top + tile.height() / 2);
        let (centre, is_pixel) = (self.warp.point(column, row), tile.width() * tile.height() == 1);
        let reach = self.warp.share(Tile { right: column + 1, bottom: row + 1, ..tile });
        let (own, own_votes, limits) = (self.open.len(), self.counted.len(), &self.warp.limits);
        self.counted.extend_from_within(own_votes - self.classes..);
        for i in inherited..own {
            let (tree, mut at) = self.open[i];
            loop {
                let node = &tree.nodes[at];
                if node.is_leaf() {
                    break add_scaled(&mut self.counted[own_votes..], 1.0, tree.shares(at));
                }
                let j = node.feature as usize;
                let radius = if is_pixel { 0.0 } else { reach * limits.slope[j] + 4.0 * limits.error[j] };
                let value = centre.values()[j];
                at = match (node.sends_left(value - radius), node.sends_left(value + radius)) {
                    (true, true) => at + 1,
                    (false, false) => node.right as usize,
                    _ => break self.open.push((tree, at)),
                };
            }
        }

        let (open, trees) = (self.open.len() - own, self.trees as f64);
        for class in 0..self.classes {
            let counted = self.counted[own_votes + class];
            (self.low[class], self.high[class]) =
                (counted / trees - self.rounding, (counted + open as f64) / trees + self.rounding);
        }
        if let Some(cell) = Rule::Shares.settle(&self.low, &self.high, self.grading) {
            raster.fill(tile, cell);
        } else if open == 0 {
            // A close call, but the same one at every pixel.
            raster.fill(tile, Rule::Shares.cell(self.model.scores(&centre).values(), self.grading));
        } else {
            tile.halves().into_iter().for_each(|half| self.refine(half, own, raster));
        }
        self.open.truncate(own);
        self.counted.truncate(own_votes);
    }
}

impl Painter for Boxes<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        self.refine(tile, 0, raster);
    }
}
