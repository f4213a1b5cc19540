//! Inside a linear model: the neuron with its weights, and its loss.

use serde_json::{Value, json};

use super::Inside;
use super::formula::number;
use super::isolines::{Field, leanings};
use crate::figure::{Align, Axis, Figure, Glyph, Ink, Label, Point, Stroke, Swatch, Viewport, fit_text};
use crate::math::{self, sigmoid};
use crate::models::linear::{Linear, Loss, positive_class};
use crate::models::{Predictor, Rule};
use crate::text;
use crate::views::{Action, Content, Dial, scatter};

const MOST_INPUTS: usize = 8;
const ROW_HEIGHT: f64 = 38.0;

pub fn neuron(inside: &Inside, model: &Linear, viewport: Viewport) -> Content {
    let unit = inside.unit(model.units());
    let (weights, bias) = (model.weights.row(unit), model.biases[unit]);
    let heaviest = math::argsort(&weights.iter().map(|weight| -weight.abs()).collect::<Vec<_>>());
    let shown: Vec<usize> =
        (0..weights.len()).filter(|j| heaviest.iter().take(MOST_INPUTS).any(|heavy| heavy == j)).collect();
    let height = ROW_HEIGHT * (shown.len() + 1).max(3) as f64;
    let (mut figure, width) = (Figure::diagram(viewport.with_height(height)), viewport.width);
    let (sum, output) = ([width * 0.72, height / 2.0], [width * 0.9, height / 2.0]);

    let largest = weights[heaviest[0]].abs().max(bias.abs()).max(1e-300);
    let inputs = shown
        .iter()
        .map(|&j| (inside.feature_name(j).to_owned(), inside.row[j], weights[j]))
        .chain([(text!("weights.intercept"), 1.0, bias)]);
    for (i, (name, value, weight)) in inputs.enumerate() {
        let start = [width * 0.37, height * (i as f64 + 0.5) / (shown.len() + 1) as f64];
        let bend = [width * 0.6, start[1]];
        figure.line(
            vec![start, bend, sum],
            Stroke::solid(
                if weight < 0.0 { Ink::Danger } else { Ink::Accent },
                0.7 + 3.5 * weight.abs() / largest,
            ),
        );
        figure.points(vec![start], Glyph::dot(Ink::Muted, 4.0));
        figure.label(Label::new(start, fit_text(&name, start[0] - 10.0), Align::Right).moved(-9.0, -7.0));
        figure.label(Label::new(start, number(value), Align::Right).moved(-9.0, 7.0).inked(Ink::Muted));
        figure.label(Label::new(start, format!("× {}", number(weight)), Align::Left).moved(9.0, -10.0));
    }
    let scores = model.scores(&math::Matrix::from_rows(&[&inside.row]));
    let (z, mut winner) = (scores.row(0)[unit], inside.class(model.rule.winner(scores.row(0))).clone());
    if model.rule == Rule::Value {
        winner.name = format!("ŷ = {}", number(z));
    }
    figure.line(vec![sum, output], Stroke::solid(Ink::Muted, 1.5));
    figure.points(vec![sum], Glyph::dot(Ink::Faint, 16.0));
    figure.points(vec![output], Glyph::of_class(winner.style, 8.0));
    figure.label(Label::new(sum, "Σ".into(), Align::Centre));
    figure.label(
        Label::new([width * 0.85, sum[1]], format!("z = {}", number(z)), Align::Centre).moved(0.0, -24.0),
    );
    figure.label(Label::new(output, fit_text(&winner.name, width * 0.2), Align::Centre).moved(0.0, 22.0));
    if model.units() > 1 {
        figure.label(
            Label::new(output, text!("inside.highest"), Align::Centre).moved(0.0, 36.0).inked(Ink::Muted),
        );
    }

    let summary = text!(
        "inside.neuron_summary",
        weights = text::list(weights.iter().map(|&weight| number(weight))),
        z = number(z),
        name = winner.name
    );
    let note = text!(
        match (inside.has_starting_weights(), shown.len() < weights.len()) {
            (false, _) => "inside.solved_note",
            (_, true) => "inside.neuron_note_some",
            _ => "inside.neuron_note",
        },
        count = shown.len()
    );
    let content =
        Content::new(text!(&format!("weights.{}", inside.context.experiment.units())), figure, summary)
            .noted(note);
    Content {
        menus: Vec::from_iter(inside.unit_menu()),
        dials: if inside.has_starting_weights() { dials(inside, model, unit) } else { Vec::new() },
        buttons: buttons(inside),
        ..content
    }
}

