//! Where an edited program is made to count its steps.
//!
//! An edit may make a program loop. Each gets a number of steps and not a time, so it is cheap to
//! stop, and is stopped at the same point on every machine.

use crate::grade::source::{Syntax, Token};

/// A head with more tokens than this is not looked through.
const LONGEST_HEAD: usize = 200;

/// The byte at which a body starts, if the token at `start` begins a head that one of `ends` ends.
/// One of `stops` shows that it is no such head. Neither counts between brackets.
pub fn body_after(
    tokens: &[Token],
    syntax: &Syntax,
    start: usize,
    ends: &[&str],
    stops: &[&str],
) -> Option<usize> {
    let head = &tokens[start + 1..tokens.len().min(start + LONGEST_HEAD)];
    let mut outermost = syntax.outermost(head).into_iter().map(|at| head[at]);
    let last = outermost.find(|token| {
        ends.contains(&token.text) || stops.contains(&token.text) || syntax.closes(token.text)
    })?;
    ends.contains(&last.text).then(|| last.end())
}
