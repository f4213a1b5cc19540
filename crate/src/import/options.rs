//! What the user may choose, and what was used in the end.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Result;
use crate::error;

/// Whatever is left out is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// A space stands for any run of spaces and tabs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delimiter: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<bool>,
    /// A label of the WHATWG Encoding Standard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// By index into the table's columns.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kinds: BTreeMap<usize, Kind>,
}

impl Options {
    pub fn from_json(json: &str) -> Result<Self> {
        let invalid = |field: &str, cause| error!(field, "import.bad_option", cause = cause);
        let given: Map<String, Value> =
            serde_json::from_str(json).map_err(|cause| invalid("options", cause))?;
        // One key at a time, so that the error can name it.
        for (key, value) in &given {
            serde_json::from_value::<Self>(json!({ key: value }))
                .map_err(|cause| invalid(key, cause).within("options"))?;
        }
        Ok(serde_json::from_value(given.into()).map_err(|cause| invalid("options", cause))?)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum Decimal {
    #[default]
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Number,
    Text,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Delimited,
    Xlsx,
    Arff,
    Libsvm,
}

/// How the file was read. A setting that its format does not have is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Settings {
    pub format: Format,
    pub sheet: Option<String>,
    pub delimiter: Option<char>,
    pub decimal: Option<Decimal>,
    pub header: Option<bool>,
    pub encoding: Option<&'static str>,
}
