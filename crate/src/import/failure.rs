//! Why a file was not read, and the choices that would settle it.

use serde::Serialize;

use super::{Options, Table, quote};
use crate::error::Error;
use crate::text;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{error}")]
pub struct Failure {
    pub error: Error,
    pub choices: Vec<Choice>,
}

/// A button: its label, and all the options to read the file with again.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Choice {
    pub label: String,
    pub options: Options,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, choices: Vec::new() }
    }
}

impl Failure {
    /// The readers leave the field empty when the fault is the file's.
    pub(super) fn in_file(mut self, name: &str) -> Self {
        if self.error.field.is_empty() {
            self.error.field = if name.is_empty() { text!("import.unnamed_file") } else { name.into() };
        }
        self
    }

    /// One unreadable sheet must not hide the rest of its workbook.
    pub(super) fn or_other_sheets(mut self, table: &Table, options: &Options) -> Self {
        if self.choices.is_empty() {
            let others = table.sheets.iter().filter(|&sheet| Some(sheet) != table.settings.sheet.as_ref());
            self.choices.extend(others.map(|sheet| Choice {
                label: text!("import.choice.sheet", sheet = quote(sheet)),
                options: Options { sheet: Some(sheet.clone()), ..options.clone() },
            }));
        }
        self
    }
}
