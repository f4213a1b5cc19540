//! A fitted step.

use crate::data::{Feature, Frame};
use crate::math::Matrix;
use crate::models::Attributes;

pub struct FittedStep {
    /// The features that come out.
    pub features: Vec<Feature>,
    pub attributes: Attributes,
    /// What a step that selects features went by.
    pub evidence: Option<Evidence>,
    transform: Transform,
    row_filter: Option<RowFilter>,
}

type RowFilter = Box<dyn Fn(&[f64]) -> bool>;
type RowTransform = Box<dyn Fn(&[f64], &mut [f64])>;

enum Transform {
    /// Each output comes from one input. Such steps keep a plot's plane parallel to the axes.
    Columns(Vec<(usize, Map)>),
    Rows(RowTransform, Form),
}

/// How a step's outputs follow its inputs, when none is missing.
#[derive(Clone, Copy)]
pub enum Form {
    /// Each is a weighted sum, plus a constant. `mixing` is the largest weight, or 0 if no sum has two terms.
    Straight {
        mixing: f64,
    },
    /// Each is a product.
    Products,
    Other,
}

/// What happens to one column's cells.
#[derive(Clone, Debug)]
pub enum Map {
    Keep,
    Standardise {
        mean: f64,
        scale: f64,
    },
    Stretch {
        scale: f64,
        shift: f64,
    },
    FillMissing(f64),
    /// 1 for this value, which may be the missing one, and 0 for any other.
    Indicate(f64),
    /// (value, code) pairs, sorted. Other values become -1, and missing ones stay missing.
    Code(Vec<(f64, f64)>),
}

pub enum Evidence {
    /// Each round's features and validation accuracy.
    Rounds {
        subsets: Vec<Vec<usize>>,
        scores: Vec<f64>,
    },
    Importances {
        sizes: Vec<f64>,
        threshold: f64,
    },
    /// Every component's share of the variance, kept or not.
    Variance(Vec<f64>),
}

impl Map {
    #[inline(always)]
    pub fn apply(&self, value: f64) -> f64 {
        match *self {
            Map::Keep => value,
            Map::Standardise { mean, scale } => (value - mean) / scale,
            Map::Stretch { scale, shift } => value * scale + shift,
            Map::FillMissing(fill) if value.is_nan() => fill,
            Map::Indicate(category) => f64::from(value == category || (value.is_nan() && category.is_nan())),
            Map::Code(ref codes) if !value.is_nan() => codes
                .get(codes.partition_point(|entry| entry.0 < value))
                .filter(|entry| entry.0 == value)
                .map_or(-1.0, |entry| entry.1),
            Map::FillMissing(_) | Map::Code(_) => value,
        }
    }
}

impl FittedStep {
    fn new(features: Vec<Feature>, transform: Transform) -> Self {
        Self { features, attributes: Attributes::new(), evidence: None, transform, row_filter: None }
    }

    /// From each output's feature, input column and map.
    pub fn by_column(outputs: Vec<(Feature, usize, Map)>) -> Self {
        let (features, maps) =
            outputs.into_iter().map(|(feature, source, map)| (feature, (source, map))).unzip();
        Self::new(features, Transform::Columns(maps))
    }

    /// Keeps every feature under its name.
    pub fn mapping(frame: &Frame, map: &dyn Fn(usize) -> Map) -> Self {
        Self::by_column(
            frame.features.iter().enumerate().map(|(j, feature)| (feature.clone(), j, map(j))).collect(),
        )
    }

    pub fn selecting(frame: &Frame, columns: &[usize]) -> Self {
        let mut step =
            Self::by_column(columns.iter().map(|&j| (frame.features[j].clone(), j, Map::Keep)).collect());
        step.attributes
            .insert("support".into(), (0..frame.features.len()).map(|j| columns.contains(&j)).collect());
        step
    }

    pub fn by_row(
        features: Vec<Feature>,
        form: Form,
        transform: impl Fn(&[f64], &mut [f64]) + 'static,
    ) -> Self {
        Self::new(features, Transform::Rows(Box::new(transform), form))
    }

    pub fn reporting(mut self, attributes: Attributes) -> Self {
        self.attributes.extend(attributes);
        self
    }

    pub fn with_evidence(self, evidence: Evidence) -> Self {
        Self { evidence: Some(evidence), ..self }
    }

    pub fn keeping_rows(self, filter: impl Fn(&[f64]) -> bool + 'static) -> Self {
        Self { row_filter: Some(Box::new(filter)), ..self }
    }

    pub fn keeps(&self, row: &[f64]) -> bool {
        self.row_filter.as_ref().is_none_or(|keeps| keeps(row))
    }

    /// Each output's input column and map, if the step works column by column.
    pub fn maps(&self) -> Option<&[(usize, Map)]> {
        match &self.transform {
            Transform::Columns(maps) => Some(maps),
            Transform::Rows(..) => None,
        }
    }

    /// Its form while only some inputs move.
    pub fn form(&self, moves: &dyn Fn(usize) -> bool) -> Form {
        let jumps =
            |(source, map): &(usize, Map)| matches!(map, Map::Indicate(_) | Map::Code(_)) && moves(*source);
        match &self.transform {
            Transform::Columns(maps) if maps.iter().any(jumps) => Form::Other,
            Transform::Columns(_) => Form::Straight { mixing: 0.0 },
            Transform::Rows(_, form) => *form,
        }
    }

    pub fn apply(&self, x: &Matrix) -> Matrix {
        match &self.transform {
            Transform::Columns(maps) => {
                Matrix::from_fn(x.height(), maps.len(), |i, j| maps[j].1.apply(x.row(i)[maps[j].0]))
            }
            Transform::Rows(transform, _) => {
                let mut output = Matrix::zeros(x.height(), self.features.len());
                x.rows().enumerate().for_each(|(i, row)| transform(row, output.row_mut(i)));
                output
            }
        }
    }
}
