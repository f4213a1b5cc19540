//! Newton's method for problems so large that the Hessian costs many times what the gradient does (L-BFGS).
//!
//! It measures the curvature now and then, in as much detail as the steps since the last time have paid for.
//! In between, it corrects that measure by how the gradient changed over the latest steps.

use std::collections::VecDeque;
use std::rc::Rc;

use super::newton;
use super::objective::{Objective, Point};
use crate::math::{self, Factored, add_scaled, dot};

/// A Hessian that takes fewer multiplications than this is simply measured at every step.
const CHEAP: f64 = 2e6;
const MOST_REMEMBERED: usize = 20;
/// Factoring a larger matrix would hold up a cancellation.
const MOST_FACTORED: usize = 1100;

/// A step, and how the gradient changed over it.
struct Lesson {
    step: Vec<f64>,
    change: Vec<f64>,
    /// step · change
    curvature: f64,
}

#[derive(Clone, Default)]
pub struct QuasiNewton {
    /// One over each number on the Hessian's diagonal, which is all that the first measure has.
    reciprocals: Rc<Vec<f64>>,
    /// Later ones have blocks along the diagonal: one a unit, or one for all.
    blocks: Rc<Vec<Factored>>,
    block_size: usize,
    lessons: VecDeque<Rc<Lesson>>,
    steps_since_measuring: usize,
}

/// Roughly the multiplications in measuring and factoring blocks of a size.
fn price(objective: &Objective, block_size: usize) -> f64 {
    let [rows, width, units, size] =
        [objective.rows(), objective.width(), objective.units, block_size].map(|n| n as f64);
    let pairs = if size > width { units * (units - 1.0) / 2.0 } else { units };
    rows * pairs * width * size.min(width) / 2.0 + units * width * size * size / 2.0
}

impl QuasiNewton {
    pub fn if_worthwhile(objective: &Objective) -> Option<Self> {
        (objective.penalty(0).l1 == 0.0 && price(objective, objective.units * objective.width()) > CHEAP)
            .then(Self::default)
    }

    /// Moves the point downhill. Returns true once it is at the optimum.
    pub fn improve(&mut self, objective: &Objective, point: &mut Point) -> bool {
        if self.reciprocals.is_empty() {
            if objective.units > 1 {
                *point = objective.at(centred(objective, point.weights.clone()));
            }
            let diagonal = objective.hessian_diagonal(point);
            self.reciprocals = Rc::new(diagonal.iter().map(|value| 1.0 / (value + 1e-100)).collect());
        }
        self.measure_if_paid_for(objective, point);
        let direction = self.direction(objective, &point.gradient);
        let promised = -dot(&point.gradient, &direction);
        if promised.abs() <= 1e-12 * point.cost.max(1e-3) {
            return true;
        }
        let Some(next) = newton::search(objective, point, &direction, &vec![0.0; direction.len()], promised)
        else {
            self.lessons.clear();
            return newton::improve(objective, point);
        };
        let (mut step, mut change) = (next.weights.clone(), next.gradient.clone());
        add_scaled(&mut step, -1.0, &point.weights);
        add_scaled(&mut change, -1.0, &point.gradient);
        let curvature = dot(&step, &change);
        if curvature > 0.0 {
            self.lessons.truncate(MOST_REMEMBERED - 1);
            self.lessons.push_front(Rc::new(Lesson { step, change, curvature }));
        }
        *point = next;
        false
    }

    fn measure_if_paid_for(&mut self, objective: &Objective, point: &Point) {
        let (width, count) = (objective.width(), point.weights.len());
        self.steps_since_measuring += 1;
        // A step's two products and its exponentials, in the Hessian's faster multiplications.
        let paid = self.steps_since_measuring as f64
            * (objective.rows() * objective.units) as f64
            * (3 * width + 45) as f64;
        let is_affordable = |&size: &usize| {
            size >= self.block_size && size <= MOST_FACTORED && price(objective, size) <= paid
        };
        let Some(size) = [count, width].into_iter().find(is_affordable) else { return };
        let block =
            |first: usize| Factored::new(&objective.hessian(point, &Vec::from_iter(first..first + size)));
        if let Some(blocks) = (0..count).step_by(size).map(block).collect() {
            (self.blocks, self.block_size) = (Rc::new(blocks), size);
            if size == count {
                self.lessons.clear();
            }
        }
        self.steps_since_measuring = 0;
    }

