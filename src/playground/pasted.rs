//! Finds what a self-check or a student's feedback says to paste, among any other text.
//!
//! Every language writes a call as a function's name and then numbers in brackets, with the pieces
//! in square ones. So the numbers are read in their order, and the rest of the syntax is passed over.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::call::{Call, Function, json};
use crate::printable::excerpt;
use crate::reversi::Cell;
use crate::{Color, State, init};

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Number(i32),
    Sign(char),
}
use Token::{Number, Sign, Word};

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut found, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (piece, after) = rest.split_at(length.max(first.len_utf8()));
        match (piece.parse::<i32>(), found.last()) {
            (Ok(number), Some(Sign('-' | '~' | '\u{2212}'))) => {
                found.pop();
                found.push(Number(-number));
            }
            (Ok(number), _) => found.push(Number(number)),
            // Rust's `&`, `vec!` and `r#` mean nothing here.
            _ if matches!(piece, "&" | "vec" | "!" | "r" | "#") => {}
            _ if length > 0 => found.push(Word(piece)),
            _ if first == '\n' || !first.is_whitespace() => found.push(Sign(first)),
            _ => {}
        }
        rest = after;
    }
    found
}

/// Some arguments: a state, and the numbers outside it in their order.
#[derive(Default)]
struct Numbers {
    outside: Vec<i32>,
    state: Option<State>,
}

/// The states that the text has given names to.
type Names<'a> = BTreeMap<&'a str, State>;

/// A call on a full board has under half as many.
const MOST_TOKENS: usize = 2000;

/// Reads up to the first thing outside all brackets that is no argument.
fn numbers(tokens: &[Token], names: &Names) -> Result<Numbers, String> {
    let (mut found, mut depth, mut list) = (Numbers::default(), 0, None::<Vec<i32>>);
    for &token in tokens.iter().take(MOST_TOKENS) {
        match token {
            Number(number) => list.as_mut().unwrap_or(&mut found.outside).push(number),
            Word(name) if let Some(state) = names.get(name) => found.state = Some(state.clone()),
            Sign('(') => depth += 1,
            Sign('[') => (depth, list) = (depth + 1, Some(Vec::new())),
            _ if depth == 0 => return Ok(found),
            Sign(')') => depth -= 1,
            Sign(']') => {
                depth -= 1;
                found.state = Some(state(found.outside.pop(), &list.take().unwrap_or_default())?);
            }
            Word(name) => return Err(format!("no state is named `{}`", excerpt(name, 30))),
            Sign(_) => {}
        }
    }
    if depth == 0 { Ok(found) } else { Err("a bracket is not closed".to_owned()) }
}

fn state(player: Option<i32>, list: &[i32]) -> Result<State, String> {
    let color = |number: i32| Color::try_from(number).map_err(|_| format!("{number} is no colour"));
    let (pieces, []) = list.as_chunks() else {
        return Err("each piece needs x, y and a colour".to_owned());
    };
    let pieces = pieces.iter().map(|&[x, y, side]| Ok(((x, y), color(side)?)));
    let player = color(player.ok_or("the player to move must come before the pieces")?)?;
    State::new(player, pieces.collect::<Result<Vec<_>, String>>()?).map_err(|why| why.to_string())
}

fn call(function: Function, Numbers { outside, state }: Numbers) -> Result<Call, String> {
    Ok(match (function, &outside[..], state) {
        (Function::LegalPos, &[x, y], None) => Call::LegalPos((x, y)),
        (Function::Color, &[x, y], Some(state)) => Call::Color((x, y), state),
        (Function::EmptySquare, &[x, y], Some(state)) => Call::EmptySquare((x, y), state),
        (Function::Flanks, &[x, y, dx, dy], Some(state)) => Call::Flanks((x, y), state, (dx, dy)),
        (Function::Move, &[x, y], Some(state)) => Call::Move((x, y), state),
        (Function::Show, [], Some(state)) => Call::Show(state),
        _ => return Err(format!("{function} has the type {}", function.signature())),
    })
}

/// Each call of the six functions in the text, or why it cannot be read.
pub fn calls(text: &str) -> Vec<Result<Call, String>> {
    if let Some(request) = request(text) {
        return vec![request];
    }
    let (tokens, mut found) = (tokens(text), Vec::new());
    let mut names = Names::from([("init", init())]);
    // A name that is bound to anything but a state is forgotten, once that line has used it.
    let mut stale = Vec::new();
    for (n, token) in tokens.iter().enumerate() {
        if matches!(token, Sign('\n' | ';')) {
            stale.drain(..).for_each(|name| _ = names.remove(name));
        }
        let (&Word(word), rest) = (token, &tokens[n + 1..]) else { continue };
        // A student may have spelt it `legalPos` or `empty_square`.
        match (Function::named(&word.to_lowercase().replace('_', "")), rest) {
            (Some(function), [Sign('('), ..]) => {
                found.push(numbers(rest, &names).and_then(|numbers| call(function, numbers)));
            }
            (_, [Sign('='), value @ ..]) => match numbers(value, &names) {
                Ok(Numbers { outside, state: Some(state) }) if outside.is_empty() => {
                    names.insert(word, state);
                }
                _ => stale.push(word),
            },
            _ => {}
        }
    }
    found
}

/// The JSON that feedback on work behind `--command` hands to `echo`, in several quoted parts.
fn request(text: &str) -> Option<Result<Call, String>> {
    let unquoted = text[text.find(r#"{"fn""#)?..].replace(['\'', '\\'], "");
    let request =
        serde_json::Deserializer::from_str(&unquoted).into_iter::<Value>().next()?.ok()?;
    Some(json::call(Function::named(request["fn"].as_str()?)?, &request))
}

/// The moves in a shell line that types a game into a `reversi.pl`.
pub fn typed_cells(text: &str) -> Option<Result<Vec<Cell>, String>> {
    const HUMAN: i32 = 2;
    let (_, line) = text.split_once("printf")?;
    let line = tokens(line.split([';', '|']).next()?);
    let numbers = line.into_iter().filter_map(|token| match token {
        Number(number) => Some(number),
        _ => None,
    });
    Some(match &Vec::from_iter(numbers)[..] {
        [HUMAN, HUMAN, moves @ ..] => {
            Ok(moves.as_chunks().0.iter().map(|&[row, column]| Cell::new(row, column)).collect())
        }
        _ => Err("this line does not say what the computer played. Paste what your game printed, \
                  from its first board on"
            .to_owned()),
    })
}
