//! Results for a terminal.

use super::words::standing;
use crate::grade::examine::findings::Finding;
use crate::grade::intake::FileStatus;
use crate::grade::score::{FileRemark, Marks};
use crate::picture::side_by_side;
use crate::printable::printable;
use crate::testing::Status;
use crate::testing::evidence::{Evidence, Panel};

const WIDTH: usize = 88;

/// Who, how many marks, and how it stands.
pub fn line(marks: &Marks) -> String {
    let Marks { path, student, .. } = marks;
    let who = match () {
        _ if path.is_empty() => student.name.clone(),
        _ if path.contains(&student.name)
            || student.system.is_none() && student.enrolled.is_none() =>
        {
            path.clone()
        }
        _ => format!("{} ({path})", student.name),
    };
    let score =
        marks.score.map(|score| format!("{score}/{}, ", marks.max_score)).unwrap_or_default();
    printable(&format!("{who}: {score}{}", standing(marks))).replace('\n', "\\n") + "\n"
}

/// All that is known of one submission.
pub fn whole(marks: &Marks) -> String {
    let mut text = String::new();
    for scored in &marks.checks {
        let status = match scored.finding.status {
            Status::Passed => "ok",
            Status::Failed => "FAIL",
            Status::Excused => "kept",
            Status::Untested => "--",
        };
        let points = format!("{}/{}", scored.score, scored.max_score);
        let start = format!("  {status:<4} {:<11} {points:>8}  ", scored.finding.subject);
        text += &(start
            + wrapped(&scored.finding.summary, 29).trim_start()
            + &indented(&feedback(&scored.finding), 7));
    }
    for adjustment in &marks.adjustments {
        text += &format!("  {:+}: {}\n", adjustment.points, adjustment.reason);
    }
    text += &String::from_iter(
        marks
            .remarks
            .iter()
            .map(|one| format!("  remark: {}", wrapped(&remark(one), 10).trim_start())),
    );
    let unused = marks
        .files
        .iter()
        .filter(|file| file.status != FileStatus::Graded && marks.withheld.is_none());
    text +=
        &String::from_iter(unused.map(|file| format!("  note: {} {}\n", file.path, file.status)));
    line(marks) + &printable(&text)
}

pub fn remark(FileRemark { file, line, text }: &FileRemark) -> String {
    line.map_or(format!("{file}: {text}"), |line| format!("{file}:{line}: {text}"))
}

/// The named mistake and the evidence.
pub fn feedback(check: &Finding) -> String {
    let mistake =
        check.mistake.iter().map(|mistake| wrapped(&format!("The mistake: it {mistake}."), 0));
    let evidence = check.evidence.iter().map(|evidence| match evidence {
        Evidence::Note { text } => wrapped(text, 0),
        Evidence::Code { label, text } => format!("{label}:\n{}", indented(text, 2)),
        Evidence::Boards { panels } => indented(&boards(panels), 2),
    });
    mistake.chain(evidence).collect()
}

fn boards(panels: &[Panel]) -> String {
    side_by_side(&Vec::from_iter(
        panels.iter().filter_map(|panel| Some((panel.title.as_str(), panel.diagram()?))),
    ))
}

fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{line}\n", "")).collect()
}

fn wrapped(text: &str, spaces: usize) -> String {
    let options = textwrap::Options::new(WIDTH - spaces.max(7))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    indented(&textwrap::fill(text, options), spaces)
}

/// The totals of a class.
pub fn summary(class: &[Marks]) -> String {
    let count = |test: fn(&Marks) -> bool| class.iter().filter(|marks| test(marks)).count();
    let (ungraded, passed) = (
        count(|marks| marks.score.is_none()),
        count(|marks| marks.score.is_some() && marks.passed),
    );
    format!(
        "{} in all: {passed} passed, {} with a fault, {ungraded} not graded\n",
        class.len(),
        class.len() - passed - ungraded
    )
}
