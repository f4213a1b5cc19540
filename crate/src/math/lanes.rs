//! Two numbers at a time.
//!
//! The build optimises for size, and so leaves even `[value; 2]` as a loop through memory. The kernels therefore
//! spell out their lanes and their running sums.

use wide::f64x2;

use super::logarithm::LN_2;

/// Adding this rounds a number to a whole one, and leaves that in the low bits.
pub const ROUNDER: f64 = 6_755_399_441_055_744.0;

#[inline(always)]
pub const fn both(value: f64) -> f64x2 {
    f64x2::from_array([value, value])
}

#[inline(always)]
pub fn quads(values: &[f64]) -> &[[f64; 4]] {
    values.as_chunks().0
}

#[inline(always)]
pub fn halves(&[a, b, c, d]: &[f64; 4]) -> (f64x2, f64x2) {
    (f64x2::from_array([a, b]), f64x2::from_array([c, d]))
}

#[inline(always)]
pub fn quad(first: f64x2, second: f64x2) -> [f64; 4] {
    let ([a, b], [c, d]) = (first.to_array(), second.to_array());
    [a, b, c, d]
}

/// Replaces every value, with `other`'s beside it, by `change(value, other)`.
#[inline(always)]
pub fn update(values: &mut [f64], other: &[f64], change: impl Fn(f64x2, f64x2) -> f64x2) {
    let (other, other_rest) = other[..values.len()].as_chunks::<4>();
    let (values, rest) = values.as_chunks_mut::<4>();
    for i in 0..values.len() {
        let (own, other) = (halves(&values[i]), halves(&other[i]));
        values[i] = quad(change(own.0, other.0), change(own.1, other.1));
    }
    for i in 0..rest.len() {
        rest[i] = change(both(rest[i]), both(other_rest[i])).to_array()[0];
    }
}

/// e^x for x ≤ 0, to the last digit or two. Results under 1e-130 become 0, so that their products stay normal.
///
/// With x = k ln 2 + r, this is a power of two times a short series in r. No step is fused, so every machine agrees.
#[inline(always)]
pub fn exp(x: f64x2) -> f64x2 {
    // With the exponent's bias added, the low bits are ready to be shifted into its place.
    const BIASED: f64 = ROUNDER + 1023.0;
    let rounded = x * both(std::f64::consts::LOG2_E) + both(BIASED);
    let k = rounded - both(BIASED);
    let r = x - k * both(LN_2[0]) - k * both(LN_2[1]);

    let two_terms = |factorial: f64, next: f64| both(1.0 / factorial) + r * both(1.0 / (factorial * next));
    let (r2, r4) = (r * r, (r * r) * (r * r));
    let low = two_terms(2.0, 3.0) + r2 * two_terms(24.0, 5.0);
    let middle = two_terms(720.0, 7.0) + r2 * two_terms(40_320.0, 9.0);
    let high = two_terms(3_628_800.0, 11.0) + r2 * both(1.0 / 479_001_600.0);
    let series = both(1.0) + (r + r2 * (low + r4 * (middle + r4 * high)));
    (series * f64x2::from_bits(rounded.to_bits() << 52_u32)) & x.simd_gt(both(-300.0))
}
