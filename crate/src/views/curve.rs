//! The curve that suits the model: what it recorded in training, or its error rate against a parameter.

use std::rc::Rc;

use super::{Action, Content, Context, Spot, elbow, residuals};
use crate::error::Result;
use crate::evaluate::{Part, Stage, Trial};
use crate::figure::{Axis, Figure, Glyph, Ink, Point, Stroke, Swatch, Ticks, Viewport};
use crate::math::{self, Matrix};
use crate::models::{Curve, History, Model, ModelChoice};
use crate::{error, metrics, pace, text};

/// Error rates are measured on at most this many rows of each part.
const MOST_ROWS: usize = 2000;
const MOST_DEPTH: usize = 30;

pub const PART_STROKES: [Stroke; 2] = [Stroke::dashed(Ink::Muted, 1.6), Stroke::solid(Ink::Accent, 2.0)];

/// For each value of a parameter, the error rate on each part.
struct Sweep {
    values: Vec<usize>,
    errors: Vec<Vec<f64>>,
}

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let (trial, now, model) =
        (context.finished()?, &context.trial()?.pipeline.model, &context.experiment.model);
    let (param, sweep, current) = match model.method().curve {
        Curve::History => {
            let history = trial.pipeline.model.history.as_ref().filter(|history| !history.values.is_empty());
            let reached = context.moment.as_ref().map(|_| now.steps as f64 / now.unit.1.unwrap_or(1) as f64);
            return history
                .map(|history| draw_history(history, reached, viewport))
                .ok_or_else(|| error!("model", "curve.empty"));
        }

        Curve::Elbow => return pace::on_first_use(|| elbow::draw(context, viewport)).await,
        Curve::Fit => {
            return pace::on_first_use(|| async { residuals::against_targets(context, viewport) }).await;
        }
        Curve::Stages(param) => (
            param,
            context.memo.get("curve", context.finished_key.clone(), by_stages(trial.clone())).await?,
            now.steps as f64,
        ),
        Curve::Depth => {
            let unlimited = model.with("max_depth", serde_json::Value::Null);
            let key = format!("{}{}", context.stage_key, unlimited.params.to_json());
            let sweep = context.memo.get("curve", key, by_depth(trial.stage.clone(), unlimited)).await?;
            ("max_depth", sweep, now.predictor.last_stage() as f64)
        }
    };
    let mut content = draw_sweep(param, &sweep, current, viewport);
    if model.component.params.iter().all(|own| own.name != param) {
        content.spots.clear();
    }
    let is_sampled = trial.stage.parts.iter().any(|part| part.y.len() > MOST_ROWS);
    Ok(if is_sampled { content.noted(text!("curve.sampled", rows = MOST_ROWS)) } else { content })
}

/// During playback, the part beyond `reached` is faint.
fn draw_history(
    History { quantity, unit, spacing, values }: &History,
    reached: Option<f64>,
    viewport: Viewport,
) -> Content {
    let (low, high) = math::extent(values.iter().copied());
    let (name, last) = (text!(&format!("quantity.{quantity}")), values[values.len() - 1]);
    let y = if *quantity == "cost" && low > 0.0 && high > 1000.0 * low {
        Axis::logarithmic(text!("axis.log", name = name), (low, high), 0.05)
    } else {
        let ticks = if *quantity == "errors" { Ticks::Whole } else { Ticks::Numbers };
        Axis::around(name.clone(), (low.min(0.0), if high > 0.0 { high } else { 1.0 }), 0.05)
            .with_ticks(ticks)
    };
    let count = values.len() * spacing;
    let x = Axis::around(
        text!(&format!("unit.{unit}"), count = 1),
        (*spacing as f64, count.max(spacing + 1) as f64),
        0.03,
    );
    let mut figure = Figure::new(viewport, x.with_ticks(Ticks::Whole), y);

    let points: Vec<Point> =
        outline(values, 400).into_iter().map(|i| [((i + 1) * spacing) as f64, values[i]]).collect();
    if let Some(reached) = reached {
        figure.line(points.clone(), Stroke::solid(Ink::Ghost, 1.5));
        figure.vertical_rule(reached, Stroke::solid(Ink::Muted, 1.0));
    }
    let few = points.len() <= 40;
    let points: Vec<Point> =
        points.into_iter().filter(|point| reached.is_none_or(|reached| point[0] <= reached)).collect();
    figure.line(points.clone(), PART_STROKES[1]);
    if few {
        figure.points(points, Glyph::dot(Ink::Accent, 2.6));
    }
    let units = text!(&format!("unit.{unit}"), count = count);
    let summary = text!(
        "curve.history_summary",
        name = name,
        first = text::number(values[0], 4),
        last = text::number(last, 4),
        count = count,
        units = units
    );
    Content::new(
        text!(&format!("curve.{quantity}"), unit = text!(&format!("unit.{unit}"), count = 1)),
        figure,
        summary,
    )
}

