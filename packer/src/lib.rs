//! Packs a WebAssembly module a fifth smaller than xz or Brotli can, which is what lets `widget.js` hold every view.
//!
//! It is arithmetic coding, bit by bit, with odds from a small online learner that knows what an instruction is.
//! Packing and unpacking run the same learner over the same bytes, so they agree on the odds.

#[cfg(target_arch = "wasm32")]
mod exports;
mod learner;
mod questions;
mod syntax;

use learner::Learner;
use questions::Questionnaire;

/// The codes that are still possible. Each bit narrows them to its share.
struct Range {
    low: u32,
    high: u32,
}

impl Range {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// Codes up to this one mean 1, whose chance is in 65,536ths.
    #[inline(always)]
    fn middle(&self, chance: u32) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(chance)) >> 16) as u32
    }

    /// `settle` is given each leading byte that can no longer change.
    #[inline(always)]
    fn narrow(&mut self, middle: u32, bit: bool, mut settle: impl FnMut(u8)) {
        (self.low, self.high) = if bit { (self.low, middle) } else { (middle + 1, self.high) };
        while (self.low ^ self.high) >> 24 == 0 {
            settle((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 255);
        }
    }
}

pub fn pack(module: &[u8]) -> Vec<u8> {
    let (questionnaire, mut packed) =
        (Questionnaire::suited_to(module), (module.len() as u32).to_be_bytes().to_vec());
    questionnaire.write(&mut packed);
    let (mut learner, mut range) = (Learner::new(questionnaire), Range::WHOLE);
    for &byte in module {
        learner.byte(|chance, threshold| {
            let bit = byte >= threshold;
            range.narrow(range.middle(chance), bit, |settled| packed.push(settled));
            bit
        });
    }
    packed.extend(range.low.to_be_bytes());
    packed
}

pub struct Unpacker {
    learner: Learner,
    range: Range,
    code: u32,
    left: u32,
    packed: std::vec::IntoIter<u8>,
}

impl Unpacker {
    pub fn open(packed: Vec<u8>) -> Self {
        let mut packed = packed.into_iter();
        let mut next = || packed.next().unwrap_or(0);
        let left = u32::from_be_bytes([next(), next(), next(), next()]);
        let learner = Learner::new(Questionnaire::read(&mut next));
        let code = u32::from_be_bytes([next(), next(), next(), next()]);
        Self { learner, range: Range::WHOLE, left, code, packed }
    }
}

impl Iterator for Unpacker {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let Self { learner, range, code, left, packed } = self;
        *left = left.checked_sub(1)?;
        Some(learner.byte(|chance, _| {
            let middle = range.middle(chance);
            let bit = *code <= middle;
            range.narrow(middle, bit, |_| *code = *code << 8 | u32::from(packed.next().unwrap_or(0)));
            bit
        }))
    }
}

#[test]
fn any_bytes_come_back() {
    let noise: Vec<u8> =
        (0..50_000_u32).map(|i| (i.wrapping_mul(i).wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    for bytes in [&[][..], &[0; 70_000], &noise, include_bytes!("lib.rs")] {
        assert_eq!(Unpacker::open(pack(bytes)).collect::<Vec<u8>>(), bytes);
    }
}
