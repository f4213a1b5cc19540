//! Turns categories into numbers. Unless told otherwise, an encoder takes the text features and leaves the rest.

use serde_json::Value;

use super::{Fit, FittedStep, Map, Method, Purpose, StepType, Training};
use crate::data::{Feature, Frame, find_features};
use crate::error::Result;
use crate::models::attributes;
use crate::params::{Param, Params, describe};
use crate::{error, limits, math};

const COLUMNS: Param = Param::columns("columns");
const DROP: Param = Param::choice("drop", &["first", "if_binary"]).or_null();
const CATEGORIES: Param = Param::structured("categories", "(string | number)[][]").or_words(&["auto"]);

const fn method(fit: fn(&Params, Training) -> Result<FittedStep>) -> Method {
    Method { fit: Fit::Quick(fit), purpose: Purpose::Encode }
}

/// A column of 0 and 1 for each category. One that training never saw is all zeros.
pub const ONE_HOT: StepType =
    StepType { name: "OneHotEncoder", params: &[COLUMNS, DROP], method: method(one_hot) };

/// 0, 1, 2, … in a given order, or else sorted. One that training never saw is -1.
pub const ORDINAL: StepType =
    StepType { name: "OrdinalEncoder", params: &[COLUMNS, CATEGORIES], method: method(ordinal) };

/// Models always see labels as 0, 1, 2, …. This step shows that, and puts the codes in the prepared table.
pub const LABELS: StepType = StepType {
    name: "LabelEncoder",
    params: &[],
    method: method(|_, Training { frame, classes, .. }| {
        let labels = classes.iter().map(|class| class.label.clone()).collect();
        Ok(FittedStep::mapping(frame, &|_| Map::Keep).reporting(attributes([("classes", labels)])))
    }),
};

fn chosen_columns(params: &Params, frame: &Frame) -> Result<Vec<usize>> {
    match params.list(&COLUMNS) {
        Some(columns) => find_features(&frame.features, columns).map_err(|error| error.within(COLUMNS.name)),
        None => Ok((0..frame.x.width()).filter(|&j| frame.features[j].is_text()).collect()),
    }
}

fn as_cells(feature: &Feature, values: &[f64]) -> Value {
    values.iter().map(|&value| feature.cell(value)).collect()
}

fn one_hot(params: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    let chosen = chosen_columns(params, frame)?;
    let (mut outputs, mut categories) = (Vec::new(), Vec::new());
    for (j, feature) in frame.features.iter().enumerate() {
        if !chosen.contains(&j) {
            outputs.push((feature.clone(), j, Map::Keep));
            continue;
        }
        let mut seen = math::distinct(frame.x.present(j));
        seen.extend(frame.x.column(j).find(|value| value.is_nan()));
        let width = frame.x.width().max(outputs.len() + seen.len());
        if limits::check_shape("", frame.x.height(), width).is_err() {
            return Err(error!(
                COLUMNS.name,
                "error.too_many_categories",
                name = feature.name,
                count = seen.len()
            ));
        }
        let dropped = params.word(&DROP) == "first" || (params.word(&DROP) == "if_binary" && seen.len() == 2);
        for &category in seen.iter().skip(usize::from(dropped)) {
            let name = format!("{}_{}", feature.name, feature.spell(category, 15).unwrap_or("nan".into()));
            outputs.push((Feature::numeric(name), j, Map::Indicate(category)));
        }
        categories.push(as_cells(feature, &seen));
    }
    Ok(FittedStep::by_column(outputs).reporting(attributes([("categories", categories.into())])))
}

fn ordinal(params: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    let chosen = chosen_columns(params, frame)?;
    let orders = params.get(CATEGORIES.name);
    if !orders.is_string()
        && !orders.is_null()
        && params.list(&CATEGORIES).is_none_or(|orders| orders.len() != chosen.len())
    {
        return Err(error!(CATEGORIES.name, "error.order_count", count = chosen.len()));
    }
    let mut outputs: Vec<_> =
        frame.features.iter().enumerate().map(|(j, feature)| (feature.clone(), j, Map::Keep)).collect();
    let mut categories = Vec::new();
    for (i, &j) in chosen.iter().enumerate() {
        let (feature, seen) = (&frame.features[j], math::distinct(frame.x.present(j)));
        let order = orders.get(i).cloned().unwrap_or_else(|| as_cells(feature, &seen));
        let codes = codes(feature, &order, &seen)
            .map_err(|error| error.within(&format!("{}[{i}]", CATEGORIES.name)))?;
        outputs[j] = (Feature::numeric(feature.name.clone()), j, Map::Code(codes));
        categories.push(order);
    }
    Ok(FittedStep::by_column(outputs).reporting(attributes([("categories", categories.into())])))
}

/// Pairs each value in the order with its position. The order must cover every value seen in training.
fn codes(feature: &Feature, order: &Value, seen: &[f64]) -> Result<Vec<(f64, f64)>> {
    let values: Vec<f64> = order
        .as_array()
        .into_iter()
        .flatten()
        .map(|cell| feature.value_of(cell).unwrap_or(f64::INFINITY))
        .collect();
    let codes: Vec<(f64, f64)> =
        math::argsort(&values).into_iter().map(|position| (values[position], position as f64)).collect();
    let map = Map::Code(codes.clone());
    match seen.iter().find(|&&value| map.apply(value) < 0.0) {
        Some(&value) => Err(error!(
            "",
            "error.order_incomplete",
            name = feature.name,
            value = describe(&feature.cell(value))
        )),
        None => Ok(codes),
    }
}
