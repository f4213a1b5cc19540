//! A figure as a standalone SVG document.

use std::fmt::Write;

use plotters::prelude::{IntoDrawingArea, SVGBackend};

use super::draw::Drawing;
use super::pen::{Plotter, UNITS};
use super::{Theme, hex};
use crate::figure::{Area, Figure, RegionGrid, Viewport};

pub fn to_svg(figure: &Figure, theme: &Theme) -> String {
    let Viewport { width, height, .. } = figure.viewport;
    let (across, down) = ((width * UNITS) as u32, (height * UNITS) as u32);
    let mut marks = String::new();
    // plotters shrinks SVG text by this factor.
    Drawing::new(
        figure,
        theme,
        &mut Plotter {
            area: SVGBackend::with_string(&mut marks, (across, down)).into_drawing_area(),
            font_scale: 1.24,
        },
    )
    .whole();

    let regions = figure.regions.as_ref().map(|grid| regions(grid, figure.area(), theme)).unwrap_or_default();
    let marks = marks.split_once('\n').map_or("", |(_opening_tag, rest)| rest);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {across} {down}\" \
         stroke-linejoin=\"round\">\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n{regions}{marks}",
        hex(theme.paper)
    )
}

/// One path a colour, made of rectangles. A run that repeats on the next row lengthens its rectangle.
fn regions(grid: &RegionGrid, area: Area, theme: &Theme) -> String {
    let palette = theme.palette(grid);
    let mut paths = vec![String::new(); palette.len()];
    // (cell, left, right), and the row where it began.
    let mut open: Vec<((u8, u16, u16), usize)> = Vec::new();
    for (row, runs) in grid.rows().chain([&[][..]]).enumerate() {
        let span = |i: usize| (runs[i].0, if i == 0 { 0 } else { runs[i - 1].1 }, runs[i].1);
        let mut next: Vec<_> = (0..runs.len()).map(|i| (span(i), row)).collect();
        for ((cell, left, right), top) in open {
            match next
                .get_mut(runs.partition_point(|run| run.1 < right))
                .filter(|(span, _)| *span == (cell, left, right))
            {
                Some(continued) => continued.1 = top,
                None => _ = write!(paths[usize::from(cell)], "M{left} {top}H{right}V{row}H{left}z"),
            }
        }
        open = next;
    }

    let (across, down) = (area.width * UNITS / grid.width as f64, area.height * UNITS / grid.height as f64);
    let (left, top) = (area.left * UNITS, area.top * UNITS);
    let mut group = format!(
        "<g shape-rendering=\"crispEdges\" transform=\"matrix({across} 0 0 {down} {left} {top})\">\n"
    );
    for (path, colour) in paths.iter().zip(palette).filter(|(path, _)| !path.is_empty()) {
        _ = writeln!(group, "<path fill=\"{}\" d=\"{path}\"/>", hex(colour));
    }
    group + "</g>\n"
}
