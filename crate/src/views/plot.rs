//! Which plane of the data is on show.

use std::rc::Rc;

use serde_json::Value;

use super::Space;
use super::display::{AXES, HELD, WINDOW};
use crate::data::{Dataset, Feature, find_feature, find_features};
use crate::error::Result;
use crate::evaluate::Setup;
use crate::figure::{Axis, Point};
use crate::math::{self, Matrix};
use crate::params::{Params, describe};
use crate::raster::Plane;
use crate::{error, limits, text};

pub struct Plot {
    pub space: Rc<Space>,
    pub x_feature: usize,
    /// A regression has its target there instead. With only one feature, the classes get a lane each.
    pub y_feature: Option<usize>,
    /// Where the other features are held.
    pub held: Vec<f64>,
    window: Option<[f64; 4]>,
}

impl Plot {
    pub fn new(space: Rc<Space>, data: &Dataset, setup: &Setup, display: &Params) -> Result<Self> {
        let features = space.features();
        let axes = match display.list(&AXES) {
            Some(axes) => {
                Self::find_axes(&space, data, setup, axes).map_err(|error| error.within("display.axes"))?
            }
            None => space.leading(if space.target.is_some() { 1 } else { 2 }),
        };
        let &x_feature = axes.first().ok_or_else(|| error!("display.axes", "view.no_numbers"))?;

        let mut held = space.typical.clone();
        for (name, cell) in display.get(HELD.name).as_object().into_iter().flatten() {
            let j = find_feature(features, &name.as_str().into())
                .map_err(|error| error.within("display.held"))?;
            let value = features[j].value_of(cell).filter(|value| value.abs() <= limits::MAGNITUDE);
            held[j] = value
                .ok_or_else(|| error!("display.held", "error.bad_held", name = name, got = describe(cell)))?;
        }
        let window = match display.get(WINDOW.name) {
            Value::Null => None,
            given => Some(parse_window(given).ok_or_else(|| error!("display.window", "error.bad_window"))?),
        };
        Ok(Self {
            x_feature,
            y_feature: axes.get(1).copied().filter(|_| space.target.is_none()),
            held,
            window,
            space,
        })
    }

    /// Indices count the data set's columns, as they do in `features`.
    fn find_axes(space: &Space, data: &Dataset, setup: &Setup, axes: &[Value]) -> Result<Vec<usize>> {
        let own = |j: usize| {
            let unused = || error!("", "error.axis_not_used", name = data.frame.features[j].name);
            setup.selection.columns.iter().position(|&column| column == j).ok_or_else(unused)
        };
        let axes = match space.is_prepared {
            true => find_features(space.features(), axes)?,
            false => {
                find_features(&data.frame.features, axes)?.into_iter().map(own).collect::<Result<_>>()?
            }
        };
        match axes.iter().map(|&j| &space.features()[j]).find(|feature| feature.is_text()) {
            Some(feature) => Err(error!("", "error.axis_is_text", name = feature.name)),
            None if !(1..=2).contains(&axes.len()) => Err(error!("", "error.axis_count")),
            None => Ok(axes),
        }
    }

    pub fn feature(&self, j: usize) -> &Feature {
        &self.space.features()[j]
    }

    pub fn held_features(&self) -> impl Iterator<Item = usize> {
        (0..self.held.len()).filter(|&j| j != self.x_feature && Some(j) != self.y_feature)
    }

    /// `title` words an axis from its feature's name.
    pub fn axes(&self, classes: usize, title: &dyn Fn(&str) -> String) -> (Axis, Axis) {
        let axis = |title: String, extent: (f64, f64), first: usize| match self.window {
            Some(window) => Axis::linear(title, window[first], window[first + 1]),
            None => Axis::around(title, extent, 0.08),
        };
        let feature = |j: usize, first: usize| {
            axis(title(text::term(&self.feature(j).name)), self.space.extents[j], first)
        };
        let up = match (self.y_feature, &self.space.target) {
            (Some(j), _) => feature(j, 2),
            (_, Some((name, values))) => {
                axis(text::term(name).into(), math::extent(values.iter().copied()), 2)
            }
            _ => Axis::hidden(-0.7, classes as f64 - 0.3),
        };
        (feature(self.x_feature, 0), up)
    }

    /// Where a row is plotted.
    pub fn position(&self, i: usize) -> Point {
        let row = self.space.row(i);
        let lane = || self.space.y[i] as f64 + 0.6 * (self.space.rows[i] as f64 * 0.618_034).fract() - 0.3;
        [
            row[self.x_feature],
            self.y_feature.map_or_else(
                || self.space.target.as_ref().map_or_else(lane, |(_, values)| values[i]),
                |j| row[j],
            ),
        ]
    }

    pub fn plane(&self, xs: Vec<f64>, ys: Vec<f64>) -> Plane {
        Plane { held: self.held.clone(), x_feature: Some(self.x_feature), y_feature: self.y_feature, xs, ys }
    }

    /// The whole row behind a point of the plot.
    pub fn row_at(&self, [x, y]: Point) -> Matrix {
        self.plane(vec![x], vec![y]).points(1, |_| (0, 0))
    }
}

fn parse_window(given: &Value) -> Option<[f64; 4]> {
    let edges: Vec<f64> = given.as_array()?.iter().map(Value::as_f64).collect::<Option<_>>()?;
    let edges: [f64; 4] = edges.try_into().ok()?;
    (edges[0] < edges[1] && edges[2] < edges[3])
        .then(|| edges.map(|edge| edge.clamp(-limits::MAGNITUDE, limits::MAGNITUDE)))
}
