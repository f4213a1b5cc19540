#[cfg(not(target_arch = "wasm32"))]
pub use core::prelude::v1::test as check;

use std::cell::RefCell;
use std::rc::Rc;

use separatrix::data::Task;
use separatrix::engine::{Lab, Scene, Update};
use separatrix::error::Result;
use separatrix::evaluate::{self, Report, Trial};
use separatrix::figure::{Figure, Mark, Point, Shape, Stroke, Viewport};
use separatrix::models::{MODELS, ModelType};
use separatrix::pace;
use separatrix::views::{Content, Sheet};
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
pub use wasm_bindgen_test::wasm_bindgen_test as check;

/// An Experiment on Iris with an SVC, except where `changes` says otherwise.
pub fn experiment(changes: Value) -> Value {
    let mut experiment = json!({ "version": 1, "data": { "name": "iris" }, "model": { "type": "SVC" } });
    experiment.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    experiment
}

pub fn trial(changes: Value) -> Result<Trial> {
    pace::finish(evaluate::run(&experiment(changes), &[]))
}

pub fn report(changes: Value) -> Value {
    serde_json::to_value(Report::new(&trial(changes).unwrap())).unwrap()
}

/// What a lab sends back for a request.
#[derive(Default)]
pub struct Shown {
    pub scene: Scene,
    pub views: Vec<Content>,
}

pub fn show(changes: Value, views: &[&str]) -> Shown {
    let shown = Rc::new(RefCell::new(Shown::default()));
    let inbox = shown.clone();
    let mut lab = Lab::new(move |_, update| match update {
        Update::Scene { scene, .. } => inbox.borrow_mut().scene = *scene,
        Update::View { content, is_preview: false, .. } => inbox.borrow_mut().views.push(*content),
        _ => {}
    });
    let experiment = experiment(changes);
    lab.set_data(&experiment["data"].to_string(), &[]);
    lab.request(
        1,
        &experiment.to_string(),
        views.iter().map(|&name| (name.into(), Viewport::new(420.0, 360.0, 1.0))).collect(),
    );
    // This clock is always past the deadline, so the work pauses at every chance.
    while lab.work(|| 1.0, 0.0) {}
    shown.take()
}

pub fn view(changes: Value, name: &str) -> Content {
    show(changes, &[name]).views.remove(0)
}

pub fn figure(changes: Value, name: &str) -> Figure {
    let content = view(changes, name);
    content.figure.unwrap_or_else(|| panic!("no figure: {}", content.note))
}

/// The places of all points whose shape passes the test.
pub fn points(figure: &Figure, wanted: impl Fn(Shape) -> bool) -> Vec<Point> {
    let places = figure.marks.iter().filter_map(|mark| match mark {
        Mark::Points { at, glyph } if wanted(glyph.shape) => Some(at.clone()),
        _ => None,
    });
    places.flatten().collect()
}

/// All paths whose stroke passes the test.
pub fn paths(figure: &Figure, wanted: impl Fn(Stroke) -> bool) -> Vec<Vec<Point>> {
    let paths = figure.marks.iter().filter_map(|mark| match mark {
        Mark::Lines { paths, stroke } if wanted(*stroke) => Some(paths.clone()),
        _ => None,
    });
    paths.flatten().collect()
}

pub fn labels(figure: &Figure) -> Vec<String> {
    figure
        .marks
        .iter()
        .filter_map(|mark| if let Mark::Label(label) = mark { Some(label.text.clone()) } else { None })
        .collect()
}

pub fn texts(sheet: &Sheet) -> Vec<Vec<&str>> {
    sheet.rows.iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect()).collect()
}

#[track_caller]
pub fn assert_near(got: f64, want: f64, within: f64) {
    assert!((got - want).abs() <= within, "{got} is not within {within} of {want}");
}

pub fn classifiers() -> impl Iterator<Item = &'static ModelType> {
    MODELS.iter().copied().filter(|model| model.method.task == Task::Classification)
}

/// Every registered classifier with its defaults, and then settings that take other paths.
pub fn model_settings() -> Vec<Value> {
    let defaults = classifiers().map(|model| json!({ "type": model.name }));
    let others = [
        json!({ "type": "SGDClassifier", "loss": "log_loss", "max_iter": 20 }),
        json!({ "type": "LogisticRegression", "multi_class": "ovr", "penalty": "l1" }),
        json!({ "type": "LogisticRegression", "solver": "gd" }),
        json!({ "type": "SVC", "kernel": "linear" }),
        json!({ "type": "SVC", "kernel": "poly", "coef0": 1 }),
        json!({ "type": "SVC", "kernel": "poly", "degree": 2, "coef0": -1 }),
        json!({ "type": "SVC", "gamma": 100, "C": 50 }),
        json!({ "type": "DecisionTreeClassifier", "criterion": "error", "max_depth": 3 }),
        json!({ "type": "RandomForestClassifier", "n_estimators": 10, "min_samples_leaf": 3, "criterion": "entropy" }),
        json!({ "type": "RandomForestClassifier", "n_estimators": 4 }),
        json!({ "type": "KNeighborsClassifier", "n_neighbors": 1 }),
        json!({ "type": "KNeighborsClassifier", "n_neighbors": 4, "p": 1 }),
        json!({ "type": "KNeighborsClassifier", "n_neighbors": 3, "p": 3, "weights": "distance" }),
        json!({ "type": "KNeighborsClassifier", "n_neighbors": 2, "p": 1.5 }),
    ];
    defaults.chain(others).collect()
}
