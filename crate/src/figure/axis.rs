//! An axis whose range is always finite, never empty, and positive if it is logarithmic.

use serde::{Deserialize, Serialize};

use super::text_width;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axis {
    start: f64,
    end: f64,
    log: bool,
    pub title: String,
    pub ticks: Ticks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ticks {
    /// The axis takes no room and is not drawn.
    Hidden,
    Numbers,
    Whole,
    Percent,
    Named(Vec<(f64, String)>),
}

const LARGEST: f64 = 1e307;

impl Axis {
    /// A range too narrow to divide into pixels is widened about its middle.
    pub fn linear(title: String, low: f64, high: f64) -> Self {
        let (low, high) = if low <= high {
            (low.clamp(-LARGEST, LARGEST), high.clamp(-LARGEST, LARGEST))
        } else {
            (0.0, 1.0)
        };
        let (middle, size) = (low.midpoint(high), low.abs().max(high.abs()));
        let half = match high - low {
            0.0 if size < 1e-200 => 0.5,
            0.0 => size / 10.0,
            span if span < size * 1e-9 || span < 1e-200 => (size * 1e-9).max(1e-200) / 2.0,
            _ => return Self { start: low, end: high, log: false, title, ticks: Ticks::Numbers },
        };
        Self { start: middle - half, end: middle + half, log: false, title, ticks: Ticks::Numbers }
    }

    /// Leaves a share of the range free at each end.
    pub fn around(title: String, (low, high): (f64, f64), share: f64) -> Self {
        let padding = (high * share - low * share).max(0.0);
        Self::linear(title, low - padding, high + padding)
    }

    pub fn logarithmic(title: String, (low, high): (f64, f64), share: f64) -> Self {
        let exponent = |value: f64| libm::log10(value.clamp(1e-300, LARGEST));
        let exponents = Self::around(title, (exponent(low), exponent(high)), share);
        let value = |exponent: f64| libm::pow(10.0, exponent.clamp(-306.0, 308.0));
        Self { start: value(exponents.start.min(307.0)), end: value(exponents.end), log: true, ..exponents }
    }

    /// This kind may run backwards.
    pub fn hidden(start: f64, end: f64) -> Self {
        let axis = Self::linear(String::new(), start.min(end), start.max(end)).with_ticks(Ticks::Hidden);
        if start > end { Self { start: axis.end, end: axis.start, ..axis } } else { axis }
    }

    pub fn with_ticks(self, ticks: Ticks) -> Self {
        Self { ticks, ..self }
    }

    pub fn start(&self) -> f64 {
        self.start
    }

    pub fn end(&self) -> f64 {
        self.end
    }

    pub fn span(&self) -> f64 {
        self.end - self.start
    }

    pub fn is_log(&self) -> bool {
        self.log
    }

    pub fn contains(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.share(value))
    }

    /// How far along a value lies: 0 at the start and 1 at the end.
    #[inline]
    pub fn share(&self, value: f64) -> f64 {
        if self.log {
            let start = libm::log(self.start);
            (libm::log(value.max(1e-320)) - start) / (libm::log(self.end) - start)
        } else {
            (value - self.start) / (self.end - self.start)
        }
    }

    /// The reverse of [`Self::share`].
    pub fn value(&self, share: f64) -> f64 {
        if self.log {
            libm::exp(libm::log(self.start) * (1.0 - share) + libm::log(self.end) * share)
        } else {
            self.start + share * self.span()
        }
    }

    /// Room for the widest tick label. It is the same for all ordinary ranges, so that a plot does not shift.
    pub fn label_width(&self) -> f64 {
        let size = self.start.abs().max(self.end.abs());
        let digits = libm::log10(size / self.span() * 20.0).ceil();
        let characters = match &self.ticks {
            Ticks::Named(names) => return names.iter().map(|(_, name)| text_width(name)).fold(0.0, f64::max),
            _ if self.log => 0.0,
            _ if !(1e-4..1e7).contains(&size) => digits + 5.0,
            _ if size < 1.0 => digits + 1.0 - libm::log10(size).ceil(),
            _ => (digits + 1.0).max(libm::log10(size).ceil()),
        };
        characters.max(4.5) * 6.6
    }
}
