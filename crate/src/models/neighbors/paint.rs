//! Paints nearest neighbours. A tile keeps only the rows that are a neighbour somewhere in it, and is
//! halved until the vote is settled.
//!
//! Along an axis, the difference between two rows' spans never turns back. So comparing each row with one
//! *pivot* row at the tile's edges bounds that difference over the whole tile.

use std::collections::HashMap;
use std::ops::Range;

use wide::f64x2;

use super::Neighbors;
use super::index::{Nearest, Neighbor};
use crate::math::{self, lanes::both};
use crate::models::{Painter, Rule};
use crate::raster::{Grading, Plane, Raster, Tile};

/// Smaller tiles are done pixel by pixel.
const FEW_PIXELS: usize = 4;

/// A training row as the plane sees it.
struct Site {
    place: f64x2,
    /// The held features' part of the span.
    away: f64,
    class: usize,
    row: usize,
    /// The same for copies of a row.
    fingerprint: u64,
}

pub struct Candidates<'a> {
    model: &'a Neighbors,
    plane: &'a Plane,
    grading: &'a Grading,
    sites: Vec<Site>,
    /// For each tile on the way down: its (span from the centre, site) pairs, and the votes already counted.
    open: Vec<(f64, usize)>,
    counted: Vec<f64>,
    /// The least and greatest span of each open site, less the pivot's.
    ranges: Vec<(f64, f64)>,
    low: Vec<f64>,
    high: Vec<f64>,
    point: Vec<f64>,
    nearest: Nearest,
}

