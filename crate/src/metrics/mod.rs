//! How good predictions are, and whether one model's lead over another could be chance.

mod labels;
mod numbers;
mod paired;
mod ranking;

pub use labels::{ClassScores, accuracy, adjusted_rand_index, confusion};
pub use numbers::{mean_squared_error, r_squared};
pub use paired::PairedTest;
pub use ranking::Ranking;
