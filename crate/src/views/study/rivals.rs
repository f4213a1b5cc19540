//! A comparison in words and numbers: the rivals' names, their table, and the ways to change who they are.

use serde_json::{Value, json};

use super::{baseline, baseline_name, second_key, spell, spell_second, tuning};
use crate::data::Task;
use crate::evaluate::study::{Comparison, Knob, Measure, Scores, best};
use crate::experiment::Experiment;
use crate::experiment::studies::COMPARE;
use crate::params::{Param, Params};
use crate::views::display::{DESCENDING, SORT};
use crate::views::{Action, Cell, Content, Context, Menu, Sheet};
use crate::{limits, math, text};

/// A rival's type, and whatever tells it from the others of that type.
pub fn name(comparison: &Comparison, rival: usize) -> (String, String) {
    let own = &comparison.rivals[rival].0;
    let (kind, rivals) = (own.model.component, || comparison.rivals.iter().map(|(other, _)| other));
    let mut settings = Vec::new();
    let mut note = |owner: &str, declared: &[Param], params: &Params, others: Vec<&Params>| {
        for param in declared.iter().filter(|param| params.uses(param)) {
            let value = params.get(param.name);
            if others.iter().any(|other| other.get(param.name) != value) {
                settings.push(format!("{} = {}", param.name, param.spell(owner, value)));
            }
        }
    };
    let kin = rivals().filter(|other| other.model.component.name == kind.name);
    note(kind.name, kind.params, &own.model.params, kin.map(|other| &other.model.params).collect());
    let step_types =
        |rival: &Experiment| rival.steps.iter().map(|step| step.component.name).collect::<Vec<_>>();
    let alike = || rivals().filter(|other| step_types(other) == step_types(own));
    for (i, step) in own.steps.iter().enumerate() {
        note(
            step.component.name,
            step.component.params,
            &step.params,
            alike().map(|other| &other.steps[i].params).collect(),
        );
    }
    if alike().count() < comparison.rivals.len() {
        settings.extend(step_types(own).into_iter().map(|name| text!(&format!("name.{name}"))));
        settings.extend(own.steps.is_empty().then(|| text!("compare.no_steps")));
    }
    (text!(&format!("name.{}", kind.name)), text::list(settings))
}

/// A click on it makes the rival the Experiment's model.
fn name_cell(context: &Context, comparison: &Comparison, rival: usize) -> Cell {
    let (kind, settings) = name(comparison, rival);
    let whole = if settings.is_empty() { kind } else { format!("{kind}, {settings}") };
    let (plan, listed) = (comparison.rivals[rival].0.plan(), comparison.rivals[rival].1);
    // The model that gives way stays in the comparison.
    let mut others = comparison.listed.clone();
    others.extend((others.len() < limits::RIVALS).then(|| copy(context, false)));
    let patch =
        json!({ "model": plan["model"], "steps": plan["steps"], "compare": { "models": distinct(others) } });
    match listed {
        Some(_) => Cell::new(whole.clone()).acting(Action::new(text!("compare.use", name = whole), patch)),
        None => Cell::new(text!("compare.yours", name = whole)),
    }
}

fn copy(context: &Context, with_steps: bool) -> Value {
    let mut plan = context.experiment.plan();
    let mut model = plan["model"].take();
    if with_steps {
        model["steps"] = plan["steps"].take();
    }
    model
}

fn distinct(models: Vec<Value>) -> Value {
    (0..models.len()).filter(|&i| !models[..i].contains(&models[i])).map(|i| models[i].clone()).collect()
}

