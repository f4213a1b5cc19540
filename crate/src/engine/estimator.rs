//! A model fitted straight on arrays, with no split and no steps.

use std::rc::Rc;

use serde_json::Value;

use crate::data::{Class, Column, Dataset, Feature, Frame, Selection, Task, Wanted};
use crate::error::Result;
use crate::math::Matrix;
use crate::models::{self, Attributes, Learner, Model, Samples, TrainingSet};
use crate::pace::finish;
use crate::params::{Param, Params, describe};
use crate::raster::{Plane, Raster};
use crate::regions::Regions;
use crate::{error, limits, steps};

const X: Param = Param::structured("x", "[number, number]");
const Y: Param = Param::structured("y", "[number, number]");
const WIDTH: Param = Param::whole("width", 256, 1, limits::RASTER_SIDE as u32);
const HEIGHT: Param = Param::whole("height", 256, 1, limits::RASTER_SIDE as u32);
const AXES: Param = Param::columns("axes");
const HELD: Param = Param::structured("held", "number[]");

pub struct Estimator {
    classes: Vec<Class>,
    training: TrainingSet,
    learner: Box<dyn Learner>,
    model: Model,
}

impl Estimator {
    pub fn fit(model: &Value, x: Frame, y: &Column) -> Result<Self> {
        let choice = models::parse(model).map_err(|error| error.within("model"))?;
        let Selection { task, frame, y, classes, targets, .. } = labelled(choice.method().task, x, y)?;
        let training = TrainingSet::new(task, Rc::unwrap_or_clone(frame).x, &y, targets)
            .map_err(|error| error::Error { field: "y".into(), ..error })?;
        let mut learner = training.start(&choice).map_err(|error| error.within("model"))?;
        Ok(Self { model: finish(Model::train(&mut *learner, &training)), classes, training, learner })
    }

    /// One pass over new rows, from the present weights.
    pub fn partial_fit(&mut self, x: Frame, y: &Column) -> Result<()> {
        if !self.model.is_online {
            return Err(error!("model.type", "error.not_online"));
        }
        let Selection { frame, y, classes, .. } = labelled(self.training.task, x, y)?;
        let known = |class: &Class| {
            let labels = || crate::text::list(self.classes.iter().map(|class| class.label.to_string()));
            self.classes
                .iter()
                .position(|own| own.has_label(&class.label))
                .ok_or_else(|| error!("y", "error.new_label", got = describe(&class.label), known = labels()))
        };
        let own: Vec<usize> = classes.iter().map(known).collect::<Result<_>>()?;
        if y.is_empty() {
            return Ok(());
        }
        let samples = Samples {
            x: Rc::new(self.check(Rc::unwrap_or_clone(frame))?),
            y: y.iter().map(|&class| own[class]).collect(),
            classes: self.classes.len(),
            targets: Vec::new(),
        };
        self.learner.feed(Rc::new(samples));
        self.model = finish(Model::train(&mut *self.learner, &self.training));
        Ok(())
    }

    /// The classes' labels, or the clusters' numbers. A regression has none.
    pub fn labels(&self) -> Vec<Value> {
        match self.training.task {
            Task::Classification => self.classes.iter().map(|class| class.label.clone()).collect(),
            Task::Clustering => self.model.classes.iter().map(|&cluster| cluster.into()).collect(),
            Task::Regression => Vec::new(),
        }
    }

    pub fn attributes(&self) -> Attributes {
        self.model.attributes()
    }

    fn width(&self) -> usize {
        self.training.samples.x.width()
    }

    fn check(&self, frame: Frame) -> Result<Matrix> {
        require_complete_numbers(&frame)?;
        if frame.x.height() > 0 && frame.x.width() != self.width() {
            return Err(error!("x", "error.feature_count", count = frame.x.width(), expected = self.width()));
        }
        Ok(frame.x)
    }

    fn scores(&self, x: Frame) -> Result<Matrix> {
        Ok(finish(self.model.scores(&self.check(x)?)))
    }

    /// Indices into the labels.
    pub fn predict(&self, x: Frame) -> Result<Vec<usize>> {
        Ok(self.model.winners(&self.scores(x)?))
    }

