pub mod text;
pub mod error;
pub mod limits;
pub mod data;
#[cfg(feature = "import")]
pub mod import;
#[cfg(target_arch = "wasm32")]
mod wasm;
