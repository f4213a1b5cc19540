//! The scores in detail: the confusion matrix with each class's precision and recall, or a regression's residuals.

use super::{Cell, Content, Context, Sheet, residuals};
use crate::data::{Class, Task};
use crate::error::{IS_LEAN, Result};
use crate::figure::Viewport;
use crate::metrics::{self, ClassScores};
use crate::{error, text};

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let (trial, classes, outputs) = (context.trial()?, context.classes(), context.outputs());
    if !IS_LEAN && context.task() == Task::Regression {
        return residuals::by_prediction(context, viewport);
    } else if !context.setup.selection.has_classes {
        return Err(error!("data", "confusion.no_labels"));
    }
    let last = trial.predictions.len() - 1;
    let part = &trial.stage.parts[last];
    let counts = metrics::confusion(&part.y, &trial.predictions[last].classes, classes.len(), outputs.len());
    let mut sheet = matrix(&counts, classes, &outputs, context.task() == Task::Classification);
    sheet.caption = text!(["confusion.train", "confusion.test"][last]);
    let mut content = Content { title: text!("confusion.title"), sheets: vec![sheet], ..Content::default() };
    if context.task() == Task::Clustering {
        content.title = text!("confusion.clusters");
        content.note =
            text!("confusion.agreement", index = text::decimal(metrics::adjusted_rand_index(&counts)));
    } else {
        content.sheets.push(by_class(&ClassScores::new(&counts), classes, trial.stage.baseline(part)[1]));
    }
    Ok(content)
}

/// Clusters have no right place, so none of their cells is an error.
fn matrix(counts: &[Vec<usize>], classes: &[Class], outputs: &[Class], has_errors: bool) -> Sheet {
    let mut sheet = Sheet::headed(&["confusion.corner"]);
    sheet.rows[0].extend(outputs.iter().map(Cell::of_class));
    for (truth, counts) in counts.iter().enumerate() {
        let total: usize = counts.iter().sum();
        let cell = |(predicted, &count): (usize, &usize)| {
            let strength = (count as f64 / total as f64).sqrt();
            Cell::new(count.to_string()).heated(if has_errors && predicted != truth {
                -strength
            } else {
                strength
            })
        };
        sheet.rows.push(
            [Cell::of_class(&classes[truth])]
                .into_iter()
                .chain(counts.iter().enumerate().map(cell))
                .collect(),
        );
    }
    sheet
}

fn by_class(scores: &ClassScores, classes: &[Class], baseline: f64) -> Sheet {
    let mut sheet =
        Sheet::headed(&["", "quantity.precision", "quantity.recall", "quantity.f1", "quantity.rows"]);
    sheet.caption = text!("confusion.by_class", baseline = text::percent(baseline));
    let mut add = |name: Cell, shares: [f64; 3], rows: usize| {
        sheet.add(
            name,
            &[text::percent(shares[0]), text::percent(shares[1]), text::percent(shares[2]), rows.to_string()],
        );
    };
    for (i, class) in classes.iter().enumerate() {
        add(Cell::of_class(class), scores.each[i], scores.support[i]);
    }
    add(Cell::new(text!("confusion.macro")), scores.macro_average, scores.support.iter().sum());
    add(Cell::new(text!("confusion.weighted")), scores.weighted_average, scores.support.iter().sum());
    sheet
}
