//! Says what went wrong with a run, and offers a remedy.

use serde::Serialize;
use serde_json::{Value, json};

use super::{Action, Context};
use crate::data::{Frame, Task};
use crate::error::Error;
use crate::evaluate::Trial;
use crate::experiment::Experiment;
use crate::models::Outcome;
use crate::pipeline::is_complete;
use crate::steps::{self, Purpose};
use crate::{math, text};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Notice {
    /// The catalogue key's last part, such as `diverged`.
    pub kind: &'static str,
    pub text: String,
    pub remedies: Vec<Action>,
}

fn notice(
    kind: &'static str,
    text: String,
    remedies: impl IntoIterator<Item = Option<Action>>,
) -> Option<Notice> {
    Some(Notice { kind, text, remedies: remedies.into_iter().flatten().collect() })
}

/// The worst thing wrong with the model, if anything is, and then what happened to the rows.
pub fn notices(context: &Context, trial: &Trial) -> Vec<Notice> {
    let checks = [diverging, one_class_predicted, unscaled, not_converging, overfitting];
    let trouble = checks.iter().find_map(|check| check(context, trial));
    [trouble, incomplete_rows(context, trial), unlabelled_rows(context)].into_iter().flatten().collect()
}

fn diverging(context: &Context, trial: &Trial) -> Option<Notice> {
    let model = &trial.pipeline.model;
    let costs = &model.history.as_ref()?.values[..];
    let is_rising = matches!(costs, [first, .., last] if *last > *first * 1.5)
        && model.history.as_ref()?.quantity == "cost";
    let remedies = [
        standardise(&context.experiment),
        ["eta", "eta0"].iter().find_map(|name| scale_parameter(context, name, 0.1, "remedy.lower_rate")),
    ];
    match model.outcome {
        Outcome::Diverged if !context.experiment.model.params.get("kernel").is_null() => {
            notice("diverged", text!("notice.kernel_overflow"), remedies)
        }
        Outcome::Diverged => notice("diverged", text!("notice.diverged", epochs = costs.len()), remedies),
        _ if is_rising && remedies[1].is_some() => notice("rising", text!("notice.rising"), remedies),
        _ => None,
    }
}

fn one_class_predicted(context: &Context, trial: &Trial) -> Option<Notice> {
    (context.task() == Task::Classification).then_some(())?;
    let predicted = &trial.predictions[0].classes;
    predicted.iter().all(|&class| class == predicted[0]).then_some(())?;
    let remedies = [loosen(context), standardise(&context.experiment)];
    notice("one_class", text!("notice.one_class", name = context.classes()[predicted[0]].name), remedies)
}

fn unscaled(context: &Context, trial: &Trial) -> Option<Notice> {
    let remedy =
        standardise(&context.experiment).filter(|_| context.experiment.model.method().needs_scaling)?;
    let (x, features) = (&trial.stage.parts[0].x, &trial.stage.preparation.features);
    let sample = x.slice_rows(0..x.height().min(1000));
    let spreads: Vec<f64> = (0..x.width()).map(|j| math::variance(&sample.present(j)).sqrt()).collect();
    let widest = math::argmax(&spreads);
    let narrowest = math::argmax(
        &spreads
            .iter()
            .map(|&spread| if spread > spreads[widest] * 1e-12 { -spread } else { f64::NEG_INFINITY })
            .collect::<Vec<_>>(),
    );
    let ratio = spreads[widest] / spreads[narrowest];
    let text = text!(
        "notice.unscaled",
        wide = text::term(&features[widest].name),
        narrow = text::term(&features[narrowest].name),
        ratio = text::number(ratio, 2)
    );
    notice("unscaled", text, [Some(remedy)]).filter(|_| ratio > 20.0)
}

fn not_converging(context: &Context, trial: &Trial) -> Option<Notice> {
    let model = &trial.pipeline.model;
    let history = model.history.as_ref().filter(|_| model.outcome == Outcome::IterationLimit)?;
    let more_epochs = ["n_iter", "max_iter"]
        .iter()
        .find_map(|name| scale_parameter(context, name, 4.0, "remedy.more_epochs"));
    match (history.quantity, history.unit, &history.values[..]) {
        ("errors", _, [_, .., _]) => {
            let logistic = switch_model("LogisticRegression");
            notice(
                "not_separated",
                text!("notice.not_separated"),
                [more_epochs.filter(|_| history.values.len() < 200), Some(logistic)],
            )
        }
        ("cost", "epoch", [.., a, b, c])
            if b - c > 0.005 * c && a > b && !context.experiment.model.params.get("eta").is_null() =>
        {
            notice(
                "still_falling",
                text!("notice.still_falling"),
                [more_epochs, standardise(&context.experiment)],
            )
        }
        (_, "epoch", _) => None,
        _ => notice(
            "solver_limit",
            text!("notice.solver_limit"),
            [standardise(&context.experiment), scale_parameter(context, "C", 0.1, "remedy.lower_c")],
        ),
    }
}

