//! Drops each feature that says nearly the same as an earlier one that is kept.

use super::{Fit, FittedStep, Method, Purpose, StepType, Training};
use crate::error::Result;
use crate::math::{self, dot};
use crate::pace;
use crate::params::{Param, Params};

const THRESHOLD: Param = Param::real("threshold", 0.9, 0.0, 1.0).slider(0.3, 1.0);

pub const DROP_CORRELATED: StepType = StepType {
    name: "DropCorrelated",
    params: &[THRESHOLD],
    method: Method {
        fit: Fit::Long(|params, training| Box::pin(fit(params, training))),
        purpose: Purpose::Select,
    }
    .on_first_use(),
};

async fn fit(params: &Params, Training { frame, .. }: Training<'_>) -> Result<FittedStep> {
    let (columns, threshold) = (frame.x.transposed(), params.number(&THRESHOLD));
    let units: Vec<Vec<f64>> = columns.rows().map(|column| math::centred_unit(column.to_vec())).collect();
    let correlation = |a: usize, b: usize| {
        let quick = dot(&units[a], &units[b]);
        if quick.is_nan() { math::correlation(columns.row(a), columns.row(b)) } else { quick }
    };
    let is_numeric = |j: usize| !frame.features[j].is_text();
    let mut kept: Vec<usize> = Vec::new();
    pace::in_ranges(columns.height(), &mut |features| {
        for j in features {
            if !is_numeric(j)
                || !kept
                    .iter()
                    .any(|&earlier| is_numeric(earlier) && correlation(earlier, j).abs().min(1.0) > threshold)
            {
                kept.push(j);
            }
        }
    })
    .await;
    Ok(FittedStep::selecting(frame, &kept))
}
