//! Runs an Experiment: chooses the rows, fits a pipeline on the training ones, and scores it.

mod folds;
mod report;
mod setup;
mod stage;
mod timeline;
mod trial;

use std::rc::Rc;

use serde_json::Value;

pub use report::Report;
pub use setup::Setup;
pub use stage::{Part, Stage};
pub use timeline::{Moment, Timeline};
pub use trial::{Predictions, Trial};

use crate::data;
use crate::error::Result;
use crate::experiment::Experiment;

/// From an Experiment's JSON to its results. `buffers` holds any numbers that came outside the JSON.
pub async fn run(json: &Value, buffers: &[Vec<f64>]) -> Result<Trial> {
    let experiment = Experiment::parse(json)?;
    let setup = Setup::new(&data::load(&json["data"], buffers)?, &experiment).await?;
    let stage = Stage::new(Rc::new(setup), &experiment).await?;
    Trial::new(Rc::new(stage), &experiment).await
}
