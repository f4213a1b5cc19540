//! Follows a plane through steps that mix its axes, and limits how steep and how bent each feature can become.

use crate::math::{self, Matrix, add_scaled};
use crate::pipeline::Preparation;
use crate::raster::{Limits, Plane, Warp};
use crate::steps::{FittedStep, Form};

/// More than a step's rounding can be, as a share of the numbers that go in or come out.
const ROUNDING: f64 = 1e-12;

/// `None` if a step jumps, or if products are taken twice.
pub fn warp<'a>(steps: &'a Preparation, plane: &'a Plane) -> Option<Warp<'a>> {
    let (mut centre, zeros) = (plane.held.clone(), vec![0.0; plane.held.len()]);
    let mut limits = Limits { size: Vec::new(), slope: zeros.clone(), bend: zeros.clone(), error: zeros };
    for (feature, values) in [(plane.x_feature, &plane.xs), (plane.y_feature, &plane.ys)] {
        let (first, last) = (values[0], values[values.len() - 1]);
        (centre[feature?], limits.slope[feature?]) = (first.midpoint(last), (last - first).abs());
    }
    settle(&mut limits, &centre);
    for step in &steps.steps {
        limits = match step.form(&|feature| limits.error[feature] > 0.0) {
            Form::Straight { mixing } => through_straight(step, mixing, &centre, &limits),
            Form::Products if limits.bend.iter().all(|&bend| bend == 0.0) => through_products(step, &limits),
            _ => return None,
        };
        centre = apply(step, &centre, 0.0, &centre);
        settle(&mut limits, &centre);
    }
    let is_finite = limits.size.iter().all(|size| *size < 1e100);
    is_finite.then(|| Warp { plane, transform: Box::new(|points| steps.transform(points)), limits })
}

/// Works out the sizes, and adds the rounding of the features that move. That of the others is the same at every pixel.
fn settle(limits: &mut Limits, centre: &[f64]) {
    limits.size.clear();
    for (j, centre) in centre.iter().enumerate() {
        limits.size.push(centre.abs() + limits.slope[j] / 2.0);
        limits.error[j] += if limits.slope[j] > 0.0 { ROUNDING * limits.size[j] } else { 0.0 };
    }
}

/// What a step makes of `point + factor × change`.
fn apply(step: &FittedStep, point: &[f64], factor: f64, change: &[f64]) -> Vec<f64> {
    let mut moved = Matrix::new(point.to_vec(), 1, point.len());
    add_scaled(moved.values_mut(), factor, change);
    step.apply(&moved).values().to_vec()
}

/// Each output is a weighted sum of the inputs. Moving one input at a time shows the weights.
fn through_straight(step: &FittedStep, mixing: f64, centre: &[f64], before: &Limits) -> Limits {
    let (base, zeros) = (apply(step, centre, 0.0, centre), vec![0.0; step.features.len()]);
    let mut after = Limits { size: Vec::new(), slope: zeros.clone(), bend: zeros.clone(), error: zeros };
    // A sum rounds by its largest term, even if that one is held.
    let terms = mixing * math::sum(&before.size);
    after.error.fill(terms * centre.len() as f64 * 2.0 * f64::EPSILON);
    for j in (0..centre.len()).filter(|&j| before.error[j] > 0.0) {
        let (mut unit, length) = (vec![0.0; centre.len()], before.size[j].max(1e-100));
        unit[j] = 1.0;
        let mut weights = apply(step, centre, length, &unit);
        for (weight, base) in weights.iter_mut().zip(&base) {
            *weight = (*weight - base).abs() / length;
        }
        add_scaled(&mut after.slope, before.slope[j], &weights);
        add_scaled(&mut after.bend, before.bend[j], &weights);
        add_scaled(&mut after.error, before.error[j], &weights);
    }
    after
}

/// A product is steepest, and bends most, where all of its factors are at their largest, and more so beyond.
fn through_products(step: &FittedStep, before: &Limits) -> Limits {
    const NUDGE: f64 = 1.0 / 64.0;
    // Σ weight × (the products at `size + distance × change`), for three distances.
    let difference = |change: &[f64], weights: [f64; 3]| {
        let mut sum = vec![0.0; step.features.len()];
        for (i, weight) in weights.into_iter().enumerate() {
            add_scaled(&mut sum, weight, &apply(step, &before.size, i as f64 * NUDGE, change));
        }
        sum.iter().map(|sum| sum.abs()).collect()
    };
    let (first, second) = ([-1.0 / NUDGE, 1.0 / NUDGE, 0.0], [1.0, -2.0, 1.0].map(|k| k / NUDGE / NUDGE));
    Limits {
        size: Vec::new(),
        slope: difference(&before.slope, first),
        bend: difference(&before.slope, second),
        error: difference(&before.error, first),
    }
}
