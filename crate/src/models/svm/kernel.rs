//! Kernels, and a bounded store of the rows of the kernel matrix.

use std::collections::VecDeque;
use std::rc::Rc;

use crate::math::lanes::{both, halves, quad};
use crate::math::{self, Matrix, Panels};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kernel {
    /// a·b
    Linear,
    /// exp(−γ ‖a − b‖²)
    Rbf { gamma: f64 },
    /// (γ a·b + coef0)^degree
    Polynomial { gamma: f64, coef0: f64, degree: usize },
}

impl Kernel {
    /// K(point, row) for every row, padding included.
    pub fn against(self, point: &[f64], rows: &Panels, out: &mut [f64]) {
        if let Kernel::Rbf { gamma } = self {
            rows.sum_all(point, out, |a, b| (a - b) * (a - b));
            return math::exp_in_place(out, -gamma);
        }
        rows.sum_all(point, out, |a, b| a * b);
        if let Kernel::Polynomial { gamma, coef0, degree } = self {
            for values in out.as_chunks_mut::<4>().0 {
                let (first, second) = halves(values);
                let bases = (both(gamma) * first + both(coef0), both(gamma) * second + both(coef0));
                let powers = (0..degree)
                    .fold((both(1.0), both(1.0)), |powers, _| (powers.0 * bases.0, powers.1 * bases.1));
                *values = quad(powers.0, powers.1);
            }
        }
    }

    fn with_itself(self, point: &[f64]) -> f64 {
        let product = math::dot_in_order(point, point);
        match self {
            Kernel::Polynomial { gamma, coef0, degree } => math::power(gamma * product + coef0, degree),
            Kernel::Rbf { .. } => 1.0,
            Kernel::Linear => product,
        }
    }
}

/// The kernel between every two rows, computed a row at a time on demand. The oldest rows make room.
pub struct KernelMatrix {
    x: Rc<Matrix>,
    panels: Rc<Panels>,
    kernel: Kernel,
    /// Padded like a row.
    pub diagonal: Vec<f64>,
    rows: Vec<Option<Rc<Vec<f64>>>>,
    by_age: VecDeque<usize>,
    capacity: usize,
}

/// A copy starts with nothing stored, so that checkpoints stay small.
impl Clone for KernelMatrix {
    fn clone(&self) -> Self {
        let (x, panels, diagonal) = (self.x.clone(), self.panels.clone(), self.diagonal.clone());
        Self { rows: vec![None; x.height()], by_age: VecDeque::new(), x, panels, diagonal, ..*self }
    }
}

impl KernelMatrix {
    pub fn new(x: Matrix, kernel: Kernel, cache_bytes: usize) -> Self {
        let (panels, x) = (Rc::new(Panels::new(&x)), Rc::new(x));
        let mut diagonal: Vec<f64> = x.rows().map(|row| kernel.with_itself(row)).collect();
        diagonal.resize(panels.padded_len(), 0.0);
        let capacity = (cache_bytes / size_of_val(diagonal.as_slice())).max(2);
        Self { rows: vec![None; x.height()], by_age: VecDeque::new(), capacity, diagonal, panels, kernel, x }
    }

    pub fn row(&mut self, i: usize) -> Rc<Vec<f64>> {
        if let Some(row) = &self.rows[i] {
            return row.clone();
        }
        if self.by_age.len() >= self.capacity
            && let Some(oldest) = self.by_age.pop_front()
        {
            self.rows[oldest] = None;
        }
        let mut row = vec![0.0; self.diagonal.len()];
        self.kernel.against(self.x.row(i), &self.panels, &mut row);
        self.by_age.push_back(i);
        self.rows[i].insert(Rc::new(row)).clone()
    }

    /// The kernel among a few rows.
    pub fn among(&self, rows: &[usize]) -> Matrix {
        let panels = Panels::new(&self.x.select_rows(rows));
        let mut among = Matrix::zeros(rows.len(), panels.padded_len());
        for (k, &row) in rows.iter().enumerate() {
            self.kernel.against(self.x.row(row), &panels, among.row_mut(k));
        }
        among
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_stays_within_its_capacity_and_recomputes_what_it_dropped() {
        let mut matrix =
            KernelMatrix::new(Matrix::from_fn(10, 1, |i, _| i as f64), Kernel::Linear, 3 * 16 * 8);
        for i in (0..10).chain(0..10) {
            assert_eq!(matrix.row(i)[7], 7.0 * i as f64);
            assert!(matrix.rows.iter().flatten().count() <= 3);
        }
    }
}
