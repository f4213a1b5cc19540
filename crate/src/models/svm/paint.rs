//! Bounds a kernel machine's scores over a tile, for the smooth painter.
//!
//! A score is w·φ(x) in the kernel's space, so its second derivative is at most ‖w‖ ‖φ″‖. Over a tile of width h,
//! it therefore strays from a straight line between the corners by at most ‖w‖ ‖φ″‖ h² / 8.

use super::kernel::Kernel;
use super::machine::{Duel, Machine};
use crate::math::lanes::{both, update};
use crate::math::{self, dot};
use crate::models::smooth::{Smooth, SmoothPainter, Warped};
use crate::models::{Painter, Predictor};
use crate::raster::{Grading, Limits, Plane, Tile, Warp};

const SMALL_TILE: usize = 40;
const MOST_TABLE_BYTES: usize = 64 << 20;

pub fn painter<'a>(
    machine: &'a Machine,
    plane: &'a Plane,
    grading: &'a Grading,
) -> Option<Box<dyn Painter + 'a>> {
    derivatives(machine.kernel, 0.0)?;
    let factors = match machine.kernel {
        Kernel::Rbf { gamma } => Some(Factors::new(machine, plane, gamma)),
        _ => None,
    };
    let norms = machine.duels.iter().map(Duel::norm).collect();
    let sizes = machine.duels.iter().flat_map(|duel| &duel.multipliers).map(|(_, beta)| beta.abs());
    let held_square = plane.project(&vec![0.0; plane.held.len()], |gap| gap * gap)[2];
    let surface = Surface {
        machine,
        plane,
        norms,
        mass: math::extent(machine.duels.iter().map(|duel| duel.mass)).1,
        influence: Default::default(),
        largest_multiplier: if machine.duels.len() == 1 { 1.0 } else { math::extent(sizes).1.max(0.0) },
        held_square,
        factors,
        point: plane.held.clone(),
        kernels: machine.scratch(),
    };
    Some(SmoothPainter::boxed(Box::new(surface), machine.rule(), grading))
}

/// Along a path p, the chain rule gives (φ∘p)″ = φ″ p′² + φ′ p″.
pub fn warped_painter<'a>(
    machine: &'a Machine,
    warp: &'a Warp,
    grading: &'a Grading,
) -> Option<Box<dyn Painter + 'a>> {
    let Limits { size, slope, bend, error } = &warp.limits;
    let (square, length) = (dot(size, size), |limit: &[f64]| dot(limit, limit).sqrt());
    let [first, second] = derivatives(machine.kernel, square)?;
    let (mut bends, mut rounding) = (Vec::new(), rounding(machine, square));
    for (duel, rounding) in machine.duels.iter().zip(&mut rounding) {
        bends.push(duel.norm() * (second * dot(slope, slope) + first * length(bend)));
        *rounding = 2.0 * (*rounding + duel.norm() * first * length(error));
    }
    Some(SmoothPainter::boxed(
        Box::new(Warped { model: machine, warp, bends, rounding }),
        machine.rule(),
        grading,
    ))
}

/// The largest ‖φ′‖ and ‖φ″‖ where ‖x‖² is at most `square`. A negative constant makes no true kernel, and no φ.
fn derivatives(kernel: Kernel, square: f64) -> Option<[f64; 2]> {
    match kernel {
        Kernel::Rbf { gamma } => Some([(2.0 * gamma).sqrt(), 12_f64.sqrt() * gamma]),
        Kernel::Polynomial { gamma, coef0, degree } if coef0 >= 0.0 => {
            let lowered = |by: usize| {
                degree as f64 * math::power((gamma * square + coef0).sqrt(), degree.saturating_sub(by))
            };
            Some([gamma.sqrt() * lowered(1), gamma * degree.saturating_sub(1) as f64 * lowered(2)])
        }
        _ => None,
    }
}

/// More than rounding can move each score, where ‖x‖² is at most `square`.
fn rounding(machine: &Machine, square: f64) -> Vec<f64> {
    let mut largest_kernel = 1.0;
    if let Kernel::Polynomial { gamma, coef0, degree } = machine.kernel {
        let longest = math::extent(machine.vectors.rows().map(|vector| dot(vector, vector))).1.max(0.0);
        largest_kernel = math::power(gamma * (longest * square).sqrt() + coef0, degree);
    }
    machine.duels.iter().map(|duel| 1e-13 * duel.mass * largest_kernel).collect()
}

