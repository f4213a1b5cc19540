//! One request to a lab: it fits what has changed, describes the scene, and draws each view.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value;

use super::lab::{Post, Update};
use super::scene::Scene;
use crate::data::Task;
use crate::error::{Error, IS_LEAN, Result};
use crate::evaluate::study::{Runner, Scores};
use crate::evaluate::{PackedReport, Report, Stage, Trial};
use crate::experiment::Experiment;
use crate::figure::Viewport;
use crate::memo::Memo;
use crate::pace;
use crate::views::{self, Content, Context, Plot, Space, parse_display};

pub struct Request {
    pub number: u32,
    pub post: Post,
    pub runner: Result<Rc<Runner>>,
    pub data_version: u32,
    pub memo: Rc<Memo>,
    pub latest: Rc<RefCell<Option<Rc<Context>>>>,
    /// The view that is being drawn.
    pub view: Rc<RefCell<String>>,
}

impl Request {
    pub async fn run(self, json: Result<Value>, views: Vec<(String, Viewport)>) {
        let mut scene = Box::<Scene>::default();
        let (context, report) = match self.fit(json, &mut scene).await {
            Ok((context, report)) => (Some(Rc::new(context)), report),
            Err(error) if error.is_lack_of_full_build() => {
                return (self.post)(self.number, Update::NeedsFullBuild);
            }
            Err(error) => {
                scene.fail(&error, None, None);
                (None, None)
            }
        };
        self.latest.replace(context.clone());
        (self.post)(self.number, Update::Scene { scene, report });

        for (name, viewport) in views {
            self.view.replace(name.clone());
            let drawn = match &context {
                Some(context) => views::draw(context, &name, viewport).await,
                None => Ok(Content::default()),
            };
            let content = match drawn {
                Err(error) if error.is_lack_of_full_build() => {
                    return (self.post)(self.number, Update::NeedsFullBuild);
                }
                drawn => drawn.unwrap_or_else(|error| Content::default().noted(error.problem)),
            };
            (self.post)(self.number, Update::View { name, content: Box::new(content), is_preview: false });
            pace::breathe().await;
        }
        self.view.take();
    }

    /// Fills in the scene as far as it gets. It fails only if there are not even rows to show.
    async fn fit(
        &self,
        json: Result<Value>,
        scene: &mut Scene,
    ) -> Result<(Context, Option<Rc<PackedReport>>)> {
        let json = json?;
        self.runner.iter().for_each(|runner| scene.describe_data(&runner.data));
        let experiment = Experiment::parse(&json)?;
        if IS_LEAN
            && (experiment.wanted.task != Task::Classification
                || experiment.threshold.is_some()
                || experiment.cross_validation.is_some())
        {
            return Err(Error::needs_full_build());
        }
        let (runner, display) = (self.runner.clone()?, parse_display(&json["display"])?);
        let whole = Value::Object(experiment.to_json());
        let setup_key = format!("{} {}", self.data_version, experiment.setup_key());
        let stage_key = format!("{setup_key}{}", whole["steps"]);
        let trial_key = format!("{stage_key}{}{}", whole["model"], whole["online"]);

        let setup = runner.setup(&experiment, &Value::Null).await?;
        let (rows, plan) = (setup.clone(), experiment.clone());
        let stage =
            self.memo.get("stage", stage_key.clone(), async move { Stage::new(rows, &plan).await }).await;
        let (rows, plan) = (stage.clone(), experiment.clone());
        let trial =
            self.memo.get("trial", trial_key.clone(), async move { Trial::new(rows?, &plan).await }).await;
        if trial.as_ref().is_err_and(Error::is_lack_of_full_build) {
            return Err(Error::needs_full_build());
        }
        let (rows, steps) = (setup.clone(), stage.clone().ok());
        let prepared = Space::wants_prepared(&setup, &experiment, &display);
        let space = async move { Ok(Space::new(&rows, steps.as_deref(), prepared)) };
        let space = self.memo.get("space", format!("{stage_key}{prepared}"), space).await?;

        let mut context = Context {
            plot: Plot::new(space, &runner.data, &setup, &display),
            finished: trial.clone().ok(),
            finished_key: trial_key.clone(),
            trial: trial.clone().ok(),
            moment: None,
            memo: self.memo.clone(),
            preview: self.preview(),
            experiment,
            display,
            setup,
            runner,
            setup_key,
            stage_key,
            trial_key,
        };
        if context.display.optional(&views::display::POSITION).is_some() {
            pace::on_first_use(|| context.rewind()).await?;
        }
        let folds = async {
            trial?;
            if !IS_LEAN {
                context.apply_threshold()?;
            }
            let study = context.study();
            match context.experiment.cross_validation {
                Some(_) => pace::on_first_use(|| study.cross_validate(&|_| {})).await.map(Some),
                None => Ok(None),
            }
        };
        let folds = folds.await;
        scene.describe_results(&context, stage.ok().as_deref(), &folds);
        let report = match folds {
            Ok(folds) => self.report(&context, folds).await.ok(),
            Err(_) => None,
        };
        Ok((context, report))
    }

    fn preview(&self) -> Box<dyn Fn(Content)> {
        let (post, number, view) = (self.post.clone(), self.number, self.view.clone());
        Box::new(move |content| {
            post(
                number,
                Update::View { name: view.borrow().clone(), content: Box::new(content), is_preview: true },
            )
        })
    }

    async fn report(&self, context: &Context, folds: Option<Scores>) -> Result<Rc<PackedReport>> {
        let (trial, folds) = (context.trial()?.clone(), folds.map(|scores| scores.report(context.task())));
        let key = format!("{}{}", context.trial_key, Value::from(folds.clone()));
        let work = async move {
            let mut report = Report::new(&trial);
            report.findings.extend(folds.map(|folds| ("cross_validation".into(), folds)));
            Ok(report.pack())
        };
        self.memo.get("report", key, work).await
    }
}
