//! One row of a grid.

use std::ops::Range;

use super::quote;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    pub outline: Outline,
    text: &'a str,
    bounds: &'a [u32],
}

/// What the search for the table asks of every row. It is kept, so that the search need not visit their text.
#[derive(Clone, Copy, Default)]
pub struct Outline {
    /// The first cell that is not empty.
    pub indent: u32,
    /// The first two bytes of that cell.
    pub opening: [u8; 2],
    extent: u32,
    pub storage: Storage,
}

/// How a row's cells lie in its text.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Storage {
    /// As in the file, with a delimiter or a line end after each.
    #[default]
    Line,
    /// The same, and some have quotes around them.
    QuotedLine,
    /// End to end.
    Copies,
}

impl Outline {
    /// `None` for an empty row.
    pub fn of(text: &str, bounds: &[u32], storage: Storage) -> Option<Self> {
        let row = Row::new(0, Self { storage, ..Self::default() }, text, bounds);
        let (indent, first) =
            row.cells().map(str::as_bytes).enumerate().find(|(_, cell)| !cell.is_empty())?;
        let last = (0..row.width()).rfind(|&column| !row.cell(column).is_empty())?;
        let opening = [first[0], first.get(1).copied().unwrap_or(0)];
        Some(Self { indent: indent as u32, opening, extent: last as u32 + 1, storage })
    }
}

impl<'a> Row<'a> {
    /// `bounds` are where each cell starts in `text`, and where one more would start.
    pub fn new(line: usize, outline: Outline, text: &'a str, bounds: &'a [u32]) -> Self {
        Self { line, outline, text, bounds }
    }

    pub fn width(self) -> usize {
        self.bounds.len() - 1
    }

    /// Without the spaces around it, and empty beyond the end of the row.
    #[inline(always)]
    pub fn cell(self, column: usize) -> &'a str {
        let (text, span) = self.span(column);
        match text[span.start..span.end] {
            [] => "",
            [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => &self.text[span],
            _ => trim(&self.text[span]),
        }
    }

    /// The text that holds the row, and the untrimmed cell's place in it, for a reader that looks beyond it.
    #[inline(always)]
    pub fn span(self, column: usize) -> (&'a [u8], Range<usize>) {
        let text = self.text.as_bytes();
        let Some(&[start, next]) = self.bounds.get(column..column + 2) else { return (text, 0..0) };
        let (start, next) = (start as usize, next as usize);
        let end = next - usize::from(self.outline.storage != Storage::Copies);
        if self.outline.storage == Storage::QuotedLine && text.get(start) == Some(&b'"') {
            return (text, start + 1..end - 1);
        }
        (text, start..end)
    }

    /// Brings the row's text into the processor's cache, which is quickest when done in order.
    #[inline(always)]
    pub fn prefetch(self) {
        let [start, .., end] = *self.bounds else { return };
        let bytes = self.text.as_bytes().get(start as usize..end as usize).unwrap_or_default();
        std::hint::black_box(bytes.iter().step_by(64).fold(0, |all, byte| all | byte));
    }

    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.width()).map(move |column| self.cell(column))
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The width without the empty cells at the end.
    pub fn extent(self) -> usize {
        self.outline.extent as usize
    }

    pub fn excerpt(self) -> String {
        quote(&self.filled().take(30).collect::<Vec<_>>().join(" "))
    }
}

/// Removes spaces of every kind, and the invisible marks that editors and exports leave.
#[cold]
fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}'))
}
