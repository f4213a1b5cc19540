//! Questions to the model on show: what is under the pointer, and tables to save or edit.

use serde::Serialize;
use serde_json::Value;

use crate::data::{self, Class, Column, Feature, Frame, Task};
use crate::error::Result;
use crate::figure::{Figure, Point, Viewport};
use crate::math::Matrix;
use crate::pipeline::Prepared;
use crate::views::{self, Context};
use crate::{error, steps, text};

pub enum Answer {
    Probe(Probe),
    Text(String),
    Figure(Box<Figure>),
    Table { columns: Vec<Column>, notes: Vec<String> },
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Probe {
    pub predicted: Class,
    /// The winner's probability or margin, in words.
    pub confidence: String,
    /// Each axis with its value.
    pub place: Vec<String>,
    /// The row at the pointer, in words, if there is one.
    pub row: Option<String>,
}

pub async fn answer(context: &Context, query: &Value, buffers: &[Vec<f64>]) -> Result<Answer> {
    let pair = |key: &str| [0, 1].map(|i| query[key][i].as_f64().unwrap_or_default());
    match query["ask"].as_str() {
        Some("probe") => probe(context, pair("at"), pair("reach")).await.map(Answer::Probe),
        Some("predict") => predict(context, data::read_columns(&query["columns"], buffers)?).await,
        Some("graphviz") if cfg!(feature = "full") => views::inside::graphviz(context).map(Answer::Text),
        Some("figure") => {
            let [width, height, ratio] = [0, 1, 2].map(|i| query["size"][i].as_f64().unwrap_or_default());
            let content = views::draw(
                context,
                query["view"].as_str().unwrap_or_default(),
                Viewport::new(width, height, ratio),
            )
            .await?;
            content
                .figure
                .map(|figure| Answer::Figure(Box::new(figure)))
                .ok_or_else(|| error!("model", "view.no_model"))
        }
        Some("prepared") => prepared_table(context),
        _ => Ok(selected_rows(context)),
    }
}

/// `reach` is how far along each axis a row may lie and still count as under the pointer.
async fn probe(context: &Context, at: Point, reach: Point) -> Result<Probe> {
    let (trial, plot, classes) = (context.trial()?, context.plot()?, context.outputs());
    let (model, space) = (&trial.pipeline.model, &plot.space);
    let point = plot.row_at(at);
    let scores = model
        .scores(&if space.is_prepared { point } else { trial.pipeline.preparation.apply(point).x })
        .await;
    let &winner = model.winners(&scores).first().ok_or_else(|| error!("model", "view.no_model"))?;
    let rule = model.predictor.rule();
    let mut predicted = classes[winner].clone();
    let confidence = match rule.confidence(scores.row(0), model.own_winners(&scores)[0]) {
        _ if context.task() == Task::Regression => {
            predicted.name = format!("ŷ = {}", text::number(scores.row(0)[0], 4));
            String::new()
        }
        _ if context.task() == Task::Clustering => String::new(),
        probability if rule.has_probabilities() => {
            text!("probe.probability", value = text::percent(probability))
        }
        margin => text!("probe.margin", value = text::number(margin, 3)),
    };

    let distance = |i: usize| {
        (0..2).map(|axis| (plot.position(i)[axis] - at[axis]) / reach[axis]).map(|gap| gap * gap).sum::<f64>()
    };
    let nearest = (0..space.y.len())
        .map(|i| (distance(i), i))
        .filter(|(distance, _)| *distance <= 1.0)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let row = nearest.map(|(_, i)| {
        let (part, index) = if i < space.trained { (0, i) } else { (1, i - space.trained) };
        let target =
            space.target.as_ref().map(|(name, values)| format!("{name} = {}", text::number(values[i], 4)));
        let truth = target.unwrap_or_else(|| context.classes()[space.y[i]].name.clone());
        let predicted = trial.predictions[part].classes[index];
        let row = text!(["probe.train_row", "probe.test_row"][part], row = space.rows[i], name = truth);
        if predicted == space.y[i] || context.task() != Task::Classification {
            row
        } else {
            text!("probe.wrong_row", row = row, name = classes[predicted].name)
        }
    });
    let axes = [Some(plot.x_feature), plot.y_feature].into_iter().flatten().zip(at);
    let place = axes
        .map(|(j, value)| {
            format!("{} = {}", text::shorten(text::term(&plot.feature(j).name), 30), text::number(value, 3))
        })
        .collect();
    Ok(Probe { predicted, confidence, place, row })
}

/// Predicts new rows. Their columns are matched by name or, if no name matches, by position.
async fn predict(context: &Context, given: Vec<Column>) -> Result<Answer> {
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
fn prepared_table(context: &Context) -> Result<Answer> {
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
fn selected_rows(context: &Context) -> Answer {
    let selection = &context.setup.selection;
    let mut columns = feature_columns(&selection.frame.x, &selection.frame.features);
    columns.push(Column::of_numbers(
        String::new(),
        selection.y.iter().map(|&class| selection.classes[class].style as f64).collect(),
    ));
    Answer::Table { columns, notes: Vec::new() }
}
