//! Results for a terminal, 80 columns wide.

use super::view;
use super::words::{BillLine, standing};
use crate::grade::findings::Status;
use crate::grade::intake::FileStatus;
use crate::grade::rubric::ShowMends;
use crate::grade::score::{Comment, FileRemark, InDoubt, Marks, Scored};
use crate::testing::text::{MARGIN, WIDTH, wrapped};

/// Who, how many marks, and how it stands.
pub fn line(marks: &Marks) -> String {
    let Marks { path, student, .. } = marks;
    let is_named_by_path =
        path.contains(&student.name) || (student.system.is_none() && student.enrolled.is_none());
    let who = if path.is_empty() {
        student.name.clone()
    } else if is_named_by_path {
        path.clone()
    } else {
        format!("{} ({path})", student.name)
    };
    let score =
        marks.score.map(|score| format!("{score}/{}, ", marks.max_score)).unwrap_or_default();
    wrapped(&format!("{}: {score}{}", who.replace('\n', "\\n"), standing(marks)), "", "    ", WIDTH)
}

/// All that a student is told of their submission.
pub fn whole(marks: &Marks) -> String {
    let marks = &view::for_student(marks, ShowMends::Edit);
    let mut text = line(marks);
    let row = |status: &str, name: String, score: f64, max_score: f64, says: &str| {
        let start = format!("  {status:<4} {name:<11} {:>8}  ", format!("{score}/{max_score}"));
        match says {
            "" => start.trim_end().to_owned() + "\n",
            _ => wrapped(says, &start, &" ".repeat(29), WIDTH),
        }
    };
    for scored in marks.checks.iter().filter(|scored| !scored.hidden) {
        let status = match scored.status {
            Status::Passed | Status::Excused => "ok",
            Status::Failed => "FAIL",
            Status::Untested => "--",
        };
        let says = scored.summary_without_bill().unwrap_or_default();
        text +=
            &row(status, scored.finding.check.to_string(), scored.score, scored.max_score, &says);
        text += &textwrap::indent(&details(scored), MARGIN);
    }
    if marks.checks.iter().any(|scored| scored.hidden) {
        let (score, max_score) = (marks.hidden_score, marks.hidden_max_score);
        text +=
            &row("", "others".to_owned(), score, max_score, "checks whose results are not shown");
    }
    for adjustment in &marks.adjustments {
        text += &wrapped(
            &format!("{:+}: {}", adjustment.points, adjustment.reason),
            "  ",
            "    ",
            WIDTH,
        );
    }
    for InDoubt(doubt) in &marks.doubts {
        text += &wrapped(&doubt.to_string(), "  worth a look: ", "    ", WIDTH);
    }
    for one in &marks.remarks {
        text += &wrapped(&remark(one), "  remark: ", "          ", WIDTH);
    }
    for file in marks
        .files
        .iter()
        .filter(|file| file.status != FileStatus::Graded && marks.withheld.is_none())
    {
        text += &wrapped(&format!("{} {}", file.path, file.status), "  note: ", "        ", WIDTH);
    }
    text
}

/// A check's bill, and then its evidence.
pub fn details(scored: &Scored) -> String {
    let lines = scored.bill_lines();
    let width = lines.iter().map(|one| one.signed().len()).max().unwrap_or(0);
    let line = |one: &BillLine| {
        let place = one.line.map(|line| format!("   line {line}")).unwrap_or_default();
        let (first, others) = (format!("{:>width$}  ", one.signed()), " ".repeat(width + 2));
        wrapped(&format!("{}{place}", one.says), &first, &others, WIDTH - MARGIN.len())
    };
    String::from_iter(lines.iter().map(line)) + &scored.details()
}

/// The student's page, as plain text.
pub fn to_hand_back(marks: &Marks) -> String {
    let title = wrapped(&format!("Feedback on {}", marks.graded_with.rubric.title), "", "", WIDTH);
    let comments = Vec::from_iter(marks.comments.iter().map(comment));
    let lines = [&marks.comment].into_iter().chain(&comments).flat_map(|text| text.lines());
    let said = lines.map(|line| wrapped(line, "  marker: ", "          ", WIDTH));
    format!("{title}\n{}{}", whole(&view::to_hand_back(marks)), String::from_iter(said))
}

fn comment(Comment { text, points, criterion, file, line, outdated, .. }: &Comment) -> String {
    let earlier = if *outdated { "an earlier " } else { "" };
    let place = line.map(|line| format!("{earlier}{file}:{line}: ")).unwrap_or_default();
    match criterion {
        Some(criterion) if *points != 0.0 => format!("{place}{text} ({points:+} {criterion})"),
        _ => format!("{place}{text}"),
    }
}

pub fn remark(FileRemark { file, line, note }: &FileRemark) -> String {
    line.map_or(format!("{file}: {note}"), |line| format!("{file}:{line}: {note}"))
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
