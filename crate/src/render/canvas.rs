//! A figure on a canvas, at the resolution of the device.

use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, IntoDrawingArea};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::Theme;
use super::draw::draw;
use super::pen::{Plotter, UNITS};
use crate::figure::{Figure, RegionGrid, Viewport};

pub fn to_canvas(figure: &Figure, theme: &Theme, canvas: &HtmlCanvasElement) -> Result<(), JsValue> {
    let viewport = figure.viewport;
    let (width, height) =
        (viewport.device_pixels(viewport.width) as u32, viewport.device_pixels(viewport.height) as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    let scale = viewport.ratio / UNITS;
    context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0)?;
    context.set_line_join("round");
    context.set_fill_style_str(&super::hex(theme.paper));
    context.fill_rect(0.0, 0.0, f64::from(width) / scale, f64::from(height) / scale);

    if let Some(grid) = &figure.regions {
        let area = figure.area();
        let [left, top, width, height] =
            [area.left, area.top, area.width, area.height].map(|length| viewport.device_pixels(length));
        let pixels = pixels(grid, width, height, theme);
        let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), width as u32)?;
        context.put_image_data(&image, left as f64, top as f64)?;
    }
    draw(figure, theme, &mut Plotter { area: drawing_area(canvas, viewport)?, font_scale: 1.0 });
    Ok(())
}

fn drawing_area(
    canvas: &HtmlCanvasElement,
    viewport: Viewport,
) -> Result<DrawingArea<CanvasBackend, Shift>, JsValue> {
    let whole = CanvasBackend::with_canvas_object(canvas.clone()).ok_or(JsValue::NULL)?.into_drawing_area();
    Ok(whole.shrink((0, 0), ((viewport.width * UNITS) as i32, (viewport.height * UNITS) as i32)))
}

/// The grid in RGBA. A preview's coarser grid is stretched to fit.
fn pixels(grid: &RegionGrid, width: usize, height: usize, theme: &Theme) -> Vec<[u8; 4]> {
    let palette: Vec<[u8; 4]> =
        theme.palette(grid).into_iter().map(|[red, green, blue]| [red, green, blue, 255]).collect();
    let rows: Vec<_> = grid.rows().collect();
    let mut pixels = vec![[0; 4]; width * height];
    for (y, line) in pixels.chunks_exact_mut(width).enumerate() {
        let mut left = 0;
        for &(cell, end) in rows[y * grid.height / height] {
            let (right, colour) = (usize::from(end) * width / grid.width, palette[usize::from(cell)]);
            let (blocks, rest) = line[left..right].as_chunks_mut::<4>();
            blocks.fill([colour, colour, colour, colour]);
            rest.fill(colour);
            left = right;
        }
    }
    pixels
}
