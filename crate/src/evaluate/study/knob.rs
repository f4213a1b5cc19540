//! A parameter of the model or of a step, with the values to try for it.

use serde_json::Value;

use super::Study;
use crate::error::Result;
use crate::params::{Accepts, Numbers, Param, Params, Slider, describe};
use crate::{error, limits, math, text};

#[derive(Clone)]
pub struct Knob {
    /// `C` for the model's, and `steps.1.degree` for a step's.
    pub name: String,
    pub label: String,
    pub param: Param,
    pub current: Value,
    pub values: Vec<Value>,
    owner: &'static str,
    /// The step that it belongs to, unless it is the model's.
    pub step: Option<usize>,
}

impl Knob {
    /// Every parameter that matters as things stand, with up to `most` round values if it has a usual range.
    /// Everyday numeric ones come first.
    pub fn all(study: &Study, most: usize) -> Vec<Self> {
        let (model, mut knobs) = (&study.experiment.model, Vec::new());
        let mut add = |owner: &'static str, declared: &[Param], params: &Params, step: Option<usize>| {
            for &param in declared.iter().filter(|param| params.uses(param)) {
                let label = param.message(owner, "label", "");
                knobs.push(Self {
                    name: step.map_or(param.name.into(), |i| format!("steps.{i}.{}", param.name)),
                    label: step
                        .map_or(label.clone(), |_| format!("{}: {label}", text!(&format!("name.{owner}")))),
                    current: params.get(param.name).clone(),
                    values: usual_values(&param, study.setup.selection.columns.len(), most),
                    param,
                    owner,
                    step,
                });
            }
        };
        add(model.component.name, model.component.params, &model.params, None);
        for (i, step) in study.experiment.steps.iter().enumerate() {
            add(step.component.name, step.component.params, &step.params, Some(i));
        }
        let ranks: Vec<f64> =
            knobs.iter().map(|knob| f64::from(knob.param.rare || !knob.is_numeric())).collect();
        math::argsort(&ranks).into_iter().map(|i| knobs[i].clone()).collect()
    }

    /// An empty list of values stands for the usual ones.
    pub fn find(all: &[Self], name: &str, given: &Value) -> Result<Self> {
        let known = || text::list(all.iter().map(|knob| &knob.name));
        let found = all.iter().find(|knob| knob.name == name);
        let mut knob = found.ok_or_else(|| error!("", "error.unknown_key", known = known()))?.clone();
        let values = given.as_array().filter(|values| values.len() <= limits::VALUES_TRIED);
        match values.filter(|values| values.len() + knob.values.len() > 0) {
            None => return Err(error!("", "error.value_list", limit = limits::VALUES_TRIED)),
            Some(values) if values.is_empty() => {}
            Some(values) => knob.values = values.clone(),
        }
        match knob.values.iter().find(|value| !knob.param.allows(value)) {
            Some(bad) => {
                Err(error!("", "error.expected", wanted = knob.param.expectation(), got = describe(bad)))
            }
            None => Ok(knob),
        }
    }

    pub fn is_numeric(&self) -> bool {
        !self.values.is_empty() && self.values.iter().all(Value::is_number)
    }

    /// Sets it in an Experiment's JSON.
    pub fn turn(&self, plan: &mut Value, value: &Value) {
        let owner = match self.step {
            Some(i) => &mut plan["steps"][i],
            None => &mut plan["model"],
        };
        owner[self.param.name] = value.clone();
    }

    pub fn spell(&self, value: &Value) -> String {
        self.param.spell(self.owner, value)
    }

    /// Where the present value stands among those tried.
    pub fn place(&self) -> Option<usize> {
        let is_same = |value: &Value| {
            *value == self.current || (value.is_number() && value.as_f64() == self.current.as_f64())
        };
        self.values.iter().position(is_same)
    }
}

fn usual_values(param: &Param, features: usize, most: usize) -> Vec<Value> {
    let counts_features = ["k_features", "n_components"].contains(&param.name);
    let slider = if counts_features {
        Some(Slider { min: 1.0, max: features as f64, log: false })
    } else {
        param.slider
    };
    match (slider, param.accepts) {
        (Some(slider), Accepts::Number { kind, .. }) => {
            let is_whole = kind == Numbers::Whole || counts_features;
            round_values(slider, is_whole, most)
                .into_iter()
                .map(|value| crate::params::Literal::Number(value).into())
                .collect()
        }
        (_, Accepts::Flag) => vec![false.into(), true.into()],
        (_, Accepts::WordsOnly) => param.words.iter().map(|&word| word.into()).collect(),
        _ => Vec::new(),
    }
}

/// The finest run of round numbers across the slider that has no more than `most`.
fn round_values(Slider { min, max, log }: Slider, is_whole: bool, most: usize) -> Vec<f64> {
    const IN_A_DECADE: [&[f64]; 4] = [&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0], &[1.0, 2.0, 5.0], &[1.0, 3.0], &[1.0]];
    let across = |digits: &[f64]| -> Vec<f64> {
        let powers = (-9..=9).map(|power| libm::pow(10.0, power.into()));
        powers.flat_map(|power| digits.iter().map(move |digit| text::round(digit * power, 2))).collect()
    };
    let runs: Vec<Vec<f64>> = if log {
        IN_A_DECADE.into_iter().map(across).collect()
    } else {
        let steps = across(IN_A_DECADE[1])
            .into_iter()
            .filter(|&step| step * most as f64 > max - min && (!is_whole || step >= 1.0));
        steps.take(1).map(|step| (0..most).map(|i| text::round(min + i as f64 * step, 9)).collect()).collect()
    };
    let mut values = Vec::new();
    for run in runs {
        values = run;
        values.retain(|value| (min..=max).contains(value) && (!is_whole || value.fract() == 0.0));
        if values.len() <= most {
            break;
        }
    }
    values
}
