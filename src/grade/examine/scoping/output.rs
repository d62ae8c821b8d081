//! Compares what a credit-card program prints with the three known outputs.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use similar::{Algorithm, ChangeTag, DiffTag, TextDiff, capture_diff_slices};

use crate::grade::assignment::Check;
use crate::grade::findings::{
    Doubt, Finding, Findings, Likeness, Printout, Remark, Seen, TracedSlip,
};
use crate::grade::sandbox::End;

/// One of the three programs.
#[derive(Clone, Copy)]
pub struct Known {
    pub check: Check,
    snapshot: &'static str,
}

const KNOWN: [Known; 3] = [
    Known {
        check: Check::Global,
        snapshot: include_str!("../../../../snapshots/credit_global.snap"),
    },
    Known { check: Check::My, snapshot: include_str!("../../../../snapshots/credit_my.snap") },
    Known {
        check: Check::Local,
        snapshot: include_str!("../../../../snapshots/credit_local.snap"),
    },
];

/// An amount that all three programs print, and that none is given: each has to work it out.
const COMPUTED: &str = "4000";

/// A snapshot without insta's header.
fn body(snapshot: &str) -> &str {
    snapshot.split_once("\n---\n").map_or(snapshot, |(_, body)| body)
}

/// Only the start of a long output is looked at.
fn start(printed: &str) -> &str {
    &printed[..printed.split_inclusive('\n').take(200).map(str::len).sum()]
}

/// The amounts show how the limit is scoped, whatever words stand around them.
fn amounts(text: &str) -> Vec<String> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]*[1-9])?)(?:\.?0+)?")
            .expect("a fixed pattern")
    });
    NUMBER.captures_iter(text).take(200).map(|found| found[1].replace(',', "")).collect()
}

/// How many items two lists have in common and in order.
fn in_common(ours: &[String], theirs: &[String]) -> usize {
    let steps = capture_diff_slices(Algorithm::Myers, ours, theirs);
    let equal = steps.iter().filter(|step| step.tag() == DiffTag::Equal);
    equal.map(|step| step.old_range().len()).sum()
}

/// The known program that has the most of these amounts. `wanted` wins a tie.
pub fn nearest(printed: &str, wanted: Check) -> Known {
    let theirs = amounts(printed);
    let rank =
        |known: &Known| (in_common(&amounts(body(known.snapshot)), &theirs), known.check == wanted);
    KNOWN.into_iter().max_by_key(rank).unwrap_or(KNOWN[0])
}

/// How the output of a program that should print what `wanted` does is like that. Also gives a name
/// for its misprint, if that is all that is wrong.
pub fn compared(wanted: Check, printed: &str, end: &End) -> (Printout, Option<String>) {
    let expected =
        KNOWN.iter().find(|known| known.check == wanted).map_or("", |known| body(known.snapshot));
    let near = nearest(printed, wanted);
    let right_amounts = in_common(&amounts(expected), &amounts(printed));
    let how_like = if matches!(end, End::Stopped(_)) {
        Likeness::Stopped(end.halt())
    } else if printed == expected {
        Likeness::Same
    } else if near.check != wanted {
        Likeness::NearerTo {
            other: near.check,
            is_same: amounts(body(near.snapshot)) == amounts(printed),
        }
    } else if right_amounts == 0 {
        Likeness::Unlike
    } else if 2 * right_amounts < amounts(expected).len() {
        Likeness::Unfinished
    } else if right_amounts < amounts(printed).len() {
        Likeness::WrongAmounts
    } else {
        Likeness::Misprinted
    };
    let slip = match how_like {
        Likeness::Misprinted => misprint(expected, printed, true),
        Likeness::WrongAmounts => misprint(expected, printed, false),
        _ => None,
    };
    let differs = how_like != Likeness::Same;
    let errors = match end {
        End::Exited { success: false, errors } if differs && !errors.is_empty() => {
            Some(errors.clone())
        }
        _ => None,
    };
    let differences = differs.then(|| differences(expected, printed));
    let (needless, strict_error) = (None, None);
    (Printout { wanted, likeness: how_like, differences, errors, needless, strict_error }, slip)
}

