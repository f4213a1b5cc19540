//! The learning curve and the validation curve: the scores on fitted and on held-out rows, as one thing varies.

use serde_json::Value;

use super::{baseline, baseline_name, footnote, or_reset, score_name, spell, tuning};
use crate::data::Task;
use crate::error::Result;
use crate::evaluate::study::{LearningCurve, Measure, Scores, Search, best};
use crate::experiment::studies::{LEARNING_CURVE, VALIDATION_CURVE};
use crate::figure::{Axis, Figure, Glyph, Ink, Point, Stroke, Swatch, Ticks, Viewport};
use crate::views::curve::PART_STROKES;
use crate::views::{Cell, Content, Context, Sheet, Spot};
use crate::{error, math, text};

const SERIES: [(Measure, &str); 2] = [(Measure::Train, "study.fitted"), (Measure::Score, "study.held_out")];

/// Each line has a band of one standard deviation over the folds.
fn chart(context: &Context, x: Axis, xs: &[f64], all: &[Scores], viewport: Viewport) -> Content {
    let floor = baseline(all, Measure::Baseline);
    let means = SERIES.iter().flat_map(|(measure, _)| all.iter().map(|scores| scores.mean(*measure)));
    // R² has no lower end, and one wild fit would flatten the rest.
    let lowest = math::extent(means.chain([floor, 0.9])).0.max(-1.0);
    let ticks = if context.task() == Task::Regression { Ticks::Numbers } else { Ticks::Percent };
    let mut figure =
        Figure::new(viewport, x, Axis::around(score_name(context), (lowest, 1.0), 0.05).with_ticks(ticks));

    let order = math::argsort(xs);
    for ((measure, name), stroke) in SERIES.into_iter().zip(PART_STROKES) {
        let line = |spreads: f64| -> Vec<Point> {
            let point = |&i: &usize| [xs[i], all[i].mean(measure) + spreads * all[i].spread(measure)];
            order.iter().map(point).filter(|point| !point[1].is_nan()).collect()
        };
        figure.polygon(line(1.0).into_iter().chain(line(-1.0).into_iter().rev()).collect(), stroke.ink, 0.13);
        figure.line(line(0.0), stroke);
        figure.points(line(0.0), Glyph::dot(stroke.ink, 2.8));
        figure.key(Swatch::Line(stroke), text!(name));
    }
    let level = Stroke::solid(Ink::Ghost, 1.6);
    figure.horizontal_rule(floor, level);
    figure.key(Swatch::Line(level), baseline_name(context));

    let mut sheet = Sheet::headed(&["", SERIES[0].1, SERIES[1].1, "folds.spread"]);
    sheet.rows[0][0].text = figure.x.title.clone();
    for (i, scores) in all.iter().enumerate() {
        let values =
            [scores.mean(Measure::Train), scores.mean(Measure::Score), scores.spread(Measure::Score)];
        sheet.add(Cell::new(text::number(xs[i], 4)), &values.map(|value| spell(context, value)));
        sheet.rows[i + 1][2].heat = f64::from(best(all) == Some(i));
    }
    let held_out = text::list(all.iter().map(|scores| spell(context, scores.mean(Measure::Score))));
    let summary = text!("study.curve_summary", name = figure.x.title, scores = held_out);
    Content { sheets: vec![sheet], ..Content::new(String::new(), figure, summary) }
}

pub async fn draw_learning(context: &Context, viewport: Viewport) -> Result<Content> {
    let drawn = async {
        let curve = LearningCurve::new(&context.study())?;
        let chart = |all: &[Scores]| {
            let x = Axis::around(text!("learning.rows"), (0.0, curve.sizes[curve.sizes.len() - 1]), 0.03);
            let content = chart(context, x.with_ticks(Ticks::Whole), &curve.sizes, all, viewport);
            Content {
                title: text!("learning.title"),
                ..content.noted(text!("learning.note", source = footnote(context, all)))
            }
        };
        let all = context.study().score(&curve.jobs, &|all| (context.preview)(chart(all))).await?;
        Ok(chart(&all).finding(LEARNING_CURVE, curve.report(&all)))
    };
    or_reset(context, LEARNING_CURVE, drawn.await)
}

pub async fn draw_validation(context: &Context, viewport: Viewport) -> Result<Content> {
    let drawn = async {
        let search = Search::new(&context.study(), VALIDATION_CURVE)?;
        if !search.knobs[0].is_numeric() {
            return Err(error!(
                VALIDATION_CURVE,
                "error.expected",
                wanted = text!("expect.numbers"),
                got = search.knobs[0].name
            ));
        }
        let chart = |all: &[Scores]| validation(context, &search, all, viewport);
        let all = context.study().score(&search.jobs, &|all| (context.preview)(chart(all))).await?;
        Ok(chart(&all).finding(VALIDATION_CURVE, search.report(&all)))
    };
    or_reset(context, VALIDATION_CURVE, drawn.await)
}

fn validation(context: &Context, search: &Search, all: &[Scores], viewport: Viewport) -> Content {
    let knob = &search.knobs[0];
    let xs: Vec<f64> = knob.values.iter().filter_map(Value::as_f64).collect();
    let (range, order) = (math::extent(xs.iter().copied()), math::argsort(&xs));
    let is_log = range.0 > 0.0 && range.1 >= 50.0 * range.0;
    let x = (if is_log { Axis::logarithmic } else { Axis::around })(tuning::title(knob), range, 0.03);
    let ticks = if xs.iter().all(|x| x.fract() == 0.0) { Ticks::Whole } else { Ticks::Numbers };
    let mut content = chart(context, x.with_ticks(ticks), &xs, all, viewport);
    content.title = text!("validation.title");
    content.note = text!("validation.note", source = footnote(context, all));
    if let Some(figure) = &mut content.figure {
        knob.current
            .as_f64()
            .into_iter()
            .for_each(|current| figure.vertical_rule(current, Stroke::solid(Ink::Muted, 1.0)));
        figure.points(
            Vec::from_iter(best(all).map(|i| [xs[i], all[i].mean(Measure::Score)])),
            Glyph::ring(Ink::Text, 7.0),
        );
        figure.key(Swatch::Glyph(Glyph::ring(Ink::Text, 5.5)), text!("study.best"));
        let label = |i: usize| {
            text!(
                "study.use",
                settings = tuning::spell_cell(search, i),
                score = spell(context, all[i].mean(Measure::Score))
            )
        };
        content.spots = Spot::strips(figure, &math::pick(&xs, &order), &|i| {
            tuning::apply(context, search, order[i], label(order[i]))
        });
    }
    tuning::add_controls(&mut content, VALIDATION_CURVE, search, 1);
    content
}
