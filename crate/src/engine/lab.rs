//! One widget's engine. It turns the latest request into a stream of updates, a slice of time at a time.

use std::cell::RefCell;
use std::rc::Rc;

use super::queries::{self, Answer};
use super::request::Request;
use super::scene::Scene;
use crate::data::{self, Buffer};
use crate::error;
use crate::error::{IS_LEAN, Result};
use crate::evaluate::PackedReport;
use crate::evaluate::study::Runner;
use crate::experiment::parse_json;
use crate::figure::Viewport;
use crate::memo::Memo;
use crate::pace::{self, BoxFuture, Clock};
use crate::views::{Content, Context};

pub enum Update {
    /// Comes first. The report is absent if there was an error.
    Scene {
        scene: Box<Scene>,
        report: Option<Rc<PackedReport>>,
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
    /// Jobs that other workers could do, a line each. None calls them off.
    Jobs(String),
    /// A job that was done for another lab, and its result as JSON.
    Done {
        job: String,
        result: String,
    },
    /// The request has to be made again, of the full build.
    NeedsFullBuild,
}

pub(super) type Post = Rc<dyn Fn(u32, Update)>;

pub struct Lab {
    /// Takes an update, with the number of the request that it belongs to.
    post: Post,
    runner: Result<Rc<Runner>>,
    /// Stands for the data in memo keys.
    data_version: u32,
    is_built_in: bool,
    memo: Rc<Memo>,
    /// What the latest scene was made from.
    context: Rc<RefCell<Option<Rc<Context>>>>,
    job: Option<BoxFuture<'static, ()>>,
    questions: Vec<BoxFuture<'static, ()>>,
}

impl Lab {
    pub fn new(post: impl Fn(u32, Update) + 'static) -> Self {
        let runner = Err(error!("data", "error.data_required"));
        Self {
            post: Rc::new(post),
            runner,
            data_version: 0,
            is_built_in: false,
            memo: Rc::default(),
            context: Rc::default(),
            job: None,
            questions: Vec::new(),
        }
    }

    /// The data is sent apart from the rest of the Experiment, because it can be large and seldom changes.
    pub fn set_data(&mut self, json: &str, buffers: &[Buffer]) {
        let post = self.post.clone();
        let recruit = move |jobs: &[&str]| post(0, Update::Jobs(jobs.join("\n")));
        let data = parse_json(json);
        self.is_built_in = data.as_ref().is_ok_and(|data| data["name"].is_string());
        let data = data.and_then(|data| data::load(&data, buffers));
        self.runner = data.map(|data| Rc::new(Runner::new(Rc::new(data), recruit)));
        self.data_version += 1;
    }

    /// Replaces any request that is still running. Stages that both share carry on where they were.
    pub fn request(&mut self, number: u32, experiment: &str, views: Vec<(String, Viewport)>) {
        let request = Request {
            number,
            post: self.post.clone(),
            runner: self.runner.clone(),
            data_version: self.data_version,
            memo: self.memo.clone(),
            latest: self.context.clone(),
            view: Rc::default(),
        };
        self.job = Some(Box::pin(request.run(parse_json(experiment), views)));
    }

    /// Does jobs for another lab that has the same data, in place of any request.
    pub fn help(&mut self, number: u32, jobs: String) {
        let (post, Ok(runner), false) = (self.post.clone(), self.runner.clone(), IS_LEAN) else { return };
        self.job = Some(Box::pin(async move {
            for job in jobs.lines() {
                post(number, Update::Done { job: job.into(), result: runner.perform(job).await.to_string() });
                pace::breathe().await;
            }
        }));
    }

    /// Takes what a helping lab found.
    pub fn supply(&self, job: &str, result: &str) {
        if let (Ok(runner), Ok(result)) = (&self.runner, parse_json(result)) {
            runner.supply(job, result);
        }
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    /// Asks something of the model on show.
    pub fn ask(&mut self, question: u32, json: &str, buffers: Vec<Buffer>) {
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
        crate::text::use_terms(self.is_built_in);
        self.questions.retain_mut(|question| pace::resume(question, clock, deadline).is_pending());
        self.job = self
            .job
            .take()
            .and_then(|mut job| pace::resume(&mut job, clock, deadline).is_pending().then_some(job));
        self.job.is_some() || !self.questions.is_empty()
    }
}
