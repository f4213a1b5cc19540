//! The exports to JavaScript. They convert and delegate; nothing is computed here.

#[cfg(feature = "import")]
mod import;
