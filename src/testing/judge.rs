//! Gives each of the six functions its verdict.

use anyhow::Result;

use super::implementation::{Implementation, StandIns};
use super::reply::{Failure, Reply};
use super::shrink::Failing;
use super::trial::Trial;
use super::verdict::{Behind, Clue, Example, Fault, Verdict, When};
use super::{grid, mistakes, pattern, requirements, shrink};
use crate::call::{Call, Function};

/// A verdict for each function, in the handout's order. `trials` hold the replies known so far,
/// and are finished here.
pub fn judge(student: &dyn Implementation, trials: &mut [Trial; 6]) -> Result<[Verdict; 6]> {
    // Until a function is judged, it is not held against its callers.
    let mut verdicts = Function::ALL.map(|_| Verdict::Right { cases: 0 });
    for function in callees_first(student) {
        let mut faulty_callees = student.calls_of(function);
        faulty_callees.retain(|&callee| verdicts[callee as usize].is_faulty());
        verdicts[function as usize] = match student.absence(function) {
            Some(absence) => Verdict::Absent(absence),
            None => judge_one(student, function, &mut trials[function as usize], faulty_callees)?,
        };
    }
    Ok(verdicts)
}

/// A function calls more than any function that it calls does.
pub fn callees_first(student: &dyn Implementation) -> Vec<Function> {
    let mut order = Function::ALL.to_vec();
    order.sort_by_cached_key(|&function| student.calls_of(function).len());
    order
}

/// One mistake is found once. So a function that calls faulty ones is tested again with right ones
/// in their place, and keeps the better result.
fn judge_one(
    student: &dyn Implementation,
    function: Function,
    own: &mut Trial,
    faulty_callees: Vec<Function>,
) -> Result<Verdict> {
    let can_experiment = !faulty_callees.is_empty() && student.takes_stand_ins();
    if can_experiment {
        // One wrong answer is enough, if it is then excused.
        own.finish_unless_wrong(student, 0.0)?;
    } else {
        own.finish(student, true)?;
    }
    if own.is_right() {
        return Ok(Verdict::Right { cases: own.cases.len() });
    }

    let mut best = own.clone();
    if can_experiment {
        for stand_ins in StandIns::readings(faulty_callees.clone()) {
            let mut trial = Trial::new(own.cases, stand_ins, []);
            trial.finish(student, true)?;
            if trial.is_right() {
                return Ok(Verdict::Excused { by: faulty_callees });
            }
            // If the stand-ins change nothing so far, or do harm, the student's own answers may count.
            own.finish_unless_wrong(student, 0.5)?;
            if trial.replies.starts_with(&own.replies) || trial.rate() < own.rate() {
                own.finish(student, false)?;
            }
            best = if best.stand_ins.is_empty() { own.clone() } else { best };
            if trial.replies != own.replies && trial.rate() >= best.rate() {
                best = trial;
            }
        }
    }

    let behind = if !best.stand_ins.is_empty() {
        Behind::PutRight(faulty_callees)
    } else if !faulty_callees.is_empty() && !can_experiment {
        Behind::Perhaps(faulty_callees)
    } else {
        Behind::Nothing
    };
    Ok(Verdict::Wrong(Box::new(fault(student, function, &best, behind)?)))
}

/// A run with stand-ins holds right code of ours, which the student's can read and give back as an
/// answer. So such a trial is counted, and none of its replies is kept.
fn fault(
    student: &dyn Implementation,
    function: Function,
    trial: &Trial,
    behind: Behind,
) -> Result<Fault> {
    let answers = Vec::from_iter(trial.answered().map(|(case, reply)| (&case.call, reply)));
    let showable = trial.stand_ins.is_empty().then_some(trial);
    let always = showable.and_then(same_failure);
    let mistake = mistakes::explaining(function, &answers).filter(|_| always.is_none());
    let misplaced = || {
        let shift = grid::shift_of_color(showable?).map(Clue::Shifted);
        shift.or_else(|| grid::layout_of_show(showable?).map(Clue::Layout))
    };
    let clue = match mistake {
        Some(_) => None,
        None => misplaced().or_else(|| pattern::in_common(trial).map(Clue::Only)),
    };
    let smallest = match shrink::smallest(student, trial)? {
        Some(Failing { call, reply, earlier }) => {
            let when = match earlier.as_deref() {
                Some([]) => When::Alone,
                Some(calls) => When::After(calls.iter().map(|call| student.spell(call)).collect()),
                None => When::AmongOthers,
            };
            let reply = reply_to_show(student, trial, &call, reply)?;
            Some(Example { spelling: student.spell(&call), call, reply, when })
        }
        None => None,
    };
    let (cases, wrong) = (trial.cases.len(), trial.wrong().count());
    let broken = requirements::broken(function, &Vec::from_iter(trial.outcomes()));
    let unreached = cases - answers.len();
    Ok(Fault { cases, wrong, unreached, broken, always, mistake, clue, smallest, behind })
}

/// How every call fails, if all fail alike.
fn same_failure(trial: &Trial) -> Option<Failure> {
    let (_, Reply::Failed(first)) = trial.answered().next()? else { return None };
    let is_same = |reply: &Reply| matches!(reply, Reply::Failed(other) if other == first);
    trial.answered().all(|(_, reply)| is_same(reply)).then(|| first.clone())
}

/// What the student's own code replies to a call that failed in the trial. There is none to show
/// if it differs from the trial's `reply`, since it would then show the earlier function's fault.
fn reply_to_show(
    student: &dyn Implementation,
    trial: &Trial,
    call: &Call,
    reply: Reply,
) -> Result<Option<Reply>> {
    if trial.stand_ins.is_empty() {
        return Ok(Some(reply));
    }
    let own = student.ask(&[call], &StandIns::default())?.pop();
    Ok(own.filter(|own| *own == reply))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::testing::cases::Suite;
    use crate::testing::{Absence, Notation, Spelling};

    /// A `move` that raises in one call of ten, unless a right `flanks` stands in.
    #[derive(Default)]
    struct Misled {
        own_calls: Cell<usize>,
    }

    impl Implementation for Misled {
        fn ask(&self, calls: &[&Call], stand_ins: &StandIns) -> Result<Vec<Reply>> {
            let reply = |call: &&Call| {
                self.own_calls.set(self.own_calls.get() + usize::from(stand_ins.is_empty()));
                match stand_ins.is_empty() && self.own_calls.get().is_multiple_of(10) {
                    true => Reply::Failed(Failure::Raises("Match".into())),
                    false => Reply::to(call),
                }
            };
            Ok(calls.iter().map(reply).collect())
        }

        fn absence(&self, _: Function) -> Option<Absence> {
            None
        }

        fn calls_of(&self, _: Function) -> Vec<Function> {
            vec![Function::Flanks]
        }

        fn takes_stand_ins(&self) -> bool {
            true
        }

        fn spell(&self, call: &Call) -> Spelling {
            Spelling { notation: Notation::Ml, code: call.to_string() }
        }
    }

    /// Beside a `flanks` whose count grows with every call, all its cases would take minutes.
    #[test]
    fn a_function_that_is_excused_is_not_asked_all_its_cases_beside_the_faulty_one() {
        let (student, suite) = (Misled::default(), Suite::new(1, &[]));
        let mut own = Trial::new(suite.cases(Function::Move), StandIns::default(), []);
        let verdict = judge_one(&student, Function::Move, &mut own, vec![Function::Flanks]);
        assert_eq!(verdict.unwrap(), Verdict::Excused { by: vec![Function::Flanks] });
        assert_eq!(student.own_calls.get(), 200);
    }
}
