//! scikit-learn's answers for whole Experiments. `tests/reference/README.md` describes the files.

use serde_json::Value;

use crate::support::{check, report};

/// Counts the expected leaves and collects those that differ. A null is a spot with two right answers.
fn compare(want: &Value, got: &Value, within: f64, wrong: &mut Vec<String>) -> usize {
    match (want, got) {
        (Value::Null, _) => return 0,
        (Value::Array(want), Value::Array(got)) if want.len() == got.len() => {
            return want.iter().zip(got).map(|(want, got)| compare(want, got, within, wrong)).sum();
        }
        _ => {}
    }
    let is_close = match (want.as_f64(), got.as_f64()) {
        (Some(want), Some(got)) => (want - got).abs() <= within * want.abs().max(1.0),
        _ => want == got,
    };
    if !is_close {
        wrong.push(format!("{got:.60} for {want:.60}"));
    }
    1
}

fn run_cases(cases: &str) {
    let mut faults = Vec::new();
    assert!(cases.lines().count() > 10);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let report = report(case["experiment"].clone());
        for (path, wanted) in case["expect"].as_object().unwrap() {
            let got = report.pointer(&format!("/{}", path.replace('.', "/"))).unwrap_or(&Value::Null);
            let mut wrong = Vec::new();
            let leaves = compare(&wanted["value"], got, wanted["within"].as_f64().unwrap_or(0.0), &mut wrong);
            if wrong.len() as f64 > (1.0 - wanted["agree"].as_f64().unwrap_or(1.0)) * leaves as f64 {
                faults.push(format!(
                    "{} {path}: {} of {leaves} differ, first {}",
                    case["name"],
                    wrong.len(),
                    wrong[0]
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[check]
fn the_books_examples() {
    run_cases(include_str!("../../../tests/reference/book.jsonl"));
}

#[check]
fn random_experiments() {
    run_cases(include_str!("../../../tests/reference/random.jsonl"));
}

#[check]
fn rarer_options_and_steps() {
    run_cases(include_str!("../../../tests/reference/extras.jsonl"));
}

#[check]
fn scores_studies_regression_and_clustering() {
    run_cases(include_str!("../../../tests/reference/studies.jsonl"));
}
