//! Grid search, and the validation curve, which is a search over one parameter that scores the fitted rows too.

use serde_json::Value;

use super::{Knob, Measure, Scores, Study, best, folds};
use crate::error::Result;
use crate::experiment::studies::{GRID, GRID_SEARCH};
use crate::models::attributes;
use crate::{error, limits};

pub struct Search {
    /// In the order of their names. The last varies fastest.
    pub knobs: Vec<Knob>,
    /// Those that could be searched.
    pub choices: Vec<Knob>,
    pub jobs: Vec<Value>,
}

impl Search {
    pub fn new(study: &Study, name: &str) -> Result<Self> {
        let is_grid = name == GRID_SEARCH;
        let (most_knobs, most_values) = if is_grid { (2, 8) } else { (1, 20) };
        let all = Knob::all(study, most_values);
        let choices: Vec<Knob> = all
            .iter()
            .filter(|knob| knob.values.len() > 1 && (is_grid || knob.is_numeric()))
            .cloned()
            .collect();

        let field = format!("{name}.{}", GRID.name);
        let mut grid = study.experiment.study(name).get(GRID.name).as_object().cloned().unwrap_or_default();
        if grid.is_empty() {
            for knob in
                choices.iter().enumerate().filter(|(i, knob)| *i == 0 || !knob.param.rare).take(most_knobs)
            {
                grid.insert(knob.1.name.clone(), Value::Array(Vec::new()));
            }
        }
        if grid.is_empty() {
            return Err(error!(&field, "error.nothing_to_tune"));
        } else if grid.len() > most_knobs {
            return Err(error!(&field, "error.too_many_parameters", limit = most_knobs));
        }
        let find = |(key, values): (&String, &Value)| {
            Knob::find(&all, key, values).map_err(|error| error.within(&format!("{field}.{key}")))
        };
        let mut search =
            Self { knobs: grid.iter().map(find).collect::<Result<_>>()?, choices, jobs: Vec::new() };

        let cells: usize = search.knobs.iter().map(|knob| knob.values.len()).product();
        if cells > limits::GRID_CELLS {
            return Err(error!(
                &field,
                "error.too_many_grid_cells",
                count = cells,
                limit = limits::GRID_CELLS
            ));
        }
        let own = study.experiment.plan();
        for cell in 0..cells {
            let mut plan = own.clone();
            search.settings(cell).into_iter().for_each(|(knob, value)| knob.turn(&mut plan, value));
            search.jobs.push(folds::job(plan, None, !is_grid));
        }
        Ok(search)
    }

    pub fn settings(&self, mut cell: usize) -> Vec<(&Knob, &Value)> {
        let mut settings = Vec::new();
        for knob in self.knobs.iter().rev() {
            settings.insert(0, (knob, &knob.values[cell % knob.values.len()]));
            cell /= knob.values.len();
        }
        settings
    }

    pub fn report(&self, all: &[Scores]) -> Value {
        let params = |cell: usize| {
            let mut params = Value::Null;
            self.settings(cell).into_iter().for_each(|(knob, value)| params[&knob.name] = value.clone());
            params
        };
        let best = best(all).unwrap_or(0);
        let mut report = attributes([
            ("params", (0..all.len()).map(params).collect()),
            ("best_index", best.into()),
            ("best_params", params(best)),
            ("best_score", all[best].mean(Measure::Score).into()),
        ]);
        report.extend(folds::tables(all));
        report.into()
    }
}
