//! Newton's method: step to the bottom of the bowl that has the cost's present slope and curvature.
//!
//! An L1 penalty is smooth as long as no weight changes sign. So each step fixes the signs, and a weight
//! that would cross zero stops there. Unlike gradient descent, none of this cares about the features' units.

use super::objective::{Objective, Point};
use crate::math::{self, dot};

/// Beyond this many weights, writing the Hessian down costs more than it saves.
const MOST_FOR_CHOLESKY: usize = 700;
/// Most weights that an L1 penalty lets go of come straight back to zero, so only the keenest few are let go at once.
const FEWEST_RELEASED: usize = 30;

/// Moves the point downhill. Returns true once it is at the optimum.
pub fn improve(objective: &Objective, point: &mut Point) -> bool {
    let mut slope = point.gradient.clone();
    // The side of zero that each weight must keep to; 0 for a weight with no L1 penalty.
    let mut sides = vec![0.0; slope.len()];
    let mut keenness = vec![f64::INFINITY; slope.len()];
    for (i, &weight) in point.weights.iter().enumerate() {
        let l1 = objective.penalty(i).l1;
        if l1 > 0.0 {
            keenness[i] = if weight == 0.0 { slope[i].abs() - l1 } else { f64::INFINITY };
            sides[i] = if weight == 0.0 { -slope[i].signum() } else { weight.signum() };
            slope[i] += l1 * sides[i];
        }
    }
    let moving = keenness.iter().filter(|keenness| keenness.is_infinite()).count();
    let order = math::argsort(&keenness);
    let bar = order
        .len()
        .checked_sub(moving + FEWEST_RELEASED.max(moving / 4) + 1)
        .map_or(0.0, |i| keenness[order[i]]);
    let mut free: Vec<usize> =
        (0..slope.len()).filter(|&i| keenness[i] > 0.0 && keenness[i] >= bar).collect();

    // A weight at zero that the step would send to the wrong side stays there, and the step is solved again.
    let hessian = (free.len() <= MOST_FOR_CHOLESKY).then(|| (objective.hessian(point, &free), free.clone()));
    let direction = loop {
        let direction = newton_direction(objective, point, hessian.as_ref(), &slope, &free);
        let count = free.len();
        free.retain(|&i| point.weights[i] != 0.0 || direction[i] * sides[i] >= 0.0);
        if free.len() == count {
            break direction;
        }
    };

    let promised = -dot(&slope, &direction);
    let Some(next) = search(objective, point, &direction, &sides, promised) else { return true };
    // Near the optimum each step doubles the correct digits, so a tiny full step is the last that matters.
    let same_zeros = (0..sides.len()).all(|i| (next.weights[i] == 0.0) == (point.weights[i] == 0.0));
    let is_optimal = promised <= 1e-11 * point.cost.max(1e-3) && same_zeros;
    *point = next;
    is_optimal
}

fn newton_direction(
    objective: &Objective,
    point: &Point,
    hessian: Option<&(math::Matrix, Vec<usize>)>,
    slope: &[f64],
    free: &[usize],
) -> Vec<f64> {
    let gather = |all: &[f64]| -> Vec<f64> { free.iter().map(|&i| all[i]).collect() };
    let scatter = |some: &[f64]| {
        let mut all = vec![0.0; slope.len()];
        free.iter().zip(some).for_each(|(&i, &value)| all[i] = value);
        all
    };
    let mut downhill = gather(slope);
    math::scale(&mut downhill, -1.0);
    let exact = hessian.and_then(|(hessian, among)| {
        let places: Vec<usize> = free.iter().map(|&i| among.partition_point(|&other| other < i)).collect();
        math::solve_by_cholesky(&hessian.select_rows(&places).select_columns(&places), &downhill)
    });
    scatter(&exact.unwrap_or_else(|| {
        let diagonal = gather(&objective.hessian_diagonal(point));
        let times = |direction: &[f64]| gather(&objective.hessian_times(point, &scatter(direction)));
        math::solve_by_conjugate_gradients(&times, &diagonal, &downhill)
    }))
}

/// Shortens the step until the cost falls. `None` if no step lowers it.
pub fn search(
    objective: &Objective,
    from: &Point,
    direction: &[f64],
    sides: &[f64],
    promised: f64,
) -> Option<Point> {
    let crossing = |i: usize| {
        if direction[i] * sides[i] < 0.0 { -from.weights[i] / direction[i] } else { f64::INFINITY }
    };
    let first_crossing = math::extent((0..sides.len()).map(crossing)).0;
    let mut length = 1.0_f64;
    for attempt in 0..60 {
        let moved =
            |i: usize| if length >= crossing(i) { 0.0 } else { from.weights[i] + length * direction[i] };
        let next = objective.at((0..sides.len()).map(moved).collect());
        // A step that ends on zero is progress even if it is too short for the cost to show it.
        let rounding = if length == first_crossing || length == 1.0 { 1e-14 * from.cost } else { 0.0 };
        if next.cost < from.cost - 1e-4 * length * promised + rounding {
            return Some(next);
        }
        let shorter = if attempt < 6 { length / 2.0 } else { 0.0 };
        length = if length > first_crossing { shorter.max(first_crossing) } else { length / 2.0 };
    }
    None
}
