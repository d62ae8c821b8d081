//! The programs that are compared: the class's, and those that the teacher adds.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files::{self, digest};
use crate::grade::assignment::Check;
use crate::grade::intake::{self, Download, Reading};
use crate::grade::scheme::Scheme;
use crate::grade::score::{Marks, Scored};
use crate::grade::source::SourceFile;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    /// A student's name, or the path of something that the teacher added.
    pub name: String,
    /// `None` unless it is a student's.
    pub key: Option<String>,
    pub files: Vec<SourceFile>,
    #[serde(skip)]
    pub group: Option<String>,
    /// Each check that it fails, with a digest of how.
    #[serde(skip)]
    pub wrong_answers: Vec<(Check, String)>,
}

impl Program {
    pub fn of_student(marks: &Marks, files: Vec<SourceFile>) -> Program {
        let wrong_answer = |Scored { finding, .. }: &Scored| {
            Some((finding.check, digest(finding.seen.wrong_answer()?)))
        };
        Program {
            name: marks.student.name.clone(),
            key: Some(marks.student.key.clone()),
            files,
            group: marks.student.group.clone(),
            wrong_answers: marks.checks.iter().filter_map(wrong_answer).collect(),
        }
    }
}

/// Code from outside the class.
#[derive(Default)]
pub struct OutsideCode {
    /// What every student was given.
    pub given: Vec<SourceFile>,
    /// What a student may have copied.
    pub sources: Vec<Program>,
}

impl OutsideCode {
    /// `given` is what Outflank hands out. The paths are the teacher's, and are read as a class is.
    pub fn read(
        mut given: Vec<SourceFile>,
        starters: &[PathBuf],
        sources: &[PathBuf],
        scheme: &Scheme,
    ) -> Result<OutsideCode> {
        for path in &scheme.provenance.rubric.files {
            given.push(SourceFile {
                name: path.display().to_string(),
                text: files::read_text(path, 1)?,
            });
        }
        given.extend(programs_in(starters, scheme)?.into_iter().flat_map(|program| program.files));
        Ok(OutsideCode { given, sources: programs_in(sources, scheme)? })
    }
}

fn programs_in(paths: &[PathBuf], scheme: &Scheme) -> Result<Vec<Program>> {
    let mut found = Vec::new();
    for path in paths {
        let (paths, reading) = (vec![path.clone()], Reading::Detect);
        let download = Download { paths, reading, roster: None, gradescope_metadata: None };
        let class = intake::read_class(scheme.list(&download, None)?)?;
        let before = found.len();
        for submission in &class.submissions {
            let files = scheme.code(submission, &class, "");
            if !files.is_empty() {
                found.push(Program { name: submission.path.clone(), files, ..Program::default() });
            }
        }
        ensure!(
            found.len() > before,
            "{} is not there, or holds no code to compare",
            path.display()
        );
    }
    Ok(found)
}
