//! What a view produces.

use serde::Serialize;
use serde_json::Value;

use crate::figure::{Area, Figure, Point};
use crate::text;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Content {
    pub title: String,
    #[serde(skip)]
    pub figure: Option<Figure>,
    /// The figure in words, for those who cannot see it.
    pub summary: String,
    /// A line of explanation below it.
    pub note: String,
    pub sheets: Vec<Sheet>,
    pub spots: Vec<Spot>,
    pub menus: Vec<Menu>,
    pub buttons: Vec<Action>,
    pub dials: Vec<Dial>,
    /// Lines of arithmetic: what each works out, and its formula.
    pub math: Vec<(String, String)>,
    /// A question to the engine whose answer can be saved as a file.
    pub download: Option<&'static str>,
}

/// A change to the Experiment that is offered to the user.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Action {
    pub label: String,
    /// A JSON merge patch (RFC 7386).
    #[cfg_attr(feature = "typescript", ts(type = "object"))]
    pub patch: Value,
}

/// A part of a figure that can be clicked.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Spot {
    pub area: Area,
    pub action: Action,
}

/// A slider. Moving it applies the patch, with its value in place of the string "#".
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Dial {
    pub action: Action,
    pub value: f64,
    pub range: (f64, f64),
}

impl Dial {
    /// `place` is a JSON pointer into the patch.
    pub fn new(label: String, value: f64, range: (f64, f64), mut patch: Value, place: &str) -> Self {
        patch.pointer_mut(place).into_iter().for_each(|hole| *hole = "#".into());
        Self { action: Action::new(label, patch), value, range }
    }
}

impl Menu {
    /// For a key of `display`. Each word's label is the message `{family}.{word}`.
    pub fn of_words(family: &str, key: &str, words: &[&str], chosen: usize) -> Self {
        let option =
            |word: &&str| Action::set(text!(&format!("{family}.{word}")), "display", key, (*word).into());
        Self { label: text!(&format!("{family}.way")), options: words.iter().map(option).collect(), chosen }
    }
}

/// Alternatives, of which one is in force.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Menu {
    pub label: String,
    pub options: Vec<Action>,
    pub chosen: usize,
}

/// A table. The first row and the first column are headings.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sheet {
    pub caption: String,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    pub text: String,
    /// The style of the class that it names.
    pub marker: Option<usize>,
    /// How strongly to tint it: up to 1 with the accent, or down to -1 as a warning.
    pub heat: f64,
}

impl Action {
    pub fn new(label: String, patch: Value) -> Self {
        Self { label, patch }
    }

    /// Sets one key of one section, such as `model`.
    pub fn set(label: String, section: &str, key: &str, value: Value) -> Self {
        Self::new(label, one_key(section, one_key(key, value)))
    }

    pub fn replace(label: String, section: &str, value: Value) -> Self {
        Self::new(label, one_key(section, value))
    }
}

fn one_key(key: &str, value: Value) -> Value {
    Value::Object(crate::models::attributes([(key, value)]))
}

impl Spot {
    pub fn new(figure: &Figure, from: Point, to: Point, action: Action) -> Self {
        let project = figure.projection();
        let ([x0, y0], [x1, y1]) = (project(from), project(to));
        Self {
            area: Area { left: x0.min(x1), top: y0.min(y1), width: (x1 - x0).abs(), height: (y1 - y0).abs() },
            action,
        }
    }

    /// Upright strips that share out the plot between these rising x values.
    pub fn strips(figure: &Figure, xs: &[f64], action: &dyn Fn(usize) -> Action) -> Vec<Self> {
        let edge = |i: usize| match i {
            0 => figure.x.start(),
            _ if i == xs.len() => figure.x.end(),
            _ => figure.x.value(figure.x.share(xs[i - 1]).midpoint(figure.x.share(xs[i]))),
        };
        (0..xs.len())
            .map(|i| Self::new(figure, [edge(i), figure.y.start()], [edge(i + 1), figure.y.end()], action(i)))
            .collect()
    }
}

impl Cell {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn of_class(class: &crate::data::Class) -> Self {
        Self { text: class.name.clone(), marker: Some(class.style), heat: 0.0 }
    }

    pub fn heated(self, heat: f64) -> Self {
        Self { heat: if heat.is_finite() { heat } else { 0.0 }, ..self }
    }
}

impl Content {
    pub fn new(title: String, figure: Figure, summary: String) -> Self {
        Self { title, figure: Some(figure), summary, ..Self::default() }
    }

    pub fn line(&mut self, key: &str, formula: String) {
        self.math.push((text!(key), formula));
    }

    pub fn noted(self, note: String) -> Self {
        Self { note, ..self }
    }
}
