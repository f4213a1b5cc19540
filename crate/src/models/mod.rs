//! The classifiers. Each is a [`Learner`], which trains a step at a time, and the [`Predictor`] that it yields.

pub mod forest;
mod learner;
pub mod linear;
mod logistic;
mod model;
pub mod neighbors;
mod online;
mod predictor;
mod rule;
mod smooth;
mod step;
pub mod svm;
pub mod tree;

use serde_json::Value;

pub use learner::{Curve, History, Learner, Method, Outcome, Samples, train};
pub use model::{Model, TrainingSet};
pub use online::Online;
pub use predictor::{Anatomy, Attributes, Influence, Painter, Predictor, attributes};
pub use rule::{Rule, pairs};
pub use step::{Exchange, Step, UpdateRule};

use crate::error::Result;
use crate::params::{Choice, Component};

pub type ModelType = Component<Method>;
pub type ModelChoice = Choice<Method>;

/// A new model is its file and a line here.
pub const MODELS: &[&ModelType] = &[
    &linear::perceptron::ROSENBLATT,
    &linear::adaline::BATCH,
    &linear::adaline::STOCHASTIC,
    &linear::sgd::PERCEPTRON,
    &linear::sgd::CLASSIFIER,
    &logistic::LOGISTIC_REGRESSION,
    &svm::SVC,
    &tree::DECISION_TREE,
    &forest::RANDOM_FOREST,
    &neighbors::NEAREST_NEIGHBORS,
];

pub fn parse(model: &Value) -> Result<ModelChoice> {
    Choice::parse(MODELS, "type", model)
}
