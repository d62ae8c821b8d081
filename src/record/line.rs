//! A line of a list that is to be played, and the game that some such lines make.

use super::entry::{Fault, Record, not_a_square};
use super::row::{Number, Row};
use crate::State;
use crate::game::{Game, Passing};

/// What lies between a line and the one above, from the weakest to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Separator {
    #[default]
    None,
    /// A blank line or a comment.
    Blank,
    Title,
    /// A game surely ends here.
    End,
}

/// It has a position, or moves, or only a fault.
#[derive(Clone, Default)]
pub struct Line {
    pub number: usize,
    pub above: Separator,
    pub position: Option<State>,
    pub row: Row,
    /// What is wrong after its moves, whatever the board is.
    pub fault: Option<Fault>,
}

impl Line {
    pub fn of_row(number: usize, row: Row) -> Line {
        let bad_word = row.bad_word.as_ref().or(row.doubtful_word.as_ref());
        let fault = bad_word.map(|word| not_a_square(number, word));
        Line { number, row, fault, ..Line::default() }
    }

    pub fn unreadable(number: usize, cause: impl std::fmt::Display) -> Line {
        let fault = Some(Fault::Unreadable(format!("line {number}: {cause}")));
        Line { number, fault, ..Line::default() }
    }

    /// Has it moves, and are they a legal game by themselves?
    pub fn is_game(&self) -> bool {
        !self.row.turns.is_empty() && play(std::slice::from_ref(self)).1 == 1
    }

    /// Does it number its moves, and not from 1?
    pub fn continues_numbering(&self) -> bool {
        self.row.move_number().is_some_and(|first| first.value > 1 || first.place > 0)
    }
}

/// The lines as one game, and how many of them come before its fault. It stops at an `End`.
pub fn play(lines: &[Line]) -> (Record, usize) {
    let mut record = Record::new(lines.first().map(|first| first.number));
    for (n, line) in lines.iter().enumerate() {
        if n > 0 && line.above == Separator::End {
            return (record, n);
        }
        if let Some(position) = &line.position {
            record.game = Game::starting_at(position.clone(), Passing::WhenBlocked);
        }
        if record.game.last_turn().is_none() && !line.row.name.is_empty() {
            record.tags = vec![("Name".to_owned(), line.row.name.clone())];
        }
        let stray = lines[..n].last().and_then(|above| number_for_a_move(&line.row, &above.row));
        let good = stray.map_or(usize::MAX, |number| number.place);
        line.row.turns.iter().take(good).for_each(|&turn| record.take(turn, None));
        if let Some(number) = stray.filter(|_| !record.game.is_over()) {
            record.fail(not_a_square(line.number, &number.value.to_string()));
        }
        if let Some(fault) = &line.fault {
            record.fail(fault.clone());
        }
        if record.fault.is_some() {
            return (record, n);
        }
    }
    (record, lines.len())
}

/// On a score sheet: a number that stands where the row above has a move.
fn number_for_a_move(row: &Row, above: &Row) -> Option<Number> {
    let lacks_a_move = above.is_short() && row.turns.len() + 1 == above.turns.len();
    if !lacks_a_move || row.numbers.len() != above.numbers.len() + 1 {
        return None;
    }
    let places_above = above.numbers.iter().map(|number| Some(number.place)).chain([None]);
    let mut pairs = row.numbers.iter().zip(places_above);
    pairs.find(|(number, place)| Some(number.place) != *place).map(|(number, _)| *number)
}
