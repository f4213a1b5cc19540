//! Classic classifiers that agree with scikit-learn seed for seed, and exact pictures of what they decide.
//!
//! ```
//! use separatrix::{evaluate, pace};
//! use serde_json::json;
//!
//! let experiment = json!({
//!     "version": 1,
//!     "data": { "name": "iris_uci" },
//!     "features": [2, 3],
//!     "split": { "test_size": 0.3 },
//!     "steps": [{ "type": "StandardScaler" }],
//!     "model": { "type": "Perceptron", "eta0": 0.1, "max_iter": 40 }
//! });
//! let trial = pace::finish(evaluate::run(&experiment, &[]))?;
//! let test = evaluate::Report::new(&trial).test.unwrap();
//! assert_eq!(test.accuracy, 41.0 / 45.0); // The book gets 4 of 45 wrong.
//! # Ok::<(), separatrix::error::Error>(())
//! ```
//!
//! Each module below imports only from the groups above it.

pub mod text;

pub mod error;

pub mod limits;
pub mod math;
pub mod pace;

pub mod memo;
pub mod metrics;
pub mod params;
pub mod raster;

pub mod data;

#[cfg(feature = "import")]
pub mod import;
pub mod models;

pub mod steps;

pub mod experiment;
pub mod pipeline;

mod warping;

pub mod regions;

pub mod evaluate;

pub mod figure;

pub mod views;

pub mod engine;
pub mod render;

#[cfg(feature = "import")]
pub mod python;

#[cfg(target_arch = "wasm32")]
mod wasm;
