//! The way of a class through the grader: intake, examine, review, score, report.

use std::path::Path;

use anyhow::{Result, bail};

use super::examine::Examiner;
use super::findings::Outcome;
use super::intake::{self, Class, Download, Submission};
use super::notice::Notice;
use super::report::{folder, words};
use super::review::Standing;
use super::scheme::Scheme;
use super::score::Marks;
use super::similar::{self, OutsideCode, Program};
use super::source::{SourceFile, Work};
use super::store::resolved::Resolved;
use super::store::{Cache, Examined, Out, Store, compared};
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
    pub scheme: Scheme,
    /// The folder that keeps results and a person's review from one run to the next.
    pub out: Option<Out>,
    /// What every student was given, and what else their code is compared with in that folder.
    pub given: Vec<SourceFile>,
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
        let out = self.out.as_ref().map(|out| out.path.as_path());
        let mut class = read_class(&self.scheme, download, out)?;
        let mut notices = self.scheme.notices(&class);
        notices.iter().for_each(|notice| listener.notice(notice));
        listener.found(&class)?;
        self.examiner.prove_tools()?;

        let Some(out) = &self.out else {
            let (_, all_marks) = self.mark_all(&class, None, |marks| listener.marked(marks))?;
            let passed_over = words::passed_over(&class.course.system_files);
            passed_over.iter().for_each(|note| listener.note(note));
            return Ok((class, all_marks));
        };

        let (mut store, earlier) = Store::open(out, &mut class, rubric)?;
        let mut outside_code = self.outside_code.clone();
        let still_compared = compared::keep(&out.path, &mut outside_code)?;
        let cache = Cache::new(&out.path, self.examiner.fingerprint()?);
        let (mut students, mut all_marks) =
            self.mark_all(&class, Some((&store, &cache)), |marks| listener.marked(marks))?;
        let (told, hits, was_sheet_saved) =
            (notices.len(), cache.hits(), store.sheet_has_changed());
        if store.catch_up(rubric)? {
            (students, all_marks) = self.mark_all(&class, Some((&store, &cache)), |_| Ok(()))?;
        }
        if was_sheet_saved {
            notices.push(Notice::SavedDuringRun { is_taken_in: !store.sheet_has_changed() });
        }

        let programs = students.iter().zip(&all_marks).map(program).collect();
        let mut resolved = Resolved::new(&class, students, &self.scheme, store.attendance.clone());
        resolved.similarity = similar::find(programs, &self.given, &outside_code);
        resolved.changes = words::changes(&earlier, &all_marks);
        if !still_compared.is_empty() {
            notices.push(Notice::StillCompared { paths: still_compared });
        }
        folder::write_rubric(&out.path, &self.scheme.provenance)?;
        resolved.write(&out.path)?;
        folder::write_class(&resolved, &store, &all_marks, &mut notices)?;
        notices[told..].iter().for_each(|notice| listener.notice(notice));
        let notes = words::closing_notes(&out.path, hits, &resolved.changes);
        notes.iter().for_each(|note| listener.note(note));
        Ok((class, all_marks))
    }

    fn mark_all(
        &self,
        class: &Class,
        folder: Option<(&Store, &Cache)>,
        mut tell: impl FnMut(&Marks) -> Result<()>,
    ) -> Result<(Vec<Examined>, Vec<Marks>)> {
        let standing = folder.map(|(store, _)| store.standing());
        let mark = |&(n, submission): &(usize, &Submission), _: &_| {
            let Some(((store, cache), standing)) = folder.zip(standing.as_ref()) else {
                return self.mark(submission, class, None, |work| self.examiner.examine(work));
            };
            // A student's code is run only if no earlier run has examined the very same files.
            let examine = |work: &Work| cache.get_or_examine(work, || self.examiner.examine(work));
            let (examined, marks) = self.mark(submission, class, Some((standing, n)), examine)?;
            folder::write_pages(&store.path, &marks)?;
            Ok((examined, marks))
        };
        let mut all = Vec::new();
        let numbered = Vec::from_iter(class.submissions.iter().enumerate());
        parallel::each(self.threads, &numbered, mark, |(examined, marks)| {
            tell(&marks)?;
            all.push((examined, marks));
            Ok(())
        })?;
        Ok(all.into_iter().unzip())
    }

    /// One submission passes through each stage once. `said` is what people say of the class, with
    /// this student's place in it.
    fn mark(
        &self,
        submission: &Submission,
        class: &Class,
        said: Option<(&Standing, usize)>,
        examine: impl Fn(&Work) -> Result<Outcome>,
    ) -> Result<(Examined, Marks)> {
        let preferred = said.map(|(standing, n)| standing.chosen_file(n));
        let examined = Examined::new(submission, class, &self.scheme, preferred, examine)?;
        let review =
            said.map(|(standing, n)| examined.review(standing, n, &self.scheme.provenance));
        let marks = examined.marks(review.as_ref(), &self.scheme.provenance);
        Ok((examined, marks))
    }
}

/// The students in a download. It fails if none of its paths can be opened. `out` is passed over.
pub fn read_class(scheme: &Scheme, download: &Download, out: Option<&Path>) -> Result<Class> {
    let class = intake::read_class(scheme.list(download, out)?)?;
    if let Some(unopened) = &class.unopened {
        bail!(words::nothing_to_grade(unopened));
    }
    Ok(class)
}

/// The student's code, for comparing: the files that are graded or, if there are none, the candidates.
fn program((examined, marks): (&Examined, &Marks)) -> Program {
    let candidates = examined.usual.offers.iter().filter_map(|offer| examined.text(&offer.name));
    let files = if marks.sources.is_empty() { candidates.collect() } else { marks.sources.clone() };
    Program::of_student(marks, files)
}
