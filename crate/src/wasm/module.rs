//! What the ES module's `run` and `fit` call.

use js_sys::{Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::convert::{buffers, report_to_js, to_js};
use crate::data::{self, Column, Frame};
use crate::error::Result as Checked;
use crate::evaluate::{self, Report};
use crate::experiment::parse_json;
use crate::views::parse_display;
use crate::{engine, error, pace};

#[wasm_bindgen]
pub fn run(json: &str, arrays: Vec<Float64Array>) -> Result<JsValue, JsError> {
    let experiment = parse_json(json)?;
    let trial = pace::finish(evaluate::run(&experiment, &buffers(&arrays)))?;
    parse_display(&experiment["display"])?;
    Ok(report_to_js(&Report::new(&trial).pack()))
}

#[wasm_bindgen]
pub struct Estimator(engine::Estimator);

/// Each `json` holds `x`, and perhaps `y`, whose numbers may be in `arrays`.
#[wasm_bindgen]
impl Estimator {
    #[wasm_bindgen(constructor)]
    pub fn fit(model: &str, json: &str, arrays: Vec<Float64Array>) -> Result<Self, JsError> {
        let (x, y) = labelled_rows(json, &arrays)?;
        Ok(Self(engine::Estimator::fit(&parse_json(model)?, x, &y)?))
    }

    #[wasm_bindgen(js_name = partialFit)]
    pub fn partial_fit(&mut self, json: &str, arrays: Vec<Float64Array>) -> Result<(), JsError> {
        let (x, y) = labelled_rows(json, &arrays)?;
        Ok(self.0.partial_fit(x, &y)?)
    }

    pub fn labels(&self) -> JsValue {
        to_js(&serde_json::Value::from(self.0.labels()))
    }

    pub fn attributes(&self) -> JsValue {
        to_js(&serde_json::Value::from(self.0.attributes()))
    }

    pub fn predict(&self, json: &str, arrays: Vec<Float64Array>) -> Result<Vec<usize>, JsError> {
        Ok(self.0.predict(rows(json, &arrays)?)?)
    }

    pub fn values(&self, json: &str, arrays: Vec<Float64Array>) -> Result<Float64Array, JsError> {
        Ok(self.0.values(rows(json, &arrays)?)?.values().into())
    }

    /// Row after row.
    pub fn probabilities(&self, json: &str, arrays: Vec<Float64Array>) -> Result<Float64Array, JsError> {
        Ok(self.0.probabilities(rows(json, &arrays)?)?.values().into())
    }

    pub fn decisions(&self, json: &str, arrays: Vec<Float64Array>) -> Result<Float64Array, JsError> {
        Ok(self.0.decisions(rows(json, &arrays)?)?.values().into())
    }

    pub fn regions(&self, request: &str, into: JsValue) -> Result<Uint8Array, JsError> {
        let cells = self.0.regions(&parse_json(request)?)?.cells;
        if into.is_undefined() {
            return Ok(cells[..].into());
        }
        let into = into.dyn_into::<Uint8Array>().ok().filter(|into| into.length() as usize == cells.len());
        let into = into.ok_or_else(|| error!("into", "error.pixel_array", count = cells.len()))?;
        into.copy_from(&cells);
        Ok(into)
    }
}

fn rows(json: &str, arrays: &[Float64Array]) -> Checked<Frame> {
    data::read_rows(&parse_json(json)?["x"], &buffers(arrays))
}

fn labelled_rows(json: &str, arrays: &[Float64Array]) -> Checked<(Frame, Column)> {
    let (given, buffers) = (parse_json(json)?, buffers(arrays));
    let x = data::read_rows(&given["x"], &buffers)?;
    let y = data::read_labels(&given["y"], x.x.height(), &buffers)?;
    Ok((x, y))
}
