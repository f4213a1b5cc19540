//! The folds of cross-validation: which rows each holds out, and how the model does on them.

use serde_json::json;

use super::{baseline_name, score_name, second_key, spell, spell_second};
use crate::data::split::FOLDS;
use crate::error::Result;
use crate::evaluate::study::{Measure, Scores};
use crate::figure::{Align, Axis, Figure, Ink, Label, Ticks, Viewport};
use crate::views::{Action, Cell, Content, Context, Dial, Menu, Sheet, scatter};
use crate::{math, text};

const MOST_FOLDS: usize = 20;
const MOST_ROWS: usize = 300;

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let (study, fold_of) = (context.study(), context.setup.folds(&context.experiment.folds())?);
    let chart = |scores: &Scores| chart(context, &fold_of, scores, viewport);
    let scores = study.cross_validate(&|scores| (context.preview)(chart(scores))).await?;
    Ok(chart(&scores).finding("cross_validation", scores.report(context.task())))
}

fn chart(context: &Context, fold_of: &[usize], scores: &Scores, viewport: Viewport) -> Content {
    let (setup, params, each) = (&context.setup, context.experiment.folds(), scores.each(Measure::Score));
    let (y, shown) = (setup.selection.labels_of(&setup.split.train), each.len().min(MOST_FOLDS));
    // Sorted by class, the rows show that each fold gets its share of each.
    let order = math::argsort(&y.iter().map(|&class| class as f64).collect::<Vec<_>>());
    let order: Vec<usize> = order.iter().copied().step_by(order.len().div_ceil(MOST_ROWS)).collect();

    let names = (0..shown).map(|fold| (-(fold as f64), text!("folds.fold", number = fold + 1))).collect();
    let x = Axis::linear(text!("folds.rows"), 0.0, order.len() as f64).with_ticks(Ticks::Named(Vec::new()));
    let down = Axis::linear(String::new(), 0.4 - shown as f64, 0.6).with_ticks(Ticks::Named(names));
    let mut figure = Figure::new(
        viewport.with_height(70.0 + (300.0 / shown as f64).clamp(22.0, 44.0) * shown as f64),
        x,
        down,
    );
    figure.right_margin = 52.0;
    scatter::add_class_keys(&mut figure, context.classes());
    for (fold, &score) in each.iter().enumerate().take(shown) {
        let (middle, mut left) = (-(fold as f64), 0.0);
        let look = |row: usize| (y[row], fold_of[row] == fold);
        for run in order.chunk_by(|&a, &b| look(a) == look(b)) {
            let ((class, is_held), right) = (look(run[0]), left + run.len() as f64);
            let (half, opacity) = if is_held { (0.36, 1.0) } else { (0.2, 0.25) };
            figure.rectangle(
                [left, middle - half],
                [right, middle + half],
                Ink::Class(context.classes()[class].style),
                opacity,
            );
            left = right;
        }
        figure
            .label(Label::new([figure.x.end(), middle], spell(context, score), Align::Left).moved(6.0, 0.0));
    }

    let mut sheet = Sheet::headed(&[
        "",
        "folds.held_out",
        &format!("quantity.{}", context.task().score_name()),
        second_key(context),
    ]);
    sheet.rows[0].push(Cell::new(baseline_name(context)));
    let mut add = |name: String, rows: String, value: &dyn Fn(Measure) -> f64| {
        let (score, second) =
            (spell(context, value(Measure::Score)), spell_second(context, value(Measure::Second)));
        sheet.add(Cell::new(name), &[rows, score, second, spell(context, value(Measure::Baseline))]);
    };
    for fold in 0..shown {
        let rows = fold_of.iter().filter(|&&own| own == fold).count();
        add(text!("folds.fold", number = fold + 1), rows.to_string(), &|measure| scores.each(measure)[fold]);
    }
    add(text!("folds.mean"), String::new(), &|measure| scores.mean(measure));
    add(text!("folds.spread"), String::new(), &|measure| scores.spread(measure));

    let patch = |shuffle: bool| json!({ "cross_validation": params.clone().with("shuffle", shuffle.into()).to_json() });
    let is_shuffled = params.get("shuffle") == true;
    let count = Dial::new(
        text!("label.n_splits"),
        params.number(&FOLDS),
        (2.0, 20.0),
        patch(is_shuffled),
        "/cross_validation/n_splits",
    );
    let options = vec![
        Action::new(text!("folds.in_order"), patch(false)),
        Action::new(text!("folds.shuffled"), patch(true)),
    ];
    let summary = text!(
        "folds.summary",
        name = score_name(context),
        scores = text::list(each.iter().map(|&score| spell(context, score)))
    );
    Content {
        sheets: vec![sheet],
        dials: vec![Dial { is_whole: true, ..count }],
        menus: vec![Menu { label: text!("label.shuffle"), options, chosen: is_shuffled.into() }],
        note: text!("folds.note", count = setup.split.test.len()),
        ..Content::new(text!("folds.title"), figure, summary)
    }
}
