//! Stepping through training. The arithmetic on show is checked against values worked by hand.

use separatrix::evaluate::{Report, Timeline};
use separatrix::experiment::Experiment;
use separatrix::figure::{Ink, Shape};
use separatrix::pace::finish;
use serde_json::{Value, json};

use crate::support::{
    assert_near, check, experiment, figure, model_settings, paths, points, show, texts, trial, view,
};

#[check]
fn the_last_step_is_the_fit_and_stepping_back_is_running_forward() {
    for (model, data) in
        model_settings().iter().flat_map(|model| ["iris", "xor"].map(|name| (model, json!({ "name": name }))))
    {
        let changes = json!({ "data": data, "split": {}, "model": model });
        let (fitted, parsed) =
            (trial(changes.clone()).unwrap(), Experiment::parse(&experiment(changes)).unwrap());
        let total = fitted.pipeline.model.steps;
        let timeline = || Timeline::new(fitted.stage.clone(), fitted.stage.start(&parsed).unwrap(), total);
        // JSON holds every bit of a number.
        let report =
            |timeline: &Timeline, position| Report::new(&finish(timeline.moment(position)).trial).to_json();

        let scrubbed = timeline();
        assert_eq!(report(&scrubbed, total), Report::new(&fitted).to_json(), "{model}");
        for position in [total - 1, total / 2 + 1, total / 2, 1, total / 3, total]
            .map(|position| position.clamp(1, total))
        {
            assert_eq!(report(&scrubbed, position), report(&timeline(), position), "{model} at {position}");
        }
    }
}

/// A row of each class: A at (1, 2) and B at (3, -1).
fn two_rows(model: Value, position: u64) -> Value {
    json!({ "data": { "x": [[1, 2], [3, -1]], "y": ["A", "B"] }, "model": model, "display": { "position": position } })
}

fn formulas(experiment: Value) -> Vec<String> {
    view(experiment, "arithmetic").math.into_iter().map(|(_, formula)| formula).collect()
}

#[check]
fn a_perceptrons_update() {
    let model = json!({ "type": "RosenblattPerceptron", "eta": 0.5 });
    // Zero weights call A positive, so they become (-1, -2) and -1. Those give B a score of -2.
    let expected = [
        "z = w · x + b = ( −1 ) × 3 + ( −2 ) × ( −1 ) + ( −1 ) = −2",
        "ŷ = −1 , y = 1",
        "η ( y − ŷ ) = 0.5 × ( 1 − ( −1 ) ) = 1",
        "w ← ( −1 , −2 ) + ( 3 , −1 ) = ( 2 , −3 )",
        "b ← −1 + 1 = 0",
    ];
    assert_eq!(formulas(two_rows(model.clone(), 2)), expected);

    let surface = figure(two_rows(model, 2), "surface");
    assert_eq!(points(&surface, |shape| shape == Shape::Halo), [[3.0, -1.0]]);
    let ghost = paths(&surface, |stroke| stroke.ink == Ink::Ghost).concat();
    assert!(!ghost.is_empty() && ghost.iter().all(|[x, y]| (x + 2.0 * y + 1.0).abs() < 1e-9));
}

#[check]
fn adalines_updates() {
    // The errors are -1 and 1, so the sum is (3, -1) − (1, 2).
    let batch = formulas(two_rows(json!({ "type": "AdalineGD", "eta": 0.1 }), 1));
    assert_eq!(
        batch[..3],
        [
            "J = 1⁄2 ∑ ( y − z )^2 = 1",
            "∑ ( y − z ) x = ( 2 , −3 )",
            "w ← ( 0 , 0 ) + 0.1 × ( 2 , −3 ) = ( 0.2 , −0.3 )"
        ]
    );
    // After A the weights are (-0.1, -0.2) and -0.1, which score B at -0.2.
    let row = formulas(two_rows(json!({ "type": "AdalineSGD", "eta": 0.1, "shuffle": false }), 2));
    assert_eq!(
        row[1..3],
        [
            "η ( y − z ) = 0.1 × ( 1 − ( −0.2 ) ) = 0.12",
            "w ← ( −0.1 , −0.2 ) + 0.12 × ( 3 , −1 ) = ( 0.26 , −0.32 )"
        ]
    );
}

#[check]
fn a_hinge_step_shrinks_and_then_adds() {
    // α = 1/16 starts the rate at 2, and then 16/9. After A the weights are (-2, -4) and -2.
    let lines = formulas(two_rows(json!({ "type": "SGDClassifier", "alpha": 0.0625, "shuffle": false }), 2));
    assert_eq!(lines[1], "m = y z = −4 , loss = 5 , − loss′ = 1");
    assert_eq!(lines[3], "w ← 0.889 × ( −2 , −4 ) + 1.78 × ( 3 , −1 ) = ( 3.56 , −5.33 )");
}

