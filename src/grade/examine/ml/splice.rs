//! How a function takes its arguments, and the ML text that calls it or replaces it.

use std::ops::Range;

use super::outline::{Binding, Outline};
use crate::call::Function;
use crate::testing::Repairs;

/// Right definitions are taken from the solution that teachers hand out.
const MODEL: &str = include_str!("../../../../docs/solutions/hw1.sml");

/// The arguments of a function, one pattern each, over `p'`, `s'` and `d'`, or `x'` and `y'`.
pub type Shape = &'static [&'static str];

/// The handout's shape, then the curried ones.
pub fn shapes(function: Function) -> &'static [Shape] {
    match function {
        Function::LegalPos => &[&["(x',y')"], &["x'", "y'"]],
        Function::Flanks => {
            &[&["(p',s',d')"], &["p'", "s'", "d'"], &["(p',s')", "d'"], &["p'", "(s',d')"]]
        }
        Function::Show => &[&["s'"]],
        _ => &[&["(p',s')"], &["p'", "s'"]],
    }
}

/// Code that hands the student's function to the driver, and compiles only if the shape fits.
pub fn probe(function: Function, name: &str, shape: Shape) -> String {
    let answer = ["bool", "int", "bool", "int", "state", "shown"][function as usize];
    let (index, arguments) = (function as usize, shape.join(" "));
    // The annotation makes a mismatch read in the student's terms, not the driver's.
    let kinds = [
        ("p'", "(int*int)"),
        ("d'", "(int*int)"),
        ("s'", "(int*((int*int)*int) list)"),
        ("x'", "int"),
        ("y'", "int"),
        (",", "*"),
    ];
    let spelt = |text: &str| {
        kinds.iter().fold(text.to_owned(), |text, (name, kind)| text.replace(name, kind))
    };
    let result = if function == Function::Move { "s'" } else { answer };
    let annotation = if function == Function::Show {
        String::new()
    } else {
        spelt(&format!(": {} -> {result}", shape.join(" -> ")))
    };
    format!(
        "val () = let val wanted {annotation} = {name} in Outflank.bind ({index}, fn (p' as \
         (x',y'),s',d') => Outflank.{answer} (wanted {arguments})) end;"
    )
}

/// The handout's type definitions.
pub fn types() -> String {
    let model = Outline::of(MODEL);
    let types =
        model.declarations.iter().filter(|tokens| model.tokens[tokens.start].text == "type");
    types.map(|tokens| &MODEL[model.span(tokens)]).collect()
}

/// Defines `right'NAME` for each repaired function, and leaves nothing else in reach.
pub fn right_definitions(repairs: &Repairs) -> String {
    let model = Outline::of(MODEL);
    // `show` needs nothing after `color`, so the answers to the others stay out of the process.
    let last = repairs
        .functions
        .iter()
        .map(|&f| if f == Function::Show { Function::Color } else { f })
        .max();
    let needed =
        Function::ALL.into_iter().filter(|f| Some(*f) <= last || repairs.functions.contains(f));
    let definitions = needed
        .filter_map(|f| model.definition(f))
        .map(|binding| &model.declarations[binding.declaration]);
    let definitions = String::from_iter(definitions.map(|tokens| &MODEL[model.span(tokens)]));
    let export = |&function: &Function| match function {
        Function::EmptySquare if repairs.outside_is_empty => {
            "fun right'emptysquare a = color a = 0 ".to_owned()
        }
        _ => format!("val right'{function} = {function} "),
    };
    format!(
        "local {} {definitions} in {} end;",
        types(),
        String::from_iter(repairs.functions.iter().map(export))
    )
}

/// A binding that defers to the right definition. It follows `fun`, `val` or `and`.
pub fn deferring(function: Function, shape: Shape, is_fun: bool) -> String {
    let right = format!("right'{function} {}", shapes(function)[0][0]);
    if is_fun {
        format!("{function} {} = {right}", shape.join(" "))
    } else {
        format!(
            "{function} = {}{right}",
            String::from_iter(shape.iter().map(|pattern| format!("fn {pattern} => ")))
        )
    }
}

/// The shape that a definition seems to have, for one that does not compile.
pub fn apparent_shape(outline: &Outline, function: Function, binding: &Binding) -> Shape {
    let count = outline.arguments(binding).len();
    shapes(function).iter().find(|shape| shape.len() == count).unwrap_or(&shapes(function)[0])
}

/// Some of the source with some ranges replaced. Line numbers stay as they were.
pub fn edited(source: &str, span: Range<usize>, edits: &[(Range<usize>, String)]) -> String {
    let (mut text, mut from) = (String::new(), span.start);
    for (range, replacement) in edits.iter().filter(|(range, _)| span.contains(&range.start)) {
        let lines = "\n".repeat(source[range.clone()].matches('\n').count());
        text +=
            &[source.get(from..range.start).unwrap_or_default(), replacement, " ", &lines].concat();
        from = range.end;
    }
    text + source.get(from..span.end).unwrap_or_default()
}
