//! A class as its folder keeps it, marked again whenever a person changes anything.

use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;

use crate::grade::report::words;
use crate::grade::review::Review;
use crate::grade::rubric::Rubric;
use crate::grade::score::Marks;
use crate::grade::store::resolved::{self, Resolved};
use crate::grade::store::{self, Store, Variant, results};

pub struct Graded {
    pub class: Resolved,
    pub store: Store,
    /// Both are in the order of the class.
    pub reviews: Vec<Review>,
    pub marks: Vec<Marks>,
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
        let stamp = resolved::stamp(folder);
        let class = store::read_class(folder)?;
        let store = Store::look(folder, class.attendance.clone(), &class.provenance.rubric)?;
        let mut graded = Graded { class, store, reviews: Vec::new(), marks: Vec::new(), stamp };
        graded.reviews = graded.fold();
        graded.marks = (0..graded.reviews.len()).map(|n| graded.mark(n)).collect();
        Ok(graded)
    }

    /// Takes in what has been saved since, by this desk or by anything else.
    pub fn catch_up(&mut self) -> Result<News> {
        if self.stamp != resolved::stamp(&self.store.path) {
            *self = Graded::open(&self.store.path)?;
            return Ok(News::Regraded);
        }
        if !self.store.catch_up(&self.class.provenance.rubric)? {
            return Ok(News::Nothing);
        }
        let now = self.fold();
        let changed = Vec::from_iter((0..now.len()).filter(|&n| now[n] != self.reviews[n]));
        self.reviews = now;
        changed.iter().for_each(|&n| self.marks[n] = self.mark(n));
        Ok(News::Marked(changed))
    }

    fn fold(&self) -> Vec<Review> {
        let (standing, students) = (self.store.standing(), self.class.students.iter().enumerate());
        students.map(|(n, one)| one.review(&standing, n, &self.class.provenance)).collect()
    }

    fn mark(&self, n: usize) -> Marks {
        self.class.students[n].marks(Some(&self.reviews[n]), &self.class.provenance)
    }

    pub fn rubric(&self) -> &Rubric {
        &self.class.provenance.rubric
    }

    /// What is graded for this student.
    pub fn variant(&self, n: usize) -> &Variant {
        self.class.students[n].variant(&self.reviews[n].file)
    }

    /// The student at this place, or that group's first member.
    pub fn student_at(&self, place: usize) -> Option<usize> {
        if place < self.marks.len() {
            return Some(place);
        }
        self.store.attendance.groups[..self.marks.len()]
            .iter()
            .position(|group| *group == Some(place))
    }

    /// Do the reports have all that people have said?
    pub fn is_reported(&self) -> bool {
        match resolved::reported(&self.store.path) {
            Some(digest) => digest == self.store.digest(),
            None => words::changes(&results::read(&self.store.path), &self.marks).is_empty(),
        }
    }
}
