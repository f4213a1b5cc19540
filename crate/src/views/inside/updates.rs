//! The arithmetic of a linear model's step.

use std::rc::Rc;

use super::Inside;
use super::formula::{fill, join, number, operand, vector};
use super::isolines::Field;
use crate::figure::{Figure, Ink, Stroke};
use crate::math::{add_scaled, extent};
use crate::models::linear::Linear;
use crate::models::{Anatomy, Rule, Samples, Step, UpdateRule};
use crate::text;
use crate::views::{Content, weights};

/// The chosen unit or, if the step left that one alone, another that it changed.
fn featured_unit(inside: &Inside, before: &Linear, after: &Linear) -> usize {
    let (chosen, units) = (inside.unit(after.units()), after.units());
    (chosen..chosen + units)
        .map(|unit| unit % units)
        .find(|&unit| before.biases[unit] != after.biases[unit])
        .unwrap_or(chosen)
}

/// Rows fed online are not among the plotted ones.
fn are_plotted(inside: &Inside, samples: &Rc<Samples>) -> bool {
    std::ptr::eq(&**samples, inside.samples)
}

pub fn net_input(model: &Linear, unit: usize, x: &[f64]) -> String {
    let products =
        join(x.len(), " + ", &|j| format!("{} × {}", operand(model.weights.row(unit)[j]), operand(x[j])));
    format!(
        "z = w · x + b = {products} + {} = {}",
        operand(model.biases[unit]),
        number(model.net_input(unit, x))
    )
}

pub fn explain(inside: &Inside, step: &Step, before: &Linear, after: &Linear) -> Content {
    let unit = featured_unit(inside, before, after);
    let mut content = Content::default();
    // The step adds `factor × direction` to `shrink × w`. The intercept's part of the direction comes last.
    let (shrink, factor, direction) = match step {
        Step::Update { rule, rate, samples, rows } => match rows[unit][..] {
            [row] => {
                let (x, y) = (samples.x.row(row), before.wanted(unit, samples, row));
                content.title = if are_plotted(inside, samples) {
                    inside.row_name(row)
                } else {
                    text!("inside.fed_row", name = inside.class(samples.y[row]).name)
                };
                content.line("math.net_input", net_input(before, unit, x));
                let (shrink, factor) =
                    explain_row(&mut content, *rule, *rate, before, y, before.net_input(unit, x));
                (shrink, factor, [x, &[1.0]].concat())
            }
            ref batch => {
                let (mut sum, mut cost) = (vec![0.0; samples.x.width() + 1], 0.0);
                for &row in batch {
                    let error =
                        before.wanted(unit, samples, row) - before.net_input(unit, samples.x.row(row));
                    add_scaled(&mut sum, error, &[samples.x.row(row), &[1.0]].concat());
                    cost += error * error / 2.0;
                }
                content.title = text!("inside.batch", count = batch.len());
                content.line("math.cost", fill("J = 1⁄2 ∑ ( y − z )^2 = #", &[cost]));
                content
                    .line("math.downhill", format!("∑ ( y − z ) x = {}", vector(&sum[..samples.x.width()])));
                (1.0, *rate, sum)
            }
        },
        Step::Descent { eta, gradient, costs } => {
            let slope = gradient.chunks(before.weights.width() + 1).nth(unit).unwrap_or_default();
            content.title = text!(if eta.is_some() { "inside.descent" } else { "inside.newton" });
            content.line("math.slope", format!("∇ J = {}", vector(&slope[..slope.len() - 1])));
            content.line("math.cost", fill("J = # → #", costs));
            let mut change = [after.weights.row(unit), &[after.biases[unit]]].concat();
            add_scaled(&mut change, -1.0, &[before.weights.row(unit), &[before.biases[unit]]].concat());
            let is_plain = eta.is_some() && inside.context.experiment.model.params.get("penalty") != "l1";
            if eta.is_none() {
                content.line(
                    "math.update",
                    format!("Δ w = − H^−1 ∇ J = {}", vector(&change[..change.len() - 1])),
                );
            }
            if is_plain { (1.0, -eta.unwrap_or_default(), slope.to_vec()) } else { (1.0, 1.0, change) }
        }
        &Step::Row(row) => {
            content.title = inside.row_name(row);
            content.line("math.net_input", net_input(before, unit, inside.samples.x.row(row)));
            let [old, new] = [before, after].map(|model| vector(model.weights.values()));
            content.line("math.weights", format!("w = {old} → {new}"));
            content.line("math.intercept", fill("b = # → #", &[before.biases[0], after.biases[0]]));
            return content.noted(text!("inside.least_squares_note", count = row + 1));
        }
        _ => return content,
    };

    let times = |factor: f64| if factor == 1.0 { String::new() } else { format!("{} × ", operand(factor)) };
    let (for_bias, for_weights) = direction.split_last().unwrap_or((&0.0, &[]));
    let (old, new) = (vector(before.weights.row(unit)), vector(after.weights.row(unit)));
    if factor == 0.0 && shrink == 1.0 {
        content.line("math.unchanged", format!("w = {new} , b = {}", number(after.biases[unit])));
    } else {
        content.line(
            "math.weights",
            format!("w ← {}{old} + {}{} = {new}", times(shrink), times(factor), vector(for_weights)),
        );
        // Balanced classes leave an intercept that is nothing but rounding.
        let rounding = 1e-13 * extent(after.weights.row(unit).iter().map(|weight| weight.abs())).1;
        let values = [before.biases[unit], factor * for_bias, after.biases[unit]]
            .map(|value| if value.abs() < rounding { 0.0 } else { value });
        content.line("math.intercept", fill("b ← # + #! = #", &values));
    }
    if after.rule == Rule::Value {
        return content;
    }
    let positive = &weights::unit_headings(inside.context, inside.model)[unit].text;
    content.noted(text!("inside.positive", name = positive))
}

