//! The instructions that `driver.sml` is given, and the lines that it answers with.

use std::fmt::Write;

use crate::call::{Call, Function};
use crate::grade::sandbox::End;
use crate::printable::excerpt;
use crate::testing::cases::shuffled;
use crate::testing::printed;
use crate::testing::reply::{Board, Failure, Halt, Reply};

/// Each method adds an instruction, and gives its number.
#[derive(Default)]
pub struct Plan {
    pub text: String,
    /// For each instruction, whether it is a call, which should be quick.
    pub is_call: Vec<bool>,
}

impl Plan {
    pub fn load(&mut self, code: &str) -> usize {
        self.add("L", code)
    }

    /// Loads code without which the rest of the plan makes no sense.
    pub fn require(&mut self, code: &str) -> usize {
        self.add("M", code)
    }

    /// Hands the driver a caller for `function`, unless an earlier one has compiled.
    pub fn bind(&mut self, function: Function, code: &str) -> usize {
        self.add(&format!("B {}", function as usize), code)
    }

    /// The same, but in the place of any earlier one.
    pub fn rebind(&mut self, function: Function, code: &str) -> usize {
        self.add(&format!("R {}", function as usize), code)
    }

    /// A reply that is `held` is written later, with others. It is lost if the process is stopped.
    pub fn call(&mut self, call: &Call, held: bool) -> usize {
        let ((x, y), (dx, dy)) =
            (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
        let player = call.state().map_or(0, |state| state.player() as i32);
        let (verb, function) = (if held { 'Q' } else { 'C' }, call.function() as usize);
        let _ = write!(self.text, "{verb} {function} {x} {y} {dx} {dy} {player} ");
        for ((x, y), color) in call.state().map(shuffled).unwrap_or_default() {
            self.text.extend([x, y, color + 1].map(|digit| char::from(b'0' + digit as u8)));
        }
        self.text.push('\n');
        self.is_call.push(true);
        self.is_call.len() - 1
    }

    fn add(&mut self, verb: &str, code: &str) -> usize {
        let _ = write!(self.text, "{verb} {}\n{code}", code.len());
        self.is_call.push(false);
        self.is_call.len() - 1
    }
}

/// The driver's lines, one for each instruction that it carried out.
pub struct Transcript {
    pub lines: Vec<String>,
    /// How it ended, unless it said that it had finished.
    pub cut_short: Option<End>,
}

impl Transcript {
    pub fn succeeded(&self, instruction: usize) -> bool {
        self.lines.get(instruction).is_some_and(|line| line == "ok")
    }

    /// The first compile error that loading gave. A failure without one happened at run time.
    pub fn error(&self, instruction: usize) -> Option<CompileError> {
        CompileError::read(self.lines.get(instruction)?)
    }

    /// The replies to `count` calls, from instruction `first` on, as far as they go.
    pub fn replies(&self, first: usize, count: usize) -> Vec<Reply> {
        self.lines.iter().skip(first).take(count).map(|line| read_reply(line)).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    pub line: usize,
    pub message: String,
}

impl CompileError {
    pub fn read(reply: &str) -> Option<CompileError> {
        // Both compilers start a message with the file and the line: `3: error:` or `3.1-4.2 Error:`.
        reply.strip_prefix("error ")?.split("part.sml:").skip(1).find_map(|message| {
            let (place, rest) = message.split_once(' ')?;
            let rest = rest.strip_prefix("error:").or(rest.strip_prefix("Error:"))?;
            let line = place.split(['.', ':']).next()?.parse().ok()?;
            Some(CompileError { line, message: readable(rest.trim_start()) })
        })
    }
}

pub fn read_reply(line: &str) -> Reply {
    let (kind, rest) = line.split_once(' ').unwrap_or((line, ""));
    let number = |word: &str| match word.strip_prefix('~') {
        Some(digits) => digits.parse::<i64>().map_or(i64::MIN, |n| n.saturating_neg()),
        None => word.parse().unwrap_or(i64::MAX),
    };
    match kind {
        "b" => Reply::Bool(rest == "1"),
        "i" => Reply::Int(number(rest)),
        "s" => {
            let small = |word| number(word).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            let numbers = Vec::from_iter(rest.split(' ').map(small));
            Reply::Board(Board::new(
                numbers[0],
                numbers[1..].chunks_exact(3).map(|p| ((p[0], p[1]), p[2])),
            ))
        }
        "t" => Reply::Board(printed::read(&rest.replace('\x1f', "\n"))),
        "endless" => Reply::Halted(Halt::Endless),
        "flood" => Reply::Halted(Halt::Floods),
        _ => Reply::Failed(Failure::Raises(excerpt(rest, 60))),
    }
}

/// Poly/ML spells the end of its input as a control character.
fn readable(message: &str) -> String {
    let message =
        message.replace('\x1f', "\n").replace(|c: char| c.is_control() && !c.is_whitespace(), "");
    // What it quotes after that has been rewritten, and may hold the grader's own code.
    let message = message.split("Found near").next().unwrap_or_default();
    message.replace("but  was found", "but the definition ends").trim_end().to_owned()
}
