//! Inside a forest: its trees side by side, their votes, and the error on the rows that each never saw.

use std::rc::Rc;

use super::Inside;
use super::formula::fill;
use super::tree::{model_plane, whole};
use crate::error::Result;
use crate::evaluate::Trial;
use crate::figure::{Align, Axis, Figure, Glyph, Ink, Label, Point, Stroke, Ticks, Viewport, corners};
use crate::math::{self, Matrix, add_scaled};
use crate::models::forest::Forest;
use crate::models::tree::paint::for_each_leaf;
use crate::models::{Anatomy, Predictor};
use crate::raster::Tile;
use crate::views::display::UNIT;
use crate::views::{Action, Cell, Content, Sheet, Spot, surface};
use crate::{error, pace, text};

const MOST_SHOWN: usize = 12;
const MOST_RECTANGLES: usize = 1500;

/// The tree that was clicked, or during playback the newest.
fn chosen(inside: &Inside, forest: &Forest) -> usize {
    if inside.context.moment.is_some() { forest.trees.len() - 1 } else { inside.unit(forest.trees.len()) }
}

fn shares_at_point<'a>(inside: &Inside, forest: &'a Forest, tree: usize) -> &'a [f64] {
    forest.trees[tree].shares(forest.trees[tree].leaf_of(&inside.row))
}

pub fn trees(inside: &Inside, forest: &Forest, viewport: Viewport) -> Result<Content> {
    let (columns, chosen) = (if viewport.width > 340.0 { 4 } else { 3 }, chosen(inside, forest));
    let (side, first) = (viewport.width / columns as f64, chosen / MOST_SHOWN * MOST_SHOWN);
    // There is room for the finished forest, so that nothing shifts as it grows.
    let rows = (inside.context.finished()?.pipeline.model.steps as usize).min(MOST_SHOWN).div_ceil(columns);
    let mut figure = Figure::diagram(viewport.with_height(side * 0.8 * rows as f64));
    let small = surface::frame(inside.context, inside.plot, Viewport::new(200.0, 180.0, 1.0));
    let plane = model_plane(inside, &small).ok_or_else(|| error!("steps", "inside.bent_plane"))?;

    let mut spots = Vec::new();
    for (index, tree) in forest.trees.iter().enumerate().skip(first).take(MOST_SHOWN) {
        let origin = [
            ((index - first) % columns) as f64 * side + 3.0,
            ((index - first) / columns) as f64 * side * 0.8 + 3.0,
        ];
        let place = |across: f64, down: f64| {
            [origin[0] + across * (side - 6.0), origin[1] + down * (side * 0.8 - 6.0)]
        };
        let pixel = |column: usize, row: usize| {
            place(column as f64 / plane.xs.len() as f64, row as f64 / plane.ys.len() as f64)
        };
        let limit = figure.marks.len() + MOST_RECTANGLES;
        for_each_leaf(tree, &plane, whole(&plane), &mut |Tile { left, right, top, bottom }, leaf| {
            if figure.marks.len() < limit {
                figure.rectangle(
                    pixel(left, top),
                    pixel(right, bottom),
                    Ink::Class(inside.class(math::argmax(tree.shares(leaf))).style),
                    0.35,
                );
            }
        });
        let (from, to, vote) = (
            place(0.0, 0.0),
            place(1.0, 1.0),
            inside.class(math::argmax(shares_at_point(inside, forest, index))),
        );
        figure.line(
            corners(from, to),
            if index == chosen { Stroke::solid(Ink::Accent, 2.4) } else { Stroke::solid(Ink::Faint, 1.0) },
        );
        figure.points(
            vec![place(
                small.x.share(inside.point[0]).clamp(0.0, 1.0),
                1.0 - small.y.share(inside.point[1]).clamp(0.0, 1.0),
            )],
            Glyph::of_class(vote.style, 4.0),
        );
        figure.label(Label::new(from, (index + 1).to_string(), Align::Left).moved(4.0, 9.0));
        spots.push(Spot::new(
            &figure,
            from,
            to,
            choose(text!("inside.tree_votes", tree = index + 1, name = vote.name), index),
        ));
    }
    let pages = [
        (first.checked_sub(1), "inside.earlier"),
        (Some(first + MOST_SHOWN).filter(|&next| next < forest.trees.len()), "inside.later"),
    ];
    let buttons = pages.into_iter().filter_map(|(tree, label)| Some(choose(text!(label), tree?))).collect();
    let note = text!("inside.trees_note", tree = chosen + 1);
    Ok(Content {
        spots,
        buttons,
        sheets: vec![votes(inside, forest)],
        ..Content::new(text!("inside.trees_title"), figure, note.clone()).noted(note)
    })
}

fn choose(label: String, tree: usize) -> Action {
    Action::new(label, serde_json::json!({ "display": { UNIT.name: tree, "position": null } }))
}

