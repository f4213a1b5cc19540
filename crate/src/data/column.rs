//! A named column of numbers or categories.

use serde_json::{Map, Value};

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub name: String,
    /// The numbers, or indices into `categories`. NaN is a missing cell.
    pub values: Vec<f64>,
    /// A text column's distinct values, sorted.
    pub categories: Option<Vec<String>>,
}

impl Column {
    pub fn of_numbers(name: String, values: Vec<f64>) -> Self {
        Self { name, values, categories: None }
    }

    /// The labels of rows that have none.
    pub fn blank(rows: usize) -> Self {
        Self::of_numbers(String::new(), vec![f64::NAN; rows])
    }

    pub fn of_text<'a>(name: String, cells: impl IntoIterator<Item = Option<&'a str>>) -> Self {
        // JSON's map keeps its keys in order, and adds nothing to the download.
        let mut first_seen = Map::new();
        let mut code = |cell: &str| {
            first_seen.get(cell).and_then(Value::as_f64).unwrap_or_else(|| {
                first_seen.insert(cell.into(), first_seen.len().into());
                (first_seen.len() - 1) as f64
            })
        };
        let mut values: Vec<f64> = cells.into_iter().map(|cell| cell.map_or(f64::NAN, &mut code)).collect();

        let (mut sorted_code, mut categories) = (vec![0.0; first_seen.len()], Vec::new());
        for (text, seen) in &first_seen {
            sorted_code[seen.as_u64().unwrap_or_default() as usize] = categories.len() as f64;
            categories.push(text.clone());
        }
        for value in values.iter_mut().filter(|value| !value.is_nan()) {
            *value = sorted_code[*value as usize];
        }
        Self { name, values, categories: Some(categories) }
    }

    pub fn missing(&self) -> usize {
        self.values.iter().filter(|value| value.is_nan()).count()
    }
}
