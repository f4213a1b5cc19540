//! Scores for predicted classes and clusters.

pub fn accuracy(truth: &[usize], predicted: &[usize]) -> f64 {
    let right = truth.iter().zip(predicted).filter(|(truth, predicted)| truth == predicted).count();
    right as f64 / truth.len().max(1) as f64
}

/// Counts by true class (rows) and predicted class or cluster (columns).
pub fn confusion(truth: &[usize], predicted: &[usize], rows: usize, columns: usize) -> Vec<Vec<usize>> {
    let mut counts = vec![vec![0; columns]; rows];
    for (&truth, &predicted) in truth.iter().zip(predicted) {
        counts[truth][predicted] += 1;
    }
    counts
}

fn column_total(counts: &[Vec<usize>], column: usize) -> usize {
    counts.iter().map(|row| row[column]).sum()
}

/// Precision, recall and F1, in that order. What would divide by zero is 0.
pub struct ClassScores {
    pub each: Vec<[f64; 3]>,
    /// How many rows each class has.
    pub support: Vec<usize>,
    /// The plain mean over the classes that occur or are predicted.
    pub macro_average: [f64; 3],
    pub weighted_average: [f64; 3],
}

impl ClassScores {
    pub fn new(confusion: &[Vec<usize>]) -> Self {
        let ratio = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let (mut each, mut support, mut occurs) = (Vec::new(), Vec::new(), Vec::new());
        for (class, row) in confusion.iter().enumerate() {
            let (right, actual, claimed) = (row[class], row.iter().sum(), column_total(confusion, class));
            each.push([ratio(right, claimed), ratio(right, actual), ratio(2 * right, claimed + actual)]);
            support.push(actual);
            occurs.push(usize::from(claimed + actual > 0));
        }
        let average = |weights: &[usize]| {
            let mut sums = [0.0; 3];
            for (scores, &weight) in each.iter().zip(weights) {
                crate::math::add_scaled(&mut sums, ratio(weight, weights.iter().sum()), scores);
            }
            sums
        };
        Self { macro_average: average(&occurs), weighted_average: average(&support), each, support }
    }
}

/// How alike two groupings are, by the pairs of rows that both put together: 1 if they are the same, 0 by chance.
pub fn adjusted_rand_index(counts: &[Vec<usize>]) -> f64 {
    let pairs = |count: usize| count as f64 * (count as f64 - 1.0) / 2.0;
    let in_both: f64 = counts.iter().flatten().map(|&count| pairs(count)).sum();
    let in_class: f64 = counts.iter().map(|row| pairs(row.iter().sum())).sum();
    let in_cluster: f64 = (0..counts[0].len()).map(|column| pairs(column_total(counts, column))).sum();
    if in_both == in_class && in_both == in_cluster {
        return 1.0;
    }
    let by_chance = in_class * in_cluster / pairs(counts.iter().flatten().sum());
    (in_both - by_chance) / (in_class.midpoint(in_cluster) - by_chance)
}
