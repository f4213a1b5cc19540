//! The choice of language.

use wasm_bindgen::prelude::*;

use crate::text;

#[wasm_bindgen]
pub fn learn(catalogue: &str) {
    text::learn(catalogue);
}

#[wasm_bindgen]
pub fn translate(is_on: bool) {
    text::translate(is_on);
}
