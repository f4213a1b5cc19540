//! Paints nearest neighbours. A tile keeps only the rows that are a neighbour somewhere in it, and is
//! halved until the vote is settled.
//!
//! Along an axis, the difference between two rows' spans never turns back. So comparing each row with one
//! *pivot* row at the tile's edges bounds that difference over the whole tile.

use std::ops::Range;

use wide::f64x2;

use super::Neighbors;
use super::ballot::{Ballot, MOST_RIVALS, MOST_SIDE};
use super::metric::Minkowski;
use super::nearest::Nearest;
use super::sites::{Chart, Site};
use crate::math::{self, lanes::both};
use crate::models::{Painter, Rule};
use crate::raster::{Grading, Plane, Raster, Tile, Warp};

/// Smaller tiles are done pixel by pixel.
const FEW_PIXELS: usize = 4;
const MANY_SITES: usize = 6;
/// In pixels times sites.
const LARGEST_BALLOT: usize = 2400;

pub struct Candidates<'a> {
    model: &'a Neighbors,
    plane: Plane,
    warp: Option<&'a Warp<'a>>,
    error: f64,
    grading: &'a Grading,
    sites: Vec<Site>,
    /// For each tile on the way down: its sites, and the votes already counted.
    open: Vec<usize>,
    counted: Vec<f64>,
    /// Scratch space: sites with their spans, and the least and greatest share of each class.
    ranked: Vec<(f64, usize)>,
    ranges: Vec<(f64, f64)>,
    low: Vec<f64>,
    high: Vec<f64>,
    point: Vec<f64>,
    nearest: Nearest,
    ballot: Ballot,
    /// The cell for each tally that the ballot has given.
    tallied: Vec<(u32, u8)>,
}

impl<'a> Candidates<'a> {
    pub fn new(model: &'a Neighbors, chart: Chart<'a>, grading: &'a Grading) -> Self {
        let Chart { sites, plane, warp, error } = chart;
        let zeros = vec![0.0; model.samples.classes];
        Self {
            model,
            grading,
            open: (0..sites.len()).collect(),
            ranked: vec![(0.0, 0); sites.len()],
            sites,
            counted: zeros.clone(),
            ranges: Vec::new(),
            low: zeros.clone(),
            high: zeros,
            point: plane.held.clone(),
            plane,
            warp,
            error,
            nearest: Nearest::default(),
            ballot: Ballot::default(),
            tallied: Vec::new(),
        }
    }

    /// The tile's left, right, bottom and top.
    fn edges(&self, tile: Tile) -> [f64; 4] {
        let Plane { xs, ys, .. } = &self.plane;
        [xs[tile.left], xs[tile.right - 1], ys[tile.bottom - 1], ys[tile.top]]
    }

    /// The parent tile left `places` of the k neighbours to be chosen among `inherited`.
    fn refine(&mut self, tile: Tile, inherited: Range<usize>, places: usize, raster: &mut Raster) {
        let (own, own_votes) = (self.open.len(), self.counted.len());
        for class in own_votes - self.low.len()..own_votes {
            self.counted.push(self.counted[class]);
        }
        let (places, certain) = self.narrow(tile, inherited, places);
        let open = own..self.open.len();

        if let Some(cell) = self.settle(tile, open.clone(), places, certain) {
            raster.fill(tile, cell);
        } else if self.are_copies(open.clone()) && !self.model.by_distance {
            raster.fill(tile, self.cell_at(tile.left, tile.top, open, places));
        } else if self.prepare_ballot(tile, open.clone()) {
            self.hold_ballot(tile, open, places, raster);
        } else if tile.width() * tile.height() <= FEW_PIXELS {
            for row in tile.top..tile.bottom {
                for column in tile.left..tile.right {
                    raster.set(column, row, self.cell_at(column, row, open.clone(), places));
                }
            }
        } else {
            for half in tile.halves() {
                // One halving rules out too few of many sites to pay for comparing them.
                let parts = if open.len() > MANY_SITES { half.halves() } else { [half, Tile::default()] };
                for part in parts.into_iter().filter(|part| !part.is_empty()) {
                    self.refine(part, open.clone(), places, raster);
                }
            }
        }
        self.open.truncate(own);
        self.counted.truncate(own_votes);
    }

