//! Bounds a kernel machine's scores over a tile, for the smooth painter.
//!
//! A score is w·φ(x) in the kernel's space, so its second derivative is at most ‖w‖ ‖φ″‖. Over a tile of width h,
//! it therefore strays from a straight line between the corners by at most ‖w‖ ‖φ″‖ h² / 8.

use super::kernel::Kernel;
use super::machine::{Duel, Machine};
use crate::math::lanes::{both, update};
use crate::math::{self, dot};
use crate::models::Painter;
use crate::models::smooth::{Smooth, SmoothPainter};
use crate::raster::{Grading, Plane, Tile};

const MOST_TABLE_BYTES: usize = 64 << 20;

pub fn painter<'a>(
    machine: &'a Machine,
    plane: &'a Plane,
    grading: &'a Grading,
) -> Option<Box<dyn Painter + 'a>> {
    let factors = match machine.kernel {
        // A negative constant makes no true kernel, so there is no ‖w‖.
        Kernel::Polynomial { coef0, .. } if coef0 < 0.0 => return None,
        Kernel::Rbf { gamma } => Some(Factors::new(machine, plane, gamma)),
        _ => None,
    };
    let norms = machine.duels.iter().map(Duel::norm).collect();
    let held_square = plane.project(&vec![0.0; plane.held.len()], |gap| gap * gap)[2];
    let surface = Surface {
        machine,
        plane,
        norms,
        held_square,
        factors,
        point: plane.held.clone(),
        kernels: machine.scratch(),
    };
    Some(Box::new(SmoothPainter::new(Box::new(surface), machine, plane, grading)))
}

struct Surface<'a> {
    machine: &'a Machine,
    plane: &'a Plane,
    norms: Vec<f64>,
    held_square: f64,
    factors: Option<[Factors<'a>; 2]>,
    point: Vec<f64>,
    kernels: Vec<f64>,
}

impl Surface<'_> {
    /// The largest ‖x‖² in a tile.
    fn largest_square(&self, tile: Tile) -> f64 {
        let farthest =
            |values: &[f64], first: usize, end: usize| values[first].abs().max(values[end - 1].abs());
        let (x, y) = (
            farthest(&self.plane.xs, tile.left, tile.right),
            farthest(&self.plane.ys, tile.top, tile.bottom),
        );
        self.held_square + x * x + y * y
    }
}

impl Smooth for Surface<'_> {
    fn scores_at(&mut self, column: usize, row: usize, scores: &mut [f64]) {
        let Some([across, down]) = &mut self.factors else {
            self.plane.place(&mut self.point, column, row);
            return self.machine.score(&self.point, &mut self.kernels, scores);
        };
        if let ([score], [duel]) = (&mut *scores, &self.machine.duels[..]) {
            *score = dot(across.at(column), down.at(row)) + duel.bias;
        } else {
            math::multiply(
                &mut self.kernels[..self.machine.vectors.height()],
                across.at(column),
                down.at(row),
            );
            self.machine.combine(&self.kernels, scores);
        }
    }

    fn slack(&mut self, tile: Tile, slack: &mut [f64]) {
        let Plane { xs, ys, .. } = self.plane;
        let (width, height) = (xs[tile.right - 1] - xs[tile.left], ys[tile.top] - ys[tile.bottom - 1]);
        let bend = match self.machine.kernel {
            Kernel::Rbf { gamma } => 12_f64.sqrt() * gamma,
            Kernel::Polynomial { gamma, coef0, degree: degree @ 2.. } => {
                let base = (gamma * self.largest_square(tile) + coef0).sqrt();
                gamma * (degree * (degree - 1)) as f64 * math::power(base, degree - 2)
            }
            _ => 0.0,
        };
        let sag = bend * (width * width + height * height) / 8.0;
        // Far from every support vector an RBF score is flat, however sharply it bends near them.
        let reach = match &self.factors {
            Some([across, down]) if sag > 0.02 => {
                across.reach(tile.left, tile.right - 1, down, tile.bottom - 1, tile.top)
            }
            _ => f64::INFINITY,
        };
        for (d, slack) in slack.iter_mut().enumerate() {
            *slack = (self.norms[d] * sag).min(2.0 * reach * self.machine.duels[d].mass);
        }
    }

    fn rounding(&self) -> Vec<f64> {
        let largest_kernel = match self.machine.kernel {
            Kernel::Polynomial { gamma, coef0, degree } => {
                let whole = Tile { left: 0, right: self.plane.xs.len(), top: 0, bottom: self.plane.ys.len() };
                let longest =
                    math::extent(self.machine.vectors.rows().map(|vector| dot(vector, vector))).1.max(0.0);
                math::power(gamma * (longest * self.largest_square(whole)).sqrt() + coef0, degree)
            }
            _ => 1.0,
        };
        self.machine.duels.iter().map(|duel| 1e-13 * duel.mass * largest_kernel).collect()
    }
}

