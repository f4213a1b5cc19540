//! Checks that every model must pass.

use separatrix::evaluate::Report;
use separatrix::math::{self, Matrix};
use separatrix::pace::finish;
use separatrix::raster::Plane;
use separatrix::regions::Regions;
use separatrix::render::{Theme, to_svg};
use separatrix::views::VIEWS;
use serde_json::{Value, json};

use crate::support::{check, classifiers, model_settings, report, show, trial};

fn data_sets() -> [Value; 4] {
    let scaled = json!([{ "type": "StandardScaler" }]);
    [
        json!({ "data": { "name": "iris" }, "features": [2, 3] }),
        json!({ "data": { "name": "moons", "n_samples": 120, "noise": 0.3 } }),
        json!({ "data": { "name": "blobs", "centers": 6, "cluster_std": 3 }, "steps": [{ "type": "MinMaxScaler" }] }),
        json!({ "data": { "name": "wine" }, "steps": scaled }),
    ]
}

fn each_experiment(test: impl Fn(Value)) {
    for model in model_settings() {
        for mut experiment in data_sets() {
            experiment["model"] = model.clone();
            experiment["split"] = json!({ "test_size": 0.3 });
            test(experiment);
        }
    }
}

#[check]
fn fitting_is_repeatable() {
    each_experiment(|experiment| {
        assert_eq!(report(experiment.clone()), report(experiment.clone()), "{experiment}")
    });
}

#[check]
fn a_row_scores_the_same_alone_as_among_others() {
    each_experiment(|experiment| {
        let trial = trial(experiment.clone()).unwrap();
        let (x, scores) = (&trial.stage.parts[1].x, &trial.predictions[1].scores);
        for rows in [vec![3], vec![9, 0, 4]] {
            assert_eq!(
                trial.pipeline.model.predictor.scores(&x.select_rows(&rows)),
                scores.select_rows(&rows),
                "{experiment}"
            );
        }
    });
}

#[check]
fn probabilities_add_up_and_agree_with_predictions() {
    each_experiment(|experiment| {
        let test = Report::new(&trial(experiment.clone()).unwrap()).test.unwrap();
        for (row, &predicted) in test
            .proba
            .iter()
            .flat_map(Matrix::rows)
            .zip(&serde_json::from_value::<Vec<usize>>(test.predicted).unwrap())
        {
            assert!(
                (math::sum(row) - 1.0).abs() < 1e-9 && row[predicted] >= row[math::argmax(row)] - 1e-12,
                "{experiment}"
            );
        }
    });
}

/// Both kinds of picture, against putting every pixel's centre through the pipeline.
fn assert_painted_as_predicted(experiment: Value, axes: [usize; 2], zoom: f64) {
    let trial = trial(experiment.clone()).unwrap();
    let (frame, pipeline) = (&trial.stage.setup.selection.frame, &trial.pipeline);
    let range = |j: usize| {
        let (low, high) = math::extent(frame.x.column(j));
        (low.midpoint(high) - (high - low) * zoom, low.midpoint(high) + (high - low) * zoom)
    };
    let ((left, right), (bottom, top), (width, height)) = (range(axes[0]), range(axes[1]), (101, 135));
    let plane = Plane {
        held: (0..frame.x.width()).map(|j| frame.typical(j)).collect(),
        x_feature: Some(axes[0]),
        y_feature: Some(axes[1]),
        xs: Plane::centres(left, right, width),
        ys: Plane::centres(top, bottom, height),
    };
    let points = pipeline.preparation.apply(plane.points(width * height, |i| (i % width, i / width))).x;
    let (scores, rule) = (pipeline.model.predictor.scores(&points), pipeline.model.predictor.rule());
    let winners = pipeline.model.own_winners(&scores);
    if let Some(threshold) = pipeline.model.threshold {
        for (strengths, &winner) in rule.strengths(&scores).rows().zip(&winners) {
            assert_eq!(winner == threshold.class, strengths[threshold.class] >= threshold.least);
            let others = (0..strengths.len()).filter(|&class| class != threshold.class);
            assert!(
                winner == threshold.class
                    || others.clone().all(|class| strengths[class] <= strengths[winner])
            );
        }
    }
    for cuts in [None, Some([0.6, 0.7, 0.8, 0.9])] {
        let painted =
            finish(Regions::new(&pipeline.model, Some(&pipeline.preparation), plane.clone(), cuts).paint());
        let expected = winners.iter().copied().zip(scores.rows()).map(|(class, scores)| match cuts {
            None => class,
            Some(cuts) => {
                class * 5 + cuts.iter().filter(|&&cut| rule.confidence(scores, class) >= cut).count()
            }
        });
        let wrong =
            expected.zip(&painted.cells).filter(|&(expected, &cell)| expected != usize::from(cell)).count();
        assert_eq!(wrong, 0, "shaded: {}, zoom {zoom}, {experiment}", cuts.is_some());
    }
}