/// The findings of a program that answers `check`. Programs with the same `misprint` share it.
pub fn findings(check: Check, printout: Printout, misprint: Option<String>) -> Findings {
    let finding = |printout| [Finding::new(check, Seen::Printed(Box::new(printout)))];
    let without = finding(Printout { likeness: Likeness::Same, ..printout.clone() });
    let with = finding(printout);
    let traced_slips = Vec::from_iter(misprint.map(|id| TracedSlip::between(id, &with, &without)));
    let findings = Findings { checks: with.into(), traced_slips, ..Findings::default() };
    Findings { cause: findings.first_fault(), ..findings }
}

/// A name for how the output departs from the right one. It is the same in two programs that have
/// the same misprint. If `amounts_are_right`, that is so whatever amounts stand in the misprinted lines.
fn misprint(expected: &str, printed: &str, amounts_are_right: bool) -> Option<String> {
    let printed = start(printed);
    let masked = |line: &str| line.replace(|c: char| c.is_ascii_digit() || c == '-', "");
    let changed = |tag: ChangeTag| {
        let diff = TextDiff::from_lines(expected, printed);
        BTreeSet::from_iter(
            diff.iter_all_changes()
                .filter(|change| change.tag() == tag)
                .map(|change| change.value().to_owned()),
        )
    };
    let (lost, added) = (changed(ChangeTag::Delete), changed(ChangeTag::Insert));
    let [lost_words, added_words] =
        [&lost, &added].map(|lines| BTreeSet::from_iter(lines.iter().map(|line| masked(line))));
    let lines = if amounts_are_right && lost_words.is_disjoint(&added_words) {
        [lost_words, added_words]
    } else {
        [lost, added]
    };
    serde_json::to_vec(&lines).ok().map(crate::files::digest)
}

/// The source with another number for an amount that it should work out, if it spells that amount.
pub fn with_computed_amount_changed(source: &str) -> Option<String> {
    source.contains(COMPUTED).then(|| source.replace(COMPUTED, "4001"))
}

/// Did that change reach the output? Then the program only prints the answer.
pub fn lost_computed_amount(printed: &str, printed_after_change: &str) -> bool {
    printed.contains(COMPUTED) && printed_after_change == printed.replace(COMPUTED, "4001")
}

pub fn uncompiled(
    check: Check,
    complaint: &str,
    remarks: Vec<Remark>,
    compiler: String,
) -> Findings {
    Findings {
        checks: vec![Finding::new(check, Seen::DoesNotCompile(complaint.to_owned()))],
        cause: Some(check),
        remarks,
        doubt: Some(Doubt::Untested(vec![check])),
        interpreter: Some(compiler),
        ..Findings::default()
    }
}

fn differences(expected: &str, printed: &str) -> String {
    let diff = TextDiff::from_lines(expected, start(printed));
    let line = |change: similar::Change<&str>| {
        let visible = change
            .value()
            .replace(' ', "\u{b7}")
            .replace('\t', "\u{2192}")
            .replace('\r', "\\r")
            .replace('\n', "\u{b6}");
        format!(
            "{} {:>3} {visible}\n",
            change.tag(),
            change.old_index().or(change.new_index()).unwrap_or(0) + 1
        )
    };
    diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal).map(line).collect()
}

#[test]
fn amounts_are_read_however_they_are_written_and_a_cut_output_is_its_own_programs() {
    assert_eq!(amounts("10,000. -1000, 20.00 0.50 7"), ["10000", "-1000", "20", "0.5", "7"]);
    for Known { check: name, snapshot, .. } in KNOWN {
        let cut = body(snapshot).split("** Welcome Carol").next().unwrap();
        assert_eq!(
            [nearest(cut, name).check, nearest(body(snapshot), Check::Correct).check],
            [name; 2]
        );
    }
}
