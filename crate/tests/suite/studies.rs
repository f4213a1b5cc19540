//! Comparisons, searches and curves: what they may see, who may work on them, and what they refuse.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use separatrix::engine::{Lab, Update};
use separatrix::figure::{Shape, Viewport};
use serde_json::{Value, json};

use crate::support::{assert_near, check, experiment, figure, paths, points, report, texts, trial, view};

fn every_study() -> Value {
    json!({
        "split": { "test_size": 0.3 },
        "steps": [{ "type": "SimpleImputer" }, { "type": "StandardScaler" }, { "type": "PCA" }, { "type": "SBS" }],
        "cross_validation": { "n_splits": 3 },
        "compare": {},
        "grid_search": { "param_grid": { "C": [0.1, 1, 10], "steps.3.k_features": [1, 2] } },
        "validation_curve": {},
        "learning_curve": { "train_sizes": [0.7, 1] },
    })
}

#[check]
fn changing_test_rows_changes_no_fitted_step_and_no_choice() {
    let run = |spoiled: &[usize]| {
        let cell = |i: usize, j: usize| match spoiled.contains(&i) {
            true => -500.0 * (i + j) as f64,
            false => ((i * 7 + j * 13) % 11 + i % 2 * 4) as f64 + i as f64 / 97.0,
        };
        let x: Vec<_> = (0..60).map(|i| [0, 1, 2].map(|j| cell(i, j))).collect();
        let y: Vec<_> = (0..60).map(|i| (i + usize::from(spoiled.contains(&i))) % 2).collect();
        let mut given = every_study();
        given["data"] = json!({ "x": x, "y": y });
        report(given)
    };
    let clean = run(&[]);
    let spoiled = run(&serde_json::from_value::<Vec<usize>>(clean["test"]["rows"].clone()).unwrap());
    assert_ne!(clean["test"], spoiled["test"]);
    for key in [
        "steps",
        "model",
        "train",
        "cross_validation",
        "compare",
        "grid_search",
        "validation_curve",
        "learning_curve",
    ] {
        assert!(!clean[key].is_null() && clean[key] == spoiled[key], "{key}");
    }
}

thread_local!(static TICKS: Cell<f64> = const { Cell::new(0.0) });

/// Ten milliseconds pass whenever it is read.
fn clock() -> f64 {
    TICKS.replace(TICKS.get() + 10.0)
}

/// A view's finding, how often it was previewed, and how many results came from the helpers.
fn with_helpers(name: &str, count: usize) -> (Value, usize, usize) {
    let given = experiment(json!({ "data": { "name": "moons", "noise": 0.3 }, "split": {} }));
    let inbox = Rc::new(RefCell::new(Vec::new()));
    let lab = |_| {
        let inbox = inbox.clone();
        let mut lab = Lab::new(move |_, update| inbox.borrow_mut().push(update));
        lab.set_data(&given["data"].to_string(), &[]);
        lab
    };
    let mut labs: Vec<Lab> = (0..=count).map(lab).collect();
    labs[0].request(1, &given.to_string(), vec![(name.into(), Viewport::new(600.0, 400.0, 1.0))]);
    let (mut previews, mut supplied) = (0, 0);
    loop {
        labs.iter_mut().for_each(|lab| _ = lab.work(clock, 0.0));
        for update in inbox.take() {
            match update {
                Update::Jobs(jobs) => {
                    for (place, helper) in labs[1..].iter_mut().enumerate() {
                        helper.help(
                            1,
                            jobs.lines().rev().skip(place).step_by(count).collect::<Vec<_>>().join("\n"),
                        );
                    }
                }
                Update::Done { job, result } => {
                    labs[0].supply(&job, &result);
                    supplied += 1;
                }
                Update::View { is_preview: true, .. } => previews += 1,
                Update::View { content, .. } => {
                    let picture = content.figure.unwrap().to_bytes();
                    return (json!([content.finding.map(|(_, found)| found), picture]), previews, supplied);
                }
                _ => {}
            }
        }
    }
}

#[check]
fn results_do_not_depend_on_how_many_labs_help() {
    for name in ["grid", "compare", "learning", "resamples"] {
        let (alone, previews, _) = with_helpers(name, 0);
        assert!(previews > 1, "{name} showed no partial results");
        for count in [1, 3] {
            let (helped, _, supplied) = with_helpers(name, count);
            assert!(supplied > 5 && helped == alone, "{name} with {count}");
        }
    }
}

#[check]
fn a_view_finds_what_run_does() {
    let mut given = every_study();
    given["steps"] = json!([]);
    given["grid_search"] = json!({});
    let whole = report(given.clone());
    for name in ["compare", "grid", "validation", "learning", "folds"] {
        let (key, found) = view(given.clone(), name).finding.unwrap();
        assert_eq!(found, whole[key], "{name}");
    }
}

