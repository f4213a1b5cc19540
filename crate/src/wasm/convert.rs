//! Between Rust's values and JavaScript's. Bulk numbers cross as typed arrays.

use js_sys::{Array, Float64Array, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::data::{Buffer, Column};
use crate::evaluate::PackedReport;

pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

/// Adds fields to an object, or to a new one if it is `null`.
pub fn extend(object: JsValue, fields: &[(&str, JsValue)]) -> JsValue {
    let object = if object.is_null() { js_sys::Object::new().into() } else { object };
    for (name, value) in fields {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    extend(JsValue::NULL, fields)
}

/// `cells` makes a column's `values`, given its numbers and its categories.
pub fn columns_to_js(columns: &[Column], cells: &dyn Fn(&[f64], &JsValue) -> JsValue) -> JsValue {
    let column = |Column { name, values, categories }: &Column| {
        let categories = to_js(categories);
        object(&[("name", name.into()), ("values", cells(values, &categories)), ("categories", categories)])
    };
    columns.iter().map(column).collect::<Array>().into()
}

pub fn report_to_js(PackedReport { json, probabilities }: &PackedReport) -> JsValue {
    let arrays: Array = probabilities.iter().map(|part| Float64Array::from(part.values())).collect();
    Array::of2(&json.into(), &arrays).into()
}

pub fn buffers(arrays: &[Float64Array]) -> Vec<Buffer> {
    arrays.iter().map(|array| array.to_vec().into()).collect()
}
