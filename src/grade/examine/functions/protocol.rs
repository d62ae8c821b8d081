//! The one protocol between the examiner and a language's driver.
//!
//! The first line of standard input says how many bytes of orders follow. A driver reads them all before
//! any of the student's code runs. It then prints `ready` and its version, and one answer to each order.
//! Each of these lines starts with `@outflank `, and in each U+001F stands for a line break.
//!
//! | order | meaning | answers |
//! |---|---|---|
//! | `K 0 n` | compile the next `n` bytes, and do not run them | `ok`, `error TEXT`, `lacks TEXT` |
//! | `L 0 n` | run them | the same |
//! | `V 0 n` | run them, and limit the steps of each call | the same |
//! | `B f n` | they make the caller of function `f`. This fails if the last `L` or `V` did | `ok`, `error` |
//! | `C f x y dx dy player pieces` | call function `f`. A piece is three digits: x, y, and its colour plus 1 | see [`reply`] |
//! | `Q f ...` | the same, but the answer may be held back, which is quicker | |
//! | `P 0 0` | the last order: go on to read `C` orders one at a time, and answer each at once | `ok` |
//!
//! There is at most one `L`. After `endless` or `floods` a driver may stop, unless it has had a `V`.
//! After its answers, one that knows where a call last raised says `raised LINE FILE`.

use std::cell::OnceCell;
use std::fmt::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::shape::Shape;
use crate::call::{Call, Function};
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::sandbox::{Confinement, End, Program, Sandbox};
use crate::printable::excerpt;
use crate::testing::cases::shuffled;
use crate::testing::printed;
use crate::testing::reply::{Board, Failure, Halt, Reply};

/// Any line without it is the student's own printing.
pub const MARK: &str = "@outflank ";

/// How long the calls of a brief run may take.
const BRIEF: Duration = Duration::from_secs(1);

/// An allowance that every call is past.
const NO_TIME: f64 = -1.0;

