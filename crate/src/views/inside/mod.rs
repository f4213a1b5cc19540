//! Views of a model's parts, and of the arithmetic of its latest step. Each also leaves marks on the surface.

mod centres;
mod contours;
mod forest;
mod formula;
mod gain;
mod isolines;
mod lift;
mod linear;
mod neighbors;
mod svm;
mod tree;
mod updates;

pub use centres::{assignment, mark_centres};
pub use tree::graphviz;

use super::display::{INSIDE, POINT, UNIT};
use super::{Action, Content, Context, Menu, Plot, weights};
use crate::data::Class;
use crate::error::Result;
use crate::evaluate::Trial;
use crate::figure::{Figure, Glyph, Ink, Point, Stroke, Viewport};
use crate::math::Matrix;
use crate::models::linear::COEF_INIT;
use crate::models::{Anatomy, Model, Rule, Samples, Step};
use crate::{error, limits, text};

/// The model of the moment, and the point that it is being asked about.
pub struct Inside<'a> {
    context: &'a Context,
    trial: &'a Trial,
    plot: &'a Plot,
    model: &'a Model,
    samples: &'a Samples,
    point: Point,
    /// The point as the model sees it.
    row: Vec<f64>,
}

impl<'a> Inside<'a> {
    fn new(context: &'a Context) -> Result<Self> {
        let (trial, plot) = (context.trial()?, context.plot()?);
        let given = |axis: usize| {
            context.display.get(POINT.name)[axis].as_f64().filter(|value| value.abs() <= limits::MAGNITUDE)
        };
        // Until one is chosen, the point is a row that the model got wrong, or else any row.
        let predicted = trial.predictions.iter().flat_map(|part| &part.classes);
        let row = predicted
            .zip(&plot.space.y)
            .position(|(predicted, truth)| predicted != truth)
            .filter(|_| context.moment.is_none());
        let fallback = [0, 1].map(|axis| plot.position(row.unwrap_or(0))[axis]);
        let point = [0, 1]
            .map(|axis| given(axis).unwrap_or(if fallback[axis].is_nan() { 0.0 } else { fallback[axis] }));
        let (model, samples) = (&trial.pipeline.model, &*trial.stage.preparation.training.samples);
        let inside = Self { context, trial, plot, model, samples, point, row: Vec::new() };
        Ok(Self { row: inside.prepare(&[point]).values().to_vec(), ..inside })
    }

    /// Points of the plot as the model sees them.
    fn prepare(&self, points: &[Point]) -> Matrix {
        let (xs, ys) = points.iter().map(|point| (point[0], point[1])).unzip();
        let rows = self.plot.plane(xs, ys).points(points.len(), |i| (i, i));
        if self.plot.space.is_prepared { rows } else { self.trial.pipeline.preparation.transform(rows) }
    }

