//! Between Rust's values and JavaScript's. Bulk numbers cross as typed arrays.

use js_sys::{Array, Float64Array, Reflect};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::data::Column;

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

pub fn columns_to_js(columns: &[Column]) -> JsValue {
    let column = |Column { name, values, categories }: &Column| {
        object(&[
            ("name", name.into()),
            ("values", Float64Array::from(&values[..]).into()),
            ("categories", to_js(categories)),
        ])
    };
    columns.iter().map(column).collect::<Array>().into()
}

pub fn buffers(arrays: &[Float64Array]) -> Vec<Vec<f64>> {
    arrays.iter().map(Float64Array::to_vec).collect()
}
