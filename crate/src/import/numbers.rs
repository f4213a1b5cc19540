//! Reads columns of cells as numbers.

use super::Decimal;
use super::cell::{is_missing_number, number, plain_number, split_unit};
use super::layout::Body;

/// One column, read with one decimal mark.
#[derive(Default)]
pub struct Numbers<'a> {
    /// NaN for a cell that is missing or unreadable.
    pub values: Vec<f64>,
    pub readable: usize,
    /// The rows whose cell is neither a number nor missing.
    pub strays: Vec<usize>,
    /// What stands beside the numbers, such as `%`.
    pub unit: &'a str,
}

/// The fast first pass, which settles most columns: every cell that is a plain number, and NaN for the rest.
/// It goes row by row, as the cells lie in memory.
pub fn read_plain(body: &Body) -> Vec<Vec<f64>> {
    let mut columns: Vec<_> = body.columns.clone().map(|_| Vec::with_capacity(body.rows.len())).collect();
    for row in &body.rows {
        for (values, column) in columns.iter_mut().zip(body.columns.clone()) {
            values.push(plain_number(row.cell(column)).unwrap_or(f64::NAN));
        }
    }
    columns
}

impl<'a> Numbers<'a> {
    /// Completes a column of the first pass. With `points_group`, 1.234 is read again, as 1234.
    pub fn read(
        body: &Body<'a>,
        column: usize,
        plain: Vec<f64>,
        decimal: Decimal,
        points_group: bool,
    ) -> Self {
        let mut numbers = Self { values: plain, ..Self::default() };
        let mut scratch = String::new();
        for (index, (value, row)) in numbers.values.iter_mut().zip(&body.rows).enumerate() {
            if value.is_nan() || points_group {
                let cell = row.cell(column);
                let (amount, unit) = split_unit(cell);
                let same_unit = unit.is_empty() || unit == numbers.unit || numbers.readable == 0;
                match number(amount, decimal, &mut scratch).filter(|_| same_unit) {
                    Some(read) => {
                        *value = read;
                        numbers.unit = if unit.is_empty() { numbers.unit } else { unit };
                    }
                    None if is_missing_number(cell) => continue,
                    None => {
                        *value = f64::NAN;
                        numbers.strays.push(index);
                        continue;
                    }
                }
            }
            numbers.readable += 1;
        }
        numbers
    }
}