/// Returns what the weights are multiplied by, and how much of the row is added to them.
fn explain_row(
    content: &mut Content,
    rule: UpdateRule,
    rate: f64,
    model: &Linear,
    y: f64,
    z: f64,
) -> (f64, f64) {
    let (shrink, template, values) = match rule {
        UpdateRule::Perceptron => {
            let predicted = if z >= 0.0 { 1.0 } else { -1.0 };
            content.line("math.prediction", fill("ŷ = # , y = #", &[predicted, y]));
            (1.0, "η ( y − ŷ ) = # × ( # − #! ) = #", [rate, y, predicted, rate * (y - predicted)])
        }
        UpdateRule::Adaline { shrink } => {
            (shrink, "η ( y − z ) = # × ( # − #! ) = #", [rate, y, z, rate * (y - z)])
        }
        UpdateRule::Margin { shrink } => {
            let (loss, slope) = model.loss.at(y * z);
            content.line("math.margin", fill("m = y z = # , loss = # , − loss′ = #", &[y * z, loss, slope]));
            (shrink, "− η loss′ y = # × # × #! = #", [rate, slope, y, rate * slope * y])
        }
    };
    content.line("math.update", fill(template, &values));
    (shrink, values[3])
}

/// The old boundary as a ghost, and a ring around the rows that moved it.
pub fn overlay(inside: &Inside, after: &Linear, figure: &mut Figure) {
    let Some((_, before)) = inside.context.moment.as_ref().and_then(|moment| moment.latest.as_ref()) else {
        return;
    };
    let Anatomy::Linear(before) = before.anatomy() else { return };
    let unit = featured_unit(inside, before, after);
    for (model, stroke) in
        [(before, Stroke::solid(Ink::Ghost, 4.0)), (after, Stroke::solid(Ink::Accent, 1.8))]
    {
        figure.lines(Field::new(inside, figure, model).line(unit, 0.0), stroke);
    }
    spotlight(inside, unit, figure);
}

/// Rings the rows that the latest step worked on, unless it took them all.
pub fn spotlight(inside: &Inside, unit: usize, figure: &mut Figure) {
    match inside.step() {
        Some(Step::Update { samples, rows, .. })
            if are_plotted(inside, samples) && rows[unit].len() < samples.y.len() =>
        {
            inside.spotlight(figure, &rows[unit]);
        }
        Some(&Step::Row(row)) => inside.spotlight(figure, &[row]),
        _ => {}
    }
}
