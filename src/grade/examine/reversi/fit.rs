//! Finds out how a program wants its moves typed and how it draws its squares, so that its games
//! can be refereed in whatever form it has.

use anyhow::Result;

use super::mend::Batch;
use super::screen::Screen;
use super::script::{Manner, Script};
use crate::grade::examine::symbols::Symbols;
use crate::grade::findings::Typing;
use crate::grade::sandbox::End;

/// Two valid moves, and the numbers of black pieces, empty squares and white pieces on each board.
const OPENING: [&str; 2] = ["2 3", "2 2"];
const COUNTS: [[usize; 3]; 3] = [[2, 60, 2], [4, 59, 1], [3, 58, 3]];

/// The first manner in which the opening leads to boards with the right numbers of pieces. If there is
/// none, it is held to the handout's.
pub fn manner(batch: Batch, text: &str) -> Result<Manner> {
    for typing in Typing::ALL {
        let plain = Manner { typing, symbols: None };
        let printed = opening(&Batch { manner: &plain, ..batch }.script(text)?)?;
        let Some(last) = printed.last() else { break };
        let has_opened = |symbols: Option<&Symbols>| {
            let boards = Screen::read(last, symbols).boards;
            boards.iter().any(|board| board.state.pieces().count() == 6)
        };
        if has_opened(None) {
            return Ok(plain);
        }
        // A program need not print the first board.
        let printed = printed.iter().map(String::as_str);
        let boards =
            Vec::from_iter(printed.zip(COUNTS).filter(|(text, _)| text.lines().count() >= 8));
        let mut learnt = Symbols::candidates(&boards).into_iter();
        if let Some(symbols) = learnt.find(|symbols| has_opened(Some(symbols))) {
            return Ok(Manner { typing, symbols: Some(symbols) });
        }
    }
    Ok(Manner::default())
}

/// What two humans see before the first move, and after each move of the opening. It is nothing if the
/// program has to be stopped, since to try again would take as long.
fn opening(script: &Script) -> Result<Vec<String>> {
    let (mut printed, end) = script.converse(false, &[["2", "2"], OPENING].concat())?;
    if matches!(end, Some(End::Stopped(_))) {
        return Ok(Vec::new());
    }
    let start = printed.drain(..printed.len().min(3)).collect();
    Ok([vec![start], printed].concat())
}
