//! Any figure's data as a table, for those who cannot see it. It is read back from the marks, so it cannot disagree.

use super::{Cell, Sheet};
use crate::figure::{Axis, Figure, Mark, Point, Shape, Swatch, Ticks};
use crate::{math, text};

const MOST_POINTS: usize = 300;
const MOST_ALONG_A_LINE: usize = 25;

fn spell(axis: &Axis, value: f64) -> String {
    let name = |names: &[(f64, String)]| {
        names.iter().find(|(at, _)| (at - value).abs() < 1e-6).map(|(_, name)| name.clone())
    };
    match &axis.ticks {
        Ticks::Named(names) => name(names).unwrap_or_else(|| text::number(value, 4)),
        Ticks::Percent => text::percent(value),
        _ => text::number(value, 4),
    }
}

pub fn of(figure: &Figure) -> Sheet {
    let heading = |axis: &Axis, otherwise: &str| {
        Cell::new(if axis.title.is_empty() { text!(otherwise) } else { axis.title.clone() })
    };
    let is_diagram = figure.x.ticks == Ticks::Hidden;
    let mut sheet = Sheet { caption: text!("listing.of_figure"), ..Sheet::headed(&["listing.mark"]) };
    if !is_diagram {
        sheet.rows[0].extend([heading(&figure.x, "listing.across"), heading(&figure.y, "listing.up")]);
    }
    // Marks that differ only in size share a key.
    let named = |is_own: &dyn Fn(Swatch) -> bool, otherwise: &str| {
        figure
            .legend
            .iter()
            .find(|key| is_own(key.swatch))
            .map_or_else(|| text!(otherwise), |key| key.label.clone())
    };
    for mark in &figure.marks {
        let (name, points, most): (String, Vec<Point>, usize) = match mark {
            Mark::Label(label) => (label.text.clone(), vec![label.at], 1),
            _ if is_diagram => continue,
            Mark::Points { at, glyph } => {
                let is_own = |swatch| matches!(swatch, Swatch::Glyph(key) if key.shape == glyph.shape && (key.ink == glyph.ink || key.shape == Shape::Ring));
                (named(&is_own, "listing.point"), at.clone(), MOST_POINTS)
            }
            Mark::Lines { paths, stroke } => (
                named(&|swatch| swatch == Swatch::Line(*stroke), "listing.line"),
                paths.concat(),
                MOST_ALONG_A_LINE,
            ),
            Mark::Polygon { corners, .. } if corners.len() == 4 => {
                let (left, right) = math::extent(corners.iter().map(|corner| corner[0]));
                let middle = math::mean(&corners.iter().map(|corner| corner[1]).collect::<Vec<_>>());
                (text!("listing.bar"), vec![[left, middle], [right, middle]], 2)
            }
            Mark::Polygon { .. } => continue,
        };
        let last = points.len().saturating_sub(1);
        for i in (0..last).step_by(last.div_ceil(most).max(1)).chain(points.last().map(|_| last)) {
            let [x, y] = points[i];
            if figure.x.contains(x) && figure.y.contains(y) && sheet.rows.len() <= 5 * MOST_POINTS {
                sheet.add(
                    Cell::new(name.clone()),
                    &[spell(&figure.x, x), spell(&figure.y, y)][..2 * usize::from(!is_diagram)],
                );
            }
        }
    }
    sheet
}
