//! Asks an engine about single boards: its legal moves, whether it must pass, the end and the winner.

use std::collections::HashSet;

use super::report::RuleReport;
use super::rule::Rule;
use crate::fast::{Board, Squares};
use crate::game::{Game, Passing};
use crate::state::squares;
use crate::testing::cases::Suite;
use crate::testing::evidence::{Evidence, Panel, listed};
use crate::testing::feedback::Feedback;
use crate::testing::reply::{Failure, LONGEST_LIST};
use crate::{Color, Position, State, legalpos};

/// An answer about a board.
#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    /// Sorted, with any repeats kept.
    Moves(Vec<Position>),
    Truth(bool),
    Winner(Option<Color>),
}

impl Said {
    pub fn moves(moves: impl IntoIterator<Item = Position>) -> Said {
        let mut moves = Vec::from_iter(moves.into_iter().take(LONGEST_LIST));
        moves.sort_unstable();
        Said::Moves(moves)
    }

    fn words(&self) -> String {
        match self {
            Said::Moves(moves) if moves.is_empty() => "no move".to_owned(),
            Said::Moves(moves) if moves.len() > 12 => format!("{} moves", moves.len()),
            Said::Moves(moves) => listed(moves.iter().map(|(x, y)| format!("({x},{y})"))),
            Said::Truth(truth) => truth.to_string(),
            Said::Winner(winner) => winner.map_or("a draw".to_owned(), |color| color.to_string()),
        }
    }
}

pub type Asker<'a> = Box<dyn Fn(&State) -> Result<Said, Failure> + 'a>;

/// `None` where engines may differ, and so are not asked.
fn right_answer(rule: Rule, board: Board) -> Option<Said> {
    let is_over = board.is_finished();
    match rule {
        Rule::LegalMoves => Some(Said::moves(board.moves())),
        Rule::MustPass => (!is_over).then(|| Said::Truth(board.moves().is_empty())),
        Rule::IsOver => Some(Said::Truth(is_over)),
        Rule::Winner => is_over.then(|| Said::Winner(board.leader())),
        Rule::Game => None,
    }
}

/// A board on which the engine is wrong.
struct Wrong {
    board: Board,
    right: Said,
    given: Result<Said, Failure>,
}

/// `spell` writes the call on a state, in the caller's language.
pub fn on_boards(
    rule: Rule,
    ask: &Asker,
    boards: &[Board],
    spell: impl Fn(&State) -> String,
) -> RuleReport {
    let wrong_on = |board: Board| {
        let right = right_answer(rule, board)?;
        let given = ask(&board.into());
        (given.as_ref() != Ok(&right)).then_some(Wrong { board, right, given })
    };
    let Some(mut wrong) = boards.iter().copied().find_map(wrong_on) else {
        return RuleReport { rule, failure: None };
    };
    while let Some(smaller) = with_one_piece_less(wrong.board).find_map(wrong_on) {
        wrong = smaller;
    }
    let state = State::from(wrong.board);
    let feedback = feedback(rule, &wrong, &spell(&state));
    RuleReport { rule, failure: Some((Game::starting_at(state, Passing::WhenBlocked), feedback)) }
}

/// The boards of the six functions' cases and of some games, for each player, with the emptiest first.
pub fn telling_boards(suite: &Suite, games: &[Game]) -> Vec<Board> {
    let of_cases = suite.calls().filter_map(|call| call.state().map(Board::from));
    let of_games = games.iter().flat_map(Game::history).map(Game::board);
    let mut seen = HashSet::new();
    let all = of_cases.chain(of_games).flat_map(|board| [board, board.pass()]);
    let mut boards = Vec::from_iter(all.filter(|&board| seen.insert(board)));
    boards.sort_by_key(|board| (!board.empty_squares()).len());
    boards
}

/// Never a bare board, because no game has one.
fn with_one_piece_less(board: Board) -> impl Iterator<Item = Board> {
    let (black, white) = board.to_bits();
    let pieces = !board.empty_squares();
    pieces.filter(move |_| pieces.len() > 1).filter_map(move |at| {
        let kept = !Squares::from_iter([at]).bits();
        Board::from_bits(board.player(), black & kept, white & kept).ok()
    })
}

fn feedback(rule: Rule, Wrong { board, right, given }: &Wrong, call: &str) -> Feedback {
    let (fault, outcome) = match given {
        Ok(given) => (fault(rule, *board, given), format!("gives {}", given.words())),
        Err(failure) => ("gives no answer", failure.to_string()),
    };
    let marked = match (right, given) {
        (Said::Moves(right), Ok(Said::Moves(given))) => {
            let times = |moves: &[Position], at| moves.iter().filter(|&&one| one == at).count();
            squares().filter(|&at| times(right, at) != times(given, at)).collect()
        }
        _ => Vec::new(),
    };
    let evidence = vec![
        Evidence::note(format!(
            "Smallest failing case: the right answer is {}; yours {outcome}.",
            right.words()
        )),
        Evidence::Boards { panels: vec![Panel::asked_about(&(*board).into(), marked)] },
        Evidence::code("The call", call),
    ];
    Feedback { evidence, ..Feedback::saying(fault) }
}

/// What is wrong with a wrong answer, in words that follow the rule's name.
fn fault(rule: Rule, board: Board, given: &Said) -> &'static str {
    match (rule, given) {
        (_, Said::Moves(moves)) => {
            let offered = Squares::from_iter(moves.iter().copied());
            if !moves.iter().all(|&at| legalpos(at)) {
                "offers a position that is off the board"
            } else if !(offered - board.empty_squares()).is_empty() {
                "offers an occupied square"
            } else if !(offered - board.moves()).is_empty() {
                "offers a move that flips nothing"
            } else if offered != board.moves() {
                "misses a legal move"
            } else {
                "offers a move more than once"
            }
        }
        (Rule::MustPass, Said::Truth(true)) => "passes although the player has a legal move",
        (Rule::MustPass, _) => "does not pass although the player has no legal move",
        (_, Said::Truth(true)) if board.moves().is_empty() => {
            "ends the game although the other player can still move"
        }
        (_, Said::Truth(true)) => "ends the game although the player has a legal move",
        (_, Said::Truth(false)) => "goes on although neither player can move",
        (_, Said::Winner(None)) => "calls it a draw although one side has more discs",
        (_, Said::Winner(_)) if board.leader().is_none() => "names a winner of a draw",
        (_, Said::Winner(_)) => "names the side with fewer discs",
    }
}
