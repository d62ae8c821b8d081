//! The English for the statuses that the earlier stages decide on.

use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::Path;

use serde::{Serialize, Serializer};

use crate::grade::intake::{Class, FileStatus, ListedFile, NoWork};
use crate::grade::score::{Marks, Withheld};
use crate::testing::evidence::listed;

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
            OtherLanguage => "is not ML, Perl or C; another language needs --command",
            NoCode => "holds no code for this assignment",
            Replaced => "is replaced by a later upload",
            Receipt => "is Blackboard's receipt",
            SystemFile => "is a file that a system left behind",
            Empty => "is empty",
            EmptyFolder => "is an empty folder",
            EmptyZip => "is an empty zip",
            Pdf => "is a PDF",
            RichText => "is rich text, not plain text",
            WordProcessor => "is a word processor's document, or a zip under another name",
            OtherArchive => "is an archive other than a zip",
            Binary => "is not text",
            Link => "is a link or a device, not a file",
            Unreadable(error) => &format!("cannot be read: {error}"),
            BrokenZip(error) => &format!("is not a zip that can be read: {error}"),
            BrokenEntry(error) => &format!("cannot be unpacked: {error}"),
            DoubledEntry => "has two entries with one name, and only one of them can be read",
            LeavesFolder => "is refused, because its path leaves the folder",
            TooLong => "is over 1 MB long",
            TooManyBytes(most) => &format!("is refused, because it has over {most} bytes"),
            TooManyFiles(most) => &format!("is beyond the {most} files that are opened"),
            FoldersTooDeep(most) => &format!("is over {most} folders deep"),
            ZipsTooDeep(most) => &format!("is refused, because zips may nest only {most} deep"),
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
                "{} are each a candidate: hand in only one, or have the marker name one in \
                 by-hand.csv",
                listed(names.iter().map(|name| format!("`{name}`")))
            ),
            Withheld::NoWork(NoWork::ChosenFileMissing(name)) => {
                write!(f, "by-hand.csv names the file `{name}`, which is not in the submission")
            }
            Withheld::NeedsPerson(why) => write!(f, "a person must mark it, because {why}"),
            Withheld::GraderFailed(why) | Withheld::BadReview(why) => f.write_str(why),
            Withheld::OverrideTooHigh { score, most } => {
                write!(f, "the override in by-hand.csv is {score}, and the most is {most}")
            }
        }
    }
}

impl Serialize for FileStatus {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        field.collect_str(self)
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
        (None, None) if marks.passed => "passed".to_owned(),
        (None, None) => "not all is right".to_owned(),
    };
    if !marks.doubts.is_empty() && !marks.overridden {
        words += "; worth a look";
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

pub fn nothing_to_grade(unopened: &[ListedFile]) -> String {
    let reasons = unopened.iter().map(|file| format!(": {} {}", file.path, file.status));
    format!("there is nothing to grade{}", String::from_iter(reasons))
}

pub fn passed_over(system_files: &[ListedFile]) -> Option<String> {
    let (count, first) = (system_files.len(), &system_files.first()?.path);
    Some(format!("passed over {count} hidden or system files, such as {first}"))
}

/// What is left for the marker to do before `import.csv` in the folder `out` can be used.
pub fn before_import(class: &Class, all_marks: &[Marks], out: &Path) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some((roster, first)) = class.roster.as_ref().zip(all_marks.first())
        && let Some(theirs) = roster.maximum(&first.graded_with.rubric.title)
        && theirs != first.max_score
    {
        warnings.push(format!(
            "the roster has the assignment out of {theirs}, but these marks are out of {}: change \
             one before you import",
            first.max_score
        ));
    }
    let awaiting = all_marks.iter().filter(|marks| !marks.awaiting.is_empty()).count();
    if awaiting > 0 {
        warnings.push(format!(
            "students who await marks in {}, and are blank in import.csv: {awaiting}",
            out.join("by-hand.csv").display()
        ));
    }
    warnings
}

/// A line for each student whose mark differs from the one in `earlier`, which is by key.
pub fn changes(earlier: &HashMap<String, Option<f64>>, all_marks: &[Marks]) -> Vec<String> {
    let spelt = |score: Option<f64>| score.map_or("no mark".to_owned(), |score| score.to_string());
    let change = |marks: &Marks| {
        let old = *earlier.get(&marks.student.key).filter(|&&old| old != marks.score)?;
        Some(format!("{}: from {} to {}", marks.student.name, spelt(old), spelt(marks.score)))
    };
    all_marks.iter().filter_map(change).collect()
}
