//! Puts the rubric's weights on findings.

use std::collections::BTreeMap;

use super::marks::{Scored, Working};
use crate::grade::assignment::{Check, Task};
use crate::grade::findings::{CEILING, Finding, Findings, Form, Seen, Slip, Status};
use crate::grade::rubric::Rubric;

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
        if let Some(finding) = findings.check_mut(stricter.check) {
            let factor =
                if finding.share() > 0.0 { stricter.share() / finding.share() } else { 1.0 };
            *finding = stricter;
            let losses = findings.shared_slips.iter_mut().flat_map(|slip| &mut slip.losses);
            losses.for_each(|(_, loss)| *loss *= factor);
        }
        findings.cause = findings.first_fault();
    }
}

/// The scored checks of each task.
pub fn weighed(tasks: &[Examined], rubric: &Rubric) -> Vec<Vec<Scored>> {
    let unweighed = |Examined { task, findings, .. }: &Examined| {
        let scored = |finding: &Finding| {
            let slips = findings.form_slips.iter().filter(|slip| slip.check == finding.check);
            Scored {
                task: task.assignment(),
                score: 0.0,
                max_score: rubric.weight(*task, finding.check),
                hidden: rubric.hides(finding.check),
                status: finding.status(),
                share: finding.share(),
                finding: finding.clone(),
                slips: slips.map(|slip| slip.slip.clone()).collect(),
                workings: Vec::new(),
                unnamed: Vec::new(),
            }
        };
        findings.checks.iter().map(scored).collect()
    };
    let mut all: Vec<Vec<Scored>> = tasks.iter().map(unweighed).collect();
    charge_shared_slips_once(tasks, &mut all, rubric);
    for (examined, checks) in tasks.iter().zip(&mut all) {
        let form_cost = rounded(out_of(examined.task, rubric) * rubric.form_cost / 100.0);
        let mut habits = Vec::new();
        for scored in checks {
            scored.score = scored.max_score * scored.share.min(1.0);
            if scored.share > 0.0 && scored.share < 1.0 && rubric.partial_credit < 1.0 {
                scored.score *= rubric.partial_credit;
                scored.workings.push(Working::PartialCredit(rubric.partial_credit));
            }
            charge_form(scored, form_cost, &mut habits);
            scored.score = rounded(scored.score);
        }
    }
    all
}

/// A slip that several checks feel is charged to the one that it costs most. The others get back
/// what it took from them.
fn charge_shared_slips_once(tasks: &[Examined], all: &mut [Vec<Scored>], rubric: &Rubric) {
    // For each slip: the index of a task, one of its checks, and the share that it loses.
    let mut slips: BTreeMap<&str, Vec<(usize, Check, f64)>> = BTreeMap::new();
    for (n, examined) in tasks.iter().enumerate() {
        for slip in &examined.findings.shared_slips {
            let losses = slip.losses.iter().map(|&(check, loss)| (n, check, loss));
            slips.entry(&slip.id).or_default().extend(losses);
        }
    }
    for mut losses in slips.into_values() {
        let cost =
            |&(n, check, loss): &(usize, Check, f64)| rubric.weight(tasks[n].task, check) * loss;
        losses.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        let Some((&(_, charged, _), others)) = losses.split_first() else { continue };
        for &(n, check, loss) in others {
            if let Some(scored) = all[n].iter_mut().find(|scored| scored.finding.check == check) {
                give_back(scored, loss, charged);
            }
        }
    }
}

fn give_back(scored: &mut Scored, loss: f64, charged: Check) {
    scored.share += loss;
    if scored.share > 1.0 - 1e-9 {
        (scored.share, scored.status) = (1.0, Status::Excused);
        (scored.finding.seen, scored.finding.pointers) = (Seen::SlipIsUnder(charged), Vec::new());
        scored.workings.clear();
    } else {
        scored.workings.push(Working::GivenBack { charged, share: scored.share });
    }
}

/// Takes off what a check's slips of form cost. `habits` are the kinds that are charged only once,
/// each with the check that has paid for it.
fn charge_form(scored: &mut Scored, form_cost: f64, habits: &mut Vec<(Form, Check)>) {
    if scored.slips.is_empty() {
        return;
    }
    let (mut count, mut each) = (0, form_cost);
    for kind in scored.slips.iter().map(Slip::kind) {
        if let Some(&(_, payer)) = habits.iter().find(|(habit, _)| *habit == kind) {
            scored.workings.push(Working::HabitChargedUnder(payer));
            continue;
        }
        count += 1;
        match kind {
            Form::Typo => {}
            Form::Guess => each = form_cost.max(rounded(scored.max_score * (1.0 - CEILING))),
            habit => habits.push((habit, scored.finding.check)),
        }
    }
    let (earned, asked) = (scored.score, count as f64 * each);
    let cost = asked.min(earned);
    if count > 0 {
        scored.workings.push(Working::Form {
            count,
            each,
            most: (cost < asked).then(|| rounded(earned)),
        });
    }
    if scored.status != Status::Failed {
        scored.status = if cost > 0.0 || earned == 0.0 { Status::Failed } else { Status::Excused };
    }
    scored.score -= cost;
}
