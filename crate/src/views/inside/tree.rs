//! A tree as a diagram, whose nodes light their rectangles on the surface.

use std::fmt::Write;

use super::Inside;
use crate::error::Result;
use crate::figure::{Align, Figure, Ink, Label, Point, Stroke, Viewport, corners, fit_text};
use crate::models::tree::Tree;
use crate::models::tree::paint::for_each_leaf;
use crate::models::{Anatomy, Step};
use crate::raster::{Plane, Tile};
use crate::views::display::{NODE, POINT};
use crate::views::{Action, Content, Context, Spot, surface};
use crate::{error, math, text};

const BOX: Point = [92.0, 52.0];
const LEVEL_HEIGHT: f64 = 68.0;
const MOST_LEVELS: usize = 5;

/// The node that was clicked; else the one just split; else a chosen point's leaf; else the root.
pub fn selected(inside: &Inside, tree: &Tree) -> usize {
    let clicked = inside
        .context
        .display
        .optional(&NODE)
        .map(|node| node as usize)
        .filter(|&node| node < tree.nodes.len());
    let split = if let Some(Step::Split(node)) = inside.step() { *node } else { None };
    clicked.or(split).or(inside.context.display.list(&POINT).map(|_| tree.leaf_of(&inside.row))).unwrap_or(0)
}

/// A threshold, in its feature's original units where that is possible.
pub fn threshold(inside: &Inside, feature: usize, value: f64) -> f64 {
    inside.trial.stage.preparation.unscale(feature, value).unwrap_or(value)
}

pub fn question(inside: &Inside, feature: usize, value: f64) -> (String, String) {
    (
        inside.feature_name(feature).into(),
        format!("≤ {}", text::number(threshold(inside, feature, value), 4).replace('-', "−")),
    )
}

fn children(tree: &Tree, at: usize) -> [usize; 2] {
    [at + 1, tree.nodes[at].right as usize]
}

/// The nodes that are unfolded: those on the way to the selected one, then the largest, while there is room.
fn unfold(tree: &Tree, path: &[usize], columns: usize) -> Vec<usize> {
    let mut open: Vec<usize> = path.iter().copied().filter(|&at| !tree.nodes[at].is_leaf()).collect();
    let depth = |at: usize| tree.path_to(at).len() - tree.path_to(path[0]).len();
    while open.len() + 1 < columns {
        let folded = open
            .iter()
            .flat_map(|&at| children(tree, at))
            .filter(|at| !open.contains(at) && !tree.nodes[*at].is_leaf());
        let Some(largest) =
            folded.filter(|&at| depth(at) + 1 < MOST_LEVELS).max_by_key(|&at| tree.nodes[at].rows)
        else {
            break;
        };
        open.push(largest);
    }
    open
}

/// Gives each visible node a column and a level: leaves side by side, and a parent between its children.
fn lay_out(
    tree: &Tree,
    at: usize,
    level: f64,
    open: &[usize],
    leaves: &mut f64,
    placed: &mut Vec<(usize, Point)>,
) -> f64 {
    let column = if open.contains(&at) {
        let [left, right] =
            children(tree, at).map(|child| lay_out(tree, child, level + 1.0, open, leaves, placed));
        left.midpoint(right)
    } else {
        *leaves += 1.0;
        *leaves - 0.5
    };
    placed.push((at, [column, level]));
    column
}

pub fn diagram(inside: &Inside, tree: &Tree, viewport: Viewport) -> Content {
    let (chosen, columns) = (selected(inside, tree), ((viewport.width / 78.0) as usize).max(3));
    let (path, taken) = (tree.path_to(chosen), tree.path_to(tree.leaf_of(&inside.row)));
    // A deep selection moves the top of the picture down towards it.
    let room = columns.min(MOST_LEVELS) - usize::from(!tree.nodes[chosen].is_leaf());
    let window = &path[path.len().saturating_sub(room)..];
    let (open, mut placed, mut leaves) = (unfold(tree, window, columns), Vec::new(), 0.0);
    lay_out(tree, window[0], 0.0, &open, &mut leaves, &mut placed);
    let mut figure =
        Figure::diagram(viewport.with_height(LEVEL_HEIGHT * columns.min(MOST_LEVELS) as f64 - 12.0));
    let top_of = |[column, level]: Point| [column * viewport.width / leaves, level * LEVEL_HEIGHT + 2.0];

    let mut spots = Vec::new();
    for &(at, place) in &placed {
        let (node, [x, y]) = (&tree.nodes[at], top_of(place));
        let half = (viewport.width / leaves - 4.0).min(BOX[0] * 1.4) / 2.0;
        let half = if open.contains(&at) {
            (half * 1.45).min(BOX[0] * 0.7).min(x - 1.0).min(viewport.width - x - 1.0)
        } else {
            half
        };
        for &(child, below) in
            placed.iter().filter(|(child, _)| open.contains(&at) && children(tree, at).contains(child))
        {
            figure.line(
                vec![[x, y + BOX[1]], top_of(below)],
                if taken.contains(&child) {
                    Stroke::solid(Ink::Text, 2.4)
                } else {
                    Stroke::solid(Ink::Ghost, 1.2)
                },
            );
        }
        let (from, to, winner) =
            ([x - half, y], [x + half, y + BOX[1]], inside.class(math::argmax(tree.shares(at))));
        figure.rectangle(
            from,
            to,
            if node.is_leaf() { Ink::Class(winner.style) } else { Ink::Text },
            if node.is_leaf() { 0.16 } else { 0.04 },
        );
        let mut left = from[0];
        for (class, share) in tree.shares(at).iter().enumerate() {
            figure.rectangle(
                [left, to[1] - 5.0],
                [left + share * 2.0 * half, to[1]],
                Ink::Class(inside.class(class).style),
                1.0,
            );
            left += share * 2.0 * half;
        }
        figure.line(
            corners(from, to),
            if at == chosen { Stroke::solid(Ink::Accent, 2.4) } else { Stroke::solid(Ink::Ghost, 1.0) },
        );

        let (first, second) = if node.is_leaf() {
            (winner.name.clone(), String::new())
        } else {
            question(inside, node.feature as usize, node.threshold)
        };
        let more = if at == window[0] && at > 0 {
            "↑ "
        } else if !node.is_leaf() && !open.contains(&at) {
            "↓ "
        } else {
            ""
        };
        let rows = text!("inside.rows", count = node.rows);
        for (line, (words, ink)) in
            [(&first, Ink::Text), (&second, Ink::Text), (&format!("{more}{rows}"), Ink::Muted)]
                .into_iter()
                .filter(|(words, _)| !words.is_empty())
                .enumerate()
        {
            let down = if node.is_leaf() { 16.0 } else { 11.0 } + 14.0 * line as f64;
            figure.label(
                Label::new([x, y + down], fit_text(words, 2.0 * half - 2.0), Align::Centre).inked(ink),
            );
        }
        spots.push(Spot::new(
            &figure,
            from,
            to,
            Action::set(format!("{first} {second}, {rows}"), "display", NODE.name, at.into()),
        ));
    }
    let note = text!("inside.diagram_note");
    Content {
        spots,
        download: Some("graphviz"),
        ..Content::new(text!("inside.diagram_title"), figure, inside.model.predictor.describe()).noted(note)
    }
}

