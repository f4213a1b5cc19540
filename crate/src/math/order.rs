//! Orders (number, index) pairs, by number and then by index. No number may be NaN.
//!
//! The standard library's selection is three times the size, and slower on the short lists that neighbours make.

type Pair = (f64, usize);

const SHORT: usize = 12;

#[inline(always)]
pub fn is_before(a: Pair, b: Pair) -> bool {
    (a.0 < b.0) | ((a.0 == b.0) & (a.1 < b.1))
}

/// Moves the n-th pair to place n, and the earlier ones before it.
pub fn select(mut pairs: &mut [Pair], mut n: usize) {
    while n >= SHORT && pairs.len() > SHORT {
        let middle = partition(pairs);
        if n == middle {
            return;
        }
        (pairs, n) =
            if n < middle { (&mut pairs[..middle], n) } else { (&mut pairs[middle + 1..], n - middle - 1) };
    }
    for i in 1..pairs.len() {
        if i <= n {
            sink(&mut pairs[..=i]);
        } else if is_before(pairs[i], pairs[n]) {
            pairs.swap(i, n);
            sink(&mut pairs[..=n]);
        }
    }
}

pub fn sort_pairs(mut pairs: &mut [Pair]) {
    while pairs.len() > SHORT {
        let middle = partition(pairs);
        sort_pairs(&mut pairs[..middle]);
        pairs = &mut pairs[middle + 1..];
    }
    select(pairs, SHORT);
}

/// Moves the last pair to its place among the others, which are in order.
#[inline(always)]
pub fn sink(pairs: &mut [Pair]) {
    let mut place = pairs.len() - 1;
    let pair = pairs[place];
    while place > 0 && is_before(pair, pairs[place - 1]) {
        pairs[place] = pairs[place - 1];
        place -= 1;
    }
    pairs[place] = pair;
}

/// Divides the pairs around the median of three, and returns its place.
fn partition(pairs: &mut [Pair]) -> usize {
    // Scattered places, so that no pattern in the rows keeps giving a poor median.
    let (last, third) = (pairs.len() - 1, pairs.len() / 3);
    let a = pairs.len().wrapping_mul(0x9e37_79b9) % 0xfff1 % third;
    let (b, c) = (a + third, a + 2 * third);
    let is_rising = is_before(pairs[a], pairs[b]);
    let median = if is_rising == is_before(pairs[b], pairs[c]) {
        b
    } else if is_rising == is_before(pairs[a], pairs[c]) {
        c
    } else {
        a
    };
    pairs.swap(median, last);

    // Every pair is swapped, since that is cheaper than a branch that cannot be foreseen.
    let (pivot, mut middle) = (pairs[last], 0);
    for i in 0..last {
        let pair = pairs[i];
        (pairs[i], pairs[middle]) = (pairs[middle], pair);
        middle += usize::from(is_before(pair, pivot));
    }
    pairs.swap(middle, last);
    middle
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::RandomState;

    #[test]
    fn agrees_with_the_standard_sort() {
        let mut random = RandomState::new(0);
        for (count, values) in [(1, 1), (12, 4), (13, 99), (500, 1), (500, 7), (3000, 9999)] {
            let pairs: Vec<Pair> =
                random.permutation(count).into_iter().map(|i| (random.below(values) as f64, i)).collect();
            let (mut expected, mut sorted) = (pairs.clone(), pairs.clone());
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            sort_pairs(&mut sorted);
            assert_eq!(sorted, expected);
            for n in [0, count / 3, count - 1] {
                let mut selected = pairs.clone();
                select(&mut selected, n);
                assert!(selected[n] == expected[n] && selected[..n].iter().all(|&pair| pair < expected[n]));
            }
        }
    }
}