/// The lowest and the highest value of each stretch, which is all that a plot can show of a long curve.
fn outline(values: &[f64], stretches: usize) -> Vec<usize> {
    let length = values.len().div_ceil(stretches);
    let mut kept = Vec::new();
    for (stretch, values) in values.chunks(length).enumerate() {
        let lowest = math::argmax(&values.iter().map(|value| -value).collect::<Vec<_>>());
        let highest = math::argmax(values);
        kept.extend([lowest.min(highest), lowest.max(highest)].map(|i| stretch * length + i));
    }
    kept.dedup();
    kept
}

fn sample(part: &Part) -> (Matrix, Vec<usize>) {
    let rows: Vec<usize> = (0..part.y.len()).step_by(part.y.len().div_ceil(MOST_ROWS).max(1)).collect();
    (part.x.select_rows(&rows), rows.iter().map(|&row| part.y[row]).collect())
}

async fn by_stages(trial: Rc<Trial>) -> Result<Sweep> {
    let model = &trial.pipeline.model;
    let last = model.predictor.last_stage();
    // Every value at first, then steps of a tenth.
    let next = |&value: &usize| {
        (value < last).then(|| last.min(if value < 40 { value + 1 } else { value + value / 10 }))
    };
    let values: Vec<usize> = std::iter::successors(Some(1), next).collect();
    let mut errors = Vec::new();
    for (x, y) in trial.stage.parts.iter().map(sample) {
        let mut wrong = vec![0.0; values.len()];
        pace::in_ranges(y.len(), &mut |rows| {
            for (wrong, predicted) in
                wrong.iter_mut().zip(model.predictor.staged(&x.slice_rows(rows.clone()), &values))
            {
                *wrong += predicted
                    .iter()
                    .zip(&y[rows.clone()])
                    .filter(|&(&class, &truth)| model.classes[class] != truth)
                    .count() as f64;
            }
        })
        .await;
        errors.push(wrong.iter().map(|wrong| wrong / y.len().max(1) as f64).collect());
    }
    Ok(Sweep { values, errors })
}

/// Cutting one deep tree short would break ties differently from a tree grown to that depth, so each is grown.
async fn by_depth(stage: Rc<Stage>, tree: ModelChoice) -> Result<Sweep> {
    let parts: Vec<_> = stage.parts.iter().map(sample).collect();
    let mut sweep = Sweep { values: Vec::new(), errors: vec![Vec::new(); parts.len()] };
    for depth in 1..=MOST_DEPTH {
        let model = Model::fit(&tree.with("max_depth", depth.into()), &stage.preparation.training).await?;
        if depth > 2 && model.predictor.last_stage() < depth {
            break;
        }
        sweep.values.push(depth);
        for ((x, y), errors) in parts.iter().zip(&mut sweep.errors) {
            errors.push(1.0 - metrics::accuracy(y, &model.predict(x).await));
        }
    }
    Ok(sweep)
}

fn draw_sweep(param: &str, sweep: &Sweep, current: f64, viewport: Viewport) -> Content {
    let (name, xs): (_, Vec<f64>) =
        (text!(&format!("sweep.{param}")), sweep.values.iter().map(|&value| value as f64).collect());
    let range = (1.0, xs[xs.len() - 1].max(2.0));
    let x = if range.1 > 60.0 {
        Axis::logarithmic(name.clone(), range, 0.03)
    } else {
        Axis::around(name.clone(), range, 0.03)
    };
    let highest = math::extent(sweep.errors.iter().flatten().copied()).1.max(0.02);
    let y = Axis::around(text!("quantity.error_rate"), (0.0, highest), 0.06);
    let mut figure = Figure::new(viewport, x.with_ticks(Ticks::Whole), y.with_ticks(Ticks::Percent));

    let here = xs.partition_point(|&x| x < current).min(xs.len() - 1);
    figure.vertical_rule(current, Stroke::solid(Ink::Muted, 1.0));
    for (part, errors) in sweep.errors.iter().enumerate() {
        let stroke = PART_STROKES[part];
        figure.line(xs.iter().zip(errors).map(|(&x, &error)| [x, error]).collect(), stroke);
        figure.points(vec![[xs[here], errors[here]]], Glyph::dot(stroke.ink, 3.5));
        figure.key(Swatch::Line(stroke), text!(["part.train", "part.test"][part]));
    }
    let rate = |i: usize| text::percent(sweep.errors[0][i]);
    let summary = text!(
        "curve.sweep_summary",
        name = name,
        first = rate(0),
        last = rate(xs.len() - 1),
        end = xs[xs.len() - 1]
    );
    let choose = |i: usize| {
        Action::set(text!("curve.choose", name = name, value = xs[i]), "model", param, sweep.values[i].into())
    };
    Content {
        spots: Spot::strips(&figure, &xs, &choose),
        ..Content::new(text!("curve.error_rate", name = name), figure, summary)
    }
}
