//! Lines along which a quantity is constant.

use std::f64::consts::TAU;

use super::Inside;
use crate::figure::{Figure, Point};
use crate::math::Matrix;
use crate::models::{Predictor, Rule};

const SIDE: usize = 61;

/// Points in rows of [`SIDE`], from corner to corner of a plot.
pub fn lattice(figure: &Figure) -> Vec<Point> {
    let share = |i: usize| i as f64 / (SIDE - 1) as f64;
    (0..SIDE * SIDE).map(|i| [figure.x.value(share(i % SIDE)), figure.y.value(share(i / SIDE))]).collect()
}

/// Marching squares: in each cell of the lattice, joins the places where its edges cross the level.
pub fn at_level(lattice: &[Point], values: &[f64], level: f64) -> Vec<Vec<Point>> {
    let mut segments = Vec::new();
    for cell in (0..SIDE * (SIDE - 1)).filter(|cell| cell % SIDE < SIDE - 1) {
        let corners = [cell, cell + 1, cell + SIDE + 1, cell + SIDE, cell];
        let mut crossings = Vec::new();
        for edge in corners.windows(2).filter(|edge| (values[edge[0]] < level) != (values[edge[1]] < level)) {
            let (from, to) = (lattice[edge[0]], lattice[edge[1]]);
            let share = (level - values[edge[0]]) / (values[edge[1]] - values[edge[0]]);
            crossings.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
        }
        segments.extend(crossings.chunks(2).map(<[Point]>::to_vec));
    }
    segments
}

/// Scores that are 0 on each unit's own boundary. With softmax, that is where its probability is a half.
pub fn leanings(inside: &Inside, predictor: &dyn Predictor, points: &[Point]) -> Matrix {
    let (scores, rule) = (predictor.scores(&inside.prepare(points)), predictor.rule());
    if rule != Rule::Softmax || scores.width() == 1 {
        return scores;
    }
    Matrix::from_fn(scores.height(), scores.width(), |i, class| rule.confidence(scores.row(i), class) - 0.5)
}

/// A classifier's leanings over a plot.
pub struct Field {
    lattice: Vec<Point>,
    scores: Matrix,
}

impl Field {
    pub fn new(inside: &Inside, figure: &Figure, predictor: &dyn Predictor) -> Self {
        let lattice = lattice(figure);
        Self { scores: leanings(inside, predictor, &lattice).transposed(), lattice }
    }

    pub fn line(&self, score: usize, level: f64) -> Vec<Vec<Point>> {
        at_level(&self.lattice, self.scores.row(score), level)
    }
}

/// The outline of the points around `centre` whose prepared rows pass a test, found by bisecting along rays.
pub fn around(
    inside: &Inside,
    figure: &Figure,
    centre: Point,
    is_within: &dyn Fn(&[f64]) -> bool,
) -> Vec<Point> {
    const RAYS: usize = 96;
    let along = |ray: usize, length: f64| {
        let angle = TAU * ray as f64 / RAYS as f64;
        [
            centre[0] + length * libm::cos(angle) * figure.x.span(),
            centre[1] + length * libm::sin(angle) * figure.y.span(),
        ]
    };
    let mut lengths = [0.0; RAYS];
    for step in (0..16).map(|round| 2.0 / f64::from(1 << round)) {
        let tried = inside.prepare(&(0..RAYS).map(|ray| along(ray, lengths[ray] + step)).collect::<Vec<_>>());
        lengths
            .iter_mut()
            .zip(tried.rows())
            .filter(|(_, row)| is_within(row))
            .for_each(|(length, _)| *length += step);
    }
    (0..=RAYS).map(|ray| along(ray, lengths[ray % RAYS])).collect()
}
