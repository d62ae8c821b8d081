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
mod layout;
mod line;
mod moves;
mod pgn;
mod position;
mod read;
mod row;
mod source;
mod text;
mod tree;
mod word;
mod write;
mod wthor;

pub use detect::{Format, detect};
pub use entry::{Fault, Record};
pub use position::{from_line, to_line};
pub use read::read;
pub use write::{to_moves, to_pgn, to_script};
pub use wthor::WthorNames;
