//! The numbers in the views of a model's inside.

use separatrix::figure::{Figure, Ink, Mark, Shape};
use separatrix::render::{Theme, to_svg};
use separatrix::views::display::INSIDE;
use serde_json::{Value, json};

use crate::support::{assert_near, check, figure, labels, model_settings, paths, points, show, texts, view};

/// Four points whose widest margin runs from x = 0 to x = 3.
fn q(model: Value, mut display: Value) -> Value {
    display["panel"] = "inside".into();
    json!({ "data": { "x": [[0, 0], [0, 1], [3, 0], [3, 1]], "y": ["A", "A", "B", "B"] }, "model": model, "display": display })
}

fn petals(model: Value, mut display: Value) -> Value {
    display["panel"] = "inside".into();
    json!({ "features": [2, 3], "split": { "test_size": 0.3 }, "steps": [{ "type": "StandardScaler" }], "model": model, "display": display })
}

fn polygons(figure: &Figure) -> Vec<Vec<[f64; 2]>> {
    figure
        .marks
        .iter()
        .filter_map(
            |mark| if let Mark::Polygon { corners, .. } = mark { Some(corners.clone()) } else { None },
        )
        .collect()
}

#[check]
fn every_view_draws_or_says_why_not_with_two_or_three_classes_and_thirteen_features() {
    let scaled = json!([{ "type": "StandardScaler" }]);
    let bent = json!([{ "type": "MinMaxScaler" }, { "type": "PolynomialFeatures" }]);
    for (name, steps) in [("moons", &bent), ("iris", &scaled), ("wine", &scaled)] {
        for model in model_settings() {
            let at = |display: Value| {
                show(
                    json!({ "data": { "name": name }, "steps": steps, "model": model, "display": display }),
                    &["inside", "surface", "arithmetic"],
                )
            };
            let ways = at(Value::Null).views[0].menus.first().map_or(vec![Value::Null], |menu| {
                menu.options.iter().map(|option| option.patch["display"][INSIDE.name].clone()).collect()
            });
            for (way, position) in ways.iter().flat_map(|way| [(way, 0), (way, 3)]) {
                for content in at(json!({ "panel": "inside", "inside": way, "position": position })).views {
                    assert!(
                        content.figure.is_some() || content.note.len() > 20 || !content.math.is_empty(),
                        "{name} {model} {way}"
                    );
                    let words = content
                        .figure
                        .as_ref()
                        .map(|figure| to_svg(figure, &Theme::LIGHT))
                        .unwrap_or_default()
                        + &content.note;
                    assert!(!words.contains("NaN"), "{name} {model} {way}");
                }
            }
        }
    }
}

#[check]
fn the_neuron_shows_its_weights_and_its_dials_set_them() {
    let model = json!({ "type": "AdalineGD", "coef_init": [[2, -3]], "intercept_init": [0.5] });
    let experiment = q(model, json!({ "position": 0, "point": [2, 1] }));
    let content = view(experiment.clone(), "inside");
    let words = labels(content.figure.as_ref().unwrap());
    assert!(
        ["× 2", "× −3", "× 0.5", "z = 1.5", "B"].iter().all(|word| words.contains(&(*word).into())),
        "{words:?}"
    );
    assert_eq!(content.dials[1].action.patch["model"]["coef_init"], json!([[2.0, "#"]]));
    assert_eq!(content.buttons[0].patch["online"], json!({ "x": [[2.0, 1.0]], "y": ["A"] }));

    // The arrow starts on the boundary and points to where the score rises.
    let [from, to] = paths(&figure(experiment, "surface"), |stroke| stroke.ink == Ink::Text)[0][..] else {
        panic!("a shaft")
    };
    assert_near(2.0 * from[0] - 3.0 * from[1] + 0.5, 0.0, 1e-9);
    assert!(to[0] > from[0] && to[1] < from[1]);
}

#[check]
fn each_class_has_its_own_boundary_against_the_rest() {
    let start = json!({ "type": "Perceptron", "coef_init": [[1, 0], [0, 1], [1, 1]], "intercept_init": [-2, -1, -6] });
    let surface = figure(
        json!({ "features": [2, 3], "model": start, "display": { "panel": "inside", "position": 0 } }),
        "surface",
    );
    for (class, [a, b, c]) in [[1.0, 0.0, -2.0], [0.0, 1.0, -1.0], [1.0, 1.0, -6.0]].into_iter().enumerate() {
        let line = paths(&surface, |stroke| stroke.ink == Ink::Class(class)).concat();
        assert!(!line.is_empty() && line.iter().all(|[x, y]| (a * x + b * y + c).abs() < 1e-9));
    }
}

