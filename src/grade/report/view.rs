//! What a student may see of their own marks.

use crate::grade::assignment::Check;
use crate::grade::examine::findings::Finding;
use crate::grade::rubric::ShowMends;
use crate::grade::score::{Marks, Withheld};
use crate::testing::evidence::Evidence;

/// The marks as the student may see them. `default` says how much of a mend that is, unless the
/// rubric does. The checks that are hidden stay, for each report to leave out in its own way.
pub fn for_student(marks: &Marks, default: ShowMends) -> Marks {
    let mut marks = with_mends_shown(marks, default);
    // A tool's own words may quote our solution.
    if marks.grader_failure().is_some() {
        marks.withheld = Some(Withheld::NotTested);
    }
    let hidden = Vec::from_iter(
        marks.checks.iter().filter(|scored| scored.hidden).map(|scored| scored.finding.subject),
    );
    if hidden.is_empty() {
        return marks;
    }
    marks.cause = marks.cause.filter(|cause| !hidden.contains(cause));
    marks.doubts.clear();
    for scored in marks.checks.iter_mut().filter(|scored| !scored.hidden) {
        conceal(&mut scored.finding, &hidden);
    }
    marks
}

/// The marks as they go back to the student, without what is meant for the marker.
pub fn to_hand_back(marks: &Marks) -> Marks {
    let mut marks = for_student(marks, ShowMends::Edit);
    marks.doubts.clear();
    if is_markers_to_settle(&marks) {
        marks.withheld = marks.score.is_none().then_some(Withheld::Unsettled);
    }
    marks
}

/// Such a reason may name other students, or quote the marker's sheet.
fn is_markers_to_settle(marks: &Marks) -> bool {
    use Withheld::*;
    matches!(marks.withheld, Some(Whose(_) | HowLate(_) | BadReview(_) | OverrideTooHigh { .. }))
}

/// What is said of one check must not give away another that is hidden.
fn conceal(finding: &mut Finding, hidden: &[Check]) {
    let evidence = finding.evidence.iter_mut().filter_map(|evidence| match evidence {
        Evidence::Note { text } | Evidence::Line { text, .. } | Evidence::Mend { text, .. } => {
            Some(text)
        }
        Evidence::Code { .. } | Evidence::Boards { .. } => None,
    });
    for text in evidence.chain([&mut finding.summary]).chain(&mut finding.reason) {
        for check in hidden {
            *text = text.replace(&format!("`{check}`"), "another check");
        }
    }
}

fn with_mends_shown(marks: &Marks, default: ShowMends) -> Marks {
    let shown = marks.graded_with.rubric.show_mends.unwrap_or(default);
    let mut marks = marks.clone();
    if shown == ShowMends::Edit {
        return marks;
    }
    marks.mends.clear();
    for finding in marks.checks.iter_mut().map(|scored| &mut scored.finding) {
        finding.line = finding.line.filter(|_| shown == ShowMends::Line);
        let reduce = |evidence: Evidence| match evidence {
            Evidence::Line { .. } | Evidence::Mend { .. } if shown == ShowMends::Nothing => None,
            Evidence::Mend { place, .. } => Some(Evidence::Line {
                place,
                text: "A small edit of this line puts it right.".to_owned(),
            }),
            other => Some(other),
        };
        finding.evidence =
            std::mem::take(&mut finding.evidence).into_iter().filter_map(reduce).collect();
    }
    marks
}

/// Is anything kept from the student?
pub fn conceals_something(marks: &Marks) -> bool {
    let rubric = &marks.graded_with.rubric;
    rubric.show_mends.is_some_and(|shown| shown != ShowMends::Edit)
        || marks.checks.iter().any(|check| check.hidden)
        || is_markers_to_settle(marks)
        || marks.grader_failure().is_some()
}

/// The marks with nothing hidden.
pub fn for_staff(marks: &Marks) -> Marks {
    let mut marks = marks.clone();
    marks.checks.iter_mut().for_each(|check| check.hidden = false);
    marks
}
