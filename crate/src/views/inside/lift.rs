//! The kernel trick made visible: lift each point to the height x² + y², and a flat plane can cut out a disc.

use serde_json::json;

use super::Inside;
use crate::error::Result;
use crate::figure::{Figure, Glyph, Ink, Point, Stroke, Viewport};
use crate::math::{self, Matrix};
use crate::models::{self, Influence, Model, TrainingSet};
use crate::views::display::{TILT, TURN};
use crate::views::{Content, Dial, scatter};
use crate::{error, metrics, text};

/// A class against the rest, in a cube from -1 to 1.
fn lifted(inside: &Inside, rows: &[usize]) -> Matrix {
    let centred =
        |axis: usize| math::centred_unit(rows.iter().map(|&row| inside.plot.position(row)[axis]).collect());
    let (xs, ys) = (centred(0), centred(1));
    let squares: Vec<f64> = xs.iter().zip(&ys).map(|(x, y)| x * x + y * y).collect();
    let largest = math::extent(squares.iter().copied()).1.max(1e-300);
    Matrix::from_fn(rows.len(), 3, |i, j| {
        [xs[i] / largest.sqrt(), ys[i] / largest.sqrt(), 2.0 * squares[i] / largest - 1.0][j]
    })
}

pub async fn draw(inside: &Inside<'_>, viewport: Viewport) -> Result<Content> {
    let (samples, plot) = (inside.samples, inside.plot);
    plot.y_feature.ok_or_else(|| error!("features", "pairs.too_few"))?;
    let placed = (0..samples.y.len()).filter(|&row| !math::sum(&plot.position(row)).is_nan()).collect();
    let (rows, chosen) = (scatter::thin(placed, &samples.y, 400), inside.unit(samples.classes));
    let (cube, sides) = (
        lifted(inside, &rows),
        rows.iter().map(|&row| usize::from(samples.y[row] == chosen)).collect::<Vec<_>>(),
    );
    let linear = models::parse(&json!({ "type": "SVC", "kernel": "linear", "C": 100 }))?;
    let model = Model::fit(
        &linear,
        &TrainingSet::new(crate::data::Task::Classification, cube.clone(), &sides, Vec::new())?,
    )
    .await?;
    let accuracy = metrics::accuracy(&sides, &model.predictor.predict(&cube));
    let Some(Influence::Weights { weights, biases }) = model.predictor.influence() else {
        return Err(error!("model", "inside.opaque"));
    };

    let (turn, tilt) = (inside.context.display.number(&TURN), inside.context.display.number(&TILT));
    let figure = scene(inside, &rows, &cube, (weights.row(0), biases[0]), [turn, tilt], viewport);
    let note =
        text!("inside.lift_note", name = inside.class(chosen).name, accuracy = text::percent(accuracy));
    let dial = |name: &str, value: f64, range| {
        Dial::new(
            text!(&format!("inside.{name}")),
            value,
            range,
            json!({ "display": { name: 0 } }),
            &format!("/display/{name}"),
        )
    };
    let dials = vec![dial(TURN.name, turn, (-180.0, 180.0)), dial(TILT.name, tilt, (0.0, 90.0))];
    Ok(Content { dials, ..Content::new(text!("inside.lift_title"), figure, note.clone()).noted(note) })
}

fn scene(
    inside: &Inside,
    rows: &[usize],
    cube: &Matrix,
    (normal, bias): (&[f64], f64),
    angles: [f64; 2],
    viewport: Viewport,
) -> Figure {
    let [(sin_turn, cos_turn), (sin_tilt, cos_tilt)] =
        angles.map(|degrees| (libm::sin(degrees.to_radians()), libm::cos(degrees.to_radians())));
    let size = viewport.width.min(viewport.height) / 3.5;
    let project = |point: &[f64]| -> Point {
        let (across, away) =
            (point[0] * cos_turn - point[1] * sin_turn, point[0] * sin_turn + point[1] * cos_turn);
        [
            viewport.width / 2.0 + size * across,
            viewport.height / 2.0 - size * (point[2] * cos_tilt + away * sin_tilt),
        ]
    };
    let mut figure = Figure::diagram(viewport);
    let corner = |bits: usize| [0, 1, 2].map(|axis| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 });
    let score = |point: &[f64]| math::dot(normal, point) + bias;
    let mut cut = Vec::new();
    for (from, to) in
        (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, bits | axis))).filter(|(from, to)| from != to)
    {
        let (a, b) = (corner(from), corner(to));
        figure.line(
            vec![project(&a), project(&b)],
            Stroke::solid(if to < 4 { Ink::Ghost } else { Ink::Faint }, 1.0),
        );
        let share = score(&a) / (score(&a) - score(&b));
        cut.extend(
            (0.0..=1.0)
                .contains(&share)
                .then(|| project(&[0, 1, 2].map(|axis| a[axis] + share * (b[axis] - a[axis])))),
        );
    }
    let middle = [0, 1].map(|axis| cut.iter().map(|point| point[axis]).sum::<f64>() / cut.len() as f64);
    let around = math::argsort(
        &cut.iter().map(|[x, y]| libm::atan2(y - middle[1], x - middle[0])).collect::<Vec<_>>(),
    );
    let plane: Vec<Point> = around.iter().chain(around.first()).map(|&i| cut[i]).collect();

    // The rows beyond the plane are drawn first, so that it tints them.
    let facing = math::dot(normal, &[-sin_turn * cos_tilt, -cos_turn * cos_tilt, sin_tilt]);
    for is_in_front in [false, true] {
        for (i, &row) in
            rows.iter().enumerate().filter(|(i, _)| (score(cube.row(*i)) * facing > 0.0) == is_in_front)
        {
            figure.points(
                vec![project(cube.row(i))],
                Glyph::of_class(inside.class(inside.samples.y[row]).style, 3.0),
            );
        }
        if !is_in_front {
            figure.polygon(plane.clone(), Ink::Accent, 0.25);
            figure.line(plane.clone(), Stroke::solid(Ink::Accent, 1.2));
        }
    }
    figure
}
