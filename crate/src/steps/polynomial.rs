//! Adds the products of the features up to a degree, so that a linear model can draw curves.

use super::{Fit, FittedStep, Form, Method, Purpose, StepType, Training, require_numbers};
use crate::data::Feature;
use crate::error::Result;
use crate::models::attributes;
use crate::params::{Param, Params};
use crate::{error, limits};

const DEGREE: Param = Param::whole("degree", 2, 1, 30).slider(1.0, 15.0);
const INTERACTION_ONLY: Param = Param::flag("interaction_only", false).rare();
const INCLUDE_BIAS: Param = Param::flag("include_bias", true).rare();

pub const POLYNOMIAL: StepType = StepType {
    name: "PolynomialFeatures",
    params: &[DEGREE, INTERACTION_ONLY, INCLUDE_BIAS],
    method: Method { fit: Fit::Quick(fit), purpose: Purpose::Derive },
};

/// A feature times an earlier term. Its factors never fall, so each product arises once.
struct Term {
    factors: Vec<usize>,
    earlier: Option<usize>,
}

fn fit(params: &Params, Training { frame, .. }: Training) -> Result<FittedStep> {
    require_numbers(frame)?;
    let (width, gap) = (frame.x.width(), usize::from(params.flag(&INTERACTION_ONLY)));
    let mut terms =
        Vec::from_iter(params.flag(&INCLUDE_BIAS).then(|| Term { factors: Vec::new(), earlier: None }));
    let mut lower = terms.len()..terms.len() + width;
    terms.extend((0..width).map(|j| Term { factors: vec![j], earlier: None }));
    for _ in 1..params.count(&DEGREE) {
        for j in 0..width {
            for earlier in lower.clone() {
                if terms[earlier].factors[0] >= j + gap {
                    terms.push(Term {
                        factors: [&[j], &terms[earlier].factors[..]].concat(),
                        earlier: Some(earlier),
                    });
                }
            }
            if limits::check_shape("", frame.x.height(), terms.len()).is_err() {
                return Err(error!(
                    DEGREE.name,
                    "error.too_many_terms",
                    features = width,
                    limit = limits::COLUMNS
                ));
            }
        }
        lower = lower.end..terms.len();
    }

    let features = terms.iter().map(|term| Feature::numeric(name(&term.factors, &frame.features))).collect();
    let powers = |term: &Term| -> Vec<usize> {
        (0..width).map(|j| term.factors.iter().filter(|&&factor| factor == j).count()).collect()
    };
    let found = attributes([
        ("powers", terms.iter().map(powers).collect()),
        ("n_output_features", terms.len().into()),
    ]);
    let multiply = move |row: &[f64], products: &mut [f64]| {
        for (i, term) in terms.iter().enumerate() {
            products[i] = term.factors.first().map_or(1.0, |&j| row[j])
                * term.earlier.map_or(1.0, |earlier| products[earlier]);
        }
    };
    Ok(FittedStep::by_row(features, Form::Products, multiply).reporting(found))
}

fn name(factors: &[usize], features: &[Feature]) -> String {
    let power = |run: &[usize]| match run.len() {
        1 => features[run[0]].name.clone(),
        exponent => format!("{}^{exponent}", features[run[0]].name),
    };
    if factors.is_empty() {
        "1".into()
    } else {
        factors.chunk_by(|a, b| a == b).map(power).collect::<Vec<_>>().join(" ")
    }
}
