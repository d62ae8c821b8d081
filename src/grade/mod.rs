//! Marks submissions. It is not public API.

pub mod batch;
mod calls;
pub mod class;
pub mod command;
pub mod confine;
mod console;
pub mod findings;
pub mod key;
pub mod marks;
mod mistakes;
pub mod ml;
mod reply;
pub mod report;
pub mod rubric;
mod scoping;
pub mod upload;

use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use sha2::{Digest, Sha256};

use crate::call::Call;
use calls::Suite;
use confine::{Confinement, Program};
use console::Perl;
use findings::Findings;
use ml::{Dialect, Interpreter};
use upload::{Task, Work};

/// All that is the same for every student. Each part is made when it is first needed.
pub struct Grader {
    confinement: Confinement,
    seed: u64,
    keyed: Vec<Call>,
    dialect: Option<Dialect>,
    /// How to reach the six functions, if they are not in ML.
    pub recipe: Option<command::Recipe>,
    suite: OnceLock<Suite>,
    interpreters: OnceLock<Result<Vec<Interpreter>>>,
    perl: OnceLock<Result<Perl>>,
}

impl Grader {
    pub fn new(
        confinement: Confinement,
        seed: u64,
        keyed: Vec<Call>,
        dialect: Option<Dialect>,
        recipe: Option<command::Recipe>,
    ) -> Grader {
        let (suite, interpreters, perl) = Default::default();
        Grader { confinement, seed, keyed, dialect, recipe, suite, interpreters, perl }
    }

    /// A digest of all that findings depend on, other than the student's work.
    pub fn fingerprint(&self) -> Result<String> {
        let Grader { confinement, seed, keyed, dialect, recipe, .. } = self;
        let tools = ["poly", "sml", "perl", "cc", "c++"]
            .into_iter()
            .filter_map(Program::find)
            .chain(recipe.iter().flat_map(command::Recipe::tools));
        let installed = tools.map(|Program { path, .. }| {
            let about = path.metadata().ok()?;
            Some((path, about.len(), about.modified().ok()))
        });
        let installed = Vec::from_iter(installed);
        let own = digest(std::fs::read(std::env::current_exe()?)?);
        Ok(digest(format!(
            "{own} {installed:?} {confinement:?} {seed} {keyed:?} {dialect:?} {recipe:?}"
        )))
    }

    /// An error is a fault of the grader or its machine, never of the student.
    pub fn examine(&self, work @ Work { task, main, others }: &Work) -> Result<Findings> {
        let Grader { confinement, seed, .. } = self;
        let suite = || self.suite.get_or_init(|| Suite::new(*seed, &self.keyed));
        let perl = || shared(&self.perl, || Perl::installed(confinement));
        match task {
            Task::Functions => match &self.recipe {
                Some(recipe) => command::examine(work, recipe, suite(), confinement),
                None => ml::examine(
                    &main.text,
                    suite,
                    shared(&self.interpreters, || Interpreter::installed(self.dialect))?,
                    confinement,
                ),
            },
            Task::Reversi => console::examine(main, others, perl()?, confinement, *seed),
            Task::Global | Task::My | Task::Local => scoping::examine_c(work, confinement),
            Task::Correct => scoping::examine_perl(work, perl()?, confinement),
        }
    }
}

/// A short name for some bytes, which changes when they do.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}

fn shared<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make).as_ref().map_err(|error| anyhow!("{error:#}"))
}
