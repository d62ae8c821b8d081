//! A program that answers calls in `outflank call`'s protocol.

use std::io::{Seek, Write};
use std::process::Stdio;

use anyhow::Result;
use serde_json::{Value, json};

use super::recipe::Recipe;
use crate::Position;
use crate::call::{self, Call, Function};
use crate::grade::sandbox::{End, GrowingFile, Program, Sandbox};
use crate::printable::excerpt;
use crate::testing::cases::shuffled;
use crate::testing::evidence::pasteable;
use crate::testing::reply::{Board, Failure, Halt, Reply};
use crate::testing::{Absence, Implementation, Notation, Spelling, StandIns, printed, usual_calls};

pub struct Answerer<'a> {
    pub sandbox: Sandbox<'a>,
    pub program: Program,
    pub recipe: &'a Recipe,
    /// Whether it is known to start so quickly that its first call needs no more time than others.
    pub starts_quickly: bool,
}

impl Answerer<'_> {
    /// The replies that it prints to these calls, and how it ends.
    fn run(&self, calls: &[&Call]) -> Result<(Vec<Value>, End)> {
        let mut requests = tempfile::tempfile()?;
        let lines = calls.iter().map(|call| format!("{}\n", request(call)));
        requests.write_all(String::from_iter(lines).as_bytes())?;
        requests.rewind()?;
        let file = tempfile::NamedTempFile::new()?;
        let mut printed = GrowingFile::new(file.reopen()?);
        let mut process =
            self.sandbox.start(&self.program, requests.into(), Stdio::from(file.into_file()))?;
        let end = process.wait(|| {
            let lines = printed.catch_up();
            (lines.min(20 * calls.len()) as u64, self.starts_quickly || lines > 0)
        })?;
        printed.end_line();
        Ok((printed.lines().iter().filter_map(|line| reply_in(line)).collect(), end))
    }

    /// The replies to the longest start of `calls` that gets one reply to each. One reply too few
    /// or too many would otherwise put all the later ones against the wrong calls.
    fn in_step(&self, calls: &[&Call]) -> Result<Vec<Value>> {
        let (mut whole, mut beyond, mut count) = (Vec::new(), calls.len() + 1, calls.len());
        while count > whole.len() {
            match self.run(&calls[..count])? {
                (answers, _) if answers.len() == count => whole = answers,
                _ => beyond = count,
            }
            count = whole.len().midpoint(beyond);
        }
        Ok(whole)
    }
}

impl Implementation for Answerer<'_> {
    fn ask(&self, calls: &[&Call], _: &StandIns) -> Result<Vec<Reply>> {
        let (mut answers, end) = self.run(calls)?;
        let (count, mut halt) = (answers.len(), None);
        if count != calls.len() {
            self.sandbox.ensure_room()?;
            answers = self.in_step(&calls[..count.min(calls.len())])?;
            halt = (answers.len() < calls.len()).then(|| {
                match answers.len() == count && !end.is_success() {
                    true => end.halt(),
                    false => Halt::OutOfStep,
                }
            });
        }
        let replies = calls.iter().zip(answers).map(|(call, value)| reply(call.function(), &value));
        Ok(replies.chain(halt.map(Reply::Halted)).collect())
    }

    fn absence(&self, _: Function) -> Option<Absence> {
        None
    }

    fn calls_of(&self, function: Function) -> Vec<Function> {
        usual_calls(function)
    }

    fn takes_stand_ins(&self) -> bool {
        false
    }

    fn spell(&self, call: &Call) -> Spelling {
        // `echo` puts a space between the pieces, which JSON ignores.
        let echo = pasteable(&format!("echo '{}'", request(call)), ",", "' \\\n  '");
        Spelling {
            notation: Notation::Shell,
            code: format!("{echo} |\n  {}", self.recipe.run_line()),
        }
    }
}

/// A call with its pieces shuffled, since the handout promises no order.
fn request(call: &Call) -> Value {
    let mut request = call::json::request(call);
    if let Some(state) = call.state() {
        request["state"][1] = json!(shuffled(state));
    }
    request
}

/// The reply that a line is, or ends with. All else is the student's own debugging.
fn reply_in(line: &str) -> Option<Value> {
    let object = |text| serde_json::from_str::<serde_json::Map<_, _>>(text).ok();
    let mut endings = line.rmatch_indices('{').take(20).filter_map(|(at, _)| object(&line[at..]));
    let found = object(line).or_else(|| endings.find(|object| object.len() == 1))?;
    (found.contains_key("ok") || found.contains_key("error")).then(|| found.into())
}

fn reply(function: Function, value: &Value) -> Reply {
    let Some(ok) = value.get("ok") else {
        let error = value["error"].as_str().map_or(value["error"].to_string(), str::to_owned);
        return Reply::Failed(Failure::AnswersError(excerpt(&error, 200)));
    };
    let state = || serde_json::from_value::<(i32, Vec<(Position, i32)>)>(ok.clone()).ok();
    let read = match function {
        Function::LegalPos | Function::EmptySquare => ok.as_bool().map(Reply::Bool),
        Function::Color | Function::Flanks => ok.as_i64().map(Reply::Int),
        Function::Move => state().map(|(player, pieces)| Reply::Board(Board::new(player, pieces))),
        Function::Show => ok.as_str().map(|text| Reply::Board(printed::read(text))),
    };
    read.unwrap_or_else(|| Reply::Failed(Failure::Mistyped(excerpt(&ok.to_string(), 100))))
}
