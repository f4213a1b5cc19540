//! The exports of the file readers.

use js_sys::{Array, Float64Array, JSON, Object, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::data::Column;
use crate::import::{self, Failure, Options};

/// Returns `{ columns: [{ name, values, categories }], target, ignored, notes, sheets, settings }`.
/// An error that the user can settle has `choices: [{ label, options }]`.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(bytes: &[u8], name: &str, options: JsValue) -> Result<JsValue, JsValue> {
    let is_absent = options.is_undefined() || options.is_null();
    let json =
        if is_absent { "{}".into() } else { JSON::stringify(&options)?.as_string().unwrap_or_default() };
    let table = match Options::from_json(&json).and_then(|options| import::read(bytes, name, &options)) {
        Ok(table) => table,
        Err(failure) => return Err(to_error(&failure)?),
    };
    let columns: Array = table.columns.iter().map(to_column).collect::<Result<_, _>>()?;
    let fields = [
        ("columns", columns.into()),
        ("target", table.target.into()),
        ("ignored", to_plain(&table.ignored)?),
        ("notes", to_plain(&table.notes)?),
        ("sheets", to_plain(&table.sheets)?),
        ("settings", to_plain(&table.settings)?),
    ];
    with_fields(Object::new().into(), &fields)
}

fn to_column(column: &Column) -> Result<JsValue, JsValue> {
    let fields = [
        ("name", column.name.as_str().into()),
        ("values", Float64Array::from(column.values.as_slice()).into()),
        ("categories", to_plain(&column.categories)?),
    ];
    with_fields(Object::new().into(), &fields)
}

fn to_error(failure: &Failure) -> Result<JsValue, JsValue> {
    let error = js_sys::Error::new(&failure.to_string()).into();
    if failure.choices.is_empty() {
        return Ok(error);
    }
    // By way of JSON, whose keys are strings: `kinds` is keyed by number.
    let choices = JSON::parse(&serde_json::to_string(&failure.choices).map_err(JsError::from)?)?;
    with_fields(error, &[("choices", choices)])
}

fn to_plain(value: &impl Serialize) -> Result<JsValue, JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn with_fields(object: JsValue, fields: &[(&str, JsValue)]) -> Result<JsValue, JsValue> {
    for (key, value) in fields {
        Reflect::set(&object, &JsValue::from_str(key), value)?;
    }
    Ok(object)
}
