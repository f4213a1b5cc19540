//! Mini-batch k-means: a random batch is assigned, and each centre moves to the mean of all the rows it has ever had.

use std::rc::Rc;

use super::{BATCH_SIZE, Centres, INIT, ROUNDS, assign, counts, seeding, totals};
use crate::error::Result;
use crate::math::{self, Matrix, RandomState};
use crate::models::{Learner, Outcome, Predictor, Samples, Step};
use crate::params::Params;

/// Training ends after this many batches in a row that do not lower the smoothed inertia.
const PATIENCE: usize = 10;
/// A centre that has had less than this share of the busiest one's rows is put somewhere else.
const NEGLECTED: f64 = 0.01;

#[derive(Clone)]
struct MiniBatch {
    samples: Rc<Samples>,
    random: RandomState,
    centres: Matrix,
    /// How many rows each centre has had.
    seen: Vec<f64>,
    batch: Vec<usize>,
    /// Present between assigning a batch and moving the centres.
    assigned: Option<(Vec<usize>, Vec<f64>)>,
    batches: usize,
    most_batches: usize,
    since_review: usize,
    /// The smoothed inertia of a row, its lowest value, and how many batches ago that was.
    trend: Option<(f64, f64, usize)>,
}

pub fn start(params: &Params, samples: Rc<Samples>) -> Result<Box<dyn Learner>> {
    let ((clusters, starts), x) = (counts(params, &samples, 3)?, &samples.x);
    let (rows, mut random) = (x.height(), RandomState::new(params.seed()));
    let size = params.count(&BATCH_SIZE).min(rows);

    // Each start is seeded on a sample of its own, and all are judged on one more.
    let sampled = rows.min(3 * if 3 * size < clusters { clusters } else { size });
    let sample = |random: &mut RandomState| {
        x.select_rows(&(0..sampled).map(|_| random.below(rows)).collect::<Vec<_>>())
    };
    let (judges, mut best) = (sample(&mut random), (f64::INFINITY, Matrix::default()));
    for _ in 0..starts {
        let own = (sampled < rows).then(|| sample(&mut random));
        let centres =
            seeding::seed(own.as_ref().unwrap_or(x), clusters, params.word(&INIT) == "random", &mut random);
        let inertia = math::sum(&assign(&judges, &centres).1);
        if inertia < best.0 {
            best = (inertia, centres);
        }
    }
    Ok(Box::new(MiniBatch {
        centres: best.1,
        seen: vec![0.0; clusters],
        batch: vec![0; size],
        assigned: None,
        batches: 0,
        most_batches: (params.number(&ROUNDS) * rows as f64 / size as f64) as usize,
        since_review: 0,
        trend: None,
        samples,
        random,
    }))
}

impl MiniBatch {
    fn move_centres(&mut self, batch: &Matrix, assigned: &[usize]) {
        self.since_review += batch.height();
        let is_review_due = self.seen.contains(&0.0) || self.since_review >= 10 * self.seen.len();
        let (sums, sizes) = totals(batch, assigned, self.seen.len());
        for cluster in (0..sizes.len()).filter(|&cluster| sizes[cluster] > 0.0) {
            let (before, after) = (self.seen[cluster], self.seen[cluster] + sizes[cluster]);
            for (value, sum) in self.centres.row_mut(cluster).iter_mut().zip(sums.row(cluster)) {
                *value = (*value * before + sum) / after;
            }
            self.seen[cluster] = after;
        }
        if is_review_due {
            self.since_review = 0;
            self.rehome_neglected(batch);
        }
    }

    /// They go to random rows of the batch, of which they may take half.
    fn rehome_neglected(&mut self, batch: &Matrix) {
        let (order, least) = (math::argsort(&self.seen), NEGLECTED * self.seen[math::argmax(&self.seen)]);
        let count = self.seen.iter().filter(|&&seen| seen < least).count().min(batch.height() / 2);
        if count == 0 {
            return;
        }
        let neglected = (0..order.len()).filter(|cluster| order[..count].contains(cluster));
        for (cluster, row) in neglected.zip(self.random.permutation(batch.height())) {
            self.centres.row_mut(cluster).copy_from_slice(batch.row(row));
            self.seen[cluster] = self.seen[order[count]];
        }
    }

    fn has_stalled(&mut self, inertia: f64) -> bool {
        let weight = (2.0 * self.batch.len() as f64 / (self.samples.x.height() + 1) as f64).min(1.0);
        let (smoothed, lowest, age) =
            self.trend.map_or((inertia, f64::INFINITY, 0), |(smoothed, lowest, age)| {
                (smoothed * (1.0 - weight) + inertia * weight, lowest, age)
            });
        let age = if smoothed < lowest { 0 } else { age + 1 };
        self.trend = Some((smoothed, smoothed.min(lowest), age));
        age >= PATIENCE
    }
}

impl Learner for MiniBatch {
    fn step(&mut self) -> Option<Outcome> {
        let x = &self.samples.x;
        let Some((assigned, squares)) = self.assigned.take() else {
            self.batch.fill_with(|| self.random.share_of(x.height()));
            self.assigned = Some(assign(&x.select_rows(&self.batch), &self.centres));
            return None;
        };
        self.move_centres(&x.select_rows(&self.batch), &assigned);
        self.batches += 1;
        // The first batch only measures the start.
        if self.batches > 1 && self.has_stalled(math::mean(&squares)) {
            return Some(Outcome::Converged);
        }
        (self.batches >= self.most_batches).then_some(Outcome::IterationLimit)
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        let passes = (self.batches as f64 * self.batch.len() as f64 / self.samples.x.height() as f64).ceil();
        Centres::boxed(&self.centres, &self.samples, passes as usize)
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(self.clone())
    }

    fn last_step(&self) -> Step {
        let batch = Some(self.batch.clone());
        if self.assigned.is_some() {
            Step::Assign { batch, changed: self.batch.len() }
        } else {
            Step::Move { batch }
        }
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        ("step", None)
    }
}
