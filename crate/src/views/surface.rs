//! The decision surface, with the rows on it.

use std::rc::Rc;

use super::display::CONFIDENCE;
use super::{Content, Context, Plot, scatter};
use crate::data::Task;
use crate::error::{Error, IS_LEAN, Result};
use crate::evaluate::Trial;
use crate::figure::{Figure, Glyph, Ink, Point, RegionGrid, Shape, Stroke, Swatch, Viewport};
use crate::raster::{Plane, SHADES, outlines};
use crate::regions::Regions;
use crate::{math, text};

const MOST_MARKERS: usize = 5000;
const PREVIEW_COARSENESS: usize = 8;
pub const BOUNDARY: Stroke = Stroke::solid(Ink::Muted, 1.3);

type Cuts = [f64; SHADES - 1];

struct Painted {
    grid: RegionGrid,
    boundaries: Vec<Vec<Point>>,
}

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let plot = context.plot()?;
    let is_shaded = context.display.flag(&CONFIDENCE) && context.task() == Task::Classification;
    let cuts = context.trial.as_deref().filter(|_| is_shaded).map(cuts);
    let mut figure = frame(context, plot, viewport);
    add_legend(&mut figure, context, cuts);

    if let Some(trial) = &context.trial {
        if !IS_LEAN && context.task() == Task::Regression {
            super::fit::add_curve(context, plot, &mut figure)?;
            super::inside::overlay(context, &mut figure)?;
            return Ok(finish(context, plot, figure));
        }
        let whole = regions(trial, plot.space.is_prepared, plane(plot, &figure, 1), cuts);
        if IS_LEAN && whole.plane().is_none() {
            return Err(Error::needs_full_build());
        } else if whole.are_slow() {
            let mut rough = figure.clone();
            rough.regions = Some(paint(context, &figure, PREVIEW_COARSENESS, cuts).await?.grid.clone());
            (context.preview)(finish(context, plot, rough));
        }
        let painted = paint(context, &figure, 1, cuts).await?;
        figure.regions = Some(painted.grid.clone());
        figure.lines(painted.boundaries.clone(), BOUNDARY);
        if !IS_LEAN && (context.moment.is_some() || context.shows_inside()) {
            super::inside::overlay(context, &mut figure)?;
        }
    }
    Ok(finish(context, plot, figure))
}

/// The plot's axes, with nothing on them.
pub fn frame(context: &Context, plot: &Plot, viewport: Viewport) -> Figure {
    let units = if plot.space.is_prepared { context.experiment.units() } else { "original" };
    let (x, y) = plot.axes(context.classes().len(), &|name| text!(&format!("axis.{units}"), name = name));
    Figure::new(viewport, x, y)
}

/// Probabilities have fixed shades. Margins have no natural size, so theirs follow the training rows.
fn cuts(trial: &Trial) -> Cuts {
    let rule = trial.pipeline.model.predictor.rule();
    if rule.has_probabilities() {
        return [0.6, 0.7, 0.8, 0.9];
    }
    let margins = trial.predictions[0]
        .scores
        .rows()
        .take(2000)
        .map(|scores| rule.confidence(scores, rule.winner(scores)));
    let typical = math::median(margins.collect());
    let is_ordinary = (0.5..5.0).contains(&typical) || !(1e-300..1e300).contains(&typical);
    let unit = if is_ordinary { 1.0 } else { text::round(typical, 1) };
    [0.25, 0.5, 0.75, 1.0].map(|share| share * unit)
}

fn add_legend(figure: &mut Figure, context: &Context, cuts: Option<Cuts>) {
    scatter::add_class_keys(figure, &context.outputs());
    if !context.setup.split.test.is_empty() {
        figure.key(Swatch::Glyph(Glyph::ring(Ink::Text, 5.5)), text!("legend.test_row"));
    }
    match context.task() {
        _ if context.trial.is_none() => {}
        Task::Classification => figure.key(Swatch::Glyph(error_glyph(4.2)), text!("legend.misclassified")),
        Task::Clustering => figure.key(Swatch::Glyph(Glyph::dot(Ink::Text, 6.0)), text!("legend.centre")),
        Task::Regression => {}
    }
    if let (Some(cuts), Some(trial)) = (cuts, &context.trial) {
        let key = if trial.pipeline.model.predictor.rule().has_probabilities() {
            "legend.probability"
        } else {
            "legend.margin"
        };
        let [low, high] = [cuts[0], cuts[3]].map(|cut| text::number(cut, 3));
        figure.key(Swatch::None, text!(key));
        figure.key(Swatch::Shades, text!("legend.shades", low = low, high = high));
    }
}

fn error_glyph(radius: f64) -> Glyph {
    Glyph { shape: Shape::Cross, ink: Ink::Danger, radius }
}

/// A pixel of the plane for every `coarseness` device pixels of the plot.
pub fn plane(plot: &Plot, figure: &Figure, coarseness: usize) -> Plane {
    let (area, Figure { x, y, viewport, .. }) = (figure.area(), figure);
    let pixels = |length| viewport.device_pixels(length).div_ceil(coarseness).max(1);
    plot.plane(
        Plane::centres(x.start(), x.end(), pixels(area.width)),
        Plane::centres(y.end(), y.start(), pixels(area.height)),
    )
}