#[check]
fn logistic_regressions_first_step() {
    // Both probabilities start at a half: the slope is ½ (1, 2) − ½ (3, -1), and the cost 2 ln 2.
    let lines = formulas(two_rows(
        json!({ "type": "LogisticRegression", "solver": "gd", "eta": 0.2, "penalty": "none" }),
        1,
    ));
    // Then the scores are -0.4 and 0.9, which cost 0.513 and 0.341.
    assert_eq!(
        lines[..3],
        [
            "∇ J = ( −1 , 1.5 )",
            "J = 1.39 → 0.854",
            "w ← ( 0 , 0 ) + ( −0.2 ) × ( −1 , 1.5 ) = ( 0.2 , −0.3 )"
        ]
    );
}

#[check]
fn a_pair_of_multipliers() {
    // The rows are √13 apart.
    let lines = formulas(two_rows(json!({ "type": "SVC", "kernel": "linear" }), 1));
    assert_eq!(
        lines,
        [
            "r_i − r_j = 1 − ( −1 ) = 2",
            "K_ii + K_jj − 2 K_ij = 13",
            "λ = 2⁄13 = 0.154",
            "β_i ← 0 + 0.154 = 0.154",
            "β_j ← 0 − 0.154 = −0.154"
        ]
    );
}

#[check]
fn a_splits_candidates_and_winner() {
    // The second feature can peel off one A at best, which gains 1/2 − 3/4 × 4/9.
    let data = json!({ "x": [[0, 0], [1, 2], [2, 1], [3, 3]], "y": ["A", "A", "B", "B"] });
    let content = view(
        json!({ "data": data, "model": { "type": "DecisionTreeClassifier" }, "display": { "position": 1 } }),
        "arithmetic",
    );
    assert_eq!(content.math[0].1, "0.5 − 2⁄4 × 0 − 2⁄4 × 0 = 0.5");
    assert_eq!(texts(&content.sheets[0])[1..], [["x0 ≤ 1.5", "0.5"], ["x1 ≤ 0.5", "0.167"]]);
}

#[check]
fn a_neighbours_distance_and_vote() {
    let mut experiment = two_rows(
        json!({ "type": "KNeighborsClassifier", "n_neighbors": 2, "p": 1, "weights": "distance" }),
        2,
    );
    experiment["display"]["point"] = json!([1, 1]);
    // A is 1 away and B is 4.
    assert_eq!(formulas(experiment), ["d = ( | 1 − 3 |^1 + | 1 − ( −1 ) |^1 )^1⁄1 = 4", "0.25⁄1.25 = 0.2"]);
}

#[check]
fn a_forests_step_is_a_smaller_forest() {
    let at = |model: Value, display: Value| {
        show(
            json!({ "features": [0, 1], "model": model, "display": display }),
            &["surface", "curve", "arithmetic"],
        )
    };
    let rewound =
        at(json!({ "type": "RandomForestClassifier" }), json!({ "position": 7, "point": [5, 3.5] }));
    let smaller = at(json!({ "type": "RandomForestClassifier", "n_estimators": 7 }), Value::Null);
    let runs = |shown: &crate::support::Shown| shown.views[0].figure.clone().unwrap().regions.unwrap().runs;
    assert_eq!(
        (runs(&rewound), &rewound.scene.scores[0].value),
        (runs(&smaller), &smaller.scene.scores[0].value)
    );
    assert_near(points(rewound.views[1].figure.as_ref().unwrap(), |_| true)[0][0], 7.0, 0.0);
    // The point is deep among the setosas.
    assert_eq!(rewound.views[2].math[0].1, "p = ( 6 + 1 ) ÷ 7 = 1");
}

#[check]
fn weights_set_by_hand_start_the_training_and_a_fed_point_ends_it() {
    let model =
        json!({ "type": "RosenblattPerceptron", "eta": 0.5, "coef_init": [[1, 0]], "intercept_init": [-2] });
    let mut experiment = two_rows(model, 1_000_000);
    experiment["online"] = json!({ "x": [[4, 4]], "y": ["A"] });
    // x = 2 parts the two rows, so only the fed point changes anything.
    assert_eq!(formulas(experiment.clone())[3], "w ← ( 1 , 0 ) + ( −1 ) × ( 4 , 4 ) = ( −3 , −4 )");
    experiment["model"] = json!({ "type": "SVC" });
    assert!(show(experiment, &[]).scene.error.unwrap().text.starts_with("online: "));
}

#[check]
fn a_fed_row_is_no_epoch() {
    let mut experiment = two_rows(json!({ "type": "AdalineSGD", "n_iter": 3 }), 1_000_000);
    experiment["online"] = json!({ "x": [[4, 4]], "y": ["A"] });
    let scene = show(experiment, &[]).scene;
    let playback = scene.playback.unwrap();
    assert_eq!((playback.total, playback.unit), (2.0 * 3.0 + 1.0, ("row", None)));
    assert_eq!(scene.status, "Stopped after 3 epochs");
}
