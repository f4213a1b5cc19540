//! Follows a module closely enough to say what the next byte depends on. A wrong guess costs only size.

pub const CONTEXTS: usize = 6;
pub const KINDS: usize = 259;

const CODE_SECTION: u8 = 10;
const END: u8 = 0x0b;
const CALL: u8 = 0x10;
const LOCAL_GET: u8 = 0x20;
const F64_CONST: u8 = 0x44;
const VECTOR: u8 = 0xfd;

#[inline(always)]
pub fn mix(a: u32, b: u32) -> u32 {
    let product = (a ^ b.wrapping_mul(0x85eb_ca6b)).wrapping_add(1).wrapping_mul(0x9e37_79b1);
    product ^ product >> 15
}

/// Keeps the latest few bytes in one number, newest lowest.
fn push(latest: &mut u32, byte: u8) {
    *latest = *latest << 8 | u32::from(byte);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Next {
    #[default]
    Section,
    SectionLength,
    Data,
    FunctionCount,
    FunctionLength,
    LocalGroups,
    /// So many more numbers describe the locals.
    Locals(u32),
    Opcode,
    Operands(u8),
}

#[derive(Clone, Copy, Default)]
pub struct Syntax {
    next: Next,
    position: u32,
    section: u8,
    section_end: u32,
    /// Where the function ends, which also serves as its name.
    function: u32,
    /// The number that is being read, and how many of its bytes have been.
    number: u32,
    digits: u32,
    /// Hashes of the instruction so far, and of the three before it. In text, they are words.
    recent: [u32; 4],
    bytes: u32,
    opcodes: u32,
    /// The opcodes that made the values on the stack.
    stack: u32,
    /// The latest locals to be read and to be set, the latest small numbers, and the latest address.
    read: u32,
    set: u32,
    numbers: u32,
    address: u32,
}

impl Syntax {
    /// What kind of byte comes next: under 256 an operand of that opcode, then an opcode, data, or a heading.
    pub fn kind(&self) -> usize {
        match self.next {
            Next::Operands(_) => self.opcodes as u8 as usize,
            Next::Opcode => 256,
            Next::Data => 257,
            _ => 258,
        }
    }

    pub fn contexts(&self) -> [u32; CONTEXTS] {
        let (Self { bytes, opcodes, stack, function, read, set, numbers, .. }, [own, first, second, third]) =
            (*self, self.recent);
        let (one, two) = (mix(own, first), mix(mix(own, first), second));
        let [a, b, c, d] = match self.kind() {
            257 => {
                return [
                    self.position & 1,
                    bytes & 0xff,
                    bytes & 0xffff,
                    bytes & 0xff_ffff,
                    one,
                    bytes & 0xff00_ff00,
                ];
            }
            256 => [
                stack & 0xff_ffff,
                mix(stack & 0xffff, opcodes & 0xffff),
                mix(opcodes, stack),
                mix(function, mix(first, stack & 0xff00)),
            ],
            0x20..=0x22 => [
                function,
                read & 0xffff,
                mix(function, mix(stack & 0xffff, opcodes & 0xffff)),
                mix(set & 0xff, opcodes & 0xff_ffff),
            ],
            0x41 if self.digits > 0 => {
                [0, self.address >> 7, mix(function, first), mix(self.address >> 7, self.number >> 4)]
            }
            0x28..=0x41 => [
                opcodes & 0xffff,
                mix(numbers & 0xff, stack & 0xffff),
                mix(function, read & 0xff),
                mix(numbers & 0xffff, opcodes & 0xff_ffff),
            ],
            _ => [0, function, opcodes, stack],
        };
        [one, mix(two, third), mix(own, a), mix(own, b), mix(own, c), mix(own, d)]
    }

    pub fn advance(&mut self, byte: u8) {
        self.position += 1;
        push(&mut self.bytes, byte);
        self.recent[0] = mix(self.recent[0], byte.into());
        self.number |= u32::from(byte & 127).wrapping_shl(7 * self.digits);
        self.digits += 1;
        let is_raw = matches!(self.next, Next::Operands(left) if left > 2 || self.opcodes as u8 == F64_CONST);
        if byte >= 128 && !is_raw && !matches!(self.next, Next::Data | Next::Opcode | Next::Section) {
            return;
        }
        let (number, end) = (self.number, self.position.wrapping_add(self.number));
        self.next = match self.next {
            Next::Section if self.position <= 8 => Next::Section,
            Next::Section => {
                self.section = byte;
                Next::SectionLength
            }
            Next::SectionLength => {
                self.section_end = end;
                if self.section == CODE_SECTION { Next::FunctionCount } else { Next::Data }
            }
            _ if self.position >= self.section_end => Next::Section,
            Next::Data => Next::Data,
            Next::FunctionCount => Next::FunctionLength,
            Next::FunctionLength => {
                self.function = end;
                Next::LocalGroups
            }
            _ if self.position >= self.function => Next::FunctionLength,
            Next::LocalGroups if number > 0 => Next::Locals(number.wrapping_mul(2).max(1)),
            Next::LocalGroups | Next::Locals(1) => Next::Opcode,
            Next::Locals(left) => Next::Locals(left - 1),
            Next::Opcode => self.opcode(byte),
            Next::Operands(left) => self.operand(left),
        };
        (self.number, self.digits) = (0, 0);
        let is_in_word = self.next == Next::Data && (byte.is_ascii_alphabetic() || byte >= 128);
        if !is_in_word && !matches!(self.next, Next::Operands(_)) {
            self.recent = [0, self.recent[0], self.recent[1], self.recent[2]];
        }
    }

    fn opcode(&mut self, opcode: u8) -> Next {
        push(&mut self.opcodes, opcode);
        // How many operands follow it, how many values it takes from the stack, and whether it leaves one.
        let (operands, taken, gives) = match opcode {
            0x02..=0x04 | 0x0c | 0x0e => (1, 4, false),
            CALL | 0xfc => (1, 4, true),
            0x11 => (2, 4, true),
            0x0d | 0x21 | 0x24 => (1, 1, false),
            LOCAL_GET | 0x23 | 0x41..=0x43 => (1, 0, true),
            0x22 | VECTOR => (1, 1, true),
            0x28..=0x35 => (2, 1, true),
            0x36..=0x3e => (2, 2, false),
            F64_CONST => (8, 0, true),
            0x1b => (0, 3, true),
            0x45 | 0x50 | 0x67..=0x69 | 0x79..=0x7b | 0x8b..=0x91 | 0x99..=0x9f | 0xa7.. => (0, 1, true),
            0x46.. => (0, 2, true),
            _ => (0, if opcode == END { 4 } else { 1 }, false),
        };
        self.stack = self.stack.checked_shr(8 * taken).unwrap_or(0);
        if gives {
            push(&mut self.stack, opcode);
        }
        if operands > 0 { Next::Operands(operands) } else { Next::Opcode }
    }

    fn operand(&mut self, left: u8) -> Next {
        match (self.opcodes as u8, self.number) {
            // Vector loads and stores have an address, and constants and shuffles sixteen bytes.
            (VECTOR, kind @ ..14) if self.bytes >> 8 & 255 == VECTOR.into() && left == 1 => {
                return Next::Operands(if kind < 12 { 2 } else { 16 });
            }
            _ if left > 1 => return Next::Operands(left - 1),
            (LOCAL_GET, local) => push(&mut self.read, local as u8),
            (0x21 | 0x22, local) => push(&mut self.set, local as u8),
            (0x41, address @ 0x4000..) => self.address = address,
            (0x28..=0x41, number) => push(&mut self.numbers, number as u8),
            _ => {}
        }
        Next::Opcode
    }
}
