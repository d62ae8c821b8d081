//! The words for each line of a check's bill.

use serde::Serialize;

use super::{games, scoping};
use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::findings::{Breach, Output, Part, Seen, Slip};
use crate::grade::score::{Entry, Item, Scored};

/// A line of a bill, as every report has it.
#[derive(Serialize)]
pub struct BillLine {
    /// Below 0 if it takes marks off.
    pub points: f64,
    /// What a rubric calls its price, if it has one.
    pub price: Option<&'static str>,
    pub says: String,
    pub line: Option<usize>,
}

impl BillLine {
    /// Its points, with their sign.
    pub fn signed(&self) -> String {
        if self.points == 0.0 { "0".to_owned() } else { format!("{:+}", self.points) }
    }
}

impl Scored {
    pub fn bill_lines(&self) -> Vec<BillLine> {
        let line = |Item { points, entry, line }: &Item| {
            let price = match entry {
                Entry::Breach(breach) => breach.price(self.finding.check).map(|price| price.name),
                Entry::Form { charged_under: None, .. } | Entry::RestOfError => Some("form_cost"),
                Entry::OneToken(_) => Some("one_token_cap"),
                _ => None,
            };
            BillLine { points: *points, price, says: self.on_entry(entry), line: *line }
        };
        self.bill.iter().map(line).collect()
    }

    /// The bill as one sentence, if there is one.
    pub fn reason(&self) -> Option<String> {
        let lines =
            self.bill_lines().into_iter().map(|one| format!("{} {}", one.signed(), one.says));
        (!self.bill.is_empty()).then(|| Vec::from_iter(lines).join("; ") + ".")
    }

    /// A fault follows the check's name in a sentence.
    fn on_entry(&self, entry: &Entry) -> String {
        match entry {
            Entry::Breach(Breach::Whole | Breach::Part(_)) => match &self.finding.seen {
                Seen::Worded(old) if let Some(reason) = &old.reason => {
                    format!("{}. {}", old.summary, reason.trim_end_matches('.'))
                }
                _ => self.on_what_was_seen().summary,
            },
            Entry::Breach(Breach::Answers(broken)) => broken.to_string(),
            Entry::Breach(Breach::Game(requirement)) => match &self.finding.seen {
                Seen::Classes { lacking } => games::unmet(lacking, *requirement),
                _ => games::broken(*requirement).to_owned(),
            },
            Entry::Breach(Breach::Output(requirement)) => scoping::broken(*requirement).to_owned(),
            Entry::Keeps(marks) if *marks > 0.0 => {
                "a real attempt never loses all its marks".into()
            }
            Entry::Keeps(_) => "a check cannot lose more than it is worth".into(),
            Entry::ChargedUnder(check) => {
                format!("the same slip is charged under {}", self.name_of(*check))
            }
            Entry::OneToken(cap) => format!("one token mends the slip, so it costs at most {cap}"),
            Entry::PartialCredit(part) => {
                format!(
                    "with any fault, the rubric gives only {}% of what is left",
                    (part * 1000.0).round() / 10.0
                )
            }
            Entry::Form { slip, charged_under: None } => self.on_slip(slip),
            Entry::Form { slip, charged_under: Some(check) } => {
                let (slip, check) = (self.on_slip(slip), self.name_of(*check));
                format!("{slip}; that kind of slip is charged once, under {check}")
            }
            Entry::RestOfError => {
                format!(
                    "has an error that {} had too few marks left for",
                    self.name_of(Check::Compile)
                )
            }
            Entry::SetByMarker { to, because } => {
                format!("the marker set this mark to {to}{}", after_colon(because))
            }
        }
    }

    pub(super) fn on_slip(&self, slip: &Slip) -> String {
        let words: &str = match slip {
            Slip::StopsCompiling => "has a slip that stops it compiling",
            Slip::StopsRunning => "has a slip that stops it as it runs",
            Slip::SpareCodeBroken => {
                "has code that does not compile, though the six functions do without it"
            }
            Slip::Name(name) => &format!("is named `{name}`"),
            Slip::Arguments(arguments) => {
                let function =
                    Function::ALL.into_iter().find(|&one| self.finding.check == one.into());
                let signature = function.map_or("", Function::signature);
                let handouts =
                    signature.split(" -> ").next().unwrap_or_default().replace(" *", ",");
                let theirs = Vec::from_iter(arguments.concat().into_iter().map(Part::name));
                &format!("takes ({}), where the handout has ({handouts})", theirs.join(", "))
            }
            Slip::Output(Output::Returns) => "returns its text, where the handout's prints it",
            Slip::Output(Output::Prints) => "prints its text, where the starter's returns it",
            Slip::Output(Output::Squares) => "gives a list, where the handout's gives its length",
            Slip::Output(Output::Optional) => "wraps its answer, where the handout's gives a state",
            Slip::DefinedTwice => "is defined twice, and the wrong one hides the right one",
            Slip::Symbols => "draws the board with other symbols than `*`, `O` and `.`",
            Slip::RefusesIdleMove => {
                "refuses a move that flips nothing, which the handout still asks it to make"
            }
            Slip::ChangesArgument => "changes the state that it is given",
            Slip::Typing(typing) => games::typing(*typing),
            Slip::Worded { says, .. } => says,
        };
        words.to_owned()
    }
}

/// A colon and a marker's reason, if they gave one.
pub fn after_colon(reason: &Option<String>) -> String {
    String::from_iter(reason.iter().map(|reason| format!(": {}", reason.trim_end_matches('.'))))
}
