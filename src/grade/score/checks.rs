//! Puts the rubric's weights on findings.

use super::marks::Scored;
use crate::grade::assignment::Task;
use crate::grade::examine::findings::Finding;
use crate::grade::rubric::Rubric;
use crate::testing::evidence::Evidence;

/// To two decimals, and never minus zero.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

pub fn out_of(task: Task, rubric: &Rubric) -> f64 {
    task.checks().iter().map(|&check| rubric.weight(task, check)).sum()
}

pub fn weighed(task: Task, findings: Vec<Finding>, rubric: &Rubric) -> Vec<Scored> {
    let weigh = |mut finding: Finding| {
        conceal_hidden(&mut finding, task, rubric);
        let max_score = rubric.weight(task, finding.subject);
        let share = if finding.share < 1.0 { finding.share * rubric.partial_credit } else { 1.0 };
        let (score, hidden) = (rounded(max_score * share), rubric.hides(finding.subject));
        Scored { task: task.assignment(), score, max_score, hidden, finding }
    };
    findings.into_iter().map(weigh).collect()
}

/// What is said of one check must not give away another that is hidden.
fn conceal_hidden(finding: &mut Finding, task: Task, rubric: &Rubric) {
    for check in task.checks().iter().filter(|&&check| rubric.hides(check)) {
        let name = format!("`{check}`");
        finding.summary = finding.summary.replace(&name, "another check");
        for evidence in &mut finding.evidence {
            if let Evidence::Note { text } = evidence {
                *text = text.replace(&name, "another check");
            }
        }
    }
}
