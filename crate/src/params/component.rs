//! Named things with parameters: data sets, steps and models.

use serde_json::Value;

use super::{Param, Params, describe, object};
use crate::error::Result;
use crate::{error, text};

/// An entry of a registry. `M` is whatever that registry needs in order to build it.
pub struct Component<M> {
    pub name: &'static str,
    pub params: &'static [Param],
    pub method: M,
}

/// A component with checked values for its parameters.
pub struct Choice<M: 'static> {
    pub component: &'static Component<M>,
    pub params: Params,
}

impl<M> Choice<M> {
    /// Parses an object whose key `tag` names an entry of the registry.
    pub fn parse(registry: &[&'static Component<M>], tag: &str, given: &Value) -> Result<Self> {
        let fields = object(given)?;
        let Some(&component) = registry.iter().find(|component| given[tag] == component.name) else {
            let known = text::list(registry.iter().map(|component| component.name));
            return Err(error!(tag, "error.unknown_name", got = describe(&given[tag]), known = known));
        };
        let params = Params::parse_beside(Some(tag), component.params, fields)?;
        Ok(Self { component, params: params.with(tag, component.name.into()) })
    }

    pub fn method(&self) -> &'static M {
        &self.component.method
    }

    pub fn with(&self, name: &str, value: Value) -> Self {
        Self { component: self.component, params: self.params.clone().with(name, value) }
    }
}

impl<M> Clone for Choice<M> {
    fn clone(&self) -> Self {
        Self { component: self.component, params: self.params.clone() }
    }
}
