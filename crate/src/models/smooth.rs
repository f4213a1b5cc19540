//! Paints models whose scores bend only so much.
//!
//! Inside a tile, such a score stays within a known slack of the range of its four corners. Where those
//! ranges settle the class, the tile is filled. Otherwise it is halved, so the work follows the boundary.

use super::{Painter, Predictor, Rule};
use crate::math::{argmax, lanes::both};
use crate::raster::{Grading, Plane, Raster, Tile, Warp};

pub trait Smooth {
    /// The scores at a pixel, right to within [`Self::rounding`].
    fn scores_at(&mut self, column: usize, row: usize, scores: &mut [f64]);

    /// For each score, how far it can stray inside the tile from the range of the corner pixels.
    fn slack(&mut self, tile: Tile, slack: &mut [f64]);

    fn rounding(&self) -> Vec<f64>;

    /// The model and the plane, if [`Self::scores_at`] does not give the model's very own scores.
    fn approximated(&self) -> Option<(&dyn Predictor, &Plane)> {
        None
    }
}

/// Any model on a warped plane, given the most that each score can bend over it.
pub struct Warped<'a> {
    pub model: &'a dyn Predictor,
    pub warp: &'a Warp<'a>,
    pub bends: Vec<f64>,
    pub rounding: Vec<f64>,
}

impl Smooth for Warped<'_> {
    fn scores_at(&mut self, column: usize, row: usize, scores: &mut [f64]) {
        scores.copy_from_slice(self.model.scores(&self.warp.point(column, row)).values());
    }

    fn slack(&mut self, tile: Tile, slack: &mut [f64]) {
        let share = self.warp.share(tile);
        slack.iter_mut().zip(&self.bends).for_each(|(slack, bend)| *slack = bend * share * share / 8.0);
    }

    fn rounding(&self) -> Vec<f64> {
        self.rounding.clone()
    }
}

pub struct SmoothPainter<'a> {
    surface: Box<dyn Smooth + 'a>,
    grading: &'a Grading,
    rule: Rule,
    rounding: Vec<f64>,
    whole: Tile,
    /// The scores at the corners of the tiles on the way down.
    corners: Vec<f64>,
    low: Vec<f64>,
    high: Vec<f64>,
}

impl<'a> SmoothPainter<'a> {
    pub fn boxed(surface: Box<dyn Smooth + 'a>, rule: Rule, grading: &'a Grading) -> Box<dyn Painter + 'a> {
        let rounding = surface.rounding();
        let (low, high) = (rounding.clone(), rounding.clone());
        let corners = vec![0.0; rounding.len() * 4 * usize::BITS as usize];
        Box::new(Self { surface, grading, rule, rounding, whole: Tile::default(), corners, low, high })
    }

    fn measure(&mut self, slot: usize, column: usize, row: usize) {
        let count = self.rounding.len();
        self.surface.scores_at(column, row, &mut self.corners[slot * count..][..count]);
    }

    /// Expects the slack in `high`.
    fn settle(&mut self, slots: [usize; 4]) -> Option<u8> {
        let (count, corners) = (self.rounding.len(), &self.corners[..]);
        let (low, high) = (&mut self.low[..count], &mut self.high[..count]);
        // Where only the scores' differences matter, those from the leader's vary far less than the scores do.
        let is_relative = match self.rule {
            Rule::Softmax => count > 1,
            Rule::Margins { .. } => count > 1 && self.grading.threshold.is_none(),
            _ => false,
        };
        let leader = is_relative.then(|| argmax(&corners[slots[0] * count..][..count]));
        let shared = leader.map_or(0.0, |leader| self.rounding[leader] + high[leader]);
        for score in 0..count {
            let (mut least, mut most) = (both(f64::INFINITY), both(f64::NEG_INFINITY));
            for slot in &slots {
                let scores = &corners[slot * count..];
                let value = both(scores[score] - leader.map_or(0.0, |leader| scores[leader]));
                (least, most) = (least.fast_min(value), most.fast_max(value));
            }
            let slack = if leader == Some(score) { 0.0 } else { self.rounding[score] + high[score] + shared };
            (low[score], high[score]) = (least.as_array()[0] - slack, most.as_array()[0] + slack);
        }
        // Scores that overflowed say nothing.
        (low[0] <= high[0]).then(|| self.rule.settle(low, high, self.grading))?
    }

    /// The cell of a pixel whose scores are in a slot.
    fn decide(&mut self, slot: usize, column: usize, row: usize) -> u8 {
        let count = self.rounding.len();
        let scores = &self.corners[slot * count..][..count];
        if let Some((model, plane)) = self.surface.approximated() {
            for (i, score) in scores.iter().enumerate() {
                (self.low[i], self.high[i]) = (score - self.rounding[i], score + self.rounding[i]);
            }
            let settled =
                self.rule.settle(&self.low, &self.high, self.grading).filter(|_| !scores[0].is_nan());
            return settled.unwrap_or_else(|| model.cell_at(plane, self.grading, column, row));
        }
        self.rule.cell(scores, self.grading)
    }

    /// `slots` hold the scores at the top left, top right, bottom left and bottom right. `free` is the next slot.
    /// Tiles share their edges, and each pixel is left to the one that has it at its top left, if there is one.
    fn refine(&mut self, tile: Tile, slots: [usize; 4], free: usize, raster: &mut Raster) {
        let (right, bottom) = (tile.right - 1, tile.bottom - 1);
        let [a, b, c, d] = slots;
        if tile.width() <= 2 && tile.height() <= 2 {
            let is_on_edge = tile.right == self.whole.right || tile.bottom == self.whole.bottom;
            for (corner, &slot) in slots[..if is_on_edge { 4 } else { 1 }].iter().enumerate() {
                let (column, row) = (
                    if corner % 2 == 0 { tile.left } else { right },
                    if corner < 2 { tile.top } else { bottom },
                );
                raster.set(column, row, self.decide(slot, column, row));
            }
            return;
        }
        self.surface.slack(tile, &mut self.high);
        if let Some(cell) = self.settle(slots) {
            return raster.fill(tile, cell);
        }
        // The halves share their middle line of pixels, and so two corners.
        let (p, q) = (free, free + 1);
        if tile.width() >= tile.height() {
            let middle = tile.left.midpoint(right);
            self.measure(p, middle, tile.top);
            self.measure(q, middle, bottom);
            self.refine(Tile { right: middle + 1, ..tile }, [a, p, c, q], free + 2, raster);
            self.refine(Tile { left: middle, ..tile }, [p, b, q, d], free + 2, raster);
        } else {
            let middle = tile.top.midpoint(bottom);
            self.measure(p, tile.left, middle);
            self.measure(q, right, middle);
            self.refine(Tile { bottom: middle + 1, ..tile }, [a, b, p, q], free + 2, raster);
            self.refine(Tile { top: middle, ..tile }, [p, q, c, d], free + 2, raster);
        }
    }
}

impl Painter for SmoothPainter<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        self.whole = tile;
        for slot in 0..4 {
            self.measure(slot, [tile.left, tile.right - 1][slot % 2], [tile.top, tile.bottom - 1][slot / 2]);
        }
        self.refine(tile, [0, 1, 2, 3], 4, raster);
    }
}
