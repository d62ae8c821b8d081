//! Opens what release 0.2.0 stored of its findings, which was sentences.

use serde::Deserialize;

use super::seen::Worded;
use super::{Breach, Doubt, Finding, Findings, Forbidden, Form, FormSlip, Note, Obstacle, Outcome};
use super::{Remark, Seen, Slip, SlipEffect, Status, TracedSlip};
use crate::files::digest;
use crate::grade::assignment::{Assignment, Check, Task};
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

impl StoredRemark {
    fn remark(&self) -> Remark {
        Remark { file: self.file.clone(), line: self.line, note: Note::Worded(self.text.clone()) }
    }
}

/// A line of `results.jsonl`.
#[derive(Deserialize)]
pub struct StoredResult {
    pub key: String,
    pub path: String,
    cause: Option<Check>,
    error: Option<String>,
    doubts: Vec<String>,
    checks: Vec<StoredCheck>,
    mends: Vec<Mend>,
    remarks: Vec<StoredRemark>,
    adjustments: Vec<StoredAdjustment>,
}

#[derive(Deserialize)]
struct StoredCheck {
    task: Assignment,
    score: f64,
    max_score: f64,
    #[serde(flatten)]
    finding: StoredFinding,
}

#[derive(Deserialize)]
struct StoredAdjustment {
    reason: String,
}

impl StoredResult {
    /// Findings that give one task the marks that it has here, under a rubric's `partial_credit`.
    pub fn outcome(&self, task: Task, partial_credit: f64) -> Option<Outcome> {
        if self.checks.is_empty() {
            let why = self.error.as_ref()?.trim_start_matches("a person must mark it, because ");
            return Some(Outcome::NeedsPerson(Obstacle::Worded {
                why: why.into(),
                cause: self.cause,
            }));
        }
        let is_ours = |one: &&StoredCheck| {
            one.task == task.assignment() && task.checks().contains(&one.finding.name)
        };
        let finding = |StoredCheck { score, max_score, finding, .. }: &StoredCheck| {
            // A share does not show what a slip of form took, and a score may be a marker's.
            let part = if finding.words.status == Status::Failed { partial_credit } else { 1.0 };
            let share = finding.words.share.min(score / (max_score * part));
            let words = Box::new(Worded { share, ..finding.words.clone() });
            Finding { line: finding.line, ..Finding::new(finding.name, Seen::Worded(words)) }
        };
        let mut findings = Findings {
            checks: self.checks.iter().filter(is_ours).map(finding).collect(),
            ..Findings::default()
        };
        // What is said of the whole submission goes with its first task.
        if self.checks.first().is_some_and(|first| is_ours(&first)) {
            let is_scaled = |one: &StoredAdjustment| one.reason.starts_with("a version 1 computer");
            findings.computer_version = self.adjustments.iter().any(is_scaled).then_some(1);
            (findings.cause, findings.mends) = (self.cause, self.mends.clone());
            findings.remarks = self.remarks.iter().map(StoredRemark::remark).collect();
            findings.doubt = self.doubts.first().cloned().map(Doubt::Worded);
        }
        Some(Outcome::found(findings))
    }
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
    Some(Outcome::found(Findings {
        checks: old.checks.into_iter().map(finding).collect(),
        cause: old.cause,
        form_slips: old.form_slips.into_iter().map(slip).collect(),
        traced_slips: old.shared_slips.into_iter().map(traced).collect(),
        mends: old.mends,
        remarks: old.remarks.iter().map(StoredRemark::remark).collect(),
        if_strict_is_required: old.if_strict_is_required.map(finding),
        doubt: old.doubt.map(Doubt::Worded),
        interpreter: old.interpreter,
        computer_version: old.computer_version,
        player: None,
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
        Note::Worded(text) | Note::LeftOut(text) => text,
        Note::Curried(f) => &format!("`{f}` is curried; the handout's type is {}", f.signature()),
        Note::NoOpeningComment => "has no opening comment, where the handout asks for your name",
        Note::NoName => "has no name near the right margin of its opening comment, as the handout asks",
        Note::Long(lines) => &format!("is {lines} lines long; the instructor's solution is about 120"),
        Note::ExtraCredit { also, .. } => &format!("looks like extra credit, which is for a person to mark{}", and_on(also)),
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
