//! Inside a support vector machine: its margins, its multipliers, and how far one row reaches.

use super::Inside;
use super::formula::{fill, number};
use super::isolines::{self, Field};
use crate::error::Result;
use crate::figure::{Align, Axis, Figure, Glyph, Ink, Label, Stroke, Viewport};
use crate::math::{self, Matrix, Panels};
use crate::models::svm::{Kernel, Machine};
use crate::models::{Exchange, Step, pairs};
use crate::views::{Content, Menu, scatter, weights};
use crate::{error, text};

/// The pair of classes that training is working on, or else the chosen one.
fn duel(inside: &Inside, machine: &Machine) -> usize {
    match inside.step() {
        Some(Step::Pair { duel, .. }) => *duel,
        _ => inside.unit(machine.duels.len()),
    }
}

/// A training row's y f(x), which is 1 on its own margin. `None` if it has no part in this duel.
fn margin(inside: &Inside, duel: usize, row: usize) -> Option<f64> {
    let (first, second) = pairs(inside.samples.classes).nth(duel)?;
    let (class, positive) = (inside.samples.y[row], if inside.samples.classes == 2 { second } else { first });
    (class == first || class == second).then(|| {
        inside.trial.predictions[0].scores.row(row)[duel] * if class == positive { 1.0 } else { -1.0 }
    })
}

pub fn margins(inside: &Inside, machine: &Machine, viewport: Viewport) -> Content {
    let duel = duel(inside, machine);
    let mut alphas = vec![0.0; inside.samples.y.len()];
    machine.duels[duel].multipliers.iter().for_each(|&(row, beta)| alphas[row] = beta.abs());
    let margins: Vec<f64> =
        (0..alphas.len()).map(|row| margin(inside, duel, row).unwrap_or(f64::NAN)).collect();
    let rows: Vec<usize> = (0..alphas.len()).filter(|&row| !margins[row].is_nan()).collect();
    let x = Axis::around(
        text!("quantity.margin"),
        math::extent(margins.iter().copied().chain([-0.5, 2.0])),
        0.04,
    );
    let y = Axis::around(text!("quantity.multiplier"), (0.0, math::extent(alphas.iter().copied()).1), 0.12);
    let mut figure = Figure::new(viewport, x, y);
    figure.rectangle([figure.x.start(), figure.y.start()], [1.0, figure.y.end()], Ink::Danger, 0.06);
    for (at, key) in [(0.0, "inside.boundary"), (1.0, "inside.margin")] {
        figure.vertical_rule(at, Stroke::solid(Ink::Muted, 1.2));
        figure.label(
            Label::new([at, figure.y.value(0.5)], text!(key), Align::Upright)
                .moved(-8.0, 0.0)
                .inked(Ink::Muted),
        );
    }
    let slack: Vec<f64> = margins.iter().map(|margin| 1.0 - margin).filter(|&slack| slack > 1e-4).collect();
    let labels: Vec<usize> = inside.samples.y.iter().map(|&class| inside.model.classes[class]).collect();
    scatter::add_markers(
        &mut figure,
        &scatter::thin(rows, &labels, 1000),
        &labels,
        inside.context.classes(),
        3.4,
        &|row| [margins[row], alphas[row]],
    );
    let note = text!(
        "inside.margins_note",
        support = machine.duels[duel].multipliers.len(),
        slack = slack.len(),
        total = number(math::sum(&slack))
    );
    let mut menu = inside.unit_menu().map(|menu| Menu { chosen: duel, ..menu });
    // Choosing another pair leaves playback, which would only choose its own again.
    for option in menu.iter_mut().flat_map(|menu| &mut menu.options) {
        option.patch["display"]["position"] = serde_json::Value::Null;
    }
    Content {
        menus: Vec::from_iter(menu),
        ..Content::new(text!("inside.margins_title"), figure, note.clone()).noted(note)
    }
}

