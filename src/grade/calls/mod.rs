//! The grader of calls: marks the six functions, however they are reached.

mod cases;
mod feedback;
mod inherit;
pub mod shown;
mod shrink;
mod trial;

use anyhow::Result;

use super::findings::{Check, Evidence, Status, listed};
use super::mistakes;
use super::reply::Reply;
use crate::call::{Call, Function};
pub use cases::Suite;
pub use feedback::UNCOMPILED;
use trial::Trial;

/// A student's six functions.
pub trait Solution {
    /// The replies to these calls, in order, up to and including the first that halts.
    fn ask(&self, calls: &[&Call], repairs: &Repairs) -> Result<Vec<Reply>>;

    /// The functions in an order in which each can use only those before it.
    fn order(&self) -> Vec<Function>;

    /// Can a right definition be put in this one's place?
    fn can_repair(&self, function: Function) -> bool;

    /// How the student's language starts a negative number.
    fn minus(&self) -> &'static str;

    /// What the student can paste to make this call themselves.
    fn paste(&self, call: &Call) -> Evidence;
}

/// The functions that are replaced by right ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repairs {
    pub functions: Vec<Function>,
    /// What a repaired `emptysquare` says off the board. The student may rely on either.
    pub outside_is_empty: bool,
}

/// A check for each function, in the handout's order, and the first that is at fault.
/// `replies` answers the suite's calls as far as a first run got.
pub fn examine(
    solution: &dyn Solution,
    suite: &Suite,
    replies: Vec<Reply>,
) -> Result<(Vec<Check>, Option<Function>)> {
    let mut replies = replies.into_iter();
    let mut trials = Vec::from_iter(Function::ALL.map(|function| {
        let cases = suite.cases(function);
        (function, Trial::new(cases, Repairs::default(), replies.by_ref().take(cases.len())))
    }));
    let order = solution.order();
    trials.sort_by_key(|(function, _)| order.iter().position(|other| other == function));

    let (mut checks, mut faulty) = (Vec::<Check>::new(), Vec::new());
    for (function, trial) in trials {
        let goes_wrong = |source: &Function| {
            checks.iter().any(|check| check.name == source.name() && check.status != Status::Passed)
        };
        let check = judge(
            solution,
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
    checks.sort_by_key(|check| Function::named(&check.name));
    Ok((checks, faulty.first().copied()))
}

/// One mistake costs marks once: a function keeps the best that it earns with the `faulty` ones
/// before it as the student wrote them, or repaired.
fn judge(
    solution: &dyn Solution,
    mut own: Trial,
    function: Function,
    faulty: &[Function],
    wrong_source: Option<Function>,
) -> Result<Check> {
    let functions = Vec::from_iter(faulty.iter().copied().filter(|&f| solution.can_repair(f)));
    own.finish(solution, functions.is_empty())?;
    if own.is_right() {
        let summary = format!("all {} cases are right", own.cases.len());
        return Ok(Check::new(function.name(), Status::Passed, summary));
    }
    let excused = |culprits: &[Function]| {
        let verb = if culprits.len() == 1 { "does" } else { "do" };
        let summary =
            format!("fails only because {} {verb}, so it keeps its marks", quoted(culprits));
        Ok(Check::new(function.name(), Status::Excused, summary))
    };
    let mut repaired: Option<Trial> = None;
    let readings =
        if functions.contains(&Function::EmptySquare) { 2 } else { functions.len().min(1) };
    for outside_is_empty in [false, true].into_iter().take(readings) {
        let mut trial =
            Trial::new(own.cases, Repairs { functions: functions.clone(), outside_is_empty }, []);
        trial.finish(solution, true)?;
        if trial.is_right() {
            return excused(&functions);
        }
        repaired = repaired.filter(|other| other.share() > trial.share()).or(Some(trial));
    }
    // An earlier fault can hide one of this function's own, so it is the repaired run that counts.
    if let Some(source) = wrong_source
        && inherit::follows(solution, repaired.as_ref().unwrap_or(&own))?
    {
        return excused(&[source]);
    }
    // If the repair changed nothing, the feedback need not mention it.
    let best =
        repaired.filter(|trial| trial.replies != own.replies && trial.share() >= own.share());
    let mut check = failed(solution, function, &best.unwrap_or(own))?;
    check.evidence.extend(wrong_source.filter(|source| !functions.contains(source)).map(
        |source| {
            Evidence::note(format!(
                "`{source}` is wrong too, and this may follow from it, so mend that first."
            ))
        },
    ));
    Ok(check)
}

fn failed(solution: &dyn Solution, function: Function, trial: &Trial) -> Result<Check> {
    if let Some((_, Reply::Absent(absence))) = trial.wrong().next() {
        return Ok(feedback::absent(function, absence));
    }
    let mut evidence = Vec::new();
    if let Some((call, reply)) = shrink::smallest(solution, trial)? {
        evidence.extend(feedback::failure(&call, &reply, solution.minus()));
        evidence.push(solution.paste(&call));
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
    Ok(Check {
        share: trial.share(),
        mistake,
        evidence,
        ..Check::new(function.name(), Status::Failed, summary)
    })
}

fn quoted(functions: &[Function]) -> String {
    listed(functions.iter().map(|function| format!("`{function}`")))
}
