use std::process::Stdio;

use crate::support::run::{command, outflank};
use crate::support::snapshot::snapshot;

#[test]
fn every_help_ends_with_an_example() {
    let overview = outflank(&["--help"], "").stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|n| *n != "help");
    let mut all = overview.clone();
    for name in names {
        let help = outflank(&[name, "--help"], "").stdout;
        assert!(help.lines().last().unwrap().contains(&format!("outflank {name}")), "{help}");
        all += &format!("\n=== {name}\n{help}");
    }
    snapshot("help", &all);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let commands = [
        ("replay", 0),
        ("play --black random --white random", 0),
        ("replay -e f5a1", 1),
        ("grade docs/starters/solution.py", 1),
    ];
    for (line, exit) in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            command().args(line.split(' ')).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(exit), Vec::new()), "{line}");
    }
}
