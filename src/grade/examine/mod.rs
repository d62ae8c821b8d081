//! The second stage: runs one student's files, and gives findings without weights.
//!
//! Each language has a folder. For the six functions, it implements
//! [`Implementation`](crate::testing::Implementation) and hands that to the judge.

pub mod command;
mod console;
pub mod findings;
pub mod ml;
mod scoping;

use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};

use super::assignment::Task;
use super::intake::Work;
use super::sandbox::{Confinement, Program, interrupted};
use crate::call::Call;
use crate::files::digest;
use crate::testing::cases::Suite;
use command::Recipe;
use console::Perl;
use findings::Findings;
pub use findings::Outcome;
use ml::{Dialect, Interpreter};

/// All that is the same for every student. Each part is made when it is first needed.
pub struct Examiner {
    confinement: Confinement,
    seed: u64,
    /// The cases from keys.
    keyed: Vec<Call>,
    dialect: Option<Dialect>,
    recipe: Option<Recipe>,
    suite: OnceLock<Suite>,
    interpreters: OnceLock<Result<Vec<Interpreter>>>,
    perl: OnceLock<Result<Perl>>,
}

impl Examiner {
    pub fn new(
        confinement: Confinement,
        seed: u64,
        keyed: Vec<Call>,
        dialect: Option<Dialect>,
        recipe: Option<Recipe>,
    ) -> Examiner {
        let (suite, interpreters, perl) = Default::default();
        Examiner { confinement, seed, keyed, dialect, recipe, suite, interpreters, perl }
    }

    /// How to reach the six functions, if they are not in ML.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.recipe.as_ref()
    }

    /// A digest of all that findings depend on, other than the student's work.
    pub fn fingerprint(&self) -> Result<String> {
        let Examiner { confinement, seed, keyed, dialect, recipe, .. } = self;
        let tools = ["poly", "sml", "perl", "cc", "c++"]
            .into_iter()
            .filter_map(Program::find)
            .chain(recipe.iter().flat_map(Recipe::tools));
        let installed = Vec::from_iter(tools.map(|Program { path, .. }| {
            let about = path.metadata().ok()?;
            Some((path, about.len(), about.modified().ok()))
        }));
        let own = digest(std::fs::read(std::env::current_exe()?)?);
        Ok(digest(format!(
            "{own} {installed:?} {confinement:?} {seed} {keyed:?} {dialect:?} {recipe:?}"
        )))
    }

    /// It fails only if the whole run was interrupted.
    pub fn examine(&self, work: &Work) -> Result<Outcome> {
        let findings = self.findings(work);
        ensure!(!interrupted(), "interrupted");
        Ok(match findings {
            Ok(findings) => Outcome::Found(findings),
            Err(error) => Outcome::GraderFailed(format!("{error:#}")),
        })
    }

    fn findings(&self, work: &Work) -> Result<Findings> {
        let Examiner { confinement, seed, .. } = self;
        let suite = || self.suite.get_or_init(|| Suite::new(*seed, &self.keyed));
        let perl = || made_once(&self.perl, || Perl::installed(confinement));
        match (work.task, &self.recipe) {
            (Task::Functions, Some(recipe)) => command::examine(work, recipe, suite(), confinement),
            (Task::Functions, None) => {
                let installed = || Interpreter::installed(self.dialect);
                ml::examine(
                    &work.main.text,
                    suite,
                    made_once(&self.interpreters, installed)?,
                    confinement,
                )
            }
            (Task::Reversi, _) => {
                console::examine(&work.main, &work.others, perl()?, confinement, *seed)
            }
            (Task::Global | Task::My | Task::Local, _) => scoping::examine_c(work, confinement),
            (Task::Correct, _) => scoping::examine_perl(work, perl()?, confinement),
        }
    }
}

fn made_once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make).as_ref().map_err(|error| anyhow!("{error:#}"))
}
