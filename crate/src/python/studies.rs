//! The statements for a comparison, a search or a learning curve, where the Experiment asks for one or has it on show.

use serde_json::Value;

use super::pipeline::{define_folds, expression};
use super::subject::Subject;
use super::syntax::{dict, list, literal, number, string};
use super::writer::Writer;
use crate::error::Result;
use crate::evaluate::study::{Comparison, Knob, LearningCurve, Runner, Search, Study};
use crate::experiment::studies::{COMPARE, GRID_SEARCH, LEARNING_CURVE, VALIDATION_CURVE};

const SELECTION: &str = "sklearn.model_selection";

/// Each study's key, view and heading.
const STUDIES: [(&str, &str, &str); 4] = [
    (COMPARE, "compare", "Comparison"),
    (GRID_SEARCH, "grid", "Grid search"),
    (VALIDATION_CURVE, "validation", "Validation curve"),
    (LEARNING_CURVE, "learning", "Learning curve"),
];

pub fn write(out: &mut Writer, subject: &Subject) -> Result<()> {
    let (runner, experiment) = (Runner::new(subject.data.clone(), |_| {}), &subject.experiment);
    let study = Study { runner: &runner, setup: &subject.stage.setup, experiment };
    for (key, view, heading) in STUDIES {
        let is_asked = experiment.studies.iter().any(|(own, _)| *own == key);
        if !is_asked && subject.json["display"]["view"] != view {
            continue;
        }
        let is_search = key == GRID_SEARCH || key == VALIDATION_CURVE;
        let search = study
            .setup
            .folds(&experiment.folds())
            .and_then(|_| is_search.then(|| Search::new(&study, key)).transpose());
        // A view with nothing to show is no reason to withhold the rest of the script.
        if search.is_err() && !is_asked {
            continue;
        }
        out.section(heading);
        define_folds(out, subject);
        match search? {
            Some(search) => write_search(out, subject, &search, key)?,
            None if key == COMPARE => write_comparison(out, subject, &Comparison::new(&study)?)?,
            None => write_learning_curve(out, subject, &LearningCurve::new(&study)?)?,
        }
    }
    Ok(())
}

fn write_comparison(out: &mut Writer, subject: &Subject, comparison: &Comparison) -> Result<()> {
    if !comparison.data_sets.is_empty() {
        out.comment("These scores are on this script's data, not on the other data sets.");
    }
    let named = comparison.rivals.iter().enumerate().map(|(i, (rival, _))| {
        (format!("{}. {}", i + 1, rival.model.component.name), subject.variant(&rival.plan()))
    });
    list_candidates(out, named.collect())?;
    score_candidates(out, subject, COMPARE);
    out.import("scipy", "stats");
    out.comment("A paired t-test against the best, with Nadeau and Bengio's correction.");
    out.line("gaps = tried.rsub(tried[compare[\"held out\"].idxmax()], axis=0)");
    out.line("k = len(gaps)");
    out.line("t = (gaps.mean() / np.sqrt((1 / k + 1 / (k - 1)) * gaps.var())).mask(gaps.mean() == 0, 0)");
    out.line("compare[\"p\"] = 2 * stats.t.sf(t.abs(), k - 1)");
    out.line("print(compare.round(3).to_string())");
    Ok(())
}

fn write_search(out: &mut Writer, subject: &Subject, search: &Search, key: &str) -> Result<()> {
    let variants: Vec<_> = search.jobs.iter().map(|job| subject.variant(&job["plan"])).collect();
    match template(search, &variants) {
        Some(template) => {
            let label = search.knobs.iter().map(|knob| format!("{}={{{}}}", knob.name, variable(knob)));
            let estimator = with_variables(&expression(out, &template)?.0, search).replace('\n', "\n    ");
            out.line("candidates = {");
            out.line(format!("    f\"{}\": {estimator}", label.collect::<Vec<_>>().join(", ")));
            for knob in &search.knobs {
                let values = list(knob.values.iter().map(literal)).replace('\n', "\n    ");
                out.line(format!("    for {} in {values}", variable(knob)));
            }
            out.line("}");
        }
        None => {
            let setting =
                |(knob, value): (&Knob, &Value)| format!("{}={}", knob.name, literal(value).replace('"', ""));
            let label = |cell| search.settings(cell).into_iter().map(setting).collect::<Vec<_>>().join(", ");
            list_candidates(out, (0..).map(label).zip(variants).collect())?;
        }
    }
    score_candidates(out, subject, key);
    out.line(format!("print({key}.round(3).to_string())"));
    out.line(format!("print(\"Best:\", {key}[\"held out\"].idxmax())"));
    Ok(())
}

