//! Draws everything in a figure but its regions, which each target paints in its own way first.

use super::dashes::dashes;
use super::pen::Pen;
use super::{Theme, clip, marker, ticks};
use crate::figure::{
    Align, Area, Figure, Glyph, Ink, LEGEND_LINE, Mark, Point, Shape, Stroke, Swatch, Ticks, corners,
    fit_text,
};
use crate::raster::SHADES;

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Lines,
    Words,
}

pub struct Drawing<'a> {
    figure: &'a Figure,
    area: Area,
    theme: &'a Theme,
    pen: &'a mut dyn Pen,
}

impl<'a> Drawing<'a> {
    pub fn new(figure: &'a Figure, theme: &'a Theme, pen: &'a mut dyn Pen) -> Self {
        Self { figure, area: figure.area(), theme, pen }
    }

    pub fn whole(&mut self) {
        self.beneath(&self.figure.marks);
        self.above(&[]);
    }

    /// The axes' lines, and the first marks.
    pub fn beneath(&mut self, marks: &[Mark]) {
        self.axes(Layer::Lines);
        self.marks(marks);
    }

    /// The axes' words, the other marks, and the legend.
    pub fn above(&mut self, marks: &[Mark]) {
        self.axes(Layer::Words);
        self.marks(marks);
        self.legend();
    }

    fn stroke(&mut self, path: &[Point], Stroke { ink, width, dashed }: Stroke) {
        let colour = self.theme.colour(ink);
        match dashed {
            true => dashes(path).iter().for_each(|dash| self.pen.path(dash, colour, width)),
            false => self.pen.path(path, colour, width),
        }
    }

    fn write(&mut self, text: &str, at: Point, align: Align, ink: Ink) {
        self.pen.text(text, at, align, self.theme.colour(ink));
    }

    fn axes(&mut self, layer: Layer) {
        let (Figure { x, y, regions, viewport, .. }, Area { left, top, width, height }) =
            (self.figure, self.area);
        let (right, bottom) = (left + width, top + height);
        // A line one device pixel wide is sharp only if it runs along pixel centres.
        let hairline = viewport.ratio.floor().max(1.0) / viewport.ratio;
        let sharp = |position: f64| {
            ((position - hairline / 2.0) * viewport.ratio).round() / viewport.ratio + hairline / 2.0
        };
        let (grid, tick) = (Stroke::solid(Ink::Faint, hairline), Stroke::solid(Ink::Muted, hairline));
        let has_grid = |ticks: &Ticks| regions.is_none() && !matches!(ticks, Ticks::Named(_));

        for (value, label) in ticks(x, (width / (x.label_width() + 24.0)) as usize) {
            let across = sharp(left + x.share(value) * width);
            let (from, to, stroke) =
                if has_grid(&x.ticks) { (top, bottom, grid) } else { (bottom, bottom + 3.0, tick) };
            match layer {
                Layer::Lines => self.stroke(&[[across, from], [across, to]], stroke),
                Layer::Words => self.write(&label, [across, bottom + 12.0], Align::Centre, Ink::Muted),
            }
        }
        for (value, label) in ticks(y, (height / 30.0).min(height / 60.0 + 3.0) as usize) {
            let down = sharp(bottom - y.share(value) * height);
            let (from, to, stroke) =
                if has_grid(&y.ticks) { (left, right, grid) } else { (left - 3.0, left, tick) };
            match layer {
                Layer::Lines => self.stroke(&[[from, down], [to, down]], stroke),
                Layer::Words => {
                    self.write(&fit_text(&label, left), [left - 6.0, down], Align::Right, Ink::Muted)
                }
            }
        }
        if layer == Layer::Lines && x.ticks != Ticks::Hidden {
            let outside = hairline / 2.0;
            self.stroke(&corners([left - outside, top - outside], [right + outside, bottom + outside]), grid);
        }
        for (title, at, align, room) in [
            (&x.title, [left + width / 2.0, bottom + 30.0], Align::Centre, width + 20.0),
            (&y.title, [8.0, top + height / 2.0], Align::Upright, height + 20.0),
        ] {
            if layer == Layer::Words && !title.is_empty() {
                self.write(&fit_text(title, room), at, align, Ink::Text);
            }
        }
    }

