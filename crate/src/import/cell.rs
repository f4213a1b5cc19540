//! What one cell says: a number, a missing value or a word.

use super::Decimal;

/// Missing in any column.
const MISSING: &[&str] = &[
    "", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "NaT", "NULL", "Null", "null",
    "<NA>", "\\N", "#N/A", "#NA", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#DATA!",
];
/// Missing among numbers, in either case. Among words, each may well be a category.
const MISSING_NUMBER: &[&str] = &[
    "-", "--", "---", "–", "—", ".", "..", "...", "*", "??", "none", "nil", "missing", "unknown", "na",
    "n/a", "nd", "n.d.", "(null)", "(blank)", "缺失",
];
const UNIT_SIGNS: [char; 8] = ['%', '$', '€', '£', '¥', '￥', '₹', '°'];
/// Thousands separators that are never a decimal mark.
const GROUP_MARKS: [char; 3] = [' ', '\'', '’'];

pub fn is_missing(cell: &str) -> bool {
    MISSING.contains(&cell)
}

pub fn is_missing_number(cell: &str) -> bool {
    is_missing(cell) || MISSING_NUMBER.iter().any(|spelling| spelling.eq_ignore_ascii_case(cell))
}

/// Whether the cell is a number with either decimal mark, perhaps with a sign such as `%`.
pub fn is_number(cell: &str) -> bool {
    if plain_number(cell).is_some() {
        return true;
    }
    let cell = cell.trim_matches(UNIT_SIGNS).trim();
    let mut scratch = String::new();
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| number(cell, decimal, &mut scratch).is_some())
}

pub fn is_word(cell: &str) -> bool {
    !is_number(cell) && !is_missing_number(cell)
}

/// A number as programs write it.
pub fn plain_number(cell: &str) -> Option<f64> {
    fast_float2::parse(cell).ok().filter(|value: &f64| !value.is_nan())
}

/// A number as people write it, such as `−1 234,5`. `plain` is scratch space.
pub fn number(cell: &str, decimal: Decimal, plain: &mut String) -> Option<f64> {
    let (mark, group_mark) = match decimal {
        Decimal::Point => ('.', ','),
        Decimal::Comma => (',', '.'),
    };
    plain.clear();
    let cell = accounting_negative(cell).inspect(|_| plain.push('-')).unwrap_or(cell);
    // Digits since the last thousands separator. After the first group, each has exactly three.
    let (mut digits, mut grouped, mut in_whole_part) = (0, false, true);
    for letter in cell.chars().map(ascii_form) {
        if letter.is_ascii_digit() {
            digits += 1;
        } else if letter == group_mark || GROUP_MARKS.contains(&letter) {
            let opens_well =
                (1..=3).contains(&digits) && !plain.trim_start_matches(['-', '+']).starts_with('0');
            if !in_whole_part || !opens_well || (grouped && digits != 3) {
                return None;
            }
            (digits, grouped) = (0, true);
            continue;
        } else if grouped && digits != 3 {
            return None;
        } else {
            in_whole_part = plain.is_empty() && matches!(letter, '-' | '+');
            grouped = false;
        }
        plain.push(if letter == mark { '.' } else { letter });
    }
    if grouped && digits != 3 { None } else { plain_number(plain) }
}

/// The amount in `(5)` or `5-`, as accountants write −5.
pub fn accounting_negative(cell: &str) -> Option<&str> {
    cell.strip_prefix('(').map_or(cell.strip_suffix('-'), |rest| rest.strip_suffix(')'))
}

/// The ASCII twin of a typographic minus or a full-width character.
pub fn ascii_form(letter: char) -> char {
    match letter {
        '−' | '–' => '-',
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    }
}

/// Splits `$5`, `5%` or `5 kg` into the amount and the unit, which is empty if there is none.
pub fn split_unit(cell: &str) -> (&str, &str) {
    let before = cell.len() - cell.trim_start_matches(UNIT_SIGNS).len();
    let (amount, unit) = if before > 0 {
        (&cell[before..], &cell[..before])
    } else {
        match cell.rsplit_once(' ') {
            Some((amount, unit)) if unit.chars().all(char::is_alphabetic) => (amount, unit),
            _ => cell.split_at(cell.trim_end_matches(UNIT_SIGNS).len()),
        }
    };
    (amount.trim(), unit)
}
