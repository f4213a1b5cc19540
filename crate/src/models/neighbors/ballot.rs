//! Tells, for four pixels at once, how many of a tile's last few places go to each class.
//!
//! Pixels with the same tally have the same vote, so the painter need count it only once for each tally.

use wide::{bytemuck::cast, f32x4, i32x4};

pub const MOST_RIVALS: usize = 7;
pub const MOST_SIDE: usize = 32;

/// The rows that compete for the places. Their spans are relative to the first's, and so are small enough for `f32`.
#[derive(Default)]
pub struct Ballot {
    pub count: usize,
    /// The part of each span that depends on the tile's column, and the part that depends on its row.
    pub across: [[f32; MOST_SIDE]; MOST_RIVALS],
    pub down: [[f32; MOST_SIDE]; MOST_RIVALS],
    /// The first rival of each one's class.
    pub parties: [usize; MOST_RIVALS],
    /// Spans closer than this may be either way round.
    pub rounding: f32,
}

impl Ballot {
    /// Four bits for each party, and the top four for the total. That exceeds `places` if the last was too close to call.
    #[inline(always)]
    pub fn tallies(&self, quad: usize, row: usize, places: usize) -> [u32; 4] {
        let all = |value: u32| i32x4::from_array([value as i32, value as i32, value as i32, value as i32]);
        let (count, rounding) = (self.count.min(MOST_RIVALS), cast::<_, f32x4>(all(self.rounding.to_bits())));
        let mut spans = [rounding, rounding, rounding, rounding, rounding, rounding, rounding];
        for (i, span) in spans[..count].iter_mut().enumerate() {
            *span = f32x4::from(self.across[i].as_chunks::<4>().0[quad])
                + cast::<_, f32x4>(all(self.down[i][row].to_bits()));
        }
        let mut tallies = all(0);
        for i in 0..count {
            // A true comparison is -1.
            let (bar, mut places_left) = (spans[i] - rounding, all(places as u32));
            for other in &spans[..count] {
                places_left += cast::<_, i32x4>(other.simd_lt(bar));
            }
            tallies += places_left.simd_gt(all(0)) & all(1 << 28 | 1 << (4 * self.parties[i]));
        }
        cast(tallies)
    }
}
