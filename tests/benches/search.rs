//! The search, on one thread, beside `magpie` and `gtp-rhino`.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use magpie::othello::{Board, Stone};

use crate::{outflank, race, succeed};

/// As ours does, it counts the last ply without playing it.
fn magpie_perft(board: &Board, stone: Stone, depth: u32) -> u64 {
    let moves = board.moves_for(stone);
    match depth {
        1 => u64::from(moves.count_set().max(1)),
        _ if moves.is_empty() && board.moves_for(stone.flip()).is_empty() => 1,
        _ if moves.is_empty() => magpie_perft(board, stone.flip(), depth - 1),
        _ => (moves.hot_bits())
            .map(|position| {
                let mut next = board.clone();
                next.play(stone, position);
                magpie_perft(&next, stone.flip(), depth - 1)
            })
            .sum(),
    }
}

pub fn perft() {
    const COUNT: u64 = 212_258_800;
    let (ours, magpie) = race(
        5,
        || assert_eq!(outflank::search::perft(&outflank::init(), black_box(11)), COUNT),
        || assert_eq!(magpie_perft(&Board::standard(), Stone::Black, black_box(11)), COUNT),
    );
    println!("perft 11: {ours:.2} s, {:.1} times as fast as magpie's {magpie:.2} s", magpie / ours);
}

pub fn solve(file: &Path) {
    let text = std::fs::read_to_string(file).expect("an OBF file");
    let problem = |line: &str| {
        let side = if line.get(65..66)? == "X" { "black" } else { "white" };
        Some(format!("grhino-setup_board {}\ngenmove {side}\n", &line[..66]))
    };
    let script =
        format!("boardsize 8\n{}quit\n", String::from_iter(text.lines().filter_map(problem)));
    let rhino = || {
        let mut command = Command::new("/usr/games/gtp-rhino");
        let child = command
            .args(["-b", "0", "-e", "20"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Debian's grhino");
        child.stdin.as_ref().expect("a pipe").write_all(script.as_bytes()).expect("it reads");
        assert!(!child.wait_with_output().expect("it ends").stdout.contains(&b'?'));
    };
    let (ours, rhino) =
        race(3, || succeed(outflank().args(["solve", "--jobs", "1"]).arg(file)), rhino);
    println!("solve: {ours:.3} s, {:.0} times as fast as gtp-rhino's {rhino:.1} s", rhino / ours);
}
