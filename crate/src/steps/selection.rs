//! Chooses features with the help of a model.

use super::{Evidence, Fit, FittedStep, Method, Purpose, StepType, Training, require_complete_numbers};
use crate::data::Task;
use crate::data::split::{TEST_SIZE, train_test_split};
use crate::error::{Error, Result};
use crate::models::{self, Model, attributes};
use crate::params::{Literal, Param, Params, SEED};
use crate::{error, limits, math};

const JUDGE: Param = Param::model("estimator", "KNeighborsClassifier");
const K_FEATURES: Param = Param::whole("k_features", 2, 1, limits::COLUMNS as u32);

const RANKER: Param = Param::model("estimator", "RandomForestClassifier");
const THRESHOLD: Param =
    Param::real("threshold", 0.0, 0.0, 1e12).or_words(&["mean", "median"]).or_null().slider(0.0, 0.3);
const MAX_FEATURES: Param = Param::whole("max_features", 0, 1, limits::COLUMNS as u32).or_null().rare();

/// Selection fits about half the square of this many models.
const MOST_FOR_BACKWARD: usize = 200;

/// Sequential backward selection: each round drops the feature whose loss hurts the validation score least.
pub const BACKWARD: StepType = StepType {
    name: "SBS",
    params: &[K_FEATURES, JUDGE, TEST_SIZE.rare(), SEED.by_default(Literal::Number(1.0)).rare()],
    method: Method {
        fit: Fit::Long(|params, training| Box::pin(backward(params, training))),
        purpose: Purpose::Select,
    }
    .on_first_use(),
};

/// Keeps the features whose importance, or summed absolute weight, reaches a threshold.
pub const FROM_MODEL: StepType = StepType {
    name: "SelectFromModel",
    params: &[THRESHOLD, RANKER, MAX_FEATURES],
    method: Method {
        fit: Fit::Long(|params, training| Box::pin(from_model(params, training))),
        purpose: Purpose::Select,
    }
    .on_first_use(),
};

fn supervised(training: Training) -> Result<Training> {
    if training.task == Task::Clustering { Err(error!("", "error.needs_answers")) } else { Ok(training) }
}

fn in_estimator(error: Error) -> Error {
    error.within("estimator")
}

async fn backward(params: &Params, training: Training<'_>) -> Result<FittedStep> {
    let Training { frame, y, targets, .. } = supervised(training)?;
    require_complete_numbers(frame)?;
    let (width, wanted) = (frame.x.width(), params.count(&K_FEATURES));
    if wanted > width {
        return Err(error!(K_FEATURES.name, "error.more_than_features", count = width));
    } else if width > MOST_FOR_BACKWARD {
        return Err(error!("", "error.too_many_columns", count = width, limit = MOST_FOR_BACKWARD));
    }
    let judge = models::parse(params.get(JUDGE.name))?;
    let split = train_test_split(y, params)?;
    let held_x = frame.x.select_rows(&split.test);
    let (held_y, held_targets) = (math::pick(y, &split.test), math::pick(targets, &split.test));

    let (mut subsets, mut scores) = (Vec::<Vec<usize>>::new(), Vec::new());
    let mut candidates = vec![(0..width).collect::<Vec<_>>()];
    loop {
        let mut merits = Vec::new();
        for columns in &candidates {
            let rows = training
                .subset(&split.train, columns)
                .map_err(|error| Error { field: TEST_SIZE.name.into(), ..error })?;
            let model = Model::fit(&judge, &rows).await.map_err(in_estimator)?;
            merits.push(model.assess(&held_x.select_columns(columns), &held_y, &held_targets).await.score);
        }
        let best = math::argmax(&merits);
        let kept = candidates.swap_remove(best);
        scores.push(merits[best]);
        subsets.push(kept.clone());
        if kept.len() == wanted {
            let found = attributes([
                ("subsets", subsets.clone().into()),
                ("scores", scores.as_slice().into()),
                ("indices", kept.as_slice().into()),
            ]);
            return Ok(FittedStep::selecting(frame, &kept)
                .reporting(found)
                .with_evidence(Evidence::Rounds { subsets, scores }));
        }
        // Dropping the last feature comes first, so that of equal subsets the first in lexical order wins.
        candidates = (0..kept.len()).rev().map(|out| [&kept[..out], &kept[out + 1..]].concat()).collect();
    }
}

async fn from_model(params: &Params, training: Training<'_>) -> Result<FittedStep> {
    let frame = supervised(training)?.frame;
    require_complete_numbers(frame)?;
    let ranker = models::parse(params.get(RANKER.name))?;
    let model = Model::fit(&ranker, &training.whole()?).await.map_err(in_estimator)?;
    let sizes =
        model.predictor.influence().ok_or_else(|| error!(RANKER.name, "error.no_importances"))?.sizes();
    let threshold = match (params.optional(&THRESHOLD), params.word(&THRESHOLD)) {
        (Some(threshold), _) => threshold,
        (_, "median") => math::median(sizes.clone()),
        // L1 has already chosen, by making the other weights zero.
        (_, "") if ranker.params.get("penalty") == "l1" => 1e-5,
        _ => math::mean(&sizes),
    };
    let ranking = math::argsort(&sizes.iter().map(|size| -size).collect::<Vec<_>>());
    let allowed = &ranking
        [..params.optional(&MAX_FEATURES).map_or(ranking.len(), |most| ranking.len().min(most as usize))];
    let kept: Vec<usize> =
        (0..sizes.len()).filter(|j| sizes[*j] >= threshold && allowed.contains(j)).collect();
    if kept.is_empty() {
        return Err(error!(
            THRESHOLD.name,
            "error.threshold_too_high",
            largest = crate::text::number(sizes[ranking[0]], 4)
        ));
    }
    let found = attributes([("threshold", threshold.into()), ("importances", sizes.as_slice().into())]);
    Ok(FittedStep::selecting(frame, &kept)
        .reporting(found)
        .with_evidence(Evidence::Importances { sizes, threshold }))
}
