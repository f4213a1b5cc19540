//! A regression's predictions beside the truth.

use super::curve::PART_STROKES;
use super::{Cell, Content, Context, Sheet};
use crate::error::Result;
use crate::figure::{Axis, Figure, Glyph, Ink, Point, Stroke, Swatch, Viewport};
use crate::{math, text};

const MOST_POINTS: usize = 1000;
const PARTS: [&str; 2] = ["part.train", "part.test"];

/// `place` puts a row somewhere, from its target and its prediction.
fn scatter(
    context: &Context,
    viewport: Viewport,
    titles: [&str; 2],
    place: fn(f64, f64) -> Point,
) -> Result<Figure> {
    let mut parts: Vec<Vec<Point>> = Vec::new();
    for (part, predictions) in context.trial()?.parts() {
        let rows = (0..part.y.len()).step_by(part.y.len().div_ceil(MOST_POINTS).max(1));
        parts.push(rows.map(|row| place(part.targets[row], predictions.scores.values()[row])).collect());
    }
    let axis = |i: usize| {
        Axis::around(text!(titles[i]), math::extent(parts.iter().flatten().map(|point| point[i])), 0.08)
    };
    let mut figure = Figure::new(viewport, axis(0), axis(1));
    for (i, points) in parts.into_iter().enumerate() {
        let glyph = if i == 0 { Glyph::dot(Ink::Muted, 2.4) } else { Glyph::ring(PART_STROKES[1].ink, 3.5) };
        figure.points(points, glyph);
        figure.key(Swatch::Glyph(glyph), text!(PARTS[i]));
    }
    Ok(figure)
}

pub fn against_targets(context: &Context, viewport: Viewport) -> Result<Content> {
    let mut figure = scatter(context, viewport, ["quantity.target", "quantity.prediction"], |y, z| [y, z])?;
    figure.line(vec![[figure.x.start(); 2], [figure.x.end(); 2]], Stroke::dashed(Ink::Ghost, 1.3));
    Ok(Content::new(text!("residuals.fit_title"), figure, text!("residuals.fit_summary")))
}

pub fn by_prediction(context: &Context, viewport: Viewport) -> Result<Content> {
    let (trial, viewport) = (context.trial()?, viewport.with_height(viewport.height.min(210.0)));
    let mut figure =
        scatter(context, viewport, ["quantity.prediction", "quantity.residual"], |y, z| [z, y - z])?;
    figure.horizontal_rule(0.0, Stroke::dashed(Ink::Text, 1.2));
    let mut sheet = Sheet::headed(&["", "quantity.r2", "quantity.mse", "residuals.baseline"]);
    for ((part, predictions), name) in trial.parts().zip(PARTS) {
        let ([r2, error], [_, baseline]) =
            (trial.stage.measure(part, predictions), trial.stage.baseline(part));
        sheet.add(
            Cell::new(text!(name)),
            &[text::decimal(r2), text::number(error, 4), text::number(baseline, 4)],
        );
    }
    let note = text!("residuals.note");
    Ok(Content {
        sheets: vec![sheet],
        ..Content::new(text!("residuals.title"), figure, note.clone()).noted(note)
    })
}
