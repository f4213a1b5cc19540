//! What the model says at the pointer.

use crate::data::{Class, Task};
use crate::error::Result;
use crate::figure::Point;
use crate::views::Context;
use crate::{error, text};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Probe {
    pub predicted: Class,
    /// The winner's probability or margin, in words.
    pub confidence: String,
    /// Each axis with its value.
    pub place: Vec<String>,
    /// The row at the pointer, in words, if there is one.
    pub row: Option<String>,
}

/// `reach` is how far along each axis a row may lie and still count as under the pointer.
pub async fn probe(context: &Context, at: Point, reach: Point) -> Result<Probe> {
    let (trial, plot, classes) = (context.trial()?, context.plot()?, context.outputs());
    let (model, space) = (&trial.pipeline.model, &plot.space);
    let point = plot.row_at(at);
    let scores = model
        .scores(&if space.is_prepared { point } else { trial.pipeline.preparation.apply(point).x })
        .await;
    let &winner = model.winners(&scores).first().ok_or_else(|| error!("model", "view.no_model"))?;
    let rule = model.predictor.rule();
    let mut predicted = classes[winner].clone();
    let confidence = match rule.confidence(scores.row(0), model.own_winners(&scores)[0]) {
        _ if context.task() == Task::Regression => {
            predicted.name = format!("ŷ = {}", text::number(scores.row(0)[0], 4));
            String::new()
        }
        _ if context.task() == Task::Clustering => String::new(),
        probability if rule.has_probabilities() => {
            text!("probe.probability", value = text::percent(probability))
        }
        margin => text!("probe.margin", value = text::number(margin, 3)),
    };

    let distance = |i: usize| {
        (0..2).map(|axis| (plot.position(i)[axis] - at[axis]) / reach[axis]).map(|gap| gap * gap).sum::<f64>()
    };
    let nearest = (0..space.y.len())
        .map(|i| (distance(i), i))
        .filter(|(distance, _)| *distance <= 1.0)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let row = nearest.map(|(_, i)| {
        let (part, index) = if i < space.trained { (0, i) } else { (1, i - space.trained) };
        let target =
            space.target.as_ref().map(|(name, values)| format!("{name} = {}", text::number(values[i], 4)));
        let truth = target.unwrap_or_else(|| context.classes()[space.y[i]].name.clone());
        let predicted = trial.predictions[part].classes[index];
        let row = text!(["probe.train_row", "probe.test_row"][part], row = space.rows[i], name = truth);
        if predicted == space.y[i] || context.task() != Task::Classification {
            row
        } else {
            text!("probe.wrong_row", row = row, name = classes[predicted].name)
        }
    });
    let axes = [Some(plot.x_feature), plot.y_feature].into_iter().flatten().zip(at);
    let place = axes
        .map(|(j, value)| {
            format!("{} = {}", text::shorten(text::term(&plot.feature(j).name), 30), text::number(value, 3))
        })
        .collect();
    Ok(Probe { predicted, confidence, place, row })
}
