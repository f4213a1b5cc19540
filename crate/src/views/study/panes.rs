//! Small plots of the training rows, and of what picture jobs found, side by side in one figure.

use std::rc::Rc;

use serde_json::Value;

use crate::data::Class;
use crate::error::Result;
use crate::evaluate::Setup;
use crate::evaluate::study::picture::{self, numbers};
use crate::figure::{Area, Axis, Figure, Ink, Point, RegionGrid, Stroke, Viewport, corners};
use crate::limits;
use crate::raster::{Plane, Raster, Tile};
use crate::views::{Context, Plot, Space, parse_display, scatter};

/// Rivals may have different steps, so their common ground is the data as it came.
pub struct Ground {
    pub plot: Plot,
    pub axes: (Axis, Axis),
    pub classes: Vec<Class>,
    /// Whether it is the very plane of the Experiment's plot, and so shares its zoom and its pointer.
    pub is_linked: bool,
}

impl Ground {
    /// The Experiment's own rows keep the axes and the zoom of its plot.
    pub async fn new(context: &Context, setup: &Rc<Setup>) -> Result<Self> {
        let (is_own, rows) = (Rc::ptr_eq(setup, &context.setup), setup.clone());
        let space =
            match is_own {
                true => {
                    context
                        .memo
                        .get("ground", context.setup_key.clone(), async move {
                            Ok(Space::new(&rows, None, false))
                        })
                        .await?
                }
                false => Rc::new(Space::new(setup, None, false)),
            };
        let is_linked = is_own && context.plot().is_ok_and(|plot| !plot.space.is_prepared);
        let display = if is_linked { context.display.clone() } else { parse_display(&Value::Null)? };
        let (plot, classes) =
            (Plot::new(space, &context.runner.data, setup, &display)?, setup.selection.classes.clone());
        Ok(Self { axes: plot.axes(classes.len(), &|name| name.into()), plot, classes, is_linked })
    }

    pub fn window(&self) -> [f64; 4] {
        [self.axes.0.start(), self.axes.0.end(), self.axes.1.start(), self.axes.1.end()]
    }

    pub fn job(&self, plan: Value, [width, height]: [usize; 2], resample: Option<usize>) -> String {
        let plane: Plane = self.plot.plane(vec![0.0; width], vec![0.0; height]);
        picture::job(plan, &plane, self.window(), resample)
    }

    pub fn shares(&self, [x, y]: Point) -> Point {
        [self.axes.0.share(x), self.axes.1.share(y)]
    }

    /// Up to `most` of the training rows. `place` takes shares of the window.
    pub fn add_rows(&self, figure: &mut Figure, most: usize, radius: f64, place: &dyn Fn(Point) -> Point) {
        let (space, shares) = (&self.plot.space, |i: usize| self.shares(self.plot.position(i)));
        let rows =
            scatter::thin((0..space.trained).filter(|&i| is_inside(shares(i))).collect(), &space.y, most);
        scatter::add_markers(figure, &rows, &space.y, &self.classes, radius, &|i| place(shares(i)));
    }
}

pub fn is_inside(shares: Point) -> bool {
    shares.iter().all(|share| (0.0..=1.0).contains(share))
}

/// A result's lines, cut where they leave the window.
pub fn lines(result: &Value, place: &dyn Fn(Point) -> Point) -> Vec<Vec<Point>> {
    let mut paths = Vec::new();
    for line in result["lines"].as_array().into_iter().flatten().map(numbers) {
        let parts = line.as_chunks().0.split(|&shares| !is_inside(shares)).filter(|part| part.len() > 1);
        paths.extend(parts.map(|part| part.iter().map(|&shares| place(shares)).collect()));
    }
    paths
}

/// The regions of several results in one grid. What none of them covers stays blank.
pub struct Mosaic(Raster);

impl Mosaic {
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self(Raster { width, height, cells: vec![limits::CLASSES as u8; width * height] })
    }

    pub fn paste(&mut self, result: &Value, classes: &[Class], [left, top]: [usize; 2], width: usize) {
        let (mut start, mut row) = (0, top);
        for &[class, end] in numbers(&result["runs"]).as_chunks().0 {
            let right = (left + end as usize).min(self.0.width);
            let tile = Tile {
                left: (left + start).min(right),
                right,
                top: row,
                bottom: (row + 1).min(self.0.height),
            };
            self.0.fill(tile, classes[class as usize].style as u8);
            (start, row) = if end as usize == width { (0, row + 1) } else { (end as usize, row) };
        }
    }

    /// The style of the class at a pixel, if it has been painted.
    pub fn style_at(&self, [column, row]: [usize; 2]) -> Option<usize> {
        let cell = self.0.row(row.min(self.0.height - 1))[column.min(self.0.width - 1)];
        Some(usize::from(cell)).filter(|&style| style < limits::CLASSES)
    }

    pub fn grid(&self) -> RegionGrid {
        let Raster { width, height, .. } = self.0;
        RegionGrid {
            width,
            height,
            runs: self.0.runs(),
            shaded: false,
            styles: (0..limits::CLASSES).chain([RegionGrid::BLANK]).collect(),
        }
    }
}

/// Equal panes, row after row, each under a caption.
pub struct Layout {
    pub viewport: Viewport,
    columns: usize,
    /// A pane's size, in CSS pixels that fall on device pixels.
    size: Point,
}

pub const CAPTION: f64 = 34.0;
const GAP: f64 = 8.0;

impl Layout {
    pub fn new(viewport: Viewport, count: usize, columns: usize) -> Self {
        let width = ((viewport.width - 2.0 - GAP * (columns - 1) as f64) / columns as f64).floor().max(2.0);
        let height = (width * 0.75).min(300.0).floor();
        let total = count.div_ceil(columns) as f64 * (height + CAPTION + GAP) + 2.0 - GAP;
        Self { viewport: viewport.with_height(total), columns, size: [width, height] }
    }

    pub fn area(&self, pane: usize) -> Area {
        let [width, height] = self.size;
        let (column, row) = ((pane % self.columns) as f64, (pane / self.columns) as f64);
        Area {
            left: 1.0 + column * (width + GAP),
            top: CAPTION + row * (height + CAPTION + GAP),
            width,
            height,
        }
    }

    pub fn pixels(&self, lengths: Point) -> [usize; 2] {
        lengths.map(|length| self.viewport.device_pixels(length).max(1))
    }

    pub fn pane_pixels(&self) -> [usize; 2] {
        self.pixels(self.size)
    }

    /// From shares of a pane to the figure's own coordinates.
    pub fn place(&self, pane: usize, [across, up]: Point) -> Point {
        let Area { left, top, width, height } = self.area(pane);
        [left + across * width, top + (1.0 - up) * height]
    }

    pub fn outline(&self, figure: &mut Figure, pane: usize, is_best: bool) {
        let stroke = if is_best { Stroke::solid(Ink::Accent, 2.0) } else { Stroke::solid(Ink::Ghost, 1.0) };
        figure.line(corners(self.place(pane, [0.0; 2]), self.place(pane, [1.0; 2])), stroke);
    }
}
