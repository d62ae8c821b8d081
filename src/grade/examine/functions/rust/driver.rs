//! Rust's side of the protocol in `protocol.rs`. All the code is compiled with it, so what comes with
//! an order is its answer, with the number of its text, or, for `B`, the number of a caller.
//!
//! It is a module of the student's crate, never a part of Outflank, so it must build with Rust 1.63
//! and in every edition.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, Read, Write};
use std::iter::FromIterator;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

pub type Pieces = Vec<((i32, i32), i32)>;
pub type Call = fn(i32, i32, i32, i32, i32, Pieces) -> String;

/// The code of caller `N` gives this a `CALL` of its own. If that code is left out, it has none.
pub struct Caller<const N: usize>;

pub trait Unbound {
    const CALL: Option<Call> = None;
}

impl<const N: usize> Unbound for Caller<N> {}

/// Hands over an argument as the function asks for it: borrowed, or not.
pub trait Given<T> {
    fn given(self) -> T;
}

impl<'a, T: Clone> Given<T> for &'a mut T {
    fn given(self) -> T {
        self.clone()
    }
}

impl<'a, T> Given<&'a T> for &'a mut T {
    fn given(self) -> &'a T {
        self
    }
}

impl<'a, T> Given<&'a mut T> for &'a mut T {
    fn given(self) -> &'a mut T {
        self
    }
}

impl<'a, T> Given<&'a [T]> for &'a mut Vec<T> {
    fn given(self) -> &'a [T] {
        self
    }
}

struct OutOfSteps;

/// The number of the text that is loaded. Where several are compiled as one, it chooses among them.
pub static CHOICE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static PRINTED: RefCell<String> = RefCell::new(String::new());
    static STEPS: Cell<usize> = Cell::new(0);
    static RAISED_AT: RefCell<String> = RefCell::new(String::new());
}

/// Keeps only the start of what is printed, so that endless printing fills nothing.
pub fn keep(text: String) {
    PRINTED.with(|printed| {
        if printed.borrow().len() < 20_000 {
            printed.borrow_mut().push_str(&text);
        }
    });
}

pub fn step() {
    match STEPS.with(Cell::get) {
        0 => panic::resume_unwind(Box::new(OutOfSteps)),
        left => STEPS.with(|steps| steps.set(left - 1)),
    }
}

// The first two take the place of the standard macros in the student's code.
macro_rules! print { ($($part:tt)*) => { $crate::outflank_driver::keep(format!($($part)*)) } }
macro_rules! println {
    () => { print!("\n") };
    ($($part:tt)*) => { $crate::outflank_driver::keep(format!($($part)*) + "\n") };
}
macro_rules! outflank_step { () => { $crate::outflank_driver::step() } }
macro_rules! outflank_choice { () => { $crate::outflank_driver::choice() } }
macro_rules! outflank_trap { () => { $crate::outflank_driver::trap() } }

pub fn choice() -> usize {
    CHOICE.load(Ordering::Relaxed)
}

pub fn trap() -> ! {
    panic::resume_unwind(Box::new("trapped"))
}

pub fn truth(value: bool) -> String {
    format!("truth {value}")
}

pub fn number(value: i64) -> String {
    format!("number {value}")
}

pub fn state((player, pieces): (i32, Pieces)) -> String {
    let pieces = pieces.iter().take(200).map(|((x, y), color)| format!(" {x} {y} {color}"));
    format!("state {player}{}", String::from_iter(pieces))
}

pub fn square((x, y): (i32, i32)) -> String {
    format!("square {x} {y}")
}

pub fn optional_square(value: Option<(i32, i32)>) -> String {
    value.map_or("passes".to_owned(), square)
}

pub fn squares(value: impl IntoIterator) -> String {
    number(value.into_iter().take(200).count() as i64)
}

pub fn optional(value: impl IntoIterator<Item = (i32, Pieces)>) -> String {
    value.into_iter().next().map_or("refuses".to_owned(), state)
}

/// What a `move` may give. One that changes its argument need give nothing.
pub trait Moved {
    fn or(self, argument: (i32, Pieces)) -> (i32, Pieces);
}

impl Moved for (i32, Pieces) {
    fn or(self, _: (i32, Pieces)) -> (i32, Pieces) {
        self
    }
}

