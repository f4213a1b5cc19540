//! Missing cells: fill them in, or drop their rows or columns as pandas' `dropna` does.

use super::{Fit, FittedStep, Form, Map, Method, Purpose, StepType, Training, require_numbers};
use crate::data::{Frame, find_features};
use crate::error::Result;
use crate::models::attributes;
use crate::params::{Param, Params};
use crate::{limits, math};

const STRATEGY: Param = Param::choice("strategy", &["mean", "median", "most_frequent", "constant"]);
const FILL_VALUE: Param = Param::real("fill_value", 0.0, -limits::MAGNITUDE, limits::MAGNITUDE)
    .only_when("strategy", &["constant"]);
const BY: Param = Param::choice("by", &["column", "row"]).rare();
const HOW: Param = Param::choice("how", &["any", "all"]);
const THRESH: Param = Param::whole("thresh", 0, 0, limits::ROWS as u32).or_null();
const SUBSET: Param = Param::columns("subset");

const fn method(fit: fn(&Params, Training) -> Result<FittedStep>) -> Method {
    Method { fit: Fit::Quick(fit), purpose: Purpose::Missing }
}

pub const IMPUTER: StepType =
    StepType { name: "SimpleImputer", params: &[STRATEGY, FILL_VALUE, BY], method: method(impute) };
pub const DROP_ROWS: StepType =
    StepType { name: "DropIncompleteRows", params: &[HOW, THRESH, SUBSET], method: method(drop_rows) };
pub const DROP_COLUMNS: StepType =
    StepType { name: "DropIncompleteColumns", params: &[HOW, THRESH], method: method(drop_columns) };

/// What stands in for a missing cell, given the cells that are present.
fn statistic(params: &Params, present: Vec<f64>) -> f64 {
    match params.word(&STRATEGY) {
        "mean" => math::mean(&present),
        "median" => math::median(present),
        "most_frequent" => math::mode(present),
        _ => params.number(&FILL_VALUE),
    }
}

fn impute(params: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    if params.word(&BY) == "row" {
        return impute_by_row(params.clone(), frame);
    }
    // Categories have no mean, so they always take the most frequent.
    let fill = |j: usize| {
        if frame.features[j].is_text() { frame.typical(j) } else { statistic(params, frame.x.present(j)) }
    };
    let fills: Vec<f64> = (0..frame.x.width()).map(fill).collect();
    // As in scikit-learn, a column with no value at all is dropped.
    let kept = (0..fills.len()).filter(|&j| !fills[j].is_nan());
    let step = FittedStep::by_column(
        kept.map(|j| (frame.features[j].clone(), j, Map::FillMissing(fills[j]))).collect(),
    );
    let statistics = frame.features.iter().zip(&fills).map(|(feature, &fill)| feature.cell(fill)).collect();
    Ok(step.reporting(attributes([("statistics", statistics)])))
}

fn impute_by_row(params: Params, frame: &Frame) -> Result<FittedStep> {
    require_numbers(frame)?;
    Ok(FittedStep::by_row(frame.features.clone(), Form::Other, move |row, filled| {
        filled.copy_from_slice(row);
        if row.iter().any(|value| value.is_nan()) {
            let fill = statistic(&params, row.iter().copied().filter(|value| !value.is_nan()).collect());
            filled.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = fill);
        }
    }))
}

/// How many of `total` cells must be present.
fn needed(params: &Params, total: usize) -> usize {
    params
        .optional(&THRESH)
        .map_or(if params.word(&HOW) == "any" { total } else { 1 }, |thresh| thresh as usize)
}

fn drop_rows(params: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    let watched = match params.list(&SUBSET) {
        Some(subset) => find_features(&frame.features, subset).map_err(|error| error.within(SUBSET.name))?,
        None => (0..frame.x.width()).collect(),
    };
    let needed = needed(params, watched.len());
    let keeps = move |row: &[f64]| watched.iter().filter(|&&j| !row[j].is_nan()).count() >= needed;
    Ok(FittedStep::mapping(frame, &|_| Map::Keep).keeping_rows(keeps))
}

fn drop_columns(params: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    let needed = needed(params, frame.x.height());
    let kept: Vec<usize> = (0..frame.x.width()).filter(|&j| frame.x.present(j).len() >= needed).collect();
    Ok(FittedStep::selecting(frame, &kept))
}
