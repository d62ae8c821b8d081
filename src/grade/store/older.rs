//! Resolves the class that release 0.2.0 left in a folder, in memory.
//!
//! That release kept the download's listing, and left the findings in the cache. So this is the one
//! place where opening a folder runs intake. Findings that the cache lacks come from the results.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use super::cache::Cache;
use super::examined::Examined;
use super::folder::Store;
use super::ledger::Ledger;
use super::resolved::{self, Resolved};
use super::results;
use crate::grade::attendance::{Attendance, match_known};
use crate::grade::findings::Outcome;
use crate::grade::findings::older::{self, StoredResult};
use crate::grade::intake::{self, Listing, MAX_SOURCE};
use crate::grade::scheme::Scheme;
use crate::grade::similar::{OutsideCode, Similarity};
use crate::grade::source::Work;

#[derive(Deserialize)]
pub struct Saved {
    run: Run,
    listing: Listing,
}

#[derive(Deserialize)]
struct Run {
    scheme: Scheme,
    fingerprint: String,
    similarity: Similarity,
    changes: Vec<String>,
}

pub fn resolve(out: &Path, Saved { run, mut listing }: Saved) -> Result<Resolved> {
    let Run { scheme, fingerprint, similarity, changes } = run;
    let rubric = &scheme.provenance.rubric;
    listing.move_files(|name| resolved::copy(out, name));
    let mut class = intake::read_class(listing)?;
    let known = Ledger::read(out, &results::read(out))?.people;
    let here = Vec::from_iter(class.students_and_groups());
    let matches = match_known(&known, &here);
    let attendance = Attendance::new(known, matches, &here);
    class.set_keys(&attendance.keys());

    let (cache, store) = (Cache::new(out, fingerprint), Store::look(out, attendance, rubric)?);
    let standing = store.standing();
    let results = results::read::<StoredResult>(out);
    let results = HashMap::<_, _>::from_iter(results.iter().map(|one| (&one.key, one)));
    let mut students = Vec::new();
    for (n, submission) in class.submissions.iter().enumerate() {
        let found = |work: &Work| Ok(cached(&cache, work).unwrap_or_else(|| not_run(work)));
        let mut one =
            Examined::new(submission, &class, &scheme, Some(standing.chosen_file(n)), found)?;
        let result = results.get(&one.student.key);
        for variant in one.chosen.values_mut().chain([&mut one.usual]) {
            variant.shown.forgives_new_work = true;
            let Some(result) = result.filter(|own| own.path == variant.choice.path) else {
                continue;
            };
            for (work, outcome) in variant.choice.works().iter().zip(&mut variant.outcomes) {
                if let Outcome::GraderFailed(_) = outcome
                    && let Some(kept) = result.outcome(work.task, rubric.partial_credit)
                {
                    *outcome = kept;
                }
            }
        }
        // That release kept only the start of a long file, unless it was a PDF.
        let is_whole =
            |path: &PathBuf| path.metadata().is_ok_and(|about| about.len() <= MAX_SOURCE);
        one.documents.retain(|document| document.is_pdf || document.copy.iter().all(is_whole));
        students.push(one);
    }
    let mut resolved = Resolved::new(&class, students, &scheme, store.attendance.clone());
    (resolved.similarity, resolved.changes) = (similarity, changes);
    Ok(resolved)
}

/// That release knew no editions of Rust, and loaded fewer of a student's files.
fn cached(cache: &Cache, work: &Work) -> Option<Outcome> {
    let beside = work.others.iter().filter(|file| !file.name.contains('/')).cloned().collect();
    let fewer = [work.others.clone(), beside, Vec::new()].map(|others| Work {
        others,
        edition: None,
        ..work.clone()
    });
    fewer.iter().find_map(|work| older::outcome(&cache.read(work)?))
}

fn not_run(work: &Work) -> Outcome {
    Outcome::GraderFailed(format!(
        "`{}` has not been run yet. Grade the class again",
        work.main.name
    ))
}

/// What that release kept of `--compare`, which is the programs that it found copies of.
pub fn outside_code(out: &Path) -> OutsideCode {
    let saved = fs::read(resolved::file(out)).ok();
    let saved = saved.and_then(|bytes| serde_json::from_slice::<Saved>(&bytes).ok());
    let programs = saved.iter().flat_map(|saved| saved.run.similarity.outside_programs());
    let sources = programs.map(|program| (program.name.clone(), vec![program.clone()])).collect();
    OutsideCode { sources, ..OutsideCode::default() }
}
