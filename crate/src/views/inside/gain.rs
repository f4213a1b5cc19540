//! Why a node splits where it does.

use super::Inside;
use super::formula::{fill, number};
use super::tree::{question, rows_at, selected, threshold};
use crate::error::Result;
use crate::figure::{Axis, Figure, Glyph, Ink, Point, Stroke, Swatch, Viewport};
use crate::models::tree::Tree;
use crate::models::tree::criterion::Criterion;
use crate::views::display::UNIT;
use crate::views::{Action, Cell, Content, Menu, Sheet};
use crate::{error, math, text};

const MOST_FEATURES: usize = 40;

fn criterion(inside: &Inside) -> Criterion {
    Criterion::named(inside.context.experiment.model.params.get("criterion").as_str().unwrap_or_default())
}

/// Every threshold that a feature offers these rows, with its gain.
fn gains(inside: &Inside, rows: &[usize], feature: usize) -> Vec<Point> {
    let (samples, criterion) = (inside.samples, criterion(inside));
    let least = inside.context.experiment.model.params.get("min_samples_leaf").as_u64().unwrap_or(1) as usize;
    let values: Vec<f64> = rows.iter().map(|&row| f64::from(samples.x.row(row)[feature] as f32)).collect();
    let (mut whole, mut left) = (vec![0; samples.classes], vec![0; samples.classes]);
    rows.iter().for_each(|&row| whole[samples.y[row]] += 1);
    let impurity = criterion.impurity(whole.iter().copied(), rows.len() as u32);
    let mut gains = Vec::new();
    for (i, pair) in math::argsort(&values).windows(2).enumerate() {
        left[samples.y[rows[pair[0]]]] += 1;
        if values[pair[0]] < values[pair[1]] && (i + 1).min(rows.len() - i - 1) >= least {
            gains.push([
                values[pair[0]].midpoint(values[pair[1]]),
                impurity + criterion.merit(&left, &whole) / rows.len() as f64,
            ]);
        }
    }
    gains
}

fn best(gains: &[Point]) -> Option<Point> {
    gains.get(math::argmax(&gains.iter().map(|gain| gain[1]).collect::<Vec<_>>())).copied()
}

/// The node's own feature and split, then the other features' best, from the strongest down.
fn candidates(inside: &Inside, tree: &Tree, at: usize, rows: &[usize]) -> Vec<(usize, Point)> {
    let (node, own) = (&tree.nodes[at], tree.nodes[at].feature as usize);
    let others = (0..inside.samples.x.width().min(MOST_FEATURES)).filter(|&j| j != own);
    let others: Vec<(usize, Point)> =
        others.filter_map(|j| Some((j, best(&gains(inside, rows, j))?))).collect();
    let mass = |at: usize| f64::from(tree.nodes[at].rows) * tree.nodes[at].impurity;
    let gain = (mass(at) - mass(at + 1) - mass(node.right as usize)) / f64::from(node.rows);
    let order = math::argsort(&others.iter().map(|(_, best)| -best[1]).collect::<Vec<_>>());
    [(own, [node.threshold, gain])].into_iter().chain(order.into_iter().map(|i| others[i])).collect()
}

pub fn explain(inside: &Inside, tree: &Tree, node: Option<usize>) -> Content {
    let Some(at) = node else { return Content::default().noted(text!("inside.only_leaves")) };
    let candidates = candidates(inside, tree, at, &rows_at(inside, tree, at));
    let [node, left, right] = [at, at + 1, tree.nodes[at].right as usize].map(|at| &tree.nodes[at]);
    let mut content = Content { title: text!("inside.split", count = node.rows), ..Content::default() };
    let values = [
        node.impurity,
        left.rows.into(),
        node.rows.into(),
        left.impurity,
        right.rows.into(),
        node.rows.into(),
        right.impurity,
        candidates[0].1[1],
    ];
    content.line("math.gain", fill("# − #⁄# × # − #⁄# × # = #", &values));
    let mut rows = vec![vec![Cell::new(text!("inside.candidate")), Cell::new(text!("quantity.gain"))]];
    for (i, &(feature, [value, gain])) in candidates.iter().take(4).enumerate() {
        let (name, limit) = question(inside, feature, value);
        rows.push(
            [format!("{name} {limit}"), number(gain)]
                .map(|text| Cell::new(text).heated(f64::from(i == 0)))
                .to_vec(),
        );
    }
    Content { sheets: vec![Sheet { caption: String::new(), rows }], ..content }
}

