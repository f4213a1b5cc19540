//! What runs on the page's own thread: drawing, words, and other quick things.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::convert::{object, to_js};
use crate::data::Column;
use crate::experiment::parse_json;
use crate::figure::{Figure, Ink, Viewport};
use crate::render::{self, Rgb, Theme};
use crate::views::{remedies, sketch};
use crate::{engine, pace, text};

/// Colours as 0xRRGGBB: paper, text, accent, then classes. A negative one keeps the default.
#[wasm_bindgen]
pub struct Palette(Theme);

#[wasm_bindgen]
impl Palette {
    #[wasm_bindgen(constructor)]
    pub fn new(dark: bool, colours: &[i32]) -> Self {
        let given = |i: usize| -> Option<Rgb> {
            colours.get(i).filter(|&&rgb| rgb >= 0).map(|rgb| [16, 8, 0].map(|shift| (rgb >> shift) as u8))
        };
        let base = if dark { Theme::DARK } else { Theme::LIGHT };
        Self(Theme {
            paper: given(0).unwrap_or(base.paper),
            text: given(1).unwrap_or(base.text),
            accent: given(2).unwrap_or(base.accent),
            classes: (3..colours.len()).map(given).collect(),
        })
    }

    pub fn draw(&self, figure: &[u8], canvas: &HtmlCanvasElement) -> Result<(), JsValue> {
        Figure::from_bytes(figure).map_or(Ok(()), |figure| render::to_canvas(&figure, &self.0, canvas))
    }

    pub fn svg(&self, figure: &[u8]) -> Option<String> {
        Some(render::to_svg(&Figure::from_bytes(figure)?, &self.0))
    }

    /// A class's colour, and its marker as the points of an SVG polygon.
    pub fn marker(&self, style: usize) -> JsValue {
        let points: Vec<String> =
            render::marker(style).iter().map(|[x, y]| format!("{x:.2},{y:.2}")).collect();
        object(&[
            ("colour", render::hex(self.0.colour(Ink::Class(style))).into()),
            ("points", points.join(" ").into()),
        ])
    }
}

#[wasm_bindgen]
pub fn schema() -> JsValue {
    to_js(&engine::schema::schema())
}

#[wasm_bindgen(js_name = writeOut)]
pub fn write_out(experiment: &str) -> Result<String, JsError> {
    Ok(engine::write_out(&parse_json(experiment)?)?.to_string())
}

/// `values` alternates names and values.
#[wasm_bindgen]
pub fn message(key: &str, values: Vec<String>) -> String {
    let values: Vec<(&str, &dyn std::fmt::Display)> =
        values.as_chunks().0.iter().map(|[name, value]| (name.as_str(), value as _)).collect();
    text::fill(key, &values)
}

#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> u32 {
    // Short enough to read out to a class.
    getrandom::u32().unwrap_or_default() % 10_000
}

#[wasm_bindgen]
pub fn thumbnail(experiment: &str, width: f64, height: f64, ratio: f64) -> Result<Vec<u8>, JsError> {
    Ok(pace::finish(sketch::thumbnail(&parse_json(experiment)?, Viewport::new(width, height, ratio)))?
        .to_bytes())
}

/// A column's missing count and histogram.
#[wasm_bindgen]
pub fn profile(values: Vec<f64>, is_text: bool, width: f64, height: f64, ratio: f64) -> JsValue {
    let column = Column { name: String::new(), values, categories: is_text.then(Vec::new) };
    let histogram = sketch::histogram(&column, Viewport::new(width, height, ratio)).to_bytes();
    object(&[
        ("missing", column.missing().into()),
        ("histogram", js_sys::Uint8Array::from(&histogram[..]).into()),
    ])
}

#[wasm_bindgen(js_name = neededSteps)]
pub fn needed_steps(has_missing: bool, has_text: bool) -> Vec<String> {
    remedies::needed_steps(has_missing, has_text).into_iter().map(String::from).collect()
}
