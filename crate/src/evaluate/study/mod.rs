//! Studies fit many models, to choose among them. They see the training rows and nothing else.
//!
//! A study lists its fits as jobs, which are plain text, so that any worker can do any of them. A [`Runner`] gathers
//! the results in the order of the list, so they do not depend on who did what.

mod compare;
mod folds;
mod knob;
mod learning;
pub mod picture;
mod runner;
mod search;

use serde_json::Value;

pub use compare::Comparison;
pub use folds::{Measure, Scores, best};
pub use knob::Knob;
pub use learning::LearningCurve;
pub use runner::{Runner, failure};
pub use search::Search;

use super::Setup;
use crate::error::Result;
use crate::experiment::{Experiment, studies};

#[derive(Clone, Copy)]
pub struct Study<'a> {
    pub runner: &'a Runner,
    pub setup: &'a Setup,
    pub experiment: &'a Experiment,
}

impl Study<'_> {
    /// The Experiment's own model, on each fold.
    pub async fn cross_validate(&self, partial: &dyn Fn(&Scores)) -> Result<Scores> {
        let jobs = [folds::job(self.experiment.plan(), None, false)];
        Ok(self.score(&jobs, &|all| partial(&all[0])).await?.remove(0))
    }

    /// Runs the study that the Experiment has under this key.
    pub async fn report(&self, name: &str) -> Result<Value> {
        Ok(match name {
            studies::COMPARE => {
                let comparison = Comparison::new(self)?;
                comparison.report(&self.score(&comparison.jobs(), &|_| {}).await?)
            }
            studies::LEARNING_CURVE => {
                let curve = LearningCurve::new(self)?;
                curve.report(&self.score(&curve.jobs, &|_| {}).await?)
            }
            _ => {
                let search = Search::new(self, name)?;
                search.report(&self.score(&search.jobs, &|_| {}).await?)
            }
        })
    }
}
