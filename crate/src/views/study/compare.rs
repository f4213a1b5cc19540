//! Models side by side, on the same rows, folds and axes.

use serde_json::Value;

use super::panes::{self, Ground, Layout, Mosaic};
use super::{footnote, or_reset, rivals, spell};
use crate::data::Task;
use crate::error::Result;
use crate::evaluate::study::picture::numbers;
use crate::evaluate::study::{Comparison, Measure, Scores, best};
use crate::experiment::Experiment;
use crate::experiment::studies::COMPARE;
use crate::figure::{Align, Area, Figure, Glyph, Ink, Label, Point, Stroke, Viewport, fit_text, text_width};
use crate::text;
use crate::views::display::POINT;
use crate::views::surface::BOUNDARY;
use crate::views::{Content, Context, scatter};

const NARROWEST_PANE: f64 = 140.0;
const NARROWEST_IN_A_GRID: f64 = 80.0;
const MOST_MARKERS: usize = 2500;
const MOST_KEYS: usize = 8;

struct Wall<'a> {
    context: &'a Context,
    comparison: Comparison,
    /// One for each data set. There are none if no feature is a number.
    grounds: Vec<Ground>,
    data_names: Vec<String>,
    layout: Layout,
    /// Whether the data sets have a column each, for want of room to give them a row.
    is_upright: bool,
}

pub async fn draw(context: &Context, viewport: Viewport) -> Result<Content> {
    let drawn = async {
        let (study, wall) = (context.study(), Wall::new(context, viewport).await?);
        let (plans, rivals) = (wall.comparison.plans(), wall.comparison.rivals.len());
        let picture = |(i, plan): (usize, Value)| {
            Some(wall.grounds.get(i / rivals)?.job(plan, wall.layout.pane_pixels(), None))
        };
        let mut jobs: Vec<String> = plans.into_iter().enumerate().filter_map(picture).collect();
        let pictured = jobs.len();
        jobs.extend(study.on_folds(&wall.comparison.jobs())?);
        let chart = |results: &[Value]| wall.chart(&results[..pictured], &study.read(&results[pictured..]));
        let results = context.runner.gather(&jobs, &|results| (context.preview)(chart(results))).await;
        Ok(chart(&results).finding(COMPARE, wall.comparison.report(&study.read(&results[pictured..]))))
    };
    or_reset(context, COMPARE, drawn.await)
}

impl<'a> Wall<'a> {
    async fn new(context: &'a Context, viewport: Viewport) -> Result<Self> {
        let comparison = Comparison::new(&context.study())?;
        let (plans, mut grounds, mut data_names) = (comparison.plans(), Vec::new(), Vec::new());
        for plan in plans.iter().step_by(comparison.rivals.len()) {
            let setup = match plan["data"]["name"].as_str() {
                Some(name) => {
                    data_names.push(text!(&format!("name.{name}")));
                    context
                        .runner
                        .setup(&Experiment::parse(plan)?, &plan["data"])
                        .await
                        .map_err(|error| error.within(COMPARE))?
                }
                None => context.setup.clone(),
            };
            grounds.push(Ground::new(context, &setup).await.ok());
        }
        let fitting = ((viewport.width / NARROWEST_PANE) as usize).clamp(2, plans.len().max(2));
        let (rivals, sets) = (comparison.rivals.len(), data_names.len());
        let is_upright = sets > 0 && viewport.width < NARROWEST_IN_A_GRID * rivals as f64;
        let columns = match sets {
            0 => rivals.div_ceil(rivals.div_ceil(fitting)),
            _ if is_upright => sets,
            _ => rivals,
        };
        let grounds = grounds.into_iter().collect::<Option<_>>().unwrap_or_default();
        Ok(Self {
            context,
            grounds,
            data_names,
            layout: Layout::new(viewport, plans.len(), columns),
            is_upright,
            comparison,
        })
    }

    fn chart(&self, pictures: &[Value], all: &[Scores]) -> Content {
        let (context, comparison, is_own_data) = (self.context, &self.comparison, self.data_names.is_empty());
        let (sheet, note) = match is_own_data {
            true => (rivals::table(context, comparison, all), "compare.note"),
            false => (rivals::table_by_data(context, comparison, all, &self.data_names), "compare.sets_note"),
        };
        let mut content = Content {
            title: text!("compare.title"),
            summary: text!("compare.summary", count = comparison.rivals.len()),
            figure: (!pictures.is_empty()).then(|| self.figure(pictures, all)),
            sheets: vec![sheet],
            note: text!(note, source = footnote(context, all)),
            ..Content::default()
        };
        if let ([ground], true) = (&self.grounds[..], is_own_data) {
            let top = content.figure.as_mut().map_or(0.0, |figure| add_legend(figure, ground));
            let areas = (0..pictures.len()).map(|pane| self.layout.area(pane));
            let areas = areas.map(|area| Area { top: area.top + top, ..area }).collect();
            content.panes = ground.is_linked.then(|| (areas, ground.window()));
            let up = if ground.axes.1.title.is_empty() {
                text!("surface.lanes")
            } else {
                ground.axes.1.title.clone()
            };
            content.title = text!("compare.title_axes", x = ground.axes.0.title, y = up);
        }
        rivals::add_controls(&mut content, context, comparison);
        content
    }