/// The plot's plane in the model's own features, unless the steps bend it.
pub fn model_plane(inside: &Inside, figure: &Figure) -> Option<Plane> {
    surface::regions(
        inside.trial,
        inside.plot.space.is_prepared,
        surface::plane(inside.plot, figure, 1),
        None,
    )
    .plane()
    .cloned()
}

pub fn whole(plane: &Plane) -> Tile {
    Tile { left: 0, right: plane.xs.len(), top: 0, bottom: plane.ys.len() }
}

/// The selected node's rectangle with its split. Where it has none in this plane, its rows.
pub fn overlay(inside: &Inside, tree: &Tree, figure: &mut Figure) {
    let chosen = selected(inside, tree);
    let mut parts: [Option<Tile>; 2] = [None, None];
    if let Some(plane) = model_plane(inside, figure) {
        for_each_leaf(tree, &plane, whole(&plane), &mut |tile, leaf| {
            if tree.path_to(leaf).contains(&chosen) {
                let part = &mut parts[usize::from(leaf >= tree.nodes[chosen].right as usize)];
                let Tile { left, right, top, bottom } = part.unwrap_or(tile);
                *part = Some(Tile {
                    left: left.min(tile.left),
                    right: right.max(tile.right),
                    top: top.min(tile.top),
                    bottom: bottom.max(tile.bottom),
                });
            }
        });
        for Tile { left, right, top, bottom } in parts.into_iter().flatten() {
            let place = |column: usize, row: usize| {
                [
                    figure.x.value(column as f64 / plane.xs.len() as f64),
                    figure.y.value(1.0 - row as f64 / plane.ys.len() as f64),
                ]
            };
            let (from, to) = (place(left, top), place(right, bottom));
            figure.rectangle(from, to, Ink::Accent, 0.1);
            figure.line(corners(from, to), Stroke::solid(Ink::Accent, 2.2));
        }
    }
    if inside.plot.held_features().next().is_some() || parts == [None, None] {
        figure.points(
            rows_at(inside, tree, chosen)
                .into_iter()
                .take(2000)
                .map(|row| inside.plot.position(row))
                .collect(),
            crate::figure::Glyph::halo(Ink::Accent, 8.0 * inside.halo_scale(figure)),
        );
    }
}

/// The training rows that pass through a node.
pub fn rows_at(inside: &Inside, tree: &Tree, node: usize) -> Vec<usize> {
    let path = tree.path_to(node);
    let passes = |x: &[f64]| {
        path.windows(2).all(|step| {
            tree.nodes[step[0]].sends_left(x[tree.nodes[step[0]].feature as usize])
                == (step[1] == step[0] + 1)
        })
    };
    (0..inside.samples.y.len()).filter(|&row| passes(inside.samples.x.row(row))).collect()
}

/// The tree in Graphviz's DOT language.
pub fn graphviz(context: &Context) -> Result<String> {
    let inside = &Inside::new(context)?;
    let Anatomy::Tree(tree) = inside.model.predictor.anatomy() else {
        return Err(error!("model", "inside.opaque"));
    };
    let escape = |text: &str| {
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
    };
    let mut dot = "digraph Tree {\n  node [shape=box, style=rounded]\n".to_owned();
    for (at, node) in tree.nodes.iter().enumerate() {
        let (name, limit) = question(inside, node.feature as usize, node.threshold);
        let head = if node.is_leaf() {
            inside.class(math::argmax(tree.shares(at))).name.clone()
        } else {
            format!("{name} {limit}")
        };
        let details =
            text!("inside.node_details", count = node.rows, impurity = text::number(node.impurity, 3));
        _ = writeln!(dot, "  {at} [label=\"{}\\n{details}\"]", escape(&head));
        for (child, answer) in
            children(tree, at).into_iter().zip(["inside.yes", "inside.no"]).filter(|_| !node.is_leaf())
        {
            _ = writeln!(dot, "  {at} -> {child} [label=\"{}\"]", text!(answer));
        }
    }
    Ok(dot + "}\n")
}