#[check]
fn contours_are_of_the_cost_and_the_path_is_the_descent() {
    // For these rows J = (1 − w₁)² + 4 (1/2 − w₂)², and the intercept stays 0.
    let data = json!({ "x": [[1, 0], [-1, 0], [0, 2], [0, -2]], "y": [1, 0, 1, 0] });
    let model = json!({ "type": "AdalineGD", "eta": 0.2, "n_iter": 3 });
    let chart =
        figure(json!({ "data": data, "model": model, "display": { "inside": "contours" } }), "inside");
    let path = &paths(&chart, |stroke| stroke.ink == Ink::Accent)[0];
    for (got, want) in path.iter().zip([[0.0, 0.0], [0.4, 0.8], [0.64, 0.32], [0.784, 0.608]]) {
        assert_near((got[0] - want[0]).abs() + (got[1] - want[1]).abs(), 0.0, 1e-12);
    }
    let Some(Mark::Lines { paths: level, .. }) = chart.marks.get(4) else { panic!("a contour") };
    let costs: Vec<f64> =
        level.concat().iter().map(|[a, b]| (1.0 - a).powi(2) + 4.0 * (0.5 - b).powi(2)).collect();
    assert!(costs.len() > 20 && costs.iter().all(|cost| (cost - costs[0]).abs() < 2e-3));
}

#[check]
fn the_penaltys_shape_passes_through_the_solution() {
    for (penalty, p) in [("l1", 1.0), ("l2", 2.0)] {
        let mut experiment = petals(
            json!({ "type": "LogisticRegression", "penalty": penalty, "C": 0.2 }),
            json!({ "inside": "contours" }),
        );
        experiment["classes"] = json!([1, 2]);
        let chart = figure(experiment, "inside");
        let size = |[a, b]: [f64; 2]| a.abs().powf(p) + b.abs().powf(p);
        let solution = *points(&chart, |_| true).last().unwrap();
        polygons(&chart)[0].iter().for_each(|&corner| assert_near(size(corner), size(solution), 1e-9));
    }
}

#[check]
fn rows_sit_on_the_sigmoid_and_the_log_loss() {
    let model = json!({ "type": "LogisticRegression", "coef_init": [[1, 0]], "intercept_init": [-1] });
    let marks = points(&figure(q(model, json!({ "inside": "loss", "position": 0 })), "inside"), |shape| {
        shape == Shape::Marker(1)
    });
    // B scores 2: σ(2) = 0.8808, and its loss is 0.1269, where A's is 0.3133.
    assert_near(marks[0][0], 2.0, 1e-12);
    assert_near((marks[2][1] - 1.25) / 0.75, 0.8808, 1e-4);
    // The axis ends on a round number above ln(1 + e) = 1.31.
    assert_near(marks[0][1] * 1.5, 0.1269, 1e-4);
}

#[check]
fn margins_multipliers_and_slack() {
    let hard = figure(q(json!({ "type": "SVC", "kernel": "linear" }), json!({})), "surface");
    let margins = paths(&hard, |stroke| stroke.ink == Ink::Accent && stroke.width == 1.0).concat();
    assert!(!margins.is_empty() && margins.iter().all(|[x, _]| x.abs() < 1e-4 || (x - 3.0).abs() < 1e-4));

    // All four multipliers stop at C, so w = (0.3, 0) and the slack is 4 − 2 × 0.9.
    let soft = view(q(json!({ "type": "SVC", "kernel": "linear", "C": 0.05 }), json!({})), "inside");
    assert!(
        soft.note.starts_with("4 support vectors") && soft.note.contains("slack of 2.2."),
        "{}",
        soft.note
    );
    assert!(points(soft.figure.as_ref().unwrap(), |_| true).iter().all(|point| point[1] == 0.05));
}

#[check]
fn a_points_reach() {
    let experiment = q(json!({ "type": "SVC", "gamma": 0.5 }), json!({ "inside": "reach", "point": [0, 0] }));
    assert_near(
        points(&figure(experiment.clone(), "inside"), |shape| shape == Shape::Marker(0))[1][1],
        (-0.5_f64).exp(),
        1e-12,
    );
    let half = &polygons(&figure(experiment, "surface"))[1];
    half.iter().for_each(|[x, y]| assert_near(x * x + y * y, 2.0 * std::f64::consts::LN_2, 1e-3));
    assert!(
        view(q(json!({ "type": "SVC", "kernel": "poly" }), json!({ "inside": "reach" })), "inside")
            .note
            .starts_with("Only the RBF")
    );
}

#[check]
fn lifted_circles_are_parted_by_a_plane_and_can_be_turned() {
    let lifted = |turn: f64, tilt: f64| {
        view(
            json!({ "data": { "name": "circles", "factor": 0.5 }, "display": { "inside": "lift", "turn": turn, "tilt": tilt } }),
            "inside",
        )
    };
    let side_on = lifted(0.0, 0.0);
    assert!(side_on.note.contains("100.0%"));
    // From the side, each ring is a level line: the outer at the top of the cube, the inner a quarter of the way up.
    let level = |style| points(side_on.figure.as_ref().unwrap(), |shape| shape == Shape::Marker(style))[7][1];
    assert_near((180.0 - level(1)) / (180.0 - level(0)), -0.5, 1e-9);
    assert_ne!(
        points(&lifted(40.0, 20.0).figure.unwrap(), |_| true),
        points(side_on.figure.as_ref().unwrap(), |_| true)
    );
}

