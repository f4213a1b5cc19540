//! Arrays, random numbers and the few numerical kernels that the models share.

mod eigen;
pub mod lanes;
mod logarithm;
mod matrix;
mod panels;
mod random;
mod solve;
mod statistics;
mod vector;

pub use eigen::{MOST_FOR_EIGEN, eigen};
pub use logarithm::ln;
pub use matrix::Matrix;
pub use panels::Panels;
pub use random::{RandomState, XorShift};
pub use solve::{solve_by_cholesky, solve_by_conjugate_gradients};
pub use statistics::*;
pub use vector::*;
