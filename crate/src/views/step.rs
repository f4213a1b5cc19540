//! The training rows before and after a step: the spread of each feature, and a few of the rows.

use std::rc::Rc;

use super::display::STEP;
use super::{Cell, Content, Context, Sheet};
use crate::data::Frame;
use crate::error::Result;
use crate::evaluate::Stage;
use crate::figure::{Axis, Figure, Ink, Stroke, Ticks, Viewport, fit_text};
use crate::pipeline::is_complete;
use crate::{error, math, text};

const MOST_ROWS: usize = 6;
const MOST_FEATURES: usize = 15;

/// One side of a step.
struct Side {
    /// The rows on show. Those that the step dropped are absent.
    sample: Frame,
    /// Each one's index in the selection.
    rows: Vec<usize>,
    /// Each numeric feature's name, then its least value, quartiles and greatest value.
    spreads: Vec<(String, [f64; 5])>,
    shape: String,
}

pub async fn draw_before(context: &Context, viewport: Viewport) -> Result<Content> {
    draw(context, viewport, 0).await
}

pub async fn draw_after(context: &Context, viewport: Viewport) -> Result<Content> {
    draw(context, viewport, 1).await
}

async fn draw(context: &Context, viewport: Viewport, side: usize) -> Result<Content> {
    let (stage, steps) = (context.trial()?.stage.clone(), &context.experiment.steps);
    let index = context
        .display
        .count(&STEP)
        .min(steps.len().checked_sub(1).ok_or_else(|| error!("steps", "step.none"))?);
    let encodes_labels =
        steps[..index + side].iter().any(|step| step.component.name == crate::steps::LABELS.name);
    let sides = context
        .memo
        .get("step", format!("{} {index}", context.stage_key), async move { Ok(sides(&stage, index)) })
        .await?;

    let own = &sides[side];
    let title = text!(
        ["step.before", "step.after"][side],
        step = text!(&format!("name.{}", steps[index].component.name))
    );
    let bars = sides.iter().map(|side| side.spreads.len()).max().unwrap_or(0);
    let ranges = own.spreads.iter().map(|(name, spread)| {
        text!("step.range", name = name, low = text::number(spread[0], 3), high = text::number(spread[4], 3))
    });
    Ok(Content {
        title,
        summary: ranges.collect::<Vec<_>>().join(" "),
        figure: (!own.spreads.is_empty())
            .then(|| boxes(&own.spreads, viewport.with_height(34.0 + 20.0 * bars as f64))),
        sheets: vec![sheet(context, own, &sides[0], encodes_labels)],
        ..Content::default()
    })
}

fn sides(stage: &Rc<Stage>, index: usize) -> [Side; 2] {
    let [before, after] = [index, index + 1].map(|steps| stage.training_after(steps));
    // Rows with missing cells are the ones most worth seeing.
    let (frame, rows) = &before;
    let incomplete = (0..rows.len()).filter(|&i| !is_complete(frame.x.row(i))).take(MOST_ROWS / 2);
    let complete = (0..rows.len()).filter(|&i| is_complete(frame.x.row(i)));
    let shown: Vec<usize> = incomplete.chain(complete).take(MOST_ROWS).map(|i| rows[i]).collect();
    [before, after].map(|(frame, rows)| {
        let places: Vec<usize> =
            shown.iter().filter_map(|row| rows.iter().position(|other| other == row)).collect();
        let spread = |j: usize| {
            let mut values = frame.x.present(j);
            math::sort(&mut values);
            let last = values.len().checked_sub(1).filter(|_| !frame.features[j].is_text())?;
            Some((
                text::term(&frame.features[j].name).to_owned(),
                [0, 1, 2, 3, 4]
                    .map(|quarter| values[last * quarter / 4].midpoint(values[(last * quarter).div_ceil(4)])),
            ))
        };
        let missing = frame.x.values().iter().filter(|value| value.is_nan()).count();
        Side {
            sample: frame.select_rows(&places),
            rows: places.iter().map(|&i| rows[i]).collect(),
            spreads: (0..frame.x.width()).filter_map(spread).take(MOST_FEATURES).collect(),
            shape: text!("step.shape", rows = rows.len(), features = frame.x.width(), missing = missing),
        }
    })
}

fn boxes(spreads: &[(String, [f64; 5])], viewport: Viewport) -> Figure {
    let names = spreads
        .iter()
        .enumerate()
        .map(|(i, (name, _))| (-(i as f64), fit_text(name, viewport.width * 0.36)))
        .collect();
    let x = Axis::around(String::new(), math::extent(spreads.iter().flat_map(|(_, spread)| *spread)), 0.04);
    let mut figure = Figure::new(
        viewport,
        x,
        Axis::linear(String::new(), 0.3 - spreads.len() as f64, 0.7).with_ticks(Ticks::Named(names)),
    );
    for (i, &(_, [least, lower, median, upper, most])) in spreads.iter().enumerate() {
        let y = -(i as f64);
        figure.line(vec![[least, y], [most, y]], Stroke::solid(Ink::Muted, 1.2));
        figure.rectangle([lower, y - 0.28], [upper, y + 0.28], Ink::Accent, 0.55);
        figure.line(vec![[median, y - 0.28], [median, y + 0.28]], Stroke::solid(Ink::Text, 2.0));
    }
    figure
}

/// Missing cells are flagged, and so are those that were missing before the step.
fn sheet(context: &Context, side: &Side, before: &Side, encodes_labels: bool) -> Sheet {
    let (selection, features) = (&context.setup.selection, &side.sample.features);
    let shown = 0..features.len().min(2 * MOST_FEATURES);
    let names = shown.clone().map(|j| text::term(&features[j].name).to_owned());
    let mut rows = vec![
        [text!("step.row")].into_iter().chain(names).chain([text!("step.label")]).map(Cell::new).collect(),
    ];
    for (values, &row) in side.sample.x.rows().zip(&side.rows) {
        let was_missing = |j: usize| {
            let column =
                before.sample.features.iter().position(|feature| feature.name == features[j].name)?;
            Some(before.sample.x.row(before.rows.iter().position(|&other| other == row)?)[column].is_nan())
        };
        let cell = |j: usize| match features[j].spell(values[j], 4) {
            Some(text) => Cell::new(text::shorten(&text, 30)).heated(if was_missing(j) == Some(true) {
                0.8
            } else {
                0.0
            }),
            None => Cell::new("–".into()).heated(-0.8),
        };
        let mut label = Cell::of_class(&selection.classes[selection.y[row]]);
        if let Some(&target) = selection.targets.get(row) {
            label = Cell::new(text::number(target, 4));
        } else if encodes_labels {
            label.text = selection.y[row].to_string();
        }
        rows.push(
            [Cell::new(selection.rows[row].to_string())]
                .into_iter()
                .chain(shown.clone().map(cell))
                .chain([label])
                .collect(),
        );
    }
    Sheet { caption: side.shape.clone(), rows }
}