/// The two weights that belong to the plot's axes, or else the first two that are not for a constant.
pub fn plotted_weights(inside: &Inside) -> Vec<usize> {
    let (plot, x) = (inside.plot, &inside.samples.x);
    let sources = if plot.space.is_prepared {
        Some((0..x.width()).collect())
    } else {
        inside.trial.stage.preparation.sources()
    };
    let own = |axis: Option<usize>| sources.as_ref()?.iter().position(|&source| Some(source) == axis);
    match [own(Some(plot.x_feature)), own(plot.y_feature)] {
        [Some(a), Some(b)] => vec![a, b],
        _ => (0..x.width()).filter(|&j| x.column(j).any(|value| value != x.row(0)[j])).take(2).collect(),
    }
}

/// Moving a weight makes the present weights, with that change, the start of training.
fn dials(inside: &Inside, model: &Linear, unit: usize) -> Vec<Dial> {
    let start = json!({ "model": { "coef_init": Value::from(&model.weights), "intercept_init": model.biases }, "display": { "position": 0 } });
    let dial = |label: String, value: f64, place: String| {
        let reach = if value.abs() <= 3.0 { 3.0 } else { libm::pow(10.0, libm::log10(value.abs()).ceil()) };
        Dial::new(label, value, (-reach, reach), start.clone(), &place)
    };
    let weights = plotted_weights(inside).into_iter().map(|j| {
        dial(
            inside.feature_name(j).into(),
            model.weights.row(unit)[j],
            format!("/model/coef_init/{unit}/{j}"),
        )
    });
    weights
        .chain([dial(
            text!("weights.intercept"),
            model.biases[unit],
            format!("/model/intercept_init/{unit}"),
        )])
        .collect()
}

fn buttons(inside: &Inside) -> Vec<Action> {
    let (experiment, plot) = (&inside.context.experiment, inside.plot);
    let mut buttons = Vec::new();
    if inside.model.is_online && !plot.space.is_prepared {
        let row: Value = plot
            .row_at(inside.point)
            .values()
            .iter()
            .enumerate()
            .map(|(j, &value)| plot.feature(j).cell(value))
            .collect();
        let with = |key: &str, item: Value| -> Value {
            experiment
                .online
                .iter()
                .filter_map(|rows| rows.get(key).as_array())
                .flatten()
                .cloned()
                .chain([item])
                .collect()
        };
        for class in (0..inside.samples.classes.min(6)).map(|class| inside.class(class)) {
            let patch = json!({ "online": { "x": with("x", row.clone()), "y": with("y", class.label.clone()) }, "display": { "position": 1e15 } });
            buttons.push(Action::new(text!("inside.feed", name = class.name), patch));
        }
    }
    buttons.extend(
        experiment
            .online
            .is_some()
            .then(|| Action::replace(text!("remedy.forget_fed"), "online", Value::Null)),
    );
    let is_set = !experiment.model.params.get("coef_init").is_null();
    buttons.extend(is_set.then(crate::views::remedies::forget_start));
    buttons
}

/// With softmax, a unit competes with the others' scores, and that shifts its own.
pub fn rivalry(model: &Linear, unit: usize, x: &[f64]) -> f64 {
    let rivals = (0..model.units()).filter(|&other| other != unit && model.rule == Rule::Softmax);
    rivals.map(|other| model.net_input(other, x)).reduce(|a, b| a + math::softplus(b - a)).unwrap_or(0.0)
}

