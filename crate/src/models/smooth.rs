//! Paints models whose scores bend only so much.
//!
//! Inside a tile, such a score stays within a known slack of the range of its four corners. Where those
//! ranges settle the class, the tile is filled. Otherwise it is halved, so the work follows the boundary.

use super::{Painter, Predictor, Rule};
use crate::raster::{Grading, Plane, Raster, Tile};

pub trait Smooth {
    /// The scores at a pixel, right to within [`Self::rounding`].
    fn scores_at(&mut self, column: usize, row: usize, scores: &mut [f64]);

    /// For each score, how far it can stray inside the tile from the range of the corner pixels.
    fn slack(&mut self, tile: Tile, slack: &mut [f64]);

    fn rounding(&self) -> Vec<f64>;
}

pub struct SmoothPainter<'a> {
    surface: Box<dyn Smooth + 'a>,
    model: &'a dyn Predictor,
    plane: &'a Plane,
    grading: &'a Grading,
    rule: Rule,
    rounding: Vec<f64>,
    /// The scores at the corners of the tiles on the way down.
    corners: Vec<f64>,
    low: Vec<f64>,
    high: Vec<f64>,
}

impl<'a> SmoothPainter<'a> {
    pub fn new(
        surface: Box<dyn Smooth + 'a>,
        model: &'a dyn Predictor,
        plane: &'a Plane,
        grading: &'a Grading,
    ) -> Self {
        let rounding = surface.rounding();
        let (low, high) = (rounding.clone(), rounding.clone());
        let corners = vec![0.0; rounding.len() * 4 * usize::BITS as usize];
        Self { surface, model, plane, grading, rule: model.rule(), rounding, corners, low, high }
    }

    fn measure(&mut self, slot: usize, column: usize, row: usize) {
        let count = self.rounding.len();
        self.surface.scores_at(column, row, &mut self.corners[slot * count..][..count]);
    }

    /// Expects the slack in `high`.
    #[inline(always)]
    fn settle<const N: usize>(&mut self, slots: [usize; N]) -> Option<u8> {
        let count = self.rounding.len();
        for score in 0..count {
            let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
            for slot in slots {
                let value = self.corners[slot * count + score];
                least = if value < least { value } else { least };
                most = if value > most { value } else { most };
            }
            let slack = self.rounding[score] + if N > 1 { self.high[score] } else { 0.0 };
            (self.low[score], self.high[score]) = (least - slack, most + slack);
        }
        // Scores that overflowed say nothing.
        (self.low[0] <= self.high[0]).then(|| self.rule.settle(&self.low, &self.high, self.grading))?
    }

    /// `slots` hold the scores at the top left, top right, bottom left and bottom right. `free` is the next slot.
    fn refine(&mut self, tile: Tile, slots: [usize; 4], free: usize, raster: &mut Raster) {
        let (right, bottom) = (tile.right - 1, tile.bottom - 1);
        let [a, b, c, d] = slots;
        if tile.width() <= 2 && tile.height() <= 2 {
            for (slot, column, row) in
                [(a, tile.left, tile.top), (b, right, tile.top), (c, tile.left, bottom), (d, right, bottom)]
            {
                let cell = self
                    .settle([slot])
                    .unwrap_or_else(|| self.model.cell_at(self.plane, self.grading, column, row));
                raster.set(column, row, cell);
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
        for slot in 0..4 {
            self.measure(slot, [tile.left, tile.right - 1][slot % 2], [tile.top, tile.bottom - 1][slot / 2]);
        }
        self.refine(tile, [0, 1, 2, 3], 4, raster);
    }
}
