//! Results for a terminal, 80 columns wide.

use super::view;
use super::words::{self, BillLine, MAX_LINES, standing};
use crate::grade::findings::Status;
use crate::grade::intake::FileStatus;
use crate::grade::review::Comment;
use crate::grade::rubric::ShowMends;
use crate::grade::score::{Fate, FileRemark, InDoubt, Marks, Scored, ShownPlayer};
use crate::grade::source::SourceFile;
use crate::printable::printable;
use crate::testing::feedback::Feedback;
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
    heading(&who, marks)
}

fn heading(who: &str, marks: &Marks) -> String {
    let so_far = if marks.awaiting.is_empty() { "" } else { " so far" };
    let total = marks.score.map(|score| format!("{score}/{}{so_far}, ", marks.marked_out_of()));
    let (who, total) = (who.replace('\n', "\\n"), total.unwrap_or_default());
    wrapped(&format!("{who}: {total}{}", standing(marks)), "", "    ", WIDTH)
}

/// All that a student is told of their submission.
pub fn whole(marks: &Marks) -> String {
    let marks = &view::for_student(marks, ShowMends::Edit);
    let skipped =
        marks.files.iter().map(|Fate(file)| file).filter(|file| file.status != FileStatus::Graded);
    let notes = skipped.filter(|_| marks.withheld.is_none()).map(|file| {
        wrapped(&format!("{} {}", file.path, file.status), "  note: ", "        ", WIDTH)
    });
    line(marks) + &body(marks) + &String::from_iter(notes)
}

/// The checks, and all else that bears on the mark.
fn body(marks: &Marks) -> String {
    let mut text = String::new();
    let row = |status: &str, name: String, score: f64, max_score: f64, says: &str| {
        let start = format!("  {status:<4} {name:<11} {:>8}  ", format!("{score}/{max_score}"));
        match says {
            "" => start.trim_end().to_owned() + "\n",
            _ => wrapped(says, &start, &" ".repeat(29), WIDTH),
        }
    };
    for scored in &marks.checks {
        let status = match scored.status {
            Status::Passed | Status::Excused => "ok",
            Status::Failed => "FAIL",
            Status::Untested => "--",
        };
        let says = scored.summary_without_bill().unwrap_or_default();
        text +=
            &row(status, scored.finding.check.to_string(), scored.score, scored.max_score, &says);
        text += &textwrap::indent(&details(scored, marks), MARGIN);
    }
    text.extend(marks.player.iter().map(player));
    for adjustment in &marks.adjustments {
        text += &wrapped(
            &format!("{:+}: {}", adjustment.points, adjustment.reason),
            "  ",
            "    ",
            WIDTH,
        );
    }
    text.extend(words::hidden_checks(marks).map(|words| wrapped(&words, "  ", "  ", WIDTH)));
    for InDoubt(doubt) in &marks.doubts {
        text += &wrapped(&doubt.to_string(), "  worth a look: ", "    ", WIDTH);
    }
    for one in &marks.remarks {
        text += &wrapped(&remark(one), "  remark: ", "          ", WIDTH);
    }
    text
}

pub fn player(player: &ShownPlayer) -> String {
    let said = format!("{}. {}", player.heading(), player.summary());
    let feedback = Feedback { evidence: player.evidence(), ..Feedback::default() };
    let evidence = crate::testing::text::details(&feedback, &[String::new()]);
    wrapped(&said, "  player: ", "          ", WIDTH) + &textwrap::indent(&evidence, MARGIN)
}

/// A check's bill, and then its evidence.
pub fn details(scored: &Scored, marks: &Marks) -> String {
    let lines = scored.bill_lines();
    let width = lines.iter().map(|one| one.signed().len()).max().unwrap_or(0);
    let line = |one: &BillLine| {
        let place = one.line.map(|line| format!("   line {line}")).unwrap_or_default();
        let (first, others) = (format!("{:>width$}  ", one.signed()), " ".repeat(width + 2));
        wrapped(&format!("{}{place}", one.says), &first, &others, WIDTH - MARGIN.len())
    };
    let has_modules =
        marks.files.iter().any(|Fate(file)| matches!(file.status, FileStatus::LoadedBy(..)));
    String::from_iter(lines.iter().map(line)) + &scored.details(has_modules)
}

/// The student's page, as plain text. It names files as the student does, and never by where the
/// teacher keeps them.
pub fn to_hand_back(marks: &Marks) -> String {
    let marks = &view::to_hand_back(marks);
    let title = wrapped(&format!("Feedback on {}", marks.graded_with.rubric.title), "", "", WIDTH);
    let comments = Vec::from_iter(marks.comments.iter().map(comment));
    let lines = [&marks.comment].into_iter().chain(&comments).flat_map(|text| text.lines());
    let said = lines.map(|line| wrapped(line, "  marker: ", "          ", WIDTH));
    let listings = String::from_iter(marks.sources.iter().map(listing));
    let heading = heading(&marks.student.name, marks);
    format!("{title}\n{heading}{}{}{listings}", body(marks), String::from_iter(said))
}

/// A file, with the number of each line.
fn listing(file: &SourceFile) -> String {
    let lines = (1..=MAX_LINES).zip(file.text.lines());
    let lines = lines
        .map(|(number, line)| format!("{number:>5}  {}", printable(&line.replace('\t', "    "))));
    let lines = String::from_iter(lines.map(|line| line.trim_end().to_owned() + "\n"));
    let cut = words::cut_listing(file).map(|words| words + "\n").unwrap_or_default();
    format!("\n{}\n{lines}{cut}", printable(&file.name))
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