    /// A regression's predictions.
    pub fn values(&self, x: Frame) -> Result<Matrix> {
        self.scores(x)
    }

    pub fn probabilities(&self, x: Frame) -> Result<Matrix> {
        self.model
            .probabilities(&self.scores(x)?, self.classes.len())
            .ok_or_else(|| error!("predictProba", "error.no_probabilities"))
    }

    pub fn decisions(&self, x: Frame) -> Result<Matrix> {
        self.model
            .predictor
            .rule()
            .decisions(self.scores(x)?)
            .filter(|_| self.training.task == Task::Classification)
            .ok_or_else(|| error!("decisionFunction", "error.no_decisions"))
    }

    /// The class at each pixel's centre. Features that are not on an axis are held at their medians.
    pub fn regions(&self, request: &Value) -> Result<Raster> {
        if self.training.task == Task::Regression {
            return Err(error!("regions", "error.needs_classes"));
        }
        let params = Params::parse(&[X, Y, WIDTH, HEIGHT, AXES, HELD], request)
            .map_err(|error| error.within("regions"))?;
        let numbers = |param: &Param, count: usize| {
            let numbers = params
                .list(param)
                .and_then(|list| list.iter().map(Value::as_f64).collect::<Option<Vec<f64>>>());
            let valid = numbers.filter(|numbers| {
                numbers.len() == count && numbers.iter().all(|number| number.abs() <= limits::MAGNITUDE)
            });
            valid.ok_or_else(|| {
                error!(&format!("regions.{}", param.name), "error.number_count", count = count)
            })
        };
        let (x, y) = (numbers(&X, 2)?, numbers(&Y, 2)?);
        if let Some(name) = [("regions.x", &x), ("regions.y", &y)]
            .iter()
            .find_map(|(name, range)| (range[0] >= range[1]).then_some(name))
        {
            return Err(error!(name, "error.empty_range"));
        }
        let features = Frame::unnamed(Matrix::zeros(0, self.width())).features;
        let axes = match params.list(&AXES) {
            Some(axes) if axes.len() == 2 => {
                crate::data::find_features(&features, axes).map_err(|error| error.within("regions.axes"))?
            }
            Some(_) => return Err(error!("regions.axes", "error.number_count", count = 2)),
            None => (0..self.width().min(2)).collect(),
        };
        let median =
            |j| if axes.contains(&j) { 0.0 } else { crate::math::median(self.training.samples.x.present(j)) };
        let plane = Plane {
            held: if params.get(HELD.name).is_null() {
                (0..self.width()).map(median).collect()
            } else {
                numbers(&HELD, self.width())?
            },
            x_feature: axes.first().copied(),
            y_feature: axes.get(1).copied(),
            xs: Plane::centres(x[0], x[1], params.count(&WIDTH)),
            ys: Plane::centres(y[1], y[0], params.count(&HEIGHT)),
        };
        Ok(finish(Regions::new(&self.model, None, plane, None).paint()))
    }
}

fn require_complete_numbers(x: &Frame) -> Result<()> {
    let has_text = x.features.iter().any(Feature::is_text);
    if !has_text && crate::math::first_beyond(x.x.values(), limits::MAGNITUDE).is_none() {
        return Ok(());
    }
    crate::data::refuse_huge_rows(x)?;
    steps::require_complete_numbers(x).map_err(|error| error.within("x"))
}

fn labelled(task: Task, x: Frame, y: &Column) -> Result<Selection> {
    require_complete_numbers(&x)?;
    if x.x.height() != y.values.len() {
        return Err(error!("y", "error.label_count", labels = y.values.len(), rows = x.x.height()));
    }
    if let Some(row) = y.values.iter().position(|label| label.is_nan() && task != Task::Clustering) {
        if y.missing() == y.values.len() {
            return Err(error!("y", "error.no_labels"));
        }
        return Err(error!(&format!("y[{row}]"), "error.missing_label"));
    }
    let renamed = |error: error::Error| {
        if error.field == "target" { error::Error { field: "y".into(), ..error } } else { error }
    };
    Selection::new(&Dataset::new(x, y), &Wanted { task, ..Wanted::default() }).map_err(renamed)
}
