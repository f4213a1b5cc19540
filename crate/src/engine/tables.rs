//! Tables to save or edit: predictions for new rows, and the rows before and after the steps.

use super::Answer;
use crate::data::{Class, Column, Feature, Frame, Task};
use crate::error::Result;
use crate::math::Matrix;
use crate::pipeline::Prepared;
use crate::views::Context;
use crate::{error, steps, text};

/// Predicts new rows. Their columns are matched by name or, if no name matches, by position.
pub async fn predict(context: &Context, given: Vec<Column>) -> Result<Answer> {
    let (trial, classes, features) =
        (context.trial()?, &context.outputs(), &context.setup.selection.frame.features);
    let by_name = |feature: &Feature| given.iter().find(|column| column.name == feature.name);
    let by_position =
        given.len() == features.len() && features.iter().all(|feature| by_name(feature).is_none());
    let mut notes = Vec::from_iter(by_position.then(|| text!("predict.by_position")));
    let mut columns = Vec::new();
    for (j, feature) in features.iter().enumerate() {
        let column = if by_position { given.get(j) } else { by_name(feature) };
        let column = column.ok_or_else(|| {
            error!(
                &feature.name,
                "predict.no_column",
                names = text::list(features.iter().map(|feature| &feature.name))
            )
        })?;
        columns.push(recode(column, feature, &mut notes)?);
    }

    let x = Frame::from_columns(columns).x;
    let (count, rows) = (x.height(), trial.pipeline.preparation.apply(x));
    notes.extend(
        (rows.kept.len() < count).then(|| text!("predict.incomplete", count = count - rows.kept.len())),
    );
    let scores = trial.pipeline.model.scores(&rows.x).await;
    let winners: Vec<f64> =
        trial.pipeline.model.winners(&scores).into_iter().map(|class| class as f64).collect();
    let mut columns = vec![match context.task() {
        Task::Regression => {
            Column::of_numbers(text!("predict.predicted"), spread(&rows, scores.values().to_vec(), count))
        }
        _ => class_column(text!("predict.predicted"), spread(&rows, winners, count), classes),
    }];
    if let Some(probabilities) =
        trial.pipeline.model.probabilities(&scores, classes.len()).filter(|_| !rows.kept.is_empty())
    {
        let column = |(j, class): (usize, &Class)| {
            Column::of_numbers(
                format!("P({})", class.name),
                spread(&rows, probabilities.column(j).collect(), count),
            )
        };
        columns.extend(classes.iter().enumerate().map(column));
    }
    Ok(Answer::Table { columns, notes })
}

/// Puts the kept rows' values back among all the rows.
fn spread(rows: &Prepared, values: Vec<f64>, count: usize) -> Vec<f64> {
    let mut all = vec![f64::NAN; count];
    rows.kept.iter().zip(values).for_each(|(&row, value)| all[row] = value);
    all
}

/// A new column in a feature's own codes. A category that the feature lacks gets a code that no encoder knows.
fn recode(column: &Column, feature: &Feature, notes: &mut Vec<String>) -> Result<Column> {
    let own = Feature { name: column.name.clone(), categories: column.categories.clone() };
    let mut unseen = 0;
    let mut values = column.values.clone();
    for value in values.iter_mut().filter(|value| !value.is_nan() && (own.is_text() || feature.is_text())) {
        let text = own.spell(*value, 15).unwrap_or_default();
        if !feature.is_text() {
            let number = text::parse(&text).filter(|number| number.abs() <= crate::limits::MAGNITUDE);
            *value = number.ok_or_else(|| {
                error!(&feature.name, "predict.not_a_number", got = text::shorten(&text, 40))
            })?;
            continue;
        }
        *value = feature.value_of(&text.into()).unwrap_or(-1.0);
        unseen += usize::from(*value < 0.0);
    }
    notes.extend((unseen > 0).then(|| text!("predict.unseen", count = unseen, name = feature.name)));
    Ok(Column::of_numbers(feature.name.clone(), values))
}

fn class_column(name: String, indices: Vec<f64>, classes: &[Class]) -> Column {
    let numbers: Option<Vec<f64>> = classes
        .iter()
        .map(|class| class.label.as_f64().filter(|label| label.to_string() == class.name))
        .collect();
    match numbers {
        Some(labels) => Column::of_numbers(
            name,
            indices.iter().map(|&i| if i.is_nan() { i } else { labels[i as usize] }).collect(),
        ),
        None => Column {
            name,
            values: indices,
            categories: Some(classes.iter().map(|class| class.name.clone()).collect()),
        },
    }
}

fn feature_columns(x: &Matrix, features: &[Feature]) -> Vec<Column> {
    let column = |(j, feature): (usize, &Feature)| Column {
        name: feature.name.clone(),
        values: x.column(j).collect(),
        categories: feature.categories.clone(),
    };
    features.iter().enumerate().map(column).collect()
}

/// The rows as the model sees them, in their original order, with their labels and parts.
pub fn prepared_table(context: &Context) -> Result<Answer> {
    let stage = &context.trial()?.stage;
    let (mut x, mut rows, mut parts) = (Matrix::default(), Vec::new(), Vec::new());
    for (index, part) in stage.parts.iter().enumerate() {
        x.append_rows(&part.x);
        rows.extend(part.rows.iter().map(|&row| row as f64));
        parts.resize(rows.len(), index as f64);
    }
    let order = crate::math::argsort(&rows);
    let labels: Vec<f64> = order.iter().map(|&i| stage.setup.selection.y[rows[i] as usize] as f64).collect();
    let mut columns = feature_columns(&x.select_rows(&order), &stage.preparation.features);
    let selection = &stage.setup.selection;
    if selection.task == Task::Regression {
        let targets = order.iter().map(|&i| selection.targets[rows[i] as usize]).collect();
        columns.push(Column::of_numbers(selection.target_name.clone(), targets));
    } else if selection.has_classes {
        columns.push(
            match context.experiment.steps.iter().any(|step| step.component.name == steps::LABELS.name) {
                true => Column::of_numbers(text!("step.label"), labels),
                false => class_column(text!("step.label"), labels, context.classes()),
            },
        );
    }
    let categories = Some(vec![text!("part.train"), text!("part.test")]);
    columns.push(Column {
        name: text!("predict.part"),
        values: order.iter().map(|&i| parts[i]).collect(),
        categories,
    });
    Ok(Answer::Table { columns, notes: Vec::new() })
}

/// The chosen features of the chosen rows, and last each row's class style.
pub fn selected_rows(context: &Context) -> Answer {
    let selection = &context.setup.selection;
    let mut columns = feature_columns(&selection.frame.x, &selection.frame.features);
    columns.push(Column::of_numbers(
        String::new(),
        selection.y.iter().map(|&class| selection.classes[class].style as f64).collect(),
    ));
    Answer::Table { columns, notes: Vec::new() }
}
