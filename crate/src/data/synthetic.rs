//! Generated data sets, point for point as NumPy and scikit-learn make them.

use std::f64::consts::{PI, TAU};

use super::{Column, Dataset, Frame, Source};
use crate::error::Result;
use crate::limits;
use crate::math::{Matrix, RandomState};
use crate::params::{Param, Params, SEED};

const fn samples(default: u32) -> Param {
    Param::whole("n_samples", default, 2, limits::ROWS as u32).log_slider(20.0, 5000.0)
}

const SAMPLES: Param = samples(100);
const NOISE: Param = Param::real("noise", 0.0, 0.0, 1e6).or_null().slider(0.0, 0.6);
const FACTOR: Param = Param::real("factor", 0.8, 0.0, 0.999_999).slider(0.05, 0.95);
const CENTERS: Param = Param::whole("centers", 3, 1, limits::CLASSES as u32).slider(2.0, 10.0);
const CLUSTER_STD: Param = Param::real("cluster_std", 1.0, 0.0, 1e6).slider(0.1, 5.0);
const FEATURES: Param = Param::whole("n_features", 2, 1, limits::COLUMNS as u32).slider(2.0, 20.0).rare();
const SHUFFLE: Param = Param::flag("shuffle", true).rare();

pub const XOR: Source = Source { name: "xor", params: &[samples(200), NOISE, SEED], method: xor };
pub const MOONS: Source = Source { name: "moons", params: &[SAMPLES, NOISE, SEED, SHUFFLE], method: moons };
pub const CIRCLES: Source =
    Source { name: "circles", params: &[SAMPLES, NOISE, FACTOR, SEED, SHUFFLE], method: circles };
pub const BLOBS: Source = Source {
    name: "blobs",
    params: &[SAMPLES, CENTERS, CLUSTER_STD, SEED, FEATURES, SHUFFLE],
    method: blobs,
};

pub const WAVE: Source = Source {
    name: "wave",
    params: &[samples(30), Param::real(NOISE.name, 0.1, 0.0, 1e6).slider(0.0, 0.6), SEED],
    method: wave,
};

/// For regression: y = cos(1.5 π x) and noise, with x anywhere from 0 to 1.
fn wave(params: &Params) -> Result<Dataset> {
    let (mut random, noise) = (RandomState::new(params.seed()), params.number(&NOISE));
    let x = Matrix::from_fn(params.count(&SAMPLES), 1, |_, _| random.uniform());
    let y = x.column(0).map(|x| libm::cos(1.5 * PI * x) + noise * random.normal()).collect();
    Ok(Dataset::new(Frame::unnamed(x), &Column::of_numbers(String::new(), y)))
}

fn xor(params: &Params) -> Result<Dataset> {
    let mut random = RandomState::new(params.seed());
    let x = Matrix::from_fn(params.count(&SAMPLES), 2, |_, _| random.normal());
    let labels = x.rows().map(|point| f64::from((point[0] > 0.0) != (point[1] > 0.0))).collect();
    Ok(shuffle_and_blur(x, labels, params, random))
}

fn moons(params: &Params) -> Result<Dataset> {
    Ok(two_curves(params, |class, i, count| {
        let angle = if i > 0 && i == count - 1 { PI } else { i as f64 * (PI / (count - 1).max(1) as f64) };
        let (sin, cos) = (libm::sin(angle), libm::cos(angle));
        if class == 0 { [cos, sin] } else { [1.0 - cos, 1.0 - sin - 0.5] }
    }))
}

fn circles(params: &Params) -> Result<Dataset> {
    let radii = [1.0, params.number(&FACTOR)];
    Ok(two_curves(params, |class, i, count| {
        let angle = i as f64 * (TAU / count as f64);
        [libm::cos(angle) * radii[class], libm::sin(angle) * radii[class]]
    }))
}

/// `point(class, i, count)` is the i-th of a class's `count` points.
fn two_curves(params: &Params, point: impl Fn(usize, usize, usize) -> [f64; 2]) -> Dataset {
    let total = params.count(&SAMPLES);
    let (mut points, mut labels) = (Vec::new(), Vec::new());
    for (class, count) in [total / 2, total - total / 2].into_iter().enumerate() {
        points.extend((0..count).map(|i| point(class, i, count)));
        labels.resize(points.len(), class as f64);
    }
    shuffle_and_blur(Matrix::from_rows(&points), labels, params, RandomState::new(params.seed()))
}

fn blobs(params: &Params) -> Result<Dataset> {
    let (total, count, width) = (params.count(&SAMPLES), params.count(&CENTERS), params.count(&FEATURES));
    limits::check_shape(SAMPLES.name, total, width)?;
    let mut random = RandomState::new(params.seed());
    let centres = Matrix::from_fn(count, width, |_, _| -10.0 + 20.0 * random.uniform());
    let mut labels = Vec::new();
    for blob in 0..count {
        labels.resize(labels.len() + total / count + usize::from(blob < total % count), blob as f64);
    }
    let spread = params.number(&CLUSTER_STD);
    let x =
        Matrix::from_fn(total, width, |i, j| centres.row(labels[i] as usize)[j] + spread * random.normal());
    Ok(shuffle_and_blur(x, labels, params, random))
}

fn shuffle_and_blur(
    mut x: Matrix,
    mut labels: Vec<f64>,
    params: &Params,
    mut random: RandomState,
) -> Dataset {
    if params.flag(&SHUFFLE) {
        let order = random.permutation(labels.len());
        x = x.select_rows(&order);
        labels = order.iter().map(|&i| labels[i]).collect();
    }
    if let Some(noise) = params.optional(&NOISE) {
        x.values_mut().iter_mut().for_each(|value| *value += noise * random.normal());
    }
    Dataset::new(Frame::unnamed(x), &Column::of_numbers(String::new(), labels))
}
