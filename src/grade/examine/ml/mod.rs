//! Marks a Standard ML file: finds a way to load it, then hands it to the grader of calls.

mod interpreter;
mod outline;
mod remarks;
mod session;
mod splice;
mod wire;

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::examine::findings::{Finding, Findings, Remark};
use crate::grade::sandbox::Confinement;
use crate::script::token::Kind;
use crate::testing::Status;
use crate::testing::cases::Suite;
use crate::testing::evidence::Evidence;
use crate::testing::reply::Absence;
use crate::testing::{Repairs, judge};
use interpreter::Driver;
pub use interpreter::{Dialect, Interpreter};
use outline::Outline;
use session::{Cuts, Run, Session};
use wire::Load;

/// In a file that does not load, each of these costs a start of the compiler.
const MAX_DEFINITIONS: usize = 2000;

pub fn examine<'s>(
    source: &str,
    suite: impl FnOnce() -> &'s Suite,
    interpreters: &[Interpreter],
    confinement: &Confinement,
) -> Result<Findings> {
    // The cases are made while the interpreter starts.
    let early =
        interpreters.first().map(|interpreter| interpreter.start(confinement)).transpose()?;
    let (outline, suite) = (Outline::of(source), suite());
    let (mut session, mut run) = open(&outline, suite, early, interpreters, confinement)?;
    let (error, mut remarks) = troubles(&session, &run);
    for (&function, bound) in &run.bound {
        match bound {
            Ok(shape) => drop(session.shapes.insert(function, shape)),
            Err(Absence::WrongType(_)) => session.wrong_type.push(function),
            Err(_) => {}
        }
    }
    for (&function, _) in session.shapes.iter().filter(|(_, shape)| shape.len() > 1) {
        let line = outline.definition(function).map(|binding| binding.name.line);
        remarks.push(Remark::new(
            line,
            format!("`{function}` is curried; the handout's type is {}", function.signature()),
        ));
    }
    remarks.extend(remarks::remarks(&outline));
    remarks.sort();

    session.lends_types = error.is_some();
    let (verdicts, faulty) = judge(&session, suite, std::mem::take(&mut run.replies))?;
    let mut checks = Vec::from_iter(verdicts.into_iter().map(|verdict| verdict.convert()));
    let mut absent = run.bound.iter();
    let uncompiled = absent.find(|(_, bound)| matches!(bound, Err(Absence::Uncompiled(_))));
    let uncompiled = uncompiled.map(|(&function, _)| Check::from(function));
    let cause = if error.is_some() { Some(Check::Compile) } else { faulty.map(Check::from) };
    let compile = compile_check(error, &mut checks, uncompiled, session.missing.len());
    checks.insert(0, compile);
    let interpreter = Some(session.interpreter.describe());
    Ok(Findings { checks, cause, remarks, interpreter, computer_version: None })
}

/// The gentlest way to load the file that works. The usual file needs only the first run.
fn open<'a>(
    outline: &'a Outline,
    suite: &Suite,
    mut early: Option<Driver>,
    interpreters: &'a [Interpreter],
    confinement: &'a Confinement,
) -> Result<(Session<'a>, Run)> {
    let missing = outline.missing();
    let sessions = |cuts| {
        let missing = &missing;
        interpreters.iter().map(move |interpreter| Session {
            outline,
            interpreter,
            confinement,
            cuts,
            missing: missing.clone(),
            skipped: Default::default(),
            lends_types: false,
            shapes: Default::default(),
            wrong_type: Vec::new(),
        })
    };
    let all_calls = Vec::from_iter(suite.calls());
    for session in sessions(Cuts::AfterFunctions).chain(sessions(Cuts::None)) {
        let driver = early.take().map_or_else(|| session.interpreter.start(confinement), Ok)?;
        let run = session.run_on(driver, &all_calls, &Repairs::default(), true)?;
        let compiles = run.errors().next().is_none();
        if compiles && run.reached_calls {
            return Ok((session, run));
        } else if compiles {
            break;
        }
    }
    let (session, run) = fewest_errors(sessions(Cuts::Everywhere))?;
    if let [only] = interpreters {
        refuse_quirk(only.dialect, &run)?;
    }
    Ok((session, run))
}

/// The interpreter that makes the most of a broken file.
fn fewest_errors<'a>(sessions: impl Iterator<Item = Session<'a>>) -> Result<(Session<'a>, Run)> {
    let mut best: Option<(Session, Run)> = None;
    for mut session in sessions {
        ensure!(
            session.head() <= MAX_DEFINITIONS,
            "it does not load, and has over {MAX_DEFINITIONS} declarations before its last \
             function: set the mark by hand"
        );
        let run = piece_by_piece(&mut session)?;
        if best.as_ref().is_none_or(|(_, best)| run.errors().count() < best.errors().count()) {
            best = Some((session, run));
        }
        if best.as_ref().is_some_and(|(session, run)| troubles(session, run).0.is_none()) {
            break;
        }
    }
    best.context("there is no ML interpreter")
}

/// With one interpreter, an error that the other might not report is no ground for a mark.
fn refuse_quirk(dialect: Dialect, run: &Run) -> Result<()> {
    let Some(quirk) = run.errors().find(|error| dialect.is_quirk(error)) else { return Ok(()) };
    bail!(
        "{} refuses what may be {}'s dialect ({}): {} and grade it again",
        dialect.name(),
        dialect.other().name(),
        quirk.lines().next().unwrap_or_default(),
        dialect.other().advice()
    )
}

