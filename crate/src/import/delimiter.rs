//! Works out what separates the cells, by trying each candidate on the first lines.

use std::borrow::Cow;
use std::io::Cursor;

use csv::{Reader, ReaderBuilder, StringRecord};
use memchr::{memchr, memchr2};

use super::cell::is_number;
use super::grid::usual_width;

/// Stands for any run of spaces and tabs.
pub const WHITESPACE: u8 = b' ';
/// A tie goes to the later one, because commas and spaces also occur inside cells.
const CANDIDATES: [u8; 5] = [WHITESPACE, b',', b'|', b';', b'\t'];
const SAMPLE_BYTES: usize = 200_000;
const SAMPLE_ROWS: usize = 200;

pub fn detect(text: &str) -> u8 {
    let opening = opening(text).as_bytes();
    let occurs = |&delimiter: &u8| match delimiter {
        WHITESPACE => memchr2(b' ', b'\t', opening).is_some(),
        _ => memchr(delimiter, opening).is_some(),
    };
    let scored = CANDIDATES.into_iter().filter(occurs).map(|delimiter| (score(text, delimiter), delimiter));
    let best = scored.filter(|&(score, _)| score > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(b',', |(_, delimiter)| delimiter)
}

/// The csv crate splits at one byte, so in a whitespace table every gap must be made of spaces.
pub fn prepare(text: &str, delimiter: u8) -> Cow<'_, str> {
    if delimiter == WHITESPACE { text.replace('\t', " ").into() } else { text.into() }
}

pub fn reader(text: &str, delimiter: u8) -> Reader<Cursor<&str>> {
    // A small buffer is cheap to refill after a jump.
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .buffer_capacity(1024)
        .from_reader(Cursor::new(text))
}

fn opening(text: &str) -> &str {
    let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    &text[..end]
}

/// The first rows that are neither blank nor comments.
pub fn sample(text: &str, delimiter: u8) -> Vec<StringRecord> {
    let opening = prepare(opening(text), delimiter);
    let is_comment =
        |row: &StringRecord| row.get(0).is_some_and(|first| first == "#" || first.starts_with("# "));
    let rows = reader(&opening, delimiter).into_records().flatten();
    rows.filter(|row| !row.as_slice().trim().is_empty() && !is_comment(row))
        .map(|row| match delimiter {
            WHITESPACE => row.iter().filter(|cell| !cell.is_empty()).collect(),
            _ => row,
        })
        .take(SAMPLE_ROWS)
        .collect()
}

/// From 0 to 1: how well the delimiter cuts the rows into equally many, tidy cells.
fn score(text: &str, delimiter: u8) -> f64 {
    let rows = sample(text, delimiter);
    let width = usual_width(rows.iter().map(StringRecord::len));
    if width < 2 {
        return 0.0;
    }
    let cells = rows.iter().filter(|row| row.len() >= width).flat_map(|row| {
        // A row that is too long counts a little, so that a damaged file still gets a fitting error.
        let weight = if row.len() == width { 1.0 } else { 0.5 };
        row.iter()
            .take(width)
            .map(move |cell| if is_tidy(cell.trim(), delimiter) { weight } else { weight / 5.0 })
    });
    // Any title or sentence splits at spaces.
    let handicap = if delimiter == WHITESPACE { 0.7 } else { 1.0 };
    handicap * cells.sum::<f64>() / (rows.len() * width) as f64
}

/// Whether the cell does not look like several cells.
fn is_tidy(cell: &str, delimiter: u8) -> bool {
    let holds_other = cell.bytes().any(|byte| byte != delimiter && CANDIDATES[1..].contains(&byte));
    let lists_numbers =
        cell.contains(' ') && cell.split_whitespace().filter(|part| is_number(part)).nth(1).is_some();
    !(holds_other || lists_numbers) || is_number(cell)
}
