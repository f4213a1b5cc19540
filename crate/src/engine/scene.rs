//! What the page needs to know about a run, apart from its views.

use serde::Serialize;
use serde_json::Value;

use crate::data::{Class, Dataset, Feature, Frame, Task};
use crate::error::{Error, Result};
use crate::evaluate::study::{Measure, Scores};
use crate::evaluate::{Stage, Trial};
use crate::experiment::Experiment;
use crate::views::diagnosis::{self, Notice};
use crate::views::{Context, Plot, remedies};
use crate::{limits, text};

/// Controls list no more categories or held features than this.
const MOST_LISTED: usize = 100;

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    pub rows: usize,
    /// The data set's features and classes, chosen or not.
    pub features: Vec<Feature>,
    pub classes: Vec<Class>,
    /// The name of the label column, if it holds numbers that a regression could predict.
    pub numeric_label: Option<String>,
    /// The features that enter each step, and last those that enter the model.
    pub inputs: Vec<Vec<Feature>>,
    /// A row of the chosen features, to start from when typing a new one.
    #[cfg_attr(feature = "typescript", ts(type = "(number | string | null)[]"))]
    pub example: Vec<Value>,
    pub scores: Vec<Score>,
    /// How training ended, in a few words.
    pub status: String,
    pub playback: Option<Playback>,
    pub plot: Option<PlotScene>,
    pub notices: Vec<Notice>,
    pub error: Option<Notice>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Score {
    pub name: String,
    pub value: String,
    pub detail: String,
    /// What a model that ignores the features would score.
    pub baseline: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlotScene {
    pub is_prepared: bool,
    pub axes: Vec<String>,
    /// The features that can go on an axis.
    pub choices: Vec<String>,
    pub held_count: usize,
    pub held: Vec<Held>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Held {
    pub feature: Feature,
    #[cfg_attr(feature = "typescript", ts(type = "number | string"))]
    pub value: Value,
    pub range: (f64, f64),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Playback {
    pub first: f64,
    pub position: f64,
    pub total: f64,
    /// What a step is called, and how many make an epoch if there are epochs.
    pub unit: (&'static str, Option<usize>),
}

fn brief(feature: &Feature) -> Feature {
    let categories = feature.categories.as_ref().map(|all| all.iter().take(MOST_LISTED).cloned().collect());
    Feature { name: feature.name.clone(), categories }
}

impl Scene {
    pub(super) fn describe_data(&mut self, data: &Dataset) {
        self.rows = data.y.len();
        self.numeric_label =
            data.classes.first().filter(|class| class.label.is_number()).map(|_| data.label_name.clone());
        self.features = data.frame.features.iter().map(brief).collect();
        self.classes = data.classes.iter().take(2 * limits::CLASSES).cloned().collect();
    }

    pub(super) fn describe_results(
        &mut self,
        context: &Context,
        stage: Option<&Stage>,
        folds: &Result<Option<Scores>>,
    ) {
        let rows = &context.setup.selection.frame;
        if !context.setup.selection.has_classes {
            self.classes.clear();
        }
        let inputs = |steps: usize| {
            stage.map_or(&rows.features[..], |stage| stage.features_after(steps)).iter().map(brief).collect()
        };
        self.inputs = (0..=context.experiment.steps.len()).map(inputs).collect();
        self.plot = context.plot.as_ref().ok().map(describe_plot);
        if let (Some(trial), Some(finished)) = (&context.trial, &context.finished) {
            let example = rows.x.row(trial.stage.parts[0].rows[0]);
            self.example =
                rows.features.iter().zip(example).map(|(feature, &value)| feature.cell(value)).collect();
            self.scores = scores(trial, folds.as_ref().ok().and_then(Option::as_ref));
            let (now, end) = (&trial.pipeline.model, &finished.pipeline.model);
            self.playback = Some(Playback {
                first: end.first_step() as f64,
                position: now.steps as f64,
                total: end.steps as f64,
                unit: end.unit,
            });
            self.status = if now.steps < end.steps { now.predictor.describe() } else { status(finished) };
            self.notices = diagnosis::notices(context, finished);
        }
        if let Some(error) = folds.as_ref().err().or(context.plot.as_ref().err()) {
            self.fail(error, Some(&context.experiment), Some(rows));
        }
    }

    pub(super) fn fail(&mut self, error: &Error, experiment: Option<&Experiment>, rows: Option<&Frame>) {
        self.error = Some(Notice {
            kind: "error",
            text: error.to_string(),
            remedies: remedies::for_error(error, experiment, rows),
        });
    }
}

fn describe_plot(plot: &Plot) -> PlotScene {
    let name = |j: usize| plot.feature(j).name.clone();
    let held = |j: usize| Held {
        feature: brief(plot.feature(j)),
        value: plot.feature(j).cell(plot.held[j]),
        range: plot.space.extents[j],
    };
    PlotScene {
        is_prepared: plot.space.is_prepared,
        axes: [plot.x_feature].into_iter().chain(plot.y_feature).map(name).collect(),
        choices: (0..plot.held.len()).filter(|&j| !plot.feature(j).is_text()).map(name).collect(),
        held_count: plot.held_features().count(),
        held: plot.held_features().take(MOST_LISTED).map(held).collect(),
    }
}

fn scores(trial: &Trial, folds: Option<&Scores>) -> Vec<Score> {
    let task = trial.stage.setup.selection.task;
    let baseline = |score: f64| match task {
        Task::Clustering => String::new(),
        _ => text!(&format!("score.baseline_{}", task.name()), score = task.spell_score(score)),
    };
    let mut scores = Vec::new();
    for ((part, predictions), name) in trial.parts().zip(["train", "test"]) {
        let rows = part.y.len();
        let detail = match task {
            Task::Classification => {
                text!("score.wrong", wrong = ((1.0 - predictions.score) * rows as f64).round(), rows = rows)
            }
            Task::Regression => {
                text!("score.error", error = text::number(trial.stage.measure(part, predictions)[1], 3))
            }
            Task::Clustering => text!("score.rows", rows = rows),
        };
        scores.push(Score {
            name: text!(&format!("score.{name}_{}", task.score_name())),
            value: task.spell_score(predictions.score),
            detail,
            baseline: baseline(trial.stage.baseline(part)[0]),
        });
    }
    scores.extend(folds.map(|folds| Score {
        name: text!("score.folds"),
        value: task.spell_score(folds.mean(Measure::Score)),
        detail: text!(
            "score.spread",
            spread = task.spell_score(folds.spread(Measure::Score)),
            folds = folds.each(Measure::Score).len()
        ),
        baseline: baseline(folds.mean(Measure::Baseline)),
    }));
    scores
}

fn status(trial: &Trial) -> String {
    let model = &trial.pipeline.model;
    let ending = model.history.as_ref().filter(|history| history.unit != "step").map(|history| {
        let count = history.values.len();
        text!(
            &format!("status.{}", model.outcome.name()),
            count = count,
            units = text!(&format!("unit.{}", history.unit), count = count)
        )
    });
    ending.unwrap_or_else(|| model.predictor.describe())
}
