//! The Minkowski distance. Searches compare the *span*, Σ |gap|^p, and leave out the root.

use wide::f64x2;

use crate::math::{self, Panels};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Minkowski {
    Manhattan,
    Euclidean,
    Whole(usize),
    Fractional(f64),
}

impl Minkowski {
    pub fn new(p: f64) -> Self {
        match p {
            1.0 => Self::Manhattan,
            2.0 => Self::Euclidean,
            _ if p.fract() == 0.0 => Self::Whole(p as usize),
            _ => Self::Fractional(p),
        }
    }

    /// |gap|^p
    #[inline(always)]
    pub fn term(self, gap: f64) -> f64 {
        match self {
            Self::Euclidean => gap * gap,
            Self::Manhattan => gap.abs(),
            Self::Whole(p) => math::power(gap.abs(), p),
            Self::Fractional(p) => libm::pow(gap.abs(), p),
        }
    }

    /// [`Self::term`] for two gaps.
    #[inline(always)]
    pub fn terms(self, gaps: f64x2) -> f64x2 {
        if let Self::Euclidean = self { gaps * gaps } else { self.rarer_terms(gaps.abs()) }
    }

    #[inline(never)]
    fn rarer_terms(self, gaps: f64x2) -> f64x2 {
        match self {
            Self::Manhattan => gaps,
            Self::Whole(p) => (1..p).fold(gaps, |product, _| product * gaps),
            _ => f64x2::from_array(gaps.to_array().map(|gap| self.term(gap))),
        }
    }

    pub fn distance(self, span: f64) -> f64 {
        match self {
            Self::Euclidean => span.sqrt(),
            Self::Manhattan => span,
            Self::Whole(p) => libm::pow(span, 1.0 / p as f64),
            Self::Fractional(p) => libm::pow(span, 1.0 / p),
        }
    }

    /// That is quicker for long rows, but does not round as [`Self::spans`] does.
    #[inline(always)]
    pub fn is_summed_in_lanes(self, width: usize) -> bool {
        width >= 32 && matches!(self, Self::Euclidean)
    }

    #[inline(always)]
    pub fn span(self, a: &[f64], b: &[f64]) -> f64 {
        if self.is_summed_in_lanes(a.len()) {
            return math::squared_distance(a, b);
        }
        let (b, mut span) = (&b[..a.len()], 0.0);
        for j in 0..a.len() {
            span += self.term(a[j] - b[j]);
        }
        self.steadied(span)
    }

    /// Two rows can be the same Manhattan distance from every point of an area. Dropping the last
    /// bits makes that a true tie, where rounding would pick a winner pixel by pixel.
    #[inline(always)]
    pub fn steadied(self, span: f64) -> f64 {
        const DROPPED: u64 = (1 << 22) - 1;
        if let Self::Manhattan = self {
            f64::from_bits((span.to_bits() + DROPPED / 2) & !DROPPED)
        } else {
            span
        }
    }

    /// The spans from a point to a panel's rows, not yet steadied.
    #[inline(always)]
    pub fn spans(self, panels: &Panels, panel: usize, point: &[f64]) -> [f64x2; 4] {
        match self {
            Self::Euclidean => panels.sum(panel, point, |a, b| (a - b) * (a - b)),
            Self::Manhattan => panels.sum(panel, point, |a, b| (a - b).abs()),
            _ => panels.sum(panel, point, |a, b| self.rarer_terms((a - b).abs())),
        }
    }
}
