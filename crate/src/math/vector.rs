//! Operations on slices of numbers. The hot ones work on two at a time.

use wide::f64x2;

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

fn dot_in_lanes(a: &[f64], b: &[f64]) -> f64 {
    let (a_pairs, b_pairs) = (a.as_chunks::<2>().0, b[..a.len()].as_chunks::<2>().0);
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a_pairs.as_chunks::<4>(), b_pairs.as_chunks::<4>());
    let product = |a: [f64; 2], b: [f64; 2]| f64x2::from_array(a) * f64x2::from_array(b);
    let mut sums = [f64x2::ZERO; 4];
    for i in 0..a_blocks.len() {
        let (a, b) = (&a_blocks[i], &b_blocks[i]);
        sums[0] += product(a[0], b[0]);
        sums[1] += product(a[1], b[1]);
        sums[2] += product(a[2], b[2]);
        sums[3] += product(a[3], b[3]);
    }
    for i in 0..a_rest.len() {
        sums[0] += product(a_rest[i], b_rest[i]);
    }
    let [even, odd] = ((sums[0] + sums[1]) + (sums[2] + sums[3])).to_array();
    let last = a.len() - 1;
    even + odd + if last.is_multiple_of(2) { a[last] * b[last] } else { 0.0 }
}

/// `target += factor × x`
#[inline(always)]
pub fn add_scaled(target: &mut [f64], factor: f64, x: &[f64]) {
    let (x_pairs, x_rest) = x[..target.len()].as_chunks::<2>();
    let (pairs, rest) = target.as_chunks_mut::<2>();
    for i in 0..pairs.len() {
        pairs[i] =
            (f64x2::from_array(pairs[i]) + f64x2::splat(factor) * f64x2::from_array(x_pairs[i])).to_array();
    }
    if let ([last], [x]) = (rest, x_rest) {
        *last += factor * x;
    }
}

/// `product[i] = a[i] × b[i]`
pub fn multiply(product: &mut [f64], a: &[f64], b: &[f64]) {
    let (a, b) = (&a[..product.len()], &b[..product.len()]);
    for i in 0..product.len() {
        product[i] = a[i] * b[i];
    }
}

pub fn scale(values: &mut [f64], factor: f64) {
    for value in values {
        *value *= factor;
    }
}

/// Replaces each value v ≤ 0 with e^v. Results under 1e-130 become 0, so that their products stay normal.
pub fn exp_in_place(values: &mut [f64]) {
    let exp =
        |v: f64x2| (v.fast_max(f64x2::splat(-300.0)).exp() & v.simd_gt(f64x2::splat(-300.0))).to_array();
    let (pairs, rest) = values.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = exp(f64x2::from_array(*pair));
    }
    if let [last] = rest {
        *last = exp(f64x2::splat(*last))[0];
    }
}

/// By repeated multiplication, which rounds alike on every machine.
#[inline(always)]
pub fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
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
    let mut best = 0;
    for i in 1..values.len() {
        if values[i] > values[best] {
            best = i;
        }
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
        let mut values = [0.0, -1.0, -1e9, f64::NEG_INFINITY, -20.0];
        exp_in_place(&mut values);
        assert_eq!([values[0], values[2], values[3]], [1.0, 0.0, 0.0]);
        assert!((values[1] * std::f64::consts::E - 1.0).abs() < 1e-15);
        assert!((values[4] / 2.061153622438558e-9 - 1.0).abs() < 1e-15);
    }
}
