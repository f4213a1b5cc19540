//! What a script is written about: an Experiment with its rows chosen and its steps fitted.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use super::syntax::string;
use crate::data::{self, Buffer, Dataset, Feature, Selection, Task};
use crate::error::Result;
use crate::evaluate::{Setup, Stage};
use crate::experiment::{self, Experiment};
use crate::pace;
use crate::pipeline::{Prepared, is_complete};

#[derive(Clone)]
pub struct Subject {
    pub json: Rc<Value>,
    pub experiment: Experiment,
    pub data: Rc<Dataset>,
    pub stage: Rc<Stage>,
    /// What the script calls the chosen features.
    pub names: Vec<String>,
}

impl Subject {
    /// The model is checked but not trained: nothing in the script depends on what it learns.
    pub fn new(experiment_json: &str, buffers: &[Buffer]) -> Result<Self> {
        let json = experiment::parse_json(experiment_json)?;
        let experiment = Experiment::parse(&json)?;
        let data = data::load(&json["data"], buffers)?;
        let setup = pace::finish(Setup::new(&data, &experiment))?;
        let stage = pace::finish(Stage::new(Rc::new(setup), &experiment))?;
        stage.preparation.training.start(&experiment.model).map_err(|error| error.within("model"))?;

        // scikit-learn refuses a table with two columns of one name, even if a step made the second.
        let is_clash = json["data"]["name"].is_null()
            && (0..=experiment.steps.len()).any(|steps| repeats_a_name(stage.features_after(steps)));
        let name =
            |(j, feature): (usize, &Feature)| if is_clash { format!("x{j}") } else { feature.name.clone() };
        let names = stage.features_after(0).iter().enumerate().map(name).collect();
        Ok(Self { json: Rc::new(json), experiment, data: Rc::new(data), stage: Rc::new(stage), names })
    }

    /// The same rows with other steps or another model. None if those cannot be fitted, or would choose other rows.
    pub fn variant(&self, plan: &Value) -> Option<Self> {
        let experiment = Experiment::parse(plan).ok()?;
        let stage = if plan["steps"] == self.experiment.plan()["steps"] {
            self.stage.clone()
        } else {
            let setup = pace::finish(Setup::new(&self.data, &experiment)).ok()?;
            (setup.selection.rows == self.selection().rows).then_some(())?;
            Rc::new(pace::finish(Stage::new(Rc::new(setup), &experiment)).ok()?)
        };
        stage.start(&experiment).ok()?;
        Some(Self { experiment, stage, ..self.clone() })
    }

    /// The training rows and their answers, as arguments.
    pub fn training(&self) -> &'static str {
        if self.has_test_rows() { "X_train, y_train" } else { "X, y" }
    }

    pub fn selection(&self) -> &Selection {
        &self.stage.setup.selection
    }

    pub fn task(&self) -> Task {
        self.selection().task
    }

    /// The column that a regression predicts and what the script calls it, unless that is the label.
    pub fn target(&self) -> Option<(usize, String)> {
        let column =
            data::find_feature(&self.data.frame.features, self.experiment.wanted.target.as_ref()?).ok()?;
        let mut name = self.selection().target_name.clone();
        while self.names.contains(&name) {
            name.push('_');
        }
        Some((column, name))
    }

    pub fn has_test_rows(&self) -> bool {
        !self.stage.setup.split.test.is_empty()
    }

    /// Whether any cell is still missing after the first so many steps.
    pub fn has_gaps_after(&self, steps: usize) -> bool {
        let mut rows = Prepared::new(self.selection().frame.x.clone());
        self.stage.preparation.steps[..steps].iter().for_each(|step| rows.pass_through(step));
        !is_complete(rows.x.values())
    }

    /// A feature's name as a literal, unless a step made it up: pandas may spell such a name otherwise.
    pub fn name_of(&self, feature: &Feature) -> Option<String> {
        let is_own = |(name, own): (&String, &Feature)| *name == own.name && *name == feature.name;
        self.names.iter().zip(self.stage.features_after(0)).any(is_own).then(|| string(&feature.name))
    }
}

fn repeats_a_name(features: &[Feature]) -> bool {
    features.iter().map(|feature| &feature.name).collect::<HashSet<_>>().len() < features.len()
}
