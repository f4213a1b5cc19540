//! Data sets, and the ways of dividing their rows.

mod builtin;
mod column;
mod dataset;
mod frame;
mod inline;
mod selection;
pub mod split;
mod synthetic;
mod task;

use serde_json::Value;

pub use builtin::breast_cancer_sketch;
pub use column::Column;
pub use dataset::{Class, Dataset};
pub use frame::{Feature, Frame, find_feature, find_features};
pub use inline::{Buffer, read_columns, read_labels, read_rows, refuse_huge_rows};
pub use selection::{Selection, Wanted};
pub use task::Task;

use crate::error::Result;
use crate::params::{Choice, Component, Params};

pub type Source = Component<fn(&Params) -> Result<Dataset>>;

pub const SOURCES: &[&Source] = &[
    &builtin::IRIS,
    &builtin::IRIS_UCI,
    &builtin::WINE,
    &builtin::BREAST_CANCER,
    &builtin::PENGUINS,
    &builtin::TOY_MISSING,
    &builtin::TOY_CATEGORIES,
    &synthetic::XOR,
    &synthetic::MOONS,
    &synthetic::CIRCLES,
    &synthetic::BLOBS,
    &synthetic::WAVE,
];

/// Loads an Experiment's `data`. Bulk numbers may stand outside the JSON, in `buffers`.
pub fn load(data: &Value, buffers: &[Buffer]) -> Result<Dataset> {
    let loaded = if data.get("name").is_none() && data.as_object().is_some_and(|keys| !keys.is_empty()) {
        inline::read(data, buffers)
    } else {
        Choice::parse(SOURCES, "name", data).and_then(|source| source.method()(&source.params))
    };
    loaded.map_err(|error| error.within("data"))
}
