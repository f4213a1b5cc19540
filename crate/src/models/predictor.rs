//! What every fitted model can do.

use serde_json::{Map, Value};

use super::Rule;
use super::forest::Forest;
use super::kmeans::Centres;
use super::linear::Linear;
use super::neighbors::Neighbors;
use super::svm::Machine;
use super::tree::Tree;
use crate::math::Matrix;
use crate::raster::{Grading, Plane, Raster, Tile, Warp};

/// Fitted values under scikit-learn's names, without the underscore.
pub type Attributes = Map<String, Value>;

pub fn attributes<const N: usize>(entries: [(&str, Value); N]) -> Attributes {
    let mut attributes = Attributes::new();
    for (name, value) in entries {
        attributes.insert(name.into(), value);
    }
    attributes
}

pub enum Influence {
    Weights { weights: Matrix, biases: Vec<f64> },
    Importances(Vec<f64>),
}

impl Influence {
    /// One size a feature, as scikit-learn's feature selection measures it.
    pub fn sizes(self) -> Vec<f64> {
        match self {
            Self::Weights { weights, .. } => {
                (0..weights.width()).map(|j| weights.column(j).map(f64::abs).sum()).collect()
            }
            Self::Importances(importances) => importances,
        }
    }
}

/// A model's parts, for the views that look inside it.
#[derive(Clone, Copy)]
pub enum Anatomy<'a> {
    Linear(&'a Linear),
    Machine(&'a Machine),
    Tree(&'a Tree),
    Forest(&'a Forest),
    Neighbors(&'a Neighbors),
    Centres(&'a Centres),
    Opaque,
}

impl<'a> Anatomy<'a> {
    /// Paints a plane that the steps have tilted or bent. As a `Predictor`'s method, no build could leave it out.
    pub fn warped_painter(self, warp: &'a Warp, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        match self {
            Self::Linear(model) => model.warped_painter(warp, grading),
            Self::Machine(model) => model.warped_painter(warp, grading),
            Self::Tree(model) => model.warped_painter(warp, grading),
            Self::Forest(model) => model.warped_painter(warp, grading),
            Self::Neighbors(model) => model.warped_painter(warp, grading),
            Self::Centres(model) => model.warped_painter(warp, grading),
            _ => None,
        }
    }
}

pub trait Predictor {
    /// A row of scores for each row of `x`. [`Self::rule`] says what they mean.
    fn scores(&self, x: &Matrix) -> Matrix;

    fn rule(&self) -> Rule;

    fn attributes(&self) -> Attributes;

    fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::Opaque
    }

    /// Its size, in a few words.
    fn describe(&self) -> String {
        String::new()
    }

    /// How much each feature matters: a row of signed weights for each score, or one row of importances.
    fn influence(&self) -> Option<Influence> {
        None
    }

    /// Paints a plane from the model's geometry. Without a painter, every pixel is predicted.
    fn painter<'a>(&'a self, _plane: &'a Plane, _grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        None
    }

    /// For each of these rising values of the [`super::Curve::Stages`] parameter, the predictions for `x`.
    fn staged(&self, _x: &Matrix, _stages: &[usize]) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// The values worth passing to [`Self::staged`] go up to this one.
    fn last_stage(&self) -> usize {
        0
    }

    fn predict(&self, x: &Matrix) -> Vec<usize> {
        self.rule().winners(&self.scores(x))
    }
}

impl dyn Predictor + '_ {
    /// What a painter must give a pixel.
    pub fn cell_at(&self, plane: &Plane, grading: &Grading, column: usize, row: usize) -> u8 {
        self.rule().cell(self.scores(&plane.points(1, |_| (column, row))).values(), grading)
    }
}

pub trait Painter {
    /// Gives each pixel of the tile exactly what `cell_at` would.
    fn paint(&mut self, tile: Tile, raster: &mut Raster);
}
