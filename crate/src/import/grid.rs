//! Rows of text cells, kept end to end in one string so that a cell costs no allocation.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::{Kind, Result, quote};
use crate::{error, limits};

/// Titles and headers are looked for in this many rows, which do not count towards the limit.
pub const PREAMBLE_ROWS: usize = 100;

pub struct Grid {
    text: String,
    /// Where each cell starts in `text`, and where the last one ends.
    bounds: Vec<u32>,
    /// Each row's line in the file, and its cells.
    rows: Vec<(usize, Range<usize>)>,
    most_text: usize,
    /// The columns' names and kinds, in a format that declares them.
    pub declared: Vec<(String, Kind)>,
}

impl Grid {
    pub fn for_file_of(bytes: usize) -> Self {
        // Shared strings and sparse rows let a small file repeat a long text without end.
        let most_text = bytes.saturating_mul(20).clamp(2 * limits::CELLS, 4 * limits::FILE_BYTES);
        Self { text: String::new(), bounds: vec![0], rows: Vec::new(), most_text, declared: Vec::new() }
    }

    /// Adds a cell to the open row, without the spaces around it.
    pub fn push(&mut self, cell: &str) -> Result<()> {
        if cell.is_ascii() {
            self.text.push_str(trim(cell));
        } else {
            // An accent may be stored with its letter or after it; both must give one category.
            self.text.extend(trim(cell).nfc());
        }
        if self.text.len() > self.most_text {
            return Err(error!("", "import.expands").into());
        }
        self.bounds.push(self.text.len() as u32);
        Ok(())
    }

    /// The cells of the row that is being filled.
    pub fn open_cells(&self) -> Range<usize> {
        self.rows.last().map_or(0, |(_, cells)| cells.end)..self.bounds.len() - 1
    }

    /// Closes the open row, or forgets it if it is empty.
    pub fn end_row(&mut self, line: usize) -> Result<()> {
        let cells = self.open_cells();
        if self.bounds[cells.start] == self.bounds[cells.end] {
            self.bounds.truncate(cells.start + 1);
            return Ok(());
        }
        limits::check_shape("", self.rows.len().saturating_sub(PREAMBLE_ROWS), cells.len())?;
        self.rows.push((line, cells));
        Ok(())
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|(line, cells)| Row {
            line: *line,
            text: &self.text,
            bounds: &self.bounds[cells.start..=cells.end],
        })
    }
}

/// Removes spaces of every kind, and the invisible marks that editors and exports leave.
fn trim(cell: &str) -> &str {
    match cell.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => cell.trim_matches(|c: char| c.is_whitespace() || "\0\u{1a}\u{200b}\u{200e}\u{feff}".contains(c)),
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    text: &'a str,
    bounds: &'a [u32],
}

impl<'a> Row<'a> {
    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// Empty beyond the end of the row.
    pub fn cell(self, column: usize) -> &'a str {
        match self.bounds.get(column..column + 2) {
            Some(&[start, end]) => &self.text[start as usize..end as usize],
            _ => "",
        }
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator {
        (0..self.width()).map(move |column| self.cell(column))
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The width without the empty cells at the end.
    pub fn extent(self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn excerpt(self) -> String {
        quote(&self.filled().take(30).collect::<Vec<_>>().join(" "))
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
