//! Operations on slices of numbers. The hot ones work on two at a time.

use wide::f64x2;

use super::lanes::{both, exp, halves, update};

#[inline(always)]
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    if a.len() < 8 { dot_in_order(a, b) } else { dot_in_lanes(a, b) }
}

/// Adds from left to right, so it rounds as a plain loop in any language does.
#[inline(always)]
pub fn dot_in_order(a: &[f64], b: &[f64]) -> f64 {
    let b = &b[..a.len()];
    let mut sum = 0.0;
    for i in 0..a.len() {
        sum += a[i] * b[i];
    }
    sum
}

#[inline]
fn dot_in_lanes(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let ((a_eights, a_four), (b_eights, b_four)) = (a.as_chunks::<2>(), b.as_chunks::<2>());
    let add_products = |sums: (f64x2, f64x2), a: &[f64; 4], b: &[f64; 4]| {
        let (a, b) = (halves(a), halves(b));
        (sums.0 + a.0 * b.0, sums.1 + a.1 * b.1)
    };
    let (mut first, mut second) = ((both(0.0), both(0.0)), (both(0.0), both(0.0)));
    for i in 0..a_eights.len() {
        first = add_products(first, &a_eights[i][0], &b_eights[i][0]);
        second = add_products(second, &a_eights[i][1], &b_eights[i][1]);
    }
    if let ([a], [b]) = (a_four, b_four) {
        first = add_products(first, a, b);
    }
    let [even, odd] = ((first.0 + first.1) + (second.0 + second.1)).to_array();
    even + odd + dot_in_order(a_rest, b_rest)
}

pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b[..a.len()].as_chunks::<4>());
    let mut sums = (both(0.0), both(0.0));
    for i in 0..a.len() {
        let (a, b) = (halves(&a[i]), halves(&b[i]));
        let gaps = (a.0 - b.0, a.1 - b.1);
        sums = (sums.0 + gaps.0 * gaps.0, sums.1 + gaps.1 * gaps.1);
    }
    let [even, odd] = (sums.0 + sums.1).to_array();
    a_rest.iter().zip(b_rest).fold(even + odd, |sum, (a, b)| sum + (a - b) * (a - b))
}

/// `target += factor × x`
#[inline(always)]
pub fn add_scaled(target: &mut [f64], factor: f64, x: &[f64]) {
    update(target, x, |own, x| own + both(factor) * x);
}

/// `product[i] = a[i] × b[i]`
pub fn multiply(product: &mut [f64], a: &[f64], b: &[f64]) {
    let length = product.len();
    let ((a, a_rest), (b, b_rest)) = (a[..length].as_chunks::<2>(), b[..length].as_chunks::<2>());
    let (pairs, rest) = product.as_chunks_mut::<2>();
    for i in 0..pairs.len() {
        pairs[i] = (f64x2::from_array(a[i]) * f64x2::from_array(b[i])).to_array();
    }
    if let ([last], [a], [b]) = (rest, a_rest, b_rest) {
        *last = a * b;
    }
}

pub fn scale(values: &mut [f64], factor: f64) {
    for value in values {
        *value *= factor;
    }
}

/// Replaces each value v by e^(rate × v), which must not exceed 1.
#[inline(never)]
pub fn exp_in_place(values: &mut [f64], rate: f64) {
    let (pairs, rest) = values.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = exp(f64x2::from_array(*pair) * both(rate)).to_array();
    }
    if let [last] = rest {
        *last = exp(both(*last * rate)).to_array()[0];
    }
}

/// By repeated multiplication, which rounds alike on every machine.
#[inline(always)]
pub fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}

/// The first value whose size is not at most `limit`. That includes NaN.
pub fn first_beyond(values: &[f64], limit: f64) -> Option<usize> {
    let (mut clear, quads) = (0, super::lanes::quads(values));
    while clear < quads.len() {
        let (a, b) = halves(&quads[clear]);
        if !(a.abs().simd_le(both(limit)) & b.abs().simd_le(both(limit))).all() {
            break;
        }
        clear += 1;
    }
    (4 * clear..values.len()).find(|&i| values[i].is_nan() || values[i].abs() > limit)
}

pub fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-z))
}

/// ln(1 + e^z), without overflow.
pub fn softplus(z: f64) -> f64 {
    z.max(0.0) + libm::log1p(libm::exp(-z.abs()))
}

/// The index of the largest value; the first of equals.
#[inline]
pub fn argmax(values: &[f64]) -> usize {
    let (mut best, mut largest) = (0, values.first().copied().unwrap_or_default());
    for (i, &value) in values.iter().enumerate() {
        best = std::hint::select_unpredictable(value > largest, i, best);
        largest = both(largest).fast_max(both(value)).to_array()[0];
    }
    best
}

pub fn sum(values: &[f64]) -> f64 {
    values.iter().sum()
}

/// Scales the values to add up to 1, unless they are all 0.
pub fn normalise(values: &mut [f64]) {
    let total = sum(values);
    if total > 0.0 {
        values.iter_mut().for_each(|value| *value /= total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dot_sums_squares_of_any_length() {
        for n in 0..40 {
            let values: Vec<f64> = (1..=n).map(f64::from).collect();
            assert_eq!(dot(&values, &values), f64::from(n * (n + 1) * (2 * n + 1) / 6));
        }
    }

    #[test]
    fn exp_is_accurate_and_underflows_to_zero() {
        let mut values = [0.0, -1e9, f64::NEG_INFINITY];
        exp_in_place(&mut values, 1.0);
        assert_eq!(values, [1.0, 0.0, 0.0]);
        let mut values: Vec<f64> = (0..29_999).map(f64::from).collect();
        exp_in_place(&mut values, -0.01);
        for (i, value) in values.into_iter().enumerate() {
            assert!((value / libm::exp(i as f64 * -0.01) - 1.0).abs() < 1e-15, "{i}");
        }
    }
}
