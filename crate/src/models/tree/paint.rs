//! Paints a tree. Each leaf is a rectangle.

use super::Tree;
use crate::models::{Painter, Rule};
use crate::raster::{Grading, Plane, Raster, Tile};

/// Visits each leaf that has pixels in the tile, with those pixels.
pub fn for_each_leaf(tree: &Tree, plane: &Plane, tile: Tile, visit: &mut dyn FnMut(Tile, usize)) {
    let mut waiting = vec![(0, tile)];
    while let Some((at, tile)) = waiting.pop() {
        let node = &tree.nodes[at];
        let (feature, left, right) = (node.feature as usize, at + 1, node.right as usize);
        if tile.is_empty() {
            continue;
        } else if node.is_leaf() {
            visit(tile, at);
        } else if Some(feature) == plane.x_feature {
            let [low, high] = tile.split_at_column(
                tile.left + plane.xs[tile.left..tile.right].partition_point(|&x| node.sends_left(x)),
            );
            waiting.extend([(left, low), (right, high)]);
        } else if Some(feature) == plane.y_feature {
            let [high, low] = tile.split_at_row(
                tile.top + plane.ys[tile.top..tile.bottom].partition_point(|&y| !node.sends_left(y)),
            );
            waiting.extend([(left, low), (right, high)]);
        } else {
            waiting.push((if node.sends_left(plane.held[feature]) { left } else { right }, tile));
        }
    }
}

pub struct Leaves<'a> {
    pub tree: &'a Tree,
    pub plane: &'a Plane,
    pub grading: &'a Grading,
}

impl Painter for Leaves<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        for_each_leaf(self.tree, self.plane, tile, &mut |pixels, leaf| {
            raster.fill(pixels, Rule::Shares.cell(self.tree.shares(leaf), self.grading))
        });
    }
}
