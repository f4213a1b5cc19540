//! Bias and variance: the model, fitted again on many bootstrap samples of the training rows.

use serde_json::{Value, json};

use super::panes::{self, Ground, Mosaic};
use crate::data::Task;
use crate::error::Result;
use crate::evaluate::study::failure;
use crate::evaluate::study::picture::numbers;
use crate::figure::{Figure, Ink, Point, Stroke, Swatch, Viewport};
use crate::views::display::RESAMPLES;
use crate::views::{Cell, Content, Context, Dial, Sheet, scatter};
use crate::{math, text};

const RESAMPLED: Stroke = Stroke::solid(Ink::Accent, 0.7);
const WHOLE: Stroke = Stroke::solid(Ink::Text, 2.0);

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let ground = Ground::new(context, &context.setup).await?;
    let mut frame = Figure::new(viewport, ground.axes.0.clone(), ground.axes.1.clone());
    if context.task() != Task::Clustering {
        scatter::add_class_keys(&mut frame, &ground.classes);
    }
    frame.key(Swatch::Line(WHOLE), text!("resamples.whole"));
    frame.key(Swatch::Line(RESAMPLED), text!("resamples.one"));
    let size = [frame.area().width, frame.area().height].map(|length| length.clamp(1.0, 1000.0) as usize);
    let seeds = [None].into_iter().chain((0..context.display.count(&RESAMPLES)).map(Some));
    let jobs: Vec<String> = seeds.map(|seed| ground.job(context.experiment.plan(), size, seed)).collect();

    let chart = |results: &[Value]| chart(context, &ground, frame.clone(), size, results);
    let results = context.runner.gather(&jobs, &|results| (context.preview)(chart(results))).await;
    failure(&results[0]).map_or_else(|| Ok(chart(&results)), Err)
}

fn chart(
    context: &Context,
    ground: &Ground,
    mut figure: Figure,
    size: [usize; 2],
    results: &[Value],
) -> Content {
    let place = |[across, up]: Point| [ground.axes.0.value(across), ground.axes.1.value(up)];
    if context.task() == Task::Classification {
        let mut mosaic = Mosaic::new(size);
        mosaic.paste(&results[0], &ground.classes, [0, 0], size[0]);
        figure.regions = Some(mosaic.grid());
    }
    results[1..].iter().for_each(|result| figure.lines(panes::lines(result, &place), RESAMPLED));
    figure.lines(panes::lines(&results[0], &place), WHOLE);
    let radius = scatter::radius(&figure, ground.plot.space.trained).min(3.5);
    ground.add_rows(&mut figure, 1500, radius, &place);

    let count = results.len() - 1;
    let dial = Dial::new(
        text!("resamples.count"),
        count as f64,
        (2.0, 100.0),
        json!({ "display": { "resamples": 0 } }),
        "/display/resamples",
    );
    let note = text!("resamples.note", count = count);
    Content {
        dials: vec![Dial { is_whole: true, ..dial }],
        sheets: Vec::from_iter(
            (context.task() != Task::Clustering).then(|| decomposition(context, &results[1..])),
        ),
        ..Content::new(text!("resamples.title"), figure, note.clone()).noted(note)
    }
}

/// Each row is judged by the resamples that left it out: by how far their consensus is off, and they from it.
fn decomposition(context: &Context, results: &[Value]) -> Sheet {
    let (selection, is_regression) = (&context.setup.selection, context.task() == Task::Regression);
    let mut guesses = vec![Vec::new(); selection.y.len()];
    for result in results {
        numbers(&result["rows"])
            .into_iter()
            .zip(numbers(&result["predicted"]))
            .for_each(|(row, guess)| guesses[row as usize].push(guess));
    }
    let loss =
        |a: f64, b: f64| if is_regression { ((a - b) * (a - b)).min(1e150) } else { f64::from(a != b) };
    let mut losses = [Vec::new(), Vec::new(), Vec::new()];
    for (row, guesses) in guesses.into_iter().enumerate().filter(|(_, guesses)| guesses.len() > 1) {
        let truth = if is_regression { selection.targets[row] } else { selection.y[row] as f64 };
        let consensus = if is_regression { math::mean(&guesses) } else { math::mode(guesses.clone()) };
        let from =
            |centre: f64| math::mean(&guesses.iter().map(|&guess| loss(guess, centre)).collect::<Vec<_>>());
        losses
            .iter_mut()
            .zip([loss(consensus, truth), from(consensus), from(truth)])
            .for_each(|(all, loss)| all.push(loss));
    }
    let mut sheet = Sheet::headed(&[
        "resamples.left_out",
        if is_regression { "quantity.mse" } else { "quantity.error_rate" },
    ]);
    for (name, losses) in ["resamples.bias", "resamples.variance", "resamples.total"].into_iter().zip(losses)
    {
        sheet.add(Cell::new(text!(name)), &[super::spell_second(context, math::mean(&losses))]);
    }
    sheet
}
