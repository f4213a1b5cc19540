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
    variance_of_gaps(values.len() as f64, drift, squares)
}

/// The gaps from a mean would add up to zero but for its rounding. This takes that `drift` out of their squares.
pub(super) fn variance_of_gaps(count: f64, drift: f64, squares: f64) -> f64 {
    (squares - drift * drift / count) / count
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
    let count = values.len();
    let below = keep_middling(&mut values);
    let (mut pairs, middle): (Vec<_>, _) = (values.into_iter().zip(0..).collect(), count / 2 - below);
    order::select(&mut pairs, middle);
    let Some(&(upper, _)) = pairs.get(middle) else { return f64::NAN };
    if count % 2 == 1 { upper } else { (extent(pairs[..middle].iter().map(|pair| pair.0)).1 + upper) / 2.0 }
}

/// Drops the values that a sample shows to be far from the median, and returns how many of them were below it.
fn keep_middling(values: &mut Vec<f64>) -> usize {
    const SAMPLE: usize = 200;
    if values.len() < 5 * SAMPLE {
        return 0;
    }
    let mut sample: Vec<_> = (0..SAMPLE).map(|i| (values[values.len() / SAMPLE * i], i)).collect();
    order::sort_pairs(&mut sample);
    let (low, high) = (sample[SAMPLE * 2 / 5].0, sample[SAMPLE * 3 / 5].0);
    let (mut middling, mut kept, mut below) = (vec![0.0; values.len()], 0, 0);
    for &value in values.iter() {
        middling[kept] = value;
        kept += usize::from((low <= value) & (value <= high));
        below += usize::from(value < low);
    }
    if !(below + 1..below + kept).contains(&(values.len() / 2)) {
        return 0;
    }
    middling.truncate(kept);
    *values = middling;
    below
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

    #[test]
    fn a_sample_never_changes_the_median() {
        // Rising, shuffled, tied, and in step with the sample so as to mislead it.
        let patterns: [fn(u32) -> u32; 4] =
            [|i| i, |i| i * 7919 % 10_007, |i| i % 2, |i| i % 10 * 1000 + i / 10];
        for (pattern, count) in patterns.into_iter().flat_map(|pattern| [(pattern, 2000), (pattern, 2001)]) {
            let values: Vec<f64> = (0..count).map(|i| pattern(i).into()).collect();
            let mut sorted = values.clone();
            sorted.sort_by(f64::total_cmp);
            assert_eq!(median(values), (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0);
        }
    }
}