fn overfitting(context: &Context, trial: &Trial) -> Option<Notice> {
    let [train, test] = &trial.predictions[..] else { return None };
    // A gap of a few rows is chance.
    let (gap, task) = (train.score - test.score, context.task());
    (task != Task::Clustering && gap > 0.1 && gap * test.classes.len() as f64 > 4.0).then_some(())?;
    let depth = trial.pipeline.model.predictor.last_stage();
    let params = &context.experiment.model.params;
    let remedy = match context.experiment.model.component.name {
        "DecisionTreeClassifier" => {
            Some(Action::set(text!("remedy.shallower"), "model", "max_depth", (depth / 2).max(1).into()))
        }
        "RandomForestClassifier" => scale_parameter(context, "min_samples_leaf", 4.0, "remedy.larger_leaves"),
        "KNeighborsClassifier" if params.get("weights") == "distance" => {
            Some(Action::set(text!("remedy.equal_votes"), "model", "weights", Value::Null))
        }
        "KNeighborsClassifier" => scale_parameter(context, "n_neighbors", 3.0, "remedy.more_neighbours"),
        _ => scale_parameter(context, "gamma", 0.1, "remedy.lower_gamma")
            .or_else(|| scale_parameter(context, "C", 0.1, "remedy.lower_c")),
    };
    notice(
        "overfitting",
        text!(
            "notice.overfitting",
            train = task.spell_score(train.score),
            test = task.spell_score(test.score)
        ),
        [remedy],
    )
}

fn incomplete_rows(context: &Context, trial: &Trial) -> Option<Notice> {
    let count = Some(trial.stage.incomplete()).filter(|&count| count > 0)?;
    let is_chosen = has(&context.experiment, Purpose::Missing);
    notice(
        "incomplete",
        text!("notice.incomplete", count = count),
        [(!is_chosen).then(|| impute(&context.experiment))],
    )
}

fn unlabelled_rows(context: &Context) -> Option<Notice> {
    let count = Some(context.setup.selection.unlabelled).filter(|&count| count > 0)?;
    notice("unlabelled", text!("notice.unlabelled", count = count), [])
}

/// What would mend an error. `rows` are the selected rows, if it came to that.
pub fn remedies(error: &Error, experiment: Option<&Experiment>, rows: Option<&Frame>) -> Vec<Action> {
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

fn has(experiment: &Experiment, purpose: Purpose) -> bool {
    experiment.steps.iter().any(|step| step.method().purpose == purpose)
}

fn insert_step(experiment: &Experiment, place: usize, name: &str, label: &str) -> Action {
    let mut steps: Vec<Value> = experiment.steps.iter().map(|step| step.params.to_json()).collect();
    steps.insert(place, json!({ "type": name }));
    Action::replace(text!(label), "steps", steps.into())
}

fn impute(experiment: &Experiment) -> Action {
    insert_step(experiment, 0, steps::IMPUTER.name, "remedy.impute")
}

/// Scaling belongs after cleaning and encoding, and before anything that compares features.
fn standardise(experiment: &Experiment) -> Option<Action> {
    let comes_first = |step: &&steps::StepChoice| {
        step.method().purpose != Purpose::Select && step.component.name != steps::PCA.name
    };
    let place = experiment.steps.iter().take_while(comes_first).count();
    (!has(experiment, Purpose::Scale))
        .then(|| insert_step(experiment, place, steps::STANDARD.name, "remedy.standardise"))
}

fn scale_parameter(context: &Context, name: &str, factor: f64, label: &str) -> Option<Action> {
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
fn loosen(context: &Context) -> Option<Action> {
    let value = |name: &str| context.experiment.model.params.get(name).as_f64();
    let name = if value("C").is_some_and(|c| c < 1.0) {
        "C"
    } else {
        value("alpha").filter(|&alpha| alpha > 1e-4).and(Some("alpha"))?
    };
    Some(Action::set(text!("remedy.loosen"), "model", name, Value::Null))
}

fn switch_model(name: &str) -> Action {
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
