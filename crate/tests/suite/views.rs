//! The numbers in the figures, against the book's printed ones.

use separatrix::figure::{Ink, Shape};
use serde_json::{Value, json};

use crate::support::{assert_near, check, figure, labels, paths, points, report, show, texts, view};

fn wine(steps: Value, model: Value, display: Value) -> Value {
    json!({ "data": { "name": "wine" }, "split": { "test_size": 0.3 }, "steps": steps, "model": model, "display": display })
}

fn scaled() -> Value {
    json!([{ "type": "StandardScaler" }])
}

#[check]
fn the_perceptrons_curve_reaches_zero_at_epoch_six() {
    let model = json!({ "type": "RosenblattPerceptron", "eta": 0.1 });
    let curve = figure(
        json!({ "data": { "name": "iris_uci" }, "classes": [0, 1], "features": [0, 2], "model": model }),
        "curve",
    );
    let updates: Vec<f64> = points(&curve, |_| true).iter().map(|point| point[1]).collect();
    assert_eq!(updates, [2.0, 2.0, 3.0, 2.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[check]
fn a_perceptron_stops_at_the_tolerated_errors() {
    let model = json!({ "type": "RosenblattPerceptron", "eta": 0.1, "max_errors": 1 });
    let report = report(
        json!({ "data": { "name": "iris_uci" }, "classes": [0, 1], "features": [0, 2], "model": model }),
    );
    assert_eq!(
        (&report["model"]["errors"], &report["model"]["outcome"]),
        (&json!([2.0, 2.0, 3.0, 2.0, 1.0]), &json!("converged"))
    );
}

#[check]
fn each_point_of_an_error_curve_is_what_that_setting_scores() {
    for (model, param) in [
        ("DecisionTreeClassifier", "max_depth"),
        ("RandomForestClassifier", "n_estimators"),
        ("KNeighborsClassifier", "n_neighbors"),
    ] {
        let content = view(wine(scaled(), json!({ "type": model }), Value::Null), "curve");
        let test = &paths(content.figure.as_ref().unwrap(), |stroke| stroke.ink == Ink::Accent)[0];
        for value in 1..=4 {
            let accuracy = report(wine(scaled(), json!({ "type": model, param: value }), Value::Null))["test"]["accuracy"].as_f64().unwrap();
            assert_near(test[value - 1][1], 1.0 - accuracy, 1e-12);
            assert_eq!(content.spots[value - 1].action.patch, json!({ "model": { param: value } }));
        }
    }
}

#[check]
fn the_l1_weights_table_has_the_books_intercepts() {
    let model = json!({ "type": "LogisticRegression", "penalty": "l1", "C": 0.1, "multi_class": "ovr" });
    let content = view(wine(scaled(), model, Value::Null), "weights");
    assert_eq!(texts(&content.sheets[0])[1], ["intercept", "−0.384", "−0.158", "−0.700"]);
}

#[check]
fn the_l1_path_keeps_nine_weights_at_a_twentieth_and_none_at_a_fiftieth() {
    let mut nonzero = [0, 0];
    for unit in 0..3 {
        let path = figure(
            wine(scaled(), json!({ "type": "SVC" }), json!({ "selection": "l1", "unit": unit })),
            "selection",
        );
        for (count, c) in nonzero.iter_mut().zip([0.05, 0.02]) {
            *count += paths(&path, |_| true)
                .concat()
                .iter()
                .filter(|point| point[0] == c && point[1] != 0.0)
                .count();
        }
    }
    assert_eq!(nonzero, [9, 0]);
}

#[check]
fn the_l2_path_matches_scikit_learn() {
    let cases = include_str!("../../../tests/reference/extras.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let path = figure(
        json!({ "data": { "name": "wine" }, "steps": scaled(), "display": { "selection": "l2", "unit": 1 } }),
        "selection",
    );
    let mut compared = 0;
    for case in cases.filter(|case| {
        case["name"].as_str().unwrap().starts_with("path") && case["experiment"]["model"]["penalty"] == "l2"
    }) {
        for (line, want) in
            paths(&path, |_| true).iter().zip(case["expect"]["model.coef"]["value"][1].as_array().unwrap())
        {
            let point = line
                .iter()
                .find(|point| case["experiment"]["model"]["C"].as_f64() == Some(point[0]))
                .unwrap();
            assert_near(point[1], want.as_f64().unwrap(), 1e-4);
            compared += 1;
        }
    }
    assert_eq!(compared, 5 * 13);
}

#[check]
fn backward_selection_lists_the_books_five_and_a_click_keeps_them() {
    let knn = json!({ "type": "KNeighborsClassifier", "n_neighbors": 2 });
    let content = view(wine(scaled(), knn.clone(), json!({ "selection": "backward" })), "selection");
    assert_eq!(
        texts(&content.sheets[0])[5],
        ["5", "100.0%", "alcohol, malic_acid, alcalinity_of_ash, hue, proline"]
    );
    let applied = report(wine(content.spots[4].action.patch["steps"].clone(), knn, Value::Null));
    assert_near(applied["test"]["accuracy"].as_f64().unwrap(), 0.963, 5e-4);
}

#[check]
fn importances_are_ranked_and_a_click_keeps_the_books_three() {
    let forest = json!({ "type": "RandomForestClassifier", "n_estimators": 10_000 });
    let content = view(wine(json!([]), forest, Value::Null), "selection");
    assert_eq!(labels(content.figure.as_ref().unwrap())[..3], ["0.182483", "0.158610", "0.150948"]);
    let applied =
        report(wine(content.spots[2].action.patch["steps"].clone(), json!({ "type": "SVC" }), Value::Null));
    assert_eq!(applied["feature_names"], json!(["flavanoids", "color_intensity", "proline"]));
}

#[check]
fn explained_variance_adds_up() {
    // scikit-learn's documentation prints 0.92461872 and 0.05306648 for Iris.
    let totals = points(&figure(json!({ "display": { "selection": "variance" } }), "selection"), |shape| {
        shape == Shape::Dot
    });
    assert_near(totals[0][1], 0.924_618_72, 1e-8);
    assert_near(totals[1][1], 0.924_618_72 + 0.053_066_48, 1e-8);
    assert_near(totals[3][1], 1.0, 1e-12);
}

#[check]
fn before_and_after_show_the_books_toy_tables() {
    let shown = show(
        json!({ "data": { "name": "toy_missing" }, "steps": [{ "type": "SimpleImputer" }] }),
        &["before", "after"],
    );
    assert_eq!(
        texts(&shown.views[0].sheets[0])[1..3],
        [["1", "5", "6", "–", "8", "1"], ["2", "10", "11", "12", "–", "1"]]
    );
    assert_eq!(
        texts(&shown.views[1].sheets[0])[1..3],
        [["1", "5", "6", "7.5", "8", "1"], ["2", "10", "11", "12", "6", "1"]]
    );

    let steps = json!([{ "type": "OrdinalEncoder", "columns": ["size"], "categories": [["M", "L", "XL"]] }, { "type": "LabelEncoder" }, { "type": "OneHotEncoder" }]);
    let after = view(
        json!({ "data": { "name": "toy_categories" }, "steps": steps, "display": { "step": 2 } }),
        "after",
    );
    let rows = texts(&after.sheets[0]);
    assert_eq!(rows[0], ["row", "colour_blue", "colour_green", "colour_red", "size", "price", "label"]);
    assert_eq!(rows[2], ["1", "0", "0", "1", "1", "13.5", "1"]);
}

#[check]
fn the_scatter_matrix_has_every_pair() {
    let content = view(json!({}), "pairs");
    assert_eq!(points(content.figure.as_ref().unwrap(), |_| true).len(), 6 * 150);
    assert_eq!(
        content.spots[5].action.patch["display"]["axes"],
        json!(["petal length (cm)", "petal width (cm)"])
    );
}

#[check]
fn a_large_table_is_thinned_but_keeps_its_rare_class() {
    let x: Vec<[usize; 2]> = (0..20_000).map(|i| [i, i * 7 % 1000]).collect();
    let y: Vec<bool> = (0..20_000).map(|i| i % 1000 == 501).collect();
    let data = json!({ "x": x, "y": y.into_iter().map(u8::from).collect::<Vec<_>>() });
    let content = view(
        json!({ "data": data, "model": { "type": "DecisionTreeClassifier", "max_depth": 2 } }),
        "surface",
    );
    let surface = content.figure.as_ref().unwrap();
    assert_eq!(points(surface, |shape| shape == Shape::Marker(1)).len(), 20);
    assert!(
        points(surface, |shape| shape == Shape::Marker(0)).len() <= 5000
            && content.note.contains("of 20000 rows")
    );
}

#[check]
fn each_trouble_is_diagnosed_and_its_remedy_helps() {
    let xor = json!({ "name": "xor" });
    for (experiment, kind) in [
        (wine(json!([]), json!({ "type": "KNeighborsClassifier" }), Value::Null), "unscaled"),
        (json!({ "data": xor, "model": { "type": "RosenblattPerceptron" } }), "not_separated"),
        (json!({ "data": xor, "model": { "type": "SVC", "C": 0.001 } }), "one_class"),
        (
            json!({ "classes": [0, 1], "features": [0, 2], "model": { "type": "AdalineGD", "eta": 0.0001, "n_iter": 10 } }),
            "still_falling",
        ),
        (
            json!({ "features": [2, 3], "split": { "test_size": 0.3 }, "steps": scaled(), "model": { "type": "SVC", "gamma": 100 } }),
            "overfitting",
        ),
    ] {
        let notice = show(experiment.clone(), &[]).scene.notices.remove(0);
        assert_eq!(notice.kind, kind);
        let mut mended = experiment.clone();
        for (section, change) in notice.remedies[0].patch.as_object().unwrap() {
            match (mended[section].as_object_mut(), change.as_object()) {
                (Some(own), Some(change)) => {
                    own.extend(change.clone());
                    own.retain(|_, value| !value.is_null());
                }
                _ => mended[section] = change.clone(),
            }
        }
        let accuracy =
            |report: Value| report.get("test").unwrap_or(&report["train"])["accuracy"].as_f64().unwrap();
        assert!(kind == "not_separated" || accuracy(report(mended)) > accuracy(report(experiment)), "{kind}");
    }
    assert!(show(wine(scaled(), json!({ "type": "SVC" }), Value::Null), &[]).scene.notices.is_empty());
}

#[check]
fn only_a_perfect_score_reads_as_a_hundred_percent() {
    let scores = [20_991.0 / 21_000.0, 1.0, 44.0 / 45.0].map(separatrix::text::percent);
    assert_eq!(scores, ["99.9%", "100.0%", "97.8%"]);
}
