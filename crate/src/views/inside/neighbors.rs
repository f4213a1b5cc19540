//! Inside nearest neighbours: the point's neighbours, the ball that holds them, and their vote.

use super::formula::{fill, join, number, operand};
use super::{Inside, isolines};
use crate::figure::{Align, Axis, Figure, Ink, Label, Stroke, Ticks, Viewport, fit_text};
use crate::math::{self, Matrix};
use crate::models::Predictor;
use crate::models::neighbors::Neighbors;
use crate::text;
use crate::views::{Cell, Content, Sheet};

const MOST_LISTED: usize = 15;

fn shares(inside: &Inside, model: &Neighbors) -> Vec<f64> {
    model.scores(&Matrix::from_rows(&[&inside.row])).values().to_vec()
}

pub fn vote(inside: &Inside, model: &Neighbors, viewport: Viewport) -> Content {
    let shares = shares(inside, model);
    let classes: Vec<usize> =
        (0..shares.len()).filter(|&class| shares.len() <= 6 || shares[class] > 0.0).collect();
    let names = classes
        .iter()
        .enumerate()
        .map(|(i, &class)| (-(i as f64), fit_text(&inside.class(class).name, viewport.width * 0.3)))
        .collect();
    let y = Axis::linear(String::new(), 0.4 - classes.len() as f64, 0.6).with_ticks(Ticks::Named(names));
    let mut figure = Figure::new(
        viewport.with_height(30.0 + 24.0 * classes.len() as f64),
        Axis::linear(String::new(), 0.0, 1.0).with_ticks(Ticks::Percent),
        y,
    );
    figure.right_margin = 52.0;
    for (i, &class) in classes.iter().enumerate() {
        figure.rectangle(
            [0.0, -0.35 - i as f64],
            [shares[class], 0.35 - i as f64],
            Ink::Class(inside.class(class).style),
            0.9,
        );
        figure
            .label(Label::new([1.0, -(i as f64)], text::percent(shares[class]), Align::Left).moved(6.0, 0.0));
    }
    let mut rows =
        vec![["inside.neighbour", "step.row", "quantity.distance"].map(|key| Cell::new(text!(key))).to_vec()];
    for (row, distance) in model.of(&inside.row).into_iter().take(MOST_LISTED) {
        rows.push(vec![
            Cell::of_class(inside.class(inside.samples.y[row])),
            Cell::new(inside.plot.space.rows[row].to_string()),
            Cell::new(text::decimal(distance)),
        ]);
    }
    let note = text!(
        if inside.plot.held_features().next().is_some() {
            "inside.vote_note_slice"
        } else {
            "inside.vote_note"
        },
        name = inside.class(math::argmax(&shares)).name
    );
    Content {
        sheets: vec![Sheet { caption: String::new(), rows }],
        ..Content::new(text!("inside.vote_title"), figure, note.clone()).noted(note)
    }
}

pub fn explain(inside: &Inside, model: &Neighbors) -> Content {
    let neighbors = model.of(&inside.row);
    let Some(&(row, distance)) = neighbors.last() else { return Content::default() };
    let (x, class, p) = (
        inside.samples.x.row(row),
        inside.samples.y[row],
        inside.context.experiment.model.params.get("p").as_f64().unwrap_or(2.0),
    );
    let terms = join(x.len(), " + ", &|j| format!("| {} − {} |^{p}", number(inside.row[j]), operand(x[j])));
    let mut content = Content {
        title: text!("inside.nth_neighbour", count = neighbors.len(), row = inside.row_name(row)),
        ..Content::default()
    };
    content.line("math.distance", format!("d = ( {terms} )^1⁄{p} = {}", number(distance)));
    let weight = |distance: f64| {
        if !model.by_distance {
            1.0
        } else if neighbors[0].1 > 0.0 {
            1.0 / distance
        } else {
            f64::from(distance == 0.0)
        }
    };
    let votes = |own: bool| {
        neighbors
            .iter()
            .filter(|(other, _)| !own || inside.samples.y[*other] == class)
            .map(|&(_, distance)| weight(distance))
            .sum()
    };
    content.line("math.share", fill("#⁄# = #", &[votes(true), votes(false), shares(inside, model)[class]]));
    content.noted(text!("inside.neighbour_note", name = inside.class(class).name))
}

pub fn overlay(inside: &Inside, model: &Neighbors, figure: &mut Figure) {
    let neighbors = model.of(&inside.row);
    let Some(&(farthest, _)) = neighbors.last() else { return };
    let reach = model.metric.span(inside.samples.x.row(farthest), &inside.row);
    let ball =
        isolines::around(inside, figure, inside.point, &|row| model.metric.span(row, &inside.row) <= reach);
    figure.polygon(ball.clone(), Ink::Accent, 0.1);
    figure.line(ball, Stroke::solid(Ink::Accent, 1.6));
    figure.lines(
        neighbors.iter().take(300).map(|&(row, _)| vec![inside.point, inside.plot.position(row)]).collect(),
        Stroke::solid(Ink::Text, 1.0),
    );
    if inside.step().is_some() {
        inside.spotlight(figure, &[farthest]);
    }
}
