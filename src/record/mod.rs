//! Game records, read into [`Game`](crate::game::Game)s and written from them. Every move goes through the rules.
//!
//! ```
//! use outflank::record::{self, Fault, Format};
//!
//! let text = "f5d6c3 Tiger\nf5d6a1\n".as_bytes();
//! let games = record::read(text, Format::Moves).collect::<std::io::Result<Vec<_>>>()?;
//! assert_eq!((games[0].game.turns().len(), games[0].tag("Name")), (3, Some("Tiger")));
//!
//! // A game that goes wrong comes with all that came before.
//! assert_eq!(games[1].game.turns().len(), 2);
//! assert!(matches!(games[1].fault, Some(Fault::Illegal { .. })));
//! # Ok::<(), std::io::Error>(())
//! ```

mod console;
mod detect;
mod entry;
mod moves;
mod pgn;
mod position;
mod source;
mod tree;
mod write;
mod wthor;

use std::io::{self, BufRead};

pub use detect::{Format, detect};
pub use entry::{Fault, Record};
pub use position::{from_line, to_line};
use source::Source;
pub use write::{to_moves, to_pgn, to_script};
pub use wthor::WthorNames;

/// Reads games one at a time, so that a file of any length takes little memory.
///
/// Text may be UTF-8 or Latin-1. An `Err` is the reader's own, and is the last item.
pub fn read(input: impl BufRead, format: Format) -> impl Iterator<Item = io::Result<Record>> {
    let mut source = Source::new(input);
    let (mut list, mut database) = (moves::List::default(), wthor::Database::default());
    std::iter::from_fn(move || {
        let record = match format {
            Format::Moves => list.next(&mut source),
            Format::Wthor => database.next(&mut source),
            Format::Pgn => pgn::next(&mut source),
            Format::Ggf | Format::Sgf => tree::next(&mut source),
            Format::Obf => position::next_line(&mut source),
            Format::Board => position::next_board(&mut source),
            Format::Console => console::next(&mut source),
        };
        record.map(Ok).or_else(|| source.error.take().map(Err))
    })
}