    fn figure(&self, pictures: &[Value], all: &[Scores]) -> Figure {
        let (layout, rivals, sets) = (&self.layout, self.comparison.rivals.len(), self.grounds.len());
        let mut figure = Figure::diagram(layout.viewport);
        let mut mosaic = Mosaic::new(layout.pixels([layout.viewport.width, layout.viewport.height]));
        let stroke =
            if self.context.task() == Task::Regression { Stroke::solid(Ink::Accent, 2.0) } else { BOUNDARY };
        for (i, result) in pictures.iter().enumerate() {
            let (set, rival) = (i / rivals, i % rivals);
            let (pane, ground) = (if self.is_upright { rival * sets + set } else { i }, &self.grounds[set]);
            let (area, place) = (layout.area(pane), |shares: Point| layout.place(pane, shares));
            mosaic.paste(
                result,
                &ground.classes,
                layout.pixels([area.left, area.top]),
                layout.pane_pixels()[0],
            );
            figure.lines(panes::lines(result, &place), stroke);
            ground.add_rows(
                &mut figure,
                MOST_MARKERS / pictures.len(),
                (area.width / 80.0).clamp(1.3, 3.5),
                &place,
            );
            layout.outline(&mut figure, pane, best(&all[set * rivals..][..rivals]) == Some(rival));

            let ((kind, settings), score) =
                (rivals::name(&self.comparison, rival), spell(self.context, all[i].mean(Measure::Score)));
            let pointer = self
                .pointer(ground)
                .map(|shares| (place(shares), self.reading(result, ground, shares, &mosaic, pane)));
            let mut write = |text: &str, room: f64, [across, down]: Point, ink: Ink| {
                figure.label(
                    Label::new(place([0.0, 1.0]), fit_text(text, room), Align::Left)
                        .moved(across, down)
                        .inked(ink),
                );
            };
            if let Some(name) = self.data_names.get(set) {
                let whole = if settings.is_empty() { kind } else { format!("{kind}, {settings}") };
                let room = if self.is_upright { layout.viewport.width } else { area.width };
                write(if set == 0 || !self.is_upright { &whole } else { "" }, room, [0.0, -25.0], Ink::Text);
                let named = Some(format!("{score}  {name}")).filter(|named| text_width(named) <= area.width);
                write(&named.unwrap_or(score), area.width, [0.0, -10.0], Ink::Muted);
                continue;
            }
            let (first, rest) = if settings.is_empty() { (kind, String::new()) } else { (settings, kind) };
            write(&first, area.width, [0.0, -25.0], Ink::Text);
            match pointer {
                Some((at, reading)) => {
                    write(&format!("{score}  → {reading}"), area.width, [0.0, -10.0], Ink::Accent);
                    figure.points(vec![at], Glyph::dot(Ink::Text, 3.0));
                    figure.points(vec![at], Glyph::ring(Ink::Text, 7.0));
                }
                None => write(&format!("{score}  {rest}"), area.width, [0.0, -10.0], Ink::Muted),
            }
        }
        Figure { regions: Some(mosaic.grid()), ..figure }
    }

    /// Where the pointer is, in shares of any pane.
    fn pointer(&self, ground: &Ground) -> Option<Point> {
        let point = numbers(self.context.display.get(POINT.name)).try_into().ok()?;
        Some(ground.shares(point)).filter(|&shares| ground.is_linked && panes::is_inside(shares))
    }

    /// What a pane's model predicts there.
    fn reading(
        &self,
        result: &Value,
        ground: &Ground,
        shares: Point,
        mosaic: &Mosaic,
        pane: usize,
    ) -> String {
        let style = mosaic.style_at(self.layout.pixels(self.layout.place(pane, shares)));
        let class =
            ground.classes.iter().find(|class| Some(class.style) == style).map(|class| class.name.clone());
        let curve = || {
            let line = numbers(&result["lines"][0]);
            let height = line.as_chunks::<2>().0.iter().find(|point| point[0] >= shares[0])?[1];
            (self.context.task() == Task::Regression).then(|| text::number(ground.axes.1.value(height), 3))
        };
        class.or_else(curve).unwrap_or_else(|| "–".into())
    }
}

/// The figure grows to make room above its panes. Returns by how much.
fn add_legend(figure: &mut Figure, ground: &Ground) -> f64 {
    if (2..=MOST_KEYS).contains(&ground.classes.len()) {
        scatter::add_class_keys(figure, &ground.classes);
    }
    let room = figure.area().top;
    figure.viewport.height += room;
    room
}
