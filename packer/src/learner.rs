//! The odds of each answer: a logistic regression, trained as it goes, over what several contexts have each seen so far.

use crate::questions::Questionnaire;
use crate::syntax::{CONTEXTS, KINDS, Syntax, mix};

/// The contexts, and what followed the latest few bytes when they last came.
const INPUTS: usize = CONTEXTS + 1;
const LINES: usize = 1 << 18;
const RATE: f32 = 0.006;

/// A chance in the upper twelve bits, and in the lower four how many bits have borne it out.
type Counter = u16;
const FRESH: Counter = 1 << 15;
/// For one context: a check, then a counter for each way that four questions can begin.
type Slot = [Counter; 16];

/// The two slots that a context may have, in one line of the processor's cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([Slot; 2]);

pub struct Learner {
    syntax: Syntax,
    questionnaire: Questionnaire,
    lines: Box<[Line; LINES]>,
    /// For each counter, its log-odds and what it becomes after a 0 and after a 1.
    counters: Box<[(f32, [Counter; 2]); 1 << 16]>,
    /// The sigmoid, in steps of 1/256 from -8.
    chances: Box<[u16; 4096]>,
    /// Each input has a weight for the kind of byte and its own experience, and one for the bit and all the inputs'.
    by_kind: Box<[[[f32; 16]; INPUTS]; KINDS]>,
    by_bit: Box<[[f32; INPUTS]; 1024]>,
    /// Every byte so far, where each run of five was last seen, and the run that is being repeated.
    history: Vec<u8>,
    seen: Box<[u32; 1 << 16]>,
    run: u64,
    source: usize,
    length: usize,
    echoes: [Counter; 64],
}

fn table<T: Copy, const N: usize>(fill: T) -> Box<[T; N]> {
    vec![fill; N].try_into().unwrap_or_else(|_| unreachable!())
}

fn line_of(hash: u32) -> usize {
    (hash >> (32 - LINES.ilog2())) as usize
}

/// A surprise makes a counter quick to learn again.
fn counted(counter: usize, bit: i32) -> Counter {
    let gap = bit * 4095 - (counter >> 4) as i32;
    let uses = (counter as i32 & 15).min(if gap.abs() > 3000 { 2 } else { 15 });
    let chance = (counter >> 4) as i32 + (gap * 2 + gap.signum() * uses) / (2 * uses + 3);
    (chance << 4 | (uses + 1).min(15)) as Counter
}

impl Learner {
    pub fn new(questionnaire: Questionnaire) -> Self {
        // Plain multiplication rounds alike on every machine, which `exp` would not.
        let (mut chances, mut counters, mut odds, mut next) =
            (table(0), table((0.0, [0; 2])), 3.354_626e-4_f32, 0);
        for (step, chance) in chances.iter_mut().enumerate() {
            *chance = (65535.0 * odds / (1.0 + odds)) as u16;
            odds *= 1.003_913_9;
            while next <= if step < 4095 { usize::from(*chance | 15) } else { 0xffff } {
                let log_odds = if next & 15 > 0 { (step as f32 - 2048.0) / 256.0 } else { 0.0 };
                counters[next] = (log_odds, [counted(next, 0), counted(next, 1)]);
                next += 1;
            }
        }
        Self {
            syntax: Syntax::default(),
            lines: table(Line([[0; 16]; 2])),
            by_kind: table([[0.25; 16]; INPUTS]),
            by_bit: table([0.0; INPUTS]),
            history: vec![0],
            seen: table(0),
            run: 0,
            source: 0,
            length: 0,
            echoes: [FRESH; 64],
            questionnaire,
            counters,
            chances,
        }
    }

