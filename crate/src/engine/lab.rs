//! One widget's engine. It turns the latest request into a stream of updates, a slice of time at a time.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value;

use super::queries::{self, Answer};
use super::scene::Scene;
use crate::data::{self, Dataset};
use crate::error;
use crate::error::Result;
use crate::evaluate::{Report, Setup, Stage, Trial};
use crate::experiment::{Experiment, parse_json};
use crate::figure::Viewport;
use crate::memo::Memo;
use crate::pace::{self, BoxFuture, Clock};
use crate::views::{self, Content, Context, Plot, Space, parse_display};

pub enum Update {
    /// Comes first. The report is absent if there was an error.
    Scene {
        scene: Box<Scene>,
        report: Option<Rc<String>>,
    },
    View {
        name: String,
        content: Box<Content>,
        is_preview: bool,
    },
    Answer {
        question: u32,
        answer: Result<Answer>,
    },
    /// The request has to be made again, of the full build.
    NeedsFullBuild,
}

type Post = Rc<dyn Fn(u32, Update)>;

pub struct Lab {
    /// Takes an update, with the number of the request that it belongs to.
    post: Post,
    data: Result<Rc<Dataset>>,
    /// Stands for the data in memo keys.
    data_version: u32,
    memo: Rc<Memo>,
    /// What the latest scene was made from.
    context: Rc<RefCell<Option<Rc<Context>>>>,
    job: Option<BoxFuture<'static, ()>>,
    questions: Vec<BoxFuture<'static, ()>>,
}

impl Lab {
    pub fn new(post: impl Fn(u32, Update) + 'static) -> Self {
        let data = Err(error!("data", "error.data_required"));
        Self {
            post: Rc::new(post),
            data,
            data_version: 0,
            memo: Rc::default(),
            context: Rc::default(),
            job: None,
            questions: Vec::new(),
        }
    }

    /// The data is sent apart from the rest of the Experiment, because it can be large and seldom changes.
    pub fn set_data(&mut self, json: &str, buffers: &[Vec<f64>]) {
        self.data = parse_json(json).and_then(|data| data::load(&data, buffers)).map(Rc::new);
        self.data_version += 1;
    }

    /// Replaces any request that is still running. Stages that both share carry on where they were.
    pub fn request(&mut self, number: u32, experiment: &str, views: Vec<(String, Viewport)>) {
        let job = Job {
            number,
            post: self.post.clone(),
            data: self.data.clone(),
            data_version: self.data_version,
            memo: self.memo.clone(),
            latest: self.context.clone(),
            view: Rc::default(),
        };
        self.job = Some(Box::pin(job.run(parse_json(experiment), views)));
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    /// Asks something of the model on show.
    pub fn ask(&mut self, question: u32, json: &str, buffers: Vec<Vec<f64>>) {
        let (post, context, query) = (self.post.clone(), self.context.borrow().clone(), parse_json(json));
        self.questions.push(Box::pin(async move {
            let answer = async {
                queries::answer(&*context.ok_or_else(|| error!("model", "view.no_model"))?, &query?, &buffers)
                    .await
            };
            post(0, Update::Answer { question, answer: answer.await });
        }));
    }

    /// Works until the deadline. Returns whether there is more to do.
    pub fn work(&mut self, clock: Clock, deadline: f64) -> bool {
        self.questions.retain_mut(|question| pace::resume(question, clock, deadline).is_pending());
        self.job = self
            .job
            .take()
            .and_then(|mut job| pace::resume(&mut job, clock, deadline).is_pending().then_some(job));
        self.job.is_some() || !self.questions.is_empty()
    }
}

struct Job {
    number: u32,
    post: Post,
    data: Result<Rc<Dataset>>,
    data_version: u32,
    memo: Rc<Memo>,
    latest: Rc<RefCell<Option<Rc<Context>>>>,
    /// The view that is being drawn.
    view: Rc<RefCell<String>>,
}

impl Job {
    async fn run(self, json: Result<Value>, views: Vec<(String, Viewport)>) {
        let mut scene = Box::<Scene>::default();
        let context = self.fit(json, &mut scene).await.map(Rc::new);
        match &context {
            Err(error) if error.is_lack_of_full_build() => {
                return (self.post)(self.number, Update::NeedsFullBuild);
            }
            Err(error) => scene.fail(error, None, None),
            Ok(_) => {}
        }
        let mut report = None;
        if let Some((context, trial)) =
            context.iter().find_map(|context| Some((context, context.trial.clone()?)))
        {
            report = self
                .memo
                .get("report", context.trial_key.clone(), async move { Ok(Report::new(&trial).to_json()) })
                .await
                .ok();
        }
        self.latest.replace(context.clone().ok());
        (self.post)(self.number, Update::Scene { scene, report });

        for (name, viewport) in views {
            self.view.replace(name.clone());
            let drawn = match &context {
                Ok(context) => views::draw(context, &name, viewport).await,
                Err(_) => Ok(Content::default()),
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
    async fn fit(&self, json: Result<Value>, scene: &mut Scene) -> Result<Context> {
        let json = json?;
        self.data.iter().for_each(|data| scene.describe_data(data));
        let experiment = Experiment::parse(&json)?;
        let (data, display) = (self.data.clone()?, parse_display(&json["display"])?);
        let whole = Value::Object(experiment.to_json());

        let filters = Setup::leading_filters(&experiment)
            .map(|steps| steps.iter().map(|step| step.params.to_json()).collect::<Vec<_>>());
        let setup_key = format!(
            "{} {}{}{}{}",
            self.data_version,
            whole["classes"],
            whole["features"],
            whole["split"],
            Value::from(filters)
        );
        let stage_key = format!("{setup_key}{}", whole["steps"]);
        let trial_key =
            format!("{stage_key}{}{}{}", whole["model"], whole["online"], whole["cross_validation"]);

        let (rows, plan) = (data.clone(), experiment.clone());
        let setup =
            self.memo.get("setup", setup_key.clone(), async move { Setup::new(&rows, &plan).await }).await?;
        let (rows, plan) = (setup.clone(), experiment.clone());
        let stage =
            self.memo.get("stage", stage_key.clone(), async move { Stage::new(rows, &plan).await }).await;
        let (rows, plan) = (stage.clone(), experiment.clone());
        let trial =
            self.memo.get("trial", trial_key.clone(), async move { Trial::new(rows?, &plan).await }).await;

        let (rows, steps, prepared) =
            (setup.clone(), stage.clone().ok(), Space::wants_prepared(&setup, &experiment, &display));
        let space = self.memo.get("space", format!("{stage_key}{prepared}"), async move {
            Ok(Space::new(&rows, steps.as_deref(), prepared))
        });
        let plot = Plot::new(space.await?, &data, &setup, &display);

        let (post, number, view) = (self.post.clone(), self.number, self.view.clone());
        let preview = Box::new(move |content| {
            post(
                number,
                Update::View { name: view.borrow().clone(), content: Box::new(content), is_preview: true },
            )
        });
        let memo = self.memo.clone();
        let mut context = Context {
            finished: trial.clone().ok(),
            finished_key: trial_key.clone(),
            moment: None,
            experiment,
            display,
            setup,
            trial: trial.clone().ok(),
            plot,
            memo,
            setup_key,
            stage_key,
            trial_key,
            preview,
        };
        context.rewind().await?;
        scene.describe_results(&context, stage.ok().as_deref(), trial.err());
        Ok(context)
    }
}