struct Surface<'a> {
    machine: &'a Machine,
    plane: &'a Plane,
    norms: Vec<f64>,
    /// 1 where the factors hold the multipliers already.
    largest_multiplier: f64,
    /// The largest Σ |β| of a duel.
    mass: f64,
    /// The latest bounds from [`Self::influence_on`], and where they hold.
    influence: (Tile, (f64, f64)),
    held_square: f64,
    factors: Option<[Factors<'a>; 2]>,
    point: Vec<f64>,
    kernels: Vec<f64>,
}

impl Surface<'_> {
    /// Bounds Σ |β| K over a tile, and Σ |β| |K″| / γ. A small tile makes do with the bounds of one around it.
    fn influence_on(&mut self, tile: Tile, sag: f64) -> (f64, f64) {
        let is_small = tile.width().max(tile.height()) <= SMALL_TILE || sag < 1e-3;
        let Some([across, down]) = self.factors.as_mut().filter(|_| !is_small) else {
            return if self.influence.0.contains(tile) { self.influence.1 } else { (f64::MAX, f64::MAX) };
        };
        let peaks = dot(across.peaks(tile.left, tile.right - 1), down.peaks(tile.bottom - 1, tile.top));
        let reach = self.largest_multiplier * peaks + 1e-100;
        // |K″| ≤ 4 γ K (1 − ln K), which rises with K and is concave. So the sum is largest when all K are equal.
        self.influence = (tile, (reach, 4.0 * reach * (1.0 + libm::log(self.mass / reach).max(0.0))));
        self.influence.1
    }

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
        let sag = (width * width + height * height) / 8.0;
        let [_, bend] = derivatives(self.machine.kernel, self.largest_square(tile)).unwrap_or_default();
        let mut most = f64::INFINITY;
        if let Kernel::Rbf { gamma } = self.machine.kernel {
            // Far from every support vector a score is flat, however sharply it bends near them.
            let (reach, bend) = self.influence_on(tile, gamma * sag);
            most = reach.min(gamma * bend * sag);
        }
        for (slack, norm) in slack.iter_mut().zip(&self.norms) {
            *slack = if norm * bend * sag < most { norm * bend * sag } else { most };
        }
    }

    fn rounding(&self) -> Vec<f64> {
        let whole = Tile { left: 0, right: self.plane.xs.len(), top: 0, bottom: self.plane.ys.len() };
        rounding(self.machine, self.largest_square(whole))
    }

    fn approximated(&self) -> Option<(&dyn Predictor, &Plane)> {
        self.factors.is_some().then_some((self.machine, self.plane))
    }
}

/// The RBF kernel is a product of one factor an axis. These are one axis's, computed as pixels need them.
struct Factors<'a> {
    gamma: f64,
    pixels: &'a [f64],
    /// Each support vector's place on this axis.
    places: Vec<f64>,
    /// What each factor is multiplied by: the held features' share of the kernel, and a lone duel's multiplier.
    weights: Vec<f64>,
    peaks: Vec<f64>,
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
        [(0, &plane.xs, vec![1.0; weights.len()]), (1, &plane.ys, weights)].map(|(axis, pixels, weights)| {
            Self {
                gamma,
                pixels,
                places: projected.iter().map(|place| place[axis]).collect(),
                weights,
                peaks: Vec::new(),
                table: vec![(usize::MAX, Vec::new()); lines.clamp(1, pixels.len())],
            }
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
            update(factors, &self.weights, |factor, weight| factor * weight);
            *known = pixel;
        }
        factors
    }

    /// Each factor's largest size between two pixels, of which the first has the lower value.
    fn peaks(&mut self, first: usize, last: usize) -> &[f64] {
        let (low, high, mut peaks) =
            (both(self.pixels[first]), both(self.pixels[last]), std::mem::take(&mut self.peaks));
        peaks.clone_from(&self.weights);
        update(&mut peaks, &self.places, |weight, place| {
            weight.abs() & place.simd_ge(low) & place.simd_le(high)
        });
        for pixel in [first, last] {
            update(&mut peaks, self.at(pixel), |peak, factor| peak.fast_max(factor.abs()));
        }
        self.peaks = peaks;
        &self.peaks
    }
}