    /// `decide` is given the chance that the byte is at least some threshold, and that threshold, and says whether it is.
    #[inline(always)]
    pub fn byte(&mut self, mut decide: impl FnMut(u32, u8) -> bool) -> u8 {
        let (contexts, kind) = (self.syntax.contexts(), self.syntax.kind());
        let (expected, mut low, mut high, mut question, mut asked) =
            (self.history[self.source], 0, 255, 0, 0);
        while low < high {
            let hashes: [u32; CONTEXTS] =
                std::array::from_fn(|i| mix(contexts[i], (question << 3 | i) as u32));
            // Loads that wait on nothing overlap, so the lines reach the cache together.
            std::hint::black_box(hashes.iter().fold(0, |all, &hash| all ^ self.lines[line_of(hash)].0[0][0]));
            let slots = hashes.map(|hash| self.find(hash));
            let mut node = 1;
            while node < 16 && low < high {
                let threshold = self.questionnaire.of(kind)[question];
                let is_on_track = (self.length > 0) & (low <= expected) & (expected <= high);
                let echo = if is_on_track {
                    self.length.min(31) * 2 + usize::from(expected >= threshold)
                } else {
                    0
                };
                let mut counters = [usize::from(self.echoes[echo % 64]); INPUTS];
                for i in 0..CONTEXTS {
                    counters[i] = self.slot(slots[i])[node % 16].into();
                }
                let known = counters.iter().filter(|&&counter| counter & 15 > 0).count();
                let setting = ((known * 8 + asked.min(7)) * 2 + usize::from(is_on_track)) * 4
                    + kind.saturating_sub(255);
                let (by_kind, by_bit) = (&mut self.by_kind[kind], &mut self.by_bit[setting % 1024]);
                let inputs = counters.map(|counter| self.counters[counter].0);
                let z: f32 =
                    (0..INPUTS).map(|i| inputs[i] * (by_kind[i][counters[i] & 15] + by_bit[i])).sum();
                let chance = self.chances[(((z * 256.0) as i32).clamp(-2048, 2047) + 2048) as usize];

                let bit = decide(chance.into(), threshold);
                let error = f32::from(bit) - f32::from(chance) / 65536.0;
                if error.abs() > 0.004 {
                    for i in 0..INPUTS {
                        by_kind[i][counters[i] & 15] += RATE * error * inputs[i];
                        by_bit[i] += RATE * error * inputs[i] / 2.0;
                    }
                }
                for i in 0..CONTEXTS {
                    self.slot(slots[i])[node % 16] = self.counters[counters[i]].1[usize::from(bit)];
                }
                self.echoes[echo % 64] = self.counters[counters[CONTEXTS]].1[usize::from(bit)];
                question += if bit { usize::from(threshold - low) } else { 1 };
                (low, high) = if bit { (threshold, high) } else { (low, threshold - 1) };
                (asked, node) = (asked + 1, node * 2 + usize::from(bit));
            }
        }
        self.remember(low);
        low
    }

    #[inline(always)]
    fn slot(&mut self, number: usize) -> &mut Slot {
        &mut self.lines[number / 2 % LINES].0[number % 2]
    }

    /// A context that is new takes the less used slot of its line.
    #[inline(always)]
    fn find(&mut self, hash: u32) -> usize {
        let (line, check) = (line_of(hash), hash as u16 | 1);
        let [first, second] = &self.lines[line].0;
        if (first[0] == check) | (second[0] == check) {
            return 2 * line + usize::from(second[0] == check);
        }
        let number = 2 * line + usize::from(second[1] & 15 < first[1] & 15);
        *self.slot(number) = [FRESH; 16];
        self.slot(number)[0] = check;
        number
    }

    fn remember(&mut self, byte: u8) {
        self.syntax.advance(byte);
        let goes_on = self.length > 0 && self.history[self.source] == byte;
        self.history.push(byte);
        self.run = self.run << 8 | u64::from(byte);
        let last = &mut self.seen[((self.run << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize];
        (self.source, self.length) = if goes_on {
            (self.source + 1, self.length + 1)
        } else {
            (*last as usize, usize::from(*last > 0))
        };
        *last = self.history.len() as u32;
    }
}
