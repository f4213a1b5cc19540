//! Finds a node's best threshold on one feature, by sweeping its rows from the right child to the left.

use super::criterion::Criterion;

/// Values closer than this count as equal.
pub const SAME_VALUE: f32 = 1e-7;

/// A row's class and how often the bootstrap drew it.
#[derive(Clone, Copy, Default)]
pub struct Draw {
    pub class: u32,
    pub weight: u32,
}

/// The best split of a node so far.
#[derive(Clone, Default)]
pub struct Best {
    /// `None` until a split is found.
    pub feature: Option<usize>,
    pub threshold: f64,
    /// The last row that goes left.
    pub last_left: u32,
    left: Vec<u32>,
    score: f64,
}

pub struct Sweep<'a> {
    pub criterion: Criterion,
    pub min_leaf: usize,
    pub draws: &'a [Draw],
    /// The node's weight in each class, and in all.
    pub counts: &'a [u32],
    pub total: u32,
    /// Empty unless the criterion is entropy.
    pub count_log_count: &'a [f64],
}

impl Sweep<'_> {
    /// Offers every threshold between the ordered (value, row) pairs to `best`. `left` is scratch space.
    pub fn run(&self, feature: usize, ordered: &[(f32, u32)], left: &mut [u32], best: &mut Best) {
        // The running score ranks splits as `Criterion::merit` does, but costs the same for any number of classes.
        let table = self.count_log_count;
        match self.criterion {
            Criterion::Gini => self.sweep(
                feature,
                ordered,
                left,
                best,
                |count| f64::from(count) * f64::from(count),
                |[on_left, on_right], [l, r], _| {
                    (on_left * f64::from(r) + on_right * f64::from(l)) / (f64::from(l) * f64::from(r))
                },
            ),
            Criterion::Entropy => self.sweep(
                feature,
                ordered,
                left,
                best,
                |count| table[count as usize],
                |[on_left, on_right], [l, r], _| on_left + on_right - table[l as usize] - table[r as usize],
            ),
            Criterion::Error => self.sweep(
                feature,
                ordered,
                left,
                best,
                |_| 0.0,
                |_, _, left| Criterion::Error.merit(left, self.counts).round(),
            ),
        }
    }

    /// `score` gets each side's sum of `term(count)` over the classes, each side's weight, and the left counts.
    #[inline(always)]
    fn sweep(
        &self,
        feature: usize,
        ordered: &[(f32, u32)],
        left: &mut [u32],
        best: &mut Best,
        term: impl Fn(u32) -> f64,
        score: impl Fn([f64; 2], [u32; 2], &[u32]) -> f64,
    ) {
        let (mut on_left, mut on_right, mut left_total) = (0.0, 0.0, 0);
        for (left, &count) in left.iter_mut().zip(self.counts) {
            *left = 0;
            on_right += term(count);
        }
        let rounding = 1e-9 * f64::from(self.total);
        let mut bar = if best.feature.is_some() { best.score - rounding } else { f64::NEG_INFINITY };

        for position in 0..ordered.len() - self.min_leaf {
            let ((value, row), (next_value, _)) = (ordered[position], ordered[position + 1]);
            let Draw { class, weight } = self.draws[row as usize];
            let was_left = left[class as usize];
            let was_right = self.counts[class as usize] - was_left;
            left[class as usize] += weight;
            left_total += weight;
            on_left += term(was_left + weight) - term(was_left);
            on_right += term(was_right - weight) - term(was_right);

            let score = score([on_left, on_right], [left_total, self.total - left_total], left);
            if score < bar || next_value <= value + SAME_VALUE || position + 1 < self.min_leaf {
                continue;
            }
            if score > bar + 2.0 * rounding || self.wins_close_call(left, &best.left) {
                best.left.resize(left.len(), 0);
                (0..left.len()).for_each(|class| best.left[class] = left[class]);
                (best.feature, best.last_left, best.score) = (Some(feature), row, score);
                best.threshold = f64::from(value) / 2.0 + f64::from(next_value) / 2.0;
                bar = score - rounding;
            }
        }
    }

    /// Only a strictly better split replaces an earlier one.
    fn wins_close_call(&self, left: &[u32], rival: &[u32]) -> bool {
        self.criterion != Criterion::Error
            && self.criterion.merit(left, self.counts) > self.criterion.merit(rival, self.counts)
    }
}
