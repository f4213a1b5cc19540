//! A matrix whose columns have names.

use serde::Serialize;
use serde_json::Value;

use super::Column;
use crate::error::Result;
use crate::math::{self, Matrix};
use crate::params::describe;
use crate::{error, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Feature {
    pub name: String,
    /// A text feature's cells are indices into these.
    pub categories: Option<Vec<String>>,
}

/// NaN is a missing cell.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub x: Matrix,
    pub features: Vec<Feature>,
}

impl Feature {
    pub fn numeric(name: String) -> Self {
        Self { name, categories: None }
    }

    /// The median, or the commonest category.
    pub fn typical(&self, mut values: Vec<f64>) -> f64 {
        if !self.is_text() {
            return math::median(values);
        }
        values.retain(|value| !value.is_nan());
        math::mode(values)
    }

    pub fn is_text(&self) -> bool {
        self.categories.is_some()
    }

    /// A cell as JSON: a number, a category or `null`.
    pub fn cell(&self, value: f64) -> Value {
        match &self.categories {
            Some(categories) if !value.is_nan() => {
                categories.get(value as usize).map_or(Value::Null, |c| c.as_str().into())
            }
            _ => value.into(),
        }
    }

    /// The reverse of [`Self::cell`]. `None` if the feature has no such value.
    pub fn value_of(&self, cell: &Value) -> Option<f64> {
        match &self.categories {
            Some(categories) => {
                Some(categories.binary_search_by(|name| Some(name.as_str()).cmp(&cell.as_str())).ok()? as f64)
            }
            None => cell.as_f64(),
        }
    }

    /// A cell as text, unless it is missing.
    pub fn spell(&self, value: f64, digits: usize) -> Option<String> {
        match self.cell(value) {
            Value::String(category) => Some(category),
            _ => (!value.is_nan()).then(|| text::number(value, digits)),
        }
    }
}

impl Frame {
    /// Names the columns x0, x1, and so on.
    pub fn unnamed(x: Matrix) -> Self {
        Self { features: (0..x.width()).map(|j| Feature::numeric(format!("x{j}"))).collect(), x }
    }

    pub fn from_columns(columns: Vec<Column>) -> Self {
        let height = columns.first().map_or(0, |column| column.values.len());
        let x = Matrix::from_fn(height, columns.len(), |i, j| columns[j].values[i]);
        Self {
            x,
            features: columns
                .into_iter()
                .map(|Column { name, categories, .. }| Feature { name, categories })
                .collect(),
        }
    }

    pub fn select_rows(&self, rows: &[usize]) -> Self {
        Self { x: self.x.select_rows(rows), features: self.features.clone() }
    }

    pub fn select_columns(&self, columns: &[usize]) -> Self {
        Self {
            x: self.x.select_columns(columns),
            features: columns.iter().map(|&j| self.features[j].clone()).collect(),
        }
    }

    /// A column's median, or its most frequent category.
    pub fn typical(&self, j: usize) -> f64 {
        self.features[j].typical(self.x.present(j))
    }
}

/// The feature that a name or an index refers to.
pub fn find_feature(features: &[Feature], reference: &Value) -> Result<usize> {
    let found = match reference {
        Value::String(name) => features.iter().position(|feature| feature.name == *name),
        _ => reference.as_u64().filter(|&index| index < features.len() as u64).map(|index| index as usize),
    };
    found.ok_or_else(|| {
        let names = text::list(features.iter().map(|feature| &feature.name));
        error!(
            "",
            "error.unknown_feature",
            got = describe(reference),
            last = features.len().saturating_sub(1),
            names = names
        )
    })
}

pub fn find_features(features: &[Feature], references: &[Value]) -> Result<Vec<usize>> {
    let mut found = Vec::new();
    for reference in references {
        let index = find_feature(features, reference)?;
        if found.contains(&index) {
            return Err(error!("", "error.repeated_feature", name = features[index].name));
        }
        found.push(index);
    }
    Ok(found)
}
