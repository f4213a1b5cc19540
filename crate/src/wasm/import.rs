//! The exports of the second module, which reads and writes files, and Python.

use js_sys::{Float64Array, JSON};
use wasm_bindgen::prelude::*;

use super::convert::{buffers, columns_to_js, extend, object, to_js};
use crate::import::{self, Failure, Options};
use crate::{data, experiment, python};

#[wasm_bindgen]
extern "C" {
    pub type Keeper;

    /// The numbers are only lent, so the caller copies them once, into the form that it wants.
    #[wasm_bindgen(method)]
    fn keep(this: &Keeper, values: &[f64], categories: &JsValue) -> JsValue;
}

/// Returns `{ columns: [{ name, values, categories }], target, ignored, notes, sheets, settings }`.
/// An error that the user can settle has `choices: [{ label, options }]`.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(bytes: &[u8], name: &str, options: &str, keeper: &Keeper) -> Result<JsValue, JsValue> {
    let table = Options::from_json(options)
        .and_then(|options| import::read(bytes, name, &options))
        .map_err(to_error)?;
    Ok(object(&[
        ("columns", columns_to_js(&table.columns, &|values, categories| keeper.keep(values, categories))),
        ("target", table.target.into()),
        ("ignored", to_js(&table.ignored)),
        ("notes", to_js(&table.notes)),
        ("sheets", to_js(&table.sheets)),
        ("settings", to_js(&table.settings)),
    ]))
}

#[wasm_bindgen(js_name = writeCsv)]
pub fn write_csv(columns: &str, arrays: Vec<Float64Array>) -> Result<Vec<u8>, JsError> {
    Ok(import::write_csv(&data::read_columns(&experiment::parse_json(columns)?, &buffers(&arrays))?))
}

#[wasm_bindgen(js_name = pythonScript)]
pub fn python_script(json: &str, arrays: Vec<Float64Array>) -> Result<String, JsError> {
    Ok(python::script(json, &buffers(&arrays))?)
}

#[wasm_bindgen(js_name = pythonData)]
pub fn python_data(json: &str, arrays: Vec<Float64Array>) -> Result<Option<Vec<u8>>, JsError> {
    Ok(python::data_file(json, &buffers(&arrays))?)
}

fn to_error(failure: Failure) -> JsValue {
    // By way of JSON, whose keys are strings: `kinds` is keyed by number.
    let choices = JSON::parse(&serde_json::to_string(&failure.choices).unwrap_or_default());
    extend(js_sys::Error::new(&failure.to_string()).into(), &[("choices", choices.unwrap_or_default())])
}
