//! What a mark is given for: one version of the work, and so many points at most.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::action::{Change, Topic};
use super::decided::Cause;
use crate::grade::assignment::Check;
use crate::grade::attendance::Maxima;
use crate::grade::intake::Choice;
use crate::grade::rubric::{Criterion, Rubric, rounded};
use crate::grade::source::Work;

/// What a marker has before them when they look at one student.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Shown {
    /// A digest of each file by its name and, under an empty name, of the whole work.
    pub versions: BTreeMap<String, String>,
    pub maxima: Maxima,
    /// Release 0.2.0 let a mark for other work count, and its classes open with the marks that they had.
    #[serde(skip)]
    pub forgives_new_work: bool,
}

impl Shown {
    pub fn new(choice: &Choice, rubric: &Rubric) -> Shown {
        let names = choice.works().iter().flat_map(Work::files).map(|file| file.name.as_str());
        let versions = names.chain([""]).map(|name| (name.to_owned(), choice.version(name)));
        let mut weights = Vec::new();
        for &task in &choice.tasks {
            weights.extend(task.checks().iter().map(|&check| (check, rubric.weight(task, check))));
        }
        let required = rubric.criteria.iter().filter(|one| !one.bonus).map(|one| one.max);
        let total = weights.iter().map(|(_, weight)| *weight).chain(required).sum();
        let maxima = maxima(weights.into_iter(), total, &rubric.criteria);
        Shown { versions: versions.collect(), maxima, forgives_new_work: false }
    }

    pub fn version(&self, file: &str) -> &str {
        self.versions.get(file).map_or("", String::as_str)
    }

    pub fn out_of(&self, mark: &Topic) -> Option<f64> {
        self.maxima.get(&mark.heading()?).copied()
    }

    /// `upload` is the digest of all that the mark's owner has handed in.
    pub fn is_other_work(&self, mark: &Change, upload: &str) -> bool {
        (!mark.work.is_empty() && mark.work != self.version(""))
            || mark.upload.iter().any(|then| then != upload)
    }

    /// How this differs from what the mark was given for, if it does.
    pub fn differs(&self, mark: &Change, upload: &str) -> Option<Cause> {
        if self.is_other_work(mark, upload) && !self.forgives_new_work {
            return Some(Cause::NewWork);
        }
        let (then, now) = mark.out_of.zip(self.out_of(&mark.topic))?;
        (then != now).then_some(Cause::NewMaximum(now))
    }
}

pub fn maxima(
    checks: impl DoubleEndedIterator<Item = (Check, f64)>,
    total: f64,
    criteria: &[Criterion],
) -> Maxima {
    // If two tasks have a check of one name, the first counts.
    let overrides = checks.rev().map(|(check, most)| (Some(check), most)).chain([(None, total)]);
    let headed = |(check, most)| Some((Topic::Override { check }.heading()?, rounded(most)));
    let criteria = criteria.iter().map(|one| (one.name.clone(), one.max));
    overrides.filter_map(headed).chain(criteria).collect()
}