    /// Pushes the sites that are still in question. Sites that are neighbours all over the tile are counted or,
    /// when their votes depend on distance, pushed last. Returns the places left, and how many were pushed last.
    fn narrow(&mut self, tile: Tile, inherited: Range<usize>, places: usize) -> (usize, usize) {
        // Compiled apart, the usual metric has no branches in its loops.
        let first_out = match self.model.metric {
            Minkowski::Euclidean => self.bound_spans(Minkowski::Euclidean, tile, inherited, places),
            other => self.bound_spans(other, tile, inherited, places),
        };
        let own_votes = self.counted.len() - self.low.len();
        let mut certain = 0;
        for i in (0..places).rev() {
            let (most, site) = self.ranked[i];
            if most < first_out && !self.model.by_distance {
                self.counted[own_votes + self.sites[site].class] += 1.0;
            } else {
                self.open.push(site);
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

    /// Puts the sites that are nearest at the centre first in `ranked`, each with its greatest span over the tile, less
    /// the pivot's. Pushes the others that can come as near. Returns the least span that any of those can have.
    #[inline(always)]
    fn bound_spans(&mut self, metric: Minkowski, tile: Tile, inherited: Range<usize>, places: usize) -> f64 {
        let [left, right, bottom, top] = self.edges(tile);
        let (first, last) = (f64x2::from_array([left, bottom]), f64x2::from_array([right, top]));
        let total = |terms: f64x2| terms.as_array()[0] + terms.as_array()[1];
        let (centre, sites) = ((first + last) * both(0.5), &self.sites[..]);
        let (ranked, open) = (&mut self.ranked[..inherited.len()], &self.open[inherited]);
        // The parent pushed its nearest last, and a list that is nearly in order is quick to select from.
        for i in 0..ranked.len() {
            let site = open[open.len() - 1 - i];
            ranked[i] = (sites[site].away + total(metric.terms(centre - sites[site].place)), site);
        }
        math::order::select(ranked, places - 1);

        let pivot = &sites[ranked[places - 1].1];
        let (at_first, at_last) = (metric.terms(first - pivot.place), metric.terms(last - pivot.place));
        let rounding = self.error + 1e-8 * (pivot.away.abs() + total(at_first + at_last));
        let mut last_in = both(f64::NEG_INFINITY);
        for (most, site) in &mut ranked[..places] {
            let Site { place, away, .. } = sites[*site];
            let ends =
                (metric.terms(first - place) - at_first).fast_max(metric.terms(last - place) - at_last);
            *most = away - pivot.away + total(ends) + rounding;
            last_in = last_in.fast_max(both(*most));
        }
        let (mut first_out, mut end) = (both(f64::INFINITY), self.open.len());
        // This only makes room. `resize` would leave the wasm module to fill it.
        self.open.extend(ranked[places..].iter().map(|site| site.1));
        for i in (places..ranked.len()).rev() {
            let Site { place, away, .. } = sites[ranked[i].1];
            let ends =
                (metric.terms(first - place) - at_first).fast_min(metric.terms(last - place) - at_last);
            let least = away - pivot.away + total(ends) - rounding;
            self.open[end] = ranked[i].1;
            end += usize::from(least <= last_in.as_array()[0]);
            first_out = first_out.fast_min(both(least));
        }
        self.open.truncate(end);
        first_out.as_array()[0]
    }

    /// Bounds each class's share of the vote over the tile.
    fn settle(&mut self, tile: Tile, open: Range<usize>, places: usize, certain: usize) -> Option<u8> {
        let classes = self.low.len();
        let (low, high) = (&mut self.low[..], &mut self.high[..classes]);
        for class in 0..classes {
            (low[class], high[class]) = (0.0, 0.0);
        }
        if self.model.by_distance {
            self.bound_weights(tile, open, certain);
        } else {
            for &site in &self.open[open.clone()] {
                high[self.sites[site].class] += 1.0;
            }
            let (counted, k) =
                (&self.counted[self.counted.len() - classes..][..classes], both(self.model.k as f64));
            let (spare, places) = (both((open.len() - places) as f64), both(places as f64));
            for class in 0..classes {
                // At worst all of the sites that get no place are its own, and at best none is.
                let own = both(high[class]);
                let won = f64x2::from_array([
                    (own - spare).fast_max(both(0.0)).as_array()[0],
                    own.fast_min(places).as_array()[0],
                ]);
                [low[class], high[class]] = ((both(counted[class]) + won) / k).to_array();
            }
        }
        Rule::Shares.settle(&self.low, &self.high, self.grading)
    }

    fn bound_weights(&mut self, tile: Tile, open: Range<usize>, certain: usize) {
        let (metric, [left, right, bottom, top]) = (self.model.metric, self.edges(tile));
        for i in open.clone() {
            let site = &self.sites[self.open[i]];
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

    /// Returns false if the tile is better halved.
    fn prepare_ballot(&mut self, tile: Tile, open: Range<usize>) -> bool {
        let (metric, open, ballot) = (self.model.metric, &self.open[open], &mut self.ballot);
        let is_small = open.len() <= MOST_RIVALS && tile.width().max(tile.height()) <= MOST_SIDE;
        if !is_small || tile.width() * tile.height() * open.len() > LARGEST_BALLOT || self.model.by_distance {
            return false;
        }
        let (xs, ys) = (&self.plane.xs[tile.left..tile.right], &self.plane.ys[tile.top..tile.bottom]);
        let (pivot, mut largest) = (&self.sites[open[0]], both(0.0));
        for i in 0..open.len() {
            let site = &self.sites[open[i]];
            ballot.parties[i] = i;
            for j in (0..i).rev() {
                let other = &self.sites[open[j]];
                // Copies tie at every pixel.
                if other.fingerprint == site.fingerprint {
                    return false;
                } else if other.class == site.class {
                    ballot.parties[i] = j;
                }
            }
            let away = f64x2::from_array([0.0, site.away - pivot.away]);
            for k in 0..xs.len().max(ys.len()) {
                let point = f64x2::from_array([xs[k.min(xs.len() - 1)], ys[k.min(ys.len() - 1)]]);
                let pivots = metric.terms(point - pivot.place);
                let parts = metric.terms(point - site.place) - pivots + away;
                (ballot.across[i][k], ballot.down[i][k]) =
                    (parts.as_array()[0] as f32, parts.as_array()[1] as f32);
                largest = largest.fast_max(both(1e-6) * parts.abs() + both(1e-8) * pivots);
            }
        }
        ballot.rounding =
            (largest.as_array()[0] + largest.as_array()[1] + 1e-8 * pivot.away.abs() + self.error + 1e-37)
                as f32;
        ballot.count = open.len();
        true
    }

    fn hold_ballot(&mut self, tile: Tile, open: Range<usize>, places: usize, raster: &mut Raster) {
        self.tallied.clear();
        let mut latest = (0, 0);
        for row in tile.top..tile.bottom {
            for quad in 0..tile.width().div_ceil(4) {
                let (tallies, left) =
                    (self.ballot.tallies(quad, row - tile.top, places), tile.left + 4 * quad);
                let [a, b, c, d] = tallies;
                if left + 4 <= tile.right
                    && (a ^ latest.0) | (b ^ latest.0) | (c ^ latest.0) | (d ^ latest.0) == 0
                {
                    raster.cells[row * raster.width + left..][..4]
                        .copy_from_slice(&u32::to_le_bytes(u32::from(latest.1) * 0x0101_0101));
                    continue;
                }
                for (lane, &tally) in tallies[..(tile.right - left).min(4)].iter().enumerate() {
                    if tally != latest.0 {
                        latest = self.look_up(tally, left + lane, row, open.clone(), places);
                    }
                    raster.set(left + lane, row, latest.1);
                }
            }
        }
    }

    /// A pixel's cell, and the tally that it holds for. A close call's holds for none.
    #[inline(always)]
    fn look_up(
        &mut self,
        tally: u32,
        column: usize,
        row: usize,
        open: Range<usize>,
        places: usize,
    ) -> (u32, u8) {
        for &known in &self.tallied {
            if known.0 == tally {
                return known;
            }
        }
        if tally as usize >> 28 != places {
            return (0, self.cell_at(column, row, open, places));
        }
        self.restart_vote();
        for (party, &site) in self.open[open].iter().enumerate() {
            self.low[self.sites[site].class] += f64::from(tally >> (4 * party) & 15);
        }
        math::normalise(&mut self.low);
        let known = (tally, Rule::Shares.cell(&self.low, self.grading));
        self.tallied.push(known);
        known
    }

    /// Leaves in `low` the votes that hold all over the tile.
    #[inline(always)]
    fn restart_vote(&mut self) {
        let own_votes = self.counted.len() - self.low.len();
        (0..self.low.len()).for_each(|class| self.low[class] = self.counted[own_votes + class]);
    }

    fn are_copies(&self, open: Range<usize>) -> bool {
        self.open[open]
            .windows(2)
            .all(|pair| self.sites[pair[0]].fingerprint == self.sites[pair[1]].fingerprint)
    }

    /// The model's own vote, among the open sites.
    fn cell_at(&mut self, column: usize, row: usize, open: Range<usize>, places: usize) -> u8 {
        match self.warp {
            Some(warp) => self.point = warp.point(column, row).values().to_vec(),
            None => self.plane.place(&mut self.point, column, row),
        }
        self.nearest.restart(places);
        for &site in &self.open[open] {
            let row = self.sites[site].row;
            self.nearest.offer((self.model.metric.span(self.model.samples.x.row(row), &self.point), row));
        }
        self.restart_vote();
        self.model.vote(&mut self.nearest, &mut self.low);
        Rule::Shares.cell(&self.low, self.grading)
    }
}

impl Painter for Candidates<'_> {
    fn paint(&mut self, tile: Tile, raster: &mut Raster) {
        self.refine(tile, 0..self.sites.len(), self.model.k, raster);
    }
}
