//! What runs in a worker.

use js_sys::{Float64Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;

use super::convert::{buffers, columns_to_js, extend, object, report_to_js, to_js};
use crate::data::Buffer;
use crate::engine::{self, Answer, Update};
use crate::figure::{Figure, Viewport};
use crate::pace;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub struct Lab {
    engine: engine::Lab,
    /// The numbers of the data that is on its way.
    incoming: Vec<Buffer>,
}

#[wasm_bindgen]
impl Lab {
    /// `post` is called with each update.
    #[wasm_bindgen(constructor)]
    pub fn new(post: Function) -> Self {
        let engine = engine::Lab::new(move |request, update| {
            let _ = post.call1(&JsValue::NULL, &extend(update_to_js(update), &[("request", request.into())]));
        });
        Self { engine, incoming: Vec::new() }
    }

    /// Takes the next piece of a buffer that will hold `length` numbers.
    #[wasm_bindgen(js_name = addNumbers)]
    pub fn add_numbers(&mut self, buffer: usize, length: usize, piece: &[f64]) {
        if buffer == self.incoming.len() {
            self.incoming.push(Vec::with_capacity(length).into());
        }
        self.incoming[buffer].get_mut().extend_from_slice(piece);
    }

    #[wasm_bindgen(js_name = setData)]
    pub fn set_data(&mut self, json: &str) {
        self.engine.set_data(json, &std::mem::take(&mut self.incoming));
    }

    /// `sizes` holds each view's width, height and pixel ratio.
    pub fn request(&mut self, number: u32, experiment: &str, views: Vec<String>, sizes: &[f64]) {
        let viewports =
            sizes.as_chunks().0.iter().map(|&[width, height, ratio]| Viewport::new(width, height, ratio));
        self.engine.request(number, experiment, views.into_iter().zip(viewports).collect());
    }

    pub fn ask(&mut self, question: u32, json: &str, arrays: Vec<Float64Array>) {
        self.engine.ask(question, json, buffers(&arrays));
    }

    /// `jobs` has one on each line.
    pub fn help(&mut self, number: u32, jobs: String) {
        self.engine.help(number, jobs);
    }

    pub fn supply(&self, job: &str, result: &str) {
        self.engine.supply(job, result);
    }

    pub fn cancel(&mut self) {
        self.engine.cancel();
    }

    /// Returns whether there is more to do.
    pub fn work(&mut self, milliseconds: f64) -> bool {
        self.engine.work(now, now() + milliseconds)
    }

    pub fn progress(&self) -> Option<f64> {
        pace::progress()
    }
}

fn update_to_js(update: Update) -> JsValue {
    match update {
        Update::Scene { scene, report } => {
            let report = report.map_or(JsValue::NULL, |report| report_to_js(&report));
            object(&[("kind", "scene".into()), ("scene", to_js(&scene)), ("report", report)])
        }
        Update::View { name, content, is_preview } => object(&[
            ("kind", "view".into()),
            ("name", name.into()),
            ("content", to_js(&content)),
            ("picture", content.figure.as_ref().map_or(JsValue::NULL, picture)),
            ("isPreview", is_preview.into()),
        ]),
        Update::Jobs(jobs) => object(&[("kind", "jobs".into()), ("jobs", jobs.into())]),
        Update::Done { job, result } => {
            object(&[("kind", "done".into()), ("job", job.into()), ("result", result.into())])
        }
        Update::NeedsFullBuild => object(&[("kind", "needsFullBuild".into())]),
        Update::Answer { question, answer } => {
            let outcome = match answer {
                Ok(Answer::Text(text)) => ("answer", text.into()),
                Ok(Answer::Figure(figure)) => ("answer", picture(&figure)),
                Ok(Answer::Probe(probe)) => ("answer", to_js(&probe)),
                Ok(Answer::Table { columns, notes }) => {
                    let columns = columns_to_js(&columns, &|values, _| Float64Array::from(values).into());
                    ("answer", object(&[("columns", columns), ("notes", to_js(&notes))]))
                }
                Err(error) => ("error", error.to_string().into()),
            };
            object(&[("kind", "answer".into()), ("question", question.into()), outcome])
        }
    }
}

/// The figure's bytes, and enough of its layout for the page to follow a pointer.
pub fn picture(figure: &Figure) -> JsValue {
    object(&[
        ("bytes", Uint8Array::from(&figure.to_bytes()[..]).into()),
        ("width", figure.viewport.width.into()),
        ("height", figure.viewport.height.into()),
        ("area", to_js(&figure.area())),
        ("window", to_js(&[figure.x.start(), figure.x.end(), figure.y.start(), figure.y.end()].as_slice())),
    ])
}
