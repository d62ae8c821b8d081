//! Which requirement a wrong answer breaks, worked out for each case when the kit is made.
//!
//! An answer is a row of characters, and each has a letter that stands for a requirement. A
//! self-check has only to compare the characters, and look up the first letter of those that differ.

use crate::call::Call;
use crate::game::flips;
use crate::state::squares;
use crate::testing::requirements::{Broken, End, How, Line, Requirement};
use crate::{color, legalpos};

/// How a self-check marks a square that has two pieces. It is also the letter for that fault.
pub const DOUBLED: char = '2';

/// In the order in which the grader judges them. Each is true of a single wrong answer.
const FAULTS: [(Requirement, How); 14] = [
    (Requirement::EverySquare, How::AsNamed),
    (Requirement::Pieces, How::AsNamed),
    (Requirement::EmptySquares, How::AsNamed),
    (Requirement::OffBoard, How::AsNamed),
    (Requirement::Turn, How::AsNamed),
    (Requirement::NewPiece, How::AsNamed),
    (Requirement::WholeRuns, How::Miscounts),
    (Requirement::WholeRuns, How::AsNamed),
    (Requirement::OpenAtEdge, How::Otherwise),
    (Requirement::OpenAtGap, How::Otherwise),
    (Requirement::OtherSquares, How::AsNamed),
    (Requirement::DrawsEachSquare, How::AsNamed),
    (Requirement::NamesPlayer, How::Otherwise),
    (Requirement::Other, How::AsNamed),
];

fn letter(requirement: Requirement, how: How) -> char {
    let mut lettered = FAULTS.into_iter().zip('a'..);
    lettered.find(|(fault, _)| *fault == (requirement, how.clone())).map_or('?', |found| found.1)
}

/// A line for each letter, with the grader's words for it.
pub fn words() -> String {
    let doubled = (DOUBLED, (Requirement::OtherSquares, How::Doubles));
    let line = |(letter, (requirement, how))| {
        let words = match (requirement, &how) {
            // The grader's words for these need more than one answer to be known to be true.
            (Requirement::WholeRuns, How::AsNamed) => "does not flip every outflanked piece".into(),
            (Requirement::NamesPlayer, _) => "does not name the player to move".into(),
            (Requirement::Other, _) => "is wrong where there is no run to count".into(),
            (_, How::Doubles) => format!("{}, drawn as {DOUBLED}", Broken { requirement, how }),
            _ => Broken { requirement, how }.to_string(),
        };
        format!("words {letter}|{words}\n")
    };
    ('a'..).zip(FAULTS).chain([doubled]).map(line).collect()
}

/// One letter for a number or a truth. For a board, one for the player and one for each square.
pub fn letters(call: &Call) -> String {
    use Requirement::*;
    let named = |requirement| letter(requirement, How::AsNamed);
    match *call {
        Call::LegalPos(_) | Call::EmptySquare(..) => named(EverySquare).into(),
        Call::Color(at, _) if !legalpos(at) => named(OffBoard).into(),
        Call::Color(at, ref state) => {
            named(color(at, state).map_or(EmptySquares, |_| Pieces)).into()
        }
        Call::Flanks(at, ref state, direction) => {
            let line = Line::new(at, state, direction);
            match line.end {
                _ if line.run.is_empty() => named(Other),
                End::OwnPiece => letter(WholeRuns, How::Miscounts),
                End::Edge => letter(OpenAtEdge, How::Otherwise),
                End::Gap => letter(OpenAtGap, How::Otherwise),
            }
            .into()
        }
        Call::Move(at, ref state) => {
            let flipped = flips(at, state);
            let of_square = |square| match square {
                _ if square == at => named(NewPiece),
                _ if flipped.contains(&square) => named(WholeRuns),
                _ => named(OtherSquares),
            };
            [named(Turn)].into_iter().chain(squares().map(of_square)).collect()
        }
        Call::Show(_) => {
            let grid = squares().map(|_| named(DrawsEachSquare));
            [letter(NamesPlayer, How::Otherwise)].into_iter().chain(grid).collect()
        }
    }
}

/// The letters for the square that is played, for one that flips, and for any other.
pub fn letters_of_a_move() -> String {
    use Requirement::*;
    String::from_iter([NewPiece, WholeRuns, OtherSquares].map(|one| letter(one, How::AsNamed)))
}

/// The reasons for an answer, as fields of a line that are each short enough for a terminal.
pub fn as_fields(sentences: &[String]) -> String {
    Vec::from_iter(sentences.iter().flat_map(|sentence| textwrap::wrap(sentence, 75))).join("|")
}
