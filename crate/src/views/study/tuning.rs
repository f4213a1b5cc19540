//! The controls that the validation curve and the grid share: which parameters to search, and over what.

use serde_json::{Value, json};

use crate::evaluate::study::{Knob, Search};
use crate::models::attributes;
use crate::text;
use crate::views::{Action, Content, Context, List, Menu};

/// Makes a cell's settings the Experiment's.
pub fn apply(context: &Context, search: &Search, cell: usize, label: String) -> Action {
    let (mut plan, mut patch) = (context.experiment.plan(), Value::Null);
    for (knob, value) in search.settings(cell) {
        knob.turn(&mut plan, value);
        if knob.name.starts_with("steps.") {
            patch["steps"] = plan["steps"].clone()
        } else {
            patch["model"][knob.param.name] = value.clone()
        }
    }
    Action::new(label, patch)
}

/// Such as "C = 10, gamma = 0.1".
pub fn spell_cell(search: &Search, cell: usize) -> String {
    text::list(
        search
            .settings(cell)
            .into_iter()
            .map(|(knob, value)| format!("{} = {}", knob.param.name, knob.spell(value))),
    )
}

pub fn title(knob: &Knob) -> String {
    format!("{} ({})", knob.label, knob.param.name)
}

/// A menu for each of `slots` parameters, and a box for the values of each.
pub fn add_controls(content: &mut Content, name: &str, search: &Search, slots: usize) {
    let mut grid = Value::Null;
    search.knobs.iter().for_each(|knob| grid[&knob.name] = knob.values.clone().into());
    let patch = |grid: Value| Value::from(attributes([(name, json!({ "param_grid": grid }))]));

    for slot in 0..slots.min(search.choices.len()) {
        let own = search.knobs.get(slot);
        let swap = |other: Option<&Knob>| {
            let mut grid = grid.clone();
            own.into_iter().for_each(|own| grid[&own.name] = Value::Null);
            other.into_iter().for_each(|other| grid[&other.name] = json!([]));
            Action::new(other.map_or_else(|| text!("study.no_second"), title), patch(grid))
        };
        let is_free = |other: &&Knob| search.knobs.iter().all(|taken| taken.name != other.name);
        let mut options = vec![Action::new(own.map_or_else(|| text!("study.no_second"), title), json!({}))];
        options.extend(search.choices.iter().filter(is_free).map(|other| swap(Some(other))));
        options.extend((search.knobs.len() > 1).then(|| swap(None)));
        content.menus.push(Menu { label: text!("study.parameter", number = slot + 1), options, chosen: 0 });
    }
    for knob in search.knobs.iter().filter(|knob| knob.is_numeric()) {
        let mut grid = grid.clone();
        grid[&knob.name] = "#".into();
        let action = Action::new(text!("study.values", name = knob.param.name), patch(grid));
        content.lists.push(List { action, values: knob.values.iter().filter_map(Value::as_f64).collect() });
    }
}
