//! Cross-validation: each fold of the training rows is held out in turn, and the steps and model are fitted on the rest.

use std::rc::Rc;

use serde_json::Value;

use super::Study;
use super::runner::{Runner, failure};
use crate::data::Task;
use crate::data::split::FOLDS;
use crate::error::{Error, Result};
use crate::evaluate::trial::threshold;
use crate::evaluate::{Setup, Stage};
use crate::experiment::Experiment;
use crate::math::{self, RandomState};
use crate::models::{Attributes, Model, attributes};
use crate::params::Params;
use crate::{error, limits, pace};

/// What is measured on a fold.
#[derive(Clone, Copy)]
pub enum Measure {
    /// The accuracy or R² on the held-out rows.
    Score,
    /// Their macro F1, or their mean squared error.
    Second,
    /// The same two for always giving the commonest class, or the mean.
    Baseline,
    BaselineSecond,
    /// The score on the rows that were fitted, if the job asked for it.
    Train,
    /// In milliseconds, where there is a clock.
    Time,
}

/// One variant's results on every fold.
pub struct Scores {
    folds: Vec<Value>,
}

impl Scores {
    /// NaN for a fold that failed or is not done.
    pub fn each(&self, measure: Measure) -> Vec<f64> {
        self.folds.iter().map(|fold| fold[measure as usize].as_f64().unwrap_or(f64::NAN)).collect()
    }

    pub fn mean(&self, measure: Measure) -> f64 {
        math::mean(&self.each(measure))
    }

    pub fn spread(&self, measure: Measure) -> f64 {
        math::variance(&self.each(measure)).abs().sqrt()
    }

    pub fn failure(&self) -> Option<Error> {
        self.folds.iter().find_map(failure)
    }

    pub fn report(&self, task: Task) -> Value {
        Value::from(attributes([
            ("scores", self.each(Measure::Score).into()),
            ("mean", self.mean(Measure::Score).into()),
            ("std", self.spread(Measure::Score).into()),
            (if task == Task::Regression { "mse" } else { "f1" }, self.mean(Measure::Second).into()),
            ("baseline", self.mean(Measure::Baseline).into()),
        ]))
    }
}

/// The variant with the highest mean score; the first of equals.
pub fn best(all: &[Scores]) -> Option<usize> {
    let means: Vec<f64> =
        all.iter().map(|scores| scores.mean(Measure::Score).max(f64::NEG_INFINITY)).collect();
    Some(math::argmax(&means)).filter(|&best| means[best].is_finite())
}

/// A variant to score: a plan, fitted on so many of each fold's rows, and perhaps scored on those too.
pub fn job(plan: Value, rows: Option<usize>, with_train: bool) -> Value {
    attributes([("plan", plan), ("rows", rows.into()), ("train", with_train.into())]).into()
}

impl Study<'_> {
    /// Each variant as a job for each fold.
    pub fn on_folds(&self, variants: &[Value]) -> Result<Vec<String>> {
        let params = self.experiment.folds();
        self.setup.folds(&params)?;
        let count = params.count(&FOLDS);
        if count * variants.len() > limits::FITS {
            return Err(error!(
                "cross_validation.n_splits",
                "error.too_many_fits",
                count = count * variants.len(),
                limit = limits::FITS
            ));
        }
        let mut jobs = Vec::new();
        for mut variant in variants.iter().cloned() {
            for fold in 0..count {
                variant["fold"] = fold.into();
                jobs.push(variant.to_string());
            }
        }
        Ok(jobs)
    }

    /// The results of [`Self::on_folds`], variant by variant.
    pub fn read(&self, results: &[Value]) -> Vec<Scores> {
        results
            .chunks(self.experiment.folds().count(&FOLDS))
            .map(|folds| Scores { folds: folds.to_vec() })
            .collect()
    }

    /// Some variants may fail. It is an error if they all do.
    pub async fn score(&self, variants: &[Value], partial: &dyn Fn(&[Scores])) -> Result<Vec<Scores>> {
        let results =
            self.runner.gather(&self.on_folds(variants)?, &|results| partial(&self.read(results))).await;
        let all = self.read(&results);
        all[0].failure().filter(|_| best(&all).is_none()).map_or(Ok(all), Err)
    }
}

/// The rows to fit on, and those to hold out. With a `size`, the former are a random few.
fn divide(setup: &Setup, params: &Params, fold: usize, size: Option<usize>) -> Result<[Vec<usize>; 2]> {
    let (train, fold_of) = (&setup.split.train, setup.folds(params)?);
    let rows = |fold: usize, held_out: bool| -> Vec<usize> {
        (0..train.len()).filter(|&i| (fold_of[i] == fold) == held_out).map(|i| train[i]).collect()
    };
    let mut fitted = rows(fold, false);
    if let Some(size) = size {
        // One generator shuffles the folds in turn.
        let mut random = RandomState::new(params.seed());
        (0..fold).for_each(|earlier| random.shuffle(&mut rows(earlier, false)));
        random.shuffle(&mut fitted);
        fitted.truncate(size);
    }
    Ok([fitted, rows(fold, true)])
}

pub(super) async fn perform(
    runner: &Runner,
    key: &str,
    job: &Value,
    experiment: Experiment,
) -> Result<Value> {
    let count = |name: &str| job[name].as_u64().map(|count| count as usize);
    let (params, fold) = (experiment.folds(), count("fold").unwrap_or(0));
    let rows_key = format!("{fold} {} {}", job["rows"], params.to_json());
    let rows = |setup: &Setup| divide(setup, &params, fold, count("rows"));
    let stage = runner.stage(&job["plan"], &experiment, &rows_key, &rows).await?;
    let measured =
        runner.memo.get("fold", key.into(), measure(stage, experiment, job["train"] == true)).await?;
    Ok((*measured).clone())
}

async fn measure(stage: Rc<Stage>, experiment: Experiment, with_train: bool) -> Result<Value> {
    let [fitted, held] = &stage.parts[..] else { return Err(error!("cross_validation", "error.empty_fold")) };
    let (model, time) = pace::timed(Model::fit(&experiment.model, &stage.preparation.training)).await;
    let mut model = model.map_err(|error| error.within("model"))?;
    model.threshold = threshold(&stage, &experiment)?;
    let [score, second] = stage.measure(held, &model.assess(&held.x, &held.y, &held.targets).await);
    let train =
        if with_train { model.assess(&fitted.x, &fitted.y, &fitted.targets).await.score } else { f64::NAN };
    let [baseline, baseline_second] = stage.baseline(held);
    Ok([score, second, baseline, baseline_second, train, time].as_slice().into())
}

/// What the reports of curves and searches share: a row of fold scores for each variant.
pub(super) fn tables(all: &[Scores]) -> Attributes {
    let table = |measure| all.iter().map(|scores| Value::from(scores.each(measure))).collect();
    let mut tables = attributes([
        ("scores", table(Measure::Score)),
        ("mean", all.iter().map(|scores| scores.mean(Measure::Score)).collect()),
        ("std", all.iter().map(|scores| scores.spread(Measure::Score)).collect()),
    ]);
    if all.iter().any(|scores| scores.mean(Measure::Train).is_finite()) {
        tables.insert("train_scores".into(), table(Measure::Train));
    }
    tables
}