#[check]
fn impossible_requests_name_their_cause() {
    let least = json!({ "type": "LinearRegression" });
    for (given, field, cause) in [
        (
            json!({ "cross_validation": { "n_splits": 51 } }),
            "cross_validation.n_splits",
            "smallest class has only 50",
        ),
        (
            json!({ "data": { "name": "toy_missing" }, "features": [0], "compare": {} }),
            "cross_validation.n_splits",
            "only 1 training row",
        ),
        (json!({ "data": { "name": "penguins" }, "model": least }), "target", "“species” holds text"),
        (
            json!({ "data": { "name": "penguins" }, "target": "sex", "model": least }),
            "target",
            "“sex” holds text",
        ),
        (
            json!({ "data": { "name": "wave" }, "model": least, "cross_validation": { "n_splits": 16 } }),
            "cross_validation.n_splits",
            "30 training rows",
        ),
        (
            json!({ "data": { "name": "wave" }, "model": least, "grid_search": {} }),
            "grid_search.param_grid",
            "PolynomialFeatures",
        ),
        (
            json!({ "data": { "name": "wave" }, "model": least, "threshold": {} }),
            "threshold",
            "predict classes",
        ),
        (json!({ "data": { "name": "wave", "n_samples": 99 } }), "data.y", "99 different labels"),
        (json!({ "data": { "x": [[1], [2]] } }), "data.y", "no labels"),
        (json!({ "target": 0 }), "target", "Only a regression"),
        (
            json!({ "model": { "type": "KMeans" }, "cross_validation": {} }),
            "cross_validation",
            "no right answers",
        ),
        (
            json!({ "data": { "x": [[1], [2]] }, "model": { "type": "KMeans" } }),
            "model.n_clusters",
            "only 2 training rows",
        ),
        (
            json!({ "compare": { "models": [least] } }),
            "compare.models[0].type",
            "not a model for classification",
        ),
        (json!({ "compare": { "models": [{ "type": "SVC", "c": 1 }] } }), "compare.models[0].c", "not known"),
        (
            json!({ "grid_search": { "param_grid": { "depth": [1] } } }),
            "grid_search.param_grid.depth",
            "C, gamma",
        ),
        (json!({ "grid_search": { "param_grid": { "C": [1, -1] } } }), "grid_search.param_grid.C", "got -1"),
        (json!({ "learning_curve": { "train_sizes": [121] } }), "learning_curve.train_sizes", "up to 120"),
    ] {
        let error = trial(given.clone()).err().unwrap_or_else(|| panic!("{given} ran"));
        assert!(error.field == field && error.problem.contains(cause), "{given}: {error}");
    }
}

#[check]
fn a_variant_that_cannot_be_fitted_leaves_the_others() {
    let given = json!({
        "model": { "type": "KNeighborsClassifier" },
        "grid_search": { "param_grid": { "n_neighbors": [500, 3] } },
    });
    let found = &report(given.clone())["grid_search"];
    assert_eq!((&found["mean"][0], &found["best_index"]), (&Value::Null, &json!(1)));
    assert!(view(given, "grid").note.contains("only 120 training rows"));
}

#[check]
fn the_comparison_sorts_and_ends_on_the_baseline() {
    // A stump can name two of Iris's three equal classes.
    let stump = json!({ "type": "DecisionTreeClassifier", "max_depth": 1 });
    let given = json!({ "compare": { "models": [stump] }, "display": { "sort": "score" } });
    let content = view(given, "compare");
    let rows = texts(&content.sheets[0]);
    assert_eq!((rows[1][0], rows[1][1], rows[2][3]), ("Decision tree", "66.7%", "best"));
    assert!(rows[1][3].starts_with("worse"));
    assert_eq!(rows[3][..5], ["Majority class", "33.3%", "", "", "16.7%"]);
    assert_eq!(content.panes.unwrap().0.len(), 2);
}

#[check]
fn a_regression_draws_its_line_and_residuals() {
    // By hand: y = 0.5 + 0.5 x leaves residuals of -0.5, 1 and -0.5.
    let given =
        json!({ "data": { "x": [[0], [1], [2]], "y": [0, 2, 1] }, "model": { "type": "LinearRegression" } });
    let figure = figure(given.clone(), "surface");
    paths(&figure, |stroke| stroke.width > 2.0)[0]
        .iter()
        .for_each(|[x, y]| assert_near(*y, 0.5 + 0.5 * x, 1e-12));
    for (path, residual) in paths(&figure, |stroke| stroke.width < 2.0).iter().zip([-0.5, 1.0, -0.5]) {
        assert_near(path[0][1] - path[1][1], residual, 1e-12);
    }
    assert_eq!(texts(&view(given, "confusion").sheets[0])[1], ["train", "0.250", "0.5", "0.6667"]);
}

#[check]
fn k_means_takes_turns_to_assign_and_move() {
    let at = |position: Value| {
        let data = json!({ "x": [[0, 0], [0, 2], [10, 0], [10, 2]] });
        let steps = json!([{ "type": "MinMaxScaler" }, { "type": "StandardScaler" }]);
        let mut given =
            json!({ "data": data, "model": { "type": "KMeans", "n_clusters": 1 }, "steps": steps });
        given["display"] = json!({ "position": position });
        given
    };
    assert_eq!([1, 2, 3].map(|step| view(at(step.into()), "arithmetic").title), ["Assign", "Move", "Assign"]);
    // The one centre is the mean, shown in the data's own units.
    assert_eq!(points(&figure(at(Value::Null), "surface"), |shape| shape == Shape::Dot), [[5.0, 1.0]]);
    // Each of the four standardised corners has a squared distance of 2 from the mean.
    assert!(view(at(Value::Null), "curve").summary.starts_with("From 1 cluster up, the inertia is 8, "));
}
