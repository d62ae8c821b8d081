//! Tells whether a function only repeats an earlier one's mistake, where splicing cannot: the two
//! share a helper, or the program is not one that can be spliced.

use anyhow::Result;

use super::implementation::{Implementation, Repairs};
use super::mistakes::inherited::{built, parts};
use super::trial::Trial;
use crate::testing::reply::Reply;

/// Is each wrong reply just what a right function makes of the student's own earlier one?
pub fn follows(student: &dyn Implementation, trial: &Trial) -> Result<bool> {
    let (halted, wrong): (Vec<_>, Vec<_>) = trial.wrong().partition(|(_, reply)| reply.is_halt());
    if wrong.iter().any(|(_, reply)| matches!(reply, Reply::Absent(_))) {
        return Ok(false);
    }
    for (case, _) in halted {
        let answers = student.ask(&Vec::from_iter(&parts(&case.call)), &Repairs::default())?;
        if !answers.last().is_some_and(Reply::is_halt) {
            return Ok(false);
        }
    }
    if wrong.is_empty() {
        return Ok(true);
    }
    let questions = Vec::from_iter(wrong.iter().map(|(case, _)| parts(&case.call)));
    let answers = student.ask(&Vec::from_iter(questions.iter().flatten()), &Repairs::default())?;
    // Two functions that are both left unwritten raise alike, and neither has earned anything.
    let raises = |reply: &Reply| matches!(reply, Reply::Raised(_) | Reply::Mistyped(_));
    let always_raises = trial.answered().all(|(_, reply)| raises(reply));
    if always_raises && answers.iter().all(raises) {
        return Ok(false);
    }
    // An answer of the wrong type can lead to any exception, so it only excuses a function that
    // is seen to work otherwise.
    let sometimes_right = trial.wrong().count() < trial.answered().count();
    let leads_to = |part: &Reply, own: &str| {
        matches!(part, Reply::Raised(earlier) | Reply::Mistyped(earlier) if earlier == own)
            || (sometimes_right && matches!(part, Reply::Mistyped(_)))
    };
    let mut answers = answers.into_iter();
    Ok(wrong.iter().zip(&questions).all(|((case, reply), asked)| {
        let answers = Vec::from_iter(answers.by_ref().take(asked.len()));
        answers.len() == asked.len()
            && match (built(&case.call, &answers), reply) {
                // Which part raises first depends on the order that the student asks in.
                (
                    Some(Reply::Raised(_) | Reply::Mistyped(_)),
                    Reply::Raised(own) | Reply::Mistyped(own),
                ) => answers.iter().any(|part| leads_to(part, own)),
                (built, _) => built.as_ref() == Some(*reply),
            }
    }))
}
