//! One class against the rest, at every threshold: the ROC curve, or precision against recall.

use serde_json::{Value, json};

use super::curve::PART_STROKES;
use super::display::{POSITIVE, ROC};
use super::{Action, Cell, Content, Context, Dial, Menu, Sheet};
use crate::data::Task;
use crate::error::Result;
use crate::experiment::THRESHOLD_VALUE;
use crate::figure::{Axis, Figure, Glyph, Ink, Point, Stroke, Swatch, Ticks, Viewport};
use crate::metrics::{self, ClassScores, Ranking};
use crate::{error, text};

const MOST_POINTS: usize = 400;
const PARTS: [&str; 2] = ["part.train", "part.test"];

/// How many scores pass at each point that is drawn.
fn counts(ranking: &Ranking) -> Vec<usize> {
    let last = ranking.thresholds.len();
    (0..last).step_by(last.div_ceil(MOST_POINTS)).chain([last]).collect()
}

/// The roundest threshold that so many scores pass.
fn threshold_for(scores: &[f64], count: usize) -> f64 {
    let margin = (scores[0] - scores[scores.len() - 1]).max(1e-6) / 100.0;
    let high = count.checked_sub(1).map_or(scores[0] + 2.0 * margin, |i| scores[i]);
    let low = scores.get(count).copied().unwrap_or(high - margin);
    (2..17)
        .map(|digits| text::round(low.midpoint(high), digits))
        .find(|&value| low + 1e-11 < value && value <= high)
        .unwrap_or(high)
}

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let (trial, classes) = (context.trial()?.clone(), context.classes());
    if context.task() != Task::Classification {
        return Err(error!("model", "error.needs_classes"));
    }
    let (model, ranked) = (&trial.pipeline.model, trial.clone());
    let work = async move {
        Ok((0..ranked.predictions.len()).map(|part| ranked.rankings(part)).collect::<Vec<_>>())
    };
    let rankings = context.memo.get("rankings", context.scores_key(), work).await?;
    let shown = context
        .display
        .optional(&POSITIVE)
        .and_then(|class| model.classes.binary_search(&(class as usize)).ok());
    let own = model.threshold.map(|threshold| threshold.class).or(shown).unwrap_or(model.classes.len() - 1);
    let (class, is_roc) = (model.classes[own], context.display.word(&ROC) == ROC.words[0]);

    let names = if is_roc {
        ["quantity.false_positives", "quantity.true_positives"]
    } else {
        ["quantity.recall", "quantity.precision"]
    };
    let [x, y] = names.map(|name| Axis::linear(text!(name), -0.04, 1.04).with_ticks(Ticks::Percent));
    let mut figure = Figure::new(viewport.with_height(viewport.height.min(viewport.width * 0.9)), x, y);
    let place = |ranking: &Ranking, count| {
        if is_roc { ranking.rates(count) } else { ranking.recall_and_precision(count) }
    };
    let (mut sheet, mut dragged, mut chance) = (
        Sheet::headed(&["", "roc.auc", "roc.average_precision", "quantity.precision", "quantity.recall"]),
        None,
        0.0,
    );
    for (i, (part, predictions)) in trial.parts().enumerate() {
        let Some(ranking) = &rankings[i][own] else { continue };
        let confusion = metrics::confusion(&part.y, &predictions.classes, classes.len(), classes.len());
        let scores = ClassScores::new(&confusion);
        let ([precision, recall, _], positives) = (scores.each[class], scores.support[class]);
        let false_alarms = confusion.iter().map(|row| row[class]).sum::<usize>() - confusion[class][class];
        let now = if is_roc {
            [false_alarms as f64 / (part.y.len() - positives) as f64, recall]
        } else {
            [recall, precision]
        };

        figure.line(
            path(counts(ranking).into_iter().map(|count| place(ranking, count)).collect(), is_roc),
            PART_STROKES[i],
        );
        figure.points(vec![now], Glyph::dot(PART_STROKES[i].ink, 3.5 + 3.0 * i as f64));
        figure.key(Swatch::Line(PART_STROKES[i]), text!(PARTS[i]));
        let areas = [ranking.area_under_roc(), ranking.average_precision()].map(|area| format!("{area:.3}"));
        sheet.add(Cell::new(text!(PARTS[i])), &[areas, [precision, recall].map(text::percent)].concat());
        (dragged, chance) = (Some(ranking), positives as f64 / part.y.len() as f64);
    }
    let ranking = dragged.ok_or_else(|| error!("data", "error.one_class"))?;
    let guessing = Stroke::solid(Ink::Ghost, 1.0);
    figure.line(
        if is_roc { vec![[0.0, 0.0], [1.0, 1.0]] } else { vec![[0.0, chance], [1.0, chance]] },
        guessing,
    );
    figure.key(Swatch::Line(guessing), text!("roc.chance"));

    let (scores, is_probability) = (&ranking.thresholds, model.predictor.rule().has_probabilities());
    let range = if is_probability {
        (0.0, 1.0)
    } else {
        (threshold_for(scores, scores.len()), threshold_for(scores, 0))
    };
    let usual = if is_probability { 0.5 } else { 0.0_f64.clamp(range.0, range.1) };
    let value = context.experiment.threshold.as_ref().map_or(usual, |params| params.number(&THRESHOLD_VALUE));
    let mut dial = Dial::new(
        text!("roc.threshold"),
        value,
        range,
        json!({ "threshold": { "class": class, "value": 0 } }),
        "/threshold/value",
    );
    let project = figure.projection();
    dial.track = counts(ranking)
        .into_iter()
        .map(|count| (project(place(ranking, count)), threshold_for(scores, count)))
        .collect();
    drop(project);

    let choose = |&class: &usize| {
        Action::new(
            classes[class].name.clone(),
            json!({ "threshold": null, "display": { "positive": class } }),
        )
    };
    let class_menu =
        Menu { label: text!("path.class"), options: model.classes.iter().map(choose).collect(), chosen: own };
    let summary =
        text!("roc.summary", name = classes[class].name, area = format!("{:.3}", ranking.area_under_roc()));
    Ok(Content {
        menus: vec![Menu::of_words("roc", ROC.name, ROC.words, usize::from(!is_roc)), class_menu],
        dials: vec![dial],
        buttons: Vec::from_iter(
            model.threshold.map(|_| Action::replace(text!("roc.forget"), "threshold", Value::Null)),
        ),
        sheets: vec![sheet],
        note: text!(
            if is_probability { "roc.probability_note" } else { "roc.score_note" },
            name = classes[class].name
        ),
        ..Content::new(text!("roc.title", name = classes[class].name), figure, summary)
    })
}

/// Precision cannot be interpolated, so its curve is a staircase.
fn path(points: Vec<Point>, is_straight: bool) -> Vec<Point> {
    let corner = |i: usize| [[points[i.saturating_sub(1)][0], points[i][1]], points[i]];
    if is_straight { points } else { (0..points.len()).flat_map(corner).collect() }
}
