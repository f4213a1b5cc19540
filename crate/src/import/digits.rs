//! Reads numbers in their simplest form, many bytes at a time: a minus, digits and one decimal mark.

use std::ops::Range;

use wide::{bytemuck::cast, i16x8, u8x16, u16x8};

/// The decimal marks, as bits of a set.
pub const COMMA: u8 = b',' - b'*';
pub const POINT: u8 = b'.' - b'*';

/// A number is read as a head of up to 8 bytes, which holds any mark, and a tail of up to 16 digits.
const HEAD: usize = 8;
const LONGEST: usize = HEAD + 16;
/// A `u64` holds any number of this many digits.
const MOST_DIGITS: usize = 19;

/// The correctly rounded number at `span`, and its mark or 0. `None` leaves the cell to a general parser.
#[inline(always)]
pub fn simple_number(text: &[u8], span: Range<usize>) -> Option<(f64, u8)> {
    // The tail is read from its end, and so may reach back before the cell.
    const MARGIN: usize = 8;
    let window: &[u8; MARGIN + 1 + LONGEST] = text.get(span.start.wrapping_sub(MARGIN)..)?.first_chunk()?;
    let minus = usize::from(window[MARGIN] == b'-');
    let (start, length) = (MARGIN + minus, (span.end - span.start).wrapping_sub(minus));
    let opening = *window[start..].first_chunk()?;

    if (1..=HEAD).contains(&length) {
        const DIVISORS: [[f64; HEAD]; 2] =
            [[1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7], [-1.0, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7]];
        let (digits, decimals, mark) = head(opening, length)?;
        // Both numbers are exact, so the division is the only rounding.
        Some((f64::from(digits as i32) / DIVISORS[minus][decimals], mark))
    } else if (HEAD + 1..=LONGEST).contains(&length) {
        let (digits, decimals, mark) = head(opening, HEAD)?;
        let more = length - HEAD;
        if digits >= POWERS_OF_TEN[MOST_DIGITS - more] {
            return None;
        }
        let digits = digits * POWERS_OF_TEN[more] + tail(*window[..start + length].last_chunk()?, more)?;
        let size = nearest_float(digits, if mark == 0 { 0 } else { decimals + more })?;
        Some((f64::from_bits(size.to_bits() | (minus as u64) << 63), mark))
    } else {
        None
    }
}

/// Reads the first `length` bytes as one `u64`. Returns their digits, how many follow the mark, and the mark.
#[inline(always)]
fn head(bytes: [u8; HEAD], length: usize) -> Option<(u64, usize, u8)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

    // Each digit becomes its value. The shift drops what follows the cell, and gives it leading zeros.
    let mut digits = (u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'))) << (8 * (HEAD - length));

    // Adding 0x76 sets the top bit of any byte above 9.
    let others = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let (mut mark, mut decimals) = (0, 0);
    if others != 0 {
        let place = others.trailing_zeros() as usize / 8;
        let letter = (digits >> (8 * place)) as u8 ^ b'0';
        // A comma and a point differ in one bit.
        if others & (others - 1) != 0 || letter | 2 != b'.' || length == 1 {
            return None;
        }
        // The whole part moves up into the mark's place.
        let whole_part = (others >> 7) - 1;
        digits = (digits & (!whole_part << 8)) | ((digits & whole_part) << 8);
        (mark, decimals) = (letter - b'*', 7 - place);
    }

    // Neighbours join into numbers of two digits, then of four, then of eight.
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    Some((fours.wrapping_mul(10_000 << 32 | 1) >> 32, decimals, mark))
}

/// The number in the last `length` bytes, if they are all digits. Neighbours join as in `head`.
#[inline(always)]
fn tail(bytes: [u8; 16], length: usize) -> Option<u64> {
    static MASKS: [[u8; 16]; 2] = [[0; 16], [0xFF; 16]];
    let mask = u8x16::from_array(*MASKS.as_flattened()[length..].first_chunk()?);
    let digits = (u8x16::from_array(bytes) ^ u8x16::splat(b'0')) & mask;
    if digits.saturating_add(u8x16::splat(0x76)).to_bitmask() != 0 {
        return None;
    }
    let pairs: u16x8 = (cast::<_, u16x8>(digits) * u16x8::splat(10 << 8 | 1)) >> 8;
    let fours = cast::<_, i16x8>(pairs).dot(i16x8::from([100, 1, 100, 1, 100, 1, 100, 1]));
    let fours = i16x8::from_i32x8_saturate(cast([fours, fours]));
    let [high, low, ..] = fours.dot(i16x8::from([10_000, 1, 10_000, 1, 10_000, 1, 10_000, 1])).to_array();
    Some(u64::from(high as u32) * 100_000_000 + u64::from(low as u32))
}

