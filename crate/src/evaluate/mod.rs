//! Runs an Experiment: chooses the rows, fits a pipeline on the training ones, and scores it.

mod report;
mod setup;
mod stage;
pub mod study;
mod timeline;
mod trial;

use std::rc::Rc;

use serde_json::Value;

pub use report::{PackedReport, Report, roc_report};
pub use setup::Setup;
pub use stage::{Part, Stage};
pub use timeline::{Moment, Timeline};
pub use trial::{Trial, threshold};

use crate::data::{self, Buffer};
use crate::error::Result;
use crate::experiment::{Experiment, studies};
use study::{Runner, Study};

/// From an Experiment's JSON to its results. `buffers` holds any numbers that came outside the JSON.
pub async fn run(json: &Value, buffers: &[Buffer]) -> Result<Trial> {
    let experiment = Experiment::parse(json)?;
    let runner = Runner::new(Rc::new(data::load(&json["data"], buffers)?), |_| {});
    let setup = runner.setup(&experiment, &Value::Null).await?;
    let stage = Stage::new(setup.clone(), &experiment).await?;
    let mut trial = Trial::new(Rc::new(stage), &experiment).await?;
    if let Some(moved) = trial.with_threshold(&experiment)? {
        trial = moved;
    }

    let study = Study { runner: &runner, setup: &setup, experiment: &experiment };
    if experiment.cross_validation.is_some() {
        trial.findings.insert(
            "cross_validation".into(),
            study.cross_validate(&|_| {}).await?.report(setup.selection.task),
        );
    }
    for &(name, _) in &experiment.studies {
        let found = if name == studies::ROC { roc_report(&trial) } else { study.report(name).await };
        trial.findings.insert(name.into(), found?);
    }
    Ok(trial)
}
