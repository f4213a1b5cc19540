//! Small inputs that decision plots tend to get wrong. Q is four points whose boundary is x = 1.5.

use std::collections::BTreeSet;

use separatrix::figure::{Figure, Ink, Shape, Swatch};
use separatrix::render::{Theme, marker, ticks, to_svg};
use serde_json::{Value, json};

use crate::support::{assert_near, check, figure, paths, points, report, show, texts, view};

fn q(a: Value, b: Value, scale: f64) -> Value {
    let x = [[0.0, 0.0], [0.0, scale], [3.0 * scale, 0.0], [3.0 * scale, scale]];
    json!({ "data": { "x": x, "y": [a, a, b, b] }, "model": { "type": "SVC", "kernel": "linear", "C": 1e12 } })
}

fn legend(figure: &Figure) -> Vec<&str> {
    figure.legend.iter().map(|key| key.label.as_str()).collect()
}

/// The styles of the regions along the middle row, each with the x where it ends.
fn bands(figure: &Figure) -> Vec<(usize, f64)> {
    let grid = figure.regions.as_ref().unwrap();
    let band = |&(cell, end): &(u8, u16)| {
        (grid.styles[usize::from(cell)], figure.x.value(f64::from(end) / grid.width as f64))
    };
    grid.rows().nth(grid.height / 2).unwrap().iter().map(band).collect()
}

#[check]
fn any_labels_give_the_same_picture_under_their_own_names() {
    for (a, b, names) in [
        (json!(-1), json!(1), ["-1", "1"]),
        (json!(99), json!(100), ["99", "100"]),
        (json!("cat"), json!("猫"), ["cat", "猫"]),
    ] {
        let shown = show(q(a, b, 1.0), &["surface", "confusion"]);
        let surface = shown.views[0].figure.as_ref().unwrap();
        let [(0, boundary), (1, _)] = bands(surface)[..] else { panic!("two bands") };
        assert_near(boundary, 1.5, 0.006);
        assert_eq!(legend(surface)[..2], names);
        assert_eq!(texts(&shown.views[1].sheets[0])[1..], [[names[0], "2", "0"], [names[1], "0", "2"]]);
        assert!(to_svg(surface, &Theme::LIGHT).contains(&format!("\n{}\n</text>", names[1])));
    }
}

#[check]
fn every_class_has_its_own_band_colour_and_marker() {
    for classes in [6, 15, 50] {
        let data = json!({ "x": (0..classes).map(|i| [i, 0]).collect::<Vec<_>>(), "y": (0..classes).collect::<Vec<_>>() });
        let surface = figure(
            json!({ "data": data, "model": { "type": "KNeighborsClassifier", "n_neighbors": 1 } }),
            "surface",
        );
        assert!(bands(&surface).iter().map(|band| band.0).eq(0..classes));
        for theme in [Theme::LIGHT, Theme::DARK] {
            assert_eq!(
                theme.palette(surface.regions.as_ref().unwrap()).into_iter().collect::<BTreeSet<_>>().len(),
                classes
            );
        }
        assert_eq!(
            (0..classes).map(|style| format!("{:.2?}", marker(style))).collect::<BTreeSet<_>>().len(),
            classes.min(15)
        );
        // Lines between the bands tell them apart without colour.
        assert_eq!(paths(&surface, |_| true).len(), classes - 1);
    }
}

#[check]
fn an_absent_class_changes_no_other_colour() {
    let without_setosa = figure(json!({ "classes": [1, 2], "features": [2, 3] }), "surface");
    assert_eq!(without_setosa.regions.unwrap().styles, [1, 2]);

    // Seed 0 puts row 2, the only B, in the test rows.
    let data = json!({ "x": [[0, 0], [0, 1], [1.5, 0], [3, 0], [3, 1]], "y": ["A", "A", "B", "C", "C"] });
    let experiment =
        json!({ "data": data, "split": { "test_size": 1 }, "model": { "type": "LogisticRegression" } });
    assert!(bands(&figure(experiment.clone(), "surface")).iter().map(|band| band.0).eq([0, 2]));
    let report = report(experiment);
    assert_eq!((&report["test"]["rows"], &report["test"]["proba"][0][1]), (&json!([2]), &json!(0.0)));
}

