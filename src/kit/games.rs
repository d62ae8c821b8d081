//! The games that the Perl self-check types as both humans.
//!
//! A line has fields with `|` between. A board is its 64 squares from the top left.
//!
//! | it starts | the other fields |
//! |---|---|
//! | `game` | none: a game starts here |
//! | `turn` | what is typed; the board after it; the [letters](super::blame) for the typed square, for one that flips, and for any other; the letter for ending the game here; why the board is right, a line to a field |
//! | `like` | a wrong board after that turn; a classic mistake that goes wrong first there, with that board |
//! | `end` | the verdict; the letters for not ending, and for a wrong verdict |
//! | `words` and a letter or a name | the fault that it stands for |
//! | `seconds`; `free` | how long a turn may take; a check that the rubric hides, or `playground` if the kit has none |

use super::order::{Cases, Order};
use super::{blame, computer};
use crate::game::{Game, Passing, Turn};
use crate::grade::assignment::Check;
use crate::grade::examine::reversi::games::fixed;
use crate::grade::examine::reversi::mistakes::{WrongRule, of_rules};
use crate::grade::findings::{GameRequirement, Topic};
use crate::grade::report::words::games::broken;
use crate::picture::calls::why_move;
use crate::reversi::{Cell, symbol, text::verdict, turn};
use crate::{State, init};

/// Beside those of `blame`. The self-check asks for the longer names itself.
const FAULTS: [(&str, GameRequirement); 15] = [
    ("A", GameRequirement::RefusesOccupied),
    ("B", GameRequirement::RefusesOffBoard),
    ("C", GameRequirement::RefusesIdleMove),
    ("D", GameRequirement::PlaysToEnd),
    ("E", GameRequirement::PassesApartGoOn),
    ("F", GameRequirement::TwoPassesEnd),
    ("G", GameRequirement::FullBoardEnds),
    ("H", GameRequirement::Winner),
    ("I", GameRequirement::Draw),
    ("start", GameRequirement::FirstBoard),
    ("counts", GameRequirement::Counts),
    ("announcement", GameRequirement::Announcements),
    ("invalid", GameRequirement::ComputerMovesValidly),
    ("version", GameRequirement::EitherVersion),
    ("mobility", GameRequirement::LeastMobility),
];

fn letter(requirement: GameRequirement) -> &'static str {
    FAULTS.iter().find(|fault| fault.1 == requirement).map_or("?", |fault| fault.0)
}

pub fn of_console(order: &Order) -> Cases {
    let hides = |check: Check| order.rubric.hides(check);
    let mut typed = fixed();
    typed.sort_by_key(Vec::len);
    if order.only_required {
        typed = vec![
            [(4, 5), (5, 3), (-1, -1), (-1, -1)].map(|(row, column)| Cell::new(row, column)).into(),
        ];
    }
    // One valid move comes first, since a pass shows nothing of whether a move is read at all.
    typed.insert(0, vec![Cell::new(2, 3)]);

    // It goes by the clock, which a busy machine slows.
    let mut lines = format!("seconds|{}\n", (2.0 * order.rubric.limits.step_seconds()).ceil());
    let free = [Check::Printing, Check::Ending].into_iter().filter(|&check| hides(check));
    lines.extend(free.map(|check| format!("free|{check}\n")));
    lines.extend((!order.has_playground).then_some("free|playground\n"));
    lines.extend(FAULTS.map(|(name, fault)| format!("words {name}|{}\n", broken(fault))));
    lines += &blame::words();

    let mut checks = Vec::new();
    if !hides(Check::Rules) {
        let mut mistakes = of_rules();
        lines.extend(typed.iter().map(|cells| game(cells, &mut mistakes, &hides)));
        checks.extend([Check::Rules, Check::Passing, Check::Ending, Check::Printing]);
    }
    if !hides(Check::Computer) && !order.only_required {
        lines += &computer::lines();
        checks.push(Check::Computer);
    }
    checks.retain(|&check| !hides(check));
    Cases { lines, checks }
}

/// If passing is hidden, the game is followed only as far as its first pass. `mistakes` are those
/// that no earlier turn has shown.
fn game(cells: &[Cell], mistakes: &mut Vec<WrongRule>, hides: &dyn Fn(Check) -> bool) -> String {
    let (mut game, mut lines) = (Game::new(Passing::AtWill), String::new());
    // The state of a program that asks the same player again after an invalid move, until it shows.
    let mut asking_again = Some(init());
    for &cell in cells {
        let Ok(next) = turn(&game, cell) else { break };
        if hides(Check::Passing) && next.last_turn() == Some(Turn::Pass) {
            break;
        }
        lines += &turn_line(&game, cell, &next);
        let is_wrong = |state: &State| !state.pieces().eq(next.state().pieces());
        let like = |state: &State, says: &str| format!("like|{}|{says}\n", computer::board(state));

        asking_again = asking_again.map(|state| played_if_valid(state, cell));
        if let Some(state) = asking_again.take_if(|state| is_wrong(state)) {
            lines += &like(&state, broken(GameRequirement::PassHandsOver));
        }
        for mistake in std::mem::take(mistakes) {
            let state = (mistake.after)(game.state(), cell);
            if is_wrong(&state) {
                lines += &like(&state, &mistake.says);
            } else {
                mistakes.push(mistake);
            }
        }
        game = next;
    }
    if game.is_over() && !hides(Check::Ending) {
        lines += &end_line(&game);
    }
    if lines.is_empty() { lines } else { format!("game\n{lines}") }
}

fn played_if_valid(state: State, cell: Cell) -> State {
    let next = Game::starting_at(state.clone(), Passing::AtWill).play(cell.position());
    next.map_or(state, |game| game.state().clone())
}

fn turn_line(game: &Game, cell: Cell, next: &Game) -> String {
    let (at, state) = (cell.position(), game.state());
    let invalid = match Topic::of_move(state, cell) {
        Topic::OffBoard => Some((GameRequirement::RefusesOffBoard, "is off the board")),
        Topic::Occupied => Some((GameRequirement::RefusesOccupied, "is occupied")),
        Topic::NoFlip => Some((GameRequirement::RefusesIdleMove, "flips nothing")),
        _ => None,
    };
    let player = state.player();
    let typed = format!("{player} ({}) types `{} {}`", symbol(player), cell.row, cell.column);
    let (letters, mut why) = match invalid {
        Some((fault, is)) => {
            (letter(fault).repeat(3), vec![format!("{typed}, which {is}, and so is a pass.")])
        }
        None => (blame::letters_of_a_move(), vec![typed + "."]),
    };
    if game.last_turn().is_none() {
        why.push("A move is its row, a space and its column, all on one line.".to_owned());
    }
    if crate::emptysquare(at, state) {
        why.extend(why_move(at, state));
    }
    let is_another_pass = invalid.is_some() && game.turns().contains(&Turn::Pass);
    let early = if is_another_pass {
        GameRequirement::PassesApartGoOn
    } else {
        GameRequirement::PlaysToEnd
    };
    let (board, why) = (computer::board(next.state()), blame::as_fields(&why));
    format!("turn|{} {}|{board}|{letters}|{}|{why}\n", cell.row, cell.column, letter(early))
}

fn end_line(game: &Game) -> String {
    use GameRequirement::*;
    let ends = if game.state().pieces().count() == 64 { FullBoardEnds } else { TwoPassesEnd };
    let names = if game.score().winner().is_some() { Winner } else { Draw };
    format!("end|{}|{}|{}\n", verdict(game.score()), letter(ends), letter(names))
}