#[check]
fn painted_regions_equal_predictions() {
    each_experiment(|experiment| {
        assert_painted_as_predicted(experiment.clone(), [0, 1], 0.6);
        assert_painted_as_predicted(experiment.clone(), [1, 0], 0.02);
        assert_painted_as_predicted(experiment, [0, 1], 40.0);
    });
}

#[check]
fn regions_follow_a_threshold() {
    for model in classifiers().map(|model| separatrix::models::first_look(model.name)) {
        for mut experiment in data_sets().into_iter().take(2) {
            for (class, value) in [(0, 0.2), (1, 0.8), (1, -0.4), (1, 1.9)] {
                (experiment["model"], experiment["threshold"]) =
                    (model.clone(), json!({ "class": class, "value": value }));
                if value == 0.8 {
                    experiment["steps"] = json!([{ "type": "StandardScaler" }, { "type": "PCA" }]);
                }
                assert_painted_as_predicted(experiment.clone(), [0, 1], 0.6);
                experiment["steps"] = json!([{ "type": "StandardScaler" }]);
            }
        }
    }
}

#[check]
fn a_cell_is_nearest_its_own_centre() {
    for clusters in [1, 2, 7] {
        let experiment =
            json!({ "data": { "name": "blobs" }, "model": { "type": "KMeans", "n_clusters": clusters } });
        assert_painted_as_predicted(experiment, [0, 1], 0.6);
    }
}

#[check]
fn regions_stay_exact_on_tilted_and_bent_planes() {
    let [scale, pca, cubic] = [
        json!({ "type": "StandardScaler" }),
        json!({ "type": "PCA", "n_components": 3 }),
        json!({ "type": "PolynomialFeatures", "degree": 3 }),
    ];
    let moons = json!({ "name": "moons", "n_samples": 120, "noise": 0.3 });
    // Far from the origin, PCA's sums lose most of their digits.
    let distant: Vec<_> =
        (0..90).map(|i| [3e12, 1e6, -4e13].map(|far| far + f64::from(i) * (far % 7.0) % 13.0)).collect();
    let settings = [
        (json!({ "name": "iris" }), json!([pca])),
        (json!({ "name": "wine" }), json!([scale, { "type": "PCA", "n_components": 2, "whiten": true }])),
        (json!({ "x": distant, "y": (0..90).map(|i| i % 3).collect::<Vec<_>>() }), json!([pca])),
        (moons.clone(), json!([cubic, scale])),
        (moons, json!([scale, cubic, pca])),
    ];
    for model in model_settings() {
        for (data, steps) in &settings {
            for zoom in [0.6, 0.02] {
                assert_painted_as_predicted(
                    json!({ "data": data, "steps": steps, "model": model }),
                    [0, 1],
                    zoom,
                );
            }
        }
    }
}

