//! The second stage: runs one student's files, and gives findings without weights.
//!
//! [`functions`] examines the six functions in every language, [`reversi`] the console game and
//! [`scoping`] the scoping task. The first two keep their edits in a [`draft`], and share the search
//! for a [`mend`]. [`player`] gives games to the extra credit.

mod draft;
mod functions;
mod mend;
pub mod player;
pub mod reversi;
mod scoping;
mod symbols;
mod toolchain;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::UNIX_EPOCH;

use anyhow::{Result, anyhow, ensure};

use super::assignment::Task;
use super::findings::{Obstacle, Outcome};
use super::sandbox::{Confinement, Program, interrupted};
use super::source::{Joined, Language, Work};
use crate::call::{Call, json};
use crate::files::digest;
use functions::Cases;
pub use functions::command::Recipe;
use functions::command::{self, Command};
use functions::ocaml::OCaml;
use functions::python::Python;
use functions::rust::Rust;
pub use functions::sml::Dialect;
use functions::sml::Sml;
use player::{Candidate, Trial, extra_credit};
use reversi::Perl;
use toolchain::Toolchain;

/// All that is the same for every student. Each part is made when it is first needed.
pub struct Examiner {
    confinement: Confinement,
    /// The same, for a player in a game.
    pub for_games: Confinement,
    cases: Cases,
    dialect: Option<Dialect>,
    recipe: Option<Recipe>,
    trial: Trial,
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
        trial: Trial,
    ) -> Examiner {
        let (perl, proofs) = Default::default();
        let for_games = confinement.for_games();
        Examiner {
            confinement,
            for_games,
            cases: Cases::new(seed, keyed),
            dialect,
            recipe,
            trial,
            perl,
            proofs,
        }
    }

    /// A digest of all that findings depend on, other than the student's work.
    pub fn fingerprint(&self) -> Result<String> {
        let Examiner { confinement, cases: Cases { seed, keyed, .. }, dialect, recipe, .. } = self;
        let tools = ["poly", "sml", "perl", "cc", "c++", "python3", "rustc", "ocaml"]
            .into_iter()
            .filter_map(Program::find)
            .chain(recipe.iter().flat_map(Recipe::tools));
        let installed = Vec::from_iter(tools.map(|Program { path, .. }| {
            let about = path.metadata().ok()?;
            let changed = about.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
            Some((path.to_string_lossy().into_owned(), about.len(), changed))
        }));
        let own = digest(std::fs::read(crate::program::file()?)?);
        let keyed = Vec::from_iter(keyed.iter().map(json::request));
        let recipe = recipe.as_ref().map(|recipe| (&recipe.run, &recipe.build, &recipe.teachers));
        let dialect = dialect.map(Dialect::name);
        let Trial { opponents, games, is_for_marks } = &self.trial;
        let trial =
            (Vec::from_iter(opponents.iter().map(ToString::to_string)), games, is_for_marks);
        let all = (own, installed, confinement.settings(), seed, keyed, dialect, recipe, trial);
        Ok(digest(serde_json::to_vec(&all)?))
    }

    /// Fails if the teacher's command cannot work in the sandbox, whoever's code it is given.
    pub fn prove_tools(&self) -> Result<()> {
        self.recipe.iter().try_for_each(|recipe| command::prove_tools(recipe, &self.confinement))
    }

    /// It fails only if the whole run was interrupted.
    pub fn examine(&self, work: &Work) -> Result<Outcome> {
        let outcome = self.run_with_player(work);
        ensure!(!interrupted(), "interrupted");
        Ok(match (outcome, work.refused.first()) {
            (Err(error), _) => Outcome::GraderFailed(format!("{error:#}")),
            (Ok(outcome), Some(file)) if !outcome.is_faultless() => {
                Outcome::NeedsPerson(Obstacle::FileRefused(file.clone()))
            }
            (Ok(outcome), _) => outcome,
        })
    }

    /// What in this work is meant to choose moves, if anything is.
    pub fn player(&self, work: &Work) -> Result<Option<Candidate>> {
        let joined = &Joined::of(work, work.main.language());
        match work.task {
            Task::Functions => {
                player::find_function(joined, &self.dialects(work, joined)?, &self.for_games)
            }
            Task::Reversi => {
                player::find_computer(joined, self.perl()?, &self.confinement).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Examines the task, and then the extra credit.
    fn run_with_player(&self, work: &Work) -> Result<Outcome> {
        let has_functions = work.task == Task::Functions && self.recipe.is_none();
        let joined = &Joined::of(work, work.main.language());
        let mut outcome =
            if has_functions { self.run_functions(work, joined)? } else { self.run(work)? };
        let Outcome::Found(findings) = &mut outcome else { return Ok(outcome) };
        // A console game's computer has a check of its own, so it plays more only for a bonus.
        let is_played = has_functions || (work.task == Task::Reversi && self.trial.is_for_marks);
        if is_played
            && self.trial.games > 0
            && let Some(found) = self.player(work)?
        {
            findings.player = Some(self.trial.run(found, &self.for_games, self.cases.seed)?);
        }
        if has_functions {
            let played = findings.player.as_ref().map(|player| player.name.as_str());
            findings.remarks.extend(extra_credit::remarks(joined, played));
            findings.remarks.sort();
        }
        Ok(outcome)
    }

    /// Examines the six functions, without any player that keeps them from compiling.
    fn run_functions(&self, work: &Work, joined: &Joined) -> Result<Outcome> {
        let dialects = self.dialects(work, joined);
        match dialects.and_then(|dialects| player::rest::without_player(joined, &dialects)) {
            Ok(None) => self.run(work),
            Ok(Some(rest)) => {
                let mut others = joined.split(&rest.text);
                let mut outcome =
                    self.run(&Work { main: others.remove(0), others, ..work.clone() })?;
                if let Outcome::Found(findings) = &mut outcome {
                    rest.own_up(findings, joined);
                }
                Ok(outcome)
            }
            // If a tool is missing, `run` has the better words for it.
            Err(error) => self.run(work).and(Err(error)),
        }
    }

    /// The ways to run the six functions, the preferred one first.
    fn dialects<'a>(
        &'a self,
        work: &'a Work,
        joined: &'a Joined,
    ) -> Result<Vec<Box<dyn functions::language::Language + 'a>>> {
        let confinement = &self.confinement;
        Ok(match joined.language {
            Language::Python => vec![Box::new(Python { joined, confinement })],
            Language::OCaml => vec![Box::new(OCaml { joined, confinement })],
            Language::Rust => {
                let editions = Rust::editions(work.edition.as_deref(), joined, confinement)?;
                editions.into_iter().map(|edition| Box::new(edition) as _).collect()
            }
            _ => {
                let installed = Dialect::installed(self.dialect)?.into_iter();
                installed
                    .map(|dialect| Box::new(Sml::new(dialect, joined, confinement)) as _)
                    .collect()
            }
        })
    }

    /// An error is a fault of the grader or its machine, never of the student.
    ///
    /// A fault counts against a student only if our own solution passes with the same tools. Work
    /// that has been seen to pass is proof enough, and so is not kept waiting.
    fn run(&self, work: &Work) -> Result<Outcome> {
        if let (Task::Functions, Some(recipe)) = (work.task, &self.recipe) {
            let command = Command::new(work, recipe, &self.confinement);
            return functions::examine(
                &Joined::of(work, Language::Other),
                [&command as _],
                &self.cases,
            );
        }
        let (outcome, used) = match Toolchain::of(work) {
            Some(toolchain) => (self.run_with(toolchain, work, &self.cases), vec![toolchain]),
            None => self.run_ml(work)?,
        };
        let is_proof =
            |found: &Outcome| found.is_faultless() || (used.len() == 1 && found.has_passed());
        if !outcome.as_ref().is_ok_and(is_proof) {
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
        let grade_model = || {
            let model = toolchain.model();
            if toolchain == Toolchain::PerlGame && self.plays_at_a_glance(&model).unwrap_or(false) {
                return Ok(());
            }
            toolchain.require_pass(self.run_with(toolchain, &model, &self.cases.few()))
        };
        made_once(&proof, grade_model).copied()
    }

    fn perl(&self) -> Result<&Perl> {
        made_once(&self.perl, || Perl::installed(&self.confinement))
    }

    fn plays_at_a_glance(&self, model: &Work) -> Result<bool> {
        reversi::plays_at_a_glance(
            &Joined::of(model, Language::Perl),
            self.perl()?,
            &self.confinement,
        )
    }

    fn run_with(&self, toolchain: Toolchain, work: &Work, cases: &Cases) -> Result<Outcome> {
        let (confinement, joined) = (&self.confinement, &Joined::of(work, work.main.language()));
        match toolchain {
            Toolchain::Ml(dialect) => {
                functions::examine(joined, [&Sml::new(dialect, joined, confinement) as _], cases)
            }
            Toolchain::Python | Toolchain::Rust | Toolchain::OCaml => functions::examine(
                joined,
                self.dialects(work, joined)?.iter().map(AsRef::as_ref),
                cases,
            ),
            Toolchain::PerlGame => reversi::examine(joined, self.perl()?, confinement, cases.seed),
            Toolchain::PerlScript => scoping::examine_perl(work, self.perl()?, confinement),
            Toolchain::C | Toolchain::Cpp => scoping::examine_c(work, confinement),
        }
    }

    /// Also gives the interpreters that it took: the second is started only if the first refuses.
    fn run_ml(&self, work: &Work) -> Result<(Result<Outcome>, Vec<Toolchain>)> {
        let joined = Joined::of(work, Language::Sml);
        let installed = Dialect::installed(self.dialect)?.into_iter();
        let dialects =
            Vec::from_iter(installed.map(|dialect| Sml::new(dialect, &joined, &self.confinement)));
        let outcome = functions::examine(&joined, dialects.iter().map(|sml| sml as _), &self.cases);
        let mut used =
            Vec::from_iter(dialects.iter().filter(|sml| sml.first_error.get().is_some()));
        // If the second finds the same error as the first, nothing rests on it.
        if let [first, second] = used[..]
            && first.first_error == second.first_error
            && first.first_error.get().is_some_and(Option::is_some)
        {
            used.pop();
        }
        Ok((outcome, used.iter().map(|sml| Toolchain::Ml(sml.dialect)).collect()))
    }
}

fn made_once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make).as_ref().map_err(|error| anyhow!("{error:#}"))
}
