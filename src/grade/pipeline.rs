//! The way of a class through the grader: intake, examine, score, report.

use anyhow::{Result, bail};

use super::examine::{Examiner, Outcome};
use super::intake::{self, Class, Download, Submission, Work};
use super::notice::Notice;
use super::report::words;
use super::score::{self, Marks, Provenance, Review};
use super::store::{Out, Store};
use crate::parallel;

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
    /// The rubric, and all else that the marks depend on.
    pub provenance: Provenance,
    /// The folder that keeps results and a person's review from one run to the next.
    pub out: Option<Out>,
    pub threads: usize,
}

impl Pipeline {
    /// Marks everyone. An error is one that no student would escape, such as a full disk.
    pub fn run(
        &self,
        download: &Download,
        listener: &mut dyn Listener,
    ) -> Result<(Class, Vec<Marks>)> {
        let rubric = &self.provenance.rubric;
        let mut class =
            intake::read_class(download, self.out.as_ref().map(|out| out.path.as_path()))?;
        if let Some(unopened) = &class.unopened {
            bail!(words::nothing_to_grade(unopened));
        }
        let mut notices =
            [class.notices.clone(), score::late::notices(&class, &rubric.late)].concat();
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
        let told = notices.len();
        if store.sheet_has_changed() {
            store.read_sheet_again(&class, rubric)?;
            all_marks = self.mark_all(&class, Some(&store), |_| Ok(()))?;
            notices.push(Notice::SavedDuringRun { is_taken_in: !store.sheet_has_changed() });
        }
        notices.extend(store.notices.clone());
        store.write_reports(&class, &all_marks, &self.provenance, &mut notices)?;
        notices[told..].iter().for_each(|notice| listener.notice(notice));
        store.notes(&all_marks).iter().for_each(|note| listener.note(note));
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
        let choice = match self.examiner.recipe() {
            Some(recipe) => {
                intake::choose_program(submission, recipe.source(), &recipe.sources, preferred)
            }
            None => {
                intake::choose(submission, &self.provenance.rubric.tasks, &class.usual, preferred)
            }
        };

        let works = choice.works.as_deref().unwrap_or_default();
        let outcomes = works.iter().map(|work| self.examine(work, store));
        let outcomes = outcomes.collect::<Result<Vec<Outcome>>>()?;

        let marks = score::score(&submission.student, &choice, outcomes, &self.provenance, review);

        if let Some(store) = store {
            store.write_pages(&marks, works)?;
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
}
