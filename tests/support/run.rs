//! Running the command.

use std::io::{Seek, Write};
use std::process::Command;

pub struct Run {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Everything about the run, for a snapshot.
    pub fn all(&self) -> String {
        format!("exit {}\n--- stdout\n{}--- stderr\n{}", self.exit, self.stdout, self.stderr)
    }
}

pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let output = command.stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let exit = output.status.code().expect("no signal ends it");
    Run { exit, stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn outflank(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(command().args(arguments), input)
}
