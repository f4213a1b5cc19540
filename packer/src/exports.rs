//! The unpacker as a module of its own. Bytes cross one at a time, so it needs no glue and can be thrown away after.

// Exporting a name counts as unsafe, since it could clash with another.
#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::Unpacker;

thread_local! {
    static PACKED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static UNPACKER: RefCell<Option<Unpacker>> = const { RefCell::new(None) };
}

#[unsafe(no_mangle)]
extern "C" fn put(byte: u8) {
    PACKED.with_borrow_mut(|packed| packed.push(byte));
}

/// Once all the packed bytes have been put: the next unpacked one.
#[unsafe(no_mangle)]
extern "C" fn take() -> u8 {
    UNPACKER.with_borrow_mut(|unpacker| {
        unpacker.get_or_insert_with(|| Unpacker::open(PACKED.take())).next().unwrap_or(0)
    })
}
