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

pub fn mean(values: &[f64]) -> f64 {
    sum(values) / values.len() as f64
}

/// The mean squared deviation: it divides by n, not n − 1.
pub fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    let (drift, squares) = values
        .iter()
        .map(|value| value - centre)
        .fold((0.0, 0.0), |(drift, squares), gap| (drift + gap, squares + gap * gap));
    // The gaps would add up to zero but for the rounding of the mean, which this takes out.
    (squares - drift * drift / values.len() as f64) / values.len() as f64
}

/// The least and the greatest value. NaN is passed over.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)))
}

/// The one sort of numbers, since every instance of a generic sort adds kilobytes to the download.
pub fn sort(values: &mut [f64]) {
    values.sort_unstable_by(f64::total_cmp);
}

/// The indices that put the values in rising order. Equals keep their order.
pub fn argsort(values: &[f64]) -> Vec<usize> {
    // Flipping these bits makes floats sort as integers do. Adding zero turns -0 into 0.
    let key = |value: f64| {
        let bits = (value + 0.0).to_bits();
        bits ^ if bits >> 63 == 1 { u64::MAX } else { 1 << 63 }
    };
    let mut keyed: Vec<u128> = values.iter().zip(0..).map(|(&v, i)| u128::from(key(v)) << 64 | i).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|keyed| keyed as u64 as usize).collect()
}

/// Moves the pair with the n-th smallest number to place n, and the smaller ones before it.
#[inline]
pub fn select(pairs: &mut [(f64, usize)], n: usize) {
    if pairs.len() > 24 {
        pairs.select_nth_unstable_by(n, |a, b| a.0.total_cmp(&b.0));
        return;
    }
    for i in 1..pairs.len() {
        let (pair, mut place) = (pairs[i], i);
        while place > 0 && pair.0 < pairs[place - 1].0 {
            pairs[place] = pairs[place - 1];
            place -= 1;
        }
        pairs[place] = pair;
    }
}

pub fn distinct(mut values: Vec<f64>) -> Vec<f64> {
    sort(&mut values);
    values.dedup();
    values
}

/// NaN when there are no values.
pub fn median(mut values: Vec<f64>) -> f64 {
    sort(&mut values);
    match values.len() {
        0 => f64::NAN,
        n => (values[(n - 1) / 2] + values[n / 2]) / 2.0,
    }
}

/// The most frequent value; the smallest of equals. NaN when there are no values.
pub fn mode(mut values: Vec<f64>) -> f64 {
    sort(&mut values);
    values.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map_or(f64::NAN, |run| run[0])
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

    #[test]
    fn order_statistics() {
        assert_eq!(argsort(&[2.0, -1.0, 0.0, -0.0, -3.0, 2.0]), [4, 1, 2, 3, 0, 5]);
        assert_eq!(median(vec![4.0, 1.0, 3.0, 2.0]), 2.5);
        assert_eq!(mode(vec![3.0, 1.0, 3.0, 1.0, 2.0]), 1.0);
    }
}