/// Each text is a version of the joined text.
#[derive(Clone, Copy, Hash)]
pub enum Order<'a> {
    Compile(&'a str),
    Load(&'a str),
    /// Loads a variation of the loaded text, which counts its steps.
    Vary(&'a str),
    Bind(&'a Caller),
    Call(&'a Call),
    /// Waits for more calls, as a player must in a game.
    Play,
}

impl Order<'_> {
    /// Whether the student's functions are to be called.
    pub fn is_run(&self) -> bool {
        matches!(self, Order::Call(_) | Order::Play)
    }
}

/// The text that these orders load, and whether a variation has taken its place before this one.
pub fn loaded_before<'a>(orders: &[Order<'a>], order: usize) -> (&'a str, bool) {
    let first_load =
        orders.iter().find_map(|one| if let Order::Load(text) = one { Some(*text) } else { None });
    let last = orders[..order].iter().rfind(|one| matches!(one, Order::Load(_) | Order::Vary(_)));
    (first_load.unwrap_or_default(), matches!(last, Some(Order::Vary(_))))
}

/// How to call something of the student's as one of the six functions.
#[derive(Clone, PartialEq, Hash)]
pub struct Caller {
    pub function: Function,
    /// With the modules that it stands in.
    pub name: String,
    /// The file that defines it, unless that is the main one.
    pub file: Option<String>,
    pub shape: Shape,
    /// The name of the drivers' function that turns its answer into a reply.
    pub encoder: &'static str,
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Pace {
    /// Each call has its usual time. Answers may be lost if the run is stopped.
    Quick,
    /// The same, but all the calls together have only a second. Those that are left can be
    /// asked again.
    Brief,
    /// The function is known to be endless at times, so each call has less. No answer is lost.
    Strict,
    /// Each call has far longer, and no answer is lost.
    Patient,
}

impl Pace {
    /// How long a call may take, as a multiple of the limit.
    pub fn allowance(self) -> f64 {
        match self {
            Pace::Quick | Pace::Brief => 1.0,
            Pace::Strict => 0.2,
            Pace::Patient => 4.0,
        }
    }
}

#[derive(Clone)]
pub enum Answer {
    Done,
    Refused(CompileError),
    /// It needs a library or a newer tool, and this is what was said.
    Lacks(String),
    /// It compiles, and raises as it runs.
    Raised,
    Reply(Reply),
}

impl Answer {
    pub fn is_done(&self) -> bool {
        matches!(self, Answer::Done)
    }
}

#[derive(Clone)]
pub struct Transcript {
    /// The tool that ran the code, with its version.
    pub version: String,
    /// One for each order, as far as the driver got.
    pub answers: Vec<Answer>,
    /// `None` if nothing had to be run.
    pub end: Option<End>,
    /// The line at which a call last raised, and its file unless that is the main one.
    pub raised_at: Option<(usize, Option<String>)>,
    /// How to get this far again, if the last order was to play.
    pub launch: Option<Arc<Launch>>,
}

impl Transcript {
    pub fn is_done(&self, order: usize) -> bool {
        self.answers.get(order).is_some_and(Answer::is_done)
    }

    /// The replies to the calls from this order on, up to and including the first that halts.
    pub fn replies(&self, first: usize) -> Vec<Reply> {
        let mut replies = Vec::new();
        for answer in self.answers.iter().skip(first) {
            let Answer::Reply(reply) = answer else { break };
            replies.push(reply.clone());
            if reply.is_halt() {
                break;
            }
        }
        replies
    }
}

/// All that it takes to start a driver on some orders.
pub struct Launch {
    files: Vec<(String, Vec<u8>)>,
    program: Program,
    pub input: String,
    /// How many lines it answers with, counting `ready`.
    pub answers: usize,
}

impl Launch {
    /// A new sandbox with the files in it, and the program to start there.
    pub fn prepare<'a>(&self, confinement: &'a Confinement) -> Result<(Sandbox<'a>, Program)> {
        let (sandbox, mut program) = (confinement.sandbox()?, self.program.clone());
        self.files.iter().try_for_each(|(name, bytes)| sandbox.write(name, bytes))?;
        if program.own {
            program.path = sandbox.path(&program.path.to_string_lossy());
        }
        Ok((sandbox, program))
    }
}

/// A language's side of the protocol.
pub struct Driver<'a> {
    pub confinement: &'a Confinement,
    /// What goes into the sandbox. If the program is the student's own, it is named among these.
    pub files: Vec<(String, Vec<u8>)>,
    pub program: Program,
    /// The bytes that go with the order at this index.
    pub code: &'a dyn Fn(usize) -> String,
    pub error: ErrorReader<'a>,
}

/// Finds the compile error in what a tool said of a failed order, if there is one.
pub type ErrorReader<'a> = &'a dyn Fn(&str) -> Option<CompileError>;

impl Driver<'_> {
    pub fn obey(self, orders: &[Order], pace: Pace) -> Result<Transcript> {
        let mut input = String::new();
        for (n, order) in orders.iter().enumerate() {
            let (verb, function) = match order {
                Order::Call(call) => {
                    write_call(&mut input, call, pace);
                    continue;
                }
                Order::Compile(_) => ('K', 0),
                Order::Load(_) => ('L', 0),
                Order::Vary(_) => ('V', 0),
                Order::Bind(caller) => ('B', caller.function as usize),
                Order::Play => ('P', 0),
            };
            let code = (self.code)(n);
            let _ = write!(input, "{verb} {function} {}\n{code}", code.len());
        }
        let Driver { confinement, files, program, error, .. } = self;
        let input = format!("{}\n{input}", input.len());
        let launch = Launch { files, program, input, answers: 1 + orders.len() };
        let (sandbox, program) = launch.prepare(confinement)?;
        let calling_since = OnceCell::new();
        let allowance = |lines: usize| {
            let next = lines.checked_sub(1).and_then(|answered| orders.get(answered));
            next.filter(|order| matches!(order, Order::Call(_)))?;
            let is_over =
                pace == Pace::Brief && calling_since.get_or_init(Instant::now).elapsed() > BRIEF;
            Some(if is_over { NO_TIME } else { pace.allowance() })
        };
        let (printed, end) = sandbox.run_on(&program, &launch.input, MARK, allowance)?;
        let mut lines =
            printed.iter().filter_map(|line| line.split_once(MARK)).map(|(_, line)| line);
        let Some(version) = lines.next().and_then(|line| line.strip_prefix("ready ")) else {
            let (path, said) = (program.path.display(), printed.join("\n") + &end.errors());
            bail!(
                "{path} does not start the grader's driver. It says: {}",
                excerpt(said.trim(), 1500)
            );
        };
        let version = excerpt(version, 40);
        let mut answers = Vec::from_iter(
            orders.iter().zip(&mut lines).map(|(order, line)| answer(order, line, error)),
        );
        let raised_at = lines.next().and_then(|line| {
            let (line, file) = line.strip_prefix("raised ")?.split_once(' ')?;
            Some((line.parse().ok()?, Some(file.to_owned()).filter(|file| !file.is_empty())))
        });
        // The last line may have been cut short.
        if matches!(end, End::Stopped(_)) && printed.last().is_some_and(|line| line.contains(MARK))
        {
            answers.pop();
        }
        if answers.iter().any(|answer| matches!(answer, Answer::Refused(_) | Answer::Raised)) {
            sandbox.ensure_room()?;
        }
        let launch = matches!(orders.last(), Some(Order::Play)).then(|| Arc::new(launch));
        Ok(Transcript { version, answers, end: Some(end), raised_at, launch })
    }
}