/// The RBF kernel is a product of one factor an axis. These are one axis's, computed as pixels need them.
struct Factors<'a> {
    gamma: f64,
    pixels: &'a [f64],
    /// Each support vector's place on this axis.
    places: Vec<f64>,
    /// What each factor is multiplied by: the held features' share of the kernel, and a lone duel's multiplier.
    weights: Option<Vec<f64>>,
    /// The pixel that each line of the table is for, and its factors.
    table: Vec<(usize, Vec<f64>)>,
}

impl<'a> Factors<'a> {
    fn new(machine: &Machine, plane: &'a Plane, gamma: f64) -> [Self; 2] {
        let projected: Vec<[f64; 3]> =
            machine.vectors.rows().map(|vector| plane.project(vector, |gap| gap * gap)).collect();
        let mut weights: Vec<f64> = projected.iter().map(|&[_, _, away]| away).collect();
        math::exp_in_place(&mut weights, -gamma);
        for (weight, beta) in weights.iter_mut().zip(machine.lone_multipliers().unwrap_or_default()) {
            *weight *= beta;
        }
        let lines = MOST_TABLE_BYTES / 16 / projected.len().max(1);
        [(0, &plane.xs, None), (1, &plane.ys, Some(weights))].map(|(axis, pixels, weights)| Self {
            gamma,
            pixels,
            places: projected.iter().map(|place| place[axis]).collect(),
            weights,
            table: vec![(usize::MAX, Vec::new()); lines.clamp(1, pixels.len())],
        })
    }

    #[inline]
    fn at(&mut self, pixel: usize) -> &[f64] {
        let line = if pixel < self.table.len() { pixel } else { pixel % self.table.len() };
        let (known, factors) = &mut self.table[line];
        if *known != pixel {
            let value = both(self.pixels[pixel]);
            factors.resize(self.places.len(), 0.0);
            update(factors, &self.places, |_, place| (value - place) * (value - place));
            math::exp_in_place(factors, -self.gamma);
            if let Some(weights) = &self.weights {
                update(factors, weights, |factor, weight| factor * weight);
            }
            *known = pixel;
        }
        factors
    }

    /// The largest kernel between a support vector and a point of the rectangle.
    fn reach(&self, left: usize, right: usize, down: &Self, bottom: usize, top: usize) -> f64 {
        let outside = |place: f64, low: f64, high: f64| {
            if place < low {
                low - place
            } else if place > high {
                place - high
            } else {
                0.0
            }
        };
        let (left, right, bottom, top) =
            (self.pixels[left], self.pixels[right], down.pixels[bottom], down.pixels[top]);
        let mut nearest = f64::INFINITY;
        for (&x, &y) in self.places.iter().zip(&down.places) {
            let (dx, dy) = (outside(x, left, right), outside(y, bottom, top));
            nearest = if dx * dx + dy * dy < nearest { dx * dx + dy * dy } else { nearest };
        }
        libm::exp(-self.gamma * nearest)
    }
}
