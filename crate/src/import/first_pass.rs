//! The fast pass over every cell, which settles most columns. It reads only numbers in their simplest form.

use std::ops::Range;

use super::Decimal;
use super::layout::Body;

#[derive(Default)]
pub struct FirstPass {
    /// NaN for each cell that needs a closer look.
    pub values: Vec<f64>,
    pub unread: usize,
    /// Whether a point, or a comma, was taken for a decimal mark.
    took_point: bool,
    took_comma: bool,
}

impl FirstPass {
    pub fn is_all_digits(&self) -> bool {
        self.unread == 0 && !self.took_point && !self.took_comma
    }

    /// Whether the values hold, now that the decimal mark is known.
    pub fn agrees_with(&self, decimal: Decimal) -> bool {
        match decimal {
            Decimal::Point => !self.took_comma,
            Decimal::Comma => !self.took_point,
        }
    }
}

/// Goes row by row, as the cells lie in memory.
#[inline(never)]
pub fn read(body: &Body) -> Vec<FirstPass> {
    let unread = |_| FirstPass { values: vec![0.0; body.rows.len()], ..FirstPass::default() };
    let mut columns: Vec<FirstPass> = body.columns.clone().map(unread).collect();
    for (index, row) in body.rows.iter().enumerate() {
        for (offset, column) in columns.iter_mut().enumerate() {
            let (text, span) = row.span(body.columns.start + offset);
            let (value, mark) = match short_number(text, span.clone()) {
                Some(read) => read,
                None => (long_number(&text[span]), b'.'),
            };
            column.values[index] = value;
            if value.is_nan() {
                column.unread += 1;
            } else {
                column.took_point |= mark == b'.';
                column.took_comma |= mark == b',';
            }
        }
    }
    columns
}

#[inline(always)]
fn long_number(cell: &[u8]) -> f64 {
    match cell {
        [..=b'9', ..] => fast_float2::parse(cell.trim_ascii()).unwrap_or(f64::NAN),
        _ => f64::NAN,
    }
}

/// A minus and up to eight digits or marks, read at once as the bytes of a `u64`. Also returns the mark, or 0.
/// The result is correctly rounded, because it is one division of two exact numbers.
#[inline(always)]
fn short_number(text: &[u8], span: Range<usize>) -> Option<(f64, u8)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const POWERS: [f64; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

    let is_negative = *text.get(span.start)? == b'-';
    let start = span.start + usize::from(is_negative);
    let length = span.end.wrapping_sub(start);
    if length == 0 || length > 8 {
        return None;
    }
    // Each digit becomes its value. The shift drops what follows the cell, and gives it leading zeros.
    let bytes = u64::from_le_bytes(*text[start..].first_chunk()?);
    let mut digits = (bytes ^ (EACH_BYTE * u64::from(b'0'))) << (8 * (8 - length));

    // Adding 0x76 sets the top bit of any byte above 9.
    let others = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let (mut mark, mut decimals) = (0, 0);
    if others != 0 {
        let shift = others.trailing_zeros() - 7;
        mark = (digits >> shift) as u8 ^ b'0';
        if others & (others - 1) != 0 || !matches!(mark, b'.' | b',') || length == 1 {
            return None;
        }
        // The whole part moves up into the mark's place.
        let whole_part = (1 << shift) - 1;
        digits = (digits & (!whole_part << 8)) | ((digits & whole_part) << 8);
        decimals = 7 - shift as usize / 8;
    }

    // Neighbours join into numbers of two digits, then of four, then of eight.
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    let whole = (fours.wrapping_mul(10_000) + (fours >> 32)) as i32;
    let size = f64::from(whole) / POWERS[decimals];
    Some((f64::from_bits(size.to_bits() | u64::from(is_negative) << 63), mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_numbers_agree_with_the_standard_library() {
        let mut random = rand_mt::Mt::new(0);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let letters: Vec<char> = "012345678901234567890123456789..--/:é".chars().collect();
        for _ in 0..100_000 {
            let cell: String = (0..below(9)).map(|_| letters[below(letters.len())]).collect();
            let read = short_number(format!("{cell}-12345678").as_bytes(), 0..cell.len());
            assert_eq!(read.map(|(value, _)| value.to_bits()), cell.parse().ok().map(f64::to_bits), "{cell}");
        }
    }
}
