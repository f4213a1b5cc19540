//! What a regression has in place of a decision surface: its prediction along one feature.

use super::{Context, Plot, surface};
use crate::error::Result;
use crate::figure::{Figure, Ink, Point, Stroke, Swatch};
use crate::models::Predictor;
use crate::regions::profile;
use crate::text;

const CURVE: Stroke = Stroke::solid(Ink::Accent, 2.2);
const RESIDUAL: Stroke = Stroke::solid(Ink::Ghost, 1.2);
const MOST_RESIDUALS: usize = 400;

pub fn add_curve(context: &Context, plot: &Plot, figure: &mut Figure) -> Result<()> {
    let trial = context.trial()?;
    figure.key(Swatch::Line(CURVE), text!("quantity.prediction"));
    // In a slice, a row's own prediction is not on the curve.
    if plot.held_features().next().is_none() && plot.space.y.len() <= MOST_RESIDUALS {
        let predicted = trial.predictions.iter().flat_map(|part| part.scores.values());
        let drop = |(i, &z): (usize, &f64)| vec![plot.position(i), [plot.position(i)[0], z]];
        figure.lines(predicted.enumerate().map(drop).collect(), RESIDUAL);
        figure.key(Swatch::Line(RESIDUAL), text!("quantity.residual"));
    }
    let (plane, steps) =
        (surface::plane(plot, figure, 2), (!plot.space.is_prepared).then_some(&*trial.pipeline.preparation));
    let curve = |model: &dyn Predictor| -> Vec<Point> {
        plane.xs.iter().zip(profile(model, steps, &plane)).map(|(&x, z)| [x, z]).collect()
    };
    if let Some((_, before)) = context.moment.as_ref().and_then(|moment| moment.latest.as_ref()) {
        figure.line(curve(&**before), Stroke::solid(Ink::Ghost, 4.0));
    }
    figure.line(curve(&*trial.pipeline.model.predictor), CURVE);
    Ok(())
}
