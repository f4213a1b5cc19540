//! The confusion matrix: how often each true class was predicted as each class.

use super::{Cell, Content, Context, Sheet};
use crate::error::Result;
use crate::figure::Viewport;
use crate::{metrics, text};

pub async fn draw(context: &Context, _: Viewport) -> Result<Content> {
    let (trial, classes) = (context.trial()?, context.classes());
    let last = trial.predictions.len() - 1;
    let counts =
        metrics::confusion(&trial.stage.parts[last].y, &trial.predictions[last].classes, classes.len());

    let mut rows = vec![
        [Cell::new(text!("confusion.corner"))]
            .into_iter()
            .chain(classes.iter().map(Cell::of_class))
            .collect(),
    ];
    for (truth, counts) in counts.iter().enumerate() {
        let total: usize = counts.iter().sum();
        let cell = |(predicted, &count): (usize, &usize)| {
            let strength = (count as f64 / total as f64).sqrt();
            Cell::new(count.to_string()).heated(if predicted == truth { strength } else { -strength })
        };
        rows.push(
            [Cell::of_class(&classes[truth])]
                .into_iter()
                .chain(counts.iter().enumerate().map(cell))
                .collect(),
        );
    }
    let caption = text!(["confusion.train", "confusion.test"][last]);
    Ok(Content {
        title: text!("confusion.title"),
        sheets: vec![Sheet { caption, rows }],
        ..Content::default()
    })
}
