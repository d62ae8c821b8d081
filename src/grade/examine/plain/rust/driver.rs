//! Answers calls with a student's functions. It is compiled as a module of their file, never as a
//! part of Outflank, so it must build with Rust 1.63 and in every edition. `language.rs` has the
//! protocol.

use std::any::Any;
use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::iter::FromIterator;
use std::panic;

type Pair = (i32, i32);
type State = (i32, Vec<(Pair, i32)>);

thread_local! {
    static PRINTED: RefCell<String> = RefCell::new(String::new());
}

/// Keeps only the start of what is printed, so that endless printing fills nothing.
pub fn keep(text: String) {
    PRINTED.with(|printed| {
        if printed.borrow().len() < 20_000 {
            printed.borrow_mut().push_str(&text);
        }
    });
}

fn take_printed() -> String {
    PRINTED.with(RefCell::take)
}

// These take the place of the standard macros in the student's code.
macro_rules! print { ($($part:tt)*) => { $crate::outflank_driver::keep(format!($($part)*)) } }
macro_rules! println {
    () => { print!("\n") };
    ($($part:tt)*) => { $crate::outflank_driver::keep(format!($($part)*) + "\n") };
}

pub fn truth(value: bool) -> String {
    format!("bool {value}")
}

pub fn number(value: i64) -> String {
    format!("int {value}")
}

pub fn state((player, pieces): State) -> String {
    let pieces = pieces.iter().take(200).map(|((x, y), color)| format!(" {x} {y} {color}"));
    format!("state {player}{}", String::from_iter(pieces))
}

/// `show` may give its text or print it.
pub fn text(value: &dyn Any) -> String {
    format!("text {}", value.downcast_ref::<String>().cloned().unwrap_or_else(take_printed))
}

pub fn serve(functions: [fn(Pair, State, Pair) -> String; 6]) {
    let mut requests = String::new();
    let _ = io::stdin().read_to_string(&mut requests);
    panic::set_hook(Box::new(|_| {}));
    for request in requests.lines() {
        let n = Vec::from_iter(request.split(' ').filter_map(|word| word.parse::<i32>().ok()));
        let pieces = n[6..].chunks(3).map(|piece| ((piece[0], piece[1]), piece[2])).collect();
        take_printed();
        let call = || functions[n[0] as usize]((n[1], n[2]), (n[5], pieces), (n[3], n[4]));
        let reply = panic::catch_unwind(call).unwrap_or_else(|payload| {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref::<&str>().copied());
            format!("panicked {}", message.unwrap_or_default())
        });
        let _ = writeln!(io::stdout(), "@outflank {}", reply.replace('\n', "\x1f"));
    }
}
