//! A picture as plain data. Views make figures in a worker; the renderer draws them on the page or as SVG.

mod axis;
mod layout;
mod marks;

use serde::{Deserialize, Serialize};

pub use axis::{Axis, Ticks};
pub use layout::{Area, FONT_SIZE, LEGEND_LINE, Viewport, fit_text, text_width};
pub use marks::{Align, Glyph, Ink, Key, Label, Mark, Point, RegionGrid, Shape, Stroke, Swatch};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    pub viewport: Viewport,
    /// Only a saved figure has one. A page has a heading instead.
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Room right of the plot, for labels.
    pub right_margin: f64,
    pub legend: Vec<Key>,
    /// Fills the plot, behind the marks.
    pub regions: Option<RegionGrid>,
    /// From back to front.
    pub marks: Vec<Mark>,
}

impl Figure {
    pub fn new(viewport: Viewport, x: Axis, y: Axis) -> Self {
        Self {
            viewport,
            title: String::new(),
            x,
            y,
            right_margin: 0.0,
            legend: Vec::new(),
            regions: None,
            marks: Vec::new(),
        }
    }

    /// A drawing with no axes, whose coordinates are CSS pixels from the top left.
    pub fn diagram(viewport: Viewport) -> Self {
        Self::new(viewport, Axis::hidden(0.0, viewport.width), Axis::hidden(viewport.height, 0.0))
    }

    pub fn lines(&mut self, paths: Vec<Vec<Point>>, stroke: Stroke) {
        self.marks.push(Mark::Lines { paths, stroke });
    }

    pub fn line(&mut self, path: Vec<Point>, stroke: Stroke) {
        self.lines(vec![path], stroke);
    }

    pub fn points(&mut self, at: Vec<Point>, glyph: Glyph) {
        // Points that look alike are drawn once and copied.
        match self.marks.last_mut() {
            Some(Mark::Points { at: earlier, glyph: same }) if *same == glyph => earlier.extend(at),
            _ => self.marks.push(Mark::Points { at, glyph }),
        }
    }

    pub fn polygon(&mut self, corners: Vec<Point>, ink: Ink, opacity: f64) {
        self.marks.push(Mark::Polygon { corners, ink, opacity });
    }

    pub fn rectangle(&mut self, from: Point, to: Point, ink: Ink, opacity: f64) {
        self.polygon(corners(from, to)[..4].to_vec(), ink, opacity);
    }

    pub fn label(&mut self, label: Label) {
        self.marks.push(Mark::Label(label));
    }

    pub fn vertical_rule(&mut self, x: f64, stroke: Stroke) {
        self.line(vec![[x, self.y.start()], [x, self.y.end()]], stroke);
    }

    pub fn horizontal_rule(&mut self, y: f64, stroke: Stroke) {
        self.line(vec![[self.x.start(), y], [self.x.end(), y]], stroke);
    }

    pub fn key(&mut self, swatch: Swatch, label: String) {
        self.legend.push(Key { swatch, label });
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap_or_default()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

/// A rectangle as a closed path.
pub fn corners([x0, y0]: Point, [x1, y1]: Point) -> Vec<Point> {
    vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]
}
