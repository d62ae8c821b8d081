//! All that is said of one check.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{games, pointers, scoping};
use crate::grade::assignment::{Assignment, Check};
use crate::grade::findings::{Effect, Pointer, Seen, Status};
use crate::grade::score::{Entry, Scored};
use crate::grade::source::Change;
use crate::testing::evidence::{Evidence, listed};
use crate::testing::feedback::Feedback;
use crate::testing::{Absence, Verdict, text};

impl Scored {
    /// What is said of one check must not give away another that is hidden.
    pub(super) fn name_of(&self, check: Check) -> String {
        if self.unnamed.contains(&check) {
            "another check".to_owned()
        } else {
            format!("`{check}`")
        }
    }

    pub fn feedback(&self) -> Feedback {
        let name = |check: Check| self.name_of(check);
        let mut feedback = self.on_what_was_seen();
        let mut slips = Vec::from_iter(self.bill.iter().filter_map(|item| match &item.entry {
            Entry::Form { slip, .. } => Some(self.on_slip(slip)),
            _ => None,
        }));
        slips.dedup();
        if !slips.is_empty() {
            slips.extend((self.finding.status() == Status::Failed).then_some(feedback.summary));
            feedback.summary = slips.join(", and ");
        }
        let changes_call = |pointer: &Pointer| {
            matches!(
                pointer,
                Pointer::Edit { effect: Effect::HasHandoutsName, .. }
                    | Pointer::Edit { change: Change::Reorder, .. }
            )
        };
        if self.finding.seen.has_example() && self.finding.pointers.iter().any(changes_call) {
            let note = "That call has the handout's name and order of arguments, so put those right first.";
            feedback.evidence.push(Evidence::note(note));
        }
        let pointers = self.finding.pointers.iter();
        feedback
            .evidence
            .splice(..0, pointers.map(|one| pointers::evidence(one, self.task, &name)));
        feedback
    }

    /// What stands beside its mark, if it has no bill to say that.
    pub fn summary_without_bill(&self) -> Option<String> {
        self.bill.is_empty().then(|| self.feedback().summary)
    }

    /// What is said under the bill: the evidence, and whatever the bill leaves out.
    /// Work that has several files `names_files`.
    pub fn details(&self, names_files: bool) -> String {
        let seen = self.on_what_was_seen();
        let mut said = Vec::from_iter(self.bill_lines().into_iter().map(|one| one.says));
        // Only the summary of a function says more than its bill: how many cases are wrong.
        if !(self.finding.seen.has_example() && self.task == Assignment::Functions) {
            said.push(seen.summary.clone());
        }
        let mut evidence = Vec::new();
        for one in self.feedback().evidence {
            let place = one.place().filter(|_| names_files);
            evidence.extend(place.map(|place| Evidence::note(format!("In {}:", place.file))));
            evidence.push(one);
        }
        text::details(&Feedback { evidence, ..seen }, &said)
    }

    pub(super) fn on_what_was_seen(&self) -> Feedback {
        let is_game = self.task == Assignment::Reversi;
        Feedback::saying(match &self.finding.seen {
            Seen::Compiles if is_game => "the program compiles",
            Seen::Compiles => "the file compiles",
            Seen::FunctionsCompile => "the six functions compile",
            Seen::Starts => "the program starts",
            Seen::NothingElseEarns if is_game => "earns nothing, because no other check does",
            Seen::NothingElseEarns => "earns nothing, because no function does",
            Seen::ErrorIsUnder(checks) => {
                let names = listed(checks.iter().map(|&check| self.name_of(check)));
                return Feedback::saying(format!("the compile error is charged under {names}"));
            }
            Seen::SlipIsUnder(check) => {
                let name = self.name_of(*check);
                return Feedback::saying(format!(
                    "goes wrong only through a slip that is charged under {name}"
                ));
            }
            Seen::NotHandedIn(task) => {
                let file = task.file();
                return Feedback::saying(format!(
                    "{file} was not handed in, or cannot be read, so it earns nothing"
                ));
            }
            Seen::DoesNotCompile(message) => {
                return self.on_answers(&Verdict::Absent(Absence::Uncompiled(message.clone())));
            }
            Seen::Answers(verdict) => return self.on_answers(verdict),
            Seen::Stub => "ignores its arguments, so it earns nothing",
            Seen::Unwritten => "is not written yet, so it earns nothing",
            Seen::Games(played) => return games::feedback(played),
            Seen::Classes { lacking } if lacking.is_empty() => {
                "the four classes have the handout's methods and variables"
            }
            Seen::Classes { lacking } => {
                let unmet =
                    Vec::from_iter(lacking.iter().map(|demand| games::unmet_demand(demand)));
                return Feedback::saying(unmet.join("; "));
            }
            Seen::NoGame(example) => {
                let evidence =
                    example.iter().flat_map(|example| games::evidence(example)).collect();
                let summary = "the program does not start a game, so it earns nothing";
                return Feedback { evidence, ..Feedback::saying(summary) };
            }
            Seen::Unplayed => "earns nothing, because no game could be started",
            Seen::Printed(printout) => return scoping::feedback(printout),
            Seen::Worded(worded) => {
                let (mistake, evidence) = (worded.mistake.clone(), worded.evidence.clone());
                return Feedback { summary: worded.summary.clone(), mistake, evidence };
            }
        })
    }

    fn on_answers(&self, verdict: &Verdict) -> Feedback {
        let mut feedback = Feedback::on(verdict, &|function| self.name_of(function.into()));
        feedback.summary += match verdict {
            Verdict::Excused { .. } => ", so it loses no marks",
            Verdict::Absent(Absence::Undefined) => ", so it earns nothing",
            Verdict::Wrong(fault) if fault.always.is_some() => ", so it earns nothing",
            _ => "",
        };
        feedback
    }

    /// The edit that mends it, without the line that it is on, so that two students' can be alike.
    pub fn mend(&self) -> Option<String> {
        self.feedback().evidence.into_iter().find_map(|evidence| match evidence {
            Evidence::Mend { place, columns: (from, to), text, .. } => {
                let old = String::from_iter(place.source.chars().take(to).skip(from));
                Some(if old.trim().is_empty() { text } else { format!("At `{old}`: {text}") })
            }
            _ => None,
        })
    }

    /// What two failed checks share if their mistake is the same: its name, or else what they break.
    pub fn kind_of_mistake(&self) -> String {
        let Feedback { summary, mistake, .. } = self.feedback();
        let breaches = self.bill.iter().zip(self.bill_lines());
        let named = breaches.filter(|(item, _)| matches!(item.entry, Entry::Breach(_)));
        let named = Vec::from_iter(named.map(|(_, line)| line.says));
        mistake.unwrap_or(if named.is_empty() { summary } else { named.join(", and ") })
    }
}

/// A check as `--format json` and the pages have it.
impl Serialize for Scored {
    fn serialize<S: Serializer>(&self, field: S) -> Result<S::Ok, S::Error> {
        let Feedback { summary, mistake, evidence } = self.feedback();
        let fields = json!({
            "task": self.task,
            "score": self.score,
            "max_score": self.max_score,
            "hidden": self.hidden,
            "name": self.finding.check,
            "status": self.status,
            "share": self.share,
            "summary": summary,
            "bill": self.bill_lines(),
            "reason": self.reason(),
            "line": self.finding.line,
            "mistake": mistake,
            "evidence": evidence,
        });
        fields.serialize(field)
    }
}
