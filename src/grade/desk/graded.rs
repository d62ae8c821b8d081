//! A class as its folder keeps it, marked again from the findings whenever a person changes anything.

use std::collections::HashMap;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;

use crate::grade::findings::Outcome;
use crate::grade::intake::{self, Choice, Class};
use crate::grade::report::folder::LastRun;
use crate::grade::rubric::Rubric;
use crate::grade::score::{self, Marks, Review};
use crate::grade::source::Work;
use crate::grade::store::Store;
use crate::grade::store::journal::Current;
use crate::grade::store::last_run;

pub struct Graded {
    pub class: Class,
    pub run: LastRun,
    pub store: Store,
    /// In the order of the class, like the lists below.
    pub marks: Vec<Marks>,
    /// The version of each student's work.
    pub versions: Vec<String>,
    /// The reviews that the marks were made from.
    reviews: Vec<Review>,
    /// The place of each student's group, if they have one, in the list of students and groups.
    groups: Vec<Option<usize>>,
    stamp: Option<(SystemTime, u64)>,
}

/// What has happened in the folder.
pub enum News {
    Nothing,
    /// A person has changed something, and these students have been marked again.
    Marked(Vec<usize>),
    Regraded,
}

impl Graded {
    pub fn open(folder: &Path) -> Result<Graded> {
        // Taken first, so that a regrade that ends while the rest is read is noticed.
        let stamp = last_run::stamp(folder);
        let (run, listing) = last_run::read::<LastRun>(folder)?;
        let mut class = intake::read_class(listing)?;
        let store = Store::look(
            folder,
            run.fingerprint.clone(),
            &mut class,
            &run.scheme.provenance.rubric,
        )?;
        let names = class.groups.iter().map(|group| &group.name);
        let places = HashMap::<&String, usize>::from_iter(names.zip(class.submissions.len()..));
        let group_of = |one: &intake::Submission| places.get(one.student.group.as_ref()?).copied();
        let groups = class.submissions.iter().map(group_of).collect();
        let (marks, versions, reviews) = Default::default();
        let mut graded = Graded { class, run, store, marks, versions, reviews, groups, stamp };
        for n in 0..graded.class.submissions.len() {
            let (marks, version, review) = graded.mark(n);
            graded.marks.push(marks);
            graded.versions.push(version);
            graded.reviews.push(review);
        }
        Ok(graded)
    }

    /// Takes in what has been saved since, by this desk or by anything else.
    pub fn catch_up(&mut self) -> Result<News> {
        if self.stamp != last_run::stamp(&self.store.path) {
            *self = Graded::open(&self.store.path)?;
            return Ok(News::Regraded);
        }
        if !self.store.catch_up(&self.class, &self.run.scheme.provenance.rubric)? {
            return Ok(News::Nothing);
        }
        let changed = Vec::from_iter(
            (0..self.marks.len()).filter(|&n| self.review(n) != Some(&self.reviews[n])),
        );
        for &n in &changed {
            (self.marks[n], self.versions[n], self.reviews[n]) = self.mark(n);
        }
        Ok(News::Marked(changed))
    }

    pub fn rubric(&self) -> &Rubric {
        &self.run.scheme.provenance.rubric
    }

    /// The student at this place in the list of students and groups, or that group's first member.
    pub fn student_at(&self, place: usize) -> Option<usize> {
        if place < self.marks.len() {
            return Some(place);
        }
        self.groups.iter().position(|&group| group == Some(place))
    }

    /// Whose marks the desk changes for this student, as a place in the list of students and groups.
    /// It is their group's, unless they were marked alone before they joined it.
    pub fn owner(&self, n: usize, current: &Current) -> usize {
        self.groups[n].filter(|_| !Current::has_marks(&current.present[n])).unwrap_or(n)
    }

    pub fn review(&self, n: usize) -> Option<&Review> {
        self.store.review(&self.class.submissions[n].student)
    }

    /// The marker's choice of this student's files, or nothing.
    pub fn preferred(&self, n: usize) -> &str {
        self.review(n).map_or("", |review| &review.file)
    }

    pub fn choice(&self, n: usize) -> Choice {
        self.run.scheme.choose(&self.class.submissions[n], &self.class, self.preferred(n))
    }

    fn mark(&self, n: usize) -> (Marks, String, Review) {
        let outcome = |work: &Work| {
            self.store.cache.get(work).unwrap_or_else(|| {
                Outcome::GraderFailed(format!(
                    "`{}` has not been run yet. Grade the class again",
                    work.main.name
                ))
            })
        };
        let (choice, student) = (self.choice(n), &self.class.submissions[n].student);
        let outcomes = choice.works().iter().map(outcome).collect();
        let marks =
            score::score(student, &choice, outcomes, &self.run.scheme.provenance, self.review(n));
        (marks, choice.version(""), self.review(n).cloned().unwrap_or_default())
    }
}
