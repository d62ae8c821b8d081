//! Puts a verdict into words and boards. It says nothing of marks.

mod broken;
mod case;
mod clue;

use super::evidence::{Evidence, listed};
use super::implementation::{Absence, Notation};
use super::verdict::{Behind, Example, Fault, Verdict};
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

fn on_example(Example { call, reply, spelling }: &Example) -> Vec<Evidence> {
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
    evidence.push(Evidence::code(label, &spelling.code));
    evidence
}
