//! A shape for each class, so that colour is never the only cue.

use std::f64::consts::TAU;

use crate::figure::Point;

/// A marker's corners, for a radius of about 1, with y downwards.
pub fn marker(style: usize) -> Vec<Point> {
    const ARM: f64 = 0.42;
    // How many corners, the turn in degrees, and the radii that the corners alternate between.
    let (corners, turn, radii): (usize, f64, &[f64]) = match style % 15 {
        0 => (20, 0.0, &[1.0]),
        1 => (4, 45.0, &[1.25]),
        2 => (3, 0.0, &[1.35]),
        3 => (4, 0.0, &[1.3]),
        4 => (3, 180.0, &[1.35]),
        5 => return plus(ARM, 0.0),
        6 => (10, 0.0, &[1.5, 0.65]),
        7 => (3, 90.0, &[1.35]),
        8 => (5, 0.0, &[1.15]),
        9 => (3, 270.0, &[1.35]),
        10 => return plus(ARM, 45.0),
        11 => (8, 0.0, &[1.55, 0.6]),
        12 => (4, 0.0, &[1.5, 0.75]),
        13 => (4, 90.0, &[1.5, 0.75]),
        _ => (12, 0.0, &[1.35, 0.75]),
    };
    (0..corners)
        .map(|i| turned([0.0, -radii[i % radii.len()]], turn + 360.0 * i as f64 / corners as f64))
        .collect()
}

fn plus(arm: f64, turn: f64) -> Vec<Point> {
    let quarter = [[-arm, -1.2], [arm, -1.2], [arm, -arm]];
    (0..12).map(|i| turned(quarter[i % 3], turn + 90.0 * (i / 3) as f64)).collect()
}

fn turned([x, y]: Point, degrees: f64) -> Point {
    let (sin, cos) = (libm::sin(degrees / 360.0 * TAU), libm::cos(degrees / 360.0 * TAU));
    [x * cos - y * sin, x * sin + y * cos]
}
