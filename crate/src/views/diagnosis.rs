//! Says what went wrong with a run, and offers a remedy.

use serde::Serialize;
use serde_json::Value;

use super::remedies::{has, impute, loosen, scale_parameter, standardise, switch_model};
use super::{Action, Context};
use crate::data::Task;
use crate::evaluate::Trial;
use crate::models::Outcome;
use crate::steps::Purpose;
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
    let spreads: Vec<f64> =
        math::Moments::of(&sample).variances.iter().map(|variance| variance.sqrt()).collect();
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
        ("cost", "epoch", values @ [.., a, b, c])
            if b - c > 0.005 * c
                && b - c > 0.1 * (values[0] - c) / values.len() as f64
                && a > b
                && !context.experiment.model.params.get("eta").is_null() =>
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
