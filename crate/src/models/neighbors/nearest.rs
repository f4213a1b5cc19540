//! Collects the nearest of the rows that a search offers.

use crate::math::order;

/// A span and its training row.
pub type Neighbor = (f64, usize);

/// So few are kept in order as they come. More are heaped up, and thinned whenever the heap has doubled.
const FEW: usize = 48;

#[derive(Default)]
pub struct Nearest {
    found: Vec<Neighbor>,
    wanted: usize,
    /// Rows beyond this span cannot get in. It leaves room for rounding.
    pub reach: f64,
}

impl Nearest {
    #[inline]
    pub fn restart(&mut self, wanted: usize) {
        self.found.clear();
        (self.wanted, self.reach) = (wanted, f64::INFINITY);
    }

    #[inline(always)]
    pub fn offer(&mut self, neighbor: Neighbor) {
        if neighbor.0 <= self.reach {
            self.admit(neighbor);
        }
    }

    fn admit(&mut self, neighbor: Neighbor) {
        self.found.push(neighbor);
        if self.wanted <= FEW {
            order::sink(&mut self.found);
        } else if self.found.len() == 2 * self.wanted {
            order::select(&mut self.found, self.wanted - 1);
        } else {
            return;
        }
        self.found.truncate(self.wanted);
        if self.found.len() == self.wanted {
            self.reach = self.found[self.wanted - 1].0 * (1.0 + 1e-8);
        }
    }

    /// The nearest rows: nearest first if they are wanted `in_order`.
    pub fn finish(&mut self, in_order: bool) -> &[Neighbor] {
        if self.wanted > FEW {
            order::select(&mut self.found, self.wanted - 1);
            self.found.truncate(self.wanted);
            if in_order {
                order::sort_pairs(&mut self.found);
            }
        }
        &self.found
    }
}
