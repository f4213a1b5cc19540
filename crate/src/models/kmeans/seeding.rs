//! Where the centres start.

use wide::bytemuck::cast_slice;

use crate::math::lanes::both;
use crate::math::{self, Matrix, Panels, RandomState};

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
    let (mut chosen, mut squares) = (Vec::new(), vec![f64::INFINITY; x.height()]);
    let (mut tries, mut tried) = (vec![random.share_of(x.height())], vec![[both(0.0); 4]; x.height()]);
    loop {
        // There are never more tries than a panel holds, so one pass over the rows measures them all.
        // A try's merit is minus the inertia that it leaves.
        let (panel, mut merits) = (Panels::of_rows(x, &tries), [both(0.0); 4]);
        for (row, nearer) in tried.iter_mut().enumerate() {
            let ([a, b, c, d], square) =
                (panel.sum(0, x.row(row), |a, b| (a - b) * (a - b)), both(squares[row]));
            *nearer = [a.fast_min(square), b.fast_min(square), c.fast_min(square), d.fast_min(square)];
            merits =
                [merits[0] - nearer[0], merits[1] - nearer[1], merits[2] - nearer[2], merits[3] - nearer[3]];
        }
        let best = math::argmax(&cast_slice(&merits)[..tries.len()]);
        chosen.push(tries[best]);
        if chosen.len() == count {
            return chosen;
        }
        for (square, nearer) in squares.iter_mut().zip(&tried) {
            *square = nearer[best / 2].as_array()[best % 2];
        }
        let total = math::sum(&squares);
        tries = (0..2 + math::ln(count as f64) as usize)
            .map(|_| reaching(&squares, random.uniform() * total))
            .collect();
    }
}

/// The row at which the squares, added up from the first, reach an amount.
fn reaching(squares: &[f64], mut amount: f64) -> usize {
    let reaches = |square: &f64| {
        amount -= square;
        amount <= 0.0
    };
    squares.iter().position(reaches).unwrap_or(squares.len() - 1)
}
