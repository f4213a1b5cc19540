//! The steps that prepare data for a model. Each is fitted on training rows and then applied to any rows.

mod correlation;
mod encoding;
mod fitted;
mod missing;
mod pca;
mod polynomial;
mod scaling;
mod selection;

use serde_json::Value;

pub use encoding::{LABELS, ONE_HOT};
pub use fitted::{Evidence, FittedStep, Form, Map};
pub use missing::{DROP_ROWS, IMPUTER};
pub use pca::PCA;
pub use scaling::{MIN_MAX, STANDARD};

use crate::data::{Class, Frame, Task};
use crate::error::{Error, IS_LEAN, Result};
use crate::math::{Matrix, pick};
use crate::models::TrainingSet;
use crate::pace::BoxFuture;
use crate::params::{Accepts, Choice, Component, Params};
use crate::{error, models};

pub type StepType = Component<Method>;
pub type StepChoice = Choice<Method>;

pub const STEPS: &[&StepType] = &[
    &scaling::STANDARD,
    &scaling::MIN_MAX,
    &missing::IMPUTER,
    &missing::DROP_ROWS,
    &missing::DROP_COLUMNS,
    &encoding::ONE_HOT,
    &encoding::ORDINAL,
    &encoding::LABELS,
    &polynomial::POLYNOMIAL,
    &pca::PCA,
    &correlation::DROP_CORRELATED,
    &selection::BACKWARD,
    &selection::FROM_MODEL,
];

pub struct Method {
    pub fit: Fit,
    pub purpose: Purpose,
}

impl Method {
    /// Keeps the step's code out of the page's first download.
    pub const fn on_first_use(self) -> Self {
        if IS_LEAN { Self { fit: Fit::Quick(|_, _| Err(Error::needs_full_build())), ..self } } else { self }
    }
}

pub enum Fit {
    Quick(fn(&Params, Training) -> Result<FittedStep>),
    /// Work that may need to pause.
    Long(for<'a> fn(&'a Params, Training<'a>) -> BoxFuture<'a, Result<FittedStep>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Scale,
    Missing,
    Encode,
    Derive,
    Select,
}

/// All that a step may learn from.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    pub task: Task,
    pub frame: &'a Frame,
    pub y: &'a [usize],
    pub targets: &'a [f64],
    pub classes: &'a [Class],
}

impl Training<'_> {
    /// Some of the rows, with some of the features, for a model to learn from.
    pub fn subset(&self, rows: &[usize], columns: &[usize]) -> Result<TrainingSet> {
        let x = Matrix::from_fn(rows.len(), columns.len(), |i, j| self.frame.x.row(rows[i])[columns[j]]);
        TrainingSet::new(self.task, x, &pick(self.y, rows), pick(self.targets, rows))
    }

    pub fn whole(&self) -> Result<TrainingSet> {
        TrainingSet::new(self.task, self.frame.x.clone(), self.y, self.targets.to_vec())
    }
}

pub fn parse(step: &Value) -> Result<StepChoice> {
    let mut choice = Choice::parse(STEPS, "type", step)?;
    for param in choice.component.params.iter().filter(|param| param.accepts == Accepts::Model) {
        let model = models::parse(choice.params.get(param.name)).map_err(|error| error.within(param.name))?;
        choice = choice.with(param.name, model.params.to_json());
    }
    Ok(choice)
}

pub async fn fit(step: &StepChoice, training: Training<'_>) -> Result<FittedStep> {
    let fitted = match step.method().fit {
        Fit::Quick(fit) => fit(&step.params, training)?,
        Fit::Long(fit) => fit(&step.params, training).await?,
    };
    if fitted.features.is_empty() { Err(error!("", "error.step_left_nothing")) } else { Ok(fitted) }
}

/// For steps and models that do arithmetic on whole rows.
pub fn require_numbers(frame: &Frame) -> Result<()> {
    match frame.features.iter().find(|feature| feature.is_text()) {
        Some(feature) => Err(error!("", "error.text_feature", name = feature.name)),
        None => Ok(()),
    }
}

pub fn require_complete_numbers(frame: &Frame) -> Result<()> {
    require_numbers(frame)?;
    match crate::math::first_beyond(frame.x.values(), f64::INFINITY) {
        Some(cell) => {
            Err(error!("", "error.missing_cells", name = frame.features[cell % frame.x.width()].name))
        }
        None => Ok(()),
    }
}
