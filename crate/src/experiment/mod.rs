//! The Experiment: one JSON value that describes a computation.

pub mod studies;

use serde_json::{Map, Value};

use crate::data::split::{FOLD_PARAMS, SPLIT_PARAMS};
use crate::data::{Task, Wanted};
use crate::error::{Error, Result};
use crate::models::{self, ModelChoice};
use crate::params::{Param, Params, check_keys, describe, object};
use crate::steps::{self, Purpose, StepChoice};
use crate::{error, limits, text};

pub const VERSION: u64 = 1;
pub const ONLINE_PARAMS: &[Param] =
    &[Param::structured("x", "(number | string | null)[][]"), Param::structured("y", "(number | string)[]")];
/// An index into the Report's classes. By default, the last.
pub const THRESHOLD_CLASS: Param = Param::whole("class", 0, 0, limits::CLASSES as u32).or_null();
pub const THRESHOLD_VALUE: Param = Param::real("value", 0.5, -1e300, 1e300);
pub const THRESHOLD_PARAMS: &[Param] = &[THRESHOLD_CLASS, THRESHOLD_VALUE];

const MOST_STEPS: usize = 50;

const KEYS: &[&str] = &[
    "version",
    "data",
    "classes",
    "features",
    "target",
    "split",
    "steps",
    "model",
    "threshold",
    "online",
    "cross_validation",
    "display",
];

/// Everything but `data`, which [`crate::data::load`] reads, and `display`, which belongs to the views.
#[derive(Clone)]
pub struct Experiment {
    pub wanted: Wanted,
    pub split: Option<Params>,
    pub steps: Vec<StepChoice>,
    pub model: ModelChoice,
    pub threshold: Option<Params>,
    /// Rows that an online learner is fed after its training: `{ x, y }`.
    pub online: Option<Params>,
    pub cross_validation: Option<Params>,
    pub studies: Vec<(&'static str, Params)>,
}

pub fn parse_json(json: &str) -> Result<Value> {
    serde_json::from_str(json).map_err(|cause| error!("experiment", "error.not_json", cause = cause))
}

impl Experiment {
    pub fn parse(given: &Value) -> Result<Self> {
        let keys = object(given).map_err(|error| error.within("experiment"))?;
        match given["version"].as_f64() {
            Some(version) if version == VERSION as f64 => {}
            Some(version) if version > VERSION as f64 => {
                return Err(error!("version", "error.newer_version", got = version, known = VERSION));
            }
            _ => {
                return Err(error!(
                    "version",
                    "error.expected",
                    wanted = VERSION,
                    got = describe(&given["version"])
                ));
            }
        }
        check_keys(
            keys,
            &KEYS.iter().chain(studies::STUDIES.iter().map(|(name, _)| name)).copied().collect::<Vec<_>>(),
        )?;
        if let Some(key) = ["data", "model"].into_iter().find(|key| given[key].is_null()) {
            return Err(error!(key, &format!("error.{key}_required")));
        }
        let section = |key: &str, declared| match &given[key] {
            Value::Null => Ok(None),
            section => Params::parse(declared, section).map(Some).map_err(|error| error.within(key)),
        };
        let list = |key: &str| match &given[key] {
            Value::Null => Ok(None),
            Value::Array(items) => Ok(Some(items.clone())),
            other => Err(error!(key, "error.expected", wanted = text!("expect.list"), got = describe(other))),
        };
        let step = |(i, step): (usize, &Value)| {
            steps::parse(step).map_err(|error: Error| error.within(&format!("steps[{i}]")))
        };
        let steps = list("steps")?.unwrap_or_default();
        if steps.len() > MOST_STEPS {
            return Err(error!("steps", "error.too_many_steps", limit = MOST_STEPS));
        }
        let model = models::parse(&given["model"]).map_err(|error| error.within("model"))?;
        let (task, target) =
            (model.method().task, Some(given["target"].clone()).filter(|target| !target.is_null()));
        if task != Task::Classification && !given["threshold"].is_null() {
            return Err(error!("threshold", "error.needs_classes"));
        }
        let mut studies = Vec::new();
        for &(name, declared) in studies::STUDIES {
            studies.extend(section(name, declared)?.map(|params| (name, params)));
        }
        Ok(Self {
            wanted: Wanted { task, classes: list("classes")?, features: list("features")?, target },
            split: section("split", SPLIT_PARAMS)?,
            steps: steps.iter().enumerate().map(step).collect::<Result<_>>()?,
            model,
            threshold: section("threshold", THRESHOLD_PARAMS)?,
            online: section("online", ONLINE_PARAMS)?,
            cross_validation: section("cross_validation", FOLD_PARAMS)?,
            studies,
        })
    }

