//! Puts the rubric's weights on findings.

use std::collections::BTreeMap;

use super::marks::Scored;
use crate::grade::assignment::{Check, Task};
use crate::grade::examine::findings::{Finding, Findings, Form, FormSlip};
use crate::grade::rubric::Rubric;
use crate::testing::Status;
use crate::testing::credit::{CEILING, percent};

/// To two decimals, and never minus zero.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

pub fn out_of(task: Task, rubric: &Rubric) -> f64 {
    task.checks().iter().map(|&check| rubric.weight(task, check)).sum()
}

/// One task, the name of its file, and what was found.
pub struct Examined {
    pub task: Task,
    pub file: String,
    pub findings: Findings,
}

/// Takes up the findings that count only if the rubric asks for them.
pub fn apply_switches(tasks: &mut [Examined], rubric: &Rubric) {
    if !rubric.require_strict {
        return;
    }
    for Examined { findings, .. } in tasks {
        let Some(stricter) = findings.if_strict_is_required.take() else { continue };
        if let Some(finding) = findings.check_mut(stricter.subject) {
            let factor = if finding.share > 0.0 { stricter.share / finding.share } else { 1.0 };
            *finding = stricter;
            findings
                .shared_slips
                .iter_mut()
                .flat_map(|slip| &mut slip.losses)
                .for_each(|(_, loss)| *loss *= factor);
        }
        findings.cause = findings.first_fault();
    }
}

/// A slip that several checks feel is charged to the one that it costs most. The others get back
/// what it took from them.
pub fn charge_shared_slips_once(tasks: &mut [Examined], rubric: &Rubric) {
    // For each slip: the index of a task, one of its checks, and the share that it loses.
    let mut slips: BTreeMap<String, Vec<(usize, Check, f64)>> = BTreeMap::new();
    for (n, examined) in tasks.iter().enumerate() {
        for slip in &examined.findings.shared_slips {
            let losses = slip.losses.iter().map(|&(check, loss)| (n, check, loss));
            slips.entry(slip.id.clone()).or_default().extend(losses);
        }
    }
    for mut losses in slips.into_values() {
        let cost =
            |&(n, check, loss): &(usize, Check, f64)| rubric.weight(tasks[n].task, check) * loss;
        losses.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        let Some((&(_, charged, _), others)) = losses.split_first() else { continue };
        for &(n, check, loss) in others {
            if let Some(finding) = tasks[n].findings.check_mut(check) {
                give_back(finding, loss, charged);
            }
        }
    }
}

fn give_back(finding: &mut Finding, loss: f64, charged: Check) {
    finding.share += loss;
    if finding.share > 1.0 - 1e-9 {
        let summary = format!("goes wrong only through a slip that is charged under `{charged}`");
        *finding = Finding {
            line: finding.line,
            ..Finding::new(finding.subject, Status::Excused, summary)
        };
    } else {
        add_reason(
            finding,
            format!(
                "But one slip in it is already charged under `{charged}`, so in the end it earns {}.",
                percent(finding.share)
            ),
        );
    }
}

fn add_reason(finding: &mut Finding, sentence: String) {
    finding.reason = Some(
        finding.reason.take().map_or(sentence.clone(), |earlier| format!("{earlier} {sentence}")),
    );
}

pub fn weighed(task: Task, findings: &Findings, rubric: &Rubric) -> Vec<Scored> {
    let form_cost = rounded(out_of(task, rubric) * rubric.form_cost / 100.0);
    let mut charged_forms: Vec<&FormSlip> = Vec::new();
    let mut all_scored = Vec::new();
    for mut finding in findings.checks.iter().cloned() {
        let (check, max_score) = (finding.subject, rubric.weight(task, finding.subject));
        let mut score = max_score * finding.share.min(1.0);
        if finding.share > 0.0 && finding.share < 1.0 && rubric.partial_credit < 1.0 {
            score *= rubric.partial_credit;
            add_reason(
                &mut finding,
                format!(
                    "The rubric gives {} of such partial credit.",
                    percent(rubric.partial_credit)
                ),
            );
        }
        let slips = Vec::from_iter(findings.form_slips.iter().filter(|slip| slip.check == check));
        let mut count = 0;
        for &slip in &slips {
            match charged_forms.iter().find(|earlier| {
                earlier.kind == slip.kind && !matches!(slip.kind, Form::Typo | Form::Guess)
            }) {
                Some(earlier) => add_reason(
                    &mut finding,
                    format!("That kind of slip is charged once, under `{}`.", earlier.check),
                ),
                None => {
                    charged_forms.push(slip);
                    count += 1;
                }
            }
        }
        let has_guess = slips.iter().any(|slip| slip.kind == Form::Guess);
        let each =
            if has_guess { form_cost.max(rounded(max_score * (1.0 - CEILING))) } else { form_cost };
        score -= charge_form(&mut finding, &slips, count, each, score);
        all_scored.push(Scored {
            task: task.assignment(),
            score: rounded(score),
            max_score,
            hidden: rubric.hides(check),
            finding,
        });
    }
    all_scored
}

/// Puts a person's points in place of the computed ones. What was found stays as it is.
pub fn set_by_marker(scored: &mut Scored, points: f64, because: &str) {
    let sentence =
        format!("The marker changed this mark from {} to {points}{because}.", scored.score);
    add_reason(&mut scored.finding, sentence);
    scored.score = rounded(points);
}

/// Notes a check's slips of form in its finding, and gives the marks that `count` of them cost.
fn charge_form(
    finding: &mut Finding,
    slips: &[&FormSlip],
    count: usize,
    each: f64,
    earned: f64,
) -> f64 {
    if slips.is_empty() {
        return 0.0;
    }
    let mut says = Vec::from_iter(slips.iter().map(|slip| slip.says.clone()));
    says.dedup();
    if finding.status == Status::Failed {
        says.push(finding.summary.clone());
    }
    finding.summary = says.join(", and ");
    let cost = (count as f64 * each).min(earned);
    if count > 0 {
        let limit = if cost < count as f64 * each {
            format!(", but it has only {} to lose", rounded(earned))
        } else {
            String::new()
        };
        let slips = if count == 1 {
            "The slip costs".to_owned()
        } else {
            format!("Each of {count} slips costs")
        };
        add_reason(finding, format!("{slips} {each}{limit}; the logic was tested all the same."));
    }
    if finding.status != Status::Failed {
        finding.status = if cost > 0.0 || earned == 0.0 { Status::Failed } else { Status::Excused };
    }
    cost
}
