//! The fast pass over every cell, which settles most columns. It reads only numbers in their simplest form.

use super::Decimal;
use super::cell::is_word;
use super::digits::{COMMA, POINT, simple_number};
use super::layout::Body;
use super::row::Row;
use super::words::Words;
use crate::limits;

/// So few rows stay in the processor's cache while each column takes its cells from them.
const BLOCK_ROWS: usize = 64;

#[derive(Default)]
pub struct FirstPass<'a> {
    /// NaN for a cell that is empty or needs a closer look. A column that opens with words has none.
    pub values: Vec<f64>,
    /// The cells of a column that opens with words.
    pub words: Words<'a>,
    pub empty: usize,
    /// How many cells need a closer look.
    pub unread: usize,
    /// The set of what was taken for a decimal mark.
    marks: u8,
}

/// Reads one column of a block of rows.
type Reader<'a> = fn(&mut FirstPass<'a>, &[Row<'a>], usize);

pub fn read<'a>(body: &Body<'a>) -> Vec<FirstPass<'a>> {
    let start = |column| -> (FirstPass, Reader) {
        let mut pass = FirstPass::default();
        let opening = body.rows.iter().take(BLOCK_ROWS).map(|row| row.cell(column));
        if opening.filter(|cell| !cell.is_empty()).take(8).filter(|cell| is_word(cell)).count() > 4 {
            pass.words.places.reserve_exact(body.rows.len());
            (pass, FirstPass::read_words)
        } else {
            pass.values.reserve_exact(body.rows.len());
            (pass, FirstPass::read_numbers)
        }
    };
    let mut passes: Vec<_> = body.columns.clone().map(start).collect();
    for block in body.rows.chunks(BLOCK_ROWS) {
        block.iter().for_each(|row| row.prefetch());
        for (column, (pass, read)) in body.columns.clone().zip(&mut passes) {
            read(pass, block, column);
        }
    }
    passes.into_iter().map(|(pass, _)| pass).collect()
}

impl<'a> FirstPass<'a> {
    pub fn is_all_digits(&self) -> bool {
        self.unread == 0 && self.marks == 0
    }

    /// Whether the values hold, now that the decimal mark is known.
    pub fn agrees_with(&self, decimal: Decimal) -> bool {
        match decimal {
            Decimal::Point => self.marks & COMMA == 0,
            Decimal::Comma => self.marks & POINT == 0,
        }
    }

    fn read_words(&mut self, rows: &[Row<'a>], column: usize) {
        self.words.read(rows, column);
        self.unread += rows.len();
    }

    fn read_numbers(&mut self, rows: &[Row<'a>], column: usize) {
        let (mut values, mut marks) = ([f64::NAN; BLOCK_ROWS], 0);
        let mut left = rows.len();
        // The loop is faster for calling nothing, so other cells wait for a second one.
        for (value, row) in values.iter_mut().zip(rows) {
            let (text, span) = row.span(column);
            if let Some((number, mark)) = simple_number(text, span) {
                (*value, marks, left) = (number, marks | mark, left - 1);
            }
        }
        self.marks |= marks;
        for (value, row) in values.iter_mut().zip(rows).filter(|(value, _)| value.is_nan()).take(left) {
            let (text, span) = row.span(column);
            *value = self.read_other(&text[span]);
        }
        self.values.extend_from_slice(&values[..rows.len()]);
    }

    /// A number with padding, an exponent or very many digits, or else NaN.
    fn read_other(&mut self, cell: &[u8]) -> f64 {
        let parsed = match cell {
            [..=b'9', ..] => fast_float2::parse(cell.trim_ascii()).ok(),
            _ => None,
        };
        let value = parsed.filter(|value: &f64| value.abs() <= limits::MAGNITUDE).unwrap_or(f64::NAN);
        if cell.is_empty() {
            self.empty += 1;
        } else if value.is_nan() {
            self.unread += 1;
        } else if self.marks & POINT == 0 && cell.contains(&b'.') {
            self.marks |= POINT;
        }
        value
    }
}
