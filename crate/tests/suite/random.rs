//! Seeded random Experiments: any data, steps, model, study and display, with the awkward ones made likely.

use separatrix::math::RandomState;
use separatrix::params::{Accepts, Component, Numbers, Param};
use separatrix::{data, models, steps, views};
use serde_json::{Value, json};

/// Parameters that only make the work longer stay under this.
const MOST_WORK: usize = 12;

struct Dice(RandomState);

impl Dice {
    fn one_in(&mut self, count: usize) -> bool {
        self.0.below(count) == 0
    }

    fn among<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len())].clone()
    }

    fn value(&mut self, param: &Param) -> Value {
        if !param.words.is_empty() && (param.accepts == Accepts::WordsOnly || self.one_in(3)) {
            return self.among(param.words).into();
        }
        match param.accepts {
            Accepts::Flag => self.one_in(2).into(),
            Accepts::Number { kind: Numbers::Whole, min, max } => {
                let most = self.0.below(MOST_WORK) + 1;
                json!((min + self.0.below(most) as f64).min(max) as u64)
            }
            Accepts::Number { kind: Numbers::Share, .. } => {
                self.among(&[0.01, 0.3, 0.5, 0.99, 1.0, 2.0]).into()
            }
            Accepts::Number { min, max, .. } => {
                self.among(&[min, max, 0.01, 0.5, 1.0, 3.0]).clamp(min, max).into()
            }
            Accepts::Columns => json!([self.0.below(2)]),
            Accepts::Model => self.component("type", models::MODELS),
            _ => param.default.into(),
        }
    }

    fn settings(&mut self, params: &[Param]) -> Value {
        let mut settings = json!({});
        for param in params {
            let is_long =
                ["max_iter", "n_iter", "n_estimators", "n_clusters", "n_neighbors"].contains(&param.name);
            if is_long || self.one_in(3) {
                settings[param.name] = self.value(param);
            }
        }
        settings
    }

    fn component<M>(&mut self, tag: &str, registry: &[&Component<M>]) -> Value {
        let component = self.among(registry);
        let mut chosen = self.settings(component.params);
        chosen[tag] = component.name.into();
        chosen
    }

    fn column(&mut self, rows: usize) -> Vec<Value> {
        let (kind, has_gaps) = (self.0.below(16), self.one_in(8));
        let cell = |row: usize| match (kind, self.0.normal()) {
            _ if has_gaps && self.one_in(3) => Value::Null,
            (0, _) => 7.into(),
            (1, _) => 0.into(),
            (2, _) => (row % 2).into(),
            (3, noise) => (noise * 1e29).into(),
            (4, noise) => (noise * 1e-300).into(),
            (5, noise) => (1e12 + noise / 1e3).into(),
            (6, noise) => (if row == 0 { 1e30 } else { noise }).into(),
            (7, _) => self.among(&["a", "b", "<c>"]).into(),
            (_, noise) => (noise + (row % 3) as f64).into(),
        };
        (0..rows).map(cell).collect()
    }

    fn table(&mut self) -> Value {
        let (rows, kind) = (self.among(&[0, 1, 2, 3, 5, 12, 12, 24, 24, 40, 40, 40]), self.0.below(8));
        let columns: Vec<Vec<Value>> = (0..self.among(&[1, 2, 2, 3, 5])).map(|_| self.column(rows)).collect();
        let copies = self.among(&[1, 1, 1, 4, 100]);
        let x: Vec<Vec<Value>> =
            (0..rows).map(|i| columns.iter().map(|column| column[i / copies].clone()).collect()).collect();
        let y: Vec<Value> = match kind {
            0 => (0..rows).map(|i| u8::from(i == 0).into()).collect(),
            1 => (0..rows).map(Value::from).collect(),
            2 | 3 => self.column(rows),
            _ => (0..rows).map(|i| (i % (2 + kind % 2)).into()).collect(),
        };
        json!({ "x": x, "y": y })
    }
}

pub fn experiment(seed: u32) -> Value {
    let dice = &mut Dice(RandomState::new(seed));
    let mut given =
        json!({ "version": 1, "model": dice.component("type", models::MODELS), "data": dice.table() });
    if dice.one_in(4) {
        given["data"] = dice.component("name", data::SOURCES);
        given["features"] = json!([0, 1, 2][..dice.among(&[1, 2, 2, 3])]);
    }
    given["steps"] =
        (0..dice.among(&[0, 0, 1, 1, 2, 3])).map(|_| dice.component("type", steps::STEPS)).collect();
    given["display"] = dice.settings(views::DISPLAY_PARAMS);
    (given["display"]["axes"], given["display"]["resamples"]) = (Value::Null, 3.into());
    let window =
        dice.among(&[[-1e30, 1e30, -1e30, 1e30], [1.0, 1.000_000_1, 0.0, 1e-200], [-3.0, 3.0, -3.0, 3.0]]);
    for (key, odds, value) in [
        ("split", 2, dice.settings(data::split::SPLIT_PARAMS)),
        ("cross_validation", 5, json!({ "n_splits": 2 + dice.0.below(2) })),
        ("threshold", 10, json!({ "value": dice.among(&[-1e300, 0.0, 0.3, 1.0]) })),
        ("target", 25, json!(0)),
        ("roc", 10, json!({})),
        ("learning_curve", 10, json!({ "train_sizes": [0.1, 1] })),
        ("compare", 8, json!({ "models": [] })),
        ("window", 6, json!(window)),
        ("point", 4, json!([window[0], window[3]])),
        ("position", 3, json!(dice.0.below(30))),
        ("tables", 6, views::VIEWS.iter().map(|(name, _)| *name).collect()),
    ] {
        let is_shown = views::DISPLAY_PARAMS.iter().any(|param| param.name == key) && key != "roc";
        if dice.one_in(odds) {
            *if is_shown { &mut given["display"][key] } else { &mut given[key] } = value;
        }
    }
    given
}
