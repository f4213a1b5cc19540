//! A named column of numbers or categories.

use std::collections::HashMap;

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
        let mut first_seen = HashMap::new();
        let mut code = |cell| {
            let next = first_seen.len();
            *first_seen.entry(cell).or_insert(next) as f64
        };
        let mut values: Vec<f64> = cells.into_iter().map(|cell| cell.map_or(f64::NAN, &mut code)).collect();

        let mut sorted: Vec<(&str, usize)> = first_seen.into_iter().collect();
        sorted.sort_unstable();
        let mut sorted_code = vec![0.0; sorted.len()];
        for (position, &(_, seen)) in sorted.iter().enumerate() {
            sorted_code[seen] = position as f64;
        }
        for value in values.iter_mut().filter(|value| !value.is_nan()) {
            *value = sorted_code[*value as usize];
        }
        Self { name, values, categories: Some(sorted.into_iter().map(|(text, _)| text.into()).collect()) }
    }

    pub fn missing(&self) -> usize {
        self.values.iter().filter(|value| value.is_nan()).count()
    }
}