/// The loss against the score, for rows of each side, with the training rows on it.
pub fn loss(inside: &Inside, model: &Linear, viewport: Viewport) -> Content {
    let (unit, samples, is_log) = (inside.unit(model.units()), inside.samples, model.loss == Loss::Log);
    let rows = scatter::thin((0..samples.y.len()).collect(), &samples.y, 400);
    let z = |row: usize| model.net_input(unit, samples.x.row(row)) - rivalry(model, unit, samples.x.row(row));
    let y = |row: usize| model.target(unit, samples.y[row]);
    let reach = math::extent(rows.iter().map(|&row| z(row).abs())).1.clamp(1e-9, 1e100) * 1.05;
    let reach = if is_log { reach.max(4.0) } else { reach };
    let highest = math::extent(rows.iter().map(|&row| model.loss.at(y(row) * z(row)).0))
        .1
        .max(model.loss.at(-reach.min(2.0) / 2.0).0);
    // The sigmoid has a panel of its own, one unit high, above the losses.
    let (top, lifted) = (text::round(highest.min(1e200) * 1.15, 2), |z: f64| 1.25 + 0.75 * sigmoid(z));
    let marks = [
        (0.0, "0".into()),
        (0.5, number(top / 2.0)),
        (1.0, number(top)),
        (1.25, "p = 0".into()),
        (2.0, "p = 1".into()),
    ];
    let y_axis = Axis::linear(text!("quantity.loss"), -0.06, if is_log { 2.06 } else { 1.04 })
        .with_ticks(crate::figure::Ticks::Named(marks[..if is_log { 5 } else { 3 }].to_vec()));
    let mut figure = Figure::new(viewport, Axis::linear(text!("quantity.score"), -reach, reach), y_axis);

    let curve = |height: &dyn Fn(f64) -> f64| -> Vec<Point> {
        (-100..=100)
            .map(|i| f64::from(i) * reach / 100.0)
            .map(|z| [z, height(z)])
            .filter(|point| is_log || point[1] < 1e9)
            .collect()
    };
    let positive = &inside.class(positive_class(unit, model.units())).name;
    for (side, stroke, label) in [
        (1.0, Stroke::solid(Ink::Accent, 1.6), positive.clone()),
        (-1.0, Stroke::dashed(Ink::Muted, 1.4), text!("inside.not", name = positive)),
    ] {
        figure.line(
            curve(&|z| {
                Some(model.loss.at(side * z).0 / top).filter(|&height| height <= 1.05).unwrap_or(f64::NAN)
            }),
            stroke,
        );
        figure.key(Swatch::Line(stroke), text!("inside.loss_if", name = label));
    }
    let labels: Vec<usize> = samples.y.iter().map(|&class| inside.model.classes[class]).collect();
    scatter::add_markers(&mut figure, &rows, &labels, inside.context.classes(), 3.0, &|row| {
        [z(row), model.loss.at(y(row) * z(row)).0 / top]
    });
    if is_log {
        figure.line(curve(&lifted), Stroke::solid(Ink::Text, 1.4));
        scatter::add_markers(&mut figure, &rows, &labels, inside.context.classes(), 3.0, &|row| {
            [z(row), lifted(z(row))]
        });
    }
    figure.vertical_rule(
        model.net_input(unit, &inside.row) - rivalry(model, unit, &inside.row),
        Stroke::solid(Ink::Text, 1.0),
    );
    let note = text!(if is_log { "inside.sigmoid_note" } else { "inside.loss_note" });
    Content {
        menus: Vec::from_iter(inside.unit_menu()),
        ..Content::new(text!("inside.loss_title"), figure, note.clone()).noted(note)
    }
}

/// Each unit's own boundary, and the chosen unit's weight vector, which points the way that its score rises.
pub fn overlay(inside: &Inside, model: &Linear, figure: &mut Figure) {
    let (field, chosen) = (Field::new(inside, figure, model), inside.unit(model.units()));
    for unit in (0..model.units()).filter(|_| model.units() > 1) {
        figure.lines(
            field.line(unit, 0.0),
            Stroke::solid(Ink::Class(inside.class(unit).style), if unit == chosen { 2.2 } else { 1.0 }),
        );
    }
    let (area, crossings) = (figure.area(), field.line(chosen, 0.0));
    let centrality = |segment: &Vec<Point>| {
        -(figure.x.share(segment[0][0]) - 0.5).abs() - (figure.y.share(segment[0][1]) - 0.5).abs()
    };
    let Some(&[x, y]) = crossings
        .get(math::argmax(&crossings.iter().map(centrality).collect::<Vec<_>>()))
        .map(|segment| &segment[0])
    else {
        return;
    };
    let pixel = [figure.x.span() / area.width, figure.y.span() / area.height];
    let scores = leanings(inside, model, &[[x, y], [x + pixel[0], y], [x, y + pixel[1]]]);
    let angle = libm::atan2(
        scores.row(2)[chosen] - scores.row(0)[chosen],
        scores.row(1)[chosen] - scores.row(0)[chosen],
    );
    let at = |length: f64, turn: f64| {
        [x + length * libm::cos(angle + turn) * pixel[0], y + length * libm::sin(angle + turn) * pixel[1]]
    };
    figure.lines(
        vec![vec![[x, y], at(50.0, 0.0)], vec![at(42.0, 0.12), at(50.0, 0.0), at(42.0, -0.12)]],
        Stroke::solid(Ink::Text, 2.0),
    );
    figure.label(Label::new(at(60.0, 0.0), "w".into(), Align::Centre));
}
