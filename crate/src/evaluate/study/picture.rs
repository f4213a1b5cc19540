//! A job that fits a pipeline, on the training rows or on a bootstrap sample of them, and pictures what it predicts.

use std::rc::Rc;

use serde_json::Value;

use super::Runner;
use crate::data::Task;
use crate::error::Result;
use crate::evaluate::trial::threshold;
use crate::evaluate::{Setup, Stage};
use crate::experiment::Experiment;
use crate::math::{self, RandomState};
use crate::models::{Model, attributes};
use crate::raster::{Plane, outlines};
use crate::regions::{Regions, profile};

/// A resample also predicts the rows that it left out, among the first so many.
pub const MOST_JUDGED: usize = 500;

/// `window` is left, right, bottom and top. With `resample`, the rows are drawn from that seed.
pub fn job(plan: Value, plane: &Plane, window: [f64; 4], resample: Option<usize>) -> String {
    let axes = [plane.x_feature, plane.y_feature].map(Value::from).to_vec();
    let sizes = vec![plane.xs.len(), plane.ys.len()];
    let picture =
        vec![axes.into(), sizes.into(), window.as_slice().into(), Value::from(plane.held.as_slice())];
    Value::from(attributes([("picture", picture.into()), ("resample", resample.into()), ("plan", plan)]))
        .to_string()
}

pub fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().into_iter().flatten().map(|number| number.as_f64().unwrap_or(f64::NAN)).collect()
}

fn bootstrap(setup: &Setup, seed: Option<u64>) -> [Vec<usize>; 2] {
    let train = &setup.split.train;
    let Some(mut random) = seed.map(|seed| RandomState::new(seed as u32)) else {
        return [train.clone(), Vec::new()];
    };
    let mut is_drawn = vec![false; train.len()];
    let drawn: Vec<usize> =
        train.iter().map(|_| random.below(train.len())).inspect(|&i| is_drawn[i] = true).collect();
    let left: Vec<usize> = (0..train.len().min(MOST_JUDGED)).filter(|&i| !is_drawn[i]).collect();
    [math::pick(train, &drawn), math::pick(train, &left)]
}

async fn fit(stage: Rc<Stage>, experiment: Experiment) -> Result<Model> {
    let mut model = Model::fit(&experiment.model, &stage.preparation.training).await?;
    model.threshold = threshold(&stage, &experiment)?;
    Ok(model)
}

/// Gives `lines` as x, y, x, y, … in shares of the window, and the regions' `runs` or else a resample's `predicted`.
pub(super) async fn perform(runner: &Runner, job: &Value, experiment: Experiment) -> Result<Value> {
    let (seed, plan) = (job["resample"].as_u64(), &job["plan"]);
    let stage = runner
        .stage(plan, &experiment, &job["resample"].to_string(), &|setup| Ok(bootstrap(setup, seed)))
        .await?;
    let key = format!("{}{plan}", job["resample"]);
    let model =
        runner.memo.get_among(runner.room().min(12), "pictured", key, fit(stage.clone(), experiment)).await?;

    let [axes, sizes, window, held] = [0, 1, 2, 3].map(|i| numbers(&job["picture"][i]));
    let feature = |axis: usize| (!axes[axis].is_nan()).then(|| axes[axis] as usize);
    let plane = Plane {
        held,
        x_feature: feature(0),
        y_feature: feature(1),
        xs: Plane::centres(window[0], window[1], sizes[0] as usize),
        ys: Plane::centres(window[3], window[2], sizes[1] as usize),
    };
    let (mut result, is_regression) = (Value::Null, stage.setup.selection.task == Task::Regression);
    if is_regression {
        let heights = profile(&*model.predictor, Some(&stage.preparation), &plane);
        let shares =
            |(i, z): (usize, &f64)| [(i as f64 + 0.5) / sizes[0], (z - window[2]) / (window[3] - window[2])];
        result["lines"] = vec![heights.iter().enumerate().flat_map(shares).collect::<Value>()].into();
    } else {
        let raster = Regions::new(&model, Some(&stage.preparation), plane, None).paint().await;
        let shares =
            |[across, down]: [f32; 2]| [f64::from(across) / sizes[0], 1.0 - f64::from(down) / sizes[1]];
        result["lines"] = outlines(&raster, 1)
            .into_iter()
            .map(|line| line.into_iter().flat_map(shares).collect::<Value>())
            .collect();
        if seed.is_none() {
            result["runs"] =
                raster.runs().into_iter().flat_map(|(cell, end)| [usize::from(cell), end.into()]).collect();
        }
    }
    if let Some(left_out) = stage.parts.get(1) {
        let predictions = model.assess(&left_out.x, &left_out.y, &left_out.targets).await;
        result["rows"] = left_out.rows.as_slice().into();
        result["predicted"] =
            if is_regression { predictions.scores.values().into() } else { predictions.classes.into() };
    }
    Ok(result)
}
