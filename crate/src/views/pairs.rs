//! The scatter matrix: every pair of features at a glance. A click puts a pair on the surface's axes.

use serde_json::json;

use super::{Action, Content, Context, Spot, scatter};
use crate::error::Result;
use crate::figure::{Align, Axis, Figure, Ink, Label, Stroke, Viewport, corners, fit_text};
use crate::{error, text};

const MOST_MARKERS: usize = 4000;
const GAP: f64 = 0.03;

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let plot = context.plot()?;
    let space = &plot.space;
    let shown = space.leading(((viewport.width.min(viewport.height) / 90.0) as usize).clamp(4, 7));
    if shown.len() < 2 {
        return Err(error!("features", "pairs.too_few"));
    }
    // The lower triangle, one unit a cell, with a margin for the names.
    let cells = shown.len() - 1;
    let margin = |length: f64| 20.0 * cells as f64 / (length - 20.0).max(20.0);
    let (x, y) = (
        Axis::hidden(-margin(viewport.width), cells as f64),
        Axis::hidden(cells as f64 + margin(viewport.height - 25.0), 0.0),
    );
    let mut figure = Figure::new(viewport, x, y);
    scatter::add_class_keys(&mut figure, context.classes());
    let (width, height) = (figure.area().width / figure.x.span(), -figure.area().height / figure.y.span());

    let pairs = cells * (cells + 1) / 2;
    let rows = scatter::thin((0..space.y.len()).collect(), &space.y, MOST_MARKERS / pairs);
    let radius = ((width * height / rows.len().max(1) as f64).sqrt() * 0.2).clamp(1.4, 3.5);
    let axes: Vec<Axis> = shown
        .iter()
        .map(|&j| Axis::around(text::term(&plot.feature(j).name).into(), space.extents[j], 0.14))
        .collect();
    let mut spots = Vec::new();
    for down in 0..cells {
        for across in 0..=down {
            let (x_feature, y_feature) = (shown[across], shown[down + 1]);
            let (from, to) = (
                [across as f64 + GAP, down as f64 + GAP],
                [across as f64 + 1.0 - GAP, down as f64 + 1.0 - GAP],
            );
            let is_current = (x_feature, Some(y_feature)) == (plot.x_feature, plot.y_feature);
            figure.line(
                corners(from, to),
                if is_current { Stroke::solid(Ink::Accent, 2.0) } else { Stroke::solid(Ink::Faint, 1.0) },
            );
            let position = |i: usize| {
                let row = space.row(i);
                [
                    across as f64 + axes[across].share(row[x_feature]),
                    down as f64 + 1.0 - axes[down + 1].share(row[y_feature]),
                ]
            };
            scatter::add_markers(&mut figure, &rows, &space.y, context.classes(), radius, &position);
            let (x, y) = (&axes[across].title, &axes[down + 1].title);
            let patch = json!({ "display": { "view": "surface", "axes": [x, y], "window": null } });
            spots.push(Spot::new(&figure, from, to, Action::new(text!("pairs.choose", x = x, y = y), patch)));
        }
        let middle = down as f64 + 0.5;
        figure.label(
            Label::new([middle, cells as f64], fit_text(&axes[down].title, width - 6.0), Align::Centre)
                .moved(0.0, 8.0),
        );
        figure.label(
            Label::new([0.0, middle], fit_text(&axes[down + 1].title, height - 6.0), Align::Upright)
                .moved(-9.0, 0.0),
        );
    }
    let summary = text!("pairs.summary", names = text::list(axes.iter().map(|axis| &axis.title)));
    let note = text!(
        if shown.len() < space.ranking.len() { "pairs.note_some" } else { "pairs.note" },
        shown = shown.len(),
        all = space.ranking.len()
    );
    Ok(Content { spots, ..Content::new(text!("pairs.title"), figure, summary).noted(note) })
}
