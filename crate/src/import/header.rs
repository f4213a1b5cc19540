//! Tells a row of column names from a row of data.

use std::collections::HashSet;

use super::cell::{is_missing_number, is_number, is_word, plain_number};
use super::grid::PREAMBLE_ROWS;
use super::row::Row;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Names,
    Data,
    /// Nothing speaks for either.
    Unknown,
    /// Mostly data, but for the word in this column of numbers.
    Mixed(usize),
}

/// What the columns usually hold, judged from the first rows.
pub struct Profile<'a> {
    sample: Vec<Row<'a>>,
    numeric: Vec<bool>,
    /// In a sheet, a row simply ends at its last value.
    is_sheet: bool,
    /// How many columns hold anything.
    pub used: usize,
}

impl<'a> Profile<'a> {
    pub fn of(rows: &[Row<'a>], width: usize, is_sheet: bool) -> Self {
        let sample = rows[..rows.len().min(2 * PREAMBLE_ROWS)].to_vec();
        // The later half is clear of titles.
        let later = &sample[sample.len() / 2..];
        let count =
            |column, test: fn(&str) -> bool| later.iter().filter(|row| test(row.cell(column))).count();
        let numeric = (0..width).map(|column| count(column, is_number) > count(column, is_word)).collect();
        let used = (0..width).filter(|&column| count(column, |cell| !cell.is_empty()) > 0).count();
        Self { sample, numeric, is_sheet, used }
    }

    pub fn width(&self) -> usize {
        self.numeric.len()
    }

    pub fn holds_numbers(&self, column: usize) -> bool {
        self.numeric.get(column) == Some(&true)
    }

    /// Whether the row has a cell for each column, and nothing beyond.
    pub fn fits(&self, row: Row) -> bool {
        self.is_sheet || (row.extent()..=row.width()).contains(&self.width())
    }

    /// Whether the row fills most of the table's width, as a title does not.
    pub fn is_full(&self, row: Row) -> bool {
        row.filled().count() * 2 > self.used
    }

    /// The columns of numbers in which this row's cell passes the test.
    pub fn among_numbers(&self, row: Row, test: fn(&str) -> bool) -> Vec<usize> {
        (0..self.width()).filter(|&column| self.numeric[column] && test(row.cell(column))).collect()
    }

    pub fn judge(&self, row: Row) -> Verdict {
        let (words, numbers) = (self.among_numbers(row, is_word), self.among_numbers(row, is_number));
        if words.len() > numbers.len() || self.numbers_its_columns(row, &numbers) {
            Verdict::Names
        } else if let Some(&column) = words.first() {
            Verdict::Mixed(column)
        } else if numbers.is_empty() {
            self.judge_by_categories(row)
        } else {
            Verdict::Data
        }
    }

    /// Names that are numbers: pandas' 0, 1, 2, … or a run of years, unlike the rows below them.
    fn numbers_its_columns(&self, row: Row, columns: &[usize]) -> bool {
        let counts_up_from = |row: Row| {
            let first = plain_number(row.cell(*columns.first()?))?;
            let counts = |(step, &column)| row.cell(column) == (first + step as f64).to_string();
            columns.iter().enumerate().all(counts).then_some(first)
        };
        // A short run from 0 could be data, unless the numbers under that 0 are not whole.
        let has_fraction = |below: Row| below.cell(columns[0]).contains(['.', ',']);
        let stands_out = match counts_up_from(row) {
            Some(0.0) => columns.len() >= 5 || self.below(row).any(has_fraction),
            Some(1900.0..=2100.0) => true,
            _ => false,
        };
        stands_out && columns.len() >= 2 && self.below(row).all(|below| counts_up_from(below).is_none())
    }

    /// In a column of categories a value comes again, and a name does not.
    fn judge_by_categories(&self, row: Row) -> Verdict {
        let (mut recurring, mut novel) = (0, 0);
        for column in (0..self.width()).filter(|&column| !is_missing_number(row.cell(column))) {
            let values: HashSet<&str> = self.below(row).map(|below| below.cell(column)).collect();
            if values.contains(row.cell(column)) {
                recurring += 1;
            } else if values.len() < self.below(row).count() {
                novel += 1;
            }
        }
        match (recurring, novel) {
            (0, 0) => Verdict::Unknown,
            _ if novel > recurring => Verdict::Names,
            _ => Verdict::Data,
        }
    }

    fn below(&self, row: Row) -> impl Iterator<Item = Row<'a>> {
        self.sample.iter().copied().filter(move |other| other.line > row.line)
    }
}