#[check]
fn the_grid_is_sized_in_pixels_whatever_the_units() {
    let surface =
        figure(json!({ "data": { "name": "wine" }, "features": ["alcohol", "proline"] }), "surface");
    let (area, grid) = (surface.area(), surface.regions.unwrap());
    assert_eq!((grid.width as f64, grid.height as f64), (area.width, area.height));
}

#[check]
fn tiny_and_constant_ranges_get_room_and_readable_ticks() {
    let tiny = figure(q(json!("A"), json!("B"), 1e-6), "surface");
    assert!(tiny.x.start() < 0.0 && tiny.x.start() > -1e-6 && tiny.x.end() < 4e-6);
    assert_near(bands(&tiny)[0].1, 1.5e-6, 6e-9);
    assert_eq!(
        ticks(&tiny.x, 5).into_iter().map(|tick| tick.1).collect::<Vec<_>>(),
        ["0", "1e−6", "2e−6", "3e−6"]
    );

    let constant = figure(json!({ "data": { "x": [[0, 7], [3, 7]], "y": [0, 1] } }), "surface");
    assert!(constant.y.start() < 7.0 && constant.y.end() > 7.0);
    assert!(ticks(&constant.y, 5).iter().any(|tick| tick.1 == "7"));
}

#[check]
fn a_misclassified_point_keeps_its_colour_and_is_marked() {
    let data = json!({ "x": [[0, 0], [0, 1], [3, 0], [3, 1], [0, 0.5]], "y": ["A", "A", "B", "B", "B"] });
    let surface = figure(json!({ "data": data, "model": { "type": "SVC", "kernel": "linear" } }), "surface");
    assert!(points(&surface, |shape| shape == Shape::Marker(1)).contains(&[0.0, 0.5]));
    assert_eq!(points(&surface, |shape| shape == Shape::Cross), [[0.0, 0.5]]);
}

#[check]
fn a_slice_holds_the_others_at_their_medians_and_judges_whole_rows() {
    let experiment = |held: Value| json!({ "data": { "name": "wine" }, "model": { "type": "DecisionTreeClassifier" }, "display": { "axes": [0, 6], "held": held } });
    let shown = show(experiment(Value::Null), &["surface"]);
    let (plot, surface) = (shown.scene.plot.unwrap(), shown.views[0].figure.as_ref().unwrap());
    assert_eq!((plot.held_count, &plot.held[10].value), (11, &json!(673.5)));
    assert!(
        points(surface, |shape| shape == Shape::Cross).is_empty(),
        "a full tree gets every training row right"
    );
    let moved = figure(experiment(json!({ "proline": 1500 })), "surface");
    assert_ne!(moved.regions.unwrap().runs, surface.regions.as_ref().unwrap().runs);
}

#[check]
fn test_rows_are_marked_by_row() {
    let surface = figure(json!({ "features": [2, 3], "split": { "test_size": 0.3 } }), "surface");
    assert_eq!(points(&surface, |shape| shape == Shape::Ring).len(), 45);
    assert_eq!(points(&surface, |shape| matches!(shape, Shape::Marker(_))).len(), 150);
}

#[check]
fn rows_without_a_cell_or_a_label_are_counted_and_shift_nothing() {
    let data = json!({ "x": [[0, 0], [null, 1], [0, 1], [9, 9], [3, 0], [3, 1]], "y": ["A", "B", "A", null, "B", "B"] });
    let report = report(json!({ "data": data }));
    assert_eq!(report["classes"], json!(["A", "B"]));
    assert_eq!(
        (&report["train"]["rows"], &report["train"]["predicted"]),
        (&json!([0, 2, 4, 5]), &json!([0, 0, 1, 1]))
    );
    assert_eq!(report["omitted"], json!({ "incomplete": 1, "unlabelled": 1 }));
    let notices = show(json!({ "data": data }), &[]).scene.notices;
    assert!(notices.iter().map(|notice| notice.kind).eq(["incomplete", "unlabelled"]));
}

