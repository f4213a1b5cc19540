//! The statements that build `model`, fit it and print its scores.

use super::arguments::changed;
use super::models;
use super::steps::Step;
use super::subject::Subject;
use super::syntax::{list, literal};
use super::writer::Writer;
use crate::data::Task;
use crate::data::split::FOLD_PARAMS;
use crate::error::Result;
use crate::evaluate;
use crate::steps::{IMPUTER, Purpose, StepChoice};

/// What kind of object `model` is.
#[derive(Clone, Copy)]
pub struct Shape {
    pub has_steps: bool,
    /// The steps hand DataFrames to one another.
    pub keeps_frames: bool,
    pub drops_rows: bool,
}

pub fn write(out: &mut Writer, subject: &Subject) -> Result<Shape> {
    out.section("Model");
    let (model, shape) = expression(out, subject)?;
    out.line(format!("model = {model}"));
    fit_and_score(out, subject, shape.has_steps || shape.drops_rows);
    Ok(shape)
}

/// The steps and the model as one estimator.
pub fn expression(out: &mut Writer, subject: &Subject) -> Result<(String, Shape)> {
    let experiment = &subject.experiment;
    let applied_already = experiment.leading_filters().map_or(0, <[_]>::len);
    let drops_rows = may_drop_rows(subject);
    let (mut parts, mut keeps_frames) = (Vec::new(), drops_rows);
    for (i, choice) in experiment.steps.iter().enumerate().skip(applied_already) {
        let step = Step {
            subject,
            choice,
            input: subject.stage.features_after(i),
            has_gaps: subject.has_gaps_after(i),
            found: &subject.stage.preparation.steps[i].attributes,
        };
        parts.extend(step.expressions(out).map_err(|error| error.within(&format!("steps[{i}]")))?);
        keeps_frames |= step.needs_frame();
    }
    let has_steps = !parts.is_empty();
    let mut last = models::expression(out, &experiment.model).map_err(|error| error.within("model"))?;
    if let (Some(params), Some(threshold)) =
        (&experiment.threshold, evaluate::threshold(&subject.stage, experiment)?)
    {
        let label =
            super::rows::labels(subject).remove(subject.stage.preparation.training.classes[threshold.class]);
        let settings = [format!("label={label}"), format!("threshold={}", literal(params.get("value")))];
        last = out.call("thresholded", "Thresholded", [last].into_iter().chain(settings).collect());
    }
    parts.push(last);

    if keeps_frames && has_steps {
        let setting = out.call("sklearn", "set_config", vec!["transform_output=\"pandas\"".into()]);
        out.line_once(setting);
    }
    let mut model = if has_steps || drops_rows {
        out.call("sklearn.pipeline", "make_pipeline", parts)
    } else {
        parts.concat()
    };
    if drops_rows {
        model = out.call("row_dropping_pipeline", "RowDroppingPipeline", vec![format!("{model}.steps")]);
    }
    Ok((model, Shape { has_steps, keeps_frames, drops_rows }))
}

/// Whether rows can be lost after the split. A fold may lose some that the whole does not, by keeping other columns.
fn may_drop_rows(subject: &Subject) -> bool {
    let steps = &subject.experiment.steps;
    let fills_all =
        |step: &StepChoice| step.component.name == IMPUTER.name && step.params.get("by") == "column";
    let chooses_columns = |step: &StepChoice| {
        step.method().purpose == Purpose::Select || step.component.name == "DropIncompleteColumns"
    };
    let folds_differ = subject.experiment.cross_validation.is_some()
        && subject.has_gaps_after(0)
        && steps.iter().any(chooses_columns)
        && !steps.iter().any(fills_all);
    folds_differ || subject.stage.incomplete() > subject.selection().incomplete
}

fn fit_and_score(out: &mut Writer, subject: &Subject, is_pipeline: bool) {
    let training = subject.training();
    out.line(format!("model.fit({training})"));
    if let Some(rows) = &subject.experiment.online {
        let (classes, known) = (&subject.selection().classes, &subject.stage.preparation.training.classes);
        let index = |label| {
            known.iter().position(|&class| classes[class].has_label(label)).unwrap_or_default().to_string()
        };
        let indices = list(rows.get("y").as_array().into_iter().flatten().map(index));
        out.line(format!("X_fed = pd.DataFrame({}, columns=X.columns)", literal(rows.get("x"))));
        let (learner, fed) =
            if is_pipeline { ("model[-1]", "model[:-1].transform(X_fed)") } else { ("model", "X_fed") };
        let inner = if subject.experiment.threshold.is_some() { ".estimator_" } else { "" };
        out.line(format!("{learner}{inner}.partial_fit({fed}, model.classes_[{indices}])"));
    }
    let (name, sign, digits) = match subject.task() {
        Task::Classification => ("accuracy", "", ".1%"),
        Task::Regression => ("R²", "", ".3f"),
        Task::Clustering => ("inertia", "-", ".4g"),
    };
    for (part, rows) in
        [("Train", training), ("Test", "X_test, y_test")].into_iter().take(subject.stage.parts.len())
    {
        out.line(format!("print(f\"{part} {name}: {{{sign}model.score({rows}):{digits}}}\")"));
    }
    if subject.experiment.cross_validation.is_some() {
        out.section("Cross-validation");
        define_folds(out, subject);
        let scores = out.call(
            "sklearn.model_selection",
            "cross_val_score",
            vec![format!("model, {training}, cv=folds")],
        );
        out.line(format!("scores = {scores}"));
        out.line(format!("print(\"Fold scores:\", *(f\"{{score:{digits}}}\" for score in scores))"));
        out.line(format!("print(f\"Mean: {{scores.mean():{digits}}} ± {{scores.std():{digits}}}\")"));
    }
}

pub fn define_folds(out: &mut Writer, subject: &Subject) {
    let params = subject.experiment.folds();
    // scikit-learn refuses a seed that it would not use.
    let skipped: &[&str] = if params.get("shuffle") == true { &[] } else { &["random_state"] };
    let kind = if subject.task() == Task::Regression { "KFold" } else { "StratifiedKFold" };
    let folds = out.call("sklearn.model_selection", kind, changed(FOLD_PARAMS, &params, skipped));
    out.line_once(format!("folds = {folds}"));
}
