//! Rows as markers.

use crate::data::Class;
use crate::data::split::rows_by_class;
use crate::figure::{Figure, Glyph, Point, Swatch};

pub const LARGEST_RADIUS: f64 = 4.2;

/// About `most` of the rows, evenly spaced within each class. Rare classes keep more than their share.
pub fn thin(rows: Vec<usize>, y: &[usize], most: usize) -> Vec<usize> {
    if rows.len() <= most {
        return rows;
    }
    let groups = rows_by_class(&rows.iter().map(|&row| y[row]).collect::<Vec<_>>());
    let mut kept = Vec::new();
    for group in &groups {
        let quota = (group.len() as f64 * most as f64 / rows.len() as f64)
            .max(most as f64 / 60.0)
            .min(group.len() as f64) as usize;
        kept.extend((0..quota).map(|i| rows[group[(i as f64 * group.len() as f64 / quota as f64) as usize]]));
    }
    kept
}

/// Markers shrink as they crowd.
pub fn radius(figure: &Figure, count: usize) -> f64 {
    let area = figure.area();
    ((area.width * area.height / count.max(1) as f64).sqrt() * 0.17).clamp(1.6, LARGEST_RADIUS)
}

pub fn add_markers(
    figure: &mut Figure,
    rows: &[usize],
    y: &[usize],
    classes: &[Class],
    radius: f64,
    position: &dyn Fn(usize) -> Point,
) {
    // In a crowd the classes take turns, or the last would bury the others.
    let turns = if rows.len() > 1500 { 4 } else { 1 };
    for turn in 0..turns {
        let mut points = vec![Vec::new(); classes.len()];
        rows.iter().skip(turn).step_by(turns).for_each(|&row| points[y[row]].push(position(row)));
        for (class, at) in classes.iter().zip(points).filter(|(_, at)| !at.is_empty()) {
            figure.points(at, Glyph::of_class(class.style, radius));
        }
    }
}

pub fn add_class_keys(figure: &mut Figure, classes: &[Class]) {
    for class in classes {
        figure.key(
            Swatch::Glyph(Glyph::of_class(class.style, LARGEST_RADIUS)),
            crate::text::shorten(&class.name, 28),
        );
    }
}
