//! The words for what a program of the scoping task printed.

use super::remarks::quoted;
use crate::grade::assignment::Check;
use crate::grade::findings::{Likeness, OutputRequirement, Printout};
use crate::testing::evidence::Evidence;
use crate::testing::feedback::Feedback;

pub fn feedback(printout: &Printout) -> Feedback {
    let Printout { wanted, likeness, differences, errors, needless, strict_error } = printout;
    let mut faults = Vec::from_iter(match likeness {
        Likeness::Same => None,
        Likeness::Stopped(halt) => Some(format!("{halt}, so it earns nothing")),
        _ => Some(format!("does not print what `{wanted}` does")),
    });
    if let Some(needless) = needless {
        faults.push(format!(
            "does not declare {} with `my`, though it could",
            quoted(&needless.names)
        ));
    }
    faults.extend(strict_error.as_ref().map(|_| "does not compile under `use strict`".to_owned()));
    if faults.is_empty() {
        return Feedback::saying(format!("prints just what `{wanted}` does"));
    }
    let mistake = match likeness {
        Likeness::NearerTo { other, is_same: true } => {
            Some(format!("prints what `{other}` prints: {}", sign_of(*other)))
        }
        _ => None,
    };
    let key =
        "Expected (-) and yours (+); \u{b7} is a space, \u{2192} a tab and \u{b6} a line's end";
    let shown =
        [("Perl says", strict_error), (key, differences), ("It stops with this error", errors)];
    let evidence =
        shown.into_iter().filter_map(|(label, text)| Some(Evidence::code(label, text.as_ref()?)));
    Feedback { summary: faults.join(", and "), mistake, evidence: evidence.collect() }
}

/// What a program does that breaks this requirement.
pub fn broken(requirement: OutputRequirement) -> &'static str {
    use OutputRequirement::*;
    match requirement {
        Scope => "prints amounts that are nearer to another program's, so its scoping is wrong",
        Finishes => "prints less than half of the right amounts",
        Amounts => "prints a wrong amount",
        Text => "prints other words or spacing, or leaves something out",
        MostlyLexical => "does not use `my` for most of the variables that could have it",
        WhollyLexical => "does not use `my` for some variables that could have it",
        Strict => "does not compile under `use strict`, which the rubric requires",
    }
}

/// What sets one program's output apart from the others'.
fn sign_of(program: Check) -> &'static str {
    match program {
        Check::Global => "Carol has inherited Bob's limit",
        Check::My => "Bob's payment never sees his higher limit",
        _ => "the higher limit lasts just for Bob's visit",
    }
}
