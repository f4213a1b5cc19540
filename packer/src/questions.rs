//! A byte is told by questions of the form "is it at least this?". Each costs time, so common bytes take few.

use crate::syntax::{KINDS, Syntax};

/// A kind of byte that is rarer than this is not worth the room of its own questions.
const FEWEST: u32 = 15_000;

/// The 255 thresholds of a binary search: the first, then those below it, then those above.
pub type Questions = [u8; 255];

/// For each kind of byte.
pub struct Questionnaire(Vec<Questions>);

impl Questionnaire {
    pub fn suited_to(module: &[u8]) -> Self {
        let (mut counts, mut syntax) = (vec![[0; 256]; KINDS], Syntax::default());
        for &byte in module {
            counts[syntax.kind()][usize::from(byte)] += 1;
            syntax.advance(byte);
        }
        let is_common = |counts: &[u32; 256]| counts.iter().sum::<u32>() >= FEWEST;
        Self(counts.iter().map(|counts| if is_common(counts) { balanced(counts) } else { plain() }).collect())
    }

    pub fn of(&self, kind: usize) -> &Questions {
        &self.0[kind]
    }

    /// No threshold is 0, so that stands for the plain questions.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        for questions in &self.0 {
            bytes.extend(if *questions == plain() { &[0][..] } else { questions });
        }
    }

    pub fn read(next: &mut dyn FnMut() -> u8) -> Self {
        let plain = plain();
        let read = |_| match next() {
            0 => plain,
            first => std::array::from_fn(|i| if i == 0 { first } else { next() }),
        };
        Self((0..KINDS).map(read).collect())
    }
}

/// One for each bit.
fn plain() -> Questions {
    balanced(&[0; 256])
}

/// Each question parts the bytes that are left as evenly as it can.
fn balanced(counts: &[u32; 256]) -> Questions {
    let mut open = vec![(0, 256)];
    std::array::from_fn(|_| {
        let (low, high) = open.pop().unwrap_or_default();
        let weight = |bytes: &[u32]| bytes.iter().map(|count| count + 1).sum::<u32>();
        let imbalance = |&at: &usize| weight(&counts[low..at]).abs_diff(weight(&counts[at..high]));
        let threshold = (low + 1..high).min_by_key(imbalance).unwrap_or_default();
        open.extend([(threshold, high), (low, threshold)].into_iter().filter(|(low, high)| high - low > 1));
        threshold as u8
    })
}
