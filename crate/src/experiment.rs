//! The Experiment: one JSON value that describes a computation.

use serde_json::{Map, Value};

use crate::data::split::{FOLD_PARAMS, SPLIT_PARAMS};
use crate::error::{Error, Result};
use crate::models::{self, ModelChoice};
use crate::params::{Param, Params, check_keys, describe, object};
use crate::steps::{self, Purpose, StepChoice};
use crate::{error, text};

pub const VERSION: u64 = 1;
pub const ONLINE_PARAMS: &[Param] =
    &[Param::structured("x", "(number | string | null)[][]"), Param::structured("y", "(number | string)[]")];
const MOST_STEPS: usize = 50;

const KEYS: &[&str] = &[
    "version",
    "data",
    "classes",
    "features",
    "split",
    "steps",
    "model",
    "online",
    "cross_validation",
    "display",
];

/// Everything but `data`, which [`crate::data::load`] reads, and `display`, which belongs to the views.
#[derive(Clone)]
pub struct Experiment {
    pub classes: Option<Vec<Value>>,
    pub features: Option<Vec<Value>>,
    pub split: Option<Params>,
    pub steps: Vec<StepChoice>,
    pub model: ModelChoice,
    /// Rows that an online learner is fed after its training: `{ x, y }`.
    pub online: Option<Params>,
    pub cross_validation: Option<Params>,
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
        check_keys(keys, KEYS)?;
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
        Ok(Self {
            classes: list("classes")?,
            features: list("features")?,
            split: section("split", SPLIT_PARAMS)?,
            steps: steps.iter().enumerate().map(step).collect::<Result<_>>()?,
            model: models::parse(&given["model"]).map_err(|error| error.within("model"))?,
            online: section("online", ONLINE_PARAMS)?,
            cross_validation: section("cross_validation", FOLD_PARAMS)?,
        })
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
            ("classes", self.classes.clone().into()),
            ("features", self.features.clone().into()),
            ("split", section(&self.split)),
            ("steps", self.steps.iter().map(|step| step.params.to_json()).collect()),
            ("model", self.model.params.to_json()),
            ("online", section(&self.online)),
            ("cross_validation", section(&self.cross_validation)),
        ]);
        json.retain(|_, value| !value.is_null());
        json
    }
}
