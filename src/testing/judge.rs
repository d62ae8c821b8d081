//! Gives each of the six functions its verdict.

use anyhow::Result;

use super::cases::Suite;
use super::evidence::{Evidence, listed};
use super::implementation::{Implementation, Repairs};
use super::reply::Reply;
use super::trial::Trial;
use super::verdict::{Status, Verdict};
use super::{feedback, inherit, mistakes, shrink};
use crate::call::Function;

/// A check for each function, in the handout's order, and the first that is at fault.
/// `replies` answers the suite's calls as far as a first run got.
pub fn judge(
    student: &dyn Implementation,
    suite: &Suite,
    replies: Vec<Reply>,
) -> Result<(Vec<Verdict<Function>>, Option<Function>)> {
    let mut replies = replies.into_iter();
    let mut trials = Vec::from_iter(Function::ALL.map(|function| {
        let cases = suite.cases(function);
        (function, Trial::new(cases, Repairs::default(), replies.by_ref().take(cases.len())))
    }));
    let order = student.order();
    trials.sort_by_key(|(function, _)| order.iter().position(|other| other == function));

    let (mut checks, mut faulty) = (Vec::<Verdict<Function>>::new(), Vec::new());
    for (function, trial) in trials {
        let goes_wrong = |source: &Function| {
            checks.iter().any(|check| check.subject == *source && check.status != Status::Passed)
        };
        let check = judge_one(
            student,
            trial,
            function,
            &faulty,
            mistakes::inherited::source(function).filter(goes_wrong),
        )?;
        if check.status == Status::Failed {
            faulty.push(function);
        }
        checks.push(check);
    }
    checks.sort_by_key(|check| check.subject);
    Ok((checks, faulty.first().copied()))
}

/// One mistake costs marks once: a function keeps the best that it earns with the `faulty` ones
/// before it as the student wrote them, or repaired.
fn judge_one(
    student: &dyn Implementation,
    mut own: Trial,
    function: Function,
    faulty: &[Function],
    wrong_source: Option<Function>,
) -> Result<Verdict<Function>> {
    let functions = Vec::from_iter(faulty.iter().copied().filter(|&f| student.can_repair(f)));
    own.finish(student, functions.is_empty())?;
    if own.is_right() {
        let summary = format!("all {} cases are right", own.cases.len());
        return Ok(Verdict::new(function, Status::Passed, summary));
    }
    let excused = |culprits: &[Function]| {
        let verb = if culprits.len() == 1 { "does" } else { "do" };
        let summary =
            format!("fails only because {} {verb}, so it keeps its marks", quoted(culprits));
        Ok(Verdict::new(function, Status::Excused, summary))
    };
    let mut repaired: Option<Trial> = None;
    let readings =
        if functions.contains(&Function::EmptySquare) { 2 } else { functions.len().min(1) };
    for outside_is_empty in [false, true].into_iter().take(readings) {
        let mut trial =
            Trial::new(own.cases, Repairs { functions: functions.clone(), outside_is_empty }, []);
        trial.finish(student, true)?;
        if trial.is_right() {
            return excused(&functions);
        }
        repaired = repaired.filter(|other| other.share() > trial.share()).or(Some(trial));
    }
    // An earlier fault can hide one of this function's own, so it is the repaired run that counts.
    if let Some(source) = wrong_source
        && inherit::follows(student, repaired.as_ref().unwrap_or(&own))?
    {
        return excused(&[source]);
    }
    // If the repair changed nothing, the feedback need not mention it.
    let best =
        repaired.filter(|trial| trial.replies != own.replies && trial.share() >= own.share());
    let mut check = failed(student, function, &best.unwrap_or(own))?;
    check.evidence.extend(wrong_source.filter(|source| !functions.contains(source)).map(
        |source| {
            Evidence::note(format!(
                "`{source}` is wrong too, and this may follow from it, so mend that first."
            ))
        },
    ));
    Ok(check)
}

fn failed(
    student: &dyn Implementation,
    function: Function,
    trial: &Trial,
) -> Result<Verdict<Function>> {
    if let Some((_, Reply::Absent(absence))) = trial.wrong().next() {
        return Ok(feedback::absent(function, absence));
    }
    let mut evidence = Vec::new();
    if let Some((call, reply)) = shrink::smallest(student, trial)? {
        evidence.extend(feedback::failure(&call, &reply, student.minus()));
        evidence.push(student.paste(&call));
    }
    if !trial.repairs.functions.is_empty() {
        let repaired = quoted(&trial.repairs.functions);
        evidence.push(Evidence::note(format!(
            "This was found with {repaired} put right, so mend that first."
        )));
    }
    let topics = trial.topics();
    let wrong = Vec::from_iter(
        topics.iter().filter(|(_, right)| *right < 1.0).map(|(topic, _)| topic.to_string()),
    );
    let summary =
        format!("is wrong in {} of {} topics: {}", wrong.len(), topics.len(), wrong.join("; "));
    let answers = Vec::from_iter(trial.answered().map(|(case, reply)| (&case.call, reply)));
    let mistake = mistakes::explaining(function, &answers);
    Ok(Verdict {
        share: trial.share(),
        mistake,
        evidence,
        ..Verdict::new(function, Status::Failed, summary)
    })
}

fn quoted(functions: &[Function]) -> String {
    listed(functions.iter().map(|function| format!("`{function}`")))
}
