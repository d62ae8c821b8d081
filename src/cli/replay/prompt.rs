//! `outflank replay -` on a terminal: a session like ML's, which answers each statement at once.

use std::io::{self, Write};

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::coordinates::shown;
use crate::cli::exit::{Exit, complain, note};
use crate::picture::Axes;
use crate::printable::printable;
use crate::record;
use crate::script::{self, Scope, ScriptError};

const WELCOME: &str = "\
Call legalpos, color, emptysquare, flanks, move and show, and bind names with val.
Try `show(move((3,5),init));`. Ctrl-C drops what you have typed, and `quit` leaves.";

/// A longer line is not quoted, since a mark under it would not line up.
const LONGEST_QUOTED: usize = 78;

pub fn run(axes: Option<Axes>) -> Result<Exit> {
    let (mut editor, mut scope, mut typed) = (DefaultEditor::new()?, Scope::new(), String::new());
    scope.is_at_prompt = true;
    note(WELCOME);
    loop {
        match editor.readline(if typed.is_empty() { "- " } else { "= " }) {
            Ok(line) => match line.trim().trim_end_matches(';') {
                "quit" | "exit" => return Ok(Exit::Fine),
                "help" | "?" if typed.is_empty() => note(WELCOME),
                _ => typed += &(line + "\n"),
            },
            Err(ReadlineError::Interrupted) => typed.clear(),
            Err(ReadlineError::Eof) => {
                answer(&typed, &mut scope, axes)?;
                return Ok(Exit::Fine);
            }
            Err(error) => return Err(error.into()),
        }
        if !script::is_unfinished(&typed) {
            editor.add_history_entry(typed.trim_end())?;
            answer(&std::mem::take(&mut typed), &mut scope, axes)?;
        }
    }
}

fn answer(typed: &str, scope: &mut Scope, axes: Option<Axes>) -> Result<()> {
    for step in script::replay_in(scope, typed) {
        if let Ok(step) = &step {
            write!(io::stdout(), "{}", step.output_with(|state| shown(state, axes)))?;
        }
        if let Some(error) = step.as_ref().map_or_else(Some, |step| step.error()) {
            point_at(error, typed);
            if record::detect(typed.as_bytes()).is_some() {
                note("If that is a game, leave the prompt, and give it to `outflank replay -e`.");
                break;
            }
        }
    }
    Ok(())
}

fn point_at(error: &ScriptError, typed: &str) {
    let line = typed.lines().nth(error.line - 1).unwrap_or_default().replace('\t', " ");
    if line.chars().count() > LONGEST_QUOTED || printable(&line) != line {
        return complain(error);
    }
    complain(format_args!("{}\n  {line}\n  {:>2$}", error.cause, '^', error.column));
}
