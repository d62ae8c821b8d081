//! A position as a test case, in each kit's language.

use super::scene::Shown;
use crate::call::ml::{int, pair};
use crate::game::{Game, Passing, Turn};
use crate::picture::{Axes, Diagram};
use crate::playground::language::Language;
use crate::reversi::{Cell, symbol};
use crate::{DIRECTIONS, State, color, emptysquare, flanks, r#move};

/// How a language writes a test of the six functions. A word in capitals stands for a value.
struct Spelling {
    state: &'static str,
    between_pieces: &'static str,
    flanks: &'static str,
    show_move: &'static str,
    show: &'static str,
    comment: (&'static str, &'static str),
}

const SML: Spelling = Spelling {
    state: "val s = (PLAYER, [PIECES]);",
    between_pieces: ", ",
    flanks: "val COUNT = flanks(AT, s, DIRECTION);",
    show_move: "show(move(AT, s));",
    show: "show(s);",
    comment: ("(* ", " *)"),
};

const PYTHON: Spelling = Spelling {
    state: "s = (PLAYER, [PIECES])",
    between_pieces: ", ",
    flanks: "assert flanks(AT, s, DIRECTION) == COUNT",
    show_move: "print(show(move(AT, s)))",
    show: "print(show(s))",
    comment: ("# ", ""),
};

const RUST: Spelling = Spelling {
    state: "let s = (PLAYER, vec![PIECES]);",
    between_pieces: ", ",
    flanks: "assert_eq!(flanks(AT, &s, DIRECTION), COUNT);",
    show_move: "println!(\"{}\", show(&r#move(AT, &s)));",
    show: "println!(\"{}\", show(&s));",
    comment: ("// ", ""),
};

const OCAML: Spelling = Spelling {
    state: "let s = (PLAYER, [PIECES]);;",
    between_pieces: "; ",
    flanks: "assert (flanks AT s DIRECTION = COUNT);;",
    show_move: "print_string (show (move AT s));;",
    show: "print_string (show s);;",
    comment: ("(* ", " *)"),
};

/// If an empty square is pointed at, the case is a move there. It ends with the board to expect.
pub fn of(shown: &Shown, language: Language) -> String {
    let spelling = match language {
        Language::Perl => return of_console(shown),
        Language::Sml => SML,
        Language::Python => PYTHON,
        Language::Rust => RUST,
        Language::Ocaml => OCAML,
    };
    let (state, at) = (&shown.state, shown.square.filter(|&at| emptysquare(at, &shown.state)));
    let pieces = state.pieces().map(|(at, color)| format!("({},{})", pair(at), int(color as i32)));
    let pieces = Vec::from_iter(pieces);
    // Poly/ML's prompt and most editors prefer short lines.
    let rows = Vec::from_iter(pieces.chunks(6).map(|row| row.join(spelling.between_pieces)));
    let pieces = rows.join(&format!("{}\n    ", spelling.between_pieces.trim_end()));
    let player = int(state.player() as i32);
    let mut lines = vec![spelling.state.replace("PLAYER", &player).replace("PIECES", &pieces)];
    match at {
        None => lines.push(spelling.show.to_owned()),
        Some(at) => {
            lines.extend(DIRECTIONS.map(|direction| {
                let count = flanks(at, state, direction).to_string();
                let line = spelling.flanks.replace("COUNT", &count).replace("AT", &pair(at));
                line.replace("DIRECTION", &pair(direction))
            }));
            lines.push(spelling.show_move.replace("AT", &pair(at)));
        }
    }
    let expected = at.and_then(|at| r#move(at, state).ok()).unwrap_or(state.clone());
    language.respelt(&lines.join("\n"))
        + "\n"
        + &commented(&crate::show(&expected), spelling.comment)
}

fn commented(board: &str, (opening, closing): (&str, &str)) -> String {
    let lines = ["It should show:"].into_iter().chain(board.lines());
    lines.map(|line| format!("{opening}{line}{closing}\n")).collect()
}

/// The moves to type if a game reaches the position, and otherwise its board as data.
fn of_console(Shown { state, square, console_game, .. }: &Shown) -> String {
    let start = Game::starting_at(state.clone(), Passing::AtWill);
    let game = console_game.as_ref().unwrap_or(&start);
    let last = square.filter(|_| !game.is_over()).map(Cell::at);
    let setting_up = match console_game {
        Some(game) => shell_line(game, last),
        None => as_perl_data(state, last),
    };
    let after = last.and_then(|cell| crate::reversi::turn(game, cell).ok());
    let board = Diagram::new(after.as_ref().unwrap_or(game).state()).axes(Axes::Console);
    setting_up + &commented(&board.to_string(), ("# ", ""))
}

fn shell_line(game: &Game, last: Option<Cell>) -> String {
    let cell = |turn: Turn| turn.position().map_or(Cell::PASS, Cell::at);
    let cells = game.turns().into_iter().map(cell).chain(last);
    let moves = String::from_iter(cells.map(|Cell { row, column }| format!(" '{row} {column}'")));
    format!("(printf '%s\\n' 2 2{moves}; cat) | perl -I. reversi.pl\n")
}

fn as_perl_data(state: &State, last: Option<Cell>) -> String {
    let mark = |row, column| color(Cell::new(row, column).position(), state).map_or('.', symbol);
    let row = |row| {
        let marks = String::from_iter((0..8).map(|column| format!(" {}", mark(row, column))));
        format!("    [qw({marks} )],\n")
    };
    let rows = String::from_iter((0..8).map(row));
    let last = last.map(|Cell { row, column }| format!("my @move = ( {row}, {column} );\n"));
    format!(
        "my $board = [\n{rows}];\nmy $turn = '{}';\n{}# No moves are known to reach this board, so \
         hand these to your own subroutines.\n",
        symbol(state.player()),
        last.unwrap_or_default()
    )
}