pub fn regions(trial: &Trial, is_prepared: bool, plane: Plane, cuts: Option<Cuts>) -> Regions<'_> {
    Regions::new(&trial.pipeline.model, (!is_prepared).then_some(&trial.pipeline.preparation), plane, cuts)
}

async fn paint(
    context: &Context,
    figure: &Figure,
    coarseness: usize,
    cuts: Option<Cuts>,
) -> Result<Rc<Painted>> {
    let (trial, plot) = (context.trial()?.clone(), context.plot()?);
    let (plane, is_prepared) = (plane(plot, figure, coarseness), plot.space.is_prepared);
    let (x, y, styles) =
        (figure.x.clone(), figure.y.clone(), context.outputs().iter().map(|class| class.style).collect());
    let place = [x.start(), x.end(), y.start(), y.end(), plane.xs.len() as f64, plane.ys.len() as f64];
    let key = format!(
        "{} {is_prepared} {:?}",
        context.trial_key,
        (plot.x_feature, plot.y_feature, &plot.held, place, cuts.is_some())
    );
    let work = async move {
        let raster = regions(&trial, is_prepared, plane, cuts).paint().await;
        let (width, height, shaded) = (raster.width, raster.height, cuts.is_some());
        let to_data = |[across, down]: [f32; 2]| {
            [x.value(f64::from(across) / width as f64), y.value(1.0 - f64::from(down) / height as f64)]
        };
        let lines = outlines(&raster, if shaded { SHADES as u8 } else { 1 });
        let boundaries = lines.into_iter().map(|line| line.into_iter().map(to_data).collect()).collect();
        Ok(Painted { grid: RegionGrid { width, height, runs: raster.runs(), shaded, styles }, boundaries })
    };
    context.memo.get(if coarseness == 1 { "regions" } else { "rough regions" }, key, work).await
}

/// Adds the rows, and the words.
fn finish(context: &Context, plot: &Plot, mut figure: Figure) -> Content {
    let space = &plot.space;
    let is_inside = |&i: &usize| {
        let [x, y] = plot.position(i);
        figure.x.contains(x) && figure.y.contains(y)
    };
    let inside: Vec<usize> = (0..space.y.len()).filter(is_inside).collect();
    let (visible, shown) = (inside.len(), scatter::thin(inside, &space.y, MOST_MARKERS));
    let radius = scatter::radius(&figure, shown.len());
    let positions = |wanted: &dyn Fn(usize) -> bool| {
        shown.iter().filter(|&&i| wanted(i)).map(|&i| plot.position(i)).collect()
    };
    let predicted: Vec<usize> = context
        .trial
        .iter()
        .flat_map(|trial| &trial.predictions)
        .flat_map(|part| part.classes.iter().copied())
        .collect();
    let is_wrong = |i: usize| {
        context.task() == Task::Classification && predicted.get(i).is_some_and(|&class| class != space.y[i])
    };

    let is_clustering = !IS_LEAN && context.task() == Task::Clustering;
    match if is_clustering { super::inside::assignment(context) } else { Some(space.y.clone()) } {
        Some(groups) => {
            scatter::add_markers(&mut figure, &shown, &groups, &context.outputs(), radius, &|i| {
                plot.position(i)
            })
        }
        None => figure.points(positions(&|_| true), Glyph::dot(Ink::Muted, radius * 0.8)),
    }
    for (at, style) in fed_rows(context, plot) {
        figure.points(vec![at], Glyph::of_class(style, radius * 1.7));
    }
    let ring = Glyph::ring(if radius > 2.5 { Ink::Text } else { Ink::Muted }, radius * 1.45 + 1.0);
    figure.points(positions(&|i| i >= space.trained), ring);
    figure.points(positions(&is_wrong), error_glyph(radius));
    if is_clustering {
        super::inside::mark_centres(context, &mut figure);
    }

    let wrong = (0..space.y.len()).filter(|&i| is_wrong(i)).count();
    let summary = text!(
        &format!(
            "surface.summary_{}",
            if context.trial.is_some() { context.task().name() } else { "untrained" }
        ),
        model = context.model_name(),
        x = figure.x.title,
        y = if figure.y.title.is_empty() { text!("surface.lanes") } else { figure.y.title.clone() },
        rows = space.y.len(),
        classes = text::list(context.outputs().iter().map(|class| &class.name)),
        wrong = wrong,
    );
    let unplaced = (0..space.y.len()).map(|i| plot.position(i)).filter(|[x, y]| (x + y).is_nan()).count();
    let notes = [
        (shown.len() < visible).then(|| text!("surface.thinned", shown = shown.len(), rows = visible)),
        (unplaced > 0).then(|| text!("surface.unplaced", count = unplaced)),
    ];
    Content::new(text!("surface.title"), figure, summary)
        .noted(notes.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// Where the rows that were fed online lie, with their styles.
fn fed_rows(context: &Context, plot: &Plot) -> Vec<(Point, usize)> {
    let Some(rows) = context.experiment.online.as_ref().filter(|_| !plot.space.is_prepared) else {
        return Vec::new();
    };
    let fed = |(i, label): (usize, &serde_json::Value)| {
        let class = context.classes().iter().find(|class| class.has_label(label))?;
        Some((
            [rows.get("x")[i][plot.x_feature].as_f64()?, rows.get("x")[i][plot.y_feature?].as_f64()?],
            class.style,
        ))
    };
    rows.get("y").as_array().into_iter().flatten().enumerate().filter_map(fed).collect()
}