fn variable(knob: &Knob) -> String {
    knob.name.replace('.', "_")
}

/// A value that keeps a knob's place in an expression.
fn stand_in(place: usize) -> f64 {
    987_654.321 + place as f64
}

fn with_variables(expression: &str, search: &Search) -> String {
    let name = |text: String, (i, knob)| text.replace(&number(stand_in(i)), &variable(knob));
    search.knobs.iter().enumerate().fold(expression.into(), name)
}

/// The subject with stand-ins for the knobs, if every cell's estimator is that one with the cell's values put in.
fn template(search: &Search, variants: &[Option<Subject>]) -> Option<Subject> {
    let mut template = variants[0].clone()?;
    for (i, knob) in search.knobs.iter().enumerate() {
        let (experiment, name) = (&mut template.experiment, knob.param.name);
        match knob.step {
            Some(step) => experiment.steps[step] = experiment.steps[step].with(name, stand_in(i).into()),
            None => experiment.model = experiment.model.with(name, stand_in(i).into()),
        }
    }
    let written = |subject: &Subject| Some(expression(&mut Writer::default(), subject).ok()?.0);
    // Layout does not count, and nor does spelling out a default.
    let essence = |mut text: String| {
        text.retain(|letter| !letter.is_whitespace());
        for Knob { param, .. } in &search.knobs {
            let usual = format!("{}={}", param.name, literal(&param.default.into()));
            text = text.replace(&format!("{usual},"), "").replace(&format!("{usual})"), ")");
        }
        text.replace(",)", ")")
    };
    let open = written(&template)?;
    for (cell, variant) in variants.iter().enumerate() {
        let fill = |text: String, (i, (_, value))| text.replace(&number(stand_in(i)), &literal(value));
        let filled = search.settings(cell).into_iter().enumerate().fold(open.clone(), fill);
        (essence(filled) == essence(written(variant.as_ref()?)?)).then_some(())?;
    }
    Some(template)
}

fn list_candidates(out: &mut Writer, named: Vec<(String, Option<Subject>)>) -> Result<()> {
    let mut entries = Vec::new();
    for (name, variant) in named {
        match variant {
            Some(variant) => entries.push((string(&name), expression(out, &variant)?.0)),
            None => out.comment("Candidates that cannot be fitted on these rows are left out."),
        }
    }
    out.line(format!("candidates = {}", dict(entries)));
    Ok(())
}

/// Leaves each fold's score in `tried`, and a row for each candidate in a table called `key`.
fn score_candidates(out: &mut Writer, subject: &Subject, key: &str) {
    out.import(SELECTION, "cross_validate");
    out.line("results = {");
    out.line(format!(
        "    name: cross_validate(candidate, {}, cv=folds, return_train_score=True)",
        subject.training()
    ));
    out.line("    for name, candidate in candidates.items()");
    out.line("}");
    out.line("tried = pd.DataFrame({name: result[\"test_score\"] for name, result in results.items()})");
    out.line(format!(
        "{key} = pd.DataFrame({{\"held out\": tried.mean(skipna=False), \"spread\": tried.std(ddof=0)}})"
    ));
    out.line(format!("{key}[\"fitted\"] = [result[\"train_score\"].mean() for result in results.values()]"));
}

fn write_learning_curve(out: &mut Writer, subject: &Subject, curve: &LearningCurve) -> Result<()> {
    let estimator =
        expression(out, &subject.variant(&subject.experiment.plan()).unwrap_or(subject.clone()))?.0;
    let arguments = vec![
        estimator,
        subject.training().into(),
        format!("train_sizes={}", list(curve.sizes.iter().map(|&size| number(size)))),
        "cv=folds".into(),
        format!("shuffle=True, random_state={}", subject.experiment.folds().seed()),
    ];
    let call = out.call(SELECTION, "learning_curve", arguments);
    out.line(format!("sizes, fitted, held_out = {call}"));
    out.line("learning = pd.DataFrame({\"held out\": held_out.mean(axis=1), \"fitted\": fitted.mean(axis=1)}, sizes)");
    out.line("print(learning.round(3).to_string())");
    Ok(())
}
