//! Judges what an engine has beyond the six functions: legal moves, passes, the end and whole games.

mod boards;
mod games;
mod report;
mod rule;

pub(crate) use boards::{Asker, Said, on_boards, telling_boards};
pub use games::WrongTurn;
pub(crate) use games::{Replayer, Standing, finished, follow, on_games, telling_games};
pub use report::RuleReport;
pub use rule::Rule;
