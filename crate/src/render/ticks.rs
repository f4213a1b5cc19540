//! Round values along an axis, with their labels.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::figure::{Axis, Ticks};
use crate::text;

/// At most `most` ticks.
pub fn ticks(axis: &Axis, most: usize) -> Vec<(f64, String)> {
    match &axis.ticks {
        Ticks::Hidden => return Vec::new(),
        Ticks::Named(names) => return names.clone(),
        _ => {}
    }
    let values =
        if axis.is_log() { decades(axis, most) } else { round_values(axis.start(), axis.end(), most) };
    let labelled =
        |label: &dyn Fn(f64) -> String| values.iter().map(|&value| (value, label(value))).collect::<Vec<_>>();
    let number = |value: f64| text::number(value, 12).replace('-', "−");
    match &axis.ticks {
        Ticks::Whole => labelled(&number)
            .into_iter()
            .filter(|(_, label)| !label.contains('.') || label.contains('e'))
            .collect(),
        Ticks::Percent => labelled(&|value| number(value * 100.0) + "%"),
        _ => labelled(&number),
    }
}

fn round_values(start: f64, end: f64, most: usize) -> Vec<f64> {
    // plotters' search has absolute tolerances, so it is given a range of ordinary size near zero.
    let unit = libm::pow(10.0, libm::log10(end - start).floor() - 2.0);
    let origin = (start / unit / 1e4).floor() * 1e4;
    let range = RangedCoordf64::from(start / unit - origin - 1e-6..end / unit - origin + 1e-6);
    // One tick gives no scale, so it is better to crowd them.
    let points = (most.max(3)..most + 8).map(|most| range.key_points(most)).find(|points| points.len() > 1);
    points.unwrap_or_default().into_iter().map(|value| (value.round() + origin) * unit).collect()
}

fn decades(axis: &Axis, most: usize) -> Vec<f64> {
    let exponents = round_values(libm::log10(axis.start()), libm::log10(axis.end()), most);
    let whole = exponents.iter().filter(|exponent| (*exponent - exponent.round()).abs() < 1e-6);
    let decades: Vec<f64> = whole.map(|exponent| libm::pow(10.0, exponent.round())).collect();
    if decades.len() >= 2 { decades } else { round_values(axis.start(), axis.end(), most.min(4)) }
}
