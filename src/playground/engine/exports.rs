//! The three functions that the page calls. Text goes both ways through one buffer.
//!
//! An exported name is `unsafe` because it might clash with another. That cannot happen here: the
//! module holds only this crate and its dependencies, and none of those exports a name of ours.
#![allow(unsafe_code)]

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request, and says where the page is to write it.
#[unsafe(no_mangle)]
extern "C" fn outflank_room(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Replaces the request with its answer, and says where that is.
#[unsafe(no_mangle)]
extern "C" fn outflank_answer() -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = super::requests::answer(&String::from_utf8_lossy(buffer)).into_bytes();
        buffer.as_ptr()
    })
}

/// The length of the answer.
#[unsafe(no_mangle)]
extern "C" fn outflank_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}
