//! The way of a class through the grader: intake, examine, score, report.

use anyhow::{Result, bail};

use super::examine::Examiner;
use super::findings::Outcome;
use super::intake::{self, Choice, Class, Download, Submission};
use super::notice::Notice;
use super::report::folder::{self, LastRun};
use super::report::words;
use super::scheme::Scheme;
use super::score::{self, Marks, Review};
use super::similar::{self, OutsideCode, Program};
use super::source::Work;
use super::store::{Out, Store, last_run};
use crate::parallel;

/// How many of a student's other files are run, when it is unclear which one they meant.
const MOST_ALTERNATIVES_RUN: usize = 4;

/// Hears how a run goes. The command prints it.
pub trait Listener {
    /// The students have been found, and nothing has been run. An error ends the run.
    fn found(&mut self, class: &Class) -> Result<()>;
    /// One student's marks, in the order of the class.
    fn marked(&mut self, marks: &Marks) -> Result<()>;
    fn notice(&mut self, notice: &Notice);
    fn note(&mut self, message: &str);
}

pub struct Pipeline {
    pub examiner: Examiner,
    pub scheme: Scheme,
    /// The folder that keeps results and a person's review from one run to the next.
    pub out: Option<Out>,
    /// What the class's code is compared with, when there is such a folder.
    pub outside_code: OutsideCode,
    pub threads: usize,
}

impl Pipeline {
    /// Marks everyone. An error is one that no student would escape, such as a full disk.
    pub fn run(
        &self,
        download: &Download,
        listener: &mut dyn Listener,
    ) -> Result<(Class, Vec<Marks>)> {
        let rubric = &self.scheme.provenance.rubric;
        let listing =
            self.scheme.list(download, self.out.as_ref().map(|out| out.path.as_path()))?;
        let mut class = intake::read_class(listing)?;
        if let Some(unopened) = &class.unopened {
            bail!(words::nothing_to_grade(unopened));
        }
        let mut notices = self.scheme.notices(&class);
        notices.iter().for_each(|notice| listener.notice(notice));
        listener.found(&class)?;
        self.examiner.prove_tools()?;

        let open = |out| Store::open(out, self.examiner.fingerprint()?, &mut class, rubric);
        let Some(mut store) = self.out.as_ref().map(open).transpose()? else {
            let all_marks = self.mark_all(&class, None, |marks| listener.marked(marks))?;
            words::passed_over(&class.system_files).iter().for_each(|note| listener.note(note));
            return Ok((class, all_marks));
        };

        let mut all_marks = self.mark_all(&class, Some(&store), |marks| listener.marked(marks))?;
        let (told, was_sheet_saved) = (notices.len(), store.sheet_has_changed());
        if store.catch_up(&class, rubric)? {
            all_marks = self.mark_all(&class, Some(&store), |_| Ok(()))?;
        }
        if was_sheet_saved {
            notices.push(Notice::SavedDuringRun { is_taken_in: !store.sheet_has_changed() });
        }
        notices.extend(store.notices());
        notices.extend(self.no_longer_compared(&store));
        let run = LastRun {
            scheme: self.scheme.clone(),
            fingerprint: store.cache.fingerprint.clone(),
            similarity: similar::find(
                self.programs(&class, &all_marks, &store),
                &self.outside_code,
            ),
            changes: words::changes(&store.earlier, &all_marks),
        };
        folder::write_rubric(&store.path, &self.scheme.provenance)?;
        last_run::write(&store.path, &run, &class.listing)?;
        folder::write_class(&store.path, &class, &all_marks, &run, &mut notices)?;
        notices[told..].iter().for_each(|notice| listener.notice(notice));
        let notes = words::closing_notes(&store.path, store.cache.hits(), &run.changes);
        notes.iter().for_each(|note| listener.note(note));
        Ok((class, all_marks))
    }

    fn mark_all(
        &self,
        class: &Class,
        store: Option<&Store>,
        mut tell: impl FnMut(&Marks) -> Result<()>,
    ) -> Result<Vec<Marks>> {
        let mut all_marks = Vec::new();
        let mark = |submission: &Submission, _: &_| self.mark(submission, class, store);
        parallel::each(self.threads, &class.submissions, mark, |marks| {
            tell(&marks)?;
            all_marks.push(marks);
            Ok(())
        })?;
        Ok(all_marks)
    }

    /// One submission passes through each stage once.
    fn mark(&self, submission: &Submission, class: &Class, store: Option<&Store>) -> Result<Marks> {
        let review: Option<&Review> = store.and_then(|store| store.review(&submission.student));
        let preferred = review.map_or("", |review| &review.file);
        let choice = self.scheme.choose(submission, class, preferred);

        let outcomes = choice.works().iter().map(|work| self.examine(work, store));
        let outcomes = outcomes.collect::<Result<Vec<Outcome>>>()?;

        let marks =
            score::score(&submission.student, &choice, outcomes, &self.scheme.provenance, review);

        if let Some(store) = store {
            folder::write_pages(&store.path, &marks, choice.works())?;
            if choice.is_in_question() || !preferred.is_empty() {
                self.examine_alternatives(submission, class, &choice, preferred, store)?;
            }
        }
        Ok(marks)
    }

    /// Runs the student's code, unless an earlier run has examined the very same files.
    fn examine(&self, work: &Work, store: Option<&Store>) -> Result<Outcome> {
        match store {
            Some(store) => store.cache.get_or_examine(work, || self.examiner.examine(work)),
            None => self.examiner.examine(work),
        }
    }

    /// The desk runs no code, so the files that a marker may well choose there are run now.
    fn examine_alternatives(
        &self,
        submission: &Submission,
        class: &Class,
        choice: &Choice,
        preferred: &str,
        store: &Store,
    ) -> Result<()> {
        let alternatives = intake::alternatives(submission, choice, preferred);
        for alternative in alternatives.iter().take(MOST_ALTERNATIVES_RUN) {
            let choice = self.scheme.choose(submission, class, &alternative.preferred);
            for work in choice.works().iter().filter(|work| store.cache.get(work).is_none()) {
                self.examine(work, Some(store))?;
            }
        }
        Ok(())
    }

    /// It is easy to leave `--compare` out of a regrade, and its pairs must not vanish unremarked.
    fn no_longer_compared(&self, store: &Store) -> Option<Notice> {
        let (earlier, _) = last_run::read::<LastRun>(&store.path).ok()?;
        let paths = earlier.similarity.sources_missing_from(&self.outside_code);
        (!paths.is_empty()).then_some(Notice::NoLongerCompared { paths })
    }

    /// Each student's code, for comparing.
    fn programs(&self, class: &Class, all_marks: &[Marks], store: &Store) -> Vec<Program> {
        let program = |(submission, marks): (&Submission, &Marks)| {
            let preferred = store.review(&submission.student).map_or("", |review| &review.file);
            Program::of_student(marks, self.scheme.code(submission, class, preferred))
        };
        class.submissions.iter().zip(all_marks).map(program).collect()
    }
}
