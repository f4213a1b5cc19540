//! Cross-validation on the training rows. The steps are fitted anew inside each fold.

use std::rc::Rc;

use super::{Part, Setup};
use crate::data::split::stratified_folds;
use crate::error::Result;
use crate::experiment::Experiment;
use crate::metrics;
use crate::params::Params;
use crate::pipeline::Pipeline;

pub async fn cross_validate(setup: &Setup, experiment: &Experiment, params: &Params) -> Result<Vec<f64>> {
    let train = &setup.split.train;
    let fold_of = stratified_folds(&setup.selection.labels_of(train), params)
        .map_err(|error| error.within("cross_validation"))?;
    let mut scores = Vec::new();
    for fold in 0..=fold_of.iter().copied().max().unwrap_or(0) {
        let rows = |held_out: bool| -> Vec<usize> {
            (0..train.len()).filter(|&i| (fold_of[i] == fold) == held_out).map(|i| train[i]).collect()
        };
        let preparation = Rc::new(setup.prepare(&experiment.steps, &rows(false)).await?);
        let held_out = Part::new(setup, &preparation, &rows(true));
        let pipeline = Pipeline::fit(preparation, &experiment.model).await?;
        scores.push(metrics::accuracy(&held_out.y, &pipeline.model.predict(&held_out.x).await));
    }
    Ok(scores)
}
