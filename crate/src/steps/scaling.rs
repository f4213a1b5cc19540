//! Brings features onto one scale. Text features and missing cells pass through.

use super::{Fit, FittedStep, Map, Method, Purpose, StepType, Training};
use crate::error::Result;
use crate::math::{self, Moments};
use crate::models::attributes;
use crate::params::Params;

/// (x − mean) / standard deviation
pub const STANDARD: StepType = StepType {
    name: "StandardScaler",
    params: &[],
    method: Method { fit: Fit::Quick(standardise), purpose: Purpose::Scale },
};

/// (x − min) / (max − min)
pub const MIN_MAX: StepType = StepType {
    name: "MinMaxScaler",
    params: &[],
    method: Method { fit: Fit::Quick(stretch), purpose: Purpose::Scale },
};

fn standardise(_: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    let Moments { counts, means, variances } = Moments::of(&frame.x);
    let scale = |j: usize| {
        // A constant column's variance is rounding alone, and dividing by it would blow that up.
        let rounding = counts[j] * means[j] * f64::EPSILON;
        if variances[j] > rounding * rounding { variances[j].sqrt() } else { 1.0 }
    };
    let scales: Vec<f64> = (0..means.len()).map(scale).collect();
    let map = |j: usize| {
        if frame.features[j].is_text() {
            Map::Keep
        } else {
            Map::Standardise { mean: means[j], scale: scales[j] }
        }
    };
    let step = FittedStep::mapping(frame, &map);
    Ok(step.reporting(attributes([
        ("mean", means.into()),
        ("var", variances.into()),
        ("scale", scales.into()),
    ])))
}

fn stretch(_: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    let (lows, highs): (Vec<f64>, Vec<f64>) =
        (0..frame.x.width()).map(|j| math::extent(frame.x.column(j))).unzip();
    let ranges: Vec<f64> = lows.iter().zip(&highs).map(|(low, high)| high - low).collect();
    let scales: Vec<f64> =
        ranges.iter().map(|&range| if range >= 10.0 * f64::EPSILON { 1.0 / range } else { 1.0 }).collect();
    let shifts: Vec<f64> = lows.iter().zip(&scales).map(|(low, scale)| 0.0 - low * scale).collect();
    let is_scaled = |j: usize| !frame.features[j].is_text() && shifts[j].is_finite();
    let step = FittedStep::mapping(frame, &|j| {
        if is_scaled(j) { Map::Stretch { scale: scales[j], shift: shifts[j] } } else { Map::Keep }
    });
    Ok(step.reporting(attributes([
        ("data_min", lows.into()),
        ("data_max", highs.into()),
        ("data_range", ranges.into()),
        ("scale", scales.into()),
        ("min", shifts.into()),
    ])))
}
