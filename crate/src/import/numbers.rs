//! Reads a column as numbers, looking closely at the cells that the first pass left.

use std::collections::BTreeSet;

use super::Decimal;
use super::cell::{accounting_negative, is_missing, is_missing_number, number, split_unit};
use super::first_pass::FirstPass;
use super::layout::Body;
use crate::limits;

/// A column that opens with this many words is text.
const OPENING_WORDS: usize = 100;

#[derive(Default)]
pub struct Numbers<'a> {
    /// NaN for a cell that is missing, unreadable or huge.
    pub values: Vec<f64>,
    pub readable: usize,
    /// How the missing cells are spelt.
    pub missing: BTreeSet<&'a str>,
    /// The rows whose cell is neither a number nor missing.
    pub strays: Vec<usize>,
    /// The rows whose cell is negative in the accountants' way.
    pub negatives: Vec<usize>,
    /// The rows whose number is infinite or too large to keep.
    pub huge: Vec<usize>,
    /// What stands beside the numbers, such as `%`.
    pub unit: &'a str,
}

impl<'a> Numbers<'a> {
    /// Tries the decimal `marks` in order. Unless `is_forced`, it gives up on a column of words.
    pub fn read(
        body: &Body<'a>,
        column: usize,
        first: &mut FirstPass,
        marks: &[Decimal],
        is_forced: bool,
    ) -> Self {
        let is_valid = first.agrees_with(marks[0]);
        let mut numbers = Self { values: std::mem::take(&mut first.values), ..Self::default() };
        if is_valid && first.unread == 0 {
            return Self { readable: body.rows.len() - first.empty, ..numbers };
        }
        let mut scratch = String::new();
        for (index, row) in body.rows.iter().enumerate() {
            if index == numbers.values.len() {
                numbers.values.push(f64::NAN);
            }
            if !is_valid || numbers.values[index].is_nan() {
                numbers.values[index] = numbers.read_cell(index, row.cell(column), marks, &mut scratch);
            }
            numbers.readable += usize::from(!numbers.values[index].is_nan());
            if numbers.values[index].abs() > limits::MAGNITUDE {
                numbers.values[index] = f64::NAN;
                numbers.huge.push(index);
            }
            if !is_forced && numbers.readable == 0 && numbers.strays.len() == OPENING_WORDS {
                break;
            }
        }
        numbers
    }

    fn read_cell(&mut self, index: usize, cell: &'a str, marks: &[Decimal], scratch: &mut String) -> f64 {
        if is_missing(cell) {
            self.missing.insert(cell);
            return f64::NAN;
        }
        let (amount, unit) = split_unit(cell);
        let is_same_unit = unit.is_empty() || unit == self.unit || self.readable == 0;
        let Some(value) =
            marks.iter().find_map(|&mark| number(amount, mark, scratch)).filter(|_| is_same_unit)
        else {
            if is_missing_number(cell) {
                self.missing.insert(cell);
            } else {
                self.strays.push(index);
            }
            return f64::NAN;
        };
        if !unit.is_empty() {
            self.unit = unit;
        }
        if accounting_negative(amount).is_some() {
            self.negatives.push(index);
        }
        value
    }
}
