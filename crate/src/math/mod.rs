//! Arrays, random numbers and the few numerical kernels that the models share.

mod eigen;
pub mod lanes;
mod logarithm;
mod matrix;
mod moments;
pub mod order;
mod panels;
mod products;
mod random;
mod scatter;
mod solve;
mod statistics;
mod vector;

pub use eigen::MOST_FOR_EIGEN;
pub use logarithm::ln;
pub use matrix::Matrix;
pub use moments::Moments;
pub use panels::Panels;
pub use products::{add_row_products, combine_rows};
pub use random::{RandomState, XorShift};
pub use scatter::Scatter;
pub use solve::{Factored, solve_by_cholesky, solve_by_conjugate_gradients};
pub use statistics::*;
pub use vector::*;
