//! Grid search as a heat map. A click makes a cell's settings the model's.

use super::{baseline, baseline_name, footnote, or_reset, score_name, spell, tuning};
use crate::error::Result;
use crate::evaluate::study::{Knob, Measure, Scores, Search, best};
use crate::experiment::studies::GRID_SEARCH;
use crate::figure::{Align, Axis, Figure, Ink, Label, Stroke, Swatch, Ticks, Viewport, corners, text_width};
use crate::views::{Cell, Content, Context, Sheet, Spot};
use crate::{math, text};

const BEST: Stroke = Stroke::solid(Ink::Text, 2.2);
const PRESENT: Stroke = Stroke::dashed(Ink::Text, 1.3);
const MOST_RANKED: usize = 8;

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let drawn = async {
        let search = Search::new(&context.study(), GRID_SEARCH)?;
        let chart = |all: &[Scores]| chart(context, &search, all, viewport);
        let all = context.study().score(&search.jobs, &|all| (context.preview)(chart(all))).await?;
        Ok(chart(&all).finding(GRID_SEARCH, search.report(&all)))
    };
    or_reset(context, GRID_SEARCH, drawn.await)
}

/// One unit a value, with as many of them named as there is `room` for.
fn axis(knob: &Knob, room: f64) -> Axis {
    let (count, widest) =
        (knob.values.len(), math::extent(knob.values.iter().map(|value| text_width(&knob.spell(value)))).1);
    let every = ((widest + 6.0) * count as f64 / room).ceil().max(1.0) as usize;
    let names = knob
        .values
        .iter()
        .enumerate()
        .step_by(every)
        .map(|(i, value)| (i as f64, knob.spell(value)))
        .collect();
    Axis::linear(tuning::title(knob), -0.5, count as f64 - 0.5).with_ticks(Ticks::Named(names))
}

fn chart(context: &Context, search: &Search, all: &[Scores], viewport: Viewport) -> Content {
    let (across, up) = (&search.knobs[0], search.knobs.get(1));
    let height = up.map_or(1, |knob| knob.values.len());
    let y = up.map_or_else(|| Axis::hidden(-0.5, 0.5), |knob| axis(knob, viewport.height * 2.0));
    let mut figure = Figure::new(
        if up.is_some() { viewport } else { viewport.with_height(130.0) },
        axis(across, viewport.width - 70.0),
        y,
    );
    figure.key(Swatch::Line(BEST), text!("study.best"));
    let present =
        search.knobs.iter().try_fold(0, |cell, knob| Some(cell * knob.values.len() + knob.place()?));
    if present.is_some() {
        figure.key(Swatch::Line(PRESENT), text!("grid.present"));
    }

    let means: Vec<f64> = all.iter().map(|scores| scores.mean(Measure::Score)).collect();
    let ((low, high), area) = (math::extent(means.iter().map(|mean| mean.clamp(0.0, 1.0))), figure.area());
    let centre = |cell: usize| [(cell / height) as f64, (cell % height) as f64];
    let edges =
        |cell: usize, half: f64| [-half, half].map(|offset| centre(cell).map(|middle| middle + offset));
    let mut spots = Vec::new();
    for (cell, &mean) in means.iter().enumerate() {
        let ([from, to], score) = (edges(cell, 0.485), spell(context, mean));
        // The cube spends the colour on the good cells, which are the ones to tell apart.
        let heat = if high > low { math::power((mean.clamp(0.0, 1.0) - low) / (high - low), 3) } else { 0.5 };
        if !mean.is_nan() {
            figure.rectangle(from, to, Ink::Accent, 0.04 + 0.5 * heat);
        }
        let fits = |text: &&str| {
            text_width(text) + 4.0 < area.width / across.values.len() as f64
                && area.height / height as f64 > 14.0
        };
        let shortest = if score.ends_with('%') {
            format!("{:.0}", mean * 100.0)
        } else {
            format!("{:.2}", mean.max(-9.0))
        };
        if let Some(text) = [score.as_str(), &shortest].into_iter().find(fits) {
            figure.label(Label::new(centre(cell), text.into(), Align::Centre));
        }
        let label = text!("study.use", settings = tuning::spell_cell(search, cell), score = score);
        spots.push(Spot::new(&figure, from, to, tuning::apply(context, search, cell, label)));
    }
    for (cell, half, stroke) in [(best(all), 0.47, BEST), (present, 0.4, PRESENT)] {
        figure.lines(
            cell.map(|cell| edges(cell, half)).into_iter().map(|[from, to]| corners(from, to)).collect(),
            stroke,
        );
    }

    let summary = best(all).map_or_else(String::new, |cell| {
        let floor = spell(context, baseline(all, Measure::Baseline));
        let (settings, score) = (tuning::spell_cell(search, cell), spell(context, means[cell]));
        text!(
            "grid.summary",
            settings = settings,
            score = score,
            baseline = baseline_name(context),
            floor = floor
        )
    });
    let note = text!("grid.note", summary = summary, source = footnote(context, all));
    let title = text!("grid.title", name = score_name(context));
    let mut content = Content {
        spots,
        sheets: vec![ranking(context, search, all, &means)],
        ..Content::new(title, figure, summary).noted(note)
    };
    tuning::add_controls(&mut content, GRID_SEARCH, search, 2);
    content
}

fn ranking(context: &Context, search: &Search, all: &[Scores], means: &[f64]) -> Sheet {
    let mut sheet = Sheet::headed(&[
        "grid.best_cells",
        &format!("quantity.{}", context.task().score_name()),
        "folds.spread",
    ]);
    let order = math::argsort(&means.iter().map(|mean| -mean.max(f64::NEG_INFINITY)).collect::<Vec<_>>());
    for cell in order.into_iter().filter(|&cell| !means[cell].is_nan()).take(MOST_RANKED) {
        let (name, score) = (tuning::spell_cell(search, cell), spell(context, means[cell]));
        let action = tuning::apply(context, search, cell, text!("study.use", settings = name, score = score));
        sheet.add(Cell::new(name).acting(action), &[score, spell(context, all[cell].spread(Measure::Score))]);
    }
    sheet
}
