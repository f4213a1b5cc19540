//! Decides whether a comma or a point is the decimal mark.
//!
//! `1,5` and `1.234,5` can be read in one way only, and so decide how to read `1,234`: first in their own
//! column, then in the rest of the table.

use super::cell::{is_word, number, split_unit};
use super::first_pass::FirstPass;
use super::layout::Body;
use super::{Choice, Decimal, Failure, Kind, Options, Result, Table, quote};
use crate::{error, text};

/// Reading a column stops once this many cells have spoken.
const ENOUGH: usize = 100;

#[derive(Default)]
struct Evidence<'a> {
    for_point: usize,
    for_comma: usize,
    /// The first cell that can be read both ways, and its line.
    ambiguous: Option<(&'a str, usize)>,
    /// Like 950 above 1.200: whoever drops `.000` would not write `.200`.
    has_bare_integer: bool,
    has_padded_fraction: bool,
}

/// The decimal mark of each column.
pub fn marks(body: &Body, first: &[FirstPass], options: &Options, table: &mut Table) -> Result<Vec<Decimal>> {
    if !body.kinds.is_empty() {
        return Ok(vec![Decimal::Point; body.columns.len()]);
    }
    if let Some(chosen) = options.decimal {
        table.settings.decimal = Some(chosen);
        return Ok(vec![chosen; body.columns.len()]);
    }
    let examine = |(column, first): (usize, &FirstPass)| {
        if first.is_all_digits() { Evidence::default() } else { Evidence::of(body, column) }
    };
    let evidence: Vec<_> = body.columns.clone().zip(first).map(examine).collect();
    let is_used = |mark| evidence.iter().any(|column| column.verdict() == Some(mark));
    let shared = match (is_used(Decimal::Point), is_used(Decimal::Comma)) {
        (true, false) => Some(Decimal::Point),
        (false, true) => Some(Decimal::Comma),
        _ => None,
    };
    table.settings.decimal = Some(shared.unwrap_or_default());

    let mark_of = |(index, column): (usize, &Evidence)| match (column.verdict().or(shared), column.ambiguous)
    {
        (None, Some((cell, line))) if options.kinds.get(&index) != Some(&Kind::Text) => {
            // Points are decimal unless something hints at a European spreadsheet.
            let hints = table.settings.delimiter == Some(';')
                || (column.has_bare_integer && column.has_padded_fraction);
            if cell.contains(',') || hints { Err(ask(cell, line, options)) } else { Ok(Decimal::Point) }
        }
        (mark, _) => Ok(mark.unwrap_or_default()),
    };
    evidence.iter().enumerate().map(mark_of).collect()
}

impl<'a> Evidence<'a> {
    fn of(body: &Body<'a>, column: usize) -> Self {
        let mut evidence = Self::default();
        let (mut words, mut numbers) = (0, 0);
        let mut scratch = String::new();
        for row in &body.rows {
            let cell = row.cell(column);
            if cell.bytes().all(|byte| byte.is_ascii_digit()) {
                evidence.has_bare_integer |= !cell.is_empty();
                numbers += 1;
                continue;
            }
            let (amount, _) = split_unit(cell);
            match [Decimal::Point, Decimal::Comma].map(|mark| number(amount, mark, &mut scratch)) {
                [None, None] => words += usize::from(is_word(cell)),
                [Some(_), None] => evidence.for_point += 1,
                [None, Some(_)] => evidence.for_comma += 1,
                [point, comma] if point == comma => numbers += 1,
                _ => {
                    evidence.ambiguous.get_or_insert((amount, row.line));
                    evidence.has_padded_fraction |= amount.ends_with('0');
                    numbers += 1;
                }
            }
            let stays_ambiguous = evidence.ambiguous.is_some() && numbers >= 100 * ENOUGH;
            if stays_ambiguous || evidence.for_point + evidence.for_comma + words >= ENOUGH {
                break;
            }
        }
        // A column of words has no say.
        if words > numbers + evidence.for_point + evidence.for_comma { Self::default() } else { evidence }
    }

    fn verdict(&self) -> Option<Decimal> {
        match (self.for_point, self.for_comma) {
            (0, 0) => None,
            (point, comma) => Some(if comma > point { Decimal::Comma } else { Decimal::Point }),
        }
    }
}

fn ask(cell: &str, line: usize, options: &Options) -> Failure {
    let choice = |label, mark| Choice {
        label: text!(
            label,
            value = quote(cell),
            number = number(cell, mark, &mut String::new()).unwrap_or_default()
        ),
        options: Options { decimal: Some(mark), ..options.clone() },
    };
    Failure {
        error: error!("", "import.ambiguous_decimal", line = line, value = quote(cell)),
        choices: vec![
            choice("import.choice.point", Decimal::Point),
            choice("import.choice.comma", Decimal::Comma),
        ],
    }
}
