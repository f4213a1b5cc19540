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

/// Where a kernel matrix's rows come from.
#[derive(Clone)]
enum Source {
    Points {
        x: Rc<Matrix>,
        panels: Rc<Panels>,
        kernel: Kernel,
    },
    /// These rows and columns of a larger matrix.
    Part {
        whole: Box<KernelMatrix>,
        rows: Vec<usize>,
    },
}

/// The kernel between every two rows, computed a row at a time on demand. The oldest rows make room.
pub struct KernelMatrix {
    source: Source,
    /// Padded like a row.
    pub diagonal: Vec<f64>,
    rows: Vec<Option<Rc<Vec<f64>>>>,
    by_age: VecDeque<usize>,
    cache_bytes: usize,
}

/// A copy starts with nothing stored, so that checkpoints stay small.
impl Clone for KernelMatrix {
    fn clone(&self) -> Self {
        Self::empty(self.source.clone(), self.diagonal.clone(), self.cache_bytes)
    }
}

impl KernelMatrix {
    pub fn new(x: Matrix, kernel: Kernel, cache_bytes: usize) -> Self {
        let diagonal = x.rows().map(|row| kernel.with_itself(row)).collect();
        Self::empty(
            Source::Points { panels: Rc::new(Panels::new(&x)), x: Rc::new(x), kernel },
            diagonal,
            cache_bytes,
        )
    }

    fn empty(source: Source, mut diagonal: Vec<f64>, cache_bytes: usize) -> Self {
        diagonal.resize(diagonal.len().next_multiple_of(Panels::ROWS), 0.0);
        Self { source, rows: vec![None; diagonal.len()], by_age: VecDeque::new(), diagonal, cache_bytes }
    }

    /// Becomes the matrix among some of its rows. What it has stored is kept, for [`Self::widen`] too.
    pub fn narrow(&mut self, rows: &[usize]) {
        let (diagonal, cache_bytes) =
            (rows.iter().map(|&i| self.diagonal[i]).collect(), self.cache_bytes / 8);
        let stand_in = self.clone();
        let whole = Box::new(std::mem::replace(self, stand_in));
        *self = Self::empty(Source::Part { whole, rows: rows.to_vec() }, diagonal, cache_bytes);
    }

    pub fn widen(&mut self) {
        if let Source::Part { whole, .. } = &mut self.source {
            let stand_in = whole.clone();
            *self = *std::mem::replace(whole, stand_in);
        }
    }

    pub fn row(&mut self, i: usize) -> Rc<Vec<f64>> {
        if let Some(row) = &self.rows[i] {
            return row.clone();
        }
        if self.by_age.len() >= (self.cache_bytes / size_of_val(self.diagonal.as_slice())).max(2)
            && let Some(oldest) = self.by_age.pop_front()
        {
            self.rows[oldest] = None;
        }
        let mut row = vec![0.0; self.diagonal.len()];
        match &mut self.source {
            Source::Points { x, panels, kernel } => kernel.against(x.row(i), panels, &mut row),
            Source::Part { whole, rows } => {
                let (long, short) = (whole.row(rows[i]), &mut row[..rows.len()]);
                for k in 0..short.len() {
                    short[k] = long[rows[k]];
                }
            }
        }
        self.by_age.push_back(i);
        self.rows[i].insert(Rc::new(row)).clone()
    }

    /// The kernel among a few rows.
    pub fn among(&mut self, rows: &[usize]) -> Matrix {
        let mut among = Matrix::zeros(rows.len(), rows.len());
        for (k, &i) in rows.iter().enumerate() {
            let row = self.row(i);
            among.row_mut(k).iter_mut().zip(rows).for_each(|(cell, &j)| *cell = row[j]);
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
