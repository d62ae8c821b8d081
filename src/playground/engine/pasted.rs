//! Finds what a self-check or a student's feedback says to paste, among any other text.
//!
//! Every language writes a call as a function's name and then numbers in brackets, with the pieces
//! in square ones. So the numbers are read in their order, and the rest of the syntax is passed over.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::call::{Answer, Call, Function, json};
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
struct Arguments {
    numbers: Vec<i32>,
    state: Option<State>,
}

/// Why a call cannot be read.
#[derive(Debug, PartialEq)]
pub enum Unread {
    /// It has a word that names no state. So has any line of a student's code that is quoted.
    Unknown(String),
    Malformed(String),
}

/// A call on a full board has under half as many.
const MOST_TOKENS: usize = 2000;
/// How deeply calls of `move` may stand inside each other.
const MOST_NESTED: usize = 64;

/// Reads one call or one value, from the front of its tokens.
struct Reader<'a> {
    tokens: &'a [Token<'a>],
    /// The states that the text has given names to.
    names: &'a BTreeMap<&'a str, State>,
    /// The calls of `move` that were made on the way, innermost first.
    moves: Vec<Call>,
}

impl Reader<'_> {
    /// Reads up to the first thing outside all brackets that is no argument.
    fn arguments(&mut self, nested: usize) -> Result<Arguments, Unread> {
        let (mut found, mut depth, mut list) = (Arguments::default(), 0, None::<Vec<i32>>);
        while let [token, rest @ ..] = self.tokens {
            let was_at = std::mem::replace(&mut self.tokens, rest);
            match *token {
                Number(number) => list.as_mut().unwrap_or(&mut found.numbers).push(number),
                Word(name) if let Some(state) = self.names.get(name) => {
                    found.state = Some(state.clone())
                }
                Word("move") if nested < MOST_NESTED && found.state.is_none() => {
                    found.state = Some(self.state_after_move(nested + 1)?);
                }
                Sign('(') => depth += 1,
                Sign('[') => (depth, list) = (depth + 1, Some(Vec::new())),
                _ if depth == 0 => {
                    self.tokens = was_at;
                    break;
                }
                Sign(')') => depth -= 1,
                Sign(']') => {
                    depth -= 1;
                    let state = state(found.numbers.pop(), &list.take().unwrap_or_default());
                    found.state = Some(state.map_err(Unread::Malformed)?);
                }
                Word(name) => return Err(Unread::Unknown(excerpt(name, 30))),
                Sign(_) => {}
            }
        }
        if depth == 0 {
            Ok(found)
        } else {
            Err(Unread::Malformed("a bracket is not closed".into()))
        }
    }

    fn call(&mut self, function: Function, nested: usize) -> Result<Call, Unread> {
        let Arguments { numbers, state } = self.arguments(nested)?;
        Ok(match (function, &numbers[..], state) {
            (Function::LegalPos, &[x, y], None) => Call::LegalPos((x, y)),
            (Function::Color, &[x, y], Some(state)) => Call::Color((x, y), state),
            (Function::EmptySquare, &[x, y], Some(state)) => Call::EmptySquare((x, y), state),
            (Function::Flanks, &[x, y, dx, dy], Some(state)) => {
                Call::Flanks((x, y), state, (dx, dy))
            }
            (Function::Move, &[x, y], Some(state)) => Call::Move((x, y), state),
            (Function::Show, [], Some(state)) => Call::Show(state),
            _ => {
                return Err(Unread::Malformed(format!(
                    "{function} has the type {}",
                    function.signature()
                )));
            }
        })
    }

    fn state_after_move(&mut self, nested: usize) -> Result<State, Unread> {
        let call = self.call(Function::Move, nested)?;
        let Ok(Answer::State(next)) = call.answer() else {
            return Err(Unread::Malformed("a move is to a square that is not empty".into()));
        };
        self.moves.push(call);
        Ok(next)
    }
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

/// Each call of the six functions in the text, or why it cannot be read. It stops after `most`.
pub fn calls(text: &str, most: usize) -> Vec<Result<Call, Unread>> {
    if let Some(request) = request(text) {
        return vec![request.map_err(Unread::Malformed)];
    }
    let (tokens, mut found) = (tokens(text), Vec::new());
    let mut names = BTreeMap::from([("init", init())]);
    let mut next = 0;
    while let Some(&token) = tokens.get(next).filter(|_| found.len() < most) {
        next += 1;
        let Word(word) = token else { continue };
        let ahead = &tokens[next..tokens.len().min(next + MOST_TOKENS)];
        let mut reader = Reader { tokens: ahead, names: &names, moves: Vec::new() };
        match (Function::meant_by(word), ahead) {
            (Some(function), [Sign('('), ..]) => {
                found.push(reader.call(function, 0));
                next += ahead.len() - reader.tokens.len();
            }
            (_, [Sign('='), value @ ..]) if value.first() != Some(&Sign('=')) => {
                reader.tokens = value;
                let bound = reader.arguments(0).ok().filter(|value| value.numbers.is_empty());
                if let Some(state) = bound.and_then(|value| value.state) {
                    next += ahead.len() - reader.tokens.len();
                    found.extend(reader.moves.into_iter().map(Ok));
                    names.insert(word, state);
                } else {
                    names.remove(word);
                }
            }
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
        _ => Err("This line does not say what the computer played. Paste what your game printed, \
                  from its first board on"
            .to_owned()),
    })
}
