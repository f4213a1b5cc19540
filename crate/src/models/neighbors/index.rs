//! Finds the nearest rows. With few features a k-d tree skips most of them; with many, a screen does where it can.

use std::ops::Range;

use super::metric::Minkowski;
use super::nearest::Nearest;
use super::screen::Screen;
use crate::math::lanes::both;
use crate::math::{self, Matrix, Panels};

const LEAF_ROWS: usize = 4 * Panels::ROWS;

enum Node {
    /// Its places in `Tree::rows`.
    Leaf(Range<usize>),
    /// The lower child comes next.
    Split { feature: usize, at: f64, upper: usize },
}

pub enum Index {
    Tree(Tree),
    Screen(Screen),
}

pub struct Tree {
    nodes: Vec<Node>,
    /// The rows, leaf by leaf.
    rows: Vec<usize>,
    panels: Panels,
}

impl Index {
    pub fn new(x: &Matrix, metric: Minkowski) -> Self {
        // A tree pays once it is deep enough to have cut along most features.
        if x.width() <= 3 || (x.width() <= 16 && x.height() >> x.width() >= 2) {
            Self::Tree(Tree::new(x, LEAF_ROWS))
        } else if metric.is_summed_in_lanes(x.width())
            || (metric == Minkowski::Euclidean && x.height() > 16 * Screen::ROWS)
        {
            Self::Screen(Screen::new(x))
        } else {
            Self::Tree(Tree::new(x, usize::MAX))
        }
    }

    /// Offers every row that can be among the nearest. `x` and `metric` are those it was built with.
    pub fn search(&self, x: &Matrix, point: &[f64], metric: Minkowski, nearest: &mut Nearest) {
        let screen = match self {
            Self::Tree(tree) => return tree.visit(0, point, metric, nearest),
            Self::Screen(screen) => screen,
        };
        let (rounded, mut first) = (screen.rounded(point, 1), 0);
        while let Some((block, mut near)) = screen.next_near(first, &rounded, nearest.reach) {
            while near != 0 {
                let row = block * Screen::ROWS + near.trailing_zeros() as usize;
                if row < x.height() {
                    nearest.offer((Minkowski::Euclidean.span(x.row(row), point), row));
                }
                near &= near - 1;
            }
            first = block + 1;
        }
    }
}

impl Tree {
    fn new(x: &Matrix, leaf_rows: usize) -> Self {
        let mut tree = Self { nodes: Vec::new(), rows: (0..x.height()).collect(), panels: Panels::default() };
        tree.build(x, 0..x.height(), leaf_rows);
        tree.panels = Panels::of_rows(x, &tree.rows);
        tree
    }

    /// Halves the rows along their widest feature, at the edge of a panel.
    fn build(&mut self, x: &Matrix, part: Range<usize>, leaf_rows: usize) {
        let this = self.nodes.len();
        self.nodes.push(Node::Leaf(part.clone()));
        if part.len() <= leaf_rows {
            return;
        }
        let rows = &mut self.rows[part.clone()];
        let spread = |j| {
            let (low, high) = math::extent(rows.iter().step_by(rows.len() / 16).map(|&row| x.row(row)[j]));
            high - low
        };
        let feature = math::argmax(&(0..x.width()).map(spread).collect::<Vec<_>>());
        let half = (rows.len() / 2).next_multiple_of(Panels::ROWS);
        let mut keyed: Vec<(f64, usize)> = rows.iter().map(|&row| (x.row(row)[feature], row)).collect();
        math::order::select(&mut keyed, half);
        rows.iter_mut().zip(&keyed).for_each(|(row, keyed)| *row = keyed.1);

        self.build(x, part.start..part.start + half, leaf_rows);
        self.nodes[this] = Node::Split { feature, at: keyed[half].0, upper: self.nodes.len() };
        self.build(x, part.start + half..part.end, leaf_rows);
    }

    fn visit(&self, node: usize, point: &[f64], metric: Minkowski, nearest: &mut Nearest) {
        match self.nodes[node] {
            Node::Split { feature, at, upper } => {
                let gap = point[feature] - at;
                let (near, far) = if gap < 0.0 { (node + 1, upper) } else { (upper, node + 1) };
                self.visit(near, point, metric, nearest);
                if metric.term(gap) <= nearest.reach {
                    self.visit(far, point, metric, nearest);
                }
            }
            Node::Leaf(ref part) => self.scan(part.start, part.end, point, metric, nearest),
        }
    }

    /// Offers the rows between two places, of which the first begins a panel.
    fn scan(&self, start: usize, end: usize, point: &[f64], metric: Minkowski, nearest: &mut Nearest) {
        for panel in start / Panels::ROWS..end.div_ceil(Panels::ROWS) {
            let spans = metric.spans(&self.panels, panel, point);
            let least = spans[0].fast_min(spans[1]).fast_min(spans[2].fast_min(spans[3]));
            if least.simd_le(both(nearest.reach)).any() {
                let (rows, spans) =
                    (&self.rows[panel * Panels::ROWS..], wide::bytemuck::cast::<_, [f64; 8]>(spans));
                for i in 0..rows.len().min(Panels::ROWS) {
                    nearest.offer((metric.steadied(spans[i]), rows[i]));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::RandomState;

    #[test]
    fn the_screen_loses_no_neighbour_at_any_scale() {
        let mut random = RandomState::new(0);
        for (scale, gap) in [(1.0, 0.0), (1.0, 1e4), (1e-3, 1e9), (1e-22, 0.0), (2e14, 0.0), (1e60, 0.0)] {
            // Two clusters of whole numbers, so that there are many ties.
            let x = Matrix::from_fn(601, 20, |i, _| scale * random.below(3) as f64 + gap * (i % 2) as f64);
            let (index, mut nearest) = (Index::new(&x, Minkowski::Euclidean), Nearest::default());
            assert!(matches!(index, Index::Screen(_)));
            for point in x.rows().take(40) {
                let span = |row| (Minkowski::Euclidean.span(x.row(row), point), row);
                let mut all: Vec<_> = (0..x.height()).map(span).collect();
                all.sort_by(|a, b| a.0.total_cmp(&b.0));
                for k in [7, 100] {
                    nearest.restart(k);
                    index.search(&x, point, Minkowski::Euclidean, &mut nearest);
                    assert_eq!(nearest.finish(true), &all[..k]);
                }
            }
        }
    }
}
