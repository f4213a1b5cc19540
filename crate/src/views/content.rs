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
    /// A second line says what to click or drag, and is left out where the author has hidden that control.
    pub note: String,
    pub sheets: Vec<Sheet>,
    /// The figure's data, if it was asked for.
    pub listing: Option<Sheet>,
    pub spots: Vec<Spot>,
    pub menus: Vec<Menu>,
    pub buttons: Vec<Action>,
    pub dials: Vec<Dial>,
    pub lists: Vec<List>,
    /// Parts of the figure that all show one window of the plot: left, right, bottom and top.
    pub panes: Option<(Vec<Area>, [f64; 4])>,
    /// A study's key in the Report, and what belongs there.
    #[cfg_attr(feature = "typescript", ts(type = "[string, unknown] | null"))]
    pub finding: Option<(&'static str, Value)>,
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
    /// A JSON merge patch (RFC 7386), except that a `model` with a `type` replaces the old one whole.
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
    pub is_whole: bool,
    /// Places on the figure, in CSS pixels, with their values. Dragging there picks the nearest.
    pub track: Vec<(Point, f64)>,
}

/// A box of numbers. Typing in it applies the patch, with them in place of the string "#".
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct List {
    pub action: Action,
    pub values: Vec<f64>,
}

impl Dial {
    /// `place` is a JSON pointer into the patch.
    pub fn new(label: String, value: f64, range: (f64, f64), mut patch: Value, place: &str) -> Self {
        patch.pointer_mut(place).into_iter().for_each(|hole| *hole = "#".into());
        Self { action: Action::new(label, patch), value, range, is_whole: false, track: Vec::new() }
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
    /// What a click on it does.
    pub action: Option<Action>,
    /// For the heading that the rows are sorted by: `ascending` or `descending`.
    pub sorted: Option<&'static str>,
}

impl Sheet {
    /// From the messages that head its columns. An empty key leaves a heading blank.
    pub fn headed(keys: &[&str]) -> Self {
        let heading = |key: &&str| Cell::new(if key.is_empty() { String::new() } else { text!(key) });
        Self { caption: String::new(), rows: vec![keys.iter().map(heading).collect()] }
    }

    /// Returns the new row.
    pub fn add(&mut self, heading: Cell, texts: &[String]) -> &mut [Cell] {
        self.rows.push([heading].into_iter().chain(texts.iter().cloned().map(Cell::new)).collect());
        self.rows.last_mut().map(Vec::as_mut_slice).unwrap_or_default()
    }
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
        Self { marker: Some(class.style), ..Self::new(class.name.clone()) }
    }

    pub fn acting(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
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

    pub fn finding(self, key: &'static str, found: Value) -> Self {
        Self { finding: Some((key, found)), ..self }
    }

    pub fn noted(self, note: String) -> Self {
        Self { note, ..self }
    }
}
