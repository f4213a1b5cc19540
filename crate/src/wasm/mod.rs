//! The exports to JavaScript. They convert and delegate; nothing is computed here.

mod convert;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "lab")]
mod lab;
#[cfg(feature = "lab")]
mod module;
#[cfg(feature = "lab")]
mod page;
