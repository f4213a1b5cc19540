//! Training that goes on, once it has ended, with one pass over rows that arrived later.

use std::rc::Rc;

use super::{Classifier, History, Learner, Outcome, Samples, Step};

pub struct Online {
    learner: Box<dyn Learner>,
    later: Option<Rc<Samples>>,
    /// The first training has just ended.
    is_due: bool,
}

impl Online {
    pub fn new(learner: Box<dyn Learner>, later: Rc<Samples>) -> Self {
        Self { learner, later: Some(later), is_due: false }
    }
}

impl Learner for Online {
    fn step(&mut self) -> Option<Outcome> {
        if let Some(later) = self.later.take_if(|_| self.is_due) {
            self.learner.feed(later);
        }
        let outcome = self.learner.step()?;
        self.is_due = true;
        (self.later.is_none() || outcome == Outcome::Diverged).then_some(outcome)
    }

    fn classifier(&self) -> Box<dyn Classifier> {
        self.learner.classifier()
    }

    fn snapshot(&self) -> Box<dyn Learner> {
        Box::new(Self { learner: self.learner.snapshot(), later: self.later.clone(), is_due: self.is_due })
    }

    fn last_step(&self) -> Step {
        self.learner.last_step()
    }

    fn unit(&self) -> (&'static str, Option<usize>) {
        self.learner.unit()
    }

    fn is_online(&self) -> bool {
        true
    }

    fn history(&self) -> Option<&History> {
        self.learner.history()
    }
}
