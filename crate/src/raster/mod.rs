//! Grids of pixels, and the plane in feature space that they stand for.

mod outline;
mod plane;
mod warp;

pub use outline::outlines;
pub use plane::Plane;
pub use warp::{Limits, Warp};

/// One byte a pixel, top row first.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<u8>,
}

/// A rectangle of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tile {
    pub left: usize,
    pub right: usize,
    pub top: usize,
    pub bottom: usize,
}

/// Turns a prediction into a pixel's byte.
#[derive(Clone, Debug)]
pub struct Grading {
    /// The data set's index for each of the model's classes.
    pub classes: Vec<usize>,
    /// The confidences at which the shade steps up. With them, a byte is `class × SHADES + shade`.
    pub cuts: Option<[f64; SHADES - 1]>,
    pub threshold: Option<Threshold>,
}

/// One class is predicted wherever its strength reaches a value, and the strongest other class elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threshold {
    /// Among the model's own classes.
    pub class: usize,
    pub least: f64,
}

impl Threshold {
    /// Three votes in ten reach 0.3, however they were added up.
    pub fn new(class: usize, value: f64) -> Self {
        Self { class, least: value - 1e-12 }
    }
}

pub const SHADES: usize = 5;

impl Grading {
    #[inline]
    pub fn cell(&self, class: usize, confidence: impl FnOnce() -> f64) -> u8 {
        let class = self.classes[class];
        match self.cuts {
            None => class as u8,
            Some(cuts) => {
                let confidence = confidence();
                (class * SHADES + cuts.iter().filter(|&&cut| confidence >= cut).count()) as u8
            }
        }
    }
}

impl Raster {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, cells: vec![0; width * height] }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, row: usize, cell: u8) {
        self.cells[row * self.width + column] = cell;
    }

    pub fn fill(&mut self, tile: Tile, cell: u8) {
        let four = u32::from(cell) * 0x0101_0101;
        let sixteen: [u8; 16] = wide::bytemuck::cast([four, four, four, four]);
        for row in tile.top..tile.bottom {
            let span = &mut self.cells[row * self.width..][tile.left..tile.right];
            // A plain fill leaves the wasm module, which costs more than a short span does.
            if span.len() > 256 {
                span.fill(cell);
            } else if !(stamp(span, sixteen) || stamp(span, four.to_le_bytes()) || span.is_empty()) {
                (span[0], span[span.len() / 2], span[span.len() - 1]) = (cell, cell, cell);
            }
        }
    }

    /// Each row as (cell, end column) pairs.
    pub fn runs(&self) -> Vec<(u8, u16)> {
        let mut runs = Vec::new();
        for row in (0..self.height).map(|row| self.row(row)) {
            differences(&row[..self.width - 1], &row[1..], |column| {
                runs.push((row[column], column as u16 + 1))
            });
            runs.push((row[self.width - 1], self.width as u16));
        }
        runs
    }
}

/// Fills a span with overlapping stores of N bytes, if it is long enough for one.
#[inline(always)]
fn stamp<const N: usize>(span: &mut [u8], bytes: [u8; N]) -> bool {
    let Some(last) = span.last_chunk_mut() else { return false };
    *last = bytes;
    for block in span.as_chunks_mut().0 {
        *block = bytes;
    }
    true
}

/// Visits the places where two rows differ, skipping equal stretches sixteen bytes at a time.
#[inline(always)]
fn differences(a: &[u8], b: &[u8], mut visit: impl FnMut(usize)) {
    let (a_blocks, b_blocks) = (a.as_chunks::<16>().0, b[..a.len()].as_chunks::<16>().0);
    for block in 0..a_blocks.len() {
        let same = wide::u8x16::from_array(a_blocks[block]).simd_eq(wide::u8x16::from_array(b_blocks[block]));
        let mut different = !same.to_bitmask() & 0xffff;
        while different != 0 {
            visit(block * 16 + different.trailing_zeros() as usize);
            different &= different - 1;
        }
    }
    (a_blocks.len() * 16..a.len()).filter(|&i| a[i] != b[i]).for_each(visit);
}

impl Tile {
    pub fn width(self) -> usize {
        self.right - self.left
    }

    pub fn height(self) -> usize {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    pub fn split_at_column(self, column: usize) -> [Self; 2] {
        let column = column.clamp(self.left, self.right);
        [Self { right: column, ..self }, Self { left: column, ..self }]
    }

    pub fn split_at_row(self, row: usize) -> [Self; 2] {
        let row = row.clamp(self.top, self.bottom);
        [Self { bottom: row, ..self }, Self { top: row, ..self }]
    }

    /// Cuts across the longer side.
    pub fn halves(self) -> [Self; 2] {
        if self.width() >= self.height() {
            self.split_at_column(self.left.midpoint(self.right))
        } else {
            self.split_at_row(self.top.midpoint(self.bottom))
        }
    }
}
