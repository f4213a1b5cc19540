//! Summaries and orderings of numbers.

use super::{dot, sum};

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

/// The values at these places. A list that is empty, because it does not apply, stays empty.
pub fn pick<T: Copy>(values: &[T], places: &[usize]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { places.iter().map(|&i| values[i]).collect() }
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

/// Centred and scaled to length 1, so that Pearson's r is a dot product. Constant values become zeros.
pub fn centred_unit(mut values: Vec<f64>) -> Vec<f64> {
    let (centre, (low, high)) = (mean(&values), extent(values.iter().copied()));
    let length = if low < high { (variance(&values) * values.len() as f64).sqrt() } else { f64::INFINITY };
    values.iter_mut().for_each(|value| *value = (*value - centre) / length);
    values
}

/// Pearson's r over the places where neither is missing.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let (a, b) = a.iter().zip(b).filter(|(a, b)| !a.is_nan() && !b.is_nan()).unzip();
    dot(&centred_unit(a), &centred_unit(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_statistics() {
        assert_eq!(argsort(&[2.0, -1.0, 0.0, -0.0, -3.0, 2.0]), [4, 1, 2, 3, 0, 5]);
        assert_eq!(median(vec![4.0, 1.0, 3.0, 2.0]), 2.5);
        assert_eq!(mode(vec![3.0, 1.0, 3.0, 1.0, 2.0]), 1.0);
    }
}
