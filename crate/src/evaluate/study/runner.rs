//! Does jobs and remembers their results, whether it worked them out itself or was handed them.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use serde_json::{Map, Value};

use super::{folds, picture};
use crate::data::{self, Dataset};
use crate::error::{Error, Result};
use crate::evaluate::{Setup, Stage};
use crate::experiment::{Experiment, parse_json};
use crate::memo::Memo;
use crate::pace;

/// Work that takes longer than this is worth sharing out and showing in parts.
const PATIENCE_MS: f64 = 25.0;
const UPDATE_MS: f64 = 150.0;
const MOST_REMEMBERED_BYTES: usize = 16_000_000;
/// Prepared folds are kept for the next job, up to this many cells in all.
const MOST_KEPT_CELLS: usize = 2_000_000;

type Recruit = Box<dyn Fn(&[&str])>;

pub struct Runner {
    pub data: Rc<Dataset>,
    pub(super) memo: Memo,
    results: RefCell<Map<String, Value>>,
    bytes: Cell<usize>,
    /// The size of the rows that were last prepared.
    cells: Cell<usize>,
    /// Offers jobs to other workers. An empty list calls them off.
    recruit: Recruit,
}

/// Calls the other workers off when the study ends, or is dropped.
struct Dismissal<'a>(&'a Runner);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        (self.0.recruit)(&[]);
    }
}

impl Runner {
    pub fn new(data: Rc<Dataset>, recruit: impl Fn(&[&str]) + 'static) -> Self {
        let (cells, recruit) = (Cell::new(data.frame.x.values().len()), Box::new(recruit));
        Self { data, memo: Memo::default(), results: RefCell::default(), bytes: Cell::new(0), cells, recruit }
    }

    /// How many things of the rows' size may be kept.
    pub(super) fn room(&self) -> usize {
        (MOST_KEPT_CELLS / self.cells.get().max(self.data.frame.x.values().len()).max(1)).clamp(1, 64)
    }

    /// On the runner's own data, unless `source` names a built-in set.
    pub async fn setup(&self, experiment: &Experiment, source: &Value) -> Result<Rc<Setup>> {
        let (own, plan, source) =
            (self.data.clone(), experiment.clone(), source.get("name").map(|_| source.clone()));
        let key = format!("{}{}", Value::from(source.clone()), experiment.setup_key());
        let work = async move {
            let other = source.map(|source| data::load(&source, &[])).transpose()?;
            Setup::new(other.as_ref().unwrap_or(&own), &plan).await
        };
        self.memo.get_among(self.room().min(8), "setup", key, work).await
    }

    /// A job's steps, fitted on the first list that `divide` gives. `key` must cover what `divide` depends on.
    pub(super) async fn stage(
        &self,
        plan: &Value,
        experiment: &Experiment,
        key: &str,
        divide: &dyn Fn(&Setup) -> Result<[Vec<usize>; 2]>,
    ) -> Result<Rc<Stage>> {
        let (setup, steps) = (self.setup(experiment, &plan["data"]).await?, experiment.steps.clone());
        let key = format!("{key}{}{}{}", plan["data"], experiment.setup_key(), plan["steps"]);
        let [fitted, held] = if self.memo.has("stage", &key) { Default::default() } else { divide(&setup)? };
        let work = async move { Stage::of_rows(setup, &steps, &fitted, &held).await };
        let stage: Rc<Stage> = self.memo.get_among(self.room(), "stage", key, work).await?;
        self.cells.set(stage.parts[0].x.values().len());
        Ok(stage)
    }

    /// A job that fails has its error as its result.
    pub async fn perform(&self, job: &str) -> Value {
        let result = async {
            let parts = parse_json(job)?;
            let experiment = Experiment::parse(&parts["plan"])?;
            match parts.get("picture").filter(|_| cfg!(feature = "lab")) {
                Some(_) => picture::perform(self, &parts, experiment).await,
                None => folds::perform(self, job, &parts, experiment).await,
            }
        };
        result
            .await
            .unwrap_or_else(|error| serde_json::json!({ "field": error.field, "problem": error.problem }))
    }

    pub fn supply(&self, job: &str, result: Value) {
        self.bytes.set(self.bytes.get() + job.len() + 4 * result.to_string().len());
        self.results.borrow_mut().insert(job.into(), result);
    }

    fn known(&self, job: &str) -> Option<Value> {
        self.results.borrow().get(job).cloned()
    }

    /// Every job's result. This worker starts at the front of the list, and any others at the back, until they meet.
    /// Meanwhile `partial` is shown what there is, with `null` for the rest.
    pub async fn gather(&self, jobs: &[String], partial: &dyn Fn(&[Value])) -> Vec<Value> {
        if self.bytes.get() > MOST_REMEMBERED_BYTES {
            self.results.take();
            self.bytes.take();
        }
        let mut results = vec![Value::Null; jobs.len()];
        let (mut due, mut dismissal, mut share) = (pace::now() + PATIENCE_MS, None, 0.0);
        for (i, job) in jobs.iter().enumerate() {
            let mut work = pin!(async {
                let result = self.perform(job).await;
                self.supply(job, result);
                pace::breathe().await;
            });
            poll_fn(|context| {
                if self.results.borrow().contains_key(job) || work.as_mut().poll(context).is_ready() {
                    return Poll::Ready(());
                }
                if pace::now() > due {
                    let left = self.catch_up(&jobs[i..], &mut results[i..]);
                    if dismissal.is_none() && left.len() > 1 {
                        (self.recruit)(&left[1..]);
                        dismissal = Some(Dismissal(self));
                    }
                    share = 1.0 - left.len() as f64 / jobs.len() as f64;
                    partial(&results);
                    due = pace::now() + UPDATE_MS;
                }
                pace::set_progress(share);
                Poll::Pending
            })
            .await;
            if results[i].is_null() {
                results[i] = match self.known(job) {
                    Some(result) => result,
                    None => self.perform(job).await,
                };
            }
        }
        results
    }

    /// Fills in the results that have come, and returns the jobs that have none.
    fn catch_up<'a>(&self, jobs: &'a [String], results: &mut [Value]) -> Vec<&'a str> {
        let mut left = Vec::new();
        for (job, result) in jobs.iter().zip(results).filter(|(_, result)| result.is_null()) {
            match self.known(job) {
                Some(known) => *result = known,
                None => left.push(job.as_str()),
            }
        }
        left
    }
}

/// The error in a job's result, if it failed.
pub fn failure(result: &Value) -> Option<Error> {
    Some(Error::new(result["field"].as_str()?, result["problem"].as_str()?.into()))
}
