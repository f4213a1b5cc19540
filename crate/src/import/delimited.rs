//! CSV, TSV and whitespace tables.

use std::io::Cursor;
use std::ops::Range;

use csv::{Position, Reader, StringRecord};
use memchr::{memchr, memchr_iter, memchr2};

use super::delimiter::{self, WHITESPACE};
use super::grid::{Grid, usual_width};
use super::{Options, Result, Table};
use crate::{error, limits, text};

pub fn read(text: &str, options: &Options, table: &mut Table) -> Result<Grid> {
    let (announced, text) = split_sep_line(text);
    let delimiter = match options.delimiter.or(announced) {
        Some(given) if given.is_ascii() && !"\"\r\n".contains(given) => given as u8,
        Some(_) => return Err(error!("options.delimiter", "import.bad_delimiter").into()),
        None => delimiter::detect(text),
    };
    table.settings.delimiter = Some(delimiter.into());
    let width = usual_width(delimiter::sample(text, delimiter).iter().map(StringRecord::len));

    let text = delimiter::prepare(text, delimiter);
    let mut reader = delimiter::reader(&text, delimiter);
    let mut grid = Grid::for_file_of(text.len());
    let mut record = StringRecord::new();
    let mut realigned = Vec::new();
    let (mut start, mut line) = (0, 1);
    while start < text.len() {
        // Most lines need only be cut at each delimiter, which is several times faster than parsing them.
        if let Some(content) = plain_line(&text[start..], delimiter, width)? {
            grid.push_line(line, content, delimiter)?;
            (start, line) = (start + content.len() + 1, line + 1);
            continue;
        }
        let source = parse_record(&mut reader, start, &mut record)?;
        let source = &text.as_bytes()[source];
        if start + source.len() == text.len() && has_open_quote(source, &record) {
            return Err(error!("", "import.open_quote", line = line).into());
        }
        let doubled_tabs = delimiter == b'\t' && has_doubled_tabs(&record, width);
        if doubled_tabs {
            realigned.push(line);
        }
        let skip_empty = doubled_tabs || delimiter == WHITESPACE;
        if skip_empty || memchr(b'"', record.as_slice().as_bytes()).is_some() {
            push_cells(&mut grid, &record, delimiter, skip_empty)?;
            grid.end_row(line)?;
        } else {
            grid.push_record(line, &record)?;
        }
        (start, line) = (start + source.len(), line + memchr_iter(b'\n', source).count());
    }
    if let Some(line) = realigned.first() {
        table.notes.push(text!("import.note.doubled_tabs", count = realigned.len(), line = line));
    }
    Ok(grid)
}

/// The first line of `text`, if it has no quotes and no delimiter that may be mere padding.
fn plain_line(text: &str, delimiter: u8, width: usize) -> Result<Option<&str>> {
    let (content, rest) = text.split_at(memchr2(b'\n', b'"', text.as_bytes()).unwrap_or(text.len()));
    let cells = || memchr_iter(delimiter, content.as_bytes()).count() + 1;
    if content.len() > limits::COLUMNS && delimiter != WHITESPACE {
        limits::check_shape("", 0, cells())?;
    }
    let may_be_padded = match delimiter {
        WHITESPACE => !content.is_empty(),
        b'\t' => cells() > width.max(1),
        _ => false,
    };
    Ok((!rest.starts_with('"') && !may_be_padded).then_some(content))
}

/// Parses the record that begins at `start`, and returns the bytes that it took.
fn parse_record(
    reader: &mut Reader<Cursor<&str>>,
    start: usize,
    record: &mut StringRecord,
) -> Result<Range<usize>> {
    let mut position = Position::new();
    position.set_byte(start as u64);
    let parsed = reader.seek(position).and_then(|()| reader.read_record(record));
    parsed.map_err(|cause| error!("", "import.damaged", cause = cause))?;
    Ok(start..reader.position().byte() as usize)
}

/// Excel's `sep=;` line. Its line end stays, so that the lines keep their numbers.
fn split_sep_line(text: &str) -> (Option<char>, &str) {
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(0));
    match first.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..] => (Some(char::from(*delimiter)), rest),
        _ => (None, text),
    }
}

/// A quote that is never closed swallows the rest of the file into one cell.
fn has_open_quote(source: &[u8], record: &StringRecord) -> bool {
    let quotes = source.iter().filter(|&&byte| byte == b'"').count();
    quotes % 2 == 1 && record.iter().next_back().is_some_and(|cell| cell.contains('\n'))
}

/// Tabs typed to line the columns up: the row is too long, and fits without its empty cells.
fn has_doubled_tabs(record: &StringRecord, width: usize) -> bool {
    let is_filled = |cell: &&str| !cell.trim().is_empty();
    record.len() > width
        && record.iter().skip(width).any(|cell| is_filled(&cell))
        && record.iter().filter(is_filled).count() == width
}

fn push_cells(grid: &mut Grid, record: &StringRecord, delimiter: u8, skip_empty: bool) -> Result<()> {
    let mut cells = record.iter();
    while let Some(cell) = cells.next() {
        if cell.as_bytes().first() == Some(&b' ') && cell.trim_start().starts_with('"') {
            grid.push(&unquote(cell.trim_start(), &mut cells, delimiter))?;
        } else if !(skip_empty && cell.trim().is_empty()) {
            grid.push(cell)?;
        }
    }
    Ok(())
}

/// The csv crate sees no quoting after a space, and so cuts `1, "Smith, Jo"` in three.
fn unquote<'a>(first: &str, rest: &mut impl Iterator<Item = &'a str>, delimiter: u8) -> String {
    let mut cell = first[1..].to_owned();
    while !cell.trim_end().ends_with('"')
        && let Some(next) = rest.next()
    {
        cell.push(delimiter.into());
        cell.push_str(next);
    }
    cell.trim_end().strip_suffix('"').unwrap_or(&cell).replace("\"\"", "\"")
}
