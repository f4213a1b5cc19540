//! Training, replayed to any step. Learners are deterministic, so going back is going forward from a checkpoint.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Stage, Trial};
use crate::models::{Learner, Model, Predictor, Step, train};

/// Memory does not grow with the number of steps, and no jump replays more than a sixteenth of them twice.
const CHECKPOINTS: u64 = 16;

pub struct Timeline {
    stage: Rc<Stage>,
    pub total: u64,
    spacing: u64,
    /// The learner after 0, 1, 2, … times `spacing` steps, as far as it has been.
    checkpoints: RefCell<Vec<Box<dyn Learner>>>,
    /// The learner as it was last left, so that playing costs one step a step.
    cursor: RefCell<Option<(u64, Box<dyn Learner>)>>,
}

/// How things stood after some number of steps.
pub struct Moment {
    pub position: u64,
    pub trial: Rc<Trial>,
    /// The last of those steps, and the model before it.
    pub latest: Option<(Step, Box<dyn Predictor>)>,
}

impl Timeline {
    /// `learner` has taken no step, and will take `total`.
    pub fn new(stage: Rc<Stage>, learner: Box<dyn Learner>, total: u64) -> Self {
        let spacing = total.div_ceil(CHECKPOINTS);
        Self { stage, total, spacing, checkpoints: RefCell::new(vec![learner]), cursor: RefCell::default() }
    }

    pub async fn predictor_at(&self, position: u64) -> Box<dyn Predictor> {
        let learner = self.replay(position).await;
        let predictor = learner.predictor();
        self.cursor.replace(Some((position, learner)));
        predictor
    }

    pub async fn moment(&self, position: u64) -> Moment {
        let mut learner = self.replay(position.saturating_sub(1)).await;
        let before = (position > 0).then(|| learner.predictor());
        let outcome = before.as_ref().and_then(|_| learner.step());
        let latest = before.map(|before| (learner.last_step(), before));
        let model = Model::of(&*learner, &self.stage.preparation.training, position, outcome);
        self.cursor.replace(Some((position, learner)));
        Moment { position, latest, trial: Rc::new(Trial::score(self.stage.clone(), model).await) }
    }

    /// A learner that has taken so many steps.
    async fn replay(&self, wanted: u64) -> Box<dyn Learner> {
        let nearest = (wanted / self.spacing).min(self.checkpoints.borrow().len() as u64 - 1);
        let cursor =
            self.cursor.take().filter(|(position, _)| (nearest * self.spacing..=wanted).contains(position));
        let (mut position, mut learner) = cursor.unwrap_or_else(|| {
            (nearest * self.spacing, self.checkpoints.borrow()[nearest as usize].snapshot())
        });
        loop {
            if position == self.checkpoints.borrow().len() as u64 * self.spacing {
                self.checkpoints.borrow_mut().push(learner.snapshot());
            }
            if position == wanted {
                return learner;
            }
            let stride = (self.spacing - position % self.spacing).min(wanted - position);
            train(&mut *learner, stride).await;
            position += stride;
        }
    }
}