/// Loads each declaration alone, leaving out those among the definitions that never finish.
fn piece_by_piece(session: &mut Session) -> Result<Run> {
    let mut halted = Vec::new();
    loop {
        let mut run = session.run(&[], &Repairs::default(), true)?;
        match run.loads.last().filter(|_| !run.reached_calls && halted.len() < 3) {
            Some(stuck @ (part, Load::Halted(_))) => {
                session.skipped.insert(part.start);
                // Each costs a time limit, so the other test cases among the definitions go too.
                let among = part.start..session.head();
                session.skipped.extend(test_cases(session.outline).filter(|n| among.contains(n)));
                halted.push(stuck.clone());
            }
            _ => {
                run.loads.extend(halted);
                run.loads.sort_by_key(|(part, _)| part.start);
                return Ok(run);
            }
        }
    }
}

/// The declarations that call one of the six functions and define no function.
fn test_cases<'a>(outline: &'a Outline) -> impl Iterator<Item = usize> + 'a {
    let is_test = |&n: &usize| {
        let words =
            || outline.tokens[outline.declarations[n].clone()].iter().map(|token| token.text);
        let applied = words()
            .zip(words().skip(1))
            .any(|(name, next)| Function::named(name).is_some() && next == "(");
        applied
            && !words().any(|word| matches!(word, "fun" | "fn" | "type" | "datatype" | "struct"))
    };
    (0..outline.declarations.len()).filter(is_test)
}

/// The first compile error that is not the echo of a failure at run time, and remarks on those.
fn troubles(session: &Session, run: &Run) -> (Option<String>, Vec<Remark>) {
    let Outline { tokens, declarations, .. } = session.outline;
    let words = |n: usize| tokens[declarations[n].clone()].iter().map(|token| token.text);
    let names = |n: usize| {
        let pattern = tokens[declarations[n].clone()]
            .iter()
            .skip(1)
            .take_while(|token| !matches!(token.text, "=" | ":"));
        pattern
            .filter(|token| token.kind == Kind::Word && token.text != "_")
            .map(|token| token.text)
            .chain(["it"])
    };
    let mut lost: HashSet<&str> = session.skipped.iter().flat_map(|&n| names(n)).collect();
    let (mut error, mut remarks) = (None, Vec::new());
    for (part, load) in &run.loads {
        let what = match load {
            Load::Ok => continue,
            Load::Error(_) if words(part.start).any(|word| lost.contains(word)) => None,
            Load::Error(message) => {
                error.get_or_insert_with(|| message.clone());
                continue;
            }
            Load::Raised => Some("raises an exception"),
            Load::Halted(end) => Some(end.as_str()),
        };
        lost.extend(names(part.start));
        let remark = what.map(|what| {
            Remark::new(
                session.first_line(part),
                format!("when the file is loaded, the code from here on {what}"),
            )
        });
        remarks.extend(remark.filter(|_| remarks.is_empty()));
    }
    (error, remarks)
}

/// One mistake costs marks once, so an error that has cost a function its marks costs none here.
fn compile_check(
    error: Option<String>,
    checks: &mut [Finding],
    uncompiled: Option<Check>,
    missing: usize,
) -> Finding {
    let Some(error) = error else {
        return match missing {
            6 => Finding::new(
                Check::Compile,
                Status::Untested,
                "none of the six functions is defined",
            ),
            _ => Finding::new(Check::Compile, Status::Passed, "the file compiles"),
        };
    };
    let evidence = vec![Evidence::code("The compiler says", &error)];
    let any_marks = checks.iter().any(|check| check.share > 0.0);
    let Some(charged) = checks.iter_mut().find(|check| {
        Some(check.subject) >= uncompiled
            && uncompiled.is_some()
            && check.status == Status::Failed
            && check.share == 0.0
    }) else {
        return Finding::new(Check::Compile, Status::Failed, "the file does not compile")
            .showing(evidence);
    };
    let summary =
        format!("the file does not compile; the marks are lost under `{}`", charged.subject);
    if charged.evidence == evidence {
        charged.evidence.clear();
    }
    Finding {
        share: f64::from(u8::from(any_marks)),
        ..Finding::new(Check::Compile, Status::Failed, summary).showing(evidence)
    }
}

#[test]
fn fuzz_students_files_and_interpreters_output() {
    let nested = "structure S = struct local fun color a b = 1 in val rec move = fn x => x and op show = 2 end end; open S";
    let output = "error part.sml:3.1-4.2 Error: a\x1fpart.sml:2: error: Found near\ns ~1 4 4 ~1 5\nt * to move; board:\x1f1. ..*o....\ni ~3";
    crate::fuzz::fuzz(
        &[
            include_bytes!("../../../../docs/solutions/hw1.sml"),
            nested.as_bytes(),
            output.as_bytes(),
        ],
        |bytes| {
            let text = crate::files::decode(bytes);
            let outline = Outline::of(&text);
            remarks::remarks(&outline);
            for (function, binding) in
                Function::ALL.into_iter().filter_map(|f| Some((f, outline.definition(f)?)))
            {
                let edit = (
                    outline.span(&binding.tokens),
                    splice::deferring(
                        function,
                        splice::apparent_shape(&outline, function, binding),
                        true,
                    ),
                );
                splice::edited(
                    &text,
                    outline.span(&outline.declarations[binding.declaration]),
                    &[edit],
                );
            }
            text.lines().for_each(|line| {
                drop((wire::read_reply(line), Load::read(line, 1).error().map(wire::without_place)))
            });
        },
    );
}
