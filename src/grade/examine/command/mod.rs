//! Marks the six functions in any language, through a program that answers `outflank call`'s protocol.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::Position;
use crate::call::{Call, Function, json};
use crate::grade::assignment::Check;
use crate::grade::assignment::Task;
use crate::grade::examine::findings::{Finding, Findings};
use crate::grade::intake::Work;
use crate::grade::sandbox::{Confinement, End, GrowingFile, Program, Sandbox};
use crate::printable::excerpt;
use crate::testing::Status;
use crate::testing::cases::Suite;
use crate::testing::evidence::Evidence;
use crate::testing::reply::{Board, Reply};
use crate::testing::{Implementation, Repairs, judge, printed};

/// How to build and run a student's program. Neither line goes through a shell.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub run: Vec<String>,
    pub build: Option<Vec<String>>,
}

impl Recipe {
    pub fn new(run: &str, build: Option<&str>) -> Result<Recipe> {
        let words = |line: &str| {
            shlex::split(line)
                .filter(|words| !words.is_empty())
                .with_context(|| format!("`{line}` is not a command"))
        };
        Ok(Recipe { run: words(run)?, build: build.map(words).transpose()? })
    }

    /// The first word that names a source file, which is the one that each student hands in.
    pub fn source(&self) -> Option<&str> {
        let is_source = |word: &&String| {
            let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
            !word.starts_with('-')
                && !word.contains(' ')
                && extension.is_some_and(|text| text.chars().all(|c| c.is_ascii_alphabetic()))
        };
        let is_product = |word: &&String| {
            [".out", ".exe", ".jar", ".o", ".class"]
                .iter()
                .any(|extension| word.ends_with(extension))
        };
        self.build
            .iter()
            .flatten()
            .chain(&self.run)
            .filter(|word| !is_product(word))
            .find(is_source)
            .map(String::as_str)
    }

    /// The programs that it names and that are on this machine.
    pub fn tools(&self) -> Vec<Program> {
        let firsts = self.build.iter().chain([&self.run]).map(|words| words[0].as_str());
        firsts.filter(|&word| Some(word) != self.source()).filter_map(Program::find).collect()
    }

    fn program(&self, words: &[String], sandbox: &Sandbox, main: &str) -> Result<Program> {
        let local = |word: &String| {
            if Some(word.as_str()) == self.source() { main.to_owned() } else { word.clone() }
        };
        let own = sandbox.path(&local(&words[0]));
        let program = match Program::find(&words[0]) {
            _ if words[0].contains('/') && own.is_file() && sandbox.holds(&own) => {
                Program { path: own, own: true, ..Program::default() }
            }
            found => found.with_context(|| format!("there is no program `{}`", words[0]))?,
        };
        let environment = vec![
            ("PYTHONUNBUFFERED", "1".into()),
            ("PYTHONHASHSEED", "0".into()),
            ("LANG", "C.UTF-8".into()),
        ];
        Ok(Program { forks: true, environment, ..program.with(words[1..].iter().map(local)) })
    }
}

pub fn examine(
    work: &Work,
    recipe: &Recipe,
    suite: &Suite,
    confinement: &Confinement,
) -> Result<Findings> {
    let sandbox = confinement.sandbox()?;
    let main = recipe.source().and_then(|word| word.rsplit('/').next()).unwrap_or(&work.main.name);
    for file in [&work.main]
        .into_iter()
        .chain(work.others.iter().filter(|file| file.name != main))
        .filter(|file| !file.name.is_empty())
    {
        sandbox.write(if file.name == work.main.name { main } else { &file.name }, &file.text)?;
    }
    let interpreter = Some(shlex::try_join(recipe.run.iter().map(String::as_str))?);
    if let Some(build) = &recipe.build {
        let (printed, end) =
            sandbox.run(&Program { patient: true, ..recipe.program(build, &sandbox, main)? })?;
        if !end.is_success() {
            return Ok(Findings { interpreter, ..unstarted("the build fails", &printed, &end) });
        }
    }
    let program = recipe.program(&recipe.run, &sandbox, main)?;
    let (mut student, start) =
        (Student { program, sandbox, recipe, prompt: false }, Instant::now());
    // Each function gets a run of its own, so that none can put another's replies out of step.
    let first = suite.calls().take_while(|call| call.function() == Function::LegalPos);
    let replies = student.ask(&Vec::from_iter(first), &Repairs::default())?;
    student.prompt = start.elapsed().as_secs_f64() < confinement.limits.seconds / 4.0;
    if replies.first().is_some_and(Reply::is_halt) {
        let (printed, end) = student.sandbox.run(&student.program)?;
        if !end.is_success() {
            return Ok(Findings {
                interpreter,
                ..unstarted("the program does not start", &printed, &end)
            });
        }
    }
    let (verdicts, faulty) = judge(&student, suite, replies)?;
    let mut checks = Vec::from_iter(verdicts.into_iter().map(|verdict| verdict.convert()));
    let any_marks = checks.iter().any(|check| check.share > 0.0);
    let compile = Finding::new(Check::Compile, Status::Passed, "the program starts");
    checks.insert(
        0,
        if any_marks {
            compile
        } else {
            Finding::new(Check::Compile, Status::Untested, "no function earns a mark")
        },
    );
    Ok(Findings { checks, cause: faulty.map(Check::from), interpreter, ..Findings::default() })
}

