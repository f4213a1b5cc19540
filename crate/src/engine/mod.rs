//! What the frontend calls: labs that answer requests in slices, models fitted directly, and the schema.

mod estimator;
mod lab;
mod probe;
mod queries;
mod request;
mod scene;
pub mod schema;
mod tables;

pub use estimator::Estimator;
pub use lab::{Lab, Update};
pub use probe::Probe;
pub use queries::Answer;
pub use scene::Scene;
use serde_json::Value;

use crate::error::Result;
use crate::experiment::Experiment;
use crate::params::Choice;
use crate::{data, views};

/// An Experiment with every default written out. Inline data is left out.
pub fn write_out(given: &Value) -> Result<Value> {
    let mut whole = Experiment::parse(given)?.to_json();
    let mut display = views::parse_display(&given["display"])?.to_json();
    display.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    whole.insert("display".into(), display);
    if given["data"].get("name").is_some() {
        whole.insert("data".into(), Choice::parse(data::SOURCES, "name", &given["data"])?.params.to_json());
    }
    Ok(whole.into())
}
