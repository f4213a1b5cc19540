//! Finds the centre that is nearest to each row, the first of equals.

use std::hint::select_unpredictable;

use crate::math::{self, Matrix, Panels, dot};
use crate::models::linear::{Linear, Loss};
use crate::models::{Predictor, Rule};

const MANY_FEATURES: usize = 64;

/// A centre, and a row's squared distance from it.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub cluster: usize,
    pub square: f64,
    /// No other centre's is less than this.
    pub runner_up: f64,
}

/// Which of two centres is nearer is a linear question, so a linear model draws the cells.
///
/// Each score is how much nearer a centre is than the first one, in half the squared distance.
pub fn cells(centres: &Matrix) -> Linear {
    let weights =
        Matrix::from_fn(centres.height(), centres.width(), |i, j| centres.row(i)[j] - centres.row(0)[j]);
    let biases = weights.rows().map(|gap| -dot(gap, centres.row(0)) - dot(gap, gap) / 2.0).collect();
    Linear { weights, biases, rule: Rule::Margins { zero_is_positive: false }, loss: Loss::Squared }
}

/// Each row's nearest centre, and its squared distance from it.
pub fn assign(x: &Matrix, centres: &Matrix) -> (Vec<usize>, Vec<f64>) {
    let found = find(x, &Vec::from_iter(0..x.height()), centres);
    (
        found.iter().map(|nearest| nearest.cluster).collect(),
        found.iter().map(|nearest| nearest.square).collect(),
    )
}

/// With many features the cells' scores are quicker than distances, which then only settle the close calls.
pub fn find(x: &Matrix, rows: &[usize], centres: &Matrix) -> Vec<Nearest> {
    let (cells, panels) = ((x.width() >= MANY_FEATURES).then(|| cells(centres)), Panels::new(centres));
    let radius = math::extent(centres.rows().map(|centre| dot(centre, centre))).1.sqrt();
    let (mut found, mut squares) = (Vec::with_capacity(rows.len()), vec![0.0; panels.padded_len()]);
    for block in rows.chunks(16) {
        let mut scores = cells.as_ref().map(|cells| cells.scores(&x.select_rows(block)));
        for (i, &row) in block.iter().enumerate() {
            let clear =
                scores.as_mut().and_then(|scores| by_scores(scores.row_mut(i), x.row(row), centres, radius));
            found.push(clear.unwrap_or_else(|| {
                panels.sum_all(x.row(row), &mut squares, |a, b| (a - b) * (a - b));
                least_of(&squares[..centres.height()])
            }));
        }
    }
    found
}

/// `None` if rounding might have picked the winner. No centre is farther from the origin than `radius`.
fn by_scores(scores: &mut [f64], row: &[f64], centres: &Matrix, radius: f64) -> Option<Nearest> {
    let cluster = math::argmax(scores);
    let (best, square) = (
        std::mem::replace(&mut scores[cluster], f64::MIN),
        math::squared_distance(row, centres.row(cluster)),
    );
    let lead = 2.0 * (best - scores[math::argmax(scores)]) - 1e-11 * (radius * radius + square);
    (lead > 0.0).then_some(Nearest { cluster, square, runner_up: square + lead })
}

#[inline(always)]
fn least_of(squares: &[f64]) -> Nearest {
    // No square is negative, so their bits compare as they do, and that needs no branch.
    let (mut cluster, mut least, mut next) = (0, f64::MAX.to_bits(), f64::MAX.to_bits());
    for (other, square) in squares.iter().enumerate() {
        let bits = square.to_bits();
        cluster = select_unpredictable(bits < least, other, cluster);
        (least, next) = (least.min(bits), next.min(least.max(bits)));
    }
    Nearest { cluster, square: f64::from_bits(least), runner_up: f64::from_bits(next) }
}

#[test]
fn scores_pick_the_centre_that_distances_do() {
    // Whole numbers make many ties, and far from the origin the scores lose their digits.
    let mut random = math::RandomState::new(0);
    for offset in [0.0, 1e3, 1e9] {
        let x = Matrix::from_fn(300, MANY_FEATURES + 3, |_, _| offset + random.below(3) as f64);
        let centres = x.slice_rows(0..7);
        for (row, found) in x.rows().zip(find(&x, &Vec::from_iter(0..300), &centres)) {
            let squares: Vec<f64> =
                centres.rows().map(|centre| math::squared_distance(row, centre)).collect();
            let order = math::argsort(&squares);
            assert_eq!((found.cluster, found.square), (order[0], squares[order[0]]));
            assert!((found.square..=squares[order[1]]).contains(&found.runner_up));
        }
    }
}
