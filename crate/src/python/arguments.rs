//! A component's parameters as keyword arguments. Their names and defaults are scikit-learn's, but for the seed.

use serde_json::Value;

use super::syntax::literal;
use crate::params::{Param, Params, SEED};

/// The parameters that matter and are not at their default, except those in `skipped`.
/// A seed is always written, since scikit-learn's default is none.
pub fn changed(declared: &[Param], params: &Params, skipped: &[&str]) -> Vec<String> {
    let is_default = |param: &Param| literal(params.get(param.name)) == literal(&Value::from(param.default));
    declared
        .iter()
        .filter(|param| params.uses(param) && !skipped.contains(&param.name))
        .filter(|param| param.name == SEED.name || !is_default(param))
        .map(|param| keyword(params, param.name))
        .collect()
}

pub fn keyword(params: &Params, name: &str) -> String {
    format!("{name}={}", literal(params.get(name)))
}

pub fn and(mut arguments: Vec<String>, more: &[&str]) -> Vec<String> {
    arguments.extend(more.iter().map(|argument| argument.to_string()));
    arguments
}
