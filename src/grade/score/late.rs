//! Whether work was late, and what that costs.

use super::review::{Review, SaidLate};
use crate::grade::intake::{Class, Submission, System, Timing};
use crate::grade::notice::Notice;
use crate::grade::rubric::Late;

const DAY: i64 = 24 * 60 * 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lateness {
    OnTime,
    /// The days begun since the deadline, if they are known.
    Late(Option<u32>),
    Unknown(Missing),
}

/// What it would take to tell how late some work is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    /// It is called late, and the penalty depends on when it came.
    Time,
    /// The roster's time cannot be read.
    ReadableTime,
    /// Its time is in UTC, and the deadline has no zone.
    Zone,
}

/// The marker's word counts first, then the clock, and last what the course's system says.
pub fn lateness(timing: &Timing, review: Option<&Review>, rules: &Late) -> Lateness {
    let (said, own_due) = review.map_or((None, None), |review| (review.late, review.due));
    match said {
        Some(SaidLate::No) => return Lateness::OnTime,
        Some(SaidLate::Days(days)) => return Lateness::Late(Some(days)),
        Some(SaidLate::Yes) | None => {}
    }
    let by_system = timing.seconds_late.filter(|_| own_due.is_none());
    let seconds = match timing.time.zip(own_due.or(timing.due).or(rules.due)) {
        Some((Ok(time), due)) => time.seconds_after(due).or(by_system).ok_or(Some(Missing::Zone)),
        Some((Err(_), _)) => by_system.ok_or(Some(Missing::ReadableTime)),
        None => by_system.ok_or(None),
    };
    let grace = 60 * i64::from(rules.grace_minutes);
    match seconds {
        Ok(seconds) if seconds > grace => {
            Lateness::Late(u32::try_from((seconds + DAY - 1) / DAY).ok())
        }
        _ if said == Some(SaidLate::Yes) => Lateness::Late(None),
        Ok(_) => Lateness::OnTime,
        Err(Some(missing)) => Lateness::Unknown(missing),
        Err(None) if timing.late != Some(true) => Lateness::OnTime,
        // The system knows nothing of our grace, or of this student's deadline.
        Err(None) if grace > 0 || own_due.is_some() => Lateness::Unknown(Missing::Time),
        Err(None) => Lateness::Late(None),
    }
}

/// The percentage of the mark that is lost.
pub fn penalty(lateness: Lateness, rules: &Late) -> Result<f64, Missing> {
    let days = match lateness {
        _ if !rules.costs_something() => return Ok(0.0),
        Lateness::OnTime => return Ok(0.0),
        Lateness::Unknown(missing) => return Err(missing),
        Lateness::Late(None) if rules.penalty_per_day > 0.0 => return Err(Missing::Time),
        Lateness::Late(days) => days.unwrap_or(0),
    };
    Ok((rules.penalty + rules.penalty_per_day * f64::from(days)).min(rules.max_penalty))
}

/// Says where the download and the roster lack what the rules need.
pub fn notices(class: &Class, rules: &Late) -> Vec<Notice> {
    let is_unflagged = |one: &&Submission| {
        let Timing { late, due, .. } = one.student.timing;
        !one.entries.is_empty()
            && class.system != Some(System::Canvas)
            && late.is_none()
            && due.is_none()
    };
    let has_time = |one: &&Submission| {
        one.student.timing.time.is_some()
            || one.entries.iter().any(|entry| entry.upload.time.is_some())
    };
    let (timed, untimed): (Vec<_>, Vec<_>) =
        class.submissions.iter().filter(is_unflagged).partition(has_time);
    let mut notices = Vec::new();
    if rules.costs_something() && !timed.is_empty() && rules.due.is_none() {
        notices.push(Notice::NoDeadline);
    }
    if rules.costs_something() && !untimed.is_empty() && class.submissions.len() > 1 {
        notices.push(Notice::NoTimes { count: untimed.len(), has_deadline: rules.due.is_some() });
    }
    notices
}
