//! The regularisation path: logistic regression's weights as the penalty loosens.

use serde_json::{Value, json};

use super::display::UNIT;
use super::selection::Candidate;
use super::{Action, Content, Context, Menu, Spot, weights};
use crate::error::Result;
use crate::figure::{Align, Axis, Figure, Ink, Label, Stroke, Viewport, fit_text};
use crate::math::{self, Matrix};
use crate::models::{self, Influence, Model, ModelChoice, TrainingSet};
use crate::{steps, text};

const LABEL_HEIGHT: f64 = 14.0;
const LINE_COLOURS: usize = 6;

/// From 0.001 to 1000.
fn strengths() -> Vec<f64> {
    (-3..=3)
        .flat_map(|power| [1, 2, 5].map(|digit| text::parse(&format!("{digit}e{power}")).unwrap_or(1.0)))
        .take(19)
        .collect()
}

async fn fit_path(model: ModelChoice, training: TrainingSet) -> Result<Vec<Model>> {
    let mut path = Vec::new();
    for c in strengths() {
        path.push(Model::fit(&model.with("C", c.into()), &training).await?);
    }
    Ok(path)
}

fn weights_of(model: &Model) -> Matrix {
    match model.predictor.influence() {
        Some(Influence::Weights { weights, .. }) => weights,
        _ => Matrix::default(),
    }
}

pub async fn draw(context: &Context, penalty: &str, viewport: Viewport) -> Result<Content> {
    let own = &context.experiment.model.params;
    let multi_class = own.get("multi_class").as_str().unwrap_or("ovr");
    let estimator = json!({ "type": "LogisticRegression", "penalty": penalty, "multi_class": multi_class });
    let suits = |step: &steps::StepChoice| {
        ["type", "penalty"].iter().all(|key| step.params.get("estimator")[key] == estimator[key])
    };
    let candidate =
        Candidate::new(context, json!({ "type": "SelectFromModel", "estimator": estimator }), &suits)?;
    let (logistic, input) = (models::parse(candidate.step.params.get("estimator"))?, candidate.input()?);
    let frame = &input.frame;
    steps::require_numbers(frame)?;
    let key =
        candidate.key(&candidate.step.with("estimator", logistic.with("C", Value::Null).params.to_json()));
    let path = context.memo.get("path", key, fit_path(logistic.clone(), input.training().whole()?)).await?;

    let headings = weights::unit_headings(context, &path[0]);
    let unit = context.display.count(&UNIT).min(headings.len() - 1);
    let (cs, all): (_, Vec<Matrix>) = (strengths(), path.iter().map(weights_of).collect());
    let lines = Matrix::from_fn(frame.features.len(), cs.len(), |j, i| all[i].row(unit)[j]);
    let x = Axis::logarithmic(text!("path.c"), (cs[0], cs[cs.len() - 1]), 0.0);
    let y = Axis::around(
        text!("path.weight", class = headings[unit].text),
        math::extent(lines.values().iter().copied()),
        0.05,
    );
    let mut figure = Figure::new(viewport, x, y);
    figure.right_margin = (viewport.width * 0.26).min(170.0);

    let is_own = ["type", "penalty"].iter().all(|key| *own.get(key) == estimator[key]);
    let marked = if candidate.is_applied {
        logistic.params.get("C")
    } else if is_own {
        own.get("C")
    } else {
        &Value::Null
    }
    .as_f64();
    let here = marked.map(|c| cs.partition_point(|&other| other < c).min(cs.len() - 1));
    let is_used = |j: usize| here.is_none_or(|i| lines.row(j)[i] != 0.0);
    // Lines that end side by side differ in colour.
    let ends: Vec<f64> = lines.column(cs.len() - 1).collect();
    let rank = |j: usize| ends.iter().filter(|&&end| end > ends[j]).count();
    let ink = |j: usize| if is_used(j) { Ink::Class(rank(j) % LINE_COLOURS) } else { Ink::Muted };
    marked.into_iter().for_each(|c| figure.vertical_rule(c, Stroke::dashed(Ink::Text, 1.3)));
    for (j, line) in lines.rows().enumerate() {
        figure.line(
            cs.iter().zip(line).map(|(&c, &weight)| [c, weight]).collect(),
            Stroke::solid(ink(j), if is_used(j) { 1.6 } else { 0.8 }),
        );
    }
    for (j, shift) in spread_labels(&figure, &ends) {
        let name = fit_text(text::term(&frame.features[j].name), figure.right_margin - 8.0);
        figure
            .label(Label::new([figure.x.end(), ends[j]], name, Align::Left).moved(6.0, shift).inked(ink(j)));
    }

    let used =
        |i: usize| (0..all[i].width()).filter(|&j| all[i].column(j).any(|weight| weight != 0.0)).count();
    let choose = |i: usize| {
        let label = text!(&format!("path.choose_{penalty}"), c = cs[i], count = used(i));
        candidate.apply(label, "estimator", logistic.with("C", cs[i].into()).params.to_json())
    };
    let mut spots = Spot::strips(&figure, &cs, &choose);
    spots.drain(..(0..cs.len()).take_while(|&i| used(i) == 0).count());
    let options = headings
        .iter()
        .enumerate()
        .map(|(i, heading)| Action::set(heading.text.clone(), "display", UNIT.name, i.into()))
        .collect();
    let menus = Vec::from_iter((headings.len() > 1).then(|| Menu {
        label: text!("path.class"),
        options,
        chosen: unit,
    }));
    let summary = text!("path.summary", first = used(0), last = used(cs.len() - 1));
    Ok(Content {
        spots,
        menus,
        ..Content::new(text!(&format!("selection.{penalty}")), figure, summary)
            .noted(text!(&format!("path.note_{penalty}")))
    })
}

/// The lines that end farthest from zero, each with how far down to move its label so that none overlap.
fn spread_labels(figure: &Figure, ends: &[f64]) -> Vec<(usize, f64)> {
    let (area, project) = (figure.area(), figure.projection());
    let mut named = math::argsort(&ends.iter().map(|end| -end.abs()).collect::<Vec<_>>());
    named.truncate((area.height / LABEL_HEIGHT) as usize);
    let heights: Vec<f64> = named.iter().map(|&j| project([figure.x.end(), ends[j]])[1]).collect();
    let mut previous = f64::NEG_INFINITY;
    let place = |(rank, i): (usize, usize)| {
        let lowest = area.top + area.height - (named.len() - 1 - rank) as f64 * LABEL_HEIGHT;
        previous = heights[i].max(previous + LABEL_HEIGHT).min(lowest);
        (named[i], previous - heights[i])
    };
    math::argsort(&heights).into_iter().enumerate().map(place).collect()
}
