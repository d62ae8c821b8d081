//! How a function takes its arguments, and what it does with its answer.

use crate::call::{Call, Function};
use crate::grade::findings::{Output, Part};
use crate::testing::cases::shuffled;

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Shape {
    /// Each curried argument, as a tuple of parts. Most languages have just one.
    pub arguments: Vec<Vec<Part>>,
    pub output: Output,
}

/// How a language's starter has the six functions take their arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Arguments {
    /// In a tuple, though they may be curried.
    Tupled,
    /// Curried, though they may be in a tuple.
    Curried,
    /// Between brackets, which is the only way.
    Bracketed,
}

/// A function's arguments in the handout.
pub fn parts_of(function: Function) -> &'static [Part] {
    match function {
        Function::LegalPos => &[Part::Position],
        Function::Flanks => &[Part::Position, Part::State, Part::Direction],
        Function::Show => &[Part::State],
        _ => &[Part::Position, Part::State],
    }
}

/// The ways of grouping the handout's arguments that cost nothing, the starter's first.
pub fn free_arguments(function: Function, style: Arguments) -> Vec<Vec<Vec<Part>>> {
    let parts = parts_of(function);
    let mut ways = groupings(parts, style);
    if function == Function::LegalPos {
        ways.extend(
            groupings(&[Part::X, Part::Y], style)
                .into_iter()
                .rfind(|way| way.len() > 1 || style == Arguments::Bracketed),
        );
    }
    if function == Function::Flanks && style != Arguments::Bracketed {
        ways.extend([1, 2].map(|cut| vec![parts[..cut].to_vec(), parts[cut..].to_vec()]));
    }
    ways
}

/// The free ways, then the arguments in every order, whole or taken apart.
pub fn all_arguments(function: Function, style: Arguments) -> Vec<Vec<Vec<Part>>> {
    let mut orders: Vec<Vec<&[Part]>> = vec![Vec::new()];
    for &part in parts_of(function) {
        let spellings: &[&[Part]] = match part {
            Part::Position => &[&[Part::Position], &[Part::X, Part::Y]],
            Part::State if function <= Function::EmptySquare => {
                &[&[Part::State], &[Part::Pieces], &[Part::Player, Part::Pieces]]
            }
            Part::State => &[&[Part::State], &[Part::Player, Part::Pieces]],
            _ => &[&[Part::Direction]],
        };
        let mut longer = Vec::new();
        for order in &orders {
            for &spelling in spellings {
                let with_it =
                    |place: usize| [&order[..place], &[spelling], &order[place..]].concat();
                longer.extend((0..=order.len()).rev().map(with_it));
            }
        }
        orders = longer;
    }
    let mut ways = free_arguments(function, style);
    for way in orders.iter().flat_map(|order| groupings(&order.concat(), style)) {
        if !ways.contains(&way) {
            ways.push(way);
        }
    }
    ways
}

fn groupings(parts: &[Part], style: Arguments) -> Vec<Vec<Vec<Part>>> {
    let (tupled, curried) = (vec![parts.to_vec()], parts.iter().map(|&part| vec![part]).collect());
    match style {
        _ if parts.len() == 1 => vec![tupled],
        Arguments::Tupled => vec![tupled, curried],
        Arguments::Curried => vec![curried, tupled],
        Arguments::Bracketed => vec![tupled],
    }
}

/// Code of ours, in which `$` starts each name. That keeps its names apart from the student's.
pub fn ours(code: &str) -> String {
    code.replace('$', "outflank_")
}

/// What each driver hands to a caller, in this order.
pub const VARIABLES: &str = "$x, $y, $dx, $dy, $player, $pieces";

/// A part as a pattern or as a value, made of the [`VARIABLES`]. It reads the same in each language.
pub fn variables(part: Part) -> String {
    ours(match part {
        Part::Position => "($x, $y)",
        Part::X => "$x",
        Part::Y => "$y",
        Part::State => "($player, $pieces)",
        Part::Player => "$player",
        Part::Pieces => "$pieces",
        Part::Direction => "($dx, $dy)",
    })
}

/// A part of a call, as a value. `list` spells the list of pieces, given each one.
pub fn value(call: &Call, part: Part, list: impl Fn(&[String]) -> String) -> String {
    let ((x, y), (dx, dy)) =
        (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
    let player = call.state().map_or(0, |state| state.player() as i32);
    let pieces = call.state().map(shuffled).unwrap_or_default();
    let pieces =
        list(&Vec::from_iter(pieces.iter().map(|((x, y), color)| format!("(({x},{y}),{color})"))));
    match part {
        Part::Position => format!("({x},{y})"),
        Part::X => x.to_string(),
        Part::Y => y.to_string(),
        Part::State => format!("({player},{pieces})"),
        Part::Player => player.to_string(),
        Part::Pieces => pieces,
        Part::Direction => format!("({dx},{dy})"),
    }
}

impl Shape {
    /// Each argument of a language that curries, with each part spelt by `spell`.
    pub fn curried(&self, spell: impl Fn(Part) -> String) -> Vec<String> {
        let tuple = |parts: &Vec<Part>| match parts[..] {
            [only] => spell(only),
            _ => format!("({})", Vec::from_iter(parts.iter().map(|&part| spell(part))).join(", ")),
        };
        self.arguments.iter().map(tuple).collect()
    }

    /// All its parts, with commas between them.
    pub fn listed(&self, spell: impl Fn(Part) -> String) -> String {
        Vec::from_iter(self.arguments.concat().into_iter().map(spell)).join(", ")
    }

    pub fn encoder(&self, function: Function) -> &'static str {
        match function {
            Function::LegalPos | Function::EmptySquare => "truth",
            Function::Flanks if self.output == Output::Squares => "squares",
            Function::Color | Function::Flanks => "number",
            Function::Move if self.output == Output::Optional => "optional",
            Function::Move => "state",
            Function::Show if self.output == Output::Prints => "printed",
            Function::Show => "text",
        }
    }
}
