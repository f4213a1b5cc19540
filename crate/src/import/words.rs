//! Numbers the different cells of a text column, so that each is judged and sorted only once.

use foldhash::HashMap;

use super::row::Row;

const SLOT_BITS: u32 = 8;

#[derive(Default)]
pub struct Words<'a> {
    /// The cells in the order in which they first occur.
    pub distinct: Vec<&'a str>,
    /// For each row, its cell's index in `distinct`.
    pub places: Vec<u32>,
    known: HashMap<&'a str, u32>,
    /// Short cells and their places, each in the one slot that its hash picks. This spares most look-ups.
    recent: Vec<(u128, u32)>,
}

impl<'a> Words<'a> {
    pub fn read(&mut self, rows: &[Row<'a>], column: usize) {
        let Self { distinct, places, known, recent } = self;
        recent.resize(1 << SLOT_BITS, (u128::MAX, 0));
        let mut look_up = |cell| {
            *known.entry(cell).or_insert_with(|| {
                distinct.push(cell);
                distinct.len() as u32 - 1
            })
        };
        places.extend(rows.iter().map(|row| {
            let (text, span) = row.span(column);
            let Some(key) = packed(&text[span.start..], span.end - span.start) else {
                return look_up(row.cell(column));
            };
            let hash = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let slot = &mut recent[(hash >> (64 - SLOT_BITS)) as usize];
            if slot.0 != key {
                *slot = (key, look_up(row.cell(column)));
            }
            slot.1
        }));
    }
}

/// The first `length` bytes, if they are fewer than 16, with `length` as the last byte.
#[inline(always)]
fn packed(text: &[u8], length: usize) -> Option<u128> {
    static MASKS: [u128; 16] = {
        let mut masks = [0; 16];
        let mut length = 1;
        while length < masks.len() {
            masks[length] = masks[length - 1] << 8 | 0xFF;
            length += 1;
        }
        masks
    };
    Some(u128::from_le_bytes(*text.first_chunk()?) & MASKS.get(length)? | (length as u128) << 120)
}
