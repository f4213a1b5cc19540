//! Features ranked by a size, as bars.

use crate::data::Feature;
use crate::figure::{Align, Axis, Figure, Ink, Label, Ticks, Viewport, fit_text};
use crate::{math, text};

const MOST_BARS: usize = 30;

pub struct Bars {
    /// The bar at y = -i belongs to feature `order[i]`.
    pub order: Vec<usize>,
    pub figure: Figure,
    pub summary: String,
}

/// Bars under the threshold are greyed.
pub fn ranked(
    features: &[Feature],
    sizes: &[f64],
    threshold: f64,
    title: String,
    viewport: Viewport,
) -> Bars {
    let mut order = math::argsort(&sizes.iter().map(|size| -size).collect::<Vec<_>>());
    order.truncate(MOST_BARS);
    let names = order
        .iter()
        .enumerate()
        .map(|(i, &j)| (-(i as f64), fit_text(text::term(&features[j].name), viewport.width * 0.36)))
        .collect();
    let x = Axis::linear(title, 0.0, sizes[order[0]].max(1e-12) * 1.02);
    let y = Axis::linear(String::new(), 0.4 - order.len() as f64, 0.6).with_ticks(Ticks::Named(names));
    let mut figure = Figure::new(viewport.with_height(52.0 + 24.0 * order.len() as f64), x, y);
    figure.right_margin = 64.0;
    for (i, &j) in order.iter().enumerate() {
        let (middle, is_kept) = (-(i as f64), sizes[j] >= threshold);
        figure.rectangle(
            [0.0, middle - 0.33],
            [sizes[j], middle + 0.33],
            if is_kept { Ink::Accent } else { Ink::Muted },
            if is_kept { 0.85 } else { 0.35 },
        );
        let value = if sizes[j] < 1.0 { format!("{:.6}", sizes[j]) } else { text::number(sizes[j], 4) };
        figure.label(
            Label::new([figure.x.end(), middle], value, Align::Left).moved(6.0, 0.0).inked(if is_kept {
                Ink::Text
            } else {
                Ink::Muted
            }),
        );
    }
    let ranking = order.iter().map(|&j| format!("{} {:.6}", text::term(&features[j].name), sizes[j]));
    Bars { summary: text!("bars.summary", ranking = text::list(ranking)), order, figure }
}
