//! The few strokes that figures need, on any plotters backend.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Rgb;
use crate::figure::{Align, FONT_SIZE, Point};

/// plotters has whole coordinates only, so it draws in units this much finer than a CSS pixel.
pub const UNITS: f64 = 16.0;

const FONT: &str = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";

/// Takes CSS pixels. A trait object, so that the drawing code is compiled once for all backends.
pub trait Pen {
    fn path(&mut self, points: &[Point], colour: Rgb, width: f64);
    fn polygon(&mut self, corners: &[Point], colour: Rgb, opacity: f64);
    fn circle(&mut self, centre: Point, radius: f64, colour: Rgb, opacity: f64, outline: Option<f64>);
    fn text(&mut self, text: &str, at: Point, align: Align, colour: Rgb);

    /// Draws the same thing at each place. It must stay within `reach` of there.
    fn repeat(&mut self, places: &[Point], reach: f64, draw: &dyn Fn(&mut dyn Pen, Point));
}

pub struct Plotter<B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    /// What the backend needs a font's size multiplied by.
    pub font_scale: f64,
}

fn units([x, y]: Point) -> (i32, i32) {
    ((x * UNITS).round() as i32, (y * UNITS).round() as i32)
}

fn style([red, green, blue]: Rgb, opacity: f64, outline: Option<f64>) -> ShapeStyle {
    ShapeStyle {
        color: RGBAColor(red, green, blue, opacity),
        filled: outline.is_none(),
        stroke_width: (outline.unwrap_or(0.0) * UNITS) as u32,
    }
}

// Neither backend can fail on finite coordinates, and half a picture is better than none.
impl<B: DrawingBackend> Pen for Plotter<B> {
    fn path(&mut self, points: &[Point], colour: Rgb, width: f64) {
        let points: Vec<_> = points.iter().copied().map(units).collect();
        let _ = self.area.draw(&PathElement::new(points, style(colour, 1.0, Some(width))));
    }

    fn polygon(&mut self, corners: &[Point], colour: Rgb, opacity: f64) {
        let _ = self.area.draw(&Polygon::new(
            corners.iter().copied().map(units).collect::<Vec<_>>(),
            style(colour, opacity, None),
        ));
    }

    fn circle(&mut self, centre: Point, radius: f64, colour: Rgb, opacity: f64, outline: Option<f64>) {
        let _ = self.area.draw(&Circle::new(
            units(centre),
            (radius * UNITS) as i32,
            style(colour, opacity, outline),
        ));
    }

    fn text(&mut self, text: &str, at: Point, align: Align, [red, green, blue]: Rgb) {
        let anchor = match align {
            Align::Left => HPos::Left,
            Align::Centre | Align::Upright => HPos::Center,
            Align::Right => HPos::Right,
        };
        let turn = if align == Align::Upright { FontTransform::Rotate270 } else { FontTransform::None };
        // A family parsed from its name would bring in the tables of Unicode's cases.
        let size = FONT_SIZE * UNITS * self.font_scale;
        let font = FontDesc::new(FontFamily::Name(FONT), size, FontStyle::Normal).transform(turn);
        let style = font.color(&RGBColor(red, green, blue)).pos(Pos::new(anchor, VPos::Center));
        // XML cannot hold control characters at all.
        let printable: String = text
            .chars()
            .map(|c| if c < ' ' || matches!(c, '\u{fffe}' | '\u{ffff}') { ' ' } else { c })
            .collect();
        let _ = self.area.draw_text(&printable, &style, units(at));
    }

    fn repeat(&mut self, places: &[Point], _: f64, draw: &dyn Fn(&mut dyn Pen, Point)) {
        places.iter().for_each(|&place| draw(self, place));
    }
}
