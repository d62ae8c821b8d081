//! Compiles many variations of a text as one, with a number that chooses among them as it runs.
//!
//! Mutation testing calls these *mutant schemata*. A variation differs from its text in one phrase,
//! so `rustc` has only that phrase more to compile, and not a whole copy.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use crate::grade::examine::mend::Vocabulary;
use crate::grade::examine::mend::phrases::{Role, phrases};
use crate::grade::source::{Edit, Outline};

/// A phrase that another can take the place of.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub start: usize,
    end: usize,
    /// Whether it is a statement, so that several or none may take its place. Otherwise it is a value.
    is_statement: bool,
}

/// A variation, as what it has in one slot.
pub struct Choice {
    pub slot: Slot,
    pub code: String,
}

/// The slots in the functions of a text, the smallest first.
pub fn slots(outline: &Outline, vocabulary: &Vocabulary) -> Vec<Slot> {
    let mut slots = Vec::new();
    for function in outline.definitions.iter().filter(|one| one.is_function()) {
        let code = vocabulary.tokens(outline, function.tokens.clone());
        let is_constant =
            outline.tokens_of(function.statement).iter().take(2).any(|one| one.text == "const");
        // What a statement declares must stay in scope.
        let declares = |first: usize| matches!(code.at(first), "let" | "const" | "fn" | "use");
        for phrase in
            phrases(code).into_iter().filter(|one| !declares(one.tokens.start) && !is_constant)
        {
            let Range { start, end } = code.span(phrase.tokens.clone());
            let is_statement = matches!(phrase.role, Role::Statement | Role::Compound);
            // A closure has a type of its own, and a borrowed value may not outlive its block.
            if is_statement || !matches!(code.at(phrase.tokens.start), "|" | "||" | "move" | "&") {
                slots.push(Slot { start, end, is_statement });
            }
        }
    }
    slots.sort_by_key(|slot| slot.end - slot.start);
    slots
}

/// The smallest slot of `text` that holds all that is different in `variation`.
pub fn choice(text: &str, slots: &[Slot], variation: &str) -> Option<Choice> {
    let same = |(a, b): &(u8, u8)| a == b;
    let front = text.bytes().zip(variation.bytes()).take_while(same).count();
    let back = text.bytes().rev().zip(variation.bytes().rev()).take_while(same).count();
    slots.iter().filter(|slot| slot.start <= front && text.len() - slot.end <= back).find_map(
        |slot| {
            let code =
                variation.get(slot.start..variation.len().checked_sub(text.len() - slot.end)?)?;
            let is_whole = slot.is_statement || (!code.contains(';') && !code.trim().is_empty());
            is_whole.then(|| Choice { slot: slot.clone(), code: code.to_owned() })
        },
    )
}

/// The text with these numbered choices in it. Its lines keep their numbers: `include` gives the
/// code that stands for a choice, which is in a file of its own so that `rustc` names it in an error.
pub fn with_choices(
    text: &str,
    choices: &[(usize, &Choice)],
    include: impl Fn(usize) -> String,
) -> String {
    let mut by_slot = BTreeMap::<_, Vec<usize>>::new();
    for (number, Choice { slot, .. }) in choices {
        // Of two slots that start together, the longer opens first.
        by_slot
            .entry((slot.start, std::cmp::Reverse(slot.end), slot.is_statement))
            .or_default()
            .push(*number);
    }
    let (mut openings, mut closings) = (Vec::new(), Vec::new());
    for ((start, end, _), numbers) in by_slot {
        // The student's own comes first, so it decides the type. Each other is then checked alone.
        let opening = format!(
            "{{ let outflank_value; match outflank_choice!() {{ outflank_n if !{numbers:?}.contains(&outflank_n) => outflank_value = {{ "
        );
        let mut closing = " }, ".to_owned();
        for number in numbers {
            let _ = write!(closing, "{number} => outflank_value = {}, ", include(number));
        }
        openings.push((start..start, opening));
        closings.push((end.0..end.0, closing + "_ => unreachable!() } outflank_value }"));
    }
    closings.reverse();
    Edit::many([closings, openings].concat(), 0).apply(text)
}
