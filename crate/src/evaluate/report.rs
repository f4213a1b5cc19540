//! The Report: a trial's results as plain data.

use serde::Serialize;
use serde_json::Value;

use super::Trial;
use crate::data::Task;
use crate::error;
use crate::error::Result;
use crate::math::Matrix;
use crate::metrics::{self, ClassScores, Ranking};
use crate::models::{Attributes, attributes};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PlainReport"))]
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
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub findings: Attributes,
}

/// A Report as JSON, but for each part's probabilities, which would take longer to print than to compute.
pub struct PackedReport {
    pub json: String,
    pub probabilities: Vec<Matrix>,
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
    /// Each row's class, cluster or number.
    #[cfg_attr(feature = "typescript", ts(type = "number[]"))]
    pub predicted: Value,
    /// Only classification has one.
    #[serde(skip_serializing_if = "is_nan")]
    pub accuracy: f64,
    /// By true class, then predicted class or cluster. Rows without classes have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub confusion: Vec<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, as = "Option<Vec<Vec<f64>>>"))]
    pub proba: Option<Matrix>,
    /// The task's other scores.
    #[serde(flatten)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub scores: Attributes,
}

fn is_nan(value: &f64) -> bool {
    value.is_nan()
}

impl Report {
    pub fn new(trial: &Trial) -> Self {
        let (selection, preparation) = (&trial.stage.setup.selection, &trial.stage.preparation);
        let classes = if selection.has_classes { &selection.classes[..] } else { &[] };
        Self {
            classes: classes.iter().map(|class| class.label.clone()).collect(),
            class_names: classes.iter().map(|class| class.name.clone()).collect(),
            feature_names: preparation.features.iter().map(|feature| feature.name.clone()).collect(),
            omitted: Omitted { unlabelled: selection.unlabelled, incomplete: trial.stage.incomplete() },
            train: PartReport::new(trial, 0),
            test: (trial.predictions.len() > 1).then(|| PartReport::new(trial, 1)),
            steps: preparation.steps.iter().map(|step| step.attributes.clone()).collect(),
            model: trial.pipeline.model.attributes(),
            findings: trial.findings.clone(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn pack(mut self) -> PackedReport {
        let parts = [Some(&mut self.train), self.test.as_mut()].into_iter().flatten();
        PackedReport {
            probabilities: parts.filter_map(|part| part.proba.take()).collect(),
            json: self.to_json(),
        }
    }
}

impl PartReport {
    fn new(trial: &Trial, index: usize) -> Self {
        let (selection, model) = (&trial.stage.setup.selection, &trial.pipeline.model);
        let (part, predictions) = (&trial.stage.parts[index], &trial.predictions[index]);
        let (classes, baseline) = (selection.classes.len(), || trial.stage.baseline(part)[0].into());
        let mut report = Self {
            rows: crate::math::pick(&selection.rows, &part.rows),
            predicted: predictions.classes.as_slice().into(),
            accuracy: f64::NAN,
            confusion: Vec::new(),
            proba: model.probabilities(&predictions.scores, classes),
            scores: Attributes::new(),
        };
        match selection.task {
            Task::Classification => {
                report.accuracy = predictions.score;
                report.confusion = metrics::confusion(&part.y, &predictions.classes, classes, classes);
                report.scores = class_scores(&ClassScores::new(&report.confusion));
                report.scores.insert("baseline".into(), baseline());
            }
            Task::Regression => {
                let (error, r2) = (trial.stage.measure(part, predictions)[1], predictions.score);
                report.predicted = predictions.scores.values().into();
                report.scores =
                    attributes([("mse", error.into()), ("r2", r2.into()), ("baseline", baseline())]);
            }
            Task::Clustering => {
                report.scores.insert("inertia".into(), (-predictions.score).into());
                if selection.has_classes {
                    report.confusion =
                        metrics::confusion(&part.y, &predictions.classes, classes, model.classes.len());
                    let agreement = metrics::adjusted_rand_index(&report.confusion);
                    report.scores.insert("adjusted_rand".into(), agreement.into());
                }
            }
        }
        report
    }
}

fn class_scores(scores: &ClassScores) -> Attributes {
    let named = |value: &dyn Fn(usize) -> Value| {
        attributes([("precision", value(0)), ("recall", value(1)), ("f1", value(2))])
    };
    let mut all = named(&|i| scores.each.iter().map(|class| class[i]).collect());
    all.insert("macro".into(), named(&|i| scores.macro_average[i].into()).into());
    all.insert("weighted".into(), named(&|i| scores.weighted_average[i].into()).into());
    all
}

/// For each part, the curves of each of the model's classes. A class that has all of the part's rows, or none, has none.
pub fn roc_report(trial: &Trial) -> Result<Value> {
    if trial.stage.setup.selection.task != Task::Classification {
        return Err(error!("roc", "error.needs_classes"));
    }
    let curves = |ranking: Ranking| {
        let along = |value: &dyn Fn(usize) -> f64| (0..=ranking.thresholds.len()).map(value).collect();
        Value::from(attributes([
            ("thresholds", ranking.thresholds.as_slice().into()),
            ("fpr", along(&|count| ranking.rates(count)[0])),
            ("tpr", along(&|count| ranking.rates(count)[1])),
            ("precision", along(&|count| ranking.recall_and_precision(count)[1])),
            ("auc", ranking.area_under_roc().into()),
            ("average_precision", ranking.average_precision().into()),
        ]))
    };
    let mut report = Value::Null;
    for (part, name) in ["train", "test"].into_iter().enumerate().take(trial.predictions.len()) {
        report[name] =
            trial.rankings(part).into_iter().map(|ranking| ranking.map_or(Value::Null, curves)).collect();
    }
    Ok(report)
}
