use linfa::DatasetBase;
use linfa::traits::{Fit, Predict};
use linfa_ensemble::EnsembleLearnerParams;
use linfa_logistic::{LogisticRegression, MultiLogisticRegression};
use linfa_nn::distance::L2Dist;
use linfa_nn::{CommonNearestNeighbour, NearestNeighbour};
use linfa_svm::Svm;
use linfa_trees::DecisionTree;
use ndarray::{Array1, Array2, Axis};
use wasm_bindgen::JsError;

use crate::{Predictor, Rows, Settings, forever};

macro_rules! predictor {
    ($fitted:expr) => {{
        let fitted = $fitted;
        Box::new(move |x: Rows| Ok(Array1::<usize>::to_vec(&fitted.predict(&array(x)?))))
    }};
}

fn array(x: Rows) -> Result<Array2<f64>, JsError> {
    Ok(Array2::from_shape_vec((x.height, x.width), x.values)?)
}

pub fn fit(model: &str, settings: &Settings, x: Rows, y: Vec<usize>) -> Result<Predictor, JsError> {
    let (x, y) = (array(x)?, Array1::from(y));
    let data = DatasetBase::new(x.view(), y.view());
    Ok(match model {
        "logistic" if settings.classes == 2 => predictor!(LogisticRegression::default().fit(&data)?),
        "logistic" => predictor!(MultiLogisticRegression::default().fit(&data)?),
        "tree" => predictor!(DecisionTree::params().fit(&data)?),
        "forest" => {
            // linfa draws features for a tree, not for a node, so each tree needs them all to be as accurate.
            let forest = EnsembleLearnerParams::new(DecisionTree::params()).ensemble_size(settings.trees);
            predictor!(forest.fit(&DatasetBase::new(x, y))?)
        }
        "neighbours by tree" => neighbours(CommonNearestNeighbour::KdTree, settings.classes, x, y)?,
        "neighbours by scan" => neighbours(CommonNearestNeighbour::LinearSearch, settings.classes, x, y)?,
        "rbf" => one_against_one(settings, x, &y)?,
        _ => return Err(JsError::new(&format!("linfa has no {model}"))),
    })
}

fn most_votes(classes: usize, votes: impl Iterator<Item = usize>) -> usize {
    let mut counts = vec![0; classes];
    votes.for_each(|class| counts[class] += 1);
    (0..classes).rev().max_by_key(|&class| counts[class]).unwrap_or_default()
}

/// linfa finds neighbours, but has no classifier on top.
fn neighbours(
    search: CommonNearestNeighbour,
    classes: usize,
    x: Array2<f64>,
    y: Array1<usize>,
) -> Result<Predictor, JsError> {
    let index = search.from_batch(forever(x), L2Dist)?;
    Ok(Box::new(move |x: Rows| {
        let vote = |point| Ok(most_votes(classes, index.k_nearest(point, 5)?.iter().map(|&(_, row)| y[row])));
        array(x)?.rows().into_iter().map(vote).collect()
    }))
}

/// linfa's SVM has two classes.
fn one_against_one(settings: &Settings, x: Array2<f64>, y: &Array1<usize>) -> Result<Predictor, JsError> {
    let (classes, mut machines) = (settings.classes, Vec::new());
    let parameters = Svm::<f64, bool>::params().eps(1e-3).gaussian_kernel(1.0 / settings.gamma);
    for (first, second) in (0..classes).flat_map(|second| (0..second).map(move |first| (first, second))) {
        let rows: Vec<usize> = (0..y.len()).filter(|&row| y[row] == first || y[row] == second).collect();
        let targets: Array1<bool> = rows.iter().map(|&row| y[row] == second).collect();
        machines
            .push(([first, second], parameters.fit(&DatasetBase::new(x.select(Axis(0), &rows), targets))?));
    }
    Ok(Box::new(move |x: Rows| {
        let x = array(x)?;
        let duels: Vec<(_, Array1<bool>)> =
            machines.iter().map(|(pair, svm)| (pair, svm.predict(&x))).collect();
        let vote =
            |row: usize| most_votes(classes, duels.iter().map(|(pair, won)| pair[usize::from(won[row])]));
        Ok((0..x.nrows()).map(vote).collect())
    }))
}