#[check]
fn regions_stay_exact_through_any_steps() {
    let pipelines = [
        json!([{ "type": "SimpleImputer" }, { "type": "OneHotEncoder" }, { "type": "StandardScaler" }]),
        json!([{ "type": "OrdinalEncoder" }, { "type": "StandardScaler" }, { "type": "PCA", "n_components": 3 }]),
        json!([{ "type": "OrdinalEncoder" }, { "type": "MinMaxScaler" }, { "type": "PolynomialFeatures" }]),
        // This drops the feature on the second axis.
        json!([{ "type": "DropCorrelated", "threshold": 0.8 }, { "type": "OneHotEncoder" }, { "type": "MinMaxScaler" }]),
    ];
    for model in classifiers() {
        for steps in &pipelines {
            let experiment =
                json!({ "data": { "name": "penguins" }, "steps": steps, "model": { "type": model.name } });
            assert_painted_as_predicted(experiment, [1, 4], 0.6);
        }
    }
}

#[check]
fn degenerate_data_gives_a_model_and_finite_pictures() {
    let y = json!([0, 1, 0, 1, 2, 2]);
    let tables = [
        json!([[1, 1], [1, 1], [1, 1], [1, 1], [1, 1], [1, 1]]),
        json!([[0, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 0]]),
        json!([[0], [1], [2], [3], [4], [5]]),
        json!([[1e30, 7], [-1e30, 7], [1e29, 7], [0, 7], [3, 7], [-1e20, 7]]),
        json!([[1e-300, 1e-40], [2e-300, 0], [0, 3e-40], [5e-300, 0], [1e-310, 0], [0, 0]]),
        json!([[1e9, 0, 0], [1.000000001e9, 0, 0], [1e9, 1, 1], [1e9, 1, 1], [1e9, 2, 2], [1e9, 2, 2]]),
    ];
    let views: Vec<&str> = VIEWS.iter().map(|(name, _)| *name).collect();
    for model in model_settings() {
        for x in &tables {
            let experiment =
                json!({ "data": { "x": x, "y": y }, "model": model, "display": { "confidence": true } });
            let report = report(experiment.clone()).to_string();
            assert!(!report.contains("null"), "{experiment} gives {report}");
            let shown = show(experiment.clone(), &views);
            assert!(
                shown.scene.error.is_none() && shown.views[0].figure.as_ref().unwrap().regions.is_some(),
                "{experiment}"
            );
            for content in &shown.views {
                let svg =
                    content.figure.as_ref().map(|figure| to_svg(figure, &Theme::LIGHT)).unwrap_or_default();
                let words = svg
                    + &serde_json::to_string(content).unwrap()
                    + &serde_json::to_string(&shown.scene).unwrap();
                assert!(
                    !words.contains("NaN") && !words.contains("inf"),
                    "{experiment} shows {}",
                    content.title
                );
            }
        }
    }
}

#[check]
fn test_rows_never_reach_a_fitted_step_or_model() {
    let rows = |spoiled: &[usize]| -> Vec<[f64; 3]> {
        let cell = |i: usize, j: usize| {
            if spoiled.contains(&i) { 1e3 + i as f64 } else { ((i * 7 + j * 13) % 11 + i % 2 * 5) as f64 }
        };
        (0..40).map(|i| [0, 1, 2].map(|j| cell(i, j))).collect()
    };
    for step in separatrix::steps::STEPS {
        let run = |spoiled: &[usize]| {
            let data = json!({ "x": rows(spoiled), "y": (0..40).map(|i| i % 2).collect::<Vec<_>>() });
            report(
                json!({ "data": data, "split": {}, "steps": [{ "type": step.name }], "cross_validation": {} }),
            )
        };
        let clean = run(&[]);
        let spoiled = run(&serde_json::from_value::<Vec<usize>>(clean["test"]["rows"].clone()).unwrap());
        for key in ["steps", "model", "train", "cross_validation"] {
            assert_eq!(clean[key], spoiled[key], "{} {key}", step.name);
        }
    }
}
