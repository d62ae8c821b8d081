//! Gives each of the six functions its verdict.

use anyhow::Result;

use super::evidence::{Evidence, listed};
use super::implementation::{Implementation, StandIns};
use super::reply::Reply;
use super::trial::Trial;
use super::verdict::{Status, Verdict};
use super::{credit, feedback, grid, mistakes, pattern, shrink};
use crate::call::{Call, Function};

/// A verdict for each function, in the handout's order. `trials` hold the replies known so far,
/// and are finished here.
pub fn judge(
    student: &dyn Implementation,
    trials: &mut [Trial; 6],
) -> Result<Vec<Verdict<Function>>> {
    let mut verdicts: Vec<Verdict<Function>> = Vec::new();
    for function in callees_first(student) {
        let failed = |other: &Function| {
            verdicts
                .iter()
                .any(|verdict| verdict.subject == *other && verdict.status == Status::Failed)
        };
        let faulty_callees = Vec::from_iter(student.calls_of(function).into_iter().filter(failed));
        verdicts.push(match student.absence(function) {
            Some(absence) => feedback::absent(function, absence),
            None => judge_one(student, function, &mut trials[function as usize], faulty_callees)?,
        });
    }
    verdicts.sort_by_key(|verdict| verdict.subject);
    Ok(verdicts)
}

/// The function that holds the root fault.
pub fn first_fault(verdicts: &[Verdict<Function>]) -> Option<Function> {
    verdicts.iter().find(|verdict| verdict.status == Status::Failed).map(|verdict| verdict.subject)
}

/// A function calls more than any function that it calls does.
fn callees_first(student: &dyn Implementation) -> Vec<Function> {
    let mut order = Function::ALL.to_vec();
    order.sort_by_cached_key(|&function| student.calls_of(function).len());
    order
}

/// One mistake costs marks once. So a function that calls faulty ones is tested again with right
/// ones in their place, and keeps the better result.
fn judge_one(
    student: &dyn Implementation,
    function: Function,
    own: &mut Trial,
    faulty_callees: Vec<Function>,
) -> Result<Verdict<Function>> {
    let can_experiment = !faulty_callees.is_empty() && student.takes_stand_ins();
    own.finish(student, !can_experiment)?;
    if own.is_right() {
        let summary = format!("all {} cases are right", own.cases.len());
        return Ok(Verdict::new(function, Status::Passed, summary));
    }

    let callees = listed(faulty_callees.iter().map(|callee| format!("`{callee}`")));
    let mut best = own.clone();
    if can_experiment {
        for stand_ins in StandIns::readings(faulty_callees.clone()) {
            let mut trial = Trial::new(own.cases, stand_ins, []);
            trial.finish(student, true)?;
            if trial.is_right() {
                let summary = format!("passes with {callees} put right, so it loses no marks");
                return Ok(Verdict::new(function, Status::Excused, summary));
            }
            if trial.replies != own.replies && credit::of(&trial).share >= credit::of(&best).share {
                best = trial;
            }
        }
    }

    let mut verdict = failed(student, function, &best)?;
    if !best.stand_ins.is_empty() {
        let note = format!("This was found with {callees} put right, so mend that first.");
        verdict.evidence.push(Evidence::note(note));
    } else if !faulty_callees.is_empty() && !can_experiment {
        let note = format!("If it calls {callees}, the fault may lie there, so mend that first.");
        verdict.evidence.push(Evidence::note(note));
    }
    Ok(verdict)
}

/// A run with stand-ins holds right code of ours, which the student's can read and give back as an
/// answer. So such a trial is marked, and none of its replies is shown.
fn failed(
    student: &dyn Implementation,
    function: Function,
    trial: &Trial,
) -> Result<Verdict<Function>> {
    let answers = Vec::from_iter(trial.answered().map(|(case, reply)| (&case.call, reply)));
    let (wrong, unreached) = (trial.wrong().count(), trial.cases.len() - answers.len());
    let mut summary = format!("is wrong in {wrong} of {} cases", trial.cases.len());
    if unreached > 0 {
        summary += &format!(", and {unreached} more could not be run");
    }
    let showable = trial.stand_ins.is_empty().then_some(trial);
    if let Some(what) = showable.and_then(feedback::unwritten) {
        let cost = if student.earns_marks() { ", so it earns nothing" } else { "" };
        let smallest = answers.first().map(|(call, _)| (*call).clone());
        return Ok(Verdict { smallest, ..Verdict::new(function, Status::Failed, what + cost) });
    }

    let mistake = mistakes::explaining(function, &answers);
    let mut evidence = Vec::new();
    if mistake.is_none() {
        let clue = showable.and_then(grid::misplaced).or_else(|| pattern::in_common(trial));
        evidence.extend(clue.map(Evidence::note));
    }
    let smallest = shrink::smallest(student, trial)?;
    if let Some((call, reply)) = &smallest {
        evidence.extend(match reply_to_show(student, trial, call, reply)? {
            Some(reply) => feedback::failure(call, &reply, student.minus()),
            None => feedback::failure_without_reply(call, student.minus()),
        });
        evidence.push(student.paste(call));
    }
    let credit = credit::of(trial);
    let (reason, smallest) =
        (student.earns_marks().then_some(credit.reason), smallest.map(|(call, _)| call));
    let verdict = Verdict::new(function, Status::Failed, summary);
    Ok(Verdict { share: credit.share, reason, mistake, evidence, smallest, ..verdict })
}

/// What the student's own code replies to a call that failed in the trial. There is none to show
/// if it differs from the trial's `reply`, since it would then show the earlier function's fault.
fn reply_to_show(
    student: &dyn Implementation,
    trial: &Trial,
    call: &Call,
    reply: &Reply,
) -> Result<Option<Reply>> {
    if trial.stand_ins.is_empty() {
        return Ok(Some(reply.clone()));
    }
    let own = student.ask(&[call], &StandIns::default())?.pop();
    Ok(own.filter(|own| own == reply))
}
