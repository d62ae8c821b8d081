//! The second stage: runs one student's files, and gives findings without weights.
//!
//! Each language has a folder. For the six functions, it implements
//! [`Implementation`](crate::testing::Implementation) and hands that to the judge.

pub mod command;
pub mod console;
mod functions;
mod mend;
pub mod ml;
mod plain;
mod scoping;
mod toolchain;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Result, anyhow, ensure};

use super::assignment::Task;
use super::findings::{Obstacle, Outcome};
use super::sandbox::{Confinement, Program, interrupted};
use super::source::Work;
use crate::call::Call;
use crate::files::digest;
use command::Recipe;
use console::Perl;
use functions::Cases;
use ml::{Dialect, Interpreter};
use toolchain::Toolchain;

/// All that is the same for every student. Each part is made when it is first needed.
pub struct Examiner {
    confinement: Confinement,
    cases: Cases,
    dialect: Option<Dialect>,
    recipe: Option<Recipe>,
    interpreters: OnceLock<Result<Vec<Interpreter>>>,
    perl: OnceLock<Result<Perl>>,
    /// How our own solution did with each toolchain that has been in question.
    proofs: Mutex<BTreeMap<Toolchain, Arc<OnceLock<Result<()>>>>>,
}

impl Examiner {
    pub fn new(
        confinement: Confinement,
        seed: u64,
        keyed: Vec<Call>,
        dialect: Option<Dialect>,
        recipe: Option<Recipe>,
    ) -> Examiner {
        let (interpreters, perl, proofs) = Default::default();
        Examiner {
            confinement,
            cases: Cases::new(seed, keyed),
            dialect,
            recipe,
            interpreters,
            perl,
            proofs,
        }
    }

    /// A digest of all that findings depend on, other than the student's work.
    pub fn fingerprint(&self) -> Result<String> {
        let Examiner { confinement, cases: Cases { seed, keyed, .. }, dialect, recipe, .. } = self;
        let tools = ["poly", "sml", "perl", "cc", "c++"]
            .into_iter()
            .chain(plain::tools())
            .filter_map(Program::find)
            .chain(recipe.iter().flat_map(Recipe::tools));
        let installed = Vec::from_iter(tools.map(|Program { path, .. }| {
            let about = path.metadata().ok()?;
            Some((path, about.len(), about.modified().ok()))
        }));
        let own = digest(std::fs::read(crate::program::file()?)?);
        let settings = confinement.settings();
        Ok(digest(format!(
            "{own} {installed:?} {settings} {seed} {keyed:?} {dialect:?} {recipe:?}"
        )))
    }

    /// Fails if the teacher's command cannot work in the sandbox, whoever's code it is given.
    pub fn prove_tools(&self) -> Result<()> {
        self.recipe.iter().try_for_each(|recipe| command::prove_tools(recipe, &self.confinement))
    }

    /// It fails only if the whole run was interrupted.
    pub fn examine(&self, work: &Work) -> Result<Outcome> {
        let outcome = self.run(work);
        ensure!(!interrupted(), "interrupted");
        Ok(match (outcome, work.refused.first()) {
            (Err(error), _) => Outcome::GraderFailed(format!("{error:#}")),
            (Ok(outcome), Some(file)) if !outcome.is_faultless() => {
                Outcome::NeedsPerson(Obstacle::FileRefused(file.clone()))
            }
            (Ok(outcome), _) => outcome,
        })
    }

    /// An error is a fault of the grader or its machine, never of the student.
    ///
    /// A fault counts against a student only if our own solution passes with the same tools. Work
    /// that has none is proof enough, and so is not kept waiting.
    fn run(&self, work: &Work) -> Result<Outcome> {
        if let (Task::Functions, Some(recipe)) = (work.task, &self.recipe) {
            return command::examine(work, recipe, self.cases.own(), &self.confinement);
        }
        let (outcome, used) = match Toolchain::of(work) {
            Some(toolchain) => (self.run_with(toolchain, work), vec![toolchain]),
            None => self.run_ml(work)?,
        };
        if !outcome.as_ref().is_ok_and(Outcome::is_faultless) {
            used.into_iter().try_for_each(|toolchain| self.prove(toolchain))?;
        }
        outcome
    }

    /// Grades our own solution, once in a run.
    fn prove(&self, toolchain: Toolchain) -> Result<()> {
        let proof = {
            let mut proofs = self.proofs.lock().unwrap_or_else(PoisonError::into_inner);
            Arc::clone(proofs.entry(toolchain).or_default())
        };
        let grade_model = || toolchain.require_pass(self.run_with(toolchain, &toolchain.model()));
        made_once(&proof, grade_model).copied()
    }

    fn run_with(&self, toolchain: Toolchain, work: &Work) -> Result<Outcome> {
        let Examiner { confinement, cases, .. } = self;
        let perl = || made_once(&self.perl, || Perl::installed(confinement));
        match toolchain {
            Toolchain::Ml(dialect) => {
                let interpreters = Interpreter::installed(Some(dialect))?;
                ml::examine(work, cases, &interpreters[..1], confinement)
            }
            Toolchain::Plain(plain) => plain::examine(work, plain, cases, confinement),
            Toolchain::PerlGame => console::examine(work, perl()?, confinement, cases.seed),
            Toolchain::PerlScript => scoping::examine_perl(work, perl()?, confinement),
            Toolchain::C | Toolchain::Cpp => scoping::examine_c(work, confinement),
        }
    }

    /// Also gives the interpreters that it took: the second is started only if the first refuses.
    fn run_ml(&self, work: &Work) -> Result<(Result<Outcome>, Vec<Toolchain>)> {
        let interpreters =
            made_once(&self.interpreters, || Interpreter::installed(self.dialect))?.clone();
        let outcome = ml::examine(work, &self.cases, &interpreters, &self.confinement);
        let used = interpreters.iter().filter(|interpreter| interpreter.has_started());
        Ok((outcome, used.map(|interpreter| Toolchain::Ml(interpreter.dialect)).collect()))
    }
}

fn made_once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make).as_ref().map_err(|error| anyhow!("{error:#}"))
}
