//! A program that answers calls in `outflank call`'s protocol.

use anyhow::Result;
use serde_json::{Value, json};

use crate::Position;
use crate::call::{self, Call, Function};
use crate::grade::examine::functions::protocol::Pace;
use crate::grade::sandbox::{End, Program, Sandbox};
use crate::printable::excerpt;
use crate::testing::cases::shuffled;
use crate::testing::printed;
use crate::testing::reply::{Board, Failure, Halt, Reply};

pub struct Answerer<'a> {
    pub sandbox: Sandbox<'a>,
    pub program: Program,
}

impl Answerer<'_> {
    /// The replies that it prints to these calls, and how it ends.
    fn run(&self, calls: &[&Call], pace: Pace) -> Result<(Vec<Value>, End)> {
        let requests = String::from_iter(calls.iter().map(|call| format!("{}\n", request(call))));
        // The first answer waits for the program to start.
        let allowance = |lines: usize| (lines > 0).then(|| pace.allowance());
        let (printed, end) = self.sandbox.run_on(&self.program, &requests, "{", allowance)?;
        Ok((printed.iter().filter_map(|line| reply_in(line)).collect(), end))
    }

    /// The replies to the longest start of `calls` that gets one reply to each. One reply too few
    /// or too many would otherwise put all the later ones against the wrong calls.
    fn in_step(&self, calls: &[&Call]) -> Result<Vec<Value>> {
        let (mut whole, mut beyond, mut count) = (Vec::new(), calls.len() + 1, calls.len());
        while count > whole.len() {
            match self.run(&calls[..count], Pace::Patient)? {
                (answers, _) if answers.len() == count => whole = answers,
                _ => beyond = count,
            }
            count = whole.len().midpoint(beyond);
        }
        Ok(whole)
    }

    /// The replies as far as they go, and how the run ended. The last is a halt if they fall out of step.
    pub fn ask(&self, calls: &[&Call], pace: Pace) -> Result<(Vec<Reply>, End)> {
        let (mut answers, end) = self.run(calls, pace)?;
        let (count, mut halt) = (answers.len(), None);
        if count != calls.len() {
            answers = self.in_step(&calls[..count.min(calls.len())])?;
            let is_cut_short = answers.len() == count && !end.is_success();
            halt = (answers.len() < calls.len() && !is_cut_short).then_some(Halt::OutOfStep);
        }
        let replies = calls.iter().zip(answers).map(|(call, value)| reply(call.function(), &value));
        Ok((replies.chain(halt.map(Reply::Halted)).collect(), end))
    }
}

/// A call with its pieces shuffled, since the handout promises no order.
pub fn request(call: &Call) -> Value {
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
