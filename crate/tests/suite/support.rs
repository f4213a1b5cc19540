#[cfg(not(target_arch = "wasm32"))]
pub use core::prelude::v1::test as check;

use separatrix::error::Result;
use separatrix::evaluate::{self, Report, Trial};
use separatrix::pace;
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as check;

/// An Experiment on Iris with an SVC, except where `changes` says otherwise.
pub fn experiment(changes: Value) -> Value {
    let mut experiment = json!({ "version": 1, "data": { "name": "iris" }, "model": { "type": "SVC" } });
    experiment.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    experiment
}

pub fn trial(changes: Value) -> Result<Trial> {
    pace::finish(evaluate::run(&experiment(changes), &[]))
}

pub fn report(changes: Value) -> Value {
    serde_json::to_value(Report::new(&trial(changes).unwrap())).unwrap()
}
