//! Small pictures with no axes.

use std::rc::Rc;

use super::{Plot, Space, parse_display, scatter};
use crate::data::{self, Column};
use crate::error::Result;
use crate::evaluate::Setup;
use crate::experiment::Experiment;
use crate::figure::{Axis, Figure, Ink, Viewport};
use crate::math;
use serde_json::Value;

/// A data set's rows on its two most telling features.
pub async fn thumbnail(json: &Value, viewport: Viewport) -> Result<Figure> {
    let mut experiment = Experiment::parse(json)?;
    let data = data::load(&json["data"], &[]).unwrap_or_else(|_| {
        experiment.wanted.features = None;
        data::breast_cancer_sketch()
    });
    let setup = Setup::new(&data, &experiment).await?;
    let plot =
        Plot::new(Rc::new(Space::new(&setup, None, false)), &data, &setup, &parse_display(&Value::Null)?)?;
    let (classes, y) = (&setup.selection.classes, &plot.space.y);
    let (across, down) = plot.axes(classes.len(), &|_| String::new());
    let [across, down] = [across, down].map(|axis| Axis::hidden(axis.start(), axis.end()));
    let mut figure = Figure::new(viewport, across, down);
    let radius = if y.len() < 40 { 2.4 } else { 1.2 };
    scatter::add_markers(
        &mut figure,
        &scatter::thin((0..y.len()).collect(), y, 150),
        y,
        classes,
        radius,
        &|i| plot.position(i),
    );
    Ok(figure)
}

/// How many of a column's values fall in each of some equal bins, or in each of its commonest categories.
pub fn bin_counts(column: &Column) -> Vec<f64> {
    const BINS: usize = 16;
    let present = column.values.iter().copied().filter(|value| !value.is_nan());
    let (low, high) = math::extent(present.clone());
    let is_few_whole = high - low < BINS as f64 && present.clone().all(|value| value.fract() == 0.0);
    let one_each = is_few_whole || column.categories.is_some();
    let mut counts = vec![0.0; if one_each { (high - low + 1.0) as usize } else { BINS }];
    for value in present {
        let bin = if one_each {
            (value - low) as usize
        } else {
            ((value - low) / (high - low) * BINS as f64).min(BINS as f64 - 1.0) as usize
        };
        counts[if high > low { bin } else { 0 }] += 1.0;
    }
    if counts.len() > BINS {
        math::sort(&mut counts);
        counts = counts.into_iter().rev().take(BINS).collect();
    }
    counts
}

pub fn histogram(column: &Column, viewport: Viewport) -> Figure {
    let counts = bin_counts(column);
    let tallest = math::extent(counts.iter().copied()).1.max(1.0);
    let mut figure =
        Figure::new(viewport, Axis::hidden(0.0, counts.len() as f64), Axis::hidden(0.0, tallest));
    for (i, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0.0) {
        figure.rectangle(
            [i as f64 + 0.08, 0.0],
            [i as f64 + 0.92, count.max(tallest / 20.0)],
            Ink::Accent,
            0.7,
        );
    }
    figure
}