pub fn answer(order: &Order, line: &str, error: ErrorReader) -> Answer {
    let (kind, rest) = line.split_once(' ').unwrap_or((line, ""));
    match (order, kind) {
        (Order::Call(_), _) => Answer::Reply(reply(kind, rest)),
        (_, "ok") => Answer::Done,
        (_, "lacks") => Answer::Lacks(excerpt(rest, 300)),
        _ => error(&rest.replace('\x1f', "\n")).map_or(Answer::Raised, Answer::Refused),
    }
}

pub fn write_call(input: &mut String, call: &Call, pace: Pace) {
    let ((x, y), (dx, dy)) =
        (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
    let player = call.state().map_or(0, |state| state.player() as i32);
    let (verb, function) = (
        if matches!(pace, Pace::Quick | Pace::Brief) { 'Q' } else { 'C' },
        call.function() as usize,
    );
    let _ = write!(input, "{verb} {function} {x} {y} {dx} {dy} {player} ");
    for ((x, y), color) in call.state().map(shuffled).unwrap_or_default() {
        input.extend([x, y, color + 1].map(|digit| char::from(b'0' + digit as u8)));
    }
    input.push('\n');
}

/// An answer to a call is a word, and what goes with it.
pub fn reply(kind: &str, rest: &str) -> Reply {
    let said = || excerpt(&rest.replace('\x1f', " "), 200);
    match kind {
        "truth" => Reply::Bool(rest == "true"),
        "number" => Reply::Int(number(rest).into()),
        "state" | "state-in-place" => {
            let numbers = Vec::from_iter(rest.split(' ').map(number));
            let pieces = numbers[1..].chunks_exact(3).map(|piece| ((piece[0], piece[1]), piece[2]));
            Reply::Board(Board { is_in_place: kind != "state", ..Board::new(numbers[0], pieces) })
        }
        "refuses" => Reply::Failed(Failure::Refuses),
        "text" => Reply::Board(printed::read(&rest.replace('\x1f', "\n"))),
        "endless" => Reply::Halted(Halt::Endless),
        "floods" => Reply::Halted(Halt::Floods),
        "raises" => Reply::Failed(Failure::Raises(said())),
        "panics" => Reply::Failed(Failure::Panics(said())),
        "ill-typed" => Reply::Failed(Failure::IllTyped(said())),
        "lacks" => Reply::Failed(Failure::Lacks(said())),
        "other" => Reply::Failed(Failure::Mistyped(said())),
        _ => Reply::Failed(Failure::DoesNotLoad),
    }
}

/// An integer that is too large to read is wrong, whatever it is.
pub fn number(word: &str) -> i32 {
    word.replace('~', "-").parse().unwrap_or(i32::MAX)
}
