//! Training that goes on, once it has ended, with one pass over rows that arrived later.

use std::rc::Rc;

use super::{History, Learner, Outcome, Predictor, Samples, Step};

pub struct Online {
    learner: Box<dyn Learner>,
    later: Option<Rc<Samples>>,
    /// How the first training ended, and its curve. The later rows are no epoch, and change neither.
    first: Option<(Outcome, Option<History>)>,
}

impl Online {
    pub fn new(learner: Box<dyn Learner>, later: Rc<Samples>) -> Self {
        Self { learner, later: Some(later), first: None }
    }
}

impl Learner for Online {
    fn step(&mut self) -> Option<Outcome> {
        if let Some(later) = self.later.take_if(|_| self.first.is_some()) {
            self.learner.feed(later);
        }
        match (self.learner.step()?, &self.first) {
            (Outcome::Diverged, _) => Some(Outcome::Diverged),
            (_, Some((outcome, _))) => Some(*outcome),
            (outcome, None) => {
                self.first = Some((outcome, self.learner.history().cloned()));
                None
            }
        }
    }

    fn predictor(&self) -> Box<dyn Predictor> {
        self.learner.predictor()
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(Self {
            learner: self.learner.snapshot(),
            later: self.later.clone(),
            first: self.first.clone(),
        })
    }

    fn last_step(&self) -> Step {
        self.learner.last_step()
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        (self.learner.unit().0, None)
    }

    fn is_online(&self) -> bool {
        true
    }

    fn history(&self) -> Option<&History> {
        self.first.as_ref().map_or(self.learner.history(), |(_, history)| history.as_ref())
    }
}