pub fn table(context: &Context, comparison: &Comparison, all: &[Scores]) -> Sheet {
    let score_key = format!("quantity.{}", context.task().score_name());
    let mut sheet = Sheet::headed(&[
        "compare.model",
        &score_key,
        "folds.spread",
        "compare.chance",
        second_key(context),
        "compare.time",
        "compare.remove",
    ]);
    let (sorted, is_descending) = (
        SORT.words.iter().position(|word| *word == context.display.word(&SORT)).unwrap_or(0),
        context.display.flag(&DESCENDING),
    );
    for (column, (cell, word)) in sheet.rows[0].iter_mut().zip(SORT.words).enumerate() {
        let descending = if column == sorted { !is_descending } else { ["score", "chance"].contains(word) };
        let patch = json!({ "display": { "sort": word, "descending": descending } });
        cell.action = Some(Action::new(text!("compare.sort", name = cell.text), patch));
        cell.sorted = (column == sorted).then_some(if is_descending { "descending" } else { "ascending" });
    }

    let values = |rival: usize| {
        let (scores, chance) = (&all[rival], Comparison::test(all, rival).map_or(f64::NAN, |test| test.p));
        [
            rival as f64,
            scores.mean(Measure::Score),
            scores.spread(Measure::Score),
            chance,
            scores.mean(Measure::Second),
            scores.mean(Measure::Time),
        ]
    };
    let key =
        |rival: usize| (values(rival)[sorted] * if is_descending { -1.0 } else { 1.0 }).min(f64::INFINITY);
    for rival in math::argsort(&(0..all.len()).map(key).collect::<Vec<_>>()) {
        let ([_, score, spread, chance, second, time], is_best) = (values(rival), best(all) == Some(rival));
        let time = match time {
            ..0.1 => text!("compare.milliseconds", time = "< 0.1"),
            0.1.. => text!("compare.milliseconds", time = text::number(time, 2)),
            _ => "–".into(),
        };
        let p = if chance < 0.001 { "p < 0.001".into() } else { format!("p = {}", text::number(chance, 2)) };
        let verdict = match chance {
            _ if is_best => text!("study.best"),
            0.05.. => text!("compare.could_be_chance", p = p),
            ..0.05 => text!("compare.worse", p = p),
            _ => "–".into(),
        };
        let mut name = name_cell(context, comparison, rival);
        name.heat = f64::from(is_best);
        let label = text!("compare.remove_one", name = name.text);
        let cells = sheet.add(
            name,
            &[
                spell(context, score),
                spell(context, spread),
                verdict,
                spell_second(context, second),
                time,
                String::new(),
            ],
        );
        if let Some(place) = comparison.rivals[rival].1 {
            let mut others = comparison.listed.clone();
            others.remove(place);
            cells[6] = Cell::new("×".into()).acting(Action::set(label, COMPARE, "models", others.into()));
        }
    }
    let (score, second) = (baseline(all, Measure::Baseline), baseline(all, Measure::BaselineSecond));
    let blank = String::new;
    sheet.add(
        Cell::new(baseline_name(context)),
        &[spell(context, score), blank(), blank(), spell_second(context, second), blank(), blank()],
    );
    sheet
}

/// A row a rival, and a column a data set. Those that could be the best but for chance are tinted.
pub fn table_by_data(
    context: &Context,
    comparison: &Comparison,
    all: &[Scores],
    data_names: &[String],
) -> Sheet {
    let (mut sheet, sets) = (Sheet::headed(&["compare.model"]), || all.chunks(comparison.rivals.len()));
    sheet.rows[0].extend(data_names.iter().cloned().map(Cell::new));
    for rival in 0..comparison.rivals.len() {
        let cell =
            |set: &[Scores]| {
                let is_close = Comparison::test(set, rival).is_some_and(|test| test.p >= 0.05);
                Cell::new(spell(context, set[rival].mean(Measure::Score)))
                    .heated(if best(set) == Some(rival) { 1.0 } else { 0.35 * f64::from(is_close) })
            };
        sheet
            .rows
            .push([name_cell(context, comparison, rival)].into_iter().chain(sets().map(cell)).collect());
    }
    sheet.add(
        Cell::new(baseline_name(context)),
        &sets().map(|set| spell(context, baseline(set, Measure::Baseline))).collect::<Vec<_>>(),
    );
    sheet
}

/// Sets on which different models shine.
const SHOWCASE: &str = r#"[
    { "name": "moons", "n_samples": 200, "noise": 0.25 },
    { "name": "circles", "n_samples": 200, "noise": 0.2, "factor": 0.5 },
    { "name": "xor" },
    { "name": "blobs", "n_samples": 200, "cluster_std": 1.3 }
]"#;

pub fn add_controls(content: &mut Content, context: &Context, comparison: &Comparison) {
    let set = |key: &str, name: &str, value: Value| Action::set(text!(key), COMPARE, name, value);
    let mut kept = comparison.listed.clone();
    kept.insert(0, copy(context, true));
    content.buttons.push(set("compare.every_model", "models", Value::Null));
    content
        .buttons
        .extend((kept.len() <= limits::RIVALS).then(|| set("compare.keep", "models", distinct(kept))));
    content.buttons.push(set("compare.clear", "models", json!([])));
    if !comparison.data_sets.is_empty() {
        content.buttons.push(set("compare.own_data", "data", Value::Null));
    } else if context.task() == Task::Classification {
        content.buttons.push(set(
            "compare.several_sets",
            "data",
            serde_json::from_str(SHOWCASE).unwrap_or_default(),
        ));
    }

    let sweep = |knob: &Knob| {
        let rival = |value: &Value| {
            let mut plan = context.experiment.plan();
            knob.turn(&mut plan, value);
            if knob.name.starts_with("steps.") {
                plan["model"]["steps"] = plan["steps"].take();
            }
            plan["model"].take()
        };
        Action::set(tuning::title(knob), COMPARE, "models", knob.values.iter().map(rival).collect())
    };
    let mut options = vec![Action::new(text!("compare.sweep"), json!({}))];
    options.extend(Knob::all(&context.study(), 8).iter().filter(|knob| knob.values.len() > 1).map(sweep));
    content.menus.extend((options.len() > 1).then(|| Menu {
        label: text!("compare.sweep"),
        options,
        chosen: 0,
    }));
}
