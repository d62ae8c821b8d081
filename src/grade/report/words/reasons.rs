//! The sentences that work out a check's mark.

use super::games;
use crate::Color;
use crate::grade::assignment::Check;
use crate::grade::findings::{CEILING, DEMANDS, Likeness, Printout, Seen, Status};
use crate::grade::score::Working;
use crate::testing::evidence::listed;
use crate::testing::tally::{Group, Tally};
use crate::testing::{Absence, Verdict};

fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}

/// Why what was seen earns the share that it does, where its summary does not say.
pub fn of_share(seen: &Seen) -> Option<String> {
    let measured = match seen {
        Seen::Worded(worded) => return worded.reason.clone(),
        _ if seen.status() == Status::Passed => return None,
        Seen::DoesNotCompile(_) | Seen::Answers(Verdict::Absent(Absence::Uncompiled(_))) => {
            return Some("It could not be tested, so it earns nothing.".to_owned());
        }
        Seen::Printed(printout) => return of_printout(seen, printout),
        Seen::Answers(Verdict::Wrong(fault)) if fault.always.is_none() => of_tally(&fault.tally),
        Seen::Games(played) => games::measured(played),
        Seen::Classes { lacking } => {
            let (met, all) = (DEMANDS.len().saturating_sub(lacking.len()), DEMANDS.len());
            format!("It meets {met} of the handout's {all} demands on the classes.")
        }
        _ => return None,
    };
    Some(with_a_fault(measured, seen.rate()))
}

fn with_a_fault(measured: String, rate: f64) -> String {
    if rate == 0.0 {
        return format!("{measured} So it earns nothing.");
    }
    let [rate, most, share] = [rate, CEILING, CEILING * rate].map(percent);
    format!(
        "{measured} That is {rate} right. Work with any fault earns at most {most} of its marks, so \
         this earns {rate} of {most}, which is {share}."
    )
}

fn of_tally(Tally { groups, cases, right, partly_right }: &Tally) -> String {
    let groups = listed(groups.iter().map(|group| match group {
        Group::OnBoard => "positions on the board",
        Group::OffBoard => "positions off the board",
        Group::Pieces(Color::Black) => "black pieces",
        Group::Pieces(Color::White) => "white pieces",
        Group::NoPiece => "positions without a piece",
        Group::Empty => "empty squares",
        Group::Occupied => "occupied squares",
        Group::FlankingNothing => "lines that flank nothing",
        Group::Flanking => "lines that flank something",
        Group::FlippingNothing => "moves that flip nothing",
        Group::Flipping => "moves that flip something",
        Group::ToMove(Color::Black) => "boards with Black to move",
        Group::ToMove(Color::White) => "boards with White to move",
    }));
    let partly = match partly_right {
        0 => String::new(),
        count => format!(", and {count} are partly right and count a third each"),
    };
    format!(
        "It is marked on the cases that it does worst in, {groups}: {right} of {cases} are \
         right{partly}."
    )
}

fn of_printout(seen: &Seen, printout: &Printout) -> Option<String> {
    let mut sentences = Vec::from_iter(match printout.likeness {
        Likeness::NearerTo { other, .. } => Some(format!(
            "Its amounts are nearer to those of `{other}`, so its scoping is wrong, and it earns \
             nothing."
        )),
        Likeness::Partly { amounts, lines } => {
            let [amounts, lines] = [amounts, lines].map(percent);
            let measured = format!(
                "White space aside, {amounts} of its amounts and {lines} of its lines are right."
            );
            Some(with_a_fault(measured, seen.rate()))
        }
        Likeness::Same | Likeness::Stopped(_) => None,
    });
    if let Some(needless) = &printout.needless {
        sentences.push(format!(
            "Half the marks are for the declarations, and {} of the variables that could use `my` \
             do. So it keeps {} of what its output earns.",
            percent(needless.rate),
            percent(seen.factor_of_declarations())
        ));
    }
    if printout.strict_error.is_some() {
        sentences.push("The rubric requires `strict`, so the mark is halved.".to_owned());
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// `name` says what this reader may be told of another check.
pub fn of_working(working: &Working, name: &dyn Fn(Check) -> String) -> String {
    match working {
        Working::GivenBack { charged, share } => format!(
            "But one slip in it is already charged under {}, so in the end it earns {}.",
            name(*charged),
            percent(*share)
        ),
        Working::PartialCredit(part) => {
            format!("The rubric gives {} of such partial credit.", percent(*part))
        }
        Working::HabitChargedUnder(check) => {
            format!("That kind of slip is charged once, under {}.", name(*check))
        }
        Working::Form { count, each, most } => {
            let slips = match count {
                1 => "The slip costs".to_owned(),
                _ => format!("Each of {count} slips costs"),
            };
            let limit =
                String::from_iter(most.map(|most| format!(", but it has only {most} to lose")));
            format!("{slips} {each}{limit}; the logic was tested all the same.")
        }
        Working::SetByMarker { from, to, because } => {
            format!("The marker changed this mark from {from} to {to}{}.", after_colon(because))
        }
    }
}

/// A colon and a marker's reason, if they gave one.
pub fn after_colon(reason: &Option<String>) -> String {
    String::from_iter(reason.iter().map(|reason| format!(": {}", reason.trim_end_matches('.'))))
}
