//! The English for all that the earlier stages find and decide.

mod bill;
mod checks;
pub mod decisions;
pub mod games;
mod notices;
pub mod player;
mod pointers;
mod remarks;
mod scoping;

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::Path;

use serde::{Serialize, Serializer};

use crate::grade::intake::{FileStatus, ListedFile, NoWork, Puzzle};
use crate::grade::score::late::Missing;
use crate::grade::score::{Adjusted, Fate, FileRemark, InDoubt, Marks, Withheld};
use crate::grade::source::SourceFile;
use crate::grade::store::results::Earlier;
use crate::testing::evidence::listed;
pub use bill::BillLine;
pub use notices::some_of;
pub use pointers::edited_line;

/// It follows the file's name in a sentence.
impl Display for FileStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use FileStatus::*;
        let words = match self {
            Graded => "is graded",
            LoadedBy(main) => &format!("is loaded by {main}"),
            Report => "is the report",
            NotChosen => "is not the file that was chosen",
            ForTaskNotSet(task) => &format!("is for a task that was not set: {}", task.file()),
            OtherLanguage => {
                "has no answer in ML, Perl, C, Python, Rust or OCaml; another language needs --command"
            }
            NoCode => "holds no code for this assignment",
            Replaced => "is replaced by a later upload",
            Receipt => "is the course system's own file",
            SystemFile => "is a file that a system left behind",
            Empty => "is empty",
            EmptyFolder => "is an empty folder",
            EmptyArchive => "is an empty archive",
            Pdf => "is a PDF",
            RichText => "is rich text, not plain text",
            WordProcessor => "is a word processor's document, or a zip under another name",
            OtherArchive => "is an archive other than a zip or a tar",
            Binary => "is not text",
            Link => "is a link or a device, not a file",
            Unreadable(error) => &format!("cannot be read: {error}"),
            BrokenZip(error) => &format!("is not a zip that can be read: {error}"),
            BrokenTar(error) => &format!("is not a tar that can be read: {error}"),
            BrokenEntry(error) => &format!("cannot be unpacked: {error}"),
            PackedWith(method) => &format!(
                "is packed with {method}, which cannot be read. Zip it again in the usual way"
            ),
            BrokenNotebook(error) => &format!("is not a notebook that can be read: {error}"),
            DoubledEntry => "has two entries with one name, and only one of them can be read",
            LeavesFolder => "is refused, because its path leaves the folder",
            TooLong => "is over 1 MB long",
            TooManyBytes(most) => &format!("is refused, because it has over {most} bytes"),
            TooManyFiles(most) => &format!("is beyond the {most} files that are opened"),
            FoldersTooDeep(most) => &format!("is over {most} folders deep"),
            ArchivesTooDeep(most) => {
                &format!("is refused, because archives may nest only {most} deep")
            }
            UnpacksTooLarge { bytes, files } => &format!(
                "is refused, because it unpacks to over {} MB or {files} files",
                bytes >> 20
            ),
        };
        f.write_str(words)
    }
}

