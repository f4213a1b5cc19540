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
    /// How many bytes follow each cell: 1 where the delimiters were kept, else 0.
    gap: u8,
}

impl Outline {
    /// `None` for an empty row.
    pub fn of(text: &str, bounds: &[u32], gap: u8) -> Option<Self> {
        let row = Row::new(0, Self { gap, ..Self::default() }, text, bounds);
        let is_filled = |&column: &usize| !row.cell(column).is_empty();
        let (indent, last) = ((0..row.width()).find(is_filled)?, (0..row.width()).rfind(is_filled)?);
        let first = row.cell(indent).as_bytes();
        let opening = [first[0], first.get(1).copied().unwrap_or(0)];
        Some(Self { indent: indent as u32, opening, extent: last as u32 + 1, gap })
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

    /// The grid's whole text and the untrimmed cell's place in it, for a reader that looks beyond the cell.
    #[inline(always)]
    pub fn span(self, column: usize) -> (&'a [u8], Range<usize>) {
        let span = match (self.bounds.get(column), self.bounds.get(column + 1)) {
            (Some(&start), Some(&next)) => start as usize..next as usize - usize::from(self.outline.gap),
            _ => 0..0,
        };
        (self.text.as_bytes(), span)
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