    /// A study's settings. One that is not asked for has none, and so its defaults.
    pub fn study(&self, name: &str) -> Params {
        self.studies
            .iter()
            .find(|(own, _)| *own == name)
            .map(|(_, params)| params.clone())
            .unwrap_or_default()
    }

    /// The folds that studies use: its own, or five shuffled ones.
    pub fn folds(&self) -> Params {
        let shuffled =
            || Params::parse(FOLD_PARAMS, &serde_json::json!({ "shuffle": true })).unwrap_or_default();
        self.cross_validation.clone().unwrap_or_else(shuffled)
    }

    /// The row-dropping steps at the front. `None` if no step deals with missing cells.
    pub fn leading_filters(&self) -> Option<&[StepChoice]> {
        let count = self.steps.iter().take_while(|step| step.component.name == steps::DROP_ROWS.name).count();
        self.steps.iter().any(|step| step.method().purpose == Purpose::Missing).then(|| &self.steps[..count])
    }

    /// All that the choice of rows and the split depend on, but for the data.
    pub fn setup_key(&self) -> String {
        let Wanted { task, classes, features, target } = self.wanted.clone();
        let filters = self
            .leading_filters()
            .map(|steps| steps.iter().map(|step| step.params.to_json()).collect::<Value>());
        let split = self.split.as_ref().map(Params::to_json);
        let parts: Vec<Value> = vec![
            task.name().into(),
            classes.into(),
            features.into(),
            target.into(),
            split.into(),
            filters.into(),
        ];
        Value::from(parts).to_string()
    }

    /// What a study's fits start from: an Experiment with the same rows, steps and model, and no studies of its own.
    pub fn plan(&self) -> Value {
        let plain =
            Self { online: None, cross_validation: Some(self.folds()), studies: Vec::new(), ..self.clone() };
        let mut plan = plain.to_json();
        plan.insert("data".into(), Map::new().into());
        plan.into()
    }

    /// What the model's features are measured in: `original`, `standardised`, `unit_range` or `components`.
    pub fn units(&self) -> &'static str {
        let is_pca = |name| name == steps::PCA.name;
        let mut steps = self.steps.iter().rev();
        match steps
            .find(|step| step.method().purpose == Purpose::Scale || is_pca(step.component.name))
            .map(|step| step.component.name)
        {
            None => "original",
            Some(name) if is_pca(name) => "components",
            Some(name) if name == steps::STANDARD.name => "standardised",
            Some(_) => "unit_range",
        }
    }

    /// With every default written out.
    pub fn to_json(&self) -> Map<String, Value> {
        let section = |params: &Option<Params>| params.as_ref().map_or(Value::Null, Params::to_json);
        let mut json = models::attributes([
            ("version", VERSION.into()),
            ("classes", self.wanted.classes.clone().into()),
            ("features", self.wanted.features.clone().into()),
            ("target", self.wanted.target.clone().into()),
            ("threshold", section(&self.threshold)),
            ("split", section(&self.split)),
            ("steps", self.steps.iter().map(|step| step.params.to_json()).collect()),
            ("model", self.model.params.to_json()),
            ("online", section(&self.online)),
            ("cross_validation", section(&self.cross_validation)),
        ]);
        json.extend(self.studies.iter().map(|(name, params)| (String::from(*name), params.to_json())));
        json.retain(|_, value| !value.is_null());
        json
    }
}
