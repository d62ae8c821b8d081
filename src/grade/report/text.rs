//! Results for a terminal, 80 columns wide.

use super::view;
use super::words::standing;
use crate::grade::examine::findings::Finding;
use crate::grade::intake::FileStatus;
use crate::grade::rubric::ShowMends;
use crate::grade::score::{FileRemark, Marks};
use crate::picture::side_by_side;
use crate::printable::printable;
use crate::testing::Status;
use crate::testing::evidence::{Evidence, Panel, Place, visible};

const WIDTH: usize = 80;
/// How far feedback is indented under its check.
const MARGIN: &str = "       ";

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
        wrapped(says, &start, &" ".repeat(29), WIDTH)
    };
    for scored in marks.checks.iter().filter(|scored| !scored.hidden) {
        let status = match scored.finding.status {
            Status::Passed | Status::Excused => "ok",
            Status::Failed => "FAIL",
            Status::Untested => "--",
        };
        text += &row(
            status,
            scored.finding.subject.to_string(),
            scored.score,
            scored.max_score,
            headline(&scored.finding),
        );
        text += &textwrap::indent(&feedback(&scored.finding), MARGIN);
    }
    let hidden = Vec::from_iter(marks.checks.iter().filter(|scored| scored.hidden));
    if !hidden.is_empty() {
        let score = (100.0 * hidden.iter().map(|scored| scored.score).sum::<f64>()).round() / 100.0;
        let max_score = hidden.iter().map(|scored| scored.max_score).sum();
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
    for doubt in &marks.doubts {
        text += &wrapped(doubt, "  worth a look: ", "    ", WIDTH);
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

/// The student's page, as plain text.
pub fn to_hand_back(marks: &Marks) -> String {
    let title = wrapped(&format!("Feedback on {}", marks.graded_with.rubric.title), "", "", WIDTH);
    let comment =
        marks.comment.lines().map(|line| wrapped(line, "  marker: ", "          ", WIDTH));
    format!("{title}\n{}{}", whole(&view::to_hand_back(marks)), String::from_iter(comment))
}

pub fn remark(FileRemark { file, line, text }: &FileRemark) -> String {
    line.map_or(format!("{file}: {text}"), |line| format!("{file}:{line}: {text}"))
}

/// The named mistake, or else the summary.
pub fn headline(finding: &Finding) -> &str {
    finding.mistake.as_ref().unwrap_or(&finding.summary)
}

/// The evidence, and then the reason for the mark.
pub fn feedback(finding: &Finding) -> String {
    let width = WIDTH - MARGIN.len();
    let prose = |text: &str| wrapped(text, "", "", width);
    let mut text = String::new();
    for evidence in &finding.evidence {
        text += &match evidence {
            Evidence::Note { text } => prose(text),
            Evidence::Code { label, text } => prose(&format!("{label}:")) + &code(text, width),
            Evidence::Boards { panels } => textwrap::indent(&boards(panels), "  "),
            Evidence::Line { place, text } => quoted_line(place, None, width) + &prose(text),
            Evidence::Mend { place, columns, text, .. } => {
                quoted_line(place, Some(*columns), width) + &prose(text)
            }
        };
    }
    let summary = finding.mistake.as_ref().map(|_| format!("It {}.", finding.summary));
    let closing = Vec::from_iter(summary.into_iter().chain(finding.reason.clone())).join(" ");
    if !closing.is_empty() {
        text += &prose(&closing);
    }
    text
}

/// A line of source, with `^` under some columns. Of a long line, the part round them is shown.
fn quoted_line(place: &Place, columns: Option<(usize, usize)>, width: usize) -> String {
    let label = format!("line {}:  ", place.line);
    let room = width - label.len();
    let characters = Vec::from_iter(place.source.chars().map(|c| if c == '\t' { ' ' } else { c }));
    let (from, to) = columns.unwrap_or_default();
    let from = from.min(characters.len());
    let indent = characters.iter().take_while(|&&c| c == ' ').count();
    let shown = |start: usize, end: usize| {
        printable(&visible(&String::from_iter(
            &characters[start..end.min(characters.len()).max(start)],
        )))
    };
    let mut start = if columns.is_some() { indent.min(from) } else { indent };
    let mut lead = "";
    if columns.is_some() && characters.len() - start > room && from - start > room / 2 {
        (start, lead) = (from - room / 2 + 3, "...");
    }
    let mut source = format!("{lead}{}", shown(start, characters.len()));
    if source.chars().count() > room {
        source = String::from_iter(source.chars().take(room - 3)) + "...";
    }
    let mut text = format!("{label}{}\n", source.trim_end());
    if columns.is_some() {
        let gap = (lead.len() + shown(start, from).chars().count()).min(room - 1);
        let carets = shown(from, to).chars().count().clamp(1, room - gap);
        text += &format!("{}{}\n", " ".repeat(label.len() + gap), "^".repeat(carets));
    }
    text
}

/// Text whose spacing matters, indented. A line that is too long goes on below.
fn code(text: &str, width: usize) -> String {
    text.lines().map(|line| wrapped(&line.replace('\t', "    "), "  ", "      ", width)).collect()
}

fn boards(panels: &[Panel]) -> String {
    side_by_side(&Vec::from_iter(
        panels.iter().filter_map(|panel| Some((panel.title.as_str(), panel.diagram()?))),
    ))
}

/// `first` starts the first line, and `others` each later one.
fn wrapped(text: &str, first: &str, others: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .initial_indent(first)
        .subsequent_indent(others)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options) + "\n"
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