impl Display for Withheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Withheld::NoWork(NoWork::NothingHandedIn) => f.write_str("nothing was handed in"),
            Withheld::NoWork(NoWork::NothingUsable(files)) => {
                let reasons = files.iter().map(|(name, status)| format!("`{name}` {status}"));
                f.write_str(&Vec::from_iter(reasons).join("; "))
            }
            Withheld::NoWork(NoWork::SeveralCandidates(names)) => write!(
                f,
                "{} are each a candidate: hand in only one, or have the marker choose one (at the desk, \
                 or in by-hand.csv)",
                listed(names.iter().map(|name| format!("`{name}`")))
            ),
            Withheld::NoWork(NoWork::OnlyInEarlierUpload(name)) => write!(
                f,
                "`{name}` is in an earlier attempt and not in the latest: the marker must choose \
                 the files to grade (at the desk, or in by-hand.csv)"
            ),
            Withheld::NoWork(NoWork::ChosenFileMissing(name)) => {
                write!(f, "the marker chose the file `{name}`, which is not in the submission")
            }
            Withheld::NoWork(NoWork::ChosenFileNotRun(name)) => {
                write!(
                    f,
                    "the marker chose `{name}`, which has not been run yet. Grade the class again"
                )
            }
            Withheld::NeedsPerson(file, obstacle) => {
                write!(f, "a person must mark it, because {}", remarks::obstacle(file, obstacle))
            }
            Withheld::GraderFailed(why) => f.write_str(why),
            Withheld::Whose(puzzle) => puzzle.fmt(f),
            Withheld::HowLate(missing) => missing.fmt(f),
            Withheld::Draft => f.write_str(
                "it is a draft that was never submitted. To count it, say whether it is late: `no` \
                 or the number of days (at the desk, or in by-hand.csv)",
            ),
            Withheld::BadReview(trouble) => trouble.fmt(f),
            Withheld::InConflict(all) => f.write_str(&decisions::conflicts(all)),
            Withheld::Unsettled => f.write_str("the marker has yet to settle this mark"),
            Withheld::NotTested => f.write_str(
                "the grader could not test it. That says nothing of the work, and the staff have \
                 the reason",
            ),
            Withheld::OverrideTooHigh { check, score, most } => {
                let of = check.map(|check| format!(" of `{check}`")).unwrap_or_default();
                write!(f, "the override{of} is {score}, and the most is {most}")
            }
        }
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Puzzle::Namesakes(people) => {
                write!(f, "on the roster it fits {} alike", listed(people))
            }
            Puzzle::IdAndNameDisagree(person) => write!(
                f,
                "its id is that of {person} on the roster, and its name is not. Is the roster for \
                 this assignment?"
            ),
            Puzzle::Rival(path) => write!(
                f,
                "it seems to be from the same student as `{path}`, under another name or id"
            ),
            Puzzle::MayOwn(path) => write!(f, "`{path}` may be this student's or another's"),
        }?;
        f.write_str(if matches!(self, Puzzle::IdAndNameDisagree(_)) { " " } else { ". " })?;
        f.write_str("To say whose it is, put the entry's name or path in that student's row of the roster, under a heading `submission`")
    }
}

impl Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Missing::Time => {
                "it is late, and nothing says how late. Under `late` in by-hand.csv, type the \
                 number of days, or `no`"
            }
            Missing::ReadableTime => {
                "the roster's time of handing in cannot be read, has two readings or lacks the hour. \
                 Write it as 2026-04-14 17:00"
            }
            Missing::ReadableDeadline => {
                "the roster's deadline for this student cannot be read, or has two readings. Write it \
                 as 2026-04-14 17:00"
            }
            Missing::ReadableFlag => "the roster's `late` cannot be read. Write `yes` or `no`",
            Missing::Zone => {
                "its time is in UTC, so the deadline needs a zone, as in 2026-04-14T17:00:00+02:00"
            }
        })
    }
}

impl Display for Adjusted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Adjusted::Version1(scale) => {
                write!(f, "a version 1 computer scales the mark for reversi.pl by {scale}")
            }
            Adjusted::Criterion { name, max } => write!(f, "{name}, out of {max}"),
            Adjusted::Player(earned) => earned.fmt(f),
            Adjusted::Late { days: None, percent } => write!(f, "late, less {percent}%"),
            Adjusted::Late { days: Some(1), percent } => write!(f, "1 day late, less {percent}%"),
            Adjusted::Late { days: Some(days), percent } => {
                write!(f, "{days} days late, less {percent}%")
            }
            Adjusted::SetByMarker { to, because } => {
                write!(f, "set to {to} by the marker{}", bill::after_colon(because))
            }
        }
    }
}

impl Serialize for Adjusted {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        field.collect_str(self)
    }
}

impl Serialize for InDoubt {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        field.collect_str(&self.0)
    }
}

impl Serialize for FileRemark {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        let FileRemark { file, line, note } = self;
        serde_json::json!({ "file": file, "line": line, "text": note.to_string() }).serialize(field)
    }
}

impl Serialize for Fate {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        field.collect_map([("path", &self.0.path), ("fate", &self.0.status.to_string())])
    }
}

impl Serialize for Withheld {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        field.collect_str(self)
    }
}

