//! Summaries and orderings of numbers.

use super::{dot, first_beyond, order, sum};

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
    let widen =
        |(low, high): (f64, f64), v: f64| (if v < low { v } else { low }, if v > high { v } else { high });
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

pub fn sort(values: &mut [f64]) {
    let sorted = pick(values, &argsort(values));
    values.copy_from_slice(&sorted);
}

/// The indices that put the values in rising order. Equals keep their order.
///
/// It sorts by one byte after another, lowest first. Each use of the standard sort would add kilobytes to the download.
pub fn argsort(values: &[f64]) -> Vec<usize> {
    let (mut keyed, mut varying) = (Vec::with_capacity(values.len()), 0);
    for (i, value) in values.iter().enumerate() {
        // Flipping these bits makes floats sort as integers do. Adding zero turns -0 into 0.
        let bits = (value + 0.0).to_bits();
        keyed.push((bits ^ ((bits as i64 >> 63) as u64 | 1 << 63), i));
        varying |= keyed[i].0 ^ keyed[0].0;
    }
    let mut dealt = keyed.clone();
    for shift in (0..64).step_by(8).filter(|shift| (varying >> shift) as u8 != 0) {
        let (mut places, mut total) = ([0; 256], 0);
        for &(key, _) in &keyed {
            places[usize::from((key >> shift) as u8)] += 1;
        }
        for place in &mut places {
            (*place, total) = (total, total + *place);
        }
        for &entry in &keyed {
            let place = &mut places[usize::from((entry.0 >> shift) as u8)];
            dealt[*place] = entry;
            *place += 1;
        }
        std::mem::swap(&mut keyed, &mut dealt);
    }
    keyed.iter().map(|entry| entry.1).collect()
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
    values.retain(|value| !value.is_nan());
    let mut pairs: Vec<_> = values.into_iter().zip(0..).collect();
    let (count, middle) = (pairs.len(), pairs.len() / 2);
    order::select(&mut pairs, middle);
    let Some(&(upper, _)) = pairs.get(middle) else { return f64::NAN };
    if count % 2 == 1 { upper } else { (extent(pairs[..middle].iter().map(|pair| pair.0)).1 + upper) / 2.0 }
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
    let length = a.len().min(b.len());
    let (a, b) = (&a[..length], &b[..length]);
    if first_beyond(a, f64::INFINITY).or(first_beyond(b, f64::INFINITY)).is_none() {
        return dot(&centred_unit(a.to_vec()), &centred_unit(b.to_vec()));
    }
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
