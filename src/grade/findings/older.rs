//! Opens what release 0.2.0 stored of its findings, which was sentences.

use serde::Deserialize;

use super::seen::Worded;
use super::{Breach, Doubt, Finding, Findings, Forbidden, Form, FormSlip, Note, Obstacle, Outcome};
use super::{Remark, Seen, Slip, SlipEffect, TracedSlip};
use crate::files::digest;
use crate::grade::assignment::Check;
use crate::testing::evidence::{Mend, listed};

#[derive(Deserialize)]
enum StoredOutcome {
    Found(Box<StoredFindings>),
    NeedsPerson { why: String, cause: Option<Check> },
}

#[derive(Deserialize)]
struct StoredFindings {
    checks: Vec<StoredFinding>,
    cause: Option<Check>,
    form_slips: Vec<StoredSlip>,
    shared_slips: Vec<StoredSharedSlip>,
    mends: Vec<Mend>,
    remarks: Vec<StoredRemark>,
    if_strict_is_required: Option<StoredFinding>,
    doubt: Option<String>,
    interpreter: Option<String>,
    computer_version: Option<u8>,
}

#[derive(Deserialize)]
struct StoredFinding {
    name: Check,
    line: Option<usize>,
    #[serde(flatten)]
    words: Worded,
}

#[derive(Deserialize)]
struct StoredSlip {
    check: Check,
    kind: Form,
    says: String,
}

#[derive(Deserialize)]
struct StoredSharedSlip {
    id: String,
    /// For each check, the part of its marks that it loses to this slip.
    losses: Vec<(Check, f64)>,
}

#[derive(Deserialize)]
struct StoredRemark {
    file: Option<String>,
    line: Option<usize>,
    text: String,
}

pub fn outcome(stored: &[u8]) -> Option<Outcome> {
    let old = match serde_json::from_slice(stored).ok()? {
        StoredOutcome::Found(old) => old,
        StoredOutcome::NeedsPerson { why, cause } => {
            return Some(Outcome::NeedsPerson(Obstacle::Worded { why, cause }));
        }
    };
    let finding = |StoredFinding { name, line, words }| Finding {
        line,
        ..Finding::new(name, Seen::Worded(Box::new(words)))
    };
    let slip = |StoredSlip { check, kind, says }| FormSlip {
        check,
        slip: Slip::Worded { kind, says },
        line: None,
        holder: None,
    };
    let effect =
        |(check, loss)| SlipEffect { check, with: vec![Breach::Part(loss)], without: Vec::new() };
    let traced = |StoredSharedSlip { id, losses }| TracedSlip {
        id,
        is_one_token: false,
        effects: losses.into_iter().map(effect).collect(),
    };
    let remark =
        |StoredRemark { file, line, text }| Remark { file, line, note: Note::Worded(text) };
    Some(Outcome::found(Findings {
        checks: old.checks.into_iter().map(finding).collect(),
        cause: old.cause,
        form_slips: old.form_slips.into_iter().map(slip).collect(),
        traced_slips: old.shared_slips.into_iter().map(traced).collect(),
        mends: old.mends,
        remarks: old.remarks.into_iter().map(remark).collect(),
        if_strict_is_required: old.if_strict_is_required.map(finding),
        doubt: old.doubt.map(Doubt::Worded),
        interpreter: old.interpreter,
        computer_version: old.computer_version,
    }))
}

/// What that release's journal calls a remark when it is dismissed: a digest of its place and its
/// words. So the words here are never shown, and must never change.
pub fn remark_id(file: &str, line: Option<usize>, note: &Note) -> String {
    let quoted = |name: &dyn std::fmt::Display| format!("`{name}`");
    let and_on = |also: &[usize]| match also {
        [] => String::new(),
        _ => format!(" (also on line {})", listed(also)),
    };
    #[rustfmt::skip]
    let text: &str = match note {
        Note::Worded(text) => text,
        Note::Curried(f) => &format!("`{f}` is curried; the handout's type is {}", f.signature()),
        Note::NoOpeningComment => "has no opening comment, where the handout asks for your name",
        Note::NoName => "has no name near the right margin of its opening comment, as the handout asks",
        Note::Long(lines) => &format!("is {lines} lines long; the instructor's solution is about 120"),
        Note::ExtraCredit { also } => &format!("looks like extra credit, which is for a person to mark{}", and_on(also)),
        Note::Untyped(bare) => &format!("no argument types are given for {}", listed(bare.iter().map(|f| quoted(f)))),
        Note::GlobalHelper { name, only_user: None } => &format!("the helper `{name}` is global"),
        Note::GlobalHelper { name, only_user: Some(user) } => &format!("the helper `{name}` is global, though only `{user}` uses it"),
        Note::CasesMissing(moves) => &format!("the required test cases lack the move to {}", listed(moves.iter().map(|(x, y)| format!("({x},{y})")))),
        Note::TakesTupleApart => "uses `#1` or `#2`, where a pattern such as `(x, y)` would do",
        Note::TakesListApart => "uses `hd` or `tl`, where a pattern such as `x :: rest` would do",
        Note::IfForPattern => "uses `if`, where a pattern would do",
        Note::Uses { what: Forbidden::Array, also } => &format!("uses an array, which the handout forbids{}", and_on(also)),
        Note::Uses { what: Forbidden::Ref, also } => &format!("uses a ref, which the handout forbids{}", and_on(also)),
        Note::Uses { what: Forbidden::While, also } => &format!("uses `while`, which the handout forbids{}", and_on(also)),
        Note::NoFirstBoard => "prints no board before the first move",
        Note::NoBoardAfterPass => "prints no board after a pass, as the sample runs do",
        Note::NoLastBoard => "does not print the last board",
        Note::NoAnnouncements => "does not announce moves as the course's sample runs do: `Player X places to row 2, col 3`",
        Note::ExtraBoards => "prints extra boards, which were passed over as debugging",
        Note::NotHashes => "its objects are not hashes, so their instance variables are for a person to check",
        Note::OtherVersion { claimed, played } => &format!("the comments claim version {claimed}, but the computer plays version {played}"),
        Note::VersionUnsaid { played } => &format!("no comment clearly says which version the computer is; by its play it is version {played}"),
        Note::HeaderSupplied => "leaves out a standard header, which the grader supplied",
        Note::TakenFor(check) => &format!("its name does not say which program it is, so it is taken for `{check}`, whose output is nearest"),
        Note::EndsBadly => "prints all that it should, but then crashes or ends with an error status",
        Note::StrayGlobals(names) => &format!("has global variables that are never declared with `my`: `{}`", names.join("`, `")),
        Note::NotStrict => "would not compile under `use strict`, which the handout does not ask for",
        Note::NoSubroutines => "has no subroutines, though the handout forbids changing the logic",
        Note::ReportPresent => "is present, for a person to read against its limit of two pages",
        Note::ReportMissing => "is missing",
    };
    digest(format!("{file} {} {text}", line.unwrap_or(0)))
}
