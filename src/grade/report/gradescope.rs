//! Gradescope's `results.json`, and an autograder to upload there.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use super::{text, view};
use crate::files;
use crate::grade::rubric::{Rubric, ShowMends};
use crate::grade::score::{Marks, Scored};
use crate::printable::printable;
use crate::testing::Status;

/// A file that cannot be graded scores 0 here, with the reason, since the student can send another.
pub fn results(marks: &Marks) -> Value {
    // Students can hand in again here, so by default they are told only the line.
    let marks = &view::for_student(marks, ShowMends::Line);
    let test = |(n, Scored { finding: check, score, max_score, hidden, .. }): (usize, &Scored)| {
        json!({
            "name": check.subject,
            "number": (n + 1).to_string(),
            "score": score,
            "max_score": max_score,
            "status": if matches!(check.status, Status::Passed | Status::Excused) { "passed" } else { "failed" },
            "output": printable(&format!("{}\n{}", text::headline(check), text::feedback(check))),
            "output_format": "text",
            "visibility": if *hidden { "hidden" } else { "visible" },
        })
    };
    let adjustments =
        marks.adjustments.iter().map(|one| format!("{:+}: {}", one.points, one.reason));
    let notes = marks
        .withheld
        .iter()
        .map(|why| format!("Not graded: {why}"))
        .chain(marks.doubts.iter().map(|doubt| format!("Worth a look by a person: {doubt}")))
        .chain(adjustments)
        .chain(marks.remarks.iter().map(text::remark));
    json!({
        "score": marks.score.unwrap_or(0.0),
        "output": printable(&Vec::from_iter(notes).join("\n")),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": Vec::from_iter(marks.checks.iter().enumerate().map(test)),
        "extra_data": { "cause": marks.cause, "graded_with": marks.graded_with },
    })
}

/// Packs this very program with the rubric and its keys. `options` are passed to each run.
pub fn bundle(path: &Path, rubric: &Rubric, options: &[String]) -> Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "the bundle holds this program, and Gradescope runs x86-64 Linux: make it on such a \
         machine"
    );
    let program =
        std::env::current_exe().and_then(std::fs::read).context("cannot read this program")?;
    let options = shlex::try_join(options.iter().map(String::as_str))?;
    let mut contents = vec![
        ("setup.sh".to_owned(), include_str!("gradescope/setup.sh").into()),
        (
            "run_autograder".to_owned(),
            include_str!("gradescope/run_autograder")
                .replace("options=()", &format!("options=({options})"))
                .into(),
        ),
        ("outflank".to_owned(), program),
    ];
    let mut packed = rubric.clone();
    for (n, key) in packed.keys.iter_mut().enumerate() {
        let name = format!("key-{}.snap", n + 1);
        contents.push((name.clone(), files::read_text(key, 16)?.into()));
        *key = name.into();
    }
    contents.push(("rubric.toml".to_owned(), toml::to_string(&packed)?.into()));
    files::write_with(path, |file| {
        let mut zip = zip::ZipWriter::new(file);
        for (name, bytes) in &contents {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish().map(drop)?)
    })
}
