//! The words that send a student to a line.

use crate::grade::assignment::{Assignment, Check};
use crate::grade::findings::{Effect, Pointer};
use crate::grade::source::Change;
use crate::testing::evidence::{Evidence, listed};

pub const EDITED_LINE: &str = "A small edit of this line puts it right.";

/// `name` says what this reader may be told of a check.
pub fn evidence(pointer: &Pointer, task: Assignment, name: &dyn Fn(Check) -> String) -> Evidence {
    let (place, text) = match pointer.clone() {
        Pointer::Message(said) if task == Assignment::Reversi => {
            return Evidence::code("Perl says", &said);
        }
        Pointer::Message(said) => return Evidence::code("The compiler says", &said),
        Pointer::Edit { place, columns, change, effect, lines } => {
            let text = format!("{}, {}.", with(&change), result(effect, name));
            return Evidence::Mend { place, columns, text, changes: lines };
        }
        Pointer::EditedLine(place) => (place, EDITED_LINE.to_owned()),
        Pointer::Start(place) => {
            (place, "No small edit was found that mends it. Start reading here.".to_owned())
        }
        Pointer::Helper { place, name: helper, users, is_proved } => {
            let users = listed(users.into_iter().map(|user| name(user.into())));
            let why = match is_proved {
                true => "since they do better with a right one in its place",
                false => "which they all use",
            };
            (place, format!("{users} go wrong. Look at `{helper}`, {why}."))
        }
    };
    Evidence::Line { place, text }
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
