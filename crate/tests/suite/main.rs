//! Every test runs natively and, under wasm-pack, in a browser.

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

mod battery;
#[cfg(target_arch = "wasm32")]
mod canvas;
mod errors;
mod inside;
mod playback;
mod plots;
mod properties;
mod random;
mod reference;
mod studies;
mod support;
mod views;
