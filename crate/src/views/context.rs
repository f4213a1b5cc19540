//! All that views may look at.

use std::rc::Rc;

use super::display::{PANEL, POSITION, VIEWS};
use super::{Content, Plot};
use crate::data::{Class, Task};
use crate::error::Result;
use crate::evaluate::study::{Runner, Study};
use crate::evaluate::{Moment, Setup, Timeline, Trial};
use crate::experiment::Experiment;
use crate::memo::Memo;
use crate::params::Params;
use crate::{error, text};

pub struct Context {
    pub experiment: Experiment,
    pub display: Params,
    pub setup: Rc<Setup>,
    /// The model on show: the finished one, or the moment's. Absent if fitting failed; the rows can still be plotted.
    pub trial: Option<Rc<Trial>>,
    pub finished: Option<Rc<Trial>>,
    pub moment: Option<Rc<Moment>>,
    pub plot: Result<Plot>,
    pub memo: Rc<Memo>,
    pub runner: Rc<Runner>,
    /// Memo keys that cover the rows and the split; those and the steps; those and the model; and all that, the moment and the threshold.
    pub setup_key: String,
    pub stage_key: String,
    pub finished_key: String,
    pub trial_key: String,
    /// Shows a rough form of the view that is being drawn.
    pub preview: Box<dyn Fn(Content)>,
}

impl Context {
    pub fn trial(&self) -> Result<&Rc<Trial>> {
        self.trial.as_ref().ok_or_else(|| error!("model", "view.no_model"))
    }

    pub fn finished(&self) -> Result<&Rc<Trial>> {
        self.finished.as_ref().ok_or_else(|| error!("model", "view.no_model"))
    }

    pub async fn timeline(&self) -> Result<Rc<Timeline>> {
        let (trial, experiment) = (self.finished()?.clone(), self.experiment.clone());
        let start = async move {
            Ok(Timeline::new(
                trial.stage.clone(),
                trial.stage.start(&experiment)?,
                trial.pipeline.model.steps,
            ))
        };
        self.memo.get("timeline", self.finished_key.clone(), start).await
    }

    /// Goes back to the step that `display.position` names, if it names one.
    pub async fn rewind(&mut self) -> Result<()> {
        let (Some(position), Some(trial)) = (self.display.optional(&POSITION), &self.finished) else {
            return Ok(());
        };
        let model = &trial.pipeline.model;
        let (timeline, position) =
            (self.timeline().await?, (position as u64).clamp(model.first_step(), model.steps));
        self.trial_key = format!("{} {position}", self.finished_key);
        let moment = self
            .memo
            .get("moment", self.trial_key.clone(), async move { Ok(timeline.moment(position).await) })
            .await?;
        (self.trial, self.moment) = (Some(moment.trial.clone()), Some(moment));
        Ok(())
    }

    /// Judges the model on show by the Experiment's threshold, if it has one.
    pub fn apply_threshold(&mut self) -> Result<()> {
        let (Some(trial), Some(threshold)) = (&self.trial, &self.experiment.threshold) else { return Ok(()) };
        self.trial = trial.with_threshold(&self.experiment)?.map(Rc::new);
        self.trial_key += &threshold.to_json().to_string();
        Ok(())
    }

    /// A memo key for the scores of the model on show, which no threshold changes.
    pub fn scores_key(&self) -> String {
        format!("{} {}", self.finished_key, self.moment.as_ref().map_or(u64::MAX, |moment| moment.position))
    }

    pub fn study(&self) -> Study<'_> {
        Study { runner: &self.runner, setup: &self.setup, experiment: &self.experiment }
    }

    pub fn task(&self) -> Task {
        self.setup.selection.task
    }

    /// What the model's predictions index into: the classes, or its clusters.
    pub fn outputs(&self) -> Vec<Class> {
        match &self.trial {
            Some(trial) if self.task() == Task::Clustering => {
                trial.pipeline.model.classes.iter().copied().map(Class::cluster).collect()
            }
            _ => self.classes().to_vec(),
        }
    }

    pub fn shows_inside(&self) -> bool {
        self.display.word(&PANEL) == "inside"
            || self.display.list(&VIEWS).is_some_and(|views| views.contains(&"inside".into()))
    }

    pub fn plot(&self) -> Result<&Plot> {
        self.plot.as_ref().map_err(Clone::clone)
    }

    pub fn classes(&self) -> &[Class] {
        &self.setup.selection.classes
    }

    pub fn model_name(&self) -> String {
        text!(&format!("name.{}", self.experiment.model.component.name))
    }
}