/// K(point, row) for each row.
fn similarities(inside: &Inside, kernel: Kernel, rows: &Matrix) -> Vec<f64> {
    let panels = Panels::new(rows);
    let mut values = vec![0.0; panels.padded_len()];
    kernel.against(&inside.row, &panels, &mut values);
    values
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

pub fn reach(inside: &Inside, machine: &Machine, viewport: Viewport) -> Result<Content> {
    let Kernel::Rbf { gamma } = machine.kernel else { return Err(error!("model.kernel", "inside.no_reach")) };
    let samples = inside.samples;
    let (values, rows) = (
        similarities(inside, machine.kernel, &samples.x),
        scatter::thin((0..samples.y.len()).collect(), &samples.y, 600),
    );
    let away = |row: usize| distance(samples.x.row(row), &inside.row);
    let x = Axis::around(
        text!("quantity.distance"),
        (0.0, math::extent(rows.iter().map(|&row| away(row))).1),
        0.02,
    );
    let mut figure = Figure::new(viewport, x, Axis::linear(text!("quantity.kernel"), -0.04, 1.04));
    let curve = (0..=200)
        .map(|i| figure.x.end() * f64::from(i) / 200.0)
        .map(|distance| [distance, libm::exp(-gamma * distance * distance)]);
    figure.line(curve.collect(), Stroke::solid(Ink::Accent, 1.8));
    let labels: Vec<usize> = samples.y.iter().map(|&class| inside.model.classes[class]).collect();
    scatter::add_markers(&mut figure, &rows, &labels, inside.context.classes(), 3.0, &|row| {
        [away(row), values[row]]
    });
    let note = text!(
        "inside.reach_note",
        gamma = number(gamma),
        half = number((std::f64::consts::LN_2 / gamma).sqrt())
    );
    Ok(Content::new(text!("inside.reach_title"), figure, note.clone()).noted(note))
}

pub fn explain(inside: &Inside, duel: usize, exchange: Option<Exchange>) -> Content {
    let title = weights::unit_headings(inside.context, inside.model).swap_remove(duel).text;
    let mut content = Content {
        title: if inside.samples.classes > 2 { title } else { text!("inside.pair") },
        ..Content::default()
    };
    let Some(Exchange { rows, residuals, curvature, amount, betas, polished }) = exchange else {
        return content.noted(text!("inside.pair_done"));
    };
    let (gap, wanted) = (residuals[0] - residuals[1], (residuals[0] - residuals[1]) / curvature);
    content.line("math.gap", fill("r_i − r_j = # − #! = #", &[residuals[0], residuals[1], gap]));
    content.line("math.curvature", fill("K_ii + K_jj − 2 K_ij = #", &[curvature]));
    content.line(
        "math.update",
        fill(
            if amount < wanted { "λ = min ( #⁄# , room ) = #" } else { "λ = #⁄# = #" },
            &[gap, curvature, amount],
        ),
    );
    content.line("math.rises", fill("β_i ← # + # = #", &[betas[0], amount, betas[0] + amount]));
    content.line("math.falls", fill("β_j ← # − # = #", &[betas[1], amount, betas[1] - amount]));
    content.noted(text!(
        if polished { "inside.pair_polished" } else { "inside.pair_note" },
        i = inside.row_name(rows[0]),
        j = inside.row_name(rows[1])
    ))
}

pub fn overlay(inside: &Inside, machine: &Machine, figure: &mut Figure) {
    if let (Kernel::Rbf { gamma }, 1, true) = (machine.kernel, inside.ways().1, inside.context.shows_inside())
    {
        for level in [0.1, 0.5, 0.9] {
            let outline = isolines::around(inside, figure, inside.point, &|row| {
                libm::exp(-gamma * math::power(distance(row, &inside.row), 2)) > level
            });
            figure.polygon(outline.clone(), Ink::Accent, 0.12);
            figure.label(
                Label::new(outline[24], level.to_string(), Align::Centre).moved(0.0, -7.0).inked(Ink::Accent),
            );
            figure.line(outline, Stroke::solid(Ink::Accent, 1.2));
        }
        return;
    }
    let (duel, field) = (duel(inside, machine), Field::new(inside, figure, machine));
    figure.lines([field.line(duel, -1.0), field.line(duel, 1.0)].concat(), Stroke::solid(Ink::Accent, 1.0));
    figure.lines(field.line(duel, 0.0), Stroke::solid(Ink::Accent, 2.0));

    // A disc's area follows the multiplier. Red ones have slack.
    let multipliers = &machine.duels[duel].multipliers;
    let largest = math::extent(multipliers.iter().map(|(_, beta)| beta.abs())).1;
    let scale = inside.halo_scale(figure);
    for &(row, beta) in multipliers.iter().step_by(multipliers.len().div_ceil(800).max(1)) {
        let ink = if margin(inside, duel, row).is_some_and(|margin| margin < 1.0 - 1e-4) {
            Ink::Danger
        } else {
            Ink::Accent
        };
        figure.points(
            vec![inside.plot.position(row)],
            Glyph::halo(ink, (5.0 + 8.0 * (beta.abs() / largest).sqrt()) * scale),
        );
    }
    if let Some(Step::Pair { exchange: Some(exchange), .. }) = inside.step() {
        inside.spotlight(figure, &exchange.rows);
    }
}
