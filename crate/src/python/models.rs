//! Each model as an expression that makes it.

use super::arguments::{and, changed, keyword};
use super::writer::Writer;
use crate::error;
use crate::error::Result;
use crate::models::ModelChoice;
use crate::models::linear::{COEF_INIT, INTERCEPT_INIT};

const LINEAR: &str = "sklearn.linear_model";
const START: [&str; 2] = [COEF_INIT.name, INTERCEPT_INIT.name];

pub fn expression(out: &mut Writer, model: &ModelChoice) -> Result<String> {
    let (name, params) = (model.component.name, &model.params);
    let given = |skipped: &[&str]| changed(model.component.params, params, skipped);
    Ok(match name {
        "RosenblattPerceptron" => out.call("rosenblatt_perceptron", name, given(&[])),
        "AdalineGD" => out.call("adaline", "Adaline", given(&[])),
        "AdalineSGD" => {
            // Without these, the script's one Adaline class would descend in a single batch.
            let always = ["n_iter", "batch_size", "shuffle"];
            let arguments = always.iter().map(|name| keyword(params, name)).chain(given(&always));
            out.call("adaline", "Adaline", arguments.collect())
        }
        "Perceptron" | "SGDClassifier" | "SGDRegressor" => {
            out.comment("With tol=None it runs every epoch, as in Separatrix.");
            let plain = out.call(LINEAR, name, and(given(&START), &["tol=None"]));
            let start = changed(&[COEF_INIT, INTERCEPT_INIT], params, &[]);
            if start.is_empty() {
                plain
            } else {
                let (file, class) = match name {
                    "SGDRegressor" => ("regressor_starting_from", "RegressorStartingFrom"),
                    _ => ("starting_from", "StartingFrom"),
                };
                out.call(file, class, and(start, &[&format!("estimator={plain}")]))
            }
        }
        "LogisticRegression" if params.get("solver") == "gd" => {
            out.call("logistic_descent", "LogisticDescent", given(&["solver"]))
        }
        "LogisticRegression" => logistic(out, model),
        "SVC" => {
            out.comment("The default tolerance can stop short of the optimum.");
            out.call("sklearn.svm", name, and(given(&[]), &["tol=1e-7"]))
        }
        "DecisionTreeClassifier" | "RandomForestClassifier" => {
            let mut skipped = Vec::new();
            if params.get("criterion") == "error" {
                out.comment("scikit-learn has no \"error\" criterion. This uses \"gini\", so its results will differ.");
                skipped.push("criterion");
            }
            // For Separatrix 1 means all the rows, and for scikit-learn one row.
            skipped.extend((params.get("max_samples").as_f64() == Some(1.0)).then_some("max_samples"));
            let module = if name == "RandomForestClassifier" { "sklearn.ensemble" } else { "sklearn.tree" };
            out.call(module, name, given(&skipped))
        }
        "KNeighborsClassifier" => out.call("sklearn.neighbors", name, given(&[])),
        "GaussianNB" => out.call("sklearn.naive_bayes", name, given(&[])),
        "LinearRegression" => out.call(LINEAR, name, given(&[])),
        "LinearRegressionGD" => out.call("linear_regression_gd", name, given(&[])),
        "KMeans" | "MiniBatchKMeans" => out.call("sklearn.cluster", name, given(&[])),
        _ => return Err(error!("type", "python.no_equivalent", name = name)),
    })
}

/// Whether the expression wraps one model a class, and so has no `coef_` of its own.
pub fn is_wrapped(model: &ModelChoice) -> bool {
    model.params.get("multi_class") == "ovr" && model.params.get("solver") != "gd"
}

fn logistic(out: &mut Writer, model: &ModelChoice) -> String {
    // The optimum is the same from any start.
    let strength =
        changed(model.component.params, &model.params, &["penalty", "multi_class", START[0], START[1]]);
    out.comment("The default solver and tolerance can stop short of the optimum.");
    let (penalty, solver): (&[&str], &[&str]) =
        match (model.params.get("penalty").as_str(), is_wrapped(model)) {
            (Some("none"), _) => {
                out.comment(
                    "With no penalty, classes that a line can part have no optimum, and solvers will differ.",
                );
                (&["C=np.inf"], &["solver=\"newton-cholesky\"", "tol=1e-10", "max_iter=1000"])
            }
            (Some("l1"), false) => {
                out.comment(
                    "Only saga takes this penalty, and it reaches the optimum only on scaled features.",
                );
                (&["l1_ratio=1"], &["solver=\"saga\"", "tol=1e-7", "max_iter=100_000", "random_state=0"])
            }
            (penalty, true) => (
                if penalty == Some("l1") { &["l1_ratio=1"] } else { &[] },
                &["solver=\"liblinear\"", "tol=1e-8", "max_iter=10_000", "random_state=0"],
            ),
            _ => (&[], &["solver=\"newton-cholesky\"", "tol=1e-10", "max_iter=1000"]),
        };
    let plain = out.call(LINEAR, "LogisticRegression", and(and(strength, penalty), solver));
    if is_wrapped(model) { out.call("sklearn.multiclass", "OneVsRestClassifier", vec![plain]) } else { plain }
}
