//! Says how a requirement is broken.

use std::fmt;

use crate::picture::heading;
use crate::testing::evidence::listed;
use crate::testing::requirements::{Broken, How, Requirement};

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Requirement::*;
        let is_wrong = if self.how == How::NoAnswer { "gives no answer" } else { "is wrong" };
        let ways = |directions: &[_]| listed(directions.iter().copied().map(heading));
        let words: &str = match (self.requirement, &self.how) {
            (DoesSomeWork, How::NoAnswer) => "never gives an answer that can be used",
            (DoesSomeWork, How::Otherwise) => {
                "never places a piece, flips one or hands over the turn"
            }
            (DoesSomeWork, _) => "gives the same answer to every call",
            (EverySquare, _) => &format!("{is_wrong} on some squares"),
            (Pieces, _) => &format!("{is_wrong} on squares that have a piece"),
            (EmptySquares, _) => &format!("{is_wrong} on empty squares"),
            (OffBoard, _) => &format!("{is_wrong} off the board"),
            (FindsRuns, How::FlipsNothing) => "flips nothing",
            (FindsRuns, How::AsNamed) => "misses every outflanked run",
            (FindsRuns, _) => "misses nearly every outflanked run",
            (_, How::Misses(directions)) if directions.len() > 2 => {
                &format!("never looks in {} of the 8 directions", directions.len())
            }
            (_, How::Misses(directions)) => &format!("never looks {}", ways(directions)),
            (_, How::WrongTowards(directions)) if directions.len() > 2 => {
                &format!("is wrong in {} of the 8 directions", directions.len())
            }
            (_, How::WrongTowards(directions)) => {
                &format!("is wrong on runs that go {}", ways(directions))
            }
            (_, How::For(player)) => &format!("is wrong when {player} moves"),
            (WholeRuns, How::Miscounts) => "miscounts a closed run",
            (WholeRuns, How::MissesSome) => "misses some outflanked runs",
            (WholeRuns, How::NoAnswer) => "gives no answer for some closed runs",
            (OneDirection | SeveralDirections | BothPlayers | WholeRuns, _) => {
                "flips only some of the outflanked pieces"
            }
            (StopsAtEnd, How::PastGap) => "goes on past an empty square",
            (StopsAtEnd, _) => "goes on past the player's own piece",
            (OpenAtEdge, How::AsNamed) => "counts a run that reaches the edge",
            (OpenAtEdge, _) => &format!("{is_wrong} for a run that reaches the edge"),
            (OpenAtGap, How::AsNamed) => "counts a run that ends at an empty square",
            (OpenAtGap, _) => &format!("{is_wrong} for a run that ends at an empty square"),
            (Turn, _) => "does not hand over the turn",
            (NewPiece, _) => "does not place the player's piece",
            (OtherSquares, How::Doubles) => "puts two pieces on one square",
            (OtherSquares, _) => "changes a square that it should leave",
            (Grid, How::Unchanged) => "draws the same board whatever the pieces are",
            (Grid, _) => "shows nothing that can be read as a board",
            (Orientation, _) => "mirrors or turns the board",
            (Colors, _) => "exchanges the two colours",
            (DrawsEachSquare, _) => "does not draw each square in its place",
            (NamesPlayer, How::NoAnswer) => "does not say whose turn it is",
            (NamesPlayer, _) => "names the wrong player",
            (Other, How::PlaysOnOccupied) => "does not refuse an occupied square",
            (Other, How::PlaysIdly) => "allows a move that flips nothing",
            (Other, How::Often(wrong, all)) => &format!("is wrong in {wrong} of {all} cases"),
            (Other, How::OftenSilent(wrong, all)) => {
                &format!("gives no answer in {wrong} of {all} cases")
            }
            (Other, _) => "is wrong in another way",
        };
        f.write_str(words)
    }
}
