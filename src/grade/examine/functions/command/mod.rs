//! Any language, through a program that answers `outflank call`'s protocol.
//!
//! Its code cannot be read, so it can only be built and called.

mod answerer;
mod recipe;

use std::cell::OnceCell;

use anyhow::{Result, bail};

use super::language::{Facts, Language};
use super::protocol::{Answer, Caller, Order, Pace, Transcript};
use crate::call::Call;
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::sandbox::{Confinement, End, Program, Sandbox};
use crate::grade::source::Work;
use crate::printable::excerpt;
use crate::testing::evidence::pasteable;
use crate::testing::reply::Reply;
use crate::testing::{Notation, Spelling};
use answerer::{Answerer, request};
pub use recipe::Recipe;
use recipe::local_name;

pub struct Command<'a> {
    work: &'a Work,
    recipe: &'a Recipe,
    confinement: &'a Confinement,
    /// The program, once it has been built and seen to start.
    started: OnceCell<Answerer<'a>>,
}

impl<'a> Command<'a> {
    pub fn new(work: &'a Work, recipe: &'a Recipe, confinement: &'a Confinement) -> Command<'a> {
        Command { work, recipe, confinement, started: OnceCell::new() }
    }

    /// Builds and starts the program, unless that has been done. Gives what it said if it failed.
    fn start(&self) -> Result<Option<String>> {
        if self.started.get().is_some() {
            return Ok(None);
        }
        let sandbox = self.confinement.sandbox()?;
        write_files(self.work, self.recipe, &sandbox)?;
        if let Some(build) = &self.recipe.build {
            let compiler = Program { patient: true, ..self.recipe.program(build, &sandbox)? };
            if let Some(said) = self.failure("the build fails", &compiler, &sandbox)? {
                return Ok(Some(said));
            }
        }
        let answerer =
            Answerer { program: self.recipe.program(&self.recipe.run, &sandbox)?, sandbox };
        let (replies, _) = answerer.ask(&[&Call::LegalPos((1, 1))], Pace::Patient)?;
        if replies.first().is_none_or(Reply::is_halt)
            && let Some(said) =
                self.failure("the program does not start", &answerer.program, &answerer.sandbox)?
        {
            return Ok(Some(said));
        }
        self.started.get_or_init(|| answerer);
        Ok(None)
    }

    /// Runs a program with no input, and gives what it said if it failed.
    fn failure(&self, what: &str, program: &Program, sandbox: &Sandbox) -> Result<Option<String>> {
        let (printed, end) = sandbox.run(program)?;
        if end.is_success() {
            return Ok(None);
        }
        let said = printed + &end.errors();
        if let Some(path) = self.confinement.refused_path(program, &said) {
            bail!(
                "{what}, and it names a file that the sandbox hides: pass --allow-read {} if it should see that",
                path.display()
            );
        }
        Ok(Some(said.trim().chars().take(1500).collect()))
    }
}

impl Language for Command<'_> {
    fn obey(&self, orders: &[Order], pace: Pace) -> Result<Transcript> {
        let calls =
            Vec::from_iter(orders.iter().filter_map(|order| {
                if let Order::Call(call) = order { Some(*call) } else { None }
            }));
        let refusal = self.start()?.map(|message| CompileError::new(1, message));
        let mut answers =
            vec![refusal.map_or(Answer::Done, Answer::Refused); orders.len() - calls.len()];
        let mut end: Option<End> = None;
        // Each function gets a run of its own, so that none can put another's replies out of step.
        for calls in calls.chunk_by(|one, next| one.function() == next.function()) {
            let Some(answerer) = self.started.get() else { break };
            let (replies, ending) = answerer.ask(calls, pace)?;
            let is_whole =
                replies.len() == calls.len() && !replies.last().is_some_and(Reply::is_halt);
            answers.extend(replies.into_iter().map(Answer::Reply));
            end = Some(ending);
            if !is_whole {
                break;
            }
        }
        Ok(Transcript {
            version: self.recipe.run_line(),
            answers,
            end,
            raised_at: None,
            launch: None,
        })
    }

    fn spell(&self, call: &Call, _: &Caller) -> Spelling {
        // `echo` puts a space between the pieces, which JSON ignores.
        let echo = pasteable(&format!("echo '{}'", request(call)), ",", "' \\\n  '");
        Spelling {
            notation: Notation::Shell,
            code: format!("{echo} |\n  {}", self.recipe.run_line()),
        }
    }

    fn facts(&self) -> Option<&'static Facts> {
        None
    }
}

/// Runs each tool on empty source files. If it fails in the sandbox in a way that it does not
/// outside, the sandbox has refused it something, and no student's mark would mean anything.
pub fn prove_tools(recipe: &Recipe, confinement: &Confinement) -> Result<()> {
    // Without a source file, the command may be the student's own program.
    if recipe.source().is_none() {
        return Ok(());
    }
    for line in recipe.lines() {
        let Some(tool) = recipe.tool(line) else { continue };
        let attempt = |confinement: &Confinement| {
            let sandbox = confinement.sandbox()?;
            for name in std::collections::BTreeSet::from_iter(
                recipe.sources.iter().map(|word| local_name(word)),
            ) {
                sandbox.write(name, "")?;
            }
            let (printed, end) =
                sandbox.run(&Program { patient: true, ..recipe.program(line, &sandbox)? })?;
            let said = (printed + &end.errors()).replace(&*sandbox.path("").to_string_lossy(), "");
            anyhow::Ok((end.is_success(), said))
        };
        let (works, said) =
            attempt(confinement).unwrap_or_else(|error| (false, format!("{error:#}")));
        if works {
            continue;
        }
        // Names of temporary files and times differ from run to run, so only the gist is compared.
        let (works_outside, said_outside) = attempt(&confinement.lifted())?;
        let is_alike = strsim::sorensen_dice(&said, &said_outside) > 0.8;
        if works_outside || !is_alike {
            let advice = match confinement.refused_path(&tool, &said) {
                Some(path) => format!("pass --allow-read {}", path.display()),
                None => "name the folders of its own files with --allow-read".to_owned(),
            };
            bail!(
                "`{}` does not work in the sandbox, so nobody is marked: {advice}. It says: {}",
                line[0],
                excerpt(said.trim(), 400)
            );
        }
    }
    Ok(())
}

/// The student's main file takes the name that the command has for it. The teacher's files come
/// before any of the student's with the same name.
fn write_files(work: &Work, recipe: &Recipe, sandbox: &Sandbox) -> Result<()> {
    let main = recipe.source().map_or(work.main.name.as_str(), local_name);
    let teachers = recipe.teachers.iter().map(|file| (&*file.name, &*file.text));
    sandbox.write_each(
        teachers.filter(|(name, _)| *name != main).chain(work.with_main(main, &work.main.text)),
    )
}
