//! You play Black against your own `choose`. Run `cargo test --test play`. You need not read or change this file.

use othello::{choose, emptysquare, flanks, r#move, show};

type Position = (i32, i32);
type State = (i32, Vec<(Position, i32)>);

fn legal_moves(state: &State) -> Vec<Position> {
    let steps = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
    let is_legal = |&at: &Position| emptysquare(at, state) && steps.iter().any(|&step| flanks(at, state, step) > 0);
    (0..64).map(|n| (n / 8 + 1, n % 8 + 1)).filter(is_legal).collect()
}

fn your_move(legal: &[Position]) -> Option<Position> {
    loop {
        let names = Vec::from_iter(legal.iter().map(|(x, y)| format!("({x},{y})")));
        println!("Your move, as x y, or q to stop. Legal: {}", names.join(" "));
        let line = std::io::stdin().lines().next()?.ok().filter(|line| line.trim() != "q")?;
        let digits = String::from_iter(line.matches(char::is_numeric));
        if let Some(&at) = legal.iter().find(|(x, y)| format!("{x}{y}") == digits) {
            return Some(at);
        }
    }
}

fn its_move(state: &State, legal: &[Position]) -> Option<Position> {
    let (x, y) = choose(state);
    let is_legal = legal.contains(&(x, y));
    println!("choose plays ({x},{y}){}", if is_legal { "." } else { ", which is not legal." });
    is_legal.then_some((x, y))
}

fn main() {
    let mut state = (-1, vec![((4, 4), -1), ((4, 5), 1), ((5, 4), 1), ((5, 5), -1)]);
    loop {
        let (legal, passed) = (legal_moves(&state), (-state.0, state.1.clone()));
        if !legal.is_empty() {
            println!("{}", show(&state));
            match if state.0 == -1 { your_move(&legal) } else { its_move(&state, &legal) } {
                Some(at) => state = r#move(at, &state),
                None => return,
            }
        } else if !legal_moves(&passed).is_empty() {
            println!("{} must pass.", if state.0 == -1 { "You" } else { "choose" });
            state = passed;
        } else {
            let discs = |side: i32| state.1.iter().filter(|piece| piece.1 == side).count();
            println!("{}\nThe game is over: you have {}, and choose has {}.", show(&state), discs(-1), discs(1));
            return;
        }
    }
}
