//! The first stage: from a download and a roster to students, each with the files to grade.

mod choose;
pub mod imports;
mod layout;
mod names;
pub mod recognise;
mod roster;
mod status;
mod students;
mod submission;
mod systems;
mod unpack;
mod work;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::assignment::Assignment;
use super::rubric::Rubric;
pub use choose::{Choice, WrittenReport, choose, choose_program};
pub use roster::Roster;
pub use status::{FileStatus, ListedFile, NoWork};
pub use submission::{Student, Submission, System};
use unpack::Unpacker;
pub use work::{SourceFile, Work};

/// Where a class's work is.
pub struct Download {
    pub paths: Vec<PathBuf>,
    /// Whether each path is one student's, whatever it looks like.
    pub one_each: bool,
    pub roster: Option<PathBuf>,
}

pub struct Class {
    pub submissions: Vec<Submission>,
    pub roster: Option<Roster>,
    /// The assignments that most of the class answered.
    pub usual: Vec<Assignment>,
    /// Hidden and system files, which are nobody's work.
    pub system_files: Vec<ListedFile>,
    /// The paths given and why they cannot be opened, if not one of them can.
    pub unopened: Option<Vec<ListedFile>>,
    pub warnings: Vec<String>,
    /// The unpacked files last for as long as this does.
    _unpacker: Unpacker,
}

/// `out` is the folder of results, which is passed over if it lies inside the download.
pub fn read_class(download: &Download, rubric: &Rubric, out: Option<&Path>) -> Result<Class> {
    let roster = download.roster.as_deref().map(Roster::read).transpose()?;
    let mut unpacker = Unpacker::new(out)?;
    let (mut submissions, system_files) =
        students::submissions(&download.paths, download.one_each, rubric.late.due, &mut unpacker)?;
    let unopened = submissions.iter().map(|one| unopened(one, &download.paths)).collect();
    let usual = choose::usual_assignments(&submissions);

    let mut warnings = Vec::new();
    let timed = submissions.iter().any(|one| one.student.system == Some(System::Blackboard));
    if timed && rubric.late.penalty > 0.0 && rubric.late.due.is_none() {
        let warning = "Blackboard does not say who was late: give `due` under [late] in the rubric";
        warnings.push(warning.to_owned());
    }
    if let Some(roster) = &roster {
        warnings.extend(roster.enrol(&mut submissions));
    }
    Ok(Class { submissions, roster, usual, system_files, unopened, warnings, _unpacker: unpacker })
}

/// The submission's path and what is wrong with it, if it is one of `paths` and cannot be opened.
fn unopened(submission: &Submission, paths: &[PathBuf]) -> Option<ListedFile> {
    let [only] = &submission.entries[..] else { return None };
    let status = only.content.clone().err()?;
    paths
        .iter()
        .any(|path| *path == only.path)
        .then(|| ListedFile { path: only.path.clone(), status })
}

#[test]
fn fuzz_the_names_in_archives() {
    let names = "owl_LATE_1_2_hw1-1.sml\nA B_3_assignsubmission_file_/a.zip/reversi.pl\nHW_u_attempt_2026-04-14-16-00-00.txt\n\
        a/b/hw1.sml\na/c/hw1.sml\n../x.c\nd/\nwren_5_link.html";
    crate::fuzz::fuzz(&[names.as_bytes(), b"one/hw1.sml\none/global.c"], |bytes| {
        let mut zip =
            zip::ZipWriter::new(tempfile::Builder::new().suffix(".zip").tempfile().unwrap());
        let options = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        String::from_utf8_lossy(bytes)
            .lines()
            .take(10)
            .for_each(|name| drop(zip.start_file(name, options)));
        let (file, mut unpacker) = (zip.finish().unwrap(), Unpacker::new(None).unwrap());
        let (class, _) =
            students::submissions(&[file.path().to_owned()], false, None, &mut unpacker).unwrap();
        let keys = std::collections::HashSet::<&String>::from_iter(
            class.iter().map(|one| &one.student.key),
        );
        assert_eq!(keys.len(), class.len());
        class.iter().for_each(|one| drop(choose(one, &[], &choose::usual_assignments(&class), "")));
    });
}
