//! Rows with labels.

use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;

use super::{Column, Frame};
use crate::math;
use crate::params::Literal;

#[derive(Clone, Debug, Default)]
pub struct Dataset {
    pub frame: Rc<Frame>,
    /// Each row's index into `classes`, if it has a label.
    pub y: Vec<Option<usize>>,
    /// Sorted by label.
    pub classes: Vec<Class>,
    pub label_name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Class {
    #[cfg_attr(feature = "typescript", ts(type = "number | string"))]
    pub label: Value,
    pub name: String,
    /// Picks its colour and marker, which it keeps when other classes are left out.
    pub style: usize,
}

impl Class {
    pub fn cluster(index: usize) -> Self {
        Self { label: index.into(), name: crate::text!("class.cluster", number = index + 1), style: index }
    }

    pub fn has_label(&self, label: &Value) -> bool {
        self.label == *label || (label.is_number() && self.label.as_f64() == label.as_f64())
    }
}

impl Dataset {
    pub fn new(frame: Frame, target: &Column) -> Self {
        let codes = math::distinct(
            target.values.iter().map(|code| code + 0.0).filter(|code| !code.is_nan()).collect(),
        );
        let class = |(style, &code): (usize, &f64)| match &target.categories {
            Some(names) => Class {
                label: names[code as usize].as_str().into(),
                name: names[code as usize].clone(),
                style,
            },
            None => {
                let label: Value = if code.abs() < 1e15 { Literal::Number(code).into() } else { code.into() };
                Class { name: label.to_string(), label, style }
            }
        };
        let y =
            target.values.iter().map(|&code| (!code.is_nan()).then(|| codes.partition_point(|&c| c < code)));
        let label_name = if target.name.is_empty() { "y" } else { &target.name }.into();
        Self {
            frame: Rc::new(frame),
            y: y.collect(),
            classes: codes.iter().enumerate().map(class).collect(),
            label_name,
        }
    }
}
