//! Questions to the model on show: what is under the pointer, and tables to save or edit.

use serde_json::Value;

use super::probe::{Probe, probe};
use super::tables::{predict, prepared_table, selected_rows};
use crate::data::{self, Buffer, Column};
use crate::error;
use crate::error::{IS_LEAN, Result};
use crate::figure::{Figure, Viewport};
use crate::views::{self, Context};

pub enum Answer {
    Probe(Probe),
    Text(String),
    Figure(Box<Figure>),
    Table { columns: Vec<Column>, notes: Vec<String> },
}

pub async fn answer(context: &Context, query: &Value, buffers: &[Buffer]) -> Result<Answer> {
    let pair = |key: &str| [0, 1].map(|i| query[key][i].as_f64().unwrap_or_default());
    match query["ask"].as_str() {
        Some("probe") => probe(context, pair("at"), pair("reach")).await.map(Answer::Probe),
        Some("predict") => predict(context, data::read_columns(&query["columns"], buffers)?).await,
        Some("graphviz") if !IS_LEAN => views::inside::graphviz(context).map(Answer::Text),
        Some("figure") => {
            let [width, height, ratio] = [0, 1, 2].map(|i| query["size"][i].as_f64().unwrap_or_default());
            let content = views::draw(
                context,
                query["view"].as_str().unwrap_or_default(),
                Viewport::new(width, height, ratio),
            )
            .await?;
            let title = match query["view"] == "surface" {
                true => context.model_name(),
                false => content.title,
            };
            let figure = content.figure.ok_or_else(|| error!("model", "view.no_model"))?;
            Ok(Answer::Figure(Box::new(figure.titled(&title))))
        }
        Some("prepared") => prepared_table(context),
        _ => Ok(selected_rows(context)),
    }
}