#[check]
fn the_books_tree_in_original_units_with_a_nodes_rectangle() {
    let tree = json!({ "type": "DecisionTreeClassifier", "criterion": "entropy", "max_depth": 3 });
    let words = labels(&figure(petals(tree.clone(), json!({})), "inside"));
    assert!(
        ["≤ 0.75", "105 rows", "34 rows", "71 rows", "setosa"]
            .iter()
            .all(|word| words.contains(&(*word).into())),
        "{words:?}"
    );

    // Node 6 is petal width over 0.75 and petal length over 4.95.
    let corners = polygons(&figure(petals(tree.clone(), json!({ "node": 6 })), "surface")).concat();
    assert_near(corners.iter().map(|corner| corner[0]).fold(f64::MAX, f64::min), 4.95, 0.02);
    assert_near(corners.iter().map(|corner| corner[1]).fold(f64::MAX, f64::min), 0.75, 0.01);

    // Parting 34 from 71 rows gains the entropy of that split.
    let best = points(&figure(petals(tree.clone(), json!({ "inside": "gain" })), "inside"), |_| true)[0];
    assert_near(best[0], 0.75, 1e-6);
    assert_near(
        best[1],
        -(34.0 * (34.0_f64 / 105.0).log2() + 71.0 * (71.0_f64 / 105.0).log2()) / 105.0,
        1e-9,
    );

    let curves = paths(&figure(petals(tree, json!({ "inside": "impurity" })), "inside"), |_| true);
    assert_eq!([curves[1][50][1], curves[2][25][1], curves[3][25][1]], [1.0, 0.375, 0.25]);
}

#[check]
fn a_large_tree_folds_around_any_node() {
    let data = json!({ "name": "moons", "n_samples": 600, "noise": 0.6 });
    for node in (0..200).step_by(7) {
        let content = view(
            json!({ "data": data, "model": { "type": "DecisionTreeClassifier" }, "display": { "node": node } }),
            "inside",
        );
        let height = content.figure.unwrap().viewport.height;
        assert!(content.spots.iter().any(|spot| spot.action.patch["display"]["node"] == node));
        for (i, a) in content.spots.iter().map(|spot| spot.area).enumerate() {
            assert!(a.left >= 0.0 && a.left + a.width <= 420.0 && a.top + a.height <= height);
            assert!(
                content.spots[..i]
                    .iter()
                    .map(|spot| spot.area)
                    .all(|b| a.top != b.top || a.left + a.width <= b.left || b.left + b.width <= a.left),
                "node {node}"
            );
        }
    }
}

#[check]
fn a_forests_samples_votes_and_out_of_bag_error_match_scikit_learn() {
    let expected: Value = serde_json::from_str(include_str!("../../../tests/reference/forest.json")).unwrap();
    let forest = |display: Value| json!({ "features": [0, 1], "model": { "type": "RandomForestClassifier", "n_estimators": 40 }, "display": display });
    let shown =
        show(forest(json!({ "panel": "inside", "unit": 2, "point": [6.05, 3.02] })), &["inside", "surface"]);
    assert_eq!(shown.views[0].spots.len(), 12);
    assert_eq!(json!(texts(&shown.views[0].sheets[0])[1..]), expected["votes"]);
    assert_eq!(
        points(shown.views[1].figure.as_ref().unwrap(), |shape| shape == Shape::Halo).len(),
        expected["distinct_in_third_sample"]
    );
    let last = points(&figure(forest(json!({ "inside": "out_of_bag" })), "inside"), |_| true)[0];
    assert_near(last[1], expected["out_of_bag_error"].as_f64().unwrap(), 1e-12);
}

#[check]
fn neighbours_their_ball_and_their_vote() {
    for (p, reach) in [(1.0, 2.2), (2.0, 4.04_f64.sqrt())] {
        let experiment = q(
            json!({ "type": "KNeighborsClassifier", "n_neighbors": 3, "p": p }),
            json!({ "point": [1, 0.2] }),
        );
        let content = view(experiment.clone(), "inside");
        assert!(texts(&content.sheets[0])[1..].iter().map(|row| row[1]).eq(["0", "1", "2"]));
        assert_eq!(labels(content.figure.as_ref().unwrap()), ["66.7%", "33.3%"]);
        let ball = &polygons(&figure(experiment, "surface"))[0];
        ball.iter().for_each(|[x, y]| {
            assert_near(((x - 1.0).abs().powf(p) + (y - 0.2).abs().powf(p)).powf(1.0 / p), reach, 1e-3)
        });
    }
}
