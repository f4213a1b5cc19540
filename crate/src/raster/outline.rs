//! Traces the borders between regions as smooth lines.

use super::{Raster, differences};

type Point = [f32; 2];

/// The ways out of a pixel corner: east, south, west, north. A corner's byte has a bit for each border.
const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const JUNCTION: u8 = 1 << 4;

/// Lines, in pixels from the top left, between pixels whose `cell / shades` differs.
pub fn outlines(raster: &Raster, shades: u8) -> Vec<Vec<Point>> {
    let stride = raster.width + 1;
    let mut corners = vec![0_u8; stride * (raster.height + 1)];
    let mut touched = Vec::new();
    let mut join = |from: usize, to: usize, way: usize, a: u8, b: u8| {
        if a / shades != b / shades {
            corners[from] |= 1 << way;
            corners[to] |= 1 << (way + 2);
            touched.extend([from, to]);
        }
    };
    for y in 0..raster.height {
        let (row, above, first) = (raster.row(y), raster.row(y.saturating_sub(1)), y * stride);
        differences(row, above, |x| join(first + x, first + x + 1, 0, row[x], above[x]));
        differences(&row[1..], row, |x| join(first + x + 1, first + x + 1 + stride, 1, row[x], row[x + 1]));
    }
    for &corner in &touched {
        if (corners[corner] & !JUNCTION).count_ones() != 2 {
            corners[corner] |= JUNCTION;
        }
    }

    // Open lines run from junction to junction. What is left after them are closed loops.
    let mut lines = Vec::new();
    for from_junctions in [true, false] {
        for &corner in &touched {
            while corners[corner] & !JUNCTION != 0 && (corners[corner] & JUNCTION != 0 || !from_junctions) {
                lines.push(simplify(&smooth(&smooth(&walk(&mut corners, stride, corner)))));
            }
        }
    }
    lines
}

/// Follows a border and rubs it out.
fn walk(corners: &mut [u8], stride: usize, mut corner: usize) -> Vec<Point> {
    let mut here = [(corner % stride) as f32, (corner / stride) as f32];
    let mut line = vec![here];
    loop {
        let way = corners[corner].trailing_zeros() as usize;
        let (dx, dy) = STEPS[way];
        corners[corner] &= !(1 << way);
        corner = corner.wrapping_add_signed(dx + dy * stride as isize);
        corners[corner] &= !(1 << ((way + 2) % 4));
        here = [here[0] + dx as f32, here[1] + dy as f32];
        line.push(here);
        if corners[corner] == 0 || corners[corner] & JUNCTION != 0 {
            return line;
        }
    }
}

/// Averages the staircase away, but keeps true right angles such as a tree's.
fn smooth(line: &[Point]) -> Vec<Point> {
    const REACH: usize = 3;
    let last = line.len() - 1;
    let is_straight = |a: Point, b: Point| a[0] == b[0] || a[1] == b[1];
    let average = |i: usize| {
        let reach = REACH.min(i).min(last - i);
        let window = &line[i - reach..=i + reach];
        if is_straight(window[0], line[i]) && is_straight(line[i], window[2 * reach]) && reach > 1 {
            return line[i];
        }
        [0, 1].map(|axis| window.iter().map(|point| point[axis]).sum::<f32>() / window.len() as f32)
    };
    (0..=last).map(average).collect()
}

/// Douglas and Peucker's method: keep the point farthest from the chord until none is far.
fn simplify(line: &[Point]) -> Vec<Point> {
    const TOLERANCE: f32 = 0.4;
    let mut kept = vec![line[0]];
    let (mut start, mut ends) = (0, vec![line.len() - 1]);
    while let Some(&end) = ends.last() {
        let ([x, y], [end_x, end_y]) = (line[start], line[end]);
        let (dx, dy) = (end_x - x, end_y - y);
        let length = (dx * dx + dy * dy).sqrt();
        let (mut farthest, mut most) = (start, TOLERANCE * length);
        for (i, [px, py]) in line.iter().enumerate().take(end).skip(start + 1) {
            let off = if length > 0.0 {
                ((px - x) * dy - (py - y) * dx).abs()
            } else {
                (px - x).abs() + (py - y).abs()
            };
            if off > most {
                (farthest, most) = (i, off);
            }
        }
        if farthest == start {
            kept.push(line[end]);
            start = end;
            ends.pop();
        } else {
            ends.push(farthest);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::Tile;

    #[test]
    fn a_straight_border_is_one_segment() {
        let mut raster = Raster::new(40, 20);
        raster.fill(Tile { left: 25, right: 40, top: 0, bottom: 20 }, 1);
        assert_eq!(outlines(&raster, 1), [[[25.0, 0.0], [25.0, 20.0]]]);
        assert!(outlines(&raster, 5).is_empty(), "shades of one class have no border");
    }

    #[test]
    fn an_island_is_a_closed_loop_through_its_corners() {
        let mut raster = Raster::new(60, 60);
        raster.fill(Tile { left: 10, right: 40, top: 20, bottom: 50 }, 1);
        let [line] = &outlines(&raster, 1)[..] else { panic!("one line") };
        assert_eq!(line.first(), line.last());
        for corner in [[10.0, 20.0], [40.0, 20.0], [40.0, 50.0], [10.0, 50.0]] {
            assert!(line.contains(&corner));
        }
    }
}