/// How a student stands, in a few words.
pub fn standing(marks: &Marks) -> String {
    let mut words = match (&marks.withheld, marks.cause) {
        (Some(why), _) if marks.score.is_none() => format!("not graded: {why}"),
        (Some(why), _) => format!("marked by hand: {why}"),
        (None, Some(cause)) => format!("fault in {cause}"),
        (None, None) if marks.passed && marks.hidden_max_score > 0.0 => {
            "passed what is shown".to_owned()
        }
        (None, None) if marks.passed => "passed".to_owned(),
        (None, None) => "not all is right".to_owned(),
    };
    if marks.is_in_doubt() {
        words += "; worth a look";
    }
    if let Some(group) = &marks.student.group {
        words += &format!("; in {group}");
    }
    if marks.student.late {
        words += "; late";
    }
    if !marks.awaiting.is_empty() {
        words += &format!("; awaits {}", marks.awaiting.join(", "));
    }
    if marks.overridden && marks.withheld.is_none() {
        words += "; overridden by hand";
    }
    words
}

/// What a student is told of the checks that they may not see.
pub fn hidden_checks(marks: &Marks) -> Option<String> {
    let worth = marks.hidden_max_score;
    (worth > 0.0).then(|| match marks.overridden {
        true => format!("Hidden checks, worth {worth} marks, are not listed. The marker's total allows for them."),
        false => format!(
            "Another {worth} marks are for hidden checks. They count in your final mark, and are \
             not in the total here."
        ),
    })
}

/// The most lines of one file that a listing shows.
pub const MAX_LINES: usize = 5000;

/// What ends the listing of a file that is too long to be shown whole.
pub fn cut_listing(file: &SourceFile) -> Option<String> {
    let count = file.text.lines().count();
    (count > MAX_LINES).then(|| format!("The listing stops here, at line {MAX_LINES} of {count}."))
}

/// Why a person must look at this student before the marks go out, if they must.
pub fn why_needs_person(marks: &Marks) -> Option<String> {
    match marks.withheld.as_ref().filter(|_| marks.score.is_none()) {
        Some(Withheld::NoWork(NoWork::NothingHandedIn)) => None,
        Some(Withheld::NeedsPerson(file, obstacle)) => Some(remarks::obstacle(file, obstacle)),
        Some(other) => Some(other.to_string()),
        None if marks.comments.iter().any(|comment| comment.outdated) => Some(
            "the work has changed since a comment was written on it. Keep the comment, or remove it"
                .to_owned(),
        ),
        None if marks.outdated => {
            Some("the work has changed since it was marked. Grade again, to settle that".to_owned())
        }
        None => marks.is_in_doubt().then(|| {
            Vec::from_iter(marks.doubts.iter().map(|InDoubt(doubt)| doubt.to_string())).join("; ")
        }),
    }
}

pub fn nothing_to_grade(unopened: &[ListedFile]) -> String {
    let reasons = unopened.iter().map(|file| format!(": {} {}", file.path, file.status));
    format!("there is nothing to grade{}", String::from_iter(reasons))
}

pub fn passed_over(system_files: &[ListedFile]) -> Option<String> {
    let (count, first) = (system_files.len(), &system_files.first()?.path);
    Some(format!("passed over {count} hidden or system files, such as {first}"))
}

/// A line for each student whose mark differs from the one in `earlier`.
pub fn changes(earlier: &[Earlier], all_marks: &[Marks]) -> Vec<String> {
    let earlier = HashMap::<_, _>::from_iter(earlier.iter().map(|line| (&line.key, line.score)));
    let spelt = |score: Option<f64>| score.map_or("no mark".to_owned(), |score| score.to_string());
    let change = |marks: &Marks| {
        let old = *earlier.get(&marks.student.key).filter(|&&old| old != marks.score)?;
        let (name, so_far) =
            (&marks.student.name, if marks.awaiting.is_empty() { "" } else { " so far" });
        Some(format!("{name}: from {} to {}{so_far}", spelt(old), spelt(marks.score)))
    };
    all_marks.iter().filter_map(change).collect()
}

/// What to tell the marker at the end of a run. `hits` is how many files did not have to be run.
pub fn closing_notes(folder: &Path, hits: usize, changes: &[String]) -> Vec<String> {
    let mut notes = Vec::new();
    if hits > 0 {
        notes.push(format!("files not run, being the same as one graded before: {hits}"));
    }
    notes.extend(changes.iter().map(|change| format!("changed: {change}")));
    notes.push(format!("start with {}", folder.join("class.html").display()));
    notes
}
