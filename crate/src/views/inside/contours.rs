//! The cost over two of a unit's weights, with the path that training took across it.

use std::f64::consts::TAU;
use std::rc::Rc;

use super::linear::{plotted_weights, rivalry};
use super::{Inside, isolines};
use crate::error::Result;
use crate::evaluate::Timeline;
use crate::figure::{Axis, Figure, Glyph, Ink, Point, Stroke, Swatch, Viewport};
use crate::math;
use crate::models::Anatomy;
use crate::models::linear::{Linear, Loss};
use crate::views::Content;
use crate::{error, text};

const MOST_ROWS: usize = 250;
const LEVELS: usize = 9;

/// The model at each of the first steps, and then at ever wider intervals.
async fn replay(timeline: Rc<Timeline>) -> Result<Vec<(u64, Linear)>> {
    let mut path = Vec::new();
    let next = |&position: &u64| {
        (position < timeline.total).then(|| timeline.total.min(position + 1 + position / 100))
    };
    for position in std::iter::successors(Some(0), next) {
        if let Anatomy::Linear(model) = timeline.predictor_at(position).await.anatomy() {
            path.push((position, model.clone()));
        }
    }
    Ok(path)
}

/// The intercept counts as the weight after the last.
fn weight(model: &Linear, unit: usize, j: usize) -> f64 {
    model.weights.row(unit).get(j).copied().unwrap_or(model.biases[unit])
}

/// One unit's loss as two of its weights vary. Each row is (y, its two features, the rest of its score).
struct Landscape {
    rows: Vec<[f64; 4]>,
    model: Linear,
}

impl Landscape {
    fn new(inside: &Inside, model: &Linear, unit: usize, [a, b]: [usize; 2]) -> Self {
        let (samples, [first, second]) = (inside.samples, [a, b].map(|j| weight(model, unit, j)));
        let row = |i: usize| {
            let x = samples.x.row(i);
            let [a, b] = [a, b].map(|j| x.get(j).copied().unwrap_or(1.0));
            let rest = model.net_input(unit, x) - first * a - second * b - rivalry(model, unit, x);
            [model.wanted(unit, samples, i), a, b, rest]
        };
        Self {
            rows: (0..samples.y.len()).step_by(samples.y.len().div_ceil(MOST_ROWS)).map(row).collect(),
            model: model.clone(),
        }
    }

    fn cost(&self, weights: Point) -> f64 {
        let loss = |y: f64, z: f64| match self.model.loss {
            Loss::Squared => (y - z) * (y - z) / 2.0,
            loss => loss.at(y * z).0,
        };
        self.rows.iter().map(|&[y, a, b, rest]| loss(y, weights[0] * a + weights[1] * b + rest)).sum()
    }
}

pub async fn draw(inside: &Inside<'_>, model: &Linear, viewport: Viewport) -> Result<Content> {
    let context = inside.context;
    let pair = match plotted_weights(inside)[..] {
        [a, b] => [a, b],
        [only] => [only, model.weights.width()],
        _ => return Err(error!("features", "inside.needs_two_weights")),
    };
    let path =
        context.memo.get("descent", context.finished_key.clone(), replay(context.timeline().await?)).await?;
    Ok(chart(inside, model, &path, pair, viewport))
}

