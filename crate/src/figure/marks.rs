//! The few kinds of thing that a figure holds. Colours are roles, which the theme resolves.

use serde::{Deserialize, Serialize};

/// In the axes' units.
pub type Point = [f64; 2];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mark {
    Lines { paths: Vec<Vec<Point>>, stroke: Stroke },
    Points { at: Vec<Point>, glyph: Glyph },
    Polygon { corners: Vec<Point>, ink: Ink, opacity: f64 },
    Label(Label),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ink {
    /// By the class's style.
    Class(usize),
    Paper,
    Text,
    Muted,
    Ghost,
    Faint,
    Accent,
    Danger,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    pub ink: Ink,
    pub width: f64,
    pub dashed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glyph {
    pub shape: Shape,
    pub ink: Ink,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// The marker of a class's style.
    Marker(usize),
    Dot,
    Ring,
    /// A translucent disc.
    Halo,
    /// A small cross at the upper right of a marker of this radius.
    Cross,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub at: Point,
    /// In CSS pixels, rightwards and downwards.
    pub offset: Point,
    pub text: String,
    pub align: Align,
    pub ink: Ink,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Centred, and reading upwards.
    Upright,
}

/// A legend's entry.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    pub swatch: Swatch,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Swatch {
    Glyph(Glyph),
    Line(Stroke),
    /// The shades of confidence.
    Shades,
    None,
}

/// A raster, run-length encoded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RegionGrid {
    pub width: usize,
    pub height: usize,
    /// Row after row: a cell, and the column where its run ends.
    pub runs: Vec<(u8, u16)>,
    /// Whether cells hold shades as well as classes.
    pub shaded: bool,
    /// Each class's style.
    pub styles: Vec<usize>,
}

impl RegionGrid {
    /// The style of cells that belong to no class.
    pub const BLANK: usize = usize::MAX;

    pub fn rows(&self) -> impl Iterator<Item = &[(u8, u16)]> {
        self.runs.split_inclusive(|&(_, end)| usize::from(end) == self.width)
    }
}

impl Stroke {
    pub const fn solid(ink: Ink, width: f64) -> Self {
        Self { ink, width, dashed: false }
    }

    pub const fn dashed(ink: Ink, width: f64) -> Self {
        Self { ink, width, dashed: true }
    }
}

impl Glyph {
    pub const fn of_class(style: usize, radius: f64) -> Self {
        Self { shape: Shape::Marker(style), ink: Ink::Class(style), radius }
    }

    pub const fn dot(ink: Ink, radius: f64) -> Self {
        Self { shape: Shape::Dot, ink, radius }
    }

    pub const fn halo(ink: Ink, radius: f64) -> Self {
        Self { shape: Shape::Halo, ink, radius }
    }

    pub const fn ring(ink: Ink, radius: f64) -> Self {
        Self { shape: Shape::Ring, ink, radius }
    }
}

impl Label {
    pub fn new(at: Point, text: String, align: Align) -> Self {
        Self { at, offset: [0.0; 2], text, align, ink: Ink::Text }
    }

    pub fn moved(self, right: f64, down: f64) -> Self {
        Self { offset: [right, down], ..self }
    }

    pub fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }
}
