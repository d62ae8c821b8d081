//! `outflank replay -` on a terminal, which util-linux's `script` provides.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

/// Waits for each text to be printed, and then types what stands beside it.
fn converse(arguments: &str, dialogue: &[(&str, &str)]) {
    let command = format!("'{}' {arguments}", env!("CARGO_BIN_EXE_outflank"));
    let mut terminal = Command::new("timeout")
        .args(["60", "script", "-qefc", &command, "/dev/null"])
        .env("TERM", "xterm")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut keys, mut screen) = (terminal.stdin.take().unwrap(), terminal.stdout.take().unwrap());
    for (awaited, typed) in dialogue {
        let (mut printed, mut byte) = (Vec::new(), [0]);
        while !printed.ends_with(awaited.as_bytes()) {
            let is_read = screen.read_exact(&mut byte).is_ok();
            assert!(is_read, "no {awaited:?} in {:?}", String::from_utf8_lossy(&printed));
            printed.extend(byte);
        }
        keys.write_all(typed.as_bytes()).unwrap();
    }
    assert!(terminal.wait().unwrap().success());
}

#[test]
fn each_statement_is_answered_and_an_error_ends_nothing() {
    converse(
        "replay - --axes handout",
        &[
            ("- ", "val s = move((3,5),\r"),
            ("= ", "  init);\r"),
            ("val s = (1,[((3,5),~1)", ""),
            ("- ", "show t\r"),
            ("`t` is not defined", ""),
            ("\n       ^", ""),
            ("- ", "val s = move((3,5),s)\r"),
            ("error: move", ""),
            ("- ", "fun f x = x\r"),
            ("not an ML interpreter", ""),
            ("- ", "show(\r"),
            ("= ", "\x03"),
            ("- ", "show s\rcolor((4,5),s)\r"),
            ("5 . . * * * . . .", ""),
            ("val it = ~1", ""),
            // The up arrow brings back the last statement, which is then edited.
            ("- ", "\x1b[A\x7f\x7finit)\r"),
            ("val it = 1", ""),
            ("- ", "\x04"),
        ],
    );
}

#[test]
fn other_readers_of_a_terminal_say_so_and_end_at_one_ctrl_d() {
    converse("replay - --as moves", &[("press Ctrl-D", "f5d6\r\x04"), ("after 2 moves", "")]);
}
