//! What the model makes of each feature: its weights, or its importances.

use super::{Cell, Content, Context, Sheet, bars};
use crate::error::Result;
use crate::figure::Viewport;
use crate::math::{self, Matrix};
use crate::models::{Influence, Model, Rule, pairs};
use crate::{error, text};

const MOST_FEATURES: usize = 100;
const MOST_UNITS: usize = 50;

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let pipeline = &context.trial()?.pipeline;
    match pipeline.model.predictor.influence().ok_or_else(|| error!("model", "weights.none"))? {
        Influence::Weights { weights, biases } => table(context, &weights, &biases),
        Influence::Importances(sizes) => {
            let bars = bars::ranked(
                &pipeline.preparation.features,
                &sizes,
                0.0,
                text!("quantity.importance"),
                viewport,
            );
            Ok(Content::new(text!("weights.importances"), bars.figure, bars.summary))
        }
    }
}

/// What each of a linear model's scores speaks for.
pub fn unit_headings(context: &Context, model: &Model) -> Vec<Cell> {
    let class = |index: usize| &context.classes()[model.classes[index]];
    match model.predictor.rule() {
        Rule::Duels { classes } => pairs(classes)
            .map(|(a, b)| Cell {
                text: text!("weights.duel", first = class(a).name, second = class(b).name),
                ..Cell::of_class(class(a))
            })
            .collect(),
        Rule::Value => vec![Cell::new(text::term(&context.setup.selection.target_name).into())],
        _ => (usize::from(model.classes.len() == 2)..model.classes.len())
            .map(|index| Cell::of_class(class(index)))
            .collect(),
    }
}

fn table(context: &Context, weights: &Matrix, biases: &[f64]) -> Result<Content> {
    let pipeline = &context.trial()?.pipeline;
    let largest = math::extent(weights.values().iter().map(|weight| weight.abs())).1;
    let row = |name: String, cells: Vec<Cell>| {
        [Cell::new(name)].into_iter().chain(cells.into_iter().take(MOST_UNITS)).collect()
    };
    let mut rows = vec![row(String::new(), unit_headings(context, &pipeline.model))];
    rows.push(row(
        text!("weights.intercept"),
        biases.iter().map(|&bias| Cell::new(text::decimal(bias))).collect(),
    ));
    for (j, feature) in pipeline.preparation.features.iter().enumerate().take(MOST_FEATURES) {
        rows.push(row(
            text::term(&feature.name).into(),
            weights
                .column(j)
                .map(|weight| Cell::new(text::decimal(weight)).heated(weight / largest))
                .collect(),
        ));
    }
    let is_cut = weights.width() > MOST_FEATURES || weights.height() > MOST_UNITS;
    let sheet = Sheet { caption: text!(&format!("weights.{}", context.experiment.units())), rows };
    let note = if is_cut {
        text!("weights.cut", features = MOST_FEATURES, units = MOST_UNITS)
    } else {
        String::new()
    };
    Ok(Content { title: text!("weights.title"), sheets: vec![sheet], note, ..Content::default() })
}
