//! Feedback as text, 80 columns wide.

use textwrap::core::display_width;

use super::evidence::{Evidence, Panel, Place, visible};
use super::feedback::Feedback;
use crate::picture::side_by_side;
use crate::printable::printable;

pub const WIDTH: usize = 80;
/// How far feedback is indented under its check.
pub const MARGIN: &str = "       ";

/// A library report's line for something that is right.
pub fn passed(name: &str) -> String {
    format!("  ok   {name}\n")
}

/// Its lines for something that has these `faults`.
pub fn failed(name: &str, faults: &[String], feedback: &Feedback) -> String {
    let start = format!("  FAIL {name:<12} ");
    let heading = wrapped(&faults.join(", and "), &start, &" ".repeat(start.len()), WIDTH);
    heading + &textwrap::indent(&details(feedback, faults), MARGIN)
}

/// The evidence, and then what is left to say once these things are `said`.
pub fn details(feedback: &Feedback, said: &[String]) -> String {
    let width = WIDTH - MARGIN.len();
    let prose = |text: &str| wrapped(text, "", "", width);
    let mut text = String::new();
    for evidence in &feedback.evidence {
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
    let left = feedback.mistake.iter().chain([&feedback.summary]).filter(|one| !said.contains(one));
    let closing = Vec::from_iter(left.map(|one| format!("It {one}."))).join(" ");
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
        let gap = (lead.len() + display_width(&shown(start, from))).min(room - 1);
        let carets = display_width(&shown(from, to)).clamp(1, room - gap);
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
pub fn wrapped(text: &str, first: &str, others: &str, width: usize) -> String {
    let options = textwrap::Options::new(width)
        .initial_indent(first)
        .subsequent_indent(others)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&printable(text), options) + "\n"
}
