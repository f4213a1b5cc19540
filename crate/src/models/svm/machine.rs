//! A fitted SVM.

use std::ops::Range;

use super::kernel::Kernel;
use super::smo::Smo;
use crate::math::{Matrix, Panels, add_scaled, dot};
use crate::models::linear::{Linear, Loss};
use crate::models::rule::pairs;
use crate::models::{Anatomy, Attributes, Influence, Painter, Predictor, Rule, Samples, attributes};
use crate::raster::{Grading, Plane, Warp};

/// The solution for one pair of classes.
#[derive(Clone, Default)]
pub struct Duel {
    /// The support vectors' training rows and signed multipliers.
    pub multipliers: Vec<(usize, f64)>,
    pub bias: f64,
    pub objective: f64,
    /// Σ α
    pub mass: f64,
}

impl Duel {
    pub fn new(rows: &[usize], solver: &Smo) -> Self {
        let multipliers: Vec<_> =
            rows.iter().copied().zip(solver.multipliers()).filter(|&(_, beta)| beta != 0.0).collect();
        let mass = multipliers.iter().map(|(_, beta)| beta.abs()).sum();
        Self { multipliers, bias: solver.bias(), objective: solver.objective, mass }
    }

    /// ‖w‖ in the kernel's space, rounded up. The objective is Σ α − ½ ‖w‖².
    pub fn norm(&self) -> f64 {
        (2.0 * (self.mass - self.objective).max(0.0) + 1e-9 * self.mass).sqrt()
    }
}

pub struct Machine {
    pub kernel: Kernel,
    pub duels: Vec<Duel>,
    /// The support vectors, class by class.
    pub vectors: Matrix,
    panels: Panels,
    support: Vec<usize>,
    class_ranges: Vec<Range<usize>>,
    /// Each vector's multiplier in its duel with each other class.
    dual_coef: Matrix,
    /// With the linear kernel, the sum over support vectors folds into weights.
    folded: Option<Linear>,
}

impl Machine {
    pub fn new(samples: &Samples, groups: &[Vec<usize>], kernel: Kernel, duels: Vec<Duel>) -> Self {
        let mut place = vec![None; samples.y.len()];
        duels.iter().flat_map(|duel| &duel.multipliers).for_each(|&(row, _)| place[row] = Some(0));
        let (mut support, mut class_ranges) = (Vec::new(), Vec::new());
        for rows in groups {
            let start = support.len();
            support.extend(rows.iter().filter(|&&row| place[row].is_some()));
            class_ranges.push(start..support.len());
        }
        support.iter().enumerate().for_each(|(position, &row)| place[row] = Some(position));

        let mut dual_coef = Matrix::zeros(groups.len() - 1, support.len());
        let mut weights = Matrix::zeros(duels.len(), samples.x.width());
        for (d, (first, second)) in pairs(groups.len()).enumerate() {
            for &(row, beta) in &duels[d].multipliers {
                let rival = if samples.y[row] == first { second - 1 } else { first };
                dual_coef.row_mut(rival)[place[row].unwrap_or_default()] = beta;
                add_scaled(weights.row_mut(d), beta, samples.x.row(row));
            }
        }
        let vectors = samples.x.select_rows(&support);
        let mut machine = Self {
            kernel,
            duels,
            panels: Panels::new(&vectors),
            vectors,
            support,
            class_ranges,
            dual_coef,
            folded: None,
        };
        machine.folded = (kernel == Kernel::Linear).then(|| Linear {
            weights,
            biases: machine.biases(),
            rule: machine.rule(),
            loss: Loss::Hinge { threshold: 1.0 },
        });
        machine
    }

    fn biases(&self) -> Vec<f64> {
        self.duels.iter().map(|duel| duel.bias).collect()
    }

    /// Room for a kernel value for each support vector.
    pub fn scratch(&self) -> Vec<f64> {
        vec![0.0; self.panels.padded_len()]
    }

    pub fn score(&self, point: &[f64], scratch: &mut [f64], scores: &mut [f64]) {
        self.kernel.against(point, &self.panels, scratch);
        self.combine(scratch, scores);
    }

    /// The scores, given the kernel between a point and each support vector.
    pub fn combine(&self, kernels: &[f64], scores: &mut [f64]) {
        let part = |class: usize, rival: usize| {
            let vectors = self.class_ranges[class].clone();
            dot(&self.dual_coef.row(rival)[vectors.clone()], &kernels[vectors])
        };
        let mut d = 0;
        for first in 0..self.class_ranges.len() {
            for second in first + 1..self.class_ranges.len() {
                scores[d] = part(first, second - 1) + part(second, first) + self.duels[d].bias;
                d += 1;
            }
        }
    }

    /// The multipliers of the only duel, if there is just one.
    pub fn lone_multipliers(&self) -> Option<&[f64]> {
        (self.duels.len() == 1).then(|| self.dual_coef.values())
    }

    pub fn warped_painter<'a>(
        &'a self,
        warp: &'a Warp,
        grading: &'a Grading,
    ) -> Option<Box<dyn Painter + 'a>> {
        match &self.folded {
            Some(folded) => folded.warped_painter(warp, grading),
            None => super::paint::warped_painter(self, warp, grading),
        }
    }
}

impl Predictor for Machine {
    fn scores(&self, x: &Matrix) -> Matrix {
        if let Some(folded) = &self.folded {
            return folded.scores(x);
        }
        let (mut scores, mut scratch) = (Matrix::zeros(x.height(), self.duels.len()), self.scratch());
        for (i, point) in x.rows().enumerate() {
            self.score(point, &mut scratch, scores.row_mut(i));
        }
        scores
    }

    fn rule(&self) -> Rule {
        match self.class_ranges.len() {
            2 => Rule::Margins { zero_is_positive: true },
            classes => Rule::Duels { classes },
        }
    }

    fn attributes(&self) -> Attributes {
        let mut found = attributes([
            ("support", self.support.as_slice().into()),
            ("support_vectors", (&self.vectors).into()),
            ("n_support", self.class_ranges.iter().map(Range::len).collect()),
            ("dual_coef", (&self.dual_coef).into()),
            ("intercept", self.biases().into()),
        ]);
        found.extend(self.folded.iter().flat_map(Linear::attributes));
        found
    }

    fn influence(&self) -> Option<Influence> {
        self.folded.as_ref()?.influence()
    }

    fn describe(&self) -> String {
        crate::text!("status.support_vectors", count = self.support.len())
    }

    fn anatomy(&self) -> Anatomy<'_> {
        Anatomy::Machine(self)
    }

    fn painter<'a>(&'a self, plane: &'a Plane, grading: &'a Grading) -> Option<Box<dyn Painter + 'a>> {
        match &self.folded {
            Some(folded) => folded.painter(plane, grading),
            None => super::paint::painter(self, plane, grading),
        }
    }
}
