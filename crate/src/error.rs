//! The one error type: which field is wrong, and what to do about it.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{field}: {problem}")]
pub struct Error {
    /// A path into the input, such as `model.C` or `steps[1].strategy`, or a file's name.
    pub field: String,
    pub problem: String,
}

impl Error {
    pub fn new(field: &str, problem: String) -> Self {
        Self { field: field.into(), problem }
    }

    /// Puts the field inside a parent: `C` becomes `model.C`.
    pub fn within(mut self, parent: &str) -> Self {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        self.field = format!("{parent}{dot}{}", self.field);
        self
    }
}

/// An [`Error`] from a field, a catalogue key and the message's values.
#[macro_export]
macro_rules! error {
    ($field:expr, $($message:tt)+) => {
        $crate::error::Error::new($field, $crate::text!($($message)+))
    };
}