    /// The measured curvature's answer to a slope.
    fn solve(&self, objective: &Objective, slope: &[f64]) -> Vec<f64> {
        let mut answer = slope.to_vec();
        if self.blocks.is_empty() {
            math::multiply(&mut answer, slope, &self.reciprocals);
        }
        for (i, block) in self.blocks.iter().enumerate() {
            block.solve(&mut answer[i * self.block_size..][..self.block_size]);
        }
        if objective.units > 1 { centred(objective, answer) } else { answer }
    }

    /// Nocedal's two loops: take out of the slope what the lessons explain, solve for the rest, and put it back.
    fn direction(&self, objective: &Objective, gradient: &[f64]) -> Vec<f64> {
        let (mut slope, mut shares) = (gradient.to_vec(), Vec::new());
        for lesson in &self.lessons {
            let share = dot(&lesson.step, &slope) / lesson.curvature;
            add_scaled(&mut slope, -share, &lesson.change);
            shares.push(share);
        }
        let mut direction = self.solve(objective, &slope);
        if let Some(Lesson { change, curvature, .. }) = self.lessons.front().map(|latest| &**latest) {
            math::scale(&mut direction, curvature / dot(change, &self.solve(objective, change)));
        }
        for (lesson, share) in self.lessons.iter().zip(shares).rev() {
            let explained = dot(&lesson.change, &direction) / lesson.curvature;
            add_scaled(&mut direction, share - explained, &lesson.step);
        }
        math::scale(&mut direction, -1.0);
        direction
    }
}

/// Moving all of a softmax's units alike changes no probability, so at the optimum they add up to zero.
fn centred(objective: &Objective, mut weights: Vec<f64>) -> Vec<f64> {
    let mut total = vec![0.0; objective.width()];
    weights.chunks(total.len()).for_each(|unit| add_scaled(&mut total, 1.0, unit));
    weights.chunks_mut(total.len()).for_each(|unit| add_scaled(unit, -1.0 / objective.units as f64, &total));
    weights
}

#[cfg(test)]
mod tests {
    use super::super::objective::{Block, Penalty};
    use super::*;
    use crate::math::{Matrix, RandomState};

    #[test]
    fn it_ends_where_newtons_method_does() {
        let mut random = RandomState::new(0);
        // Classes, features, how far apart the classes are, how unlike the features' units are, and 1 / C.
        for (classes, features, gap, units, l2) in [
            (2, 120, 0.1, 1.0, 1.0),
            (12, 9, 0.5, 1.0, 1.0),
            (12, 9, 0.5, 3.0, 1e-2),
            (8, 20, 3.0, 1.5, 1e-4),
            (9, 12, 0.2, 2.0, 0.0),
        ] {
            let y: Vec<usize> = (0..700).map(|row| row % classes).collect();
            let centres = Matrix::from_fn(classes, features, |_, _| gap * random.normal());
            let x = Matrix::from_fn(y.len(), features, |i, j| {
                (5.0 + centres.row(y[i])[j] + random.normal()) * math::power(units, j)
            });
            let own: Vec<usize> = if classes == 2 { vec![1] } else { (0..classes).collect() };
            let objective =
                Objective::new(Rc::new(Block::all(&x, &y)), &own, Penalty { l2, ..Penalty::default() });
            let start = objective.at((0..own.len() * (features + 1))
                .map(|i| 0.1 / math::power(units, i % (features + 1)))
                .collect());

            let (mut exact, mut quick, mut solver) =
                (start.clone(), start, QuasiNewton::if_worthwhile(&objective).unwrap());
            assert!((0..100).any(|_| newton::improve(&objective, &mut exact)));
            assert!((0..200).any(|_| solver.improve(&objective, &mut quick)));
            assert!(
                quick.cost - exact.cost < 1e-9 * exact.cost.max(1e-2),
                "{} for {}",
                quick.cost,
                exact.cost
            );
        }
    }
}
