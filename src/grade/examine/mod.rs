//! The second stage: runs one student's files, and gives findings without weights.
//!
//! Each language has a folder. For the six functions, it implements
//! [`Implementation`](crate::testing::Implementation) and hands that to the judge.

pub mod command;
pub mod console;
pub mod findings;
mod functions;
mod mend;
pub mod ml;
mod plain;
mod scoping;

use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};

use super::assignment::Task;
use super::intake::Work;
use super::intake::recognise::plain_language;
use super::sandbox::{Confinement, Program, interrupted};
use crate::call::Call;
use crate::files::digest;
use command::Recipe;
use console::Perl;
pub use findings::Outcome;
use functions::Cases;
use ml::{Dialect, Interpreter};

/// All that is the same for every student. Each part is made when it is first needed.
pub struct Examiner {
    confinement: Confinement,
    cases: Cases,
    dialect: Option<Dialect>,
    recipe: Option<Recipe>,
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
        let (interpreters, perl) = Default::default();
        Examiner {
            confinement,
            cases: Cases::new(seed, keyed),
            dialect,
            recipe,
            interpreters,
            perl,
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
        Ok(outcome.unwrap_or_else(|error| Outcome::GraderFailed(format!("{error:#}"))))
    }

    /// An error is a fault of the grader or its machine, never of the student.
    fn run(&self, work: &Work) -> Result<Outcome> {
        let Examiner { confinement, cases, .. } = self;
        let perl = || made_once(&self.perl, || Perl::installed(confinement));
        match (work.task, &self.recipe) {
            (Task::Functions, Some(recipe)) => {
                command::examine(work, recipe, cases.own(), confinement)
            }
            (Task::Functions, None)
                if let Some(plain) = plain_language(&work.main.name, &work.main.text) =>
            {
                plain::examine(work, plain, cases, confinement)
            }
            (Task::Functions, None) => {
                let interpreters =
                    made_once(&self.interpreters, || Interpreter::installed(self.dialect))?;
                ml::examine(work, cases, interpreters, confinement)
            }
            (Task::Reversi, _) => console::examine(work, perl()?, confinement, cases.seed),
            (Task::Global | Task::My | Task::Local, _) => scoping::examine_c(work, confinement),
            (Task::Correct, _) => scoping::examine_perl(work, perl()?, confinement),
        }
    }
}

fn made_once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make).as_ref().map_err(|error| anyhow!("{error:#}"))
}
