//! Finds the cells of an ordinary line, which is several times faster than parsing it.

use wide::u8x16;

use super::row::Storage;

const BLOCK: usize = 64;

/// Adds where each cell of the line at `start` begins, and where one more would, to `bounds`.
/// Returns `None` for a line with any quote that is not one of a pair around a whole cell.
pub fn cut(text: &[u8], start: usize, end: usize, delimiter: u8, bounds: &mut Vec<u32>) -> Option<Storage> {
    let (mut storage, mut in_quotes) = (Storage::Line, false);
    bounds.push(start as u32);
    for offset in (start..end).step_by(BLOCK) {
        let [delimiters, quotes] = find(&text[offset..], end - offset, [delimiter, b'"']);
        if quotes == 0 && !in_quotes {
            bounds.extend(ones(delimiters).map(|bit| (offset + bit + 1) as u32));
            continue;
        }
        storage = Storage::QuotedLine;
        for place in ones(delimiters | quotes).map(|bit| offset + bit) {
            if text[place] == b'"' {
                let is_at_edge = match in_quotes {
                    false => place == start || text[place - 1] == delimiter,
                    true => place + 1 == end || text[place + 1] == delimiter,
                };
                if !is_at_edge {
                    return None;
                }
                in_quotes = !in_quotes;
            } else if !in_quotes {
                bounds.push(place as u32 + 1);
            }
        }
    }
    bounds.push(end as u32 + 1);
    (!in_quotes).then_some(storage)
}

/// For each wanted byte, a bit for each place where it stands in the first block, up to `length`.
#[inline(always)]
fn find(text: &[u8], length: usize, wanted: [u8; 2]) -> [u64; 2] {
    let mut padded;
    let block = match text.first_chunk::<BLOCK>() {
        Some(block) => block,
        None => {
            padded = [0; BLOCK];
            padded[..text.len()].copy_from_slice(text);
            &padded
        }
    };
    let mut found = [0; 2];
    for (index, &sixteen) in block.as_chunks().0.iter().enumerate() {
        for (bits, byte) in found.iter_mut().zip(wanted) {
            let equal = u8x16::from_array(sixteen).simd_eq(u8x16::splat(byte));
            *bits |= u64::from(equal.to_bitmask()) << (16 * index);
        }
    }
    found.map(|bits| bits & (u64::MAX >> BLOCK.saturating_sub(length)))
}

/// The places of the bits that are set, lowest first.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros();
        bits &= bits - 1;
        place as usize
    })
}
