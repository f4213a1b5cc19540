//! Bad input gets a message that names the field.

use separatrix::params::Accepts;
use separatrix::{data, models, steps};
use serde_json::{Value, json};

use crate::support::{check, trial};

#[track_caller]
fn assert_names(changes: Value, field: &str, hint: &str) {
    let error = trial(changes.clone()).err().unwrap_or_else(|| panic!("{changes} was accepted"));
    assert!(error.field == field && error.problem.contains(hint), "{changes} gives: {error}");
}

#[check]
fn every_parameter_refuses_nonsense() {
    let models = models::MODELS.iter().map(|entry| ("model", "type", entry.name, entry.params));
    let steps = steps::STEPS.iter().map(|entry| ("steps[0]", "type", entry.name, entry.params));
    let sources = data::SOURCES.iter().map(|entry| ("data", "name", entry.name, entry.params));
    for (place, tag, name, params) in models.chain(steps).chain(sources) {
        let experiment = |key: &str, value: Value| match json!({ tag: name, key: value }) {
            step if place == "steps[0]" => json!({ "steps": [step] }),
            section => json!({ place: section }),
        };
        assert_names(experiment("colour", json!(1)), &format!("{place}.colour"), "not known");
        for param in params {
            assert_names(
                experiment(param.name, json!("nonsense")),
                &format!("{place}.{}", param.name),
                "\"nonsense\"",
            );
            if let Accepts::Number { .. } = param.accepts {
                assert_names(
                    experiment(param.name, json!(-1e40)),
                    &format!("{place}.{}", param.name),
                    "Expected",
                );
            }
        }
    }
}

#[check]
fn the_experiments_own_keys_are_checked() {
    assert_names(json!({ "version": 2 }), "version", "newer release");
    assert_names(json!({ "version": null }), "version", "Expected 1");
    assert_names(json!({ "modle": {} }), "modle", "model");
    assert_names(json!({ "model": null }), "model", "required");
    assert_names(json!({ "model": { "type": "SVM" } }), "model.type", "SVC");
    assert_names(json!({ "model": { "type": "SVC", "C": 0 } }), "model.C", "a number from");
    assert_names(json!({ "data": { "name": "irises" } }), "data.name", "iris");
    assert_names(json!({ "features": [4] }), "features", "0 to 3");
    assert_names(json!({ "features": [] }), "features", "at least one");
    assert_names(json!({ "classes": [0, 7] }), "classes", "0, 1, 2");
    assert_names(json!({ "split": { "test_size": 150 } }), "split.test_size", "none of the 150");
    assert_names(json!({ "split": { "test_size": 1.5 } }), "split.test_size", "fraction");
    assert_names(
        json!({ "steps": [{ "type": "SBS", "estimator": { "type": "SVC", "k": 1 } }] }),
        "steps[0].estimator.k",
        "kernel",
    );
}

#[check]
fn inline_data_is_checked_cell_by_cell() {
    let data = |x: Value, y: Value| json!({ "data": { "x": x, "y": y } });
    assert_names(data(json!([[1, 2], [3]]), json!([0, 1])), "data.x[1]", "the first has 2");
    assert_names(data(json!([[1], [true]]), json!([0, 1])), "data.x[1][0]", "cannot be a cell");
    assert_names(data(json!([[1], ["a"]]), json!([0, 1])), "data.x[1][0]", "mixes numbers and text");
    assert_names(data(json!([[1], [1e200]]), json!([0, 1])), "data.x[1][0]", "too large");
    assert_names(data(json!([[1], [2]]), json!([0])), "data.y", "1 labels for 2 rows");
    assert_names(data(json!([]), json!([])), "data", "no complete, labelled row");
    assert_names(data(json!([["a"], ["b"]]), json!([0, 1])), "steps", "OneHotEncoder");
    assert_names(data(json!(vec![[0]; 51]), (0..51).collect()), "data.y", "limit is 50");
}

#[check]
fn what_the_rows_cannot_give_is_refused() {
    assert_names(
        json!({ "model": { "type": "KNeighborsClassifier", "n_neighbors": 151 } }),
        "model.n_neighbors",
        "only 150",
    );
    assert_names(
        json!({ "model": { "type": "RandomForestClassifier", "max_features": 5 } }),
        "model.max_features",
        "Only 4",
    );
    assert_names(json!({ "cross_validation": { "n_splits": 51 } }), "cross_validation.n_splits", "only 50");
    assert_names(
        json!({ "steps": [{ "type": "PCA", "n_components": 5 }] }),
        "steps[0].n_components",
        "only 4",
    );
    assert_names(
        json!({ "steps": [{ "type": "PolynomialFeatures", "degree": 30 }] }),
        "steps[0].degree",
        "too many",
    );
    assert_names(
        json!({ "steps": [{ "type": "SelectFromModel", "threshold": 2 }] }),
        "steps[0].threshold",
        "Lower it",
    );
    assert_names(
        json!({ "data": { "name": "blobs", "n_samples": 500_000, "n_features": 2000 } }),
        "data.n_samples",
        "cells",
    );
    let order = json!([{ "type": "OrdinalEncoder", "columns": ["size"], "categories": [["M", "L"]] }]);
    assert_names(
        json!({ "data": { "name": "toy_categories" }, "steps": order }),
        "steps[0].categories[0]",
        "\"XL\"",
    );
}
