//! Views of studies. Each draws itself again and again as the results of its jobs come in.

pub mod compare;
pub mod curves;
pub mod folds;
pub mod grid;
mod panes;
pub mod resamples;
mod rivals;
mod tuning;

use super::{Action, Content, Context};
use crate::data::Task;
use crate::error::Result;
use crate::evaluate::study::{Measure, Scores};
use crate::text;

/// "accuracy" or "R²".
fn score_name(context: &Context) -> String {
    text!(&format!("quantity.{}", context.task().score_name()))
}

/// What is not known yet, or failed, is a dash.
fn spell(context: &Context, score: f64) -> String {
    if score.is_nan() { "–".into() } else { context.task().spell_score(score) }
}

/// The macro F1, or the mean squared error.
fn spell_second(context: &Context, score: f64) -> String {
    if context.task() == Task::Regression && !score.is_nan() {
        text::number(score, 3)
    } else {
        spell(context, score)
    }
}

fn second_key(context: &Context) -> &'static str {
    if context.task() == Task::Regression { "quantity.mse" } else { "quantity.f1" }
}

fn baseline_name(context: &Context) -> String {
    text!(&format!("baseline.{}", context.task().name()))
}

/// All the variants share their folds, so any that is done can say.
fn baseline(all: &[Scores], measure: Measure) -> f64 {
    all.iter().map(|scores| scores.mean(measure)).rfind(|mean| !mean.is_nan()).unwrap_or(f64::NAN)
}

/// Says which rows the scores come from, and why any are missing.
fn footnote(context: &Context, all: &[Scores]) -> String {
    let folds = context.experiment.folds().count(&crate::data::split::FOLDS);
    let source = text!("study.source", folds = folds, rows = context.setup.split.train.len());
    match all.iter().find_map(Scores::failure) {
        Some(error) => text!("study.some_failed", source = source, problem = error.problem),
        None => source,
    }
}

/// A study whose settings no longer fit the model says so, and offers its defaults.
fn or_reset(context: &Context, name: &str, drawn: Result<Content>) -> Result<Content> {
    drawn.or_else(|error| {
        let is_set =
            context.experiment.studies.iter().any(|(own, _)| *own == name) && error.field.starts_with(name);
        let reset = Action::replace(text!("study.reset"), name, serde_json::Value::Null);
        if is_set {
            Ok(Content { buttons: vec![reset], ..Content::default() }.noted(error.to_string()))
        } else {
            Err(error)
        }
    })
}
