//! Compares what a credit-card program prints with the three known outputs.

use std::sync::LazyLock;

use regex::Regex;
use similar::{Algorithm, ChangeTag, DiffTag, TextDiff, capture_diff_slices};

use crate::grade::assignment::Check;
use crate::grade::examine::findings::Finding;
use crate::grade::sandbox::End;
use crate::testing::Status;
use crate::testing::evidence::Evidence;

/// A program, the snapshot of what it prints, and what sets that apart.
type Known = (Check, &'static str, &'static str);

const KNOWN: [Known; 3] = [
    (
        Check::Global,
        include_str!("../../../../snapshots/credit_global.snap"),
        "Carol has inherited Bob's limit",
    ),
    (
        Check::My,
        include_str!("../../../../snapshots/credit_my.snap"),
        "Bob's payment never sees his higher limit",
    ),
    (
        Check::Local,
        include_str!("../../../../snapshots/credit_local.snap"),
        "the higher limit lasts just for Bob's visit",
    ),
];

/// A snapshot without insta's header.
fn body(snapshot: &str) -> &str {
    snapshot.split_once("\n---\n").map_or(snapshot, |(_, body)| body)
}

fn squeezed(text: &str) -> String {
    text.replace(char::is_whitespace, "")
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

/// How many of a snapshot's amounts an output has in their order, and the share that they are of both.
fn likeness(snapshot: &str, printed: &str) -> (usize, f64) {
    let (ours, theirs) = (amounts(body(snapshot)), amounts(printed));
    let steps = capture_diff_slices(Algorithm::Myers, &ours, &theirs);
    let equal = steps.iter().filter(|step| step.tag() == DiffTag::Equal);
    let common = equal.map(|step| step.old_range().len()).sum();
    (common, 2.0 * common as f64 / (ours.len() + theirs.len()) as f64)
}

/// The known program that has the most of these amounts. `wanted` wins a tie.
pub fn nearest(printed: &str, wanted: Check) -> Known {
    let rank = |(name, snapshot, _): &Known| (likeness(snapshot, printed).0, *name == wanted);
    KNOWN.into_iter().max_by_key(rank).unwrap_or(KNOWN[0])
}

/// The check `name`, of a program that should print what `wanted` does.
pub fn compared(name: Check, wanted: Check, printed: &str, end: &End) -> Finding {
    let expected = KNOWN.iter().find(|known| known.0 == wanted).map_or("", |known| body(known.1));
    let stopped = matches!(end, End::Stopped(_));
    if printed == expected && !stopped {
        return Finding::new(name, Status::Passed, format!("prints just what `{wanted}` does"));
    }
    let (near, snapshot, sign) = nearest(printed, wanted);
    let same_amounts = amounts(body(snapshot)) == amounts(printed);
    let differs = format!("does not print what `{wanted}` does");
    let (share, summary) = match () {
        _ if stopped => (0.0, end.to_string()),
        _ if near != wanted => (0.0, differs),
        _ if squeezed(expected) == squeezed(printed) => {
            (0.8, format!("prints what `{wanted}` does but for white space"))
        }
        _ if same_amounts => {
            (0.8, format!("prints the amounts that `{wanted}` does, in other words"))
        }
        _ => (likeness(snapshot, printed).1 / 2.0, differs),
    };
    let mistake = (near != wanted && same_amounts && !stopped)
        .then(|| format!("prints what `{near}` prints: {sign}"));
    let label = "Expected (-) and yours (+), with \u{b7} for a space, \u{2192} for a tab and \
        \u{b6} for a line's end";
    let mut evidence = vec![Evidence::code(label, &differences(expected, printed))];
    if !end.is_success() && !stopped && !end.errors().is_empty() {
        evidence.push(Evidence::code("It dies with", &end.errors()));
    }
    Finding { share, mistake, evidence, ..Finding::new(name, Status::Failed, summary) }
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
    for (name, snapshot, _) in KNOWN {
        let cut = body(snapshot).split("** Welcome Carol").next().unwrap();
        assert_eq!([nearest(cut, name).0, nearest(body(snapshot), Check::Correct).0], [name; 2]);
    }
}
