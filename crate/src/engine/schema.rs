//! The declared parameters, with their words, for the page to build controls from.

use serde::Serialize;
use serde_json::Value;

use crate::data::split::{FOLD_PARAMS, SPLIT_PARAMS};
use crate::params::{Accepts, Component, Numbers, Param, Slider};
use crate::{data, models, steps, text};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Schema {
    pub sources: Vec<ComponentSchema>,
    pub steps: Vec<ComponentSchema>,
    pub models: Vec<ComponentSchema>,
    /// For each model, its task and the settings that it is first shown with.
    #[cfg_attr(feature = "typescript", ts(type = "[task: string, first: ModelSpec][]"))]
    pub model_kinds: Vec<(&'static str, Value)>,
    pub split: ComponentSchema,
    pub cross_validation: ComponentSchema,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ComponentSchema {
    pub name: &'static str,
    pub label: String,
    pub help: String,
    pub params: Vec<ParamSchema>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ParamSchema {
    pub name: &'static str,
    pub label: String,
    pub help: String,
    #[cfg_attr(
        feature = "typescript",
        ts(
            type = "\"words\" | \"flag\" | \"real\" | \"whole\" | \"share\" | \"columns\" | \"model\" | \"structured\""
        )
    )]
    pub kind: &'static str,
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub default: Value,
    /// The words that it takes, and `null` if it takes that, each with its label.
    pub options: Vec<(Option<&'static str>, String)>,
    pub slider: Option<Slider>,
    pub rare: bool,
    pub only_when: Option<(&'static str, Vec<&'static str>)>,
}

pub fn schema() -> Schema {
    Schema {
        sources: registry(data::SOURCES),
        steps: registry(steps::STEPS),
        models: registry(models::MODELS),
        model_kinds: models::MODELS
            .iter()
            .map(|model| (model.method.task.name(), models::first_look(model.name)))
            .collect(),
        split: component("split", SPLIT_PARAMS),
        cross_validation: component("cross_validation", FOLD_PARAMS),
    }
}

fn registry<M>(components: &[&Component<M>]) -> Vec<ComponentSchema> {
    components.iter().map(|entry| component(entry.name, entry.params)).collect()
}

pub fn component(name: &'static str, params: &[Param]) -> ComponentSchema {
    let params = params.iter().map(|param| parameter(name, param)).collect();
    ComponentSchema {
        name,
        label: text!(&format!("name.{name}")),
        help: text!(&format!("about.{name}")),
        params,
    }
}

fn parameter(owner: &str, param: &Param) -> ParamSchema {
    let words = |group: &str, rest: &str| param.message(owner, group, rest);
    let options = param.words.iter().copied().map(Some).chain(param.nullable.then_some(None));
    ParamSchema {
        name: param.name,
        label: words("label", ""),
        help: words("help", ""),
        kind: match param.accepts {
            Accepts::WordsOnly => "words",
            Accepts::Flag => "flag",
            Accepts::Number { kind: Numbers::Real, .. } => "real",
            Accepts::Number { kind: Numbers::Whole, .. } => "whole",
            Accepts::Number { kind: Numbers::Share, .. } => "share",
            Accepts::Columns => "columns",
            Accepts::Model => "model",
            Accepts::Structured(_) => "structured",
        },
        default: param.default.into(),
        options: options
            .map(|word| (word, words("option", &format!(".{}", word.unwrap_or("null")))))
            .collect(),
        slider: param.slider,
        rare: param.rare,
        only_when: param.only_when.map(|(other, words)| (other, words.to_vec())),
    }
}
