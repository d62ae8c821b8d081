//! What a language supplies, so that its six functions can be examined.

use anyhow::Result;

use super::protocol::{Caller, Order, Pace, Transcript};
use super::shape::{Arguments, Shape};
use crate::call::{Call, Function};
use crate::grade::examine::mend::Vocabulary;
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::findings::{Output, Part, Remark};
use crate::grade::source::{Definition, Joined, Outline, Token};
use crate::testing::{Notation, Spelling};

/// One dialect of a language, set up for one student's files.
pub trait Language {
    /// Carries out orders, in a process and a sandbox that have seen no others.
    fn obey(&self, orders: &[Order], pace: Pace) -> Result<Transcript>;

    /// A call as the student would write it.
    fn spell(&self, call: &Call, caller: &Caller) -> Spelling {
        let nothing = Spelling { notation: Notation::Source, code: String::new() };
        self.facts().map_or(nothing, |facts| (facts.spell)(call, caller))
    }

    /// `None` for a language that can only load and call. Nothing in it is edited, or stood in for.
    fn facts(&self) -> Option<&'static Facts>;

    /// How to install another dialect, if there is one and the machine lacks it.
    fn missing_dialect(&self) -> Option<String> {
        None
    }
}

/// What it takes to read and write a language.
pub struct Facts {
    pub vocabulary: &'static Vocabulary,
    pub arguments: Arguments,
    /// What the starter's `show` does with its text.
    pub show: Output,
    /// Whether code outside any function runs as a file is loaded.
    pub runs_as_it_loads: bool,
    /// The words that make a value which other statements can then change.
    pub mutable: &'static [&'static str],
    /// The words that start a statement which loads a library.
    pub importing: &'static [&'static str],
    /// What its code calls one of the six functions.
    pub name: fn(Function) -> &'static str,
    pub spell: fn(&Call, &Caller) -> Spelling,
    /// A definition on one line, from the function's name on.
    pub define: fn(&Head, Body) -> String,
    /// What ends a definition that is added to a text.
    pub terminator: &'static str,
    /// Code to put in at some bytes, so that each turn of a loop counts as a step.
    pub count_steps: fn(&[Token]) -> Vec<(usize, &'static str)>,
    pub remarks: fn(&Outline) -> Vec<Remark>,
}

/// What is to be defined.
pub struct Head<'a> {
    pub name: &'a str,
    pub function: Function,
    pub shape: &'a Shape,
    /// The student's definition that it takes the place of.
    pub own: Option<(&'a Outline<'a>, &'a Definition<'a>)>,
}

#[derive(Clone, Copy)]
pub enum Body {
    /// It only raises, and holds nothing of the answer.
    Unwritten,
    /// A stand-in. That of `show` prints nothing, and `move` has none.
    Right { outside_is_empty: bool },
}

impl Facts {
    pub fn shape(&self, function: Function, arguments: Vec<Vec<Part>>) -> Shape {
        Shape {
            arguments,
            output: if function == Function::Show { self.show } else { Output::Returns },
        }
    }
}

/// What a compiler says of a line of the joined text, with the student's own file and line.
pub fn error_at(joined: &Joined, line: usize, said: &str) -> CompileError {
    let place = joined.place(line);
    let message = format!("{} line {}: {}", place.file, place.line, said.trim());
    CompileError::new(line, message)
}

/// For the tests that feed each language random texts.
#[cfg(test)]
pub fn read_in_every_way(text: &str, facts: &Facts) {
    let outline = Outline::of(text, facts.vocabulary.language);
    drop(((facts.remarks)(&outline), (facts.count_steps)(&outline.tokens)));
    crate::grade::examine::mend::try_every_edit(text, facts.vocabulary, text.len());
    let shape = &facts.shape(Function::Color, vec![vec![Part::Position, Part::State]]);
    for own in &outline.definitions {
        let head =
            Head { name: own.name, function: Function::Color, shape, own: Some((&outline, own)) };
        drop(((facts.define)(&head, Body::Unwritten), outline.ignores_its_arguments(own)));
    }
}