    /// One of the model's classes.
    fn class(&self, index: usize) -> &'a Class {
        &self.context.classes()[self.model.classes[index]]
    }

    fn feature_name(&self, j: usize) -> &'a str {
        text::term(&self.trial.stage.preparation.features[j].name)
    }

    fn row_name(&self, row: usize) -> String {
        let target = self.samples.targets.get(row).map(|&target| format!("y = {}", text::number(target, 4)));
        let name = target.unwrap_or_else(|| self.class(self.samples.y[row]).name.clone());
        text!("inside.row", row = self.plot.space.rows[row], name = name)
    }

    /// The chosen score, pair of classes or tree.
    fn unit(&self, count: usize) -> usize {
        self.context.display.count(&UNIT).min(count - 1)
    }

    fn unit_menu(&self) -> Option<Menu> {
        let names: Vec<String> =
            weights::unit_headings(self.context, self.model).into_iter().map(|cell| cell.text).collect();
        let options = names
            .iter()
            .enumerate()
            .map(|(i, name)| Action::set(name.clone(), "display", UNIT.name, i.into()))
            .collect();
        (names.len() > 1).then(|| Menu {
            label: text!("path.class"),
            options,
            chosen: self.unit(names.len()),
        })
    }

    /// Halos shrink with the markers, so that they do not merge into a blot.
    fn halo_scale(&self, figure: &Figure) -> f64 {
        (super::scatter::radius(figure, self.plot.space.y.len()) / super::scatter::LARGEST_RADIUS).max(0.5)
    }

    /// Picks out the training rows that a step worked on.
    fn spotlight(&self, figure: &mut Figure, rows: &[usize]) {
        let places: Vec<Point> = rows.iter().take(1000).map(|&row| self.plot.position(row)).collect();
        for glyph in [Glyph::halo(Ink::Accent, 14.0), Glyph::ring(Ink::Accent, 14.0)] {
            figure.points(places.clone(), glyph);
        }
    }

    /// Whether training goes from some weights to better ones, rather than solving for them.
    fn has_starting_weights(&self) -> bool {
        self.context.experiment.model.component.params.iter().any(|param| param.name == COEF_INIT.name)
    }

    /// The views of this kind of model, and the one that is chosen.
    fn ways(&self) -> (&'static [&'static str], usize) {
        let ways: &[&str] = match self.model.predictor.anatomy() {
            Anatomy::Linear(_) if !self.has_starting_weights() => &["neuron"],
            Anatomy::Linear(model) if model.rule == Rule::Value => &["neuron", "contours"],
            Anatomy::Linear(_) => &["neuron", "contours", "loss"],
            Anatomy::Machine(_) => &["margins", "reach", "lift"],
            Anatomy::Tree(_) => &["diagram", "gain", "impurity"],
            Anatomy::Forest(_) => &["trees", "out_of_bag"],
            Anatomy::Neighbors(_) | Anatomy::Centres(_) | Anatomy::Opaque => &["vote"],
        };
        (ways, ways.iter().position(|way| *way == self.context.display.word(&INSIDE)).unwrap_or(0))
    }

    fn step(&self) -> Option<&'a Step> {
        Some(&self.context.moment.as_ref()?.latest.as_ref()?.0)
    }
}

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let inside = &Inside::new(context)?;
    let (ways, chosen) = inside.ways();
    let drawn = match (inside.model.predictor.anatomy(), chosen) {
        (Anatomy::Linear(model), 0) => Ok(linear::neuron(inside, model, viewport)),
        (Anatomy::Linear(model), 1) => contours::draw(inside, model, viewport).await,
        (Anatomy::Linear(model), _) => Ok(linear::loss(inside, model, viewport)),
        (Anatomy::Machine(machine), 0) => Ok(svm::margins(inside, machine, viewport)),
        (Anatomy::Machine(machine), 1) => svm::reach(inside, machine, viewport),
        (Anatomy::Machine(_), _) => lift::draw(inside, viewport).await,
        (Anatomy::Tree(tree), 0) => Ok(tree::diagram(inside, tree, viewport)),
        (Anatomy::Tree(tree), 1) => gain::by_threshold(inside, tree, viewport),
        (Anatomy::Tree(tree), _) => Ok(gain::impurities(inside, tree, viewport)),
        (Anatomy::Forest(forest), 0) => forest::trees(inside, forest, viewport),
        (Anatomy::Forest(forest), _) => forest::out_of_bag(inside, forest, viewport).await,
        (Anatomy::Neighbors(model), _) => Ok(neighbors::vote(inside, model, viewport)),
        (Anatomy::Centres(model), _) => Ok(centres::table(inside, model)),
        (Anatomy::Opaque, _) => Err(error!("model", "inside.opaque")),
    };
    let mut content = drawn.unwrap_or_else(|error| Content::default().noted(error.problem));
    if ways.len() > 1 {
        content.menus.insert(0, Menu::of_words("inside", INSIDE.name, ways, chosen));
    }
    Ok(content)
}

pub async fn draw_step(context: &Context, _: Viewport) -> Result<Content> {
    let inside = &Inside::new(context)?;
    let moment = context.moment.as_ref().ok_or_else(|| error!("display.position", "inside.press_play"))?;
    let (step, before) =
        moment.latest.as_ref().ok_or_else(|| error!("display.position", "inside.no_step_yet"))?;
    Ok(match (step, before.anatomy(), inside.model.predictor.anatomy()) {
        (_, Anatomy::Linear(before), Anatomy::Linear(after)) => updates::explain(inside, step, before, after),
        (_, Anatomy::Centres(before), Anatomy::Centres(after)) => {
            centres::explain(inside, step, before, after)
        }
        (Step::Pair { duel, exchange }, ..) => svm::explain(inside, *duel, *exchange),
        (Step::Split(node), _, Anatomy::Tree(tree)) => gain::explain(inside, tree, *node),
        (_, _, Anatomy::Forest(forest)) => forest::explain(inside, forest),
        (_, _, Anatomy::Neighbors(model)) => neighbors::explain(inside, model),
        _ => return Err(error!("model", "inside.opaque")),
    })
}

/// Marks the latest step on the surface and, while the inside is on show, the parts that it shows.
pub fn overlay(context: &Context, figure: &mut Figure) -> Result<()> {
    let (inside, is_open) = (&Inside::new(context)?, context.shows_inside());
    match inside.model.predictor.anatomy() {
        Anatomy::Linear(model) if model.rule == Rule::Value => updates::spotlight(inside, 0, figure),
        Anatomy::Centres(model) => centres::overlay(inside, model, figure),
        Anatomy::Linear(model) => {
            updates::overlay(inside, model, figure);
            is_open.then(|| linear::overlay(inside, model, figure));
        }
        Anatomy::Machine(machine) => svm::overlay(inside, machine, figure),
        Anatomy::Tree(tree) => tree::overlay(inside, tree, figure),
        Anatomy::Forest(forest) => forest::overlay(inside, forest, figure),
        Anatomy::Neighbors(model) => neighbors::overlay(inside, model, figure),
        Anatomy::Opaque => {}
    }
    if (is_open && context.task() != crate::data::Task::Clustering)
        || matches!(inside.step(), Some(Step::Tree | Step::Neighbor))
    {
        let ([x, y], area) = (inside.point, figure.area());
        let (across, up) = (13.0 * figure.x.span() / area.width, 13.0 * figure.y.span() / area.height);
        figure.lines(
            vec![vec![[x - across, y], [x + across, y]], vec![[x, y - up], [x, y + up]]],
            Stroke::solid(Ink::Text, 2.0),
        );
    }
    Ok(())
}
