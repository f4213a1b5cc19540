//! The Report: a trial's results as plain data.

use serde::Serialize;
use serde_json::Value;

use super::Trial;
use crate::math::Matrix;
use crate::metrics;
use crate::models::Attributes;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Report {
    /// The labels, sorted. Everything else indexes into this.
    #[cfg_attr(feature = "typescript", ts(type = "(number | string)[]"))]
    pub classes: Vec<Value>,
    pub class_names: Vec<String>,
    /// The features that the model sees, after the steps.
    pub feature_names: Vec<String>,
    pub omitted: Omitted,
    pub train: PartReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub test: Option<PartReport>,
    /// scikit-learn's fitted attributes, without the underscore.
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, unknown>[]"))]
    pub steps: Vec<Attributes>,
    #[cfg_attr(
        feature = "typescript",
        ts(
            type = "Record<string, unknown> & { outcome: \"converged\" | \"iteration_limit\" | \"diverged\" }"
        )
    )]
    pub model: Attributes,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub cross_validation: Option<FoldReport>,
}

/// How many rows were left out, and why.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Omitted {
    pub unlabelled: usize,
    pub incomplete: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PartReport {
    /// Indices into the whole data set, in split order.
    pub rows: Vec<usize>,
    pub predicted: Vec<usize>,
    pub accuracy: f64,
    /// By true class, then predicted class.
    pub confusion: Vec<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<Vec<Vec<f64>>>"))]
    pub proba: Option<Matrix>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FoldReport {
    pub scores: Vec<f64>,
}

impl Report {
    pub fn new(trial: &Trial) -> Self {
        let (selection, model) = (&trial.stage.setup.selection, &trial.pipeline.model);
        let part = |index: usize| {
            let (part, predictions) = (&trial.stage.parts[index], &trial.predictions[index]);
            PartReport {
                rows: part.rows.iter().map(|&row| selection.rows[row]).collect(),
                predicted: predictions.classes.clone(),
                accuracy: predictions.accuracy,
                confusion: metrics::confusion(&part.y, &predictions.classes, selection.classes.len()),
                proba: model.probabilities(&predictions.scores, selection.classes.len()),
            }
        };
        Self {
            classes: selection.classes.iter().map(|class| class.label.clone()).collect(),
            class_names: selection.classes.iter().map(|class| class.name.clone()).collect(),
            feature_names: trial
                .stage
                .preparation
                .features
                .iter()
                .map(|feature| feature.name.clone())
                .collect(),
            omitted: Omitted { unlabelled: selection.unlabelled, incomplete: trial.stage.incomplete() },
            train: part(0),
            test: (trial.predictions.len() > 1).then(|| part(1)),
            steps: trial.stage.preparation.steps.iter().map(|step| step.attributes.clone()).collect(),
            model: model.attributes(),
            cross_validation: trial.fold_scores.clone().map(|scores| FoldReport { scores }),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
