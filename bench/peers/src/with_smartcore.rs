use smartcore::algorithm::neighbour::KNNAlgorithmName;
use smartcore::ensemble::random_forest_classifier::{
    RandomForestClassifier, RandomForestClassifierParameters,
};
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linear::logistic_regression::{LogisticRegression, LogisticRegressionParameters};
use smartcore::neighbors::knn_classifier::{KNNClassifier, KNNClassifierParameters};
use smartcore::svm::Kernels;
use smartcore::svm::svc::{MultiClassSVC, SVCParameters};
use smartcore::tree::decision_tree_classifier::DecisionTreeClassifier;
use wasm_bindgen::JsError;

use crate::{Predictor, Rows, Settings, forever};

/// The models share a method's name, but no trait that is easy to spell.
macro_rules! predictor {
    ($fitted:expr) => {{
        let fitted = $fitted;
        Box::new(move |x: Rows| {
            Ok(fitted.predict(&matrix(x)?)?.into_iter().map(|label| label as usize).collect())
        })
    }};
}

fn matrix(x: Rows) -> Result<DenseMatrix<f64>, JsError> {
    Ok(DenseMatrix::new(x.height, x.width, x.values, false)?)
}

pub fn fit(model: &str, settings: &Settings, x: Rows, y: Vec<usize>) -> Result<Predictor, JsError> {
    let (x, y): (_, Vec<i32>) = (matrix(x)?, y.into_iter().map(|label| label as i32).collect());
    Ok(match model {
        "logistic" => {
            predictor!(LogisticRegression::fit(
                &x,
                &y,
                LogisticRegressionParameters::default().with_alpha(1.0)
            )?)
        }
        "tree" => predictor!(DecisionTreeClassifier::fit(&x, &y, Default::default())?),
        "forest" => {
            let parameters = RandomForestClassifierParameters::default().with_n_trees(settings.trees as u16);
            predictor!(RandomForestClassifier::fit(&x, &y, parameters)?)
        }
        "neighbours by tree" | "neighbours by scan" => {
            let search = if model.ends_with("tree") {
                KNNAlgorithmName::CoverTree
            } else {
                KNNAlgorithmName::LinearSearch
            };
            predictor!(KNNClassifier::fit(
                &x,
                &y,
                KNNClassifierParameters::default().with_k(5).with_algorithm(search)
            )?)
        }
        "rbf" => {
            let parameters =
                SVCParameters::default().with_c(1.0).with_kernel(Kernels::rbf().with_gamma(settings.gamma));
            predictor!(MultiClassSVC::fit(forever(x), forever(y), forever(parameters))?)
        }
        _ => return Err(JsError::new(&format!("smartcore has no {model}"))),
    })
}
