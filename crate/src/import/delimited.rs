//! CSV, TSV and whitespace tables.

use std::io::Cursor;
use std::ops::Range;

use csv::{Position, Reader, StringRecord};
use memchr::{memchr, memchr_iter};

use super::delimiter::{self, WHITESPACE};
use super::grid::{Grid, usual_width};
use super::{Options, Result, Table};
use crate::{error, text};

/// No row is this long, and a line is cut into cells before they can be counted.
const LINE_BYTES: usize = 5_000_000;

pub fn read<'a>(text: &'a str, options: &Options, table: &mut Table) -> Result<Grid<'a>> {
    let (announced, text) = split_sep_line(text);
    let delimiter = match options.delimiter.or(announced) {
        Some(given) if given.is_ascii() && !"\"\r\n".contains(given) => given as u8,
        Some(_) => return Err(error!("options.delimiter", "import.bad_delimiter").into()),
        None => delimiter::detect(text),
    };
    table.settings.delimiter = Some(delimiter.into());
    let width = usual_width(delimiter::sample(text, delimiter).iter().map(StringRecord::len));

    let mut grid = Grid::over(text);
    let text = delimiter::prepare(text, delimiter);
    let mut reader = delimiter::reader(&text, delimiter);
    let mut record = StringRecord::new();
    let (mut realigned, mut multiline) = (Vec::new(), Vec::new());
    let (mut start, mut line) = (0, 1);
    while let Some(blank_lines) = text.as_bytes()[start..].iter().position(|&byte| byte != b'\n') {
        (start, line) = (start + blank_lines, line + blank_lines);
        let content = first_line(&text[start..], line)?;
        let span = start..start + content.len();
        if !may_be_padded(content, delimiter, width) && grid.push_line(line, span, delimiter)? {
            start += content.len();
            continue;
        }
        let source = &text[parse_record(&mut reader, start, &mut record)?];
        let spans_lines = source.len() > content.len() + 1;
        if spans_lines && delimiter == b'\t' && source.lines().all(|row| cell_count(row, delimiter) == width)
        {
            // Tab-separated text is often written without quoting, so its quotes need not pair up.
            for (line, row) in (line..).zip(source.lines()) {
                row.split('\t').try_for_each(|cell| grid.push(cell))?;
                grid.end_row(line)?;
            }
        } else if start + source.len() == text.len() && has_open_quote(source, &record) {
            return Err(error!("", "import.open_quote", line = line).into());
        } else {
            let doubled_tabs = delimiter == b'\t' && has_doubled_tabs(&record, width);
            realigned.extend(doubled_tabs.then_some(line));
            multiline.extend(spans_lines.then_some(line));
            push_record(&mut grid, line, &record, delimiter, doubled_tabs || delimiter == WHITESPACE)?;
        }
        (start, line) = (start + source.len(), line + cell_count(source, b'\n') - 1);
    }
    for (note, lines) in [("import.note.doubled_tabs", realigned), ("import.note.multiline", multiline)] {
        table.notes.extend(lines.first().map(|line| text!(note, count = lines.len(), line = line)));
    }
    Ok(grid)
}

fn first_line(text: &str, line: usize) -> Result<&str> {
    match memchr(b'\n', text.as_bytes()).unwrap_or(text.len()) {
        length if length > LINE_BYTES => {
            Err(error!("", "import.long_line", line = line, limit = LINE_BYTES / 1_000_000).into())
        }
        length => Ok(&text[..length]),
    }
}

fn cell_count(content: &str, delimiter: u8) -> usize {
    memchr_iter(delimiter, content.as_bytes()).count() + 1
}

/// Whether some of the line's delimiters may be mere padding.
fn may_be_padded(content: &str, delimiter: u8, width: usize) -> bool {
    delimiter == WHITESPACE || (delimiter == b'\t' && cell_count(content, delimiter) > width)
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
fn has_open_quote(source: &str, record: &StringRecord) -> bool {
    let quotes = source.bytes().filter(|&byte| byte == b'"').count();
    quotes % 2 == 1 && record.iter().next_back().is_some_and(|cell| cell.contains('\n'))
}

/// Tabs typed to line the columns up: the row is too long, and fits without its empty cells.
fn has_doubled_tabs(record: &StringRecord, width: usize) -> bool {
    let is_filled = |cell: &&str| !cell.trim().is_empty();
    record.len() > width
        && record.iter().skip(width).any(|cell| is_filled(&cell))
        && record.iter().filter(is_filled).count() == width
}

fn push_record(
    grid: &mut Grid,
    line: usize,
    record: &StringRecord,
    delimiter: u8,
    skip_empty: bool,
) -> Result<()> {
    let mut cells = record.iter();
    while let Some(cell) = cells.next() {
        if cell.as_bytes().first() == Some(&b' ') && cell.trim_start().starts_with('"') {
            grid.push(&unquote(cell.trim_start(), &mut cells, delimiter))?;
        } else if !(skip_empty && cell.trim().is_empty()) {
            grid.push(cell)?;
        }
    }
    grid.end_row(line)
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
