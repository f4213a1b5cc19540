//! What the frontend calls: labs that answer requests in slices, models fitted directly, and the schema.

mod estimator;
mod lab;
mod queries;
mod scene;
pub mod schema;

pub use estimator::Estimator;
pub use lab::{Lab, Update};
pub use queries::{Answer, Probe};
pub use scene::Scene;
