//! Paints a tree. Each leaf is a rectangle.

use super::Tree;
use crate::models::{Painter, Rule};
use crate::raster::{Grading, Plane, Raster, Tile};

/// Where a tile ends up in a tree.
pub enum Descent {
    Leaf(usize),
    /// This node sends some of its pixels left and some right.
    Divided(usize),
}

/// Follows the tree down from a node for as long as the whole tile goes one way.
#[inline]
pub fn descend(tree: &Tree, mut at: usize, plane: &Plane, tile: Tile) -> Descent {
    loop {
        let node = &tree.nodes[at];
        if node.is_leaf() {
            return Descent::Leaf(at);
        }
        let feature = node.feature as usize;
        let (least, most) = if Some(feature) == plane.x_feature {
            (plane.xs[tile.left], plane.xs[tile.right - 1])
        } else if Some(feature) == plane.y_feature {
            (plane.ys[tile.bottom - 1], plane.ys[tile.top])
        } else {
            (plane.held[feature], plane.held[feature])
        };
        at = match (node.sends_left(least), node.sends_left(most)) {
            (true, true) => at + 1,
            (false, false) => node.right as usize,
            _ => return Descent::Divided(at),
        };
    }
}

/// Cuts a tile where a node divides it.
pub fn cut(tree: &Tree, at: usize, plane: &Plane, tile: Tile) -> [Tile; 2] {
    let node = &tree.nodes[at];
    if Some(node.feature as usize) == plane.x_feature {
        tile.split_at_column(
            tile.left + plane.xs[tile.left..tile.right].partition_point(|&x| node.sends_left(x)),
        )
    } else {
        tile.split_at_row(
            tile.top + plane.ys[tile.top..tile.bottom].partition_point(|&y| !node.sends_left(y)),
        )
    }
}

pub struct Leaves<'a> {
    pub tree: &'a Tree,
    pub plane: &'a Plane,
    pub grading: &'a Grading,
}

impl Painter for Leaves<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        let mut waiting = vec![(0, tile)];
        while let Some((at, tile)) = waiting.pop() {
            match descend(self.tree, at, self.plane, tile) {
                Descent::Leaf(leaf) => {
                    raster.fill(tile, Rule::Shares.cell(self.tree.shares(leaf), self.grading))
                }
                Descent::Divided(at) => {
                    waiting.extend(cut(self.tree, at, self.plane, tile).map(|part| (at, part)))
                }
            }
        }
    }
}
