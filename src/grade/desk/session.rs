//! One open desk: answers the page's requests, and knows what each of its tabs has yet to hear.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value as Json, json};

use super::edits::{self, Request};
use super::graded::{Graded, News};
use super::{queue, view};
use crate::files::digest;
use crate::grade::intake::MAX_PDF;
use crate::grade::store::journal::{self, Action};
use crate::grade::store::locks;

pub struct Session {
    graded: Graded,
    /// The name under which changes are recorded.
    marker: String,
    /// Goes up by one whenever anything in the folder changes.
    edition: u64,
    /// The edition in which the class was read. A page from before then needs all of it.
    first_edition: u64,
    rows: Vec<Row>,
    /// The last edition that the reports were written for, or why they could not be.
    published: Result<u64, String>,
}

/// One student in the queue.
struct Row {
    /// The edition in which it last changed.
    edition: u64,
    owner: usize,
    shown: Json,
}

/// 32 random hexadecimal digits.
pub fn random_id() -> Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

impl Session {
    pub fn open(folder: &Path, marker: String) -> Result<Session> {
        let graded = Graded::open(folder)?;
        let mut session = Session {
            graded,
            marker,
            edition: 0,
            first_edition: 0,
            rows: Vec::new(),
            published: Ok(0),
        };
        session.take_in(News::Regraded);
        Ok(session)
    }

    fn catch_up(&mut self) -> Result<()> {
        let news = self.graded.catch_up()?;
        self.take_in(news);
        Ok(())
    }

    fn take_in(&mut self, news: News) {
        let Session { graded, rows, edition, .. } = self;
        let marked = match news {
            News::Nothing => return,
            News::Marked(marked) => marked,
            News::Regraded => {
                rows.clear();
                self.first_edition = *edition + 1;
                Vec::new()
            }
        };
        *edition += 1;
        let (current, seats) = (graded.store.current(), graded.store.attendance.seat_numbers());
        for n in 0..graded.marks.len() {
            let owner = graded.owner(n, &current);
            let fresh =
                || Row { edition: *edition, owner, shown: queue::row(graded, n, owner, &seats) };
            match rows.get_mut(n) {
                None => rows.push(fresh()),
                Some(row) if row.owner != owner || marked.binary_search(&n).is_ok() => {
                    *row = fresh()
                }
                Some(_) => {}
            }
        }
    }

    /// The newest edition, if the reports have yet to be written for it.
    pub fn unpublished(&mut self) -> Option<u64> {
        let is_current = self.catch_up().is_ok() && self.published == Ok(self.edition);
        (!is_current).then_some(self.edition)
    }

    pub fn set_published(&mut self, published: Result<u64, String>) {
        self.published = published;
    }

    fn number(&self, key: &str) -> Option<usize> {
        self.graded.marks.iter().position(|marks| marks.student.key == key)
    }

    /// All that has changed since the page's edition, and the student with this key, if any.
    pub fn view(&mut self, since: u64, key: Option<&str>) -> Result<Json> {
        self.catch_up()?;
        let reports = match &self.published {
            Ok(edition) => json!({ "are_current": *edition == self.edition }),
            Err(why) => json!({ "error": why }),
        };
        let Session { graded, edition, .. } = &*self;
        let mut view = json!({ "edition": edition, "reports": reports });
        if since == *edition && key.is_none() {
            return Ok(view);
        }
        let current = graded.store.current();
        if since < self.first_edition {
            let Graded { run, class, store, .. } = graded;
            let doubts = run.scheme.notices(class).into_iter().chain(store.notices());
            view["class"] = json!({
                "title": graded.rubric().title,
                "criteria": graded.rubric().criteria,
                "pairs": queue::pairs(graded),
                "doubts": Vec::from_iter(doubts.filter(|one| one.is_doubt()).map(|one| one.to_string())),
            });
        }
        if since != *edition {
            let rows = self.rows.iter().filter(|row| row.edition > since);
            view["rows"] = rows.map(|row| row.shown.clone()).collect();
            view["comments"] = queue::comments(graded, &current).into();
        }
        if let Some(n) = key.and_then(|key| self.number(key)) {
            view["student"] = view::student(graded, n, &current)?;
            view["seen"] = graded.store.journal.actions.len().into();
        }
        Ok(view)
    }

    pub fn pair(&self, number: usize) -> Result<Json> {
        view::pair(&self.graded, number)
    }

    /// `student` is the digest of a key, which may hold any character.
    pub fn pdf(&self, student: &str, number: usize) -> Result<Vec<u8>> {
        let found =
            self.graded.marks.iter().position(|marks| digest(&marks.student.key) == student);
        let n = found.context("there is no such student")?;
        let pdfs = view::pdfs(&self.graded, n, &self.graded.choice(n));
        let (name, path) = pdfs.get(number).context("there is no such file")?;
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() as u64 <= MAX_PDF,
            "{name} is over {} MB. Open it from the download",
            MAX_PDF >> 20
        );
        Ok(bytes)
    }

    /// When this succeeds, the action is on the disk. Gives its id.
    pub fn save(&mut self, request: Request) -> Result<String> {
        let lock = locks::journal(&self.graded.store.path)?;
        self.catch_up()?;
        let action = Action {
            version: journal::VERSION,
            id: random_id()?,
            by: self.marker.clone(),
            at: format!("{:.0}", jiff::Timestamp::now()),
            changes: edits::changes(request, &self.graded)?,
        };
        self.graded.store.journal.append(&lock, std::slice::from_ref(&action))?;
        Ok(action.id)
    }
}