impl<'a> Candidates<'a> {
    pub fn new(model: &'a Neighbors, plane: &'a Plane, grading: &'a Grading) -> Self {
        let mut copies = HashMap::with_capacity(model.samples.y.len());
        let mut sites = Vec::new();
        for (row, point) in model.samples.x.rows().enumerate() {
            let fingerprint = point.iter().fold(0_u64, |mix, value| {
                (mix ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
            });
            let seen = copies.entry(fingerprint).or_insert(0);
            *seen += 1;
            if *seen <= model.k {
                let [x, y, away] = plane.project(point, |gap| model.metric.term(gap));
                sites.push(Site {
                    place: f64x2::from_array([x, y]),
                    away,
                    class: model.samples.y[row],
                    row,
                    fingerprint,
                });
            }
        }
        let zeros = vec![0.0; model.samples.classes];
        Self {
            model,
            plane,
            grading,
            open: (0..sites.len()).map(|site| (0.0, site)).collect(),
            sites,
            counted: zeros.clone(),
            ranges: Vec::new(),
            low: zeros.clone(),
            high: zeros,
            point: plane.held.clone(),
            nearest: Nearest::default(),
        }
    }

    /// The tile's left, right, bottom and top.
    fn edges(&self, tile: Tile) -> [f64; 4] {
        let Plane { xs, ys, .. } = self.plane;
        [xs[tile.left], xs[tile.right - 1], ys[tile.bottom - 1], ys[tile.top]]
    }

    /// The parent tile left `places` of the k neighbours to be chosen among `inherited`.
    fn refine(&mut self, tile: Tile, inherited: Range<usize>, places: usize, raster: &mut Raster) {
        let (own, own_votes) = (self.open.len(), self.counted.len());
        (own_votes - self.low.len()..own_votes).for_each(|class| self.counted.push(self.counted[class]));
        let (places, certain) = self.narrow(tile, inherited, places);
        let open = own..self.open.len();

        if let Some(cell) = self.settle(tile, open.clone(), places, certain) {
            raster.fill(tile, cell);
        } else if self.are_copies(open.clone()) && !self.model.by_distance {
            raster.fill(tile, self.cell_at(tile.left, tile.top, open, places));
        } else if tile.width() * tile.height() <= FEW_PIXELS {
            for row in tile.top..tile.bottom {
                for column in tile.left..tile.right {
                    raster.set(column, row, self.cell_at(column, row, open.clone(), places));
                }
            }
        } else {
            for half in tile.halves() {
                self.refine(half, open.clone(), places, raster);
            }
        }
        self.open.truncate(own);
        self.counted.truncate(own_votes);
    }

    /// Pushes the sites that are still in question. Sites that are neighbours all over the tile are counted or,
    /// when their votes depend on distance, pushed last. Returns the places left, and how many were pushed last.
    fn narrow(&mut self, tile: Tile, inherited: Range<usize>, places: usize) -> (usize, usize) {
        let (metric, [left, right, bottom, top]) = (self.model.metric, self.edges(tile));
        let (first, last) = (f64x2::from_array([left, bottom]), f64x2::from_array([right, top]));
        let total = |terms: f64x2| terms.to_array()[0] + terms.to_array()[1];
        let centre = (first + last) * both(0.5);
        for (span, site) in &mut self.open[inherited.clone()] {
            let site = &self.sites[*site];
            *span = site.away + total(metric.terms(centre - site.place));
        }
        math::select(&mut self.open[inherited.clone()], places - 1);

        let pivot = &self.sites[self.open[inherited.start + places - 1].1];
        let (at_first, at_last) = (metric.terms(first - pivot.place), metric.terms(last - pivot.place));
        let rounding = 1e-8 * (pivot.away + total(at_first + at_last));
        self.ranges.clear();
        let (mut last_in, mut first_out) = (f64::NEG_INFINITY, f64::INFINITY);
        for i in inherited.clone() {
            let entry = self.open[i];
            let site = &self.sites[entry.1];
            let ends =
                (metric.terms(first - site.place) - at_first, metric.terms(last - site.place) - at_last);
            let least = site.away - pivot.away + total(ends.0.fast_min(ends.1)) - rounding;
            if i < inherited.start + places {
                let most = site.away - pivot.away + total(ends.0.fast_max(ends.1)) + rounding;
                self.ranges.push((least, most));
                last_in = if most > last_in { most } else { last_in };
            } else if least <= last_in {
                self.open.push(entry);
                first_out = if least < first_out { least } else { first_out };
            }
        }

        let own_votes = self.counted.len() - self.low.len();
        let mut certain = 0;
        for (i, &(_, most)) in self.ranges.iter().enumerate() {
            let entry = self.open[inherited.start + i];
            if most < first_out && !self.model.by_distance {
                self.counted[own_votes + self.sites[entry.1].class] += 1.0;
            } else {
                self.open.push(entry);
            }
            if most < first_out {
                certain += 1;
            } else if certain > 0 && self.model.by_distance {
                let end = self.open.len() - 1;
                self.open.swap(end, end - certain);
            }
        }
        if self.model.by_distance { (places, certain) } else { (places - certain, 0) }
    }

    /// Bounds each class's share of the vote over the tile.
    fn settle(&mut self, tile: Tile, open: Range<usize>, places: usize, certain: usize) -> Option<u8> {
        let classes = self.low.len();
        for class in 0..classes {
            (self.low[class], self.high[class]) = (0.0, 0.0);
        }
        if self.model.by_distance {
            self.bound_weights(tile, open, certain);
        } else {
            self.open[open.clone()].iter().for_each(|&(_, site)| self.high[self.sites[site].class] += 1.0);
            let (counted, k) = (&self.counted[self.counted.len() - classes..], self.model.k as f64);
            for (class, counted) in counted.iter().enumerate() {
                let own = self.high[class] as usize;
                self.low[class] = (counted + (places + own).saturating_sub(open.len()) as f64) / k;
                self.high[class] = (counted + own.min(places) as f64) / k;
            }
        }
        Rule::Shares.settle(&self.low, &self.high, self.grading)
    }

    fn bound_weights(&mut self, tile: Tile, open: Range<usize>, certain: usize) {
        let (metric, [left, right, bottom, top]) = (self.model.metric, self.edges(tile));
        for i in open.clone() {
            let site = &self.sites[self.open[i].1];
            let [x, y] = site.place.to_array();
            let weight = |dx: f64, dy: f64| {
                1.0 / metric.distance(site.away + metric.term(dx) + metric.term(dy)).max(1e-200)
            };
            self.high[site.class] +=
                (1.0 + 1e-8) * weight(x - x.clamp(left, right), y - y.clamp(bottom, top));
            if i + certain >= open.end {
                self.low[site.class] +=
                    (1.0 - 1e-8) * weight((x - left).max(right - x), (y - bottom).max(top - y));
            }
        }
        let rivals = |all: &[f64], class: usize| {
            (0..all.len()).filter(|&other| other != class).map(|other| all[other]).sum::<f64>()
        };
        self.ranges.clear();
        for class in 0..self.low.len() {
            let (least, most, strongest) = (self.low[class], self.high[class], rivals(&self.high, class));
            let least_share = if strongest == 0.0 { 1.0 } else { least / (least + strongest) };
            self.ranges.push((
                least_share,
                if most == 0.0 { 0.0 } else { most / (most + rivals(&self.low, class)) },
            ));
        }
        for (class, &(least, most)) in self.ranges.iter().enumerate() {
            (self.low[class], self.high[class]) = (least, most);
        }
    }

    fn are_copies(&self, open: Range<usize>) -> bool {
        self.open[open]
            .windows(2)
            .all(|pair| self.sites[pair[0].1].fingerprint == self.sites[pair[1].1].fingerprint)
    }

    /// The model's own vote, among the open sites.
    fn cell_at(&mut self, column: usize, row: usize, open: Range<usize>, places: usize) -> u8 {
        self.plane.place(&mut self.point, column, row);
        self.nearest.restart(places);
        for &(_, site) in &self.open[open] {
            let row = self.sites[site].row;
            self.nearest.offer(Neighbor {
                span: self.model.metric.span(self.model.samples.x.row(row), &self.point),
                row,
            });
        }
        let own_votes = self.counted.len() - self.low.len();
        (0..self.low.len()).for_each(|class| self.low[class] = self.counted[own_votes + class]);
        self.model.vote(&self.nearest.found, &mut self.low);
        Rule::Shares.cell(&self.low, self.grading)
    }
}

impl Painter for Candidates<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        self.refine(tile, 0..self.sites.len(), self.model.k, raster);
    }
}
