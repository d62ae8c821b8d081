//! Marks the six functions in any language, through a program that answers `outflank call`'s protocol.

mod answerer;
mod recipe;

use std::time::Instant;

use anyhow::{Result, bail};

use super::functions;
use crate::call::Function;
use crate::grade::findings::{Obstacle, Outcome, Seen};
use crate::grade::sandbox::{Confinement, End, Program, Sandbox};
use crate::grade::source::Work;
use crate::printable::excerpt;
use crate::testing::cases::Suite;
use crate::testing::reply::Reply;
use crate::testing::trial::Trial;
use crate::testing::{Implementation, StandIns, judge};
use answerer::Answerer;
pub use recipe::Recipe;
use recipe::local_name;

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

pub fn examine(
    work: &Work,
    recipe: &Recipe,
    suite: &Suite,
    confinement: &Confinement,
) -> Result<Outcome> {
    let sandbox = confinement.sandbox()?;
    write_files(work, recipe, &sandbox)?;
    if let Some(build) = &recipe.build {
        let compiler = Program { patient: true, ..recipe.program(build, &sandbox)? };
        let (printed, end) = sandbox.run(&compiler)?;
        if !end.is_success() {
            return unstarted("the build fails", &compiler, printed, &end, confinement);
        }
    }
    let program = recipe.program(&recipe.run, &sandbox)?;
    let mut student = Answerer { program, sandbox, recipe, starts_quickly: false };

    // Each function gets a run of its own, so that none can put another's replies out of step.
    let start = Instant::now();
    let first = Vec::from_iter(suite.cases(Function::LegalPos).iter().map(|case| &case.call));
    let replies = student.ask(&first, &StandIns::default())?;
    student.starts_quickly = start.elapsed().as_secs_f64() < confinement.limits.seconds / 4.0;
    if replies.first().is_some_and(Reply::is_halt) {
        let (printed, end) = student.sandbox.run(&student.program)?;
        if !end.is_success() {
            return unstarted(
                "the program does not start",
                &student.program,
                printed,
                &end,
                confinement,
            );
        }
    }
    let verdicts = judge(&student, &mut Trial::of_all(suite, replies))?;
    let mut findings = functions::findings(functions::checks(&verdicts), Seen::Starts);
    findings.interpreter = Some(recipe.run_line());
    Ok(Outcome::found(findings))
}

/// The student's main file takes the name that the command has for it. The teacher's files come
/// before any of the student's with the same name.
fn write_files(work: &Work, recipe: &Recipe, sandbox: &Sandbox) -> Result<()> {
    let main = (recipe.source().map_or(work.main.name.as_str(), local_name), &work.main.text);
    let others =
        recipe.teachers.iter().chain(&work.others).map(|file| (file.name.as_str(), &file.text));
    let mut written = vec![""];
    for (name, text) in [main].into_iter().chain(others) {
        if !written.contains(&name) {
            sandbox.write(name, text)?;
            written.push(name);
        }
    }
    Ok(())
}

/// None of the student's logic has run, and a typo must not cost all of it, so a person decides.
fn unstarted(
    what: &str,
    program: &Program,
    printed: String,
    end: &End,
    confinement: &Confinement,
) -> Result<Outcome> {
    let said = printed + &end.errors();
    if let Some(path) = confinement.refused_path(program, &said) {
        bail!(
            "{what}, and it names a file that the sandbox hides: pass --allow-read {} if it should see that",
            path.display()
        );
    }
    Ok(Outcome::NeedsPerson(Obstacle::DoesNotStart(said.trim().chars().take(1500).collect())))
}
