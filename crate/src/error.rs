//! The one error type: which field is wrong, and what to do about it.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{field}: {problem}")]
pub struct Error {
    /// A path into the input, such as `model.C` or `steps[1].strategy`, or a file's name.
    pub field: String,
    pub problem: String,
}

/// Whether this is the page's first build, which leaves out what its first picture does not need.
pub const IS_LEAN: bool = cfg!(all(feature = "lab", not(feature = "full")));

impl Error {
    pub fn new(field: &str, problem: String) -> Self {
        Self { field: field.into(), problem }
    }

    /// What a build without the `full` feature says to work that it cannot do.
    pub fn needs_full_build() -> Self {
        Self::new("", crate::text!("error.needs_full_build"))
    }

    pub fn is_lack_of_full_build(&self) -> bool {
        self.problem == Self::needs_full_build().problem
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