fn chart(
    inside: &Inside,
    model: &Linear,
    path: &[(u64, Linear)],
    pair: [usize; 2],
    viewport: Viewport,
) -> Content {
    let unit = inside.unit(model.units());
    let place = |model: &Linear| pair.map(|j| weight(model, unit, j));
    let cost_of = |model: &Linear| Landscape::new(inside, model, unit, pair).cost(place(model));
    let (first, last) = (&path[0].1, &path[path.len() - 1].1);
    // The other weights are held where they end, unless training ran away.
    let ran_away = cost_of(last) > 4.0 * cost_of(first) && cost_of(first) > 0.0;
    let landscape = Landscape::new(inside, if ran_away { first } else { last }, unit, pair);
    let framed: Vec<Point> =
        path.iter().take(if ran_away { 3 } else { path.len() }).map(|(_, model)| place(model)).collect();

    let params = &inside.context.experiment.model.params;
    let penalty = params.get("penalty").as_str().filter(|&penalty| penalty != "none");
    let [x, y] = place(last);
    let radius = if penalty == Some("l1") { x.abs() + y.abs() } else { (x * x + y * y).sqrt() };
    let ball = penalty.map(|penalty| {
        let corners = if penalty == "l1" { 4 } else { 72 };
        (0..=corners)
            .map(|i| TAU * f64::from(i) / f64::from(corners))
            .map(|angle| [radius * libm::cos(angle), radius * libm::sin(angle)])
            .collect::<Vec<_>>()
    });

    let name = |axis: usize| match pair[axis] {
        j if j < model.weights.width() => text!("path.weight", class = inside.feature_name(j)),
        _ => text!("weights.intercept"),
    };
    let mut figure = Figure::new(viewport, Axis::linear(name(0), 0.0, 1.0), Axis::linear(name(1), 0.0, 1.0));
    figure.key(Swatch::Line(Stroke::solid(Ink::Accent, 1.8)), text!("inside.path"));
    figure.key(Swatch::Line(Stroke::solid(Ink::Ghost, 1.2)), text!("inside.equal_cost"));
    penalty.into_iter().for_each(|penalty| {
        figure.key(Swatch::Line(Stroke::solid(Ink::Text, 1.5)), text!(&format!("inside.ball_{penalty}")))
    });
    // Both axes have one scale, or a round bowl would not look round.
    let (area, extents) = (
        figure.area(),
        [0, 1].map(|axis| math::extent(framed.iter().chain(ball.iter().flatten()).map(|point| point[axis]))),
    );
    let per_pixel =
        ((extents[0].1 - extents[0].0) / area.width).max((extents[1].1 - extents[1].0) / area.height) * 1.5;
    let axis = |axis: usize, pixels: f64| {
        let (middle, half) = (
            extents[axis].0.midpoint(extents[axis].1),
            if per_pixel > 0.0 { per_pixel * pixels / 2.0 } else { pixels / 200.0 },
        );
        Axis::linear(name(axis), middle - half, middle + half)
    };
    (figure.x, figure.y) = (axis(0, area.width), axis(1, area.height));

    let lattice = isolines::lattice(&figure);
    let costs: Vec<f64> = lattice.iter().map(|&weights| landscape.cost(weights)).collect();
    let sorted = math::distinct(costs.clone());
    for level in (1..=LEVELS).map(|i| sorted[(sorted.len() - 1) * i * i / (LEVELS * LEVELS + LEVELS)]) {
        figure.lines(isolines::at_level(&lattice, &costs, level), Stroke::solid(Ink::Ghost, 1.2));
    }
    if let Some(ball) = ball {
        figure.lines(
            isolines::at_level(&lattice, &costs, landscape.cost([x, y])),
            Stroke::solid(Ink::Muted, 1.8),
        );
        figure.polygon(ball.clone(), Ink::Text, 0.06);
        figure.line(ball, Stroke::solid(Ink::Text, 1.5));
    }
    let so_far: Vec<Point> = path
        .iter()
        .filter(|(position, _)| *position < inside.model.steps)
        .map(|(_, model)| place(model))
        .chain([place(model)])
        .collect();
    figure.line(so_far.clone(), Stroke::solid(Ink::Accent, 1.8));
    figure.points(
        so_far[..if so_far.len() < 60 { so_far.len() } else { 1 }].to_vec(),
        Glyph::dot(Ink::Accent, 2.2),
    );
    figure.points(vec![place(model)], Glyph::dot(Ink::Accent, 5.0));

    let note = text!(if penalty.is_some() { "inside.penalty_note" } else { "inside.contours_note" });
    Content {
        menus: Vec::from_iter(inside.unit_menu()),
        ..Content::new(text!(&format!("weights.{}", inside.context.experiment.units())), figure, note.clone())
            .noted(note)
    }
}
