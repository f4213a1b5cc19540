//! The axes of a symmetric matrix.

use nalgebra::DMatrix;

use super::{Matrix, argsort, pick};

/// The time taken grows with the cube of the width, and cannot be interrupted.
pub const MOST_FOR_EIGEN: usize = 1000;

/// From the upper triangle: the eigenvalues, largest first, and their eigenvectors as rows.
pub fn eigen(symmetric: &Matrix) -> Option<(Vec<f64>, Matrix)> {
    let width = symmetric.width();
    let found = DMatrix::from_vec(width, width, symmetric.values().to_vec())
        .try_symmetric_eigen(f64::EPSILON, 100 * width)?;
    let mut order = argsort(found.eigenvalues.as_slice());
    order.reverse();
    let vectors = Matrix::new(found.eigenvectors.data.into(), width, width);
    Some((pick(found.eigenvalues.as_slice(), &order), vectors.select_rows(&order)))
}
