//! Where things go. It needs no browser, so a worker can paint regions at the very size that they are shown.

use serde::{Deserialize, Serialize};

use super::{Figure, Key, Point, Swatch, Ticks};
use crate::{limits, text};

pub const FONT_SIZE: f64 = 12.0;
pub const LEGEND_LINE: f64 = 19.0;
const MOST_LEGEND_LINES: usize = 4;
const TITLE_ROOM: f64 = 19.0;
const HEADING_ROOM: f64 = 24.0;

/// A size in CSS pixels, and how many device pixels there are to one of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    pub width: f64,
    pub height: f64,
    pub ratio: f64,
}

/// A rectangle in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Area {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Viewport {
    /// Brings any size within what can be drawn.
    pub fn new(width: f64, height: f64, ratio: f64) -> Self {
        let side = |length: f64| if length >= 16.0 { length.min(limits::RASTER_SIDE as f64) } else { 16.0 };
        let (width, height) = (side(width), side(height));
        let sharpest = (limits::RASTER_SIDE as f64 / width.max(height)).min((16e6 / (width * height)).sqrt());
        Self { width, height, ratio: if ratio >= 0.25 { ratio } else { 1.0 }.min(sharpest) }
    }

    pub fn with_height(self, height: f64) -> Self {
        Self::new(self.width, height, self.ratio)
    }

    pub fn device_pixels(self, length: f64) -> usize {
        (length * self.ratio).round() as usize
    }
}

/// An estimate for system fonts. Only a browser's main thread could measure.
pub fn text_width(text: &str) -> f64 {
    let ems = |character: char| match character {
        'i' | 'l' | 'j' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '(' | ')' | '/' | 'I' | '-' => 0.33,
        'm' | 'w' | 'M' | 'W' | '%' | '…' => 0.9,
        'A'..='Z' => 0.67,
        '\u{2e80}'.. => 1.0,
        _ => 0.58,
    };
    text.chars().map(ems).sum::<f64>() * FONT_SIZE
}

/// Shortens a text until it fits a width.
pub fn fit_text(whole: &str, width: f64) -> String {
    let most = whole.chars().count().min(160);
    let fitting =
        (2..=most).rev().map(|length| text::shorten(whole, length)).find(|short| text_width(short) <= width);
    fitting.unwrap_or_else(|| text::shorten(whole, 2))
}

impl Swatch {
    /// With the gap before its label.
    pub fn width(self) -> f64 {
        match self {
            Swatch::Glyph(_) => 17.0,
            Swatch::Line(_) => 23.0,
            Swatch::Shades => 56.0,
            Swatch::None => 0.0,
        }
    }
}

impl Figure {
    /// Grows to make room, so that the plot keeps its size.
    pub fn titled(mut self, title: &str) -> Self {
        self.title = fit_text(title, self.viewport.width - 8.0);
        self.viewport.height += self.heading_room();
        self
    }

    pub fn heading_room(&self) -> f64 {
        if self.title.is_empty() { 0.0 } else { HEADING_ROOM }
    }

    /// The legend above the plot: each key with its left edge and its line. Keys that do not fit give way to "…".
    pub fn legend_layout(&self) -> Vec<(Key, f64, usize)> {
        let (start, end) = (4.0, self.viewport.width);
        let (mut placed, mut left, mut line) = (Vec::new(), start, 0);
        for key in &self.legend {
            let label = fit_text(&key.label, end - start - key.swatch.width());
            let width = key.swatch.width() + text_width(&label);
            if left > start && left + width > end {
                if line + 1
                    == MOST_LEGEND_LINES.max((self.viewport.height - self.heading_room()) as usize / 80)
                {
                    placed.push((
                        Key { swatch: Swatch::None, label: "…".into() },
                        left.min(end - 12.0),
                        line,
                    ));
                    break;
                }
                (left, line) = (start, line + 1);
            }
            placed.push((Key { swatch: key.swatch, label }, left, line));
            left += width + 12.0;
        }
        placed
    }

    /// The plot proper, with its edges on device pixels.
    pub fn area(&self) -> Area {
        let Viewport { width, height, ratio } = self.viewport;
        let title = |title: &str| if title.is_empty() { 0.0 } else { TITLE_ROOM };
        let (has_x, has_y) = (self.x.ticks != Ticks::Hidden, self.y.ticks != Ticks::Hidden);
        let legend = self.legend_layout().last().map(|(_, _, line)| (line + 1) as f64 * LEGEND_LINE + 6.0);
        let left = if has_y {
            (self.y.label_width() + 7.0 + title(&self.y.title)).min(width / 2.0)
        } else if has_x {
            12.0
        } else {
            0.0
        };
        let right = width - self.right_margin.max(if has_x { 12.0 } else { 0.0 });
        let top = self.heading_room() + legend.unwrap_or(if has_y { 8.0 } else { 0.0 });
        let bottom = height - if has_x { 20.0 + title(&self.x.title) } else { 0.0 };
        let snap = |edge: f64| (edge * ratio).round() / ratio;
        let (left, top) = (snap(left), snap(top));
        Area { left, top, width: snap((right - left).max(4.0)), height: snap((bottom - top).max(4.0)) }
    }

    /// Converts points to CSS pixels.
    pub fn projection(&self) -> impl Fn(Point) -> Point + '_ {
        let area = self.area();
        move |[x, y]| {
            [area.left + self.x.share(x) * area.width, area.top + (1.0 - self.y.share(y)) * area.height]
        }
    }
}
