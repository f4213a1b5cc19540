//! The statements that build `model`, fit it and print its scores.

use super::arguments::changed;
use super::models;
use super::steps::Step;
use super::subject::Subject;
use super::syntax::{list, literal};
use super::writer::Writer;
use crate::data::split::FOLD_PARAMS;
use crate::error::Result;
use crate::evaluate::Setup;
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
    let experiment = &subject.experiment;
    let applied_already = Setup::leading_filters(experiment).map_or(0, <[_]>::len);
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
    parts.push(models::expression(out, &experiment.model).map_err(|error| error.within("model"))?);

    if keeps_frames && has_steps {
        let setting = out.call("sklearn", "set_config", vec!["transform_output=\"pandas\"".into()]);
        out.line(setting);
    }
    let model = if has_steps || drops_rows {
        out.call("sklearn.pipeline", "make_pipeline", parts)
    } else {
        parts.concat()
    };
    out.line(format!("model = {model}"));
    if drops_rows {
        let wrapped = out.call("row_dropping_pipeline", "RowDroppingPipeline", vec!["model.steps".into()]);
        out.line(format!("model = {wrapped}"));
    }
    fit_and_score(out, subject, has_steps || drops_rows);
    Ok(Shape { has_steps, keeps_frames, drops_rows })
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
    let training = if subject.has_test_rows() { "X_train, y_train" } else { "X, y" };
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
        out.line(format!("{learner}.partial_fit({fed}, model.classes_[{indices}])"));
    }
    out.line(format!("print(f\"Train accuracy: {{model.score({training}):.1%}}\")"));
    if subject.has_test_rows() {
        out.line("print(f\"Test accuracy: {model.score(X_test, y_test):.1%}\")");
    }
    if let Some(params) = &subject.experiment.cross_validation {
        out.section("Cross-validation");
        // scikit-learn refuses a seed that it would not use.
        let skipped: &[&str] = if params.get("shuffle") == true { &[] } else { &["random_state"] };
        let folds =
            out.call("sklearn.model_selection", "StratifiedKFold", changed(FOLD_PARAMS, params, skipped));
        let scores = out.call(
            "sklearn.model_selection",
            "cross_val_score",
            vec![format!("model, {training}, cv=folds")],
        );
        out.line(format!("folds = {folds}"));
        out.line(format!("scores = {scores}"));
        out.line("print(\"Fold scores:\", *(f\"{score:.1%}\" for score in scores))");
        out.line("print(f\"Mean: {scores.mean():.1%} ± {scores.std():.1%}\")");
    }
}
