//! Puts a verdict into words and boards. It says nothing of marks.

mod broken;
mod case;
mod clue;

use super::evidence::{Evidence, listed};
use super::implementation::{Absence, Notation};
use super::verdict::{Behind, Example, Fault, Verdict, When};
use crate::call::Function;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Feedback {
    /// It follows the function's name in a sentence, as `mistake` does.
    pub summary: String,
    pub mistake: Option<String>,
    pub evidence: Vec<Evidence>,
}

impl Feedback {
    pub fn saying(summary: impl Into<String>) -> Feedback {
        Feedback { summary: summary.into(), ..Feedback::default() }
    }

    /// The named mistake, or else the summary.
    pub fn headline(&self) -> &str {
        self.mistake.as_ref().unwrap_or(&self.summary)
    }

    /// `name` says what this reader may be told of another function.
    pub fn on(verdict: &Verdict, name: &dyn Fn(Function) -> String) -> Feedback {
        let names = |functions: &[Function]| listed(functions.iter().copied().map(name));
        match verdict {
            Verdict::Right { cases } => Feedback::saying(format!("all {cases} cases are right")),
            Verdict::Excused { by } => {
                Feedback::saying(format!("passes with {} put right", names(by)))
            }
            Verdict::Absent(Absence::Undefined) => Feedback::saying("is not defined"),
            Verdict::Absent(Absence::Uncompiled(message)) => Feedback {
                evidence: vec![Evidence::code("The compiler says", message)],
                ..Feedback::saying("does not compile")
            },
            Verdict::Wrong(fault) => {
                let mut feedback = on_fault(fault);
                let note = match &fault.behind {
                    Behind::Nothing => return feedback,
                    Behind::PutRight(callees) => {
                        format!("This was found with {} put right", names(callees))
                    }
                    Behind::Perhaps(callees) => {
                        format!("If it calls {}, the fault may lie there", names(callees))
                    }
                };
                feedback.evidence.push(Evidence::note(note + ", so mend that first."));
                feedback
            }
        }
    }
}

fn on_fault(fault: &Fault) -> Feedback {
    if let Some(failure) = &fault.always {
        return Feedback::saying(format!("always {failure}"));
    }
    let mut summary = format!("is wrong in {} of {} cases", fault.wrong, fault.cases);
    if fault.unreached > 0 {
        summary += &format!(", and {} more could not be run", fault.unreached);
    }
    let clue = fault.clue.iter().map(|clue| Evidence::note(clue::sentence(clue)));
    let evidence = clue.chain(fault.smallest.iter().flat_map(on_example)).collect();
    Feedback { summary, mistake: fault.mistake.clone(), evidence }
}

fn on_example(Example { call, reply, spelling, when }: &Example) -> Vec<Evidence> {
    let (minus, label) = match spelling.notation {
        Notation::Ml => ("~", "Paste this into ML"),
        Notation::Source => ("-", "To see it yourself, call"),
        Notation::Shell => ("-", "Paste this into a terminal"),
        Notation::Library => ("-", "The call"),
    };
    let mut evidence = match reply {
        Some(reply) => case::failure(call, reply, minus),
        None => case::failure_without_reply(call, minus),
    };
    match when {
        When::Alone => evidence.push(Evidence::code(label, &spelling.code)),
        When::After(earlier) => {
            let calls = Vec::from_iter(earlier.iter().chain([spelling]).map(|one| one.code.as_str()));
            evidence.push(Evidence::note(
                "The order of calls matters: it goes wrong after other calls, so something is kept \
                 from one call to the next. Make these in turn, and look at the last answer.",
            ));
            evidence.push(Evidence::code(label, &calls.join("\n")));
        }
        When::AmongOthers => evidence.push(Evidence::note(
            "It gave that answer among the other cases. A call that failed there was right when it was \
             made alone, so the answers depend on something other than the arguments.",
        )),
    }
    evidence
}