/// A leaf has no split of its own, so its parent's is shown.
pub fn by_threshold(inside: &Inside, tree: &Tree, viewport: Viewport) -> Result<Content> {
    let path = tree.path_to(selected(inside, tree));
    let &at = path
        .iter()
        .rfind(|&&at| !tree.nodes[at].is_leaf())
        .ok_or_else(|| error!("model", "inside.no_split"))?;
    let rows = rows_at(inside, tree, at);
    let candidates = candidates(inside, tree, at, &rows);
    let chosen = inside.unit(candidates.len());
    let (feature, [value, gain]) = candidates[chosen];
    let all = gains(inside, &rows, feature);
    let curve: Vec<Point> = all
        .iter()
        .step_by(all.len().div_ceil(600).max(1))
        .map(|&[value, gain]| [threshold(inside, feature, value), gain])
        .collect();

    let x = Axis::around(
        inside.feature_name(feature).into(),
        math::extent(curve.iter().map(|point| point[0])),
        0.04,
    );
    let mut figure = Figure::new(
        viewport,
        x,
        Axis::around(text!("quantity.gain"), (0.0, gain.max(candidates[0].1[1])), 0.06),
    );
    figure.horizontal_rule(candidates[0].1[1], Stroke::dashed(Ink::Muted, 1.2));
    figure.key(Swatch::Line(Stroke::dashed(Ink::Muted, 1.2)), text!("inside.winning_gain"));
    figure.line(curve, Stroke::solid(Ink::Accent, 1.8));
    figure.points(vec![[threshold(inside, feature, value), gain]], Glyph::dot(Ink::Accent, 4.5));
    let (name, limit) = question(inside, feature, value);
    let note = text!("inside.gain_note", count = rows.len(), name = name, limit = limit, gain = number(gain));
    let option = |(i, (feature, _)): (usize, &(usize, Point))| {
        Action::set(inside.feature_name(*feature).into(), "display", UNIT.name, i.into())
    };
    let menus = vec![Menu {
        label: text!("page.features"),
        options: candidates.iter().enumerate().map(option).collect(),
        chosen,
    }];
    Ok(Content { menus, ..Content::new(text!("inside.gain_title"), figure, note.clone()).noted(note) })
}

pub fn impurities(inside: &Inside, tree: &Tree, viewport: Viewport) -> Content {
    let mut figure = Figure::new(
        viewport,
        Axis::around(text!("quantity.share"), (0.0, 1.0), 0.02),
        Axis::linear(text!("quantity.impurity"), -0.03, 1.05),
    );
    let share = math::extent(tree.shares(selected(inside, tree)).iter().copied()).1;
    figure.vertical_rule(share, Stroke::solid(Ink::Text, 1.0));
    for (name, stroke) in [
        ("entropy", Stroke::solid(Ink::Accent, 2.0)),
        ("gini", Stroke::solid(Ink::Text, 1.6)),
        ("error", Stroke::dashed(Ink::Muted, 1.6)),
    ] {
        figure.line(
            (0..=100)
                .map(|i| {
                    [f64::from(i) / 100.0, Criterion::named(name).impurity([i, 100 - i].into_iter(), 100)]
                })
                .collect(),
            stroke,
        );
        figure.key(Swatch::Line(stroke), text!(&format!("option.criterion.{name}")));
    }
    let note = text!("inside.impurity_note", share = text::percent(share));
    Content::new(text!("inside.impurity_title"), figure, note.clone()).noted(note)
}
