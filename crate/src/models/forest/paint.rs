//! Paints a forest by sweeping down the rows. Each leaf is a rectangle, whose votes are added to a span of
//! columns at its top row and taken away again below its last.

use wide::i32x4;

use super::Forest;
use crate::models::tree::paint::for_each_leaf;
use crate::models::{Painter, Predictor, Rule};
use crate::raster::{Grading, Plane, Raster, SHADES, Tile};

/// Whole numbers can be added and taken away without drifting, so votes are counted in small units.
const ALL_VOTES: usize = 1 << 30;

struct Change {
    class: usize,
    left: usize,
    right: usize,
    votes: i32,
}

pub struct Votes<'a> {
    forest: &'a Forest,
    plane: &'a Plane,
    grading: &'a Grading,
    units_per_tree: f64,
    /// How far rounding to units can move a count. Pure leaves round nothing.
    slack: i32,
    /// For each class, its votes in each column of the present row.
    counts: Vec<Vec<i32>>,
}

#[inline(always)]
fn four(value: i32) -> i32x4 {
    i32x4::from_array([value, value, value, value])
}

impl<'a> Votes<'a> {
    pub fn new(forest: &'a Forest, plane: &'a Plane, grading: &'a Grading) -> Self {
        let trees = forest.trees.len().max(1);
        let slack = if forest.trees.iter().all(|tree| tree.has_pure_leaves()) { 0 } else { trees as i32 };
        Self { forest, plane, grading, units_per_tree: (ALL_VOTES / trees) as f64, slack, counts: Vec::new() }
    }

    fn total(&self) -> f64 {
        self.units_per_tree * self.forest.trees.len().max(1) as f64
    }

    /// What changes at each row of the tile.
    fn changes(&self, tile: Tile) -> Vec<Vec<Change>> {
        let mut changes: Vec<Vec<Change>> = (0..=tile.height()).map(|_| Vec::new()).collect();
        for tree in &self.forest.trees {
            for_each_leaf(tree, self.plane, tile, &mut |Tile { left, right, top, bottom }, leaf| {
                for (class, share) in tree.shares(leaf).iter().enumerate().filter(|(_, share)| **share > 0.0)
                {
                    let votes = (share * self.units_per_tree).round() as i32;
                    changes[top - tile.top].push(Change { class, left, right, votes });
                    changes[bottom - tile.top].push(Change { class, left, right, votes: -votes });
                }
            });
        }
        changes
    }

    /// Decides four columns at once. Only a close call takes the slow way.
    fn decide(&self, blocks: std::ops::Range<usize>, row: usize, cells: &mut [u8]) {
        let cuts: Vec<i32> =
            self.grading.cuts.iter().flatten().map(|cut| (cut * self.total()) as i32).collect();
        let stride = if cuts.is_empty() { 1 } else { SHADES };
        let (favoured, bar) = self.grading.threshold.map_or((usize::MAX, four(0)), |threshold| {
            (threshold.class, four((threshold.least.clamp(-0.5, 1.5) * self.total()) as i32))
        });
        let is_near = |votes: i32x4, mark: i32x4| (votes - mark).abs().simd_lt(four(self.slack + 2));
        for block in blocks {
            let (mut best, mut second, mut cell) = (four(-1), four(-1), four(0));
            let (mut winners_votes, mut is_close) = (four(0), four(0));
            for (own, (counts, &class)) in self.counts.iter().zip(&self.grading.classes).enumerate() {
                let votes = i32x4::from_array(counts.as_chunks().0[block]);
                let mut rank = votes;
                if own == favoured {
                    rank = votes.simd_gt(bar).select(four(i32::MAX - 1), four(-1));
                    is_close = is_near(votes, bar);
                }
                let leads = rank.simd_gt(best);
                (cell, winners_votes) =
                    (leads.select(four((class * stride) as i32), cell), leads.select(votes, winners_votes));
                (best, second) = (best.max(rank), second.max(best.min(rank)));
            }
            is_close |= (best - second).simd_lt(four(2 * self.slack));
            for &cut in &cuts {
                // A true comparison is -1.
                cell -= winners_votes.simd_gt(four(cut));
                is_close |= is_near(winners_votes, four(cut));
            }
            let [a, b, c, d] = cell.to_array();
            cells.as_chunks_mut().0[block] = [a as u8, b as u8, c as u8, d as u8];
            if is_close.any() {
                (4 * block..self.plane.xs.len().min(4 * block + 4))
                    .for_each(|column| cells[column] = self.close_call(column, row));
            }
        }
    }

    #[inline(never)]
    fn close_call(&self, column: usize, row: usize) -> u8 {
        let shares = |slack: i32| -> Vec<f64> {
            self.counts.iter().map(|counts| f64::from(counts[column] + slack) / self.total()).collect()
        };
        let settled = Rule::Shares.settle(&shares(-self.slack), &shares(self.slack), self.grading);
        settled
            .unwrap_or_else(|| <dyn Predictor>::cell_at(self.forest, self.plane, self.grading, column, row))
    }
}

impl Painter for Votes<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        let mut cells = vec![0; raster.width.next_multiple_of(4)];
        self.counts = vec![vec![0; cells.len()]; self.forest.classes];
        for (row, changes) in (tile.top..tile.bottom).zip(self.changes(tile)) {
            let (mut first, mut end) =
                if row == tile.top { (tile.left, tile.right) } else { (tile.right, tile.left) };
            for Change { class, left, right, votes } in changes {
                let (blocks, rest) = self.counts[class][left..right].as_chunks_mut::<4>();
                blocks
                    .iter_mut()
                    .for_each(|block| *block = (i32x4::from_array(*block) + four(votes)).to_array());
                rest.iter_mut().for_each(|count| *count = count.wrapping_add(votes));
                (first, end) = (first.min(left), end.max(right));
            }
            self.decide(first / 4..end.div_ceil(4), row, &mut cells);
            raster.cells[row * raster.width..][tile.left..tile.right]
                .copy_from_slice(&cells[tile.left..tile.right]);
        }
    }
}