#[check]
fn one_column_twice_or_one_class_gives_a_message_and_no_surface() {
    let twice = show(json!({ "display": { "axes": [2, 2] } }), &["surface"]);
    assert!(twice.scene.error.unwrap().text.contains("chosen twice") && twice.views[0].figure.is_none());

    let erased = show(q(json!("A"), json!("A"), 1.0), &["surface"]);
    assert!(erased.scene.error.unwrap().text.contains("two classes"));
    let surface = erased.views[0].figure.as_ref().unwrap();
    assert!(surface.regions.is_none() && points(surface, |_| true).len() == 4);
}

#[check]
fn a_diverging_adaline_is_drawn_on_a_log_axis_and_explained() {
    for (epochs, kind, outcome) in [(10, "rising", "iteration_limit"), (200, "diverged", "diverged")] {
        let experiment = json!({ "classes": [0, 1], "features": [0, 2], "model": { "type": "AdalineGD", "n_iter": epochs } });
        assert_eq!(report(experiment.clone())["model"]["outcome"], outcome);
        let shown = show(experiment, &["curve"]);
        let (curve, notice) = (shown.views[0].figure.as_ref().unwrap(), &shown.scene.notices[0]);
        assert!(curve.y.is_log() && ticks(&curve.y, 5).len() >= 2);
        // Zero weights miss each of the 100 targets by 1.
        assert_eq!(paths(curve, |stroke| stroke.ink == Ink::Accent)[0][0], [1.0, 50.0]);
        assert_eq!(
            (notice.kind, &notice.remedies[0].patch),
            (kind, &json!({ "steps": [{ "type": "StandardScaler" }] }))
        );
    }
}

#[check]
fn axes_and_weights_name_their_units() {
    let experiment = |steps: Value, space: &str| json!({ "features": [2, 3], "steps": steps, "model": { "type": "LogisticRegression" }, "display": { "space": space } });
    let scaled = json!([{ "type": "StandardScaler" }]);
    assert_eq!(figure(experiment(scaled.clone(), "input"), "surface").x.title, "petal length (cm)");
    assert_eq!(
        figure(experiment(scaled.clone(), "prepared"), "surface").x.title,
        "petal length (cm), standardised"
    );
    assert!(view(experiment(scaled, "input"), "weights").sheets[0].caption.contains("standard deviation"));
    assert!(view(experiment(json!([]), "input"), "weights").sheets[0].caption.contains("original unit"));
}

#[check]
fn shading_says_whose_probability_it_is() {
    let surface = figure(
        json!({ "classes": [1, 2], "model": { "type": "LogisticRegression" }, "display": { "confidence": true } }),
        "surface",
    );
    let [whose, shades] = surface.legend.last_chunk().unwrap();
    assert_eq!(whose.label, "probability of the predicted class:");
    assert!(shades.swatch == Swatch::Shades && shades.label == "under 0.6 to over 0.9");
}

#[check]
fn zooming_out_recomputes_the_surface() {
    // Far from every row an RBF model has one opinion, so the inner ring's class is an island.
    let data = json!({ "name": "circles", "factor": 0.4 });
    let wide =
        bands(&figure(json!({ "data": data, "display": { "window": [-20, 20, -20, 20] } }), "surface"));
    assert!(wide.iter().map(|band| band.0).eq([0, 1, 0]));
    assert_near(wide[1].1, 0.7, 0.15);
}

#[check]
fn names_stay_text_in_svg() {
    let data = json!({ "x": [[0, 0], [1, 1]], "y": ["<script>", "a&b\u{1}"], "feature_names": ["\"><img>", "{name}"] });
    let svg = to_svg(&figure(json!({ "data": data }), "surface"), &Theme::DARK);
    assert!(
        svg.contains("&lt;script&gt;")
            && svg.contains("a&amp;b ")
            && svg.contains("&quot;&gt;&lt;img&gt;")
            && svg.contains("{name}")
    );
    assert!(!svg.contains("<script") && !svg.contains("<img") && !svg.contains('\u{1}'));
}
