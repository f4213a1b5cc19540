//! The elbow curve: the inertia against the number of clusters.

use super::curve::PART_STROKES;
use super::{Action, Content, Context, Spot};
use crate::error::Result;
use crate::figure::{Axis, Figure, Glyph, Ink, Point, Stroke, Ticks, Viewport};
use crate::models::kmeans::CLUSTERS;
use crate::models::{Model, ModelChoice, TrainingSet};
use crate::{limits, math, text};

async fn inertias(model: ModelChoice, training: TrainingSet, most: usize) -> Result<Vec<f64>> {
    let (mut inertias, samples) = (Vec::new(), &training.samples);
    for clusters in 1..=most {
        let fitted = Model::fit(&model.with(CLUSTERS.name, clusters.into()), &training).await?;
        inertias.push(-fitted.assess(&samples.x, &samples.y, &[]).await.score);
    }
    Ok(inertias)
}

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let (model, training) = (&context.experiment.model, &context.finished()?.stage.preparation.training);
    let current = model.params.count(&CLUSTERS);
    let most = current.next_multiple_of(10).min(limits::CLASSES).min(training.samples.y.len());
    let key = format!("{}{}", context.stage_key, model.with(CLUSTERS.name, most.into()).params.to_json());
    let inertias = context.memo.get("elbow", key, inertias(model.clone(), training.clone(), most)).await?;

    let (name, counts) =
        (text!("sweep.n_clusters"), (1..=most).map(|count| count as f64).collect::<Vec<_>>());
    let x = Axis::linear(name.clone(), 0.5, most as f64 + 0.5).with_ticks(Ticks::Whole);
    let y = Axis::around(text!("quantity.inertia"), (0.0, inertias[math::argmax(&inertias)]), 0.06);
    let mut figure = Figure::new(viewport, x, y);
    let points: Vec<Point> =
        counts.iter().zip(inertias.iter()).map(|(&count, &inertia)| [count, inertia]).collect();
    figure.vertical_rule(current as f64, Stroke::solid(Ink::Muted, 1.0));
    figure.line(points.clone(), PART_STROKES[1]);
    figure.points(points, Glyph::dot(Ink::Accent, 2.6));
    let choose = |i: usize| {
        Action::set(text!("curve.choose", name = name, value = i + 1), "model", CLUSTERS.name, (i + 1).into())
    };
    let summary = text!(
        "curve.elbow_summary",
        values = text::list(inertias.iter().map(|&inertia| text::number(inertia, 3)))
    );
    Ok(Content {
        spots: Spot::strips(&figure, &counts, &choose),
        ..Content::new(text!("curve.elbow"), figure, summary)
    })
}
