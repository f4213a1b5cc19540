//! Paints a linear model. Each class's region is convex, so it crosses a row of pixels in one span.

use super::Linear;
use crate::math::{Matrix, add_scaled};
use crate::models::smooth::{Smooth, SmoothPainter, Warped};
use crate::models::{Painter, Predictor, Rule};
use crate::raster::{Grading, Plane, Raster, Tile, Warp};

pub fn painter<'a>(model: &'a Linear, plane: &'a Plane, grading: &'a Grading) -> Box<dyn Painter + 'a> {
    let surface = Surface { model, plane, point: Matrix::from_rows(&[&plane.held]) };
    // Bands of confidence, what a threshold leaves, and the winners of duels need not be convex.
    if grading.cuts.is_some() || grading.threshold.is_some() || matches!(model.rule, Rule::Duels { .. }) {
        return SmoothPainter::boxed(Box::new(surface), model.rule, grading);
    }
    Box::new(Spans { surface, grading, scores: model.biases.clone(), ends: vec![0; grading.classes.len()] })
}

pub fn warped_painter<'a>(model: &'a Linear, warp: &'a Warp, grading: &'a Grading) -> Box<dyn Painter + 'a> {
    let (bends, mut rounding) = (weighted(model, &warp.limits.bend), rounding(model, &warp.limits.size));
    add_scaled(&mut rounding, 2.0, &weighted(model, &warp.limits.error));
    SmoothPainter::boxed(Box::new(Warped { model, warp, bends, rounding }), model.rule, grading)
}

/// Σ |w| × amount, for each unit.
fn weighted(model: &Linear, amounts: &[f64]) -> Vec<f64> {
    model
        .weights
        .rows()
        .map(|weights| weights.iter().zip(amounts).map(|(w, amount)| (w * amount).abs()).sum())
        .collect()
}

/// More than rounding can move each score, for features up to these sizes.
fn rounding(model: &Linear, sizes: &[f64]) -> Vec<f64> {
    let mut rounding = weighted(model, sizes);
    for (rounding, bias) in rounding.iter_mut().zip(&model.biases) {
        *rounding = (*rounding + bias.abs()) * (sizes.len() + 4) as f64 * 4.0 * f64::EPSILON;
    }
    rounding
}

struct Surface<'a> {
    model: &'a Linear,
    plane: &'a Plane,
    point: Matrix,
}

impl Smooth for Surface<'_> {
    #[inline]
    fn scores_at(&mut self, column: usize, row: usize, scores: &mut [f64]) {
        self.plane.place(self.point.values_mut(), column, row);
        if self.model.is_large() {
            return scores.copy_from_slice(self.model.scores(&self.point).values());
        }
        for (unit, score) in scores.iter_mut().enumerate() {
            *score = self.model.net_input(unit, self.point.values());
        }
    }

    fn slack(&mut self, _: Tile, slack: &mut [f64]) {
        for slack in slack {
            *slack = 0.0;
        }
    }

    fn rounding(&self) -> Vec<f64> {
        let Plane { xs, ys, .. } = self.plane;
        let farther = |values: &[f64]| {
            if values[0].abs() > values[values.len() - 1].abs() { 0 } else { values.len() - 1 }
        };
        rounding(self.model, self.plane.points(1, |_| (farther(xs), farther(ys))).values())
    }
}

struct Spans<'a> {
    surface: Surface<'a>,
    grading: &'a Grading,
    scores: Vec<f64>,
    /// Where each class's span ended on the row above.
    ends: Vec<usize>,
}

impl Spans<'_> {
    fn class_at(&mut self, column: usize, row: usize) -> usize {
        self.surface.scores_at(column, row, &mut self.scores);
        self.surface.model.rule.winner(&self.scores)
    }

    /// Searches outwards from where the span ended on the row above, then bisects.
    fn span_end(&mut self, class: usize, mut inside: usize, mut outside: usize, row: usize) -> usize {
        let (mut probe, mut reach) = (self.ends[class], 1);
        while outside - inside > 1 {
            probe = if reach > 8 { inside.midpoint(outside) } else { probe.clamp(inside + 1, outside - 1) };
            if self.class_at(probe, row) == class {
                (inside, probe) = (probe, probe + reach);
            } else {
                (outside, probe) = (probe, probe.saturating_sub(reach));
            }
            reach *= 2;
        }
        self.ends[class] = outside;
        outside
    }
}

impl Painter for Spans<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        for row in tile.top..tile.bottom {
            let mut left = tile.left;
            while left < tile.right {
                let class = self.class_at(left, row);
                let right = self.span_end(class, left, tile.right, row);
                raster
                    .fill(Tile { left, right, top: row, bottom: row + 1 }, self.grading.classes[class] as u8);
                left = right;
            }
        }
    }
}
