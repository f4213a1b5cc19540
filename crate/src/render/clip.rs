//! Cuts lines and polygons to the plot. plotters would clamp their corners instead, which bends them.

use crate::figure::{Area, Point};

/// Each edge as (axis, position, side): a point is inside if side × (point[axis] − position) ≥ 0.
fn edges(area: Area) -> [(usize, f64, f64); 4] {
    let slack = 1e-6;
    let (right, bottom) = (area.left + area.width + slack, area.top + area.height + slack);
    [(0, area.left - slack, 1.0), (0, right, -1.0), (1, area.top - slack, 1.0), (1, bottom, -1.0)]
}

pub fn contains(area: Area, point: Point) -> bool {
    edges(area).iter().all(|&(axis, position, side)| side * (point[axis] - position) >= 0.0)
}

/// The parts of a path that are inside. Points that are not finite make gaps.
pub fn path(area: Area, points: Vec<Point>) -> Vec<Vec<Point>> {
    if points.iter().all(|&point| contains(area, point)) {
        return vec![points];
    }
    let finite = points.split(|point| !(point[0] + point[1]).is_finite()).map(<[Point]>::to_vec).collect();
    edges(area)
        .into_iter()
        .fold(finite, |parts: Vec<Vec<Point>>, edge| parts.iter().flat_map(|part| cut(part, edge)).collect())
}

pub fn polygon(area: Area, corners: Vec<Point>) -> Vec<Point> {
    edges(area).into_iter().fold(corners, |mut corners, edge| {
        corners.extend(corners.first().copied());
        cut(&corners, edge).concat()
    })
}

fn cut(points: &[Point], (axis, position, side): (usize, f64, f64)) -> Vec<Vec<Point>> {
    let is_inside = |point: Point| side * (point[axis] - position) >= 0.0;
    let mut parts = vec![Vec::new()];
    for (i, &point) in points.iter().enumerate() {
        let previous = points[i.saturating_sub(1)];
        if is_inside(previous) != is_inside(point) {
            // Measuring from the inside end keeps the crossing precise when the other is very far away.
            let (near, far) = if is_inside(point) { (point, previous) } else { (previous, point) };
            let share = (position - near[axis]) / (far[axis] - near[axis]);
            parts.extend(is_inside(point).then(Vec::new));
            parts
                .last_mut()
                .into_iter()
                .for_each(|part| part.push([0, 1].map(|k| near[k] + share * (far[k] - near[k]))));
        }
        parts.last_mut().into_iter().for_each(|part| part.extend(is_inside(point).then_some(point)));
    }
    parts.retain(|part| !part.is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_leaves_the_plot_keeps_its_slope() {
        let area = Area { left: 0.0, top: 0.0, width: 10.0, height: 10.0 };
        let parts = path(area, vec![[0.0, 0.0], [4e12, 1e12], [f64::NAN, 0.0], [1.0, 1.0], [2.0, 2.0]]);
        assert_eq!(parts.len(), 2);
        assert!((parts[0][1][0] - 10.0).abs() < 1e-5 && (parts[0][1][1] - 2.5).abs() < 1e-5);
        assert_eq!(parts[1], [[1.0, 1.0], [2.0, 2.0]]);
    }
}
