//! All that views may look at.

use std::rc::Rc;

use super::{Content, Plot};
use crate::data::Class;
use crate::error::Result;
use crate::evaluate::{Setup, Trial};
use crate::experiment::Experiment;
use crate::memo::Memo;
use crate::params::Params;
use crate::steps::{self, Purpose};
use crate::{error, text};

pub struct Context {
    pub experiment: Experiment,
    pub display: Params,
    pub setup: Rc<Setup>,
    /// Absent if fitting failed. The rows can still be plotted.
    pub trial: Option<Rc<Trial>>,
    pub plot: Result<Plot>,
    pub memo: Rc<Memo>,
    /// Memo keys that cover the rows and the split; those and the steps; and all that and the model.
    pub setup_key: String,
    pub stage_key: String,
    pub trial_key: String,
    /// Shows a rough form of the view that is being drawn.
    pub preview: Box<dyn Fn(Content)>,
}

impl Context {
    pub fn trial(&self) -> Result<&Rc<Trial>> {
        self.trial.as_ref().ok_or_else(|| error!("model", "view.no_model"))
    }

    pub fn plot(&self) -> Result<&Plot> {
        self.plot.as_ref().map_err(Clone::clone)
    }

    pub fn classes(&self) -> &[Class] {
        &self.setup.selection.classes
    }

    /// What the model's features are measured in: `original`, `standardised`, `unit_range` or `components`.
    pub fn units(&self) -> &'static str {
        let is_pca = |name| name == steps::PCA.name;
        let mut steps = self.experiment.steps.iter().rev();
        match steps
            .find(|step| step.method().purpose == Purpose::Scale || is_pca(step.component.name))
            .map(|step| step.component.name)
        {
            None => "original",
            Some(name) if is_pca(name) => "components",
            Some(name) if name == steps::STANDARD.name => "standardised",
            Some(_) => "unit_range",
        }
    }

    pub fn model_name(&self) -> String {
        text!(&format!("name.{}", self.experiment.model.component.name))
    }
}
