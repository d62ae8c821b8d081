//! `class.json`: which assignment the folder is for, and everyone whom it has met.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::results::Earlier;
use crate::files;
use crate::grade::assignment::Assignment;
use crate::grade::intake::{Identity, System, places};
use crate::grade::spelling::account_id;

const FILE: &str = "class.json";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    pub subject: Subject,
    pub people: Vec<Known>,
}

/// What tells one assignment from another, as far as it is known.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Subject {
    /// `None` while the rubric has the default title.
    pub title: Option<String>,
    pub tasks: Vec<Assignment>,
    /// The system that the download came from, and its name for the assignment.
    pub in_download: Option<(System, String)>,
}

/// A student or a group that some run has met.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Known {
    /// Their key, and then any others that rows of the sheet have for them.
    pub keys: Vec<String>,
    pub name: String,
    /// Whether the last run met them.
    pub present: bool,
    /// The numbers of the first and last runs of their latest stay.
    pub first_run: u64,
    pub last_run: u64,
    /// A group's members, by key.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<String>,
    pub identity: Identity,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marked: Option<Marked>,
}

/// Digests of a person's row of marks, and of the work that they saw when they last changed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marked {
    pub row: String,
    pub work: String,
}

impl Ledger {
    pub fn new(subject: Subject, people: Vec<Known>) -> Ledger {
        Ledger { version: VERSION, subject, people }
    }

    /// A folder from before there were ledgers gets one from its `earlier` results.
    pub fn read(folder: &Path, earlier: &[Earlier]) -> Result<Ledger> {
        let path = folder.join(FILE);
        if !path.try_exists()? {
            return Ok(Ledger::from_results(earlier));
        }
        let damaged = || {
            format!(
                "{} is damaged. Delete it, and it is rebuilt from results.jsonl",
                path.display()
            )
        };
        let value: serde_json::Value =
            serde_json::from_slice(&fs::read(&path)?).with_context(damaged)?;
        ensure!(
            value["version"].as_u64().is_none_or(|version| version == u64::from(VERSION)),
            "{} has version {}, and only version {VERSION} is known: upgrade outflank",
            path.display(),
            value["version"]
        );
        let mut ledger: Ledger = serde_json::from_value(value).with_context(damaged)?;
        ledger.people.retain(|known| !known.keys.is_empty());
        Ok(ledger)
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        files::write_whole(&folder.join(FILE), serde_json::to_vec(self)?)
    }

    fn from_results(earlier: &[Earlier]) -> Ledger {
        let paths = earlier.iter().map(|line| line.path.as_str()).filter(|path| !path.is_empty());
        let mut places = places(paths).into_iter();
        let known = |line: &Earlier| {
            let mut identity = Identity::default();
            identity.add_name(&line.student);
            let system =
                System::ALL.into_iter().find(|system| line.key.starts_with(&system.key("")));
            let account = system.zip(line.id.as_deref());
            identity
                .accounts
                .extend(account.map(|(system, id)| (system.to_string(), account_id(id))));
            identity.enrolled = line.key.starts_with("roster:") || line.path.is_empty();
            identity.place = if line.path.is_empty() { None } else { places.next() };
            if system.is_none() || line.system.is_none() {
                identity.add_name_of_entry(&line.path);
            }
            let (keys, name) = (vec![line.key.clone()], line.student.clone());
            Known { keys, name, present: true, identity, ..Known::default() }
        };
        let title = earlier.first().map(|line| line.graded_with.rubric.title.as_str());
        let mut tasks =
            Vec::from_iter(earlier.iter().flat_map(|line| &line.checks).map(|check| check.task));
        tasks.sort();
        tasks.dedup();
        let subject = Subject { title: title.and_then(Subject::title), tasks, in_download: None };
        Ledger::new(subject, earlier.iter().map(known).collect())
    }
}

impl Subject {
    pub fn title(title: &str) -> Option<String> {
        (title != crate::grade::rubric::DEFAULT_TITLE).then(|| title.to_owned())
    }
}
