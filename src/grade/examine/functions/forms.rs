//! The edits that give a function the handout's form.

use std::ops::Range;

use super::shape::{Shape, parts_of};
use super::solution::Solution;
use crate::call::Function;
use crate::grade::source::{
    Change, Definition, Edit, Form, Kind, Outline, Token, bare, on_one_line,
};
use crate::testing::Absence;

/// The tokens that name a definition: those inside it, and then those in the whole text. The rest of
/// the text may have the handout's form already.
fn mentions(outline: &Outline, own: &Definition) -> [Vec<usize>; 2] {
    let within = |tokens: Range<usize>| {
        tokens.filter(|&at| bare(outline.tokens[at].text) == own.name).collect()
    };
    [within(own.tokens.clone()), within(0..outline.tokens.len())]
}

pub fn renamings(outline: &Outline, own: &Definition, new: &str) -> Vec<Edit> {
    let rename = |places: Vec<usize>| {
        let ends = places.into_iter().map(|at| outline.tokens[at].end());
        Edit::many(ends.map(|end| (end - own.name.len()..end, new.to_owned())).collect(), 0)
    };
    let [inside, everywhere] = mentions(outline, own).map(rename);
    vec![inside, everywhere.doing(Change::Rename { old: own.name.to_owned(), new: new.to_owned() })]
}

/// Edits that put the arguments of a function with this shape in the handout's order.
pub fn reorderings(
    outline: &Outline,
    own: &Definition,
    function: Function,
    shape: &Shape,
) -> Vec<Edit> {
    let theirs = shape.arguments.concat();
    let places =
        parts_of(function).iter().map(|part| theirs.iter().position(|other| other == part));
    let Some(order) = places.collect::<Option<Vec<usize>>>() else { return Vec::new() };
    let reorder = |name: usize| {
        let mut arguments = outline.arguments(name);
        if shape.arguments.len() == 1 {
            arguments = outline.items(arguments.first()?);
        }
        let bytes =
            Vec::from_iter(arguments.get(..order.len())?.iter().map(|tokens| outline.span(tokens)));
        let moved = order.iter().map(|&from| on_one_line(&outline.text[bytes[from].clone()]));
        Some(Vec::from_iter(bytes.iter().cloned().zip(moved)))
    };
    let edit = |places: Vec<usize>| {
        let mut changes = Vec::from_iter(places.into_iter().filter_map(reorder).flatten());
        // The edit is shown where the function is defined.
        changes.sort_by_key(|(bytes, _)| !outline.span(&own.tokens).contains(&bytes.start));
        (!changes.is_empty()).then(|| Edit::many(changes, 0).doing(Change::Reorder))
    };
    mentions(outline, own).into_iter().filter_map(edit).collect()
}

/// Edits that make an ML function print what it returns. In the second, its callers no longer do.
pub fn printings(outline: &Outline, own: &Definition) -> Vec<Edit> {
    let equals = outline
        .arguments(own.at)
        .last()
        .map(|last| last.end)
        .filter(|_| own.form == Form::Function);
    let Some(body) = equals.and_then(|at| outline.tokens[..own.tokens.end].get(at + 1)) else {
        return Vec::new();
    };
    let end = outline.span(&own.tokens).end;
    let inside = vec![(body.start..body.start, "print (".to_owned()), (end..end, ")".to_owned())];
    let calls = outline
        .tokens
        .windows(3)
        .filter(|three| [three[0].text, three[1].text, three[2].text] == ["print", "(", own.name]);
    let everywhere = inside
        .iter()
        .cloned()
        .chain(calls.map(|three| (three[0].start..three[1].start, String::new())))
        .collect();
    [inside, everywhere].map(|changes| Edit::many(changes, 0).doing(Change::Print)).into()
}

/// An edit that puts the handout's symbols for those that are `drawn`, where `show` has them as texts.
pub fn handouts_symbols(solution: &Solution, drawn: &[String; 3]) -> Edit {
    let (outline, mut changes) = (&solution.outline, Vec::new());
    let definitions = solution.reached_by(Function::Show).into_iter();
    for token in definitions.flat_map(|one| &outline.tokens[one.tokens.clone()]) {
        let Some(quote) = token.text.find(['"', '\'']).filter(|_| token.kind == Kind::Quoted)
        else {
            continue;
        };
        let inside = token.text.get(quote + 1..token.text.len() - 1).unwrap_or_default();
        let first = inside.split_whitespace().next();
        for (old, new) in drawn.iter().zip(["*", ".", "O"]) {
            if first == Some(old) && old != new {
                let (opening, rest) = token.text.split_at(quote + 1);
                let redrawn = opening.to_owned() + &rest.replacen(old.as_str(), new, 1);
                changes.push((token.start..token.start + token.text.len(), redrawn));
            }
        }
    }
    let what = (changes.len() > 1).then_some(Change::Symbols);
    Edit { what, ..Edit::many(changes, 0) }
}

/// The line of a missing function that is written after all, inside a class, a functor or the like.
pub fn line_out_of_reach(solution: &Solution, function: Function) -> Option<usize> {
    let (tokens, defining) = (&solution.outline.tokens, solution.outline.syntax.defining);
    let defines_it = |three: &&[Token]| {
        [defining, "rec"].contains(&three[0].text)
            && bare(three[1].text) == function.name()
            && !matches!(three[2].text, "=" | ":" | ",")
    };
    let found = tokens.windows(3).find(defines_it);
    found
        .filter(|_| solution.absent(function) == Some(Absence::Undefined))
        .map(|three| three[1].line)
}
