//! The models. Each is a [`Learner`], which trains a step at a time, and the [`Predictor`] that it yields.

mod bayes;
pub mod forest;
pub mod kmeans;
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
mod threshold;
pub mod tree;

use serde_json::Value;

pub use learner::{Curve, History, Learner, Method, Outcome, Samples, train};
pub use model::{Model, Predictions, TrainingSet};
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
    &bayes::NAIVE_BAYES,
    &linear::least_squares::LEAST_SQUARES,
    &linear::adaline::REGRESSION,
    &linear::sgd_regressor::REGRESSOR,
    &kmeans::K_MEANS,
    &kmeans::MINI_BATCH,
];

pub fn parse(model: &Value) -> Result<ModelChoice> {
    Choice::parse(MODELS, "type", model)
}

/// A model's defaults, except where they make a poor first look: 1,000 epochs squeeze the curve, a rate of 0.01
/// overshoots on most tables, and few tables have eight clusters.
pub fn first_look(name: &str) -> Value {
    let mut model = Value::from(attributes([("type", name.into())]));
    match name {
        "Perceptron" | "SGDClassifier" => model["max_iter"] = 40.into(),
        "AdalineGD" => model["eta"] = 0.001.into(),
        "LinearRegressionGD" => (model["eta"], model["n_iter"]) = (0.001.into(), 500.into()),
        "KMeans" => model["n_clusters"] = 3.into(),
        "MiniBatchKMeans" => (model["n_clusters"], model["batch_size"]) = (3.into(), 20.into()),
        _ => {}
    }
    model
}