fn votes(inside: &Inside, forest: &Forest) -> Sheet {
    let mut counts = vec![0; inside.samples.classes];
    (0..forest.trees.len()).for_each(|tree| counts[math::argmax(shares_at_point(inside, forest, tree))] += 1);
    let mean = forest.scores(&Matrix::from_rows(&[&inside.row]));
    let mut rows = vec![
        ["inside.at_point", "inside.trees", "inside.mean_probability"]
            .map(|key| Cell::new(text!(key)))
            .to_vec(),
    ];
    for (class, &share) in mean.values().iter().enumerate().filter(|(_, share)| **share > 0.0) {
        rows.push(vec![
            Cell::of_class(inside.class(class)),
            Cell::new(counts[class].to_string()),
            Cell::new(text::percent(share)).heated(share),
        ]);
    }
    Sheet { caption: String::new(), rows }
}

/// After each tree, the error on the rows that some tree has left out, as judged by those trees alone.
async fn out_of_bag_errors(trial: Rc<Trial>) -> Result<Vec<Point>> {
    let Anatomy::Forest(forest) = trial.pipeline.model.predictor.anatomy() else {
        return Err(error!("model", "inside.opaque"));
    };
    let samples = &trial.stage.preparation.training.samples;
    let (mut votes, mut errors) = (Matrix::zeros(samples.y.len(), samples.classes), Vec::new());
    pace::in_ranges(forest.trees.len(), &mut |trees| {
        for index in trees {
            let (tree, mut judged, mut wrong) = (&forest.trees[index], 0.0, 0.0);
            for (row, times_drawn) in forest.bootstrap(index).into_iter().enumerate() {
                if times_drawn == 0 {
                    add_scaled(votes.row_mut(row), 1.0, tree.shares(tree.leaf_of(samples.x.row(row))));
                }
                let winner = math::argmax(votes.row(row));
                judged += f64::from(votes.row(row)[winner] > 0.0);
                wrong += f64::from(votes.row(row)[winner] > 0.0 && winner != samples.y[row]);
            }
            errors.push([(index + 1) as f64, wrong / f64::max(judged, 1.0)]);
        }
    })
    .await;
    Ok(errors)
}

pub async fn out_of_bag(inside: &Inside<'_>, forest: &Forest, viewport: Viewport) -> Result<Content> {
    let context = inside.context;
    let errors = context
        .memo
        .get("out of bag", context.finished_key.clone(), out_of_bag_errors(context.finished()?.clone()))
        .await?;
    let x = Axis::around(text!("sweep.n_estimators"), (1.0, errors.len().max(2) as f64), 0.03)
        .with_ticks(Ticks::Whole);
    let y = Axis::around(
        text!("quantity.error_rate"),
        (0.0, math::extent(errors.iter().map(|point| point[1])).1.max(0.02)),
        0.06,
    );
    let (mut figure, now) =
        (Figure::new(viewport, x, y.with_ticks(Ticks::Percent)), errors[forest.trees.len() - 1]);
    figure.line(
        errors.iter().copied().step_by(errors.len().div_ceil(1000)).collect(),
        Stroke::solid(Ink::Accent, 1.8),
    );
    figure.points(vec![now], Glyph::dot(Ink::Accent, 4.0));
    let note = text!("inside.out_of_bag_note", error = text::percent(now[1]), trees = now[0]);
    Ok(Content::new(text!("inside.out_of_bag_title"), figure, note.clone()).noted(note))
}

pub fn explain(inside: &Inside, forest: &Forest) -> Content {
    let (count, drawn) = (forest.trees.len(), forest.bootstrap(forest.trees.len() - 1));
    let mean = forest.scores(&Matrix::from_rows(&[&inside.row]));
    let class = math::argmax(mean.values());
    let earlier: f64 = (0..count - 1).map(|tree| shares_at_point(inside, forest, tree)[class]).sum();
    let mut content = Content { title: text!("inside.tree", tree = count), ..Content::default() };
    content.line(
        "math.average",
        fill(
            "p = ( # + # ) ÷ # = #",
            &[earlier, shares_at_point(inside, forest, count - 1)[class], count as f64, mean.values()[class]],
        ),
    );
    let distinct = drawn.iter().filter(|&&times| times > 0).count();
    content.noted(text!(
        "inside.tree_note",
        distinct = distinct,
        rows = drawn.len(),
        name = inside.class(class).name
    ))
}

/// The chosen tree's bootstrap sample. A disc grows with how often its row was drawn.
pub fn overlay(inside: &Inside, forest: &Forest, figure: &mut Figure) {
    let drawn = forest.bootstrap(chosen(inside, forest));
    for times in 1..=4 {
        let rows = (0..drawn.len().min(2000)).filter(|&row| drawn[row].min(4) == times);
        figure.points(
            rows.map(|row| inside.plot.position(row)).collect(),
            Glyph::halo(Ink::Accent, (5.0 + 2.5 * f64::from(times)) * inside.halo_scale(figure)),
        );
    }
}
