//! Every feature sorted once, so that no node of any tree has to compare values again.

use std::cell::OnceCell;

use crate::math;
use crate::models::Samples;

pub struct Ranked {
    pub y: Vec<usize>,
    pub classes: usize,
    pub features: Vec<RankedFeature>,
    count_log_count: OnceCell<Vec<f64>>,
}

pub struct RankedFeature {
    /// Each row's place in `sorted`. No two rows share one.
    pub ranks: Vec<u32>,
    /// (value, row), rising.
    pub sorted: Vec<(f32, u32)>,
}

impl Ranked {
    pub fn new(samples: &Samples) -> Self {
        let rank = |j| {
            let values: Vec<f64> = samples.x.column(j).collect();
            let sorted: Vec<_> =
                math::argsort(&values).into_iter().map(|row| (values[row] as f32, row as u32)).collect();
            let mut ranks = vec![0; values.len()];
            sorted.iter().zip(0..).for_each(|(&(_, row), rank)| ranks[row as usize] = rank);
            RankedFeature { ranks, sorted }
        };
        let features = (0..samples.x.width()).map(rank).collect();
        Self { y: samples.y.clone(), classes: samples.classes, features, count_log_count: OnceCell::new() }
    }

    /// n ln n, for every count that a node can hold.
    pub fn count_log_count(&self) -> &[f64] {
        self.count_log_count
            .get_or_init(|| (0..=self.y.len()).map(|n| n as f64 * libm::log(n.max(1) as f64)).collect())
    }
}

impl RankedFeature {
    /// Puts the rows' (value, row) in rising order. `marks` has a bit a rank, and is left all clear.
    pub fn order(&self, rows: &[u32], marks: &mut [u64], ordered: &mut Vec<(f32, u32)>) {
        // Each rank sets its bit. A second level of bits says which words to read back, in order.
        let (words, summary) = marks.split_at_mut(self.ranks.len().div_ceil(64));
        for &row in rows {
            let rank = self.ranks[row as usize] as usize;
            words[rank / 64] |= 1 << (rank % 64);
            summary[rank / 4096] |= 1 << (rank / 64 % 64);
        }
        ordered.resize(rows.len(), (0.0, 0));
        let mut next = 0;
        for (block, used) in summary.iter_mut().enumerate() {
            drain_bits(used, |word| {
                let word = block * 64 + word;
                drain_bits(&mut words[word], |bit| {
                    ordered[next] = self.sorted[word * 64 + bit];
                    next += 1;
                });
            });
        }
    }
}

pub fn marks_for(rows: usize) -> Vec<u64> {
    vec![0; rows.div_ceil(64) + rows.div_ceil(4096)]
}

#[inline(always)]
fn drain_bits(word: &mut u64, mut visit: impl FnMut(usize)) {
    let mut bits = std::mem::take(word);
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}