    fn marks(&mut self, marks: &[Mark]) {
        let (project, area) = (self.figure.projection(), self.area);
        let projected =
            |points: &[Point]| -> Vec<Point> { points.iter().map(|&point| project(point)).collect() };
        for mark in marks {
            match mark {
                Mark::Lines { paths, stroke } => {
                    for path in paths {
                        clip::path(area, projected(path)).iter().for_each(|part| self.stroke(part, *stroke));
                    }
                }
                Mark::Points { at, glyph } => {
                    let mut places = projected(at);
                    places.retain(|&place| clip::contains(area, place));
                    self.glyphs(&places, *glyph);
                }
                Mark::Polygon { corners, ink, opacity } => {
                    self.pen.polygon(
                        &clip::polygon(area, projected(corners)),
                        self.theme.colour(*ink),
                        *opacity,
                    );
                }
                Mark::Label(label) if clip::contains(area, project(label.at)) => {
                    let [x, y] = project(label.at);
                    self.write(
                        &label.text,
                        [x + label.offset[0], y + label.offset[1]],
                        label.align,
                        label.ink,
                    );
                }
                Mark::Label(_) => {}
            }
        }
    }

    fn glyphs(&mut self, places: &[Point], Glyph { shape, ink, radius }: Glyph) {
        let (colour, paper) = (self.theme.colour(ink), self.theme.paper);
        let outline = marker(if let Shape::Marker(style) = shape { style } else { 0 });
        let scaled = |radius: f64, [x, y]: Point| -> Vec<Point> {
            outline.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]).collect()
        };
        // A rim of paper keeps overlapping markers apart. Tiny ones are better without.
        let layers = [(radius + 0.8, paper), (radius, colour)];
        let layers = &layers[usize::from(radius < 2.5)..];
        self.pen.repeat(places, 1.6 * radius + 6.0, &|pen, [x, y]| match shape {
            Shape::Halo => pen.circle([x, y], radius, colour, 0.22, None),
            Shape::Ring => pen.circle([x, y], radius, colour, 1.0, Some(1.1)),
            Shape::Dot | Shape::Marker(0) => {
                layers.iter().for_each(|&(radius, colour)| pen.circle([x, y], radius, colour, 1.0, None))
            }
            Shape::Marker(_) => {
                layers.iter().for_each(|&(radius, colour)| pen.polygon(&scaled(radius, [x, y]), colour, 1.0))
            }
            Shape::Cross => {
                let (x, y, arm) = (x + radius * 1.3, y - radius * 1.3, (radius * 0.75).clamp(1.5, 3.0));
                for (width, colour) in [(arm * 1.2, paper), (arm * 0.6, colour)] {
                    pen.path(&[[x - arm, y - arm], [x + arm, y + arm]], colour, width);
                    pen.path(&[[x - arm, y + arm], [x + arm, y - arm]], colour, width);
                }
            }
        });
    }

    fn legend(&mut self) {
        let top = self.figure.heading_room();
        if top > 0.0 {
            self.write(
                &self.figure.title,
                [self.figure.viewport.width / 2.0, top / 2.0],
                Align::Centre,
                Ink::Text,
            );
        }
        for (key, left, line) in self.figure.legend_layout() {
            let middle = top + (line as f64 + 0.5) * LEGEND_LINE;
            match key.swatch {
                Swatch::Glyph(glyph) => {
                    let shift = if glyph.shape == Shape::Cross { glyph.radius * 1.3 } else { 0.0 };
                    self.glyphs(&[[left + 6.0 - shift, middle + shift]], glyph);
                }
                Swatch::Line(stroke) => self.stroke(&[[left, middle], [left + 18.0, middle]], stroke),
                Swatch::Shades => {
                    for shade in 0..SHADES {
                        let left = left + 10.0 * shade as f64;
                        let square = corners([left, middle - 5.0], [left + 10.0, middle + 5.0]);
                        self.pen.polygon(&square, self.theme.tint(Ink::Text, Some(shade)), 1.0);
                    }
                }
                Swatch::None => {}
            }
            self.write(&key.label, [left + key.swatch.width(), middle], Align::Left, Ink::Text);
        }
    }
}
