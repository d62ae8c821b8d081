//! Hands a file to the reader of its format.

use std::io::{self, BufRead};

use super::detect::Format;
use super::entry::Record;
use super::source::Source;
use super::{console, moves, pgn, position, tree, wthor};

/// Reads games one at a time, so that a file of any length takes little memory.
///
/// Text may be UTF-8 or Latin-1. An `Err` is the reader's own, and is the last item.
pub fn read(input: impl BufRead, format: Format) -> impl Iterator<Item = io::Result<Record>> {
    let mut source = Source::new(input);
    let (mut list, mut database) =
        (moves::List::new(format == Format::Obf), wthor::Database::default());
    std::iter::from_fn(move || {
        let record = match format {
            Format::Moves | Format::Obf => list.next(&mut source),
            Format::Wthor => database.next(&mut source),
            Format::Pgn => pgn::next(&mut source),
            Format::Ggf | Format::Sgf => tree::next(&mut source),
            Format::Board => position::next_board(&mut source),
            Format::Console => console::next(&mut source),
        };
        record.map(Ok).or_else(|| source.error.take().map(Err))
    })
}
