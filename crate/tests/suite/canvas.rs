//! What really lands on a canvas.

use separatrix::figure::Viewport;
use separatrix::render::{Theme, to_canvas};
use serde_json::json;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::support::{check, figure};

#[check]
fn regions_have_the_legends_tints_at_any_pixel_ratio() {
    let data = json!({ "x": [[0, 0], [0, 1], [3, 0], [3, 1]], "y": ["A", "A", "B", "B"] });
    let mut surface =
        figure(json!({ "data": data, "model": { "type": "SVC", "kernel": "linear" } }), "surface");
    for (ratio, theme) in [(1.0, Theme::LIGHT), (1.5, Theme::DARK), (3.0, Theme::LIGHT)] {
        surface.viewport = Viewport::new(420.0, 360.0, ratio);
        let canvas: HtmlCanvasElement =
            web_sys::window().unwrap().document().unwrap().create_element("canvas").unwrap().unchecked_into();
        to_canvas(&surface, &theme, &canvas).unwrap();
        assert_eq!(f64::from(canvas.width()), 420.0 * ratio);

        let context: CanvasRenderingContext2d = canvas.get_context("2d").unwrap().unwrap().unchecked_into();
        let colour_at = |point| {
            let [x, y] = surface.projection()(point);
            context.get_image_data(x * ratio, y * ratio, 1.0, 1.0).unwrap().data()[..3].to_vec()
        };
        let tints = theme.palette(surface.regions.as_ref().unwrap());
        assert_eq!([colour_at([1.45, 0.5]), colour_at([1.55, 0.5])], [tints[0], tints[1]]);
        assert_eq!(colour_at([3.0, 1.0]), theme.colour(separatrix::figure::Ink::Class(1)));
    }
}
