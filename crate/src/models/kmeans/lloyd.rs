//! Lloyd's algorithm: every row is assigned, and then every centre moves. Of several starts, the best is kept.

use std::rc::Rc;

use super::nearest::{self, Nearest};
use super::{Centres, INIT, ROUNDS, TOLERANCE, assign, counts, seeding, totals};
use crate::error::Result;
use crate::math::{self, Matrix, Moments, RandomState, add_scaled};
use crate::models::{Learner, Outcome, Predictor, Samples, Step};
use crate::params::Params;

/// The work from one start.
#[derive(Clone)]
struct Run {
    centres: Matrix,
    assigned: Vec<usize>,
    /// Each row is nearer to its own centre than to any other by at least this, so most need no second look (Hamerly's bound).
    leads: Vec<f64>,
    /// How many rows changed cluster when they were last assigned.
    changed: usize,
    moves: usize,
    /// Set once only a last assignment is left.
    ending: Option<Outcome>,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Seed,
    Assign,
    Move,
    KeepBest,
}

#[derive(Clone)]
struct Lloyd {
    samples: Rc<Samples>,
    random: RandomState,
    at_random: bool,
    starts_left: usize,
    most_moves: usize,
    /// Centres whose squared shifts add up to no more than this have settled.
    tolerance: f64,
    run: Run,
    /// With its inertia.
    best: Option<(Run, f64)>,
    latest: Turn,
    next: Turn,
}

pub fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let ((clusters, starts), x) = (counts(params, &samples, 10)?, &samples.x);
    let (mut random, at_random) = (RandomState::new(params.seed()), params.word(&INIT) == "random");
    Ok(Box::new(Lloyd {
        run: Run::new(seeding::seed(x, clusters, at_random, &mut random), x.height()),
        tolerance: params.number(&TOLERANCE) * math::mean(&Moments::of(x).variances),
        starts_left: starts - 1,
        most_moves: params.count(&ROUNDS),
        best: None,
        latest: Turn::Seed,
        next: Turn::Assign,
        samples,
        random,
        at_random,
    }))
}

impl Run {
    fn new(centres: Matrix, rows: usize) -> Self {
        let (assigned, leads) = (vec![usize::MAX; rows], vec![0.0; rows]);
        Self { centres, assigned, leads, changed: 0, moves: 0, ending: None }
    }

    fn assign(&mut self, x: &Matrix) {
        let (mut doubtful, mut count) = (vec![0; x.height()], 0);
        for (row, &lead) in self.leads.iter().enumerate() {
            doubtful[count] = row;
            count += usize::from(lead <= 0.0);
        }
        self.changed = 0;
        let found = nearest::find(x, &doubtful[..count], &self.centres);
        for (&row, Nearest { cluster, square, runner_up }) in doubtful.iter().zip(found) {
            self.changed += usize::from(self.assigned[row] != cluster);
            (self.assigned[row], self.leads[row]) =
                (cluster, runner_up.sqrt() * (1.0 - 1e-9) - square.sqrt());
        }
    }

    /// Returns the centres' squared shifts, added up.
    fn move_centres(&mut self, x: &Matrix) -> f64 {
        let (mut sums, mut sizes) = totals(x, &self.assigned, self.centres.height());
        // A centre with no rows takes the row that is farthest from its own.
        let mut squares = if sizes.contains(&0.0) { assign(x, &self.centres).1 } else { Vec::new() };
        for empty in (0..sizes.len()).filter(|&cluster| sizes[cluster] == 0.0).collect::<Vec<_>>() {
            let row = math::argmax(&squares);
            if std::mem::take(&mut squares[row]) > 0.0 {
                for (cluster, sign) in [(self.assigned[row], -1.0), (empty, 1.0)] {
                    add_scaled(sums.row_mut(cluster), sign, x.row(row));
                    sizes[cluster] += sign;
                }
            }
        }
        let means = Matrix::from_fn(sizes.len(), x.width(), |cluster, j| match sizes[cluster] {
            0.0 => self.centres.row(cluster)[j],
            size => sums.row(cluster)[j] / size,
        });
        let squared_shifts: Vec<f64> = means
            .rows()
            .zip(self.centres.rows())
            .map(|(new, old)| math::squared_distance(new, old))
            .collect();
        // At worst a row's own centre has moved straight away from it, and another straight towards it.
        let farthest = squared_shifts[math::argmax(&squared_shifts)].sqrt();
        let losses: Vec<f64> = squared_shifts.iter().map(|square| square.sqrt() + farthest).collect();
        for (lead, &cluster) in self.leads.iter_mut().zip(&self.assigned) {
            *lead -= losses[cluster];
        }
        (self.centres, self.moves) = (means, self.moves + 1);
        math::sum(&squared_shifts)
    }
}

impl Learner for Lloyd {
    fn step(&mut self) -> Option<Outcome> {
        let (x, run) = (&self.samples.x, &mut self.run);
        self.latest = self.next;
        self.next = match self.next {
            Turn::Seed => {
                self.starts_left -= 1;
                *run = Run::new(
                    seeding::seed(x, run.centres.height(), self.at_random, &mut self.random),
                    x.height(),
                );
                Turn::Assign
            }
            Turn::Assign => {
                run.assign(x);
                match (run.ending, self.starts_left, &self.best) {
                    (None, ..) => Turn::Move,
                    (ending, 0, None) => return ending,
                    (_, starts_left, best) => {
                        // The same groups in another order are no better, however their inertia rounds.
                        let inertia = math::sum(&assign(x, &run.centres).1);
                        if best.as_ref().is_none_or(|best| inertia < best.1 * (1.0 - 1e-12)) {
                            self.best = Some((run.clone(), inertia));
                        }
                        if starts_left > 0 { Turn::Seed } else { Turn::KeepBest }
                    }
                }
            }
            Turn::Move => {
                let has_settled = run.move_centres(x) <= self.tolerance || run.changed == 0;
                let is_out_of_moves = (run.moves == self.most_moves).then_some(Outcome::IterationLimit);
                run.ending = if has_settled { Some(Outcome::Converged) } else { is_out_of_moves };
                Turn::Assign
            }
            Turn::KeepBest => {
                *run = self.best.take()?.0;
                return run.ending;
            }
        };
        None
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        Centres::boxed(&self.run.centres, &self.samples, self.run.moves)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        match self.latest {
            Turn::Seed => Step::Restart,
            Turn::Assign => Step::Assign { batch: None, changed: self.run.changed },
            Turn::Move => Step::Move { batch: None },
            Turn::KeepBest => Step::KeepBest,
        }
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("step", None)
    }
}
