//! The marks as they would be if the rubric's hidden checks had never been set.

use super::marks::{Adjusted, Adjustment, Marks};
use crate::grade::assignment::{Assignment, Check};
use crate::grade::findings::Status;
use crate::grade::rubric::rounded;

/// No number is left that a hidden check's mark could be worked out from.
pub fn without_hidden(mut marks: Marks) -> Marks {
    let hidden = Vec::from_iter(marks.checks.extract_if(.., |scored| scored.hidden));
    if hidden.is_empty() {
        return marks;
    }
    marks.passed = marks.checks.iter().all(|scored| scored.status == Status::Passed);
    if hidden.iter().any(|scored| scored.finding.check == Check::Computer) {
        marks.adjustments.retain(|one| !matches!(one.reason, Adjusted::Version1(_)));
    }
    let sum = |task: Option<Assignment>| -> f64 {
        let counted = marks.checks.iter().filter(|one| task.is_none_or(|task| task == one.task));
        counted.map(|scored| scored.score).sum()
    };
    let mut total = sum(None);
    for n in 0..marks.adjustments.len() {
        let Adjustment { reason, points } = &marks.adjustments[n];
        let points = rounded(match reason {
            Adjusted::Criterion { .. } => *points,
            Adjusted::Player(earned) => earned.points(marks.room_for_bonus()),
            Adjusted::Version1(scale) => (scale - 1.0) * sum(Some(Assignment::Reversi)),
            Adjusted::Late { percent, .. } => -total * percent / 100.0,
            Adjusted::SetByMarker { to, .. } => to - total,
        });
        marks.adjustments[n].points = points;
        total += points;
    }
    marks.score = marks.score.map(|_| rounded(total));
    marks.hidden_max_score = rounded(hidden.iter().map(|scored| scored.max_score).sum());
    // A total that the marker set is for all the checks, and tells nothing of any.
    if !marks.overridden {
        marks.max_score = rounded(marks.max_score - marks.hidden_max_score);
    }
    marks
}
