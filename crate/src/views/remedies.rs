//! Changes to an Experiment that would mend an error, or a run that went badly.

use super::{Action, Context};
use crate::data::Frame;
use crate::error::Error;
use crate::experiment::Experiment;
use crate::pipeline::is_complete;
use crate::steps::{self, Purpose};
use crate::text;
use serde_json::{Value, json};

/// What would mend an error. `rows` are the selected rows, if it came to that.
pub fn for_error(error: &Error, experiment: Option<&Experiment>, rows: Option<&Frame>) -> Vec<Action> {
    let mut remedies = Vec::new();
    match (error.field.split_once('.'), experiment, rows) {
        _ if error.field == "online" => {
            remedies.push(Action::replace(text!("remedy.forget_fed"), "online", Value::Null))
        }
        _ if ["threshold", "threshold.class", "cross_validation"].contains(&error.field.as_str()) => {
            let key = error.field.trim_end_matches(".class");
            remedies.push(Action::replace(text!("remedy.remove", name = key), key, Value::Null))
        }
        // Too many labels may be numbers, and no labels can still be clustered.
        _ if error.field == "data.y" => remedies.extend(["LinearRegression", "KMeans"].map(switch_model)),
        (Some(("model", "coef_init" | "intercept_init")), ..) => remedies.push(forget_start()),
        (Some(("display", key)), ..) => {
            remedies.push(Action::set(text!("remedy.default", name = key), "display", key, Value::Null))
        }
        (Some((section @ ("model" | "split" | "cross_validation" | "data"), key)), ..)
            if key.chars().all(|c| c.is_alphanumeric() || c == '_') =>
        {
            let is_optional = !["type", "name", "x", "y", "columns", "target"].contains(&key);
            remedies.extend(
                is_optional
                    .then(|| Action::set(text!("remedy.default", name = key), section, key, Value::Null)),
            );
        }
        (_, Some(experiment), Some(rows)) if error.field.starts_with("steps") => {
            if rows.features.iter().any(|feature| feature.is_text()) {
                let place = experiment
                    .steps
                    .iter()
                    .take_while(|step| step.method().purpose == Purpose::Missing)
                    .count();
                remedies.push(insert_step(experiment, place, steps::ONE_HOT.name, "remedy.encode"));
            }
            remedies.extend((!is_complete(rows.x.values())).then(|| impute(experiment)));
        }
        _ => {}
    }
    remedies
}

/// The steps that a table needs before any model can use it well.
pub fn needed_steps(has_missing: bool, has_text: bool) -> Vec<&'static str> {
    [(has_missing, steps::IMPUTER.name), (has_text, steps::ONE_HOT.name), (true, steps::STANDARD.name)]
        .into_iter()
        .filter_map(|(is_needed, name)| is_needed.then_some(name))
        .collect()
}

pub fn has(experiment: &Experiment, purpose: Purpose) -> bool {
    experiment.steps.iter().any(|step| step.method().purpose == purpose)
}

fn insert_step(experiment: &Experiment, place: usize, name: &str, label: &str) -> Action {
    let mut steps: Vec<Value> = experiment.steps.iter().map(|step| step.params.to_json()).collect();
    steps.insert(place, json!({ "type": name }));
    Action::replace(text!(label), "steps", steps.into())
}

pub fn impute(experiment: &Experiment) -> Action {
    insert_step(experiment, 0, steps::IMPUTER.name, "remedy.impute")
}

/// Scaling belongs after cleaning and encoding, and before anything that compares features.
pub fn standardise(experiment: &Experiment) -> Option<Action> {
    let comes_first = |step: &&steps::StepChoice| {
        step.method().purpose != Purpose::Select && step.component.name != steps::PCA.name
    };
    let place = experiment.steps.iter().take_while(comes_first).count();
    (!has(experiment, Purpose::Scale))
        .then(|| insert_step(experiment, place, steps::STANDARD.name, "remedy.standardise"))
}

pub fn scale_parameter(context: &Context, name: &str, factor: f64, label: &str) -> Option<Action> {
    let model = &context.experiment.model;
    let param = model
        .component
        .params
        .iter()
        .find(|param| param.name == name)
        .filter(|param| model.params.uses(param))?;
    let value = text::round(model.params.optional(param)? * factor, 6);
    param
        .allows(&value.into())
        .then(|| Action::set(text!(label, value = text::number(value, 6)), "model", name, value.into()))
}

/// Takes a penalty that is stronger than its default back to that.
pub fn loosen(context: &Context) -> Option<Action> {
    let value = |name: &str| context.experiment.model.params.get(name).as_f64();
    let name = if value("C").is_some_and(|c| c < 1.0) {
        "C"
    } else {
        value("alpha").filter(|&alpha| alpha > 1e-4).and(Some("alpha"))?
    };
    Some(Action::set(text!("remedy.loosen"), "model", name, Value::Null))
}

pub fn switch_model(name: &str) -> Action {
    Action::replace(
        text!("remedy.switch", model = text!(&format!("name.{name}"))),
        "model",
        json!({ "type": name }),
    )
}

pub fn forget_start() -> Action {
    Action::replace(
        text!("remedy.forget_start"),
        "model",
        json!({ "coef_init": null, "intercept_init": null }),
    )
}
