//! Inside k-means: the centres, the rows that each has, and the turns of assigning and moving.

use super::Inside;
use super::formula::{fill, vector};
use crate::figure::{Figure, Glyph, Ink, Point, Stroke};
use crate::math;
use crate::models::kmeans::Centres;
use crate::models::{Anatomy, Step};
use crate::text;
use crate::views::{Cell, Content, Context, Sheet};

const MOST_FEATURES: usize = 12;
const MOST_SPOKES: usize = 600;

/// Each plotted row's cluster, as of the latest assignment. `None` before there has been one.
pub fn assignment(context: &Context) -> Option<Vec<usize>> {
    let trial = context.trial.as_ref()?;
    let mut clusters = Vec::new();
    for (part, predictions) in trial.parts() {
        match context.moment.as_ref().map(|moment| &moment.latest) {
            Some(None | Some((Step::Restart, _))) => return None,
            Some(Some((Step::Move { .. }, before))) => clusters.extend(before.predict(&part.x)),
            _ => clusters.extend(&predictions.classes),
        }
    }
    Some(clusters)
}

/// Where a centre lies in the plot. Past steps that cannot be undone, that is taken to be amid its rows.
fn place(inside: &Inside, model: &Centres, cluster: usize) -> Point {
    let (plot, centre, preparation) =
        (inside.plot, model.centres.row(cluster), &inside.trial.pipeline.preparation);
    let exact = |feature: usize| {
        if plot.space.is_prepared {
            return Some(centre[feature]);
        }
        let own = preparation.sources()?.iter().position(|&source| source == feature)?;
        preparation.unscale(own, centre[own])
    };
    let amid = |axis: usize| {
        let rows = (0..plot.space.trained).filter(|&row| inside.trial.predictions[0].classes[row] == cluster);
        math::mean(
            &rows.map(|row| plot.position(row)[axis]).filter(|value| !value.is_nan()).collect::<Vec<_>>(),
        )
    };
    [
        exact(plot.x_feature).unwrap_or_else(|| amid(0)),
        plot.y_feature.and_then(exact).unwrap_or_else(|| amid(1)),
    ]
}

pub fn table(inside: &Inside, model: &Centres) -> Content {
    let (clusters, shown) = (inside.context.outputs(), model.centres.width().min(MOST_FEATURES));
    let mut sheet = Sheet::headed(&["", "quantity.rows"]);
    sheet.rows[0].extend((0..shown).map(|j| Cell::new(inside.feature_name(j).into())));
    for (i, centre) in model.centres.rows().enumerate() {
        let size = inside.trial.predictions[0].classes.iter().filter(|&&cluster| cluster == i).count();
        let cells: Vec<String> = [size.to_string()]
            .into_iter()
            .chain(centre[..shown].iter().map(|&value| text::decimal(value)))
            .collect();
        sheet.add(Cell::of_class(&clusters[i]), &cells);
    }
    let title = text!("inside.centres_title");
    Content { title, sheets: vec![sheet], ..Content::default() }.noted(text!("inside.centres_note"))
}

pub fn explain(inside: &Inside, step: &Step, before: &Centres, after: &Centres) -> Content {
    let mut content = Content::default();
    let (title, note) = match step {
        Step::Assign { batch: None, changed } => {
            ("inside.assign", text!("inside.assign_note", count = changed))
        }
        Step::Assign { changed, .. } => ("inside.assign", text!("inside.assign_batch_note", count = changed)),
        Step::Move { batch } => {
            let shifts: Vec<f64> = before
                .centres
                .rows()
                .zip(after.centres.rows())
                .map(|(a, b)| math::squared_distance(a, b))
                .collect();
            let farthest = math::argmax(&shifts);
            let [from, to] = [before, after].map(|model| vector(model.centres.row(farthest)));
            content.line("math.centre", format!("μ_{} = {from} → {to}", farthest + 1));
            (
                "inside.move",
                text!(if batch.is_some() { "inside.move_batch_note" } else { "inside.move_note" }),
            )
        }
        Step::Restart => ("inside.restart", text!("inside.restart_note")),
        _ => ("inside.keep_best", text!("inside.restart_note")),
    };
    content.line("quantity.inertia", fill("∑ | x − μ |^2 = #", &[-inside.trial.predictions[0].score]));
    Content { title: text!(title), ..content.noted(note) }
}

/// Behind the rows: a spoke from each assigned row to its centre.
pub fn overlay(inside: &Inside, model: &Centres, figure: &mut Figure) {
    let Some(Step::Assign { batch, .. }) = inside.step() else { return };
    let places: Vec<Point> =
        (0..model.centres.height()).map(|cluster| place(inside, model, cluster)).collect();
    let rows = batch.clone().unwrap_or_else(|| (0..inside.plot.space.trained).collect());
    let spoke =
        |&row: &usize| vec![inside.plot.position(row), places[inside.trial.predictions[0].classes[row]]];
    figure.lines(
        rows.iter().step_by(rows.len().div_ceil(MOST_SPOKES)).map(spoke).collect(),
        Stroke::solid(Ink::Ghost, 1.0),
    );
}

/// In front of the rows: the centres, and the way that they have just come.
pub fn mark_centres(context: &Context, figure: &mut Figure) {
    let Ok(inside) = &Inside::new(context) else { return };
    let Anatomy::Centres(model) = inside.model.predictor.anatomy() else { return };
    let latest = context.moment.as_ref().and_then(|moment| moment.latest.as_ref());
    for cluster in 0..model.centres.height() {
        let at = place(inside, model, cluster);
        if let Some((Step::Move { .. }, Anatomy::Centres(before))) =
            latest.map(|(step, before)| (step, before.anatomy()))
        {
            let from = place(inside, before, cluster);
            figure.line(vec![from, at], Stroke::solid(Ink::Text, 2.0));
            figure.points(vec![from], Glyph::ring(Ink::Text, 6.0));
        }
        figure.points(vec![at], Glyph::dot(Ink::Text, 10.0));
        figure.points(vec![at], Glyph::of_class(cluster, 5.0));
    }
}
