//! Decision regions: what a model predicts at the centre of every pixel.
//!
//! Predicting each pixel is the truth. Where the model has a painter, that gives the same picture for far less.

use crate::error::IS_LEAN;
use crate::models::{Model, Predictor};
use crate::pipeline::Preparation;
use crate::raster::{Grading, Plane, Raster, Tile, Warp};
use crate::{pace, warping};

/// A painter's share of the picture between chances to pause.
const BAND_ROWS: usize = 128;
const BATCH_PIXELS: usize = 1024;

/// A plane, and the steps that lie between it and the model.
pub struct Regions<'a> {
    model: &'a Model,
    plane: Plane,
    steps: Option<&'a Preparation>,
    grading: Grading,
}

impl<'a> Regions<'a> {
    /// With `cuts`, each class is graded into shades of confidence.
    pub fn new(
        model: &'a Model,
        steps: Option<&'a Preparation>,
        plane: Plane,
        cuts: Option<[f64; 4]>,
    ) -> Self {
        let (plane, steps) = match steps.and_then(|steps| steps.carry(&plane)) {
            Some(carried) => (carried, None),
            None => (plane, steps),
        };
        Self {
            model,
            plane: plane.flattened(),
            steps,
            grading: Grading { classes: model.classes.clone(), cuts, threshold: model.threshold },
        }
    }

    /// The plane in the model's own features, unless the steps bend it.
    pub fn plane(&self) -> Option<&Plane> {
        self.steps.is_none().then_some(&self.plane)
    }

    /// Whether every pixel has to be predicted.
    pub fn are_slow(&self) -> bool {
        let has_painter =
            |warp: Warp| self.model.predictor.anatomy().warped_painter(&warp, &self.grading).is_some();
        self.steps.is_some() && !self.warp().is_some_and(has_painter)
    }

    #[inline(always)]
    fn warp(&self) -> Option<Warp<'_>> {
        // The lean build leaves warped planes to the full one.
        if IS_LEAN { None } else { warping::warp(self.steps?, &self.plane) }
    }

    pub async fn paint(&self) -> Raster {
        let (model, warp, grading) = (&self.model.predictor, self.warp(), &self.grading);
        let painter = match self.steps {
            None => model.painter(&self.plane, grading),
            Some(_) => warp.as_ref().and_then(|warp| model.anatomy().warped_painter(warp, grading)),
        };
        let Some(mut painter) = painter else { return self.predict_every_pixel().await };
        let mut raster = Raster::new(self.plane.xs.len(), self.plane.ys.len());
        let (right, height) = (raster.width, raster.height);
        pace::in_ranges(height.div_ceil(BAND_ROWS), &mut |bands| {
            painter.paint(
                Tile {
                    left: 0,
                    right,
                    top: bands.start * BAND_ROWS,
                    bottom: height.min(bands.end * BAND_ROWS),
                },
                &mut raster,
            );
        })
        .await;
        raster
    }

    async fn predict_every_pixel(&self) -> Raster {
        let mut raster = Raster::new(self.plane.xs.len(), self.plane.ys.len());
        let (width, rule) = (raster.width, self.model.predictor.rule());
        pace::in_ranges(raster.cells.len(), &mut |pixels| {
            for (batch, cells) in raster.cells[pixels.clone()].chunks_mut(BATCH_PIXELS).enumerate() {
                let first = pixels.start + batch * BATCH_PIXELS;
                let points = self.plane.points(cells.len(), |i| ((first + i) % width, (first + i) / width));
                let scores = self
                    .model
                    .predictor
                    .scores(&self.steps.iter().fold(points, |points, steps| steps.transform(points)));
                for (cell, scores) in cells.iter_mut().zip(scores.rows()) {
                    *cell = rule.cell(scores, &self.grading);
                }
            }
        })
        .await;
        raster
    }
}

/// A regression's prediction at each of a plane's columns.
pub fn profile(model: &dyn Predictor, steps: Option<&Preparation>, plane: &Plane) -> Vec<f64> {
    let points = plane.points(plane.xs.len(), |column| (column, 0));
    model.scores(&steps.iter().fold(points, |points, steps| steps.transform(points))).values().to_vec()
}
