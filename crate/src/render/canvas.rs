//! A figure on a canvas, at the resolution of the device.

use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, IntoDrawingArea};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::Theme;
use super::bitmap::{Bitmap, opaque};
use super::draw::Drawing;
use super::pen::{Plotter, UNITS};
use crate::figure::{Figure, Mark, Viewport};

const CROWD: usize = 300;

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
    // Regions, and a crowd of markers with the lines beneath it, are quicker in memory than on the canvas.
    let is_plain = |mark: &&Mark| matches!(mark, Mark::Points { .. } | Mark::Lines { .. });
    let (plain, rest) = figure.marks.split_at(figure.marks.iter().take_while(is_plain).count());
    let markers = |mark: &Mark| if let Mark::Points { at, .. } = mark { at.len() } else { 0 };
    let mut plotter = Plotter { area: drawing_area(canvas, viewport)?, font_scale: 1.0 };
    if figure.regions.is_none() && plain.iter().map(markers).sum::<usize>() < CROWD {
        context.set_fill_style_str(&super::hex(theme.paper));
        context.fill_rect(0.0, 0.0, f64::from(width) / scale, f64::from(height) / scale);
        Drawing::new(figure, theme, &mut plotter).whole();
        return Ok(());
    }
    let mut bitmap = Bitmap::new(width as usize, height as usize, viewport.ratio);
    tint(&mut bitmap, figure, theme);
    Drawing::new(figure, theme, &mut bitmap).beneath(plain);
    let bytes = Clamped(wide::bytemuck::cast_slice(&bitmap.pixels));
    context.put_image_data(&ImageData::new_with_u8_clamped_array(bytes, width)?, 0.0, 0.0)?;
    Drawing::new(figure, theme, &mut plotter).above(rest);
    Ok(())
}

fn drawing_area(
    canvas: &HtmlCanvasElement,
    viewport: Viewport,
) -> Result<DrawingArea<CanvasBackend, Shift>, JsValue> {
    let whole = CanvasBackend::with_canvas_object(canvas.clone()).ok_or(JsValue::NULL)?.into_drawing_area();
    Ok(whole.shrink((0, 0), ((viewport.width * UNITS) as i32, (viewport.height * UNITS) as i32)))
}

/// Paper, and any regions on it. A preview's coarser grid is stretched to fit.
fn tint(bitmap: &mut Bitmap, figure: &Figure, theme: &Theme) {
    let area = figure.area();
    let [left, top, width, height] =
        [area.left, area.top, area.width, area.height].map(|length| figure.viewport.device_pixels(length));
    let regions =
        figure.regions.as_ref().map(|grid| (grid, theme.palette(grid), Vec::from_iter(grid.rows())));
    for (y, line) in bitmap.pixels.chunks_exact_mut(bitmap.width.max(1)).enumerate() {
        let mut done = 0;
        let mut fill_to = |end: usize, colour| {
            let (end, colour) = (end.min(line.len()), opaque(colour));
            let (blocks, rest) = line[done..end].as_chunks_mut::<4>();
            for block in blocks {
                *block = wide::u32x4::from([colour, colour, colour, colour]).to_array();
            }
            rest.fill(colour);
            done = end;
        };
        if let Some((grid, palette, rows)) = regions.as_ref().filter(|_| (top..top + height).contains(&y)) {
            fill_to(left, theme.paper);
            for &(cell, end) in rows[(y - top) * grid.height / height] {
                fill_to(left + usize::from(end) * width / grid.width, palette[usize::from(cell)]);
            }
        }
        fill_to(usize::MAX, theme.paper);
    }
}
