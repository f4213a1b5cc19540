//! Rows of text cells. A cell is a place in the file's text or in one string of copies, and costs no allocation.

use std::ops::Range;

use super::line;
use super::row::{Outline, Row, Storage};
use super::{Kind, Result};
use crate::{error, limits};

/// Titles and headers are looked for in this many rows, which do not count towards the limit.
pub const PREAMBLE_ROWS: usize = 100;

pub struct Grid<'a> {
    source: &'a str,
    /// The cells that do not stand in `source` as they are, end to end.
    copies: String,
    /// For each row: where each cell starts in its text, and where one more would start.
    bounds: Vec<u32>,
    /// Where the row that is being filled starts in `bounds`.
    open: usize,
    rows: Vec<Entry>,
    most_text: usize,
    /// The columns' names and kinds, in a format that declares them.
    pub declared: Vec<(String, Kind)>,
}

struct Entry {
    line: usize,
    bounds: Range<usize>,
    outline: Outline,
}

impl<'a> Grid<'a> {
    pub fn for_file_of(bytes: usize) -> Self {
        // Shared strings and sparse rows let a small file repeat a long text without end.
        let most_text = bytes.saturating_mul(20).clamp(2 * limits::CELLS, 4 * limits::FILE_BYTES);
        let (copies, bounds, rows, declared) = Default::default();
        Self { source: "", copies, bounds, open: 0, rows, most_text, declared }
    }

    /// A grid whose rows may be lines of `source`.
    pub fn over(source: &'a str) -> Self {
        Self { source, ..Self::for_file_of(source.len()) }
    }

    /// Adds a copy of the cell to the open row.
    pub fn push(&mut self, cell: &str) -> Result<()> {
        if self.copies.len() + cell.len() > self.most_text {
            return Err(error!("", "import.expands").into());
        }
        self.bounds.push(self.copies.len() as u32);
        self.copies.push_str(cell);
        Ok(())
    }

    /// How many cells the open row has.
    pub fn open_cells(&self) -> usize {
        self.bounds.len() - self.open
    }

    pub fn end_row(&mut self, line: usize) -> Result<()> {
        self.bounds.push(self.copies.len() as u32);
        self.keep_unless_empty(line, Storage::Copies)
    }

    /// Adds this part of the source as a row, unless its quotes need a parser. Returns whether it did.
    pub fn push_line(&mut self, line: usize, span: Range<usize>, delimiter: u8) -> Result<bool> {
        let storage = line::cut(self.source.as_bytes(), span.start, span.end, delimiter, &mut self.bounds);
        match storage {
            Some(storage) => self.keep_unless_empty(line, storage)?,
            None => self.bounds.truncate(self.open),
        }
        Ok(storage.is_some())
    }

    fn keep_unless_empty(&mut self, line: usize, storage: Storage) -> Result<()> {
        let bounds = self.open..self.bounds.len();
        let Some(outline) = Outline::of(self.text(storage), &self.bounds[bounds.clone()], storage) else {
            if storage == Storage::Copies {
                self.copies.truncate(self.bounds[self.open] as usize);
            }
            self.bounds.truncate(self.open);
            return Ok(());
        };
        limits::check_shape("", self.rows.len().saturating_sub(PREAMBLE_ROWS), bounds.len() - 1)?;
        self.open = bounds.end;
        self.rows.push(Entry { line, bounds, outline });
        Ok(())
    }

    fn text(&self, storage: Storage) -> &str {
        if storage == Storage::Copies { &self.copies } else { self.source }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|Entry { line, bounds, outline }| {
            Row::new(*line, *outline, self.text(outline.storage), &self.bounds[bounds.clone()])
        })
    }
}

/// The width that most rows have; of equally common ones, the widest.
pub fn usual_width(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts = vec![0; limits::COLUMNS + 2];
    for width in widths {
        counts[width.min(limits::COLUMNS + 1)] += 1;
    }
    (0..counts.len()).filter(|&width| counts[width] > 0).max_by_key(|&width| counts[width]).unwrap_or(0)
}

/// The lines that are neither blank nor comments, each with its number.
pub fn content_lines(text: &str, comment_mark: char) -> impl Iterator<Item = (usize, &str)> + Clone {
    let numbered = (1..).zip(text.lines().map(str::trim));
    numbered.filter(move |(_, line)| !line.is_empty() && !line.starts_with(comment_mark))
}
