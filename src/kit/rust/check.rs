//! Checks src/lib.rs. Run `cargo test`. You need not read or change this file.

use std::io::Write;
use std::panic::catch_unwind;

use othello::*;

/// Each line has a call, the pieces on its board, and the right answer.
const CASES: &str = include_str!("cases.txt");

fn mark(color: i32) -> char {
    match color {
        -1 => '*',
        1 => 'O',
        _ => '?',
    }
}

/// The player's mark, then each square's from the top left. `!` follows if a piece has no place.
fn marks((player, pieces): &State) -> String {
    let square = |n: i32| pieces.iter().find(|piece| piece.0 == (n % 8 + 1, 8 - n / 8));
    let grid = String::from_iter((0..64).map(|n| square(n).map_or('.', |piece| mark(piece.1))));
    let is_whole = 64 - grid.matches('.').count() == pieces.len();
    format!("{}{grid}{}", mark(*player), if is_whole { "" } else { "!" })
}

/// The same for a printed board, whose spacing, labels and letter case are free.
fn read_board(text: &str) -> String {
    let upper = text.to_uppercase();
    let marks_in = |line: &str| String::from_iter(line.matches(['.', '*', 'O']));
    let (rows, others): (Vec<&str>, Vec<&str>) =
        upper.split(['\n', ':']).partition(|line| marks_in(line).len() == 8);
    let words = others.iter().flat_map(|line| line.split(|c: char| !c.is_alphabetic() && c != '*'));
    let mut sides = words.filter(|word| ["*", "O", "BLACK", "WHITE"].contains(word));
    match sides.next().filter(|_| rows.len() == 8) {
        Some("*" | "BLACK") => format!("*{}", marks_in(&rows.concat())),
        Some(_) => format!("O{}", marks_in(&rows.concat())),
        None => format!("this:\n{text}"),
    }
}

fn is_board(text: &str) -> bool {
    text.len() >= 65 && text.chars().all(|c| ".*O?!".contains(c))
}

fn side_by_side(boards: &[(&str, &str)]) -> String {
    let row = |n: usize, (title, board): &(&str, &str)| match n {
        0 => format!("  {title}"),
        1 => format!("  {} to move", &board[..1]),
        10 => "  1 2 3 4 5 6 7 8".to_owned(),
        _ => format!("{}{}", 10 - n, board[8 * n - 15..][..8].replace("", " ")),
    };
    let line = |n: usize| {
        let drawn = boards.iter().filter(|(_, board)| is_board(board));
        String::from_iter(drawn.map(|board| format!("{:22}", row(n, board)))).trim_end().to_owned()
    };
    Vec::from_iter((0..11).map(line)).join("\n")
}

/// `cargo test` holds back what `print!` writes, and this must be seen even if a call never ends.
fn progress(text: &str) {
    let _ = write!(std::io::stderr(), "\r{text:79.79}\r");
}

/// The first case of a function that is answered wrongly, explained.
fn first_failure(name: &str) -> Option<String> {
    let numbers = |text: &str| Vec::from_iter(text.split(' ').flat_map(str::parse::<i32>));
    for line in CASES.lines().filter(|line| line.split(' ').next() == Some(name)) {
        let parts = Vec::from_iter(line.split('|'));
        let (n, pieces, expected) = (numbers(parts[0]), numbers(parts[1]), parts[2]);
        let s: State = (n[4], pieces.chunks(3).map(|one| ((one[0], one[1]), one[2])).collect());
        let (p, d, state) = ((n[0], n[1]), (n[2], n[3]), format!("&({}, vec!{:?})", s.0, s.1));
        let call = match name {
            "legalpos" => format!("legalpos({p:?})"),
            "flanks" => format!("flanks({p:?}, {state}, {d:?})"),
            "move" => format!("r#move({p:?}, {state})"),
            "show" => format!("show({state})"),
            _ => format!("{name}({p:?}, {state})"),
        };
        progress(&call);
        let got = catch_unwind(|| match name {
            "legalpos" => legalpos(p).to_string(),
            "color" => color(p, &s).to_string(),
            "emptysquare" => emptysquare(p, &s).to_string(),
            "flanks" => flanks(p, &s, d).to_string(),
            "move" => marks(&r#move(p, &s)),
            _ => read_board(&show(&s)),
        });
        let got = got.unwrap_or_else(|_| "a panic".to_owned());
        if got != expected {
            let words = match (is_board(expected), is_board(&got)) {
                (_, true) if got.ends_with('!') => "Yours has a piece twice, or off the board.".into(),
                (_, true) => String::new(),
                (true, false) => format!("yours gives {got}"),
                (false, false) => format!("expected {expected}, but yours gives {got}"),
            };
            let given = if name == "legalpos" { String::new() } else { marks(&s) };
            let boards = side_by_side(&[("given", &given), ("expected", expected), ("yours", &got)]);
            return Some(format!("    {call}\n    {words}\n{}", boards.trim_end()));
        }
    }
    None
}

/// It is one test, so that the functions are checked in order.
#[test]
fn the_six_functions() {
    let (mut passed, mut failed) = (0, 0);
    for name in ["legalpos", "color", "emptysquare", "flanks", "move", "show"] {
        if CASES.lines().any(|line| line.starts_with(name)) {
            let failure = first_failure(name);
            progress("");
            *if failure.is_none() { &mut passed } else { &mut failed } += 1;
            println!("{}", failure.map_or(format!("ok   {name}"), |why| format!("FAIL {name}\n{why}")));
        }
    }
    assert!(failed == 0, "{passed} passed, {failed} failed");
}

/// The handout's required test cases. The boards that they should give are in tests/snapshots.
#[test]
fn required_cases() {
    let init = (-1, vec![((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)]);
    let next1 = r#move((3, 5), &init);
    let next2 = r#move((3, 6), &next1);
    let next3 = r#move((5, 3), &next2);
    let [one, two, three] = [next1, next2, next3].map(|state| marks(&state));
    insta::assert_snapshot!(side_by_side(&[("next1", &one), ("next2", &two), ("next3", &three)]));
}
