//! The words that send a student to a line.

use crate::grade::assignment::{Assignment, Check};
use crate::grade::findings::{Effect, Lead, Pointer, Split};
use crate::grade::source::Change;
use crate::testing::evidence::{Evidence, listed};

/// All that is said of an edit to a reader who may not see it.
pub fn edited_line(changes_others: bool) -> String {
    match changes_others {
        true => "A small edit of this line and of others puts it right.".to_owned(),
        false => "A small edit of this line puts it right.".to_owned(),
    }
}

/// `name` says what this reader may be told of a check.
pub fn evidence(pointer: &Pointer, task: Assignment, name: &dyn Fn(Check) -> String) -> Evidence {
    let (place, text) = match pointer.clone() {
        Pointer::Message(said) if task == Assignment::Reversi => {
            return Evidence::code("Perl says", &said);
        }
        Pointer::Message(said) => return Evidence::code("The compiler says", &said),
        Pointer::Raised(said) => return Evidence::code("A call raises", &said),
        Pointer::Edit { place, columns, change, effect, lines } => {
            let text = format!("{}, {}.", with(&change), result(effect, name));
            return Evidence::Mend { place, columns, text, changes: lines };
        }
        Pointer::EditedLine { place, changes_others } => (place, edited_line(changes_others)),
        Pointer::Start(place) => (place, "No mend was found. Start reading here.".to_owned()),
        Pointer::Lead(place, lead) => (place, on_lead(lead, task, name)),
    };
    Evidence::Line { place, text }
}

fn on_lead(lead: Lead, task: Assignment, name: &dyn Fn(Check) -> String) -> String {
    let (cases, turns) =
        if task == Assignment::Reversi { ("games", "turns") } else { ("cases", "cases") };
    let of = |(some, all): (usize, usize)| format!("{some} of {all}");
    match lead {
        Lead::EditHelps(Split { failing: (mended, tried), .. }) => format!(
            "The fault may be here. An edit that starts on this line put right {mended} of the {tried} \
             failing {cases} that it was tried on, though it is no mend."
        ),
        Lead::FailingCasesRun(Split { failing, passing }) => format!(
            "The fault may be here. This code runs in {} failing {turns} that were traced, and in {} \
             that pass.",
            of(failing),
            of(passing)
        ),
        Lead::Keeps(name) => format!(
            "`{name}` is made once, outside any function, so what one call does to it is still there \
             for the next."
        ),
        Lead::CompilerStops => "The compiler stops on this line.".to_owned(),
        Lead::Raises => "One of the failing calls stops on this line.".to_owned(),
        Lead::Helper { name: helper, users } => {
            let users = listed(users.into_iter().map(|user| name(user.into())));
            format!(
                "{users} go wrong. Look at `{helper}`, since they do better with a right one in its place."
            )
        }
    }
}

/// The start of a sentence about an edit, such as "With `0` here".
fn with(change: &Change) -> String {
    match change {
        Change::Replace { old, new, more } => {
            let words = match (old.is_empty(), new.is_empty()) {
                (_, true) => format!("Without `{old}` here"),
                (true, _) => format!("With `{new}` added here"),
                _ => format!("With `{new}` here"),
            };
            match more {
                0 => words,
                1 => words + " and in one more place",
                _ => format!("{words} and in {more} more places"),
            }
        }
        Change::Both { first, old, new } => format!("{}, and `{new}` for `{old}`", with(first)),
        Change::Swap(one, other) => format!("With `{one}` and `{other}` swapped"),
        Change::PlainCharacters(first) => format!(
            "With plain characters for U+{:04X} and its like, which come from pasting",
            u32::from(*first)
        ),
        Change::Tilde => {
            "In ML, `-` only subtracts, and minus one is `~1`. With `~` for each such `-`".into()
        }
        Change::Negate => "With `not` round this condition".into(),
        Change::Indent(width) => format!("With this line indented by {width}"),
        Change::Rename { old, new } => format!("With `{new}` for every `{old}`"),
        Change::MoveUp(name) => {
            format!("A name is known only below its definition. With `{name}` moved up to here")
        }
        Change::DropCopy(name) => format!("Without this other `{name}`"),
        Change::DropSession => "Without the lines that were pasted from the prompt".into(),
        Change::Braces => "Perl needs braces even round one statement. With them added".into(),
        Change::Reorder => "With the arguments in the handout's order".into(),
        Change::Print => "With `print` round all that it returns".into(),
        Change::Move(statement) => format!("With `{statement}` moved"),
        Change::Colors => "With the handout's numbers for the colours".into(),
        Change::Symbols => "With the handout's `*`, `O` and `.`".into(),
        Change::Brackets(code) => format!("With brackets round `{code}`"),
        Change::MainLast => {
            "The game starts before the variables below it are set. With this moved to the end of \
             the file"
                .into()
        }
    }
}

fn result(effect: Effect, name: &dyn Fn(Check) -> String) -> String {
    match effect {
        Effect::Compiles => "that compiles".into(),
        Effect::CasesPass(function, count) => {
            format!("all {count} cases of {} pass", name(function.into()))
        }
        Effect::NoGameFails(check) => format!("no game shows a fault in {}", name(check)),
        Effect::HasHandoutsName => "it has the handout's name".into(),
        Effect::HasHandoutsForm => "it has the handout's form".into(),
        Effect::EarlierOneCounts(line) => format!("the one on line {line} counts, and it is right"),
    }
}
