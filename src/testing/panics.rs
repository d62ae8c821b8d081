//! Turns a panic in the code under test into a value.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::reply::Failure;
use crate::printable::excerpt;

thread_local! {
    /// How many panics this thread's check has met, while one is running.
    static SEEN: Cell<Option<usize>> = const { Cell::new(None) };
}

/// What the work gives, or the message that it panics with.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        Failure::Panics(excerpt(message.unwrap_or_default(), 200))
    })
}

/// A function that is not written yet panics thousands of times, and that would bury the report.
/// The first panic is printed as usual, since it has the line. Other threads are not affected.
pub fn printing_only_the_first<T>(work: impl FnOnce() -> T) -> T {
    static HOOK: Once = Once::new();
    // The hook cannot be changed during a panic.
    if !std::thread::panicking() {
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |about| {
                let seen = SEEN.replace(SEEN.get().map(|seen| seen + 1));
                if seen.unwrap_or(0) == 0 {
                    usual(about);
                }
            }));
        });
    }
    let outer = SEEN.replace(Some(0));
    let result = work();
    SEEN.set(outer);
    result
}
