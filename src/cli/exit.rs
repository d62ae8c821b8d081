//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::printable::printable;

/// How a command ended. The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Fine = 0,
    /// The work was done, and found a fault.
    Fault = 1,
    /// The work could not be done.
    Failure = 2,
}

/// A reader that has gone, as `head` does, ends the work quietly with what was found `so_far`.
pub fn until_closed(outcome: anyhow::Result<Exit>, so_far: Exit) -> anyhow::Result<Exit> {
    outcome.or_else(|error| if is_closed_pipe(&error) { Ok(so_far) } else { Err(error) })
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
}

pub fn complain(message: impl Display) {
    note(format_args!("error: {message}"));
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}