/// `digits` / 10^`decimals`, by a reciprocal as in Eisel and Lemire's method. `None` if too close to call.
#[inline(always)]
fn nearest_float(digits: u64, decimals: usize) -> Option<f64> {
    let (reciprocal, scale) = RECIPROCALS[decimals];
    let zeros = (digits | 1).leading_zeros();
    let halves = |number: u64| (number >> 32, number & 0xFFFF_FFFF);
    let ((a, b), (c, d)) = (halves(digits << zeros), halves(reciprocal));
    // The top half of the product. The reciprocal, two shifts and the missing `b * d` each lose less than 1.
    let least = a * c + ((a * d) >> 32) + ((b * c) >> 32);
    // The true value lies between these two, so where they round alike, it does too.
    let (low, high) = (least as i64 as f64, (least + 4) as i64 as f64);
    let power_of_two = f64::from_bits(u64::from(1023 + 64 - scale - zeros) << 52);
    (low == high).then_some(low * power_of_two)
}

static POWERS_OF_TEN: [u64; MOST_DIGITS + 1] = {
    let mut powers = [1; MOST_DIGITS + 1];
    let mut k = 1;
    while k < powers.len() {
        powers[k] = 10 * powers[k - 1];
        k += 1;
    }
    powers
};

/// For each k: 2^scale / 10^k rounded down, and the scale that makes it 63 bits long.
static RECIPROCALS: [(u64, u32); LONGEST] = {
    let mut reciprocals = [(0, 0); LONGEST];
    let mut k = 0;
    while k < reciprocals.len() {
        let fives = 5u128.pow(k as u32);
        let bits = 63 + fives.ilog2();
        reciprocals[k] = (((1 << bits) / fives) as u64, bits + k as u32);
        k += 1;
    }
    reciprocals
};

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cell: &str) -> Option<u64> {
        let text = format!("-1234567{cell}-{}", "8".repeat(LONGEST));
        simple_number(text.as_bytes(), 8..8 + cell.len()).map(|(value, _)| value.to_bits())
    }

    fn expected(cell: &str) -> Option<u64> {
        cell.replace(',', ".").parse().ok().map(f64::to_bits)
    }

    #[test]
    fn short_numbers_agree_with_the_standard_library() {
        let mut random = rand_mt::Mt::new(0);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let letters: Vec<char> = "012345678901234567890123456789..--/:é".chars().collect();
        for _ in 0..100_000 {
            let cell: String = (0..below(9)).map(|_| letters[below(letters.len())]).collect();
            assert_eq!(read(&cell), expected(&cell), "{cell}");
        }
    }

    #[test]
    fn long_numbers_agree_or_are_left_alone() {
        let mut random = rand_mt::Mt::new(0);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let letters: Vec<char> = ("0123456789".repeat(6) + "..,-:é").chars().collect();
        for _ in 0..300_000 {
            let opening = ["", "-", "0.", "0,00000000"][below(4)].chars();
            let cell: String = opening.chain((0..below(24)).map(|_| letters[below(letters.len())])).collect();
            assert!(read(&cell).is_none() || read(&cell) == expected(&cell), "{cell}");
        }
    }

    #[test]
    fn numbers_near_a_tie_are_never_rounded_wrongly() {
        let mut random = rand_mt::Mt64::new(0);
        for _ in 0..100_000 {
            // Halfway between two floats, halved until it has at most 19 digits.
            let halfway = u128::from(random.next_u64() >> 10 | 1 << 53 | 1);
            let decimals = random.next_u64() as usize % 23;
            let mut digits = halfway * 10u128.pow(decimals as u32);
            while digits >= 10u128.pow(19) {
                digits /= 2;
            }
            for near in digits - 2..=digits + 2 {
                let mut cell = format!("{near:0decimals$}");
                cell.insert(cell.len() - decimals, '.');
                assert!(read(&cell).is_none() || read(&cell) == expected(&cell), "{cell}");
            }
        }
    }

    #[test]
    fn nearly_all_printed_floats_are_read() {
        let mut random = rand_mt::Mt::new(0);
        let floats = (0..10_000).map(|_| f64::from(random.next_u32()) / f64::from(random.next_u32()));
        assert!(floats.filter(|float| read(&float.to_string()) == Some(float.to_bits())).count() > 9_900);
    }
}
