//! Finds the nearest rows. With few features a k-d tree skips most of them; with many it cannot, and is one leaf.

use std::ops::Range;

use super::metric::Minkowski;
use super::screen::Screen;
use crate::math::lanes::both;
use crate::math::{self, Matrix, Panels};

const LEAF_ROWS: usize = 4 * Panels::ROWS;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Neighbor {
    pub span: f64,
    pub row: usize,
}

/// The nearest rows seen so far, nearest first.
#[derive(Default)]
pub struct Nearest {
    pub found: Vec<Neighbor>,
    wanted: usize,
    /// Rows beyond this span cannot get in. It leaves room for rounding.
    reach: f64,
}

impl Nearest {
    #[inline]
    pub fn restart(&mut self, wanted: usize) {
        self.found.clear();
        (self.wanted, self.reach) = (wanted, f64::INFINITY);
    }

    #[inline(always)]
    pub fn offer(&mut self, neighbor: Neighbor) {
        let is_before = |other: &Neighbor| {
            neighbor.span < other.span || (neighbor.span == other.span && neighbor.row < other.row)
        };
        if self.found.len() < self.wanted {
            self.found.push(neighbor);
        } else if !self.found.last().is_some_and(is_before) {
            return;
        }
        let mut place = self.found.len() - 1;
        while place > 0 && is_before(&self.found[place - 1]) {
            self.found[place] = self.found[place - 1];
            place -= 1;
        }
        self.found[place] = neighbor;
        if self.found.len() == self.wanted {
            self.reach = self.found[self.wanted - 1].span * (1.0 + 1e-8);
        }
    }
}

enum Node {
    /// Its places in `Index::rows`.
    Leaf(Range<usize>),
    /// The lower child comes next.
    Split { feature: usize, at: f64, upper: usize },
}

pub struct Index {
    nodes: Vec<Node>,
    /// The rows, leaf by leaf.
    rows: Vec<usize>,
    panels: Panels,
    /// Present where there is no tree, and many rows.
    screen: Option<Screen>,
}

impl Index {
    pub fn new(x: &Matrix) -> Self {
        // A tree pays once it is deep enough to have cut along most features.
        let pays = x.width() <= 3 || (x.width() <= 16 && x.height() >> x.width() >= 2);
        let screen = (!pays && x.height() > 16 * Screen::ROWS).then(|| Screen::new(x));
        let mut index =
            Self { nodes: Vec::new(), rows: (0..x.height()).collect(), panels: Panels::default(), screen };
        index.build(x, 0..x.height(), if pays { LEAF_ROWS } else { usize::MAX });
        index.panels = Panels::new(&x.select_rows(&index.rows));
        index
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
        math::select(&mut keyed, half);
        rows.iter_mut().zip(&keyed).for_each(|(row, keyed)| *row = keyed.1);

        self.build(x, part.start..part.start + half, leaf_rows);
        self.nodes[this] = Node::Split { feature, at: keyed[half].0, upper: self.nodes.len() };
        self.build(x, part.start + half..part.end, leaf_rows);
    }

    pub fn search<'a>(
        &self,
        point: &[f64],
        metric: Minkowski,
        k: usize,
        nearest: &'a mut Nearest,
    ) -> &'a [Neighbor] {
        nearest.restart(k);
        match self.screen.as_ref().filter(|_| metric == Minkowski::Euclidean) {
            None => self.visit(0, point, metric, nearest),
            Some(screen) => {
                let (centred, rows) = (screen.centred(point), self.rows.len());
                for block in 0..rows.div_ceil(Screen::ROWS) {
                    if screen.admits(block, &centred, nearest.reach) {
                        let start = block * Screen::ROWS;
                        self.scan(start, rows.min(start + Screen::ROWS), point, metric, nearest);
                    }
                }
            }
        }
        &nearest.found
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
                for (i, &row) in self.rows[panel * Panels::ROWS..].iter().take(Panels::ROWS).enumerate() {
                    nearest.offer(Neighbor { span: metric.steadied(spans[i / 2].as_array()[i % 2]), row });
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
            let (index, mut nearest) = (Index::new(&x), Nearest::default());
            assert!(index.screen.is_some());
            for point in x.rows().take(40) {
                let span = |row| Neighbor { span: Minkowski::Euclidean.span(x.row(row), point), row };
                let mut all: Vec<Neighbor> = (0..x.height()).map(span).collect();
                all.sort_by(|a, b| a.span.total_cmp(&b.span));
                assert_eq!(index.search(point, Minkowski::Euclidean, 7, &mut nearest), &all[..7]);
            }
        }
    }
}