fn unstarted(summary: &str, printed: &str, end: &End) -> Findings {
    let said = printed.to_owned() + &end.errors();
    let compile = Finding::new(Check::Compile, Status::Failed, summary)
        .showing(vec![Evidence::code("It says", &said)]);
    let others = Task::Functions.checks()[1..]
        .iter()
        .map(|&check| Finding::new(check, Status::Untested, summary));
    Findings {
        checks: [compile].into_iter().chain(others).collect(),
        cause: Some(Check::Compile),
        ..Findings::default()
    }
}

const OUT_OF_STEP: &str = "does not give exactly one reply: it may exit, read standard input \
    itself, or print JSON with `ok` or `error`";

struct Student<'a> {
    sandbox: Sandbox<'a>,
    program: Program,
    recipe: &'a Recipe,
    /// Whether it is known to start so quickly that its first call needs no more time than others.
    prompt: bool,
}

impl Student<'_> {
    /// The replies that it prints to these calls, and how it ends.
    fn run(&self, calls: &[&Call]) -> Result<(Vec<Value>, End)> {
        let mut requests = tempfile::tempfile()?;
        let lines = calls.iter().map(|call| format!("{}\n", json::request(call)));
        requests.write_all(String::from_iter(lines).as_bytes())?;
        requests.rewind()?;
        let file = tempfile::NamedTempFile::new()?;
        let mut printed = GrowingFile::new(file.reopen()?);
        let mut process =
            self.sandbox.start(&self.program, requests.into(), Stdio::from(file.into_file()))?;
        let end = process.wait(|| {
            let lines = printed.catch_up();
            (lines.min(20 * calls.len()) as u64, self.prompt || lines > 0)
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

impl Implementation for Student<'_> {
    fn ask(&self, calls: &[&Call], _: &Repairs) -> Result<Vec<Reply>> {
        let (mut answers, end) = self.run(calls)?;
        let (count, mut halt) = (answers.len(), None);
        if count != calls.len() {
            self.sandbox.ensure_room()?;
            answers = self.in_step(&calls[..count.min(calls.len())])?;
            halt = (answers.len() < calls.len()).then(|| {
                match answers.len() == count && !end.is_success() {
                    true => end.to_string(),
                    false => OUT_OF_STEP.to_owned(),
                }
            });
        }
        let replies = calls.iter().zip(answers).map(|(call, value)| reply(call.function(), &value));
        Ok(replies.chain(halt.map(Reply::Halted)).collect())
    }

    fn order(&self) -> Vec<Function> {
        Function::ALL.to_vec()
    }

    fn can_repair(&self, _: Function) -> bool {
        false
    }

    fn minus(&self) -> &'static str {
        "-"
    }

    fn paste(&self, call: &Call) -> Evidence {
        let command =
            shlex::try_join(self.recipe.run.iter().map(String::as_str)).unwrap_or_default();
        Evidence::code(
            "Paste this into a terminal",
            &format!("echo '{}' | {command}", json::request(call)),
        )
    }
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
        return Reply::Raised(format!("answers with the error `{}`", excerpt(&error, 200)));
    };
    let state = || serde_json::from_value::<(i32, Vec<(Position, i32)>)>(ok.clone()).ok();
    let read = match function {
        Function::LegalPos | Function::EmptySquare => ok.as_bool().map(Reply::Bool),
        Function::Color | Function::Flanks => ok.as_i64().map(Reply::Int),
        Function::Move => state().map(|(player, pieces)| Reply::Board(Board::new(player, pieces))),
        Function::Show => ok.as_str().map(|text| Reply::Board(printed::read(text))),
    };
    read.unwrap_or_else(|| Reply::Mistyped(excerpt(&ok.to_string(), 100)))
}
