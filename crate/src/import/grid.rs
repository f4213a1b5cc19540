//! Rows of text cells, kept end to end in one string so that a cell costs no allocation.

use std::ops::Range;

use csv::StringRecord;
use wide::u8x16;

use super::row::{Outline, Row};
use super::{Kind, Result};
use crate::{error, limits};

/// Titles and headers are looked for in this many rows, which do not count towards the limit.
pub const PREAMBLE_ROWS: usize = 100;

pub struct Grid {
    text: String,
    /// Where each cell starts in `text`, and where the next would start.
    bounds: Vec<u32>,
    rows: Vec<Entry>,
    most_text: usize,
    /// The columns' names and kinds, in a format that declares them.
    pub declared: Vec<(String, Kind)>,
}

struct Entry {
    line: usize,
    cells: Range<usize>,
    outline: Outline,
}

impl Grid {
    pub fn for_file_of(bytes: usize) -> Self {
        // Shared strings and sparse rows let a small file repeat a long text without end.
        let most_text = bytes.saturating_mul(20).clamp(2 * limits::CELLS, 4 * limits::FILE_BYTES);
        let text = String::with_capacity(bytes + 1);
        Self { text, bounds: vec![0], rows: Vec::new(), most_text, declared: Vec::new() }
    }

    /// Adds a cell to the open row.
    pub fn push(&mut self, cell: &str) -> Result<()> {
        if self.text.len() + cell.len() > self.most_text {
            return Err(error!("", "import.expands").into());
        }
        self.text.push_str(cell);
        self.bounds.push(self.text.len() as u32);
        Ok(())
    }

    /// The cells of the row that is being filled.
    pub fn open_cells(&self) -> Range<usize> {
        self.rows.last().map_or(0, |row| row.cells.end)..self.bounds.len() - 1
    }

    pub fn end_row(&mut self, line: usize) -> Result<()> {
        self.keep_unless_empty(line, 0)
    }

    /// Adds a whole row with one copy.
    pub fn push_record(&mut self, line: usize, record: &StringRecord) -> Result<()> {
        let start = self.text.len();
        self.text.push_str(record.as_slice());
        let cells = (0..record.len()).filter_map(|column| record.range(column));
        self.bounds.extend(cells.map(|cell| (start + cell.end) as u32));
        self.end_row(line)
    }

    /// Adds a line that has no quotes, and finds its delimiters sixteen bytes at a time.
    pub fn push_line(&mut self, line: usize, content: &str, delimiter: u8) -> Result<()> {
        let mut start = self.text.len() as u32;
        let (blocks, rest) = content.as_bytes().as_chunks::<16>();
        let mut last = [b'\n'; 16];
        last[..rest.len()].copy_from_slice(rest);
        for block in blocks.iter().chain([&last]) {
            let mut found = u8x16::from_array(*block).simd_eq(u8x16::splat(delimiter)).to_bitmask();
            while found != 0 {
                self.bounds.push(start + found.trailing_zeros() + 1);
                found &= found - 1;
            }
            start += 16;
        }
        self.text.push_str(content);
        self.text.push('\n');
        self.bounds.push(self.text.len() as u32);
        self.keep_unless_empty(line, 1)
    }

    fn keep_unless_empty(&mut self, line: usize, gap: u8) -> Result<()> {
        let cells = self.open_cells();
        let Some(outline) = Outline::of(&self.text, &self.bounds[cells.start..], gap) else {
            self.text.truncate(self.bounds[cells.start] as usize);
            self.bounds.truncate(cells.start + 1);
            return Ok(());
        };
        limits::check_shape("", self.rows.len().saturating_sub(PREAMBLE_ROWS), cells.len())?;
        self.rows.push(Entry { line, cells, outline });
        Ok(())
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows.iter().map(|Entry { line, cells, outline }| {
            Row::new(*line, *outline, &self.text, &self.bounds[cells.start..cells.end + 1])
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
