//! Where the centres start.

use crate::math::{self, Matrix, RandomState};

pub fn seed(x: &Matrix, clusters: usize, at_random: bool, random: &mut RandomState) -> Matrix {
    x.select_rows(&if at_random {
        distinct_rows(x.height(), clusters, random)
    } else {
        spread_out(x, clusters, random)
    })
}

/// NumPy's weighted choice without replacement: it draws all that are still needed, and repeats for any duplicates.
fn distinct_rows(rows: usize, count: usize, random: &mut RandomState) -> Vec<usize> {
    let (mut chosen, mut left): (Vec<usize>, Vec<usize>) = (Vec::new(), (0..rows).collect());
    while chosen.len() < count {
        for _ in chosen.len()..count {
            let row = left[random.share_of(left.len())];
            if !chosen.contains(&row) {
                chosen.push(row);
            }
        }
        left.retain(|row| !chosen.contains(row));
    }
    chosen
}

/// k-means++. Rows far from the centres so far are likelier to be tried, and of a few tries the best is kept.
fn spread_out(x: &Matrix, count: usize, random: &mut RandomState) -> Vec<usize> {
    let nearer = |squares: &[f64], centre: usize| -> Vec<f64> {
        x.rows()
            .zip(squares)
            .map(|(row, square)| square.min(math::squared_distance(row, x.row(centre))))
            .collect()
    };
    let mut chosen = vec![random.share_of(x.height())];
    let mut squares = nearer(&vec![f64::INFINITY; x.height()], chosen[0]);
    while chosen.len() < count {
        let (total, mut best) = (math::sum(&squares), (f64::INFINITY, 0, Vec::new()));
        for _ in 0..2 + math::ln(count as f64) as usize {
            let mut left = random.uniform() * total;
            let reaches = |square: &f64| {
                left -= square;
                left <= 0.0
            };
            let row = squares.iter().position(reaches).unwrap_or(x.height() - 1);
            let tried = nearer(&squares, row);
            let inertia = math::sum(&tried);
            if inertia < best.0 {
                best = (inertia, row, tried);
            }
        }
        chosen.push(best.1);
        squares = best.2;
    }
    chosen
}
