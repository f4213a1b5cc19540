//! Checked values for a list of parameters.

use serde_json::{Map, Value};

use super::Param;
use crate::error::Result;
use crate::{error, text};

/// A value for every declared parameter: the given one if it is valid, or the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(Map<String, Value>);

/// A part of some total.
#[derive(Clone, Copy)]
pub enum Share {
    Fraction(f64),
    Count(usize),
}

impl Params {
    pub fn parse(declared: &[Param], given: &Value) -> Result<Self> {
        Self::parse_beside(None, declared, object(given)?)
    }

    /// Parses an object that also holds the key `tag`.
    pub(super) fn parse_beside(
        tag: Option<&str>,
        declared: &[Param],
        given: &Map<String, Value>,
    ) -> Result<Self> {
        check_keys(
            given,
            &tag.into_iter().chain(declared.iter().map(|param| param.name)).collect::<Vec<_>>(),
        )?;
        let mut values = Map::new();
        for param in declared {
            let value = given.get(param.name).cloned().unwrap_or_else(|| param.default.into());
            if !param.allows(&value) {
                return Err(error!(
                    param.name,
                    "error.expected",
                    wanted = param.expectation(),
                    got = describe(&value)
                ));
            }
            values.insert(param.name.into(), value);
        }
        Ok(Self(values))
    }

    pub fn get(&self, name: &str) -> &Value {
        self.0.get(name).unwrap_or(&Value::Null)
    }

    pub fn with(mut self, name: &str, value: Value) -> Self {
        self.0.insert(name.into(), value);
        self
    }

    pub fn optional(&self, param: &Param) -> Option<f64> {
        self.get(param.name).as_f64()
    }

    pub fn number(&self, param: &Param) -> f64 {
        self.optional(param).unwrap_or(0.0)
    }

    pub fn count(&self, param: &Param) -> usize {
        self.number(param) as usize
    }

    pub fn seed(&self) -> u32 {
        self.number(&super::SEED) as u32
    }

    pub fn share(&self, param: &Param) -> Option<Share> {
        self.optional(param)
            .map(|value| if value < 1.0 { Share::Fraction(value) } else { Share::Count(value as usize) })
    }

    pub fn flag(&self, param: &Param) -> bool {
        self.get(param.name) == true
    }

    /// Empty when the value is not a word.
    pub fn word(&self, param: &Param) -> &str {
        self.get(param.name).as_str().unwrap_or_default()
    }

    pub fn list(&self, param: &Param) -> Option<&[Value]> {
        self.get(param.name).as_array().map(Vec::as_slice)
    }

    /// Whether a parameter matters, given the others.
    pub fn uses(&self, param: &Param) -> bool {
        param.only_when.is_none_or(|(other, words)| words.iter().any(|word| self.get(other) == word))
    }

    pub fn to_json(&self) -> Value {
        Value::Object(self.0.clone())
    }
}

impl Share {
    /// The count, with a fraction rounded down to at least 1.
    pub fn of(self, total: usize) -> usize {
        match self {
            Share::Fraction(fraction) => ((fraction * total as f64) as usize).max(1),
            Share::Count(count) => count,
        }
    }
}

pub fn object(value: &Value) -> Result<&Map<String, Value>> {
    value
        .as_object()
        .ok_or_else(|| error!("", "error.expected", wanted = text!("expect.object"), got = describe(value)))
}

pub fn check_keys(given: &Map<String, Value>, known: &[&str]) -> Result<()> {
    match given.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(error!(&text::shorten(key, 60), "error.unknown_key", known = text::list(known))),
        None => Ok(()),
    }
}

/// A value as an error message quotes it.
pub fn describe(value: &Value) -> String {
    // JSON cannot spell NaN or Infinity, so the JavaScript side wraps them.
    match value.get("non_finite").and_then(Value::as_str) {
        Some(name) => name.into(),
        None => text::shorten(&value.to_string(), 40),
    }
}
