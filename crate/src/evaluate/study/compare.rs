//! Several models on the same rows and folds, and perhaps on other data sets too.

use serde_json::Value;

use super::{Measure, Scores, Study, best, folds};
use crate::data::Task;
use crate::error::{Error, Result};
use crate::experiment::Experiment;
use crate::experiment::studies::{COMPARE, DATA_SETS, MODELS};
use crate::metrics::PairedTest;
use crate::models::{self, attributes};
use crate::params::{Choice, object};
use crate::{data, error, limits, text};

pub struct Comparison {
    task: Task,
    /// The Experiment's own first. Each comes with its place in `listed`.
    pub rivals: Vec<(Experiment, Option<usize>)>,
    /// The other models, as they were given.
    pub listed: Vec<Value>,
    /// Built-in data sets, to use in place of the Experiment's.
    pub data_sets: Vec<Value>,
}

/// An object without one of its keys, and that key's value.
fn detach(given: &Value, key: &str) -> Result<(Value, Option<Value>)> {
    let mut rest = object(given)?.clone();
    let detached = rest.remove(key);
    Ok((rest.into(), detached))
}

impl Comparison {
    /// Without a list, the rivals are every other model for the task.
    pub fn new(study: &Study) -> Result<Self> {
        let (params, own) = (study.experiment.study(COMPARE), study.experiment);
        let task = own.wanted.task;
        let others = models::MODELS
            .iter()
            .filter(|model| model.method.task == task && model.name != own.model.component.name);
        let listed = params
            .list(&MODELS)
            .map_or_else(|| others.map(|model| models::first_look(model.name)).collect(), <[_]>::to_vec);
        let data_sets = params.list(&DATA_SETS).unwrap_or_default().to_vec();
        for (param, count, limit) in
            [(MODELS, listed.len(), limits::RIVALS), (DATA_SETS, data_sets.len(), limits::DATA_SETS)]
        {
            if count > limit {
                return Err(error!(param.name, "error.too_long_list", limit = limit).within(COMPARE));
            }
        }
        for (i, given) in data_sets.iter().enumerate() {
            let checked = detach(given, "features")
                .and_then(|(source, _)| Choice::parse(data::SOURCES, "name", &source));
            checked.map_err(|error| error.within(&format!("compare.data[{i}]")))?;
        }

        let mut rivals = vec![(own.clone(), None)];
        for (i, given) in listed.iter().enumerate() {
            let field = |error: Error| Error {
                field: error.field.trim_start_matches("model").trim_start_matches('.').into(),
                ..error
            };
            let rival = Self::rival(own, given)
                .map_err(|error| field(error).within(&format!("compare.models[{i}]")))?;
            if rivals.iter().all(|(other, _)| other.plan() != rival.plan()) {
                rivals.push((rival, Some(i)));
            }
        }
        Ok(Self { task, rivals, listed, data_sets })
    }

    fn rival(own: &Experiment, given: &Value) -> Result<Experiment> {
        let ((model, steps), mut plan) = (detach(given, "steps")?, own.plan());
        if models::parse(&model)?.method().task != own.wanted.task {
            let task = text!(&format!("task.{}", own.wanted.task.name()));
            return Err(error!(
                "type",
                "error.other_task",
                name = model["type"].as_str().unwrap_or_default(),
                task = task
            ));
        }
        // A threshold is in its own model's units.
        if model["type"] != own.model.component.name {
            plan["threshold"] = Value::Null;
        }
        plan["model"] = model;
        steps.into_iter().for_each(|steps| plan["steps"] = steps);
        Experiment::parse(&plan)
    }

    /// Every rival on the first data set, then on the next.
    pub fn plans(&self) -> Vec<Value> {
        let own: Vec<Value> = self.rivals.iter().map(|(rival, _)| rival.plan()).collect();
        let mut plans = Vec::new();
        for (source, features) in self.data_sets.iter().filter_map(|given| detach(given, "features").ok()) {
            for mut plan in own.iter().cloned() {
                (plan["data"], plan["features"]) = (source.clone(), features.clone().into());
                for key in ["classes", "target", "threshold"] {
                    plan[key] = Value::Null;
                }
                plans.push(plan);
            }
        }
        if plans.is_empty() { own } else { plans }
    }

    pub fn jobs(&self) -> Vec<Value> {
        self.plans().into_iter().map(|plan| folds::job(plan, None, false)).collect()
    }

    /// A rival's scores against those of the best one on the same data set.
    pub fn test(all: &[Scores], rival: usize) -> Option<PairedTest> {
        let (leader, own) = (&all[best(all)?], &all[rival]);
        own.mean(Measure::Score)
            .is_finite()
            .then(|| PairedTest::new(&leader.each(Measure::Score), &own.each(Measure::Score)))
    }

    pub fn report(&self, all: &[Scores]) -> Value {
        let table = |all: &[Scores]| {
            let row = |(i, (rival, _)): (usize, &(Experiment, _))| {
                let (mut row, test) = (all[i].report(self.task), Self::test(all, i));
                row["model"] = rival.model.params.to_json();
                (row["t"], row["p"]) =
                    (test.as_ref().map(|test| test.t).into(), test.map(|test| test.p).into());
                row
            };
            Value::from(attributes([
                ("models", self.rivals.iter().enumerate().map(row).collect()),
                ("best_index", best(all).into()),
            ]))
        };
        match self.data_sets.is_empty() {
            true => table(all),
            false => attributes([("data", all.chunks(self.rivals.len()).map(table).collect())]).into(),
        }
    }
}
