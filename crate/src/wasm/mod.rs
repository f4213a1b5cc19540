//! The exports to JavaScript. They convert and delegate; nothing is computed here.

// Each build uses only some of the conversions.
#[allow(dead_code)]
mod convert;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "lab")]
mod lab;
#[cfg(feature = "module")]
mod module;
#[cfg(feature = "lab")]
mod page;
#[cfg(any(feature = "lab", feature = "import"))]
mod words;