impl Moved for () {
    fn or(self, argument: (i32, Pieces)) -> (i32, Pieces) {
        argument
    }
}

/// The answer of a `move`, given what its argument was before and after the call.
pub fn moved(value: impl Moved, before: (i32, Pieces), after: (i32, Pieces)) -> String {
    let kind = if before == after { "state" } else { "state-in-place" };
    state(value.or(after)).replacen("state", kind, 1)
}

pub fn text(value: impl AsRef<str>) -> String {
    format!("text {}", String::from_iter(value.as_ref().chars().take(20_000)))
}

pub fn printed<T>(_: T) -> String {
    text(PRINTED.with(RefCell::take))
}

fn call(caller: &mut Option<Call>, arguments: &[&str]) -> String {
    let function = match *caller {
        Some(function) => function,
        None => return "unbound".to_owned(),
    };
    let n = Vec::from_iter(arguments[..5].iter().filter_map(|word| word.parse::<i32>().ok()));
    let digits = Vec::from_iter(arguments[5].bytes().map(|digit| i32::from(digit - b'0')));
    let pieces = Vec::from_iter(digits.chunks(3).map(|piece| ((piece[0], piece[1]), piece[2] - 1)));
    PRINTED.with(RefCell::take);
    STEPS.with(|steps| steps.set(4000 + 2000 * pieces.len()));
    panic::catch_unwind(|| function(n[0], n[1], n[2], n[3], n[4], pieces)).unwrap_or_else(|payload| {
        if payload.is::<OutOfSteps>() {
            *caller = None;
            return "endless".to_owned();
        }
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        format!("panics {}", message.unwrap_or_default())
    })
}

fn obey(version: &str, all: &[Option<Call>]) -> io::Result<()> {
    let mut held = String::new();
    let spelt = |answer: &str| format!("@outflank {}\n", answer.replace('\n', "\x1f"));
    let number = |word: &str| word.parse::<usize>().unwrap_or(0);
    let (mut line, mut callers, mut is_playing) = (String::new(), [None; 6], false);
    io::stdin().read_line(&mut line)?;
    let mut bytes = vec![0; number(std::mem::take(&mut line).trim())];
    io::stdin().read_exact(&mut bytes)?;
    let mut orders = &bytes[..];
    io::stdout().write_all(spelt(&format!("ready {version}")).as_bytes())?;
    while orders.read_line(&mut line)? > 0 || (is_playing && io::stdin().read_line(&mut line)? > 0) {
        let words = Vec::from_iter(line.trim_end_matches('\n').split(' '));
        let caller = &mut callers[number(words[1])];
        if words[0] == "C" || words[0] == "Q" {
            held += &spelt(&call(caller, &words[2..]));
        } else if words[0] == "P" {
            is_playing = true;
            held += &spelt("ok");
        } else {
            let (code, rest) = orders.split_at(number(words[2]));
            let code = String::from_utf8_lossy(code);
            orders = rest;
            if words[0] == "B" {
                *caller = all[number(&code)];
                held += &spelt(if caller.is_some() { "ok" } else { "error" });
            } else {
                CHOICE.store(number(code.trim_start_matches("ok ")), Ordering::Relaxed);
                held += &spelt(&code);
            }
        }
        if words[0] != "Q" || held.len() > 1000 {
            io::stdout().write_all(std::mem::take(&mut held).as_bytes())?;
        }
        line.clear();
    }
    held += &spelt(&format!("raised {}", RAISED_AT.with(RefCell::take)));
    io::stdout().write_all(held.as_bytes())
}

pub fn run(version: &'static str, callers: &'static [Option<Call>]) {
    panic::set_hook(Box::new(|panic| {
        let place = |at: &panic::Location| format!("{} {}", at.line(), at.file().replace("outflank_student.rs", ""));
        RAISED_AT.with(|last| last.replace(panic.location().map(place).unwrap_or_default()));
    }));
    // A variation that recurses without end must run out of steps before it runs out of stack.
    let thread = thread::Builder::new().stack_size(64 << 20).spawn(move || obey(version, callers));
    let _ = thread.map(thread::JoinHandle::join);
}
