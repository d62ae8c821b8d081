//! Edits that give a value what it lacks: a sign, a step, its place among the arguments.

use std::ops::Range;

use super::code::{Code, Part};
use super::tokens::Tokens;
use crate::grade::source::{Change, Edit, EditKind, Language, on_one_line};

/// The handout's numbers, by the names that students give them.
const COLORS: [(&str, i32); 3] = [("black", -1), ("empty", 0), ("white", 1)];

/// The edits of the value that starts at this token, if one does.
pub fn edits(code: &Code, at: usize) -> Vec<Edit> {
    [of_value(code, at), of_fixed_color(code, at), of_position(code, at)].concat()
}

/// Two curried arguments, or parameters, the wrong way round.
pub fn swapped_arguments(code: Tokens, at: usize) -> Vec<Edit> {
    if !code.vocabulary.is_curried || !code.is_called(at) {
        return Vec::new();
    }
    let arguments = code.syntax().arguments(code.list, at);
    let swap = |pair: &[Range<usize>]| {
        Edit::swap(code.text, code.span(pair[0].clone()), code.span(pair[1].clone()), 3)
    };
    arguments.windows(2).map(swap).collect()
}

impl<'a> Tokens<'a> {
    /// Where a variable ends that starts here, with what picks a part of it: `#1 s`, `s.0`, `s[0]`
    /// or `$self->{turn}`.
    fn end_of_value(&self, at: usize) -> Option<usize> {
        if self.at(at) == "#" && self.number(at + 1).is_some() && self.is_variable(at + 2) {
            return Some(at + 3);
        }
        if !self.is_variable(at) && self.at(at) != "$self" || self.is_called(at) {
            return None;
        }
        if self.vocabulary.is_curried {
            return Some(at + 1);
        }
        let end = match self.at(at + 1) {
            "." if self.number(at + 2).is_some() => at + 3,
            "[" => self.closer(at + 1)? + 1,
            "->" => self.closer(at + 2)? + 1,
            _ => at + 1,
        };
        let goes_on = matches!(self.at(end), "." | "::" | "!" | "[" | "->" | "=" | "+=" | "++");
        (!goes_on && self.at(end - 1) != "$self").then_some(end)
    }

    /// What may stand for the player to move: the first part of something, or an early variable.
    pub fn players(&self) -> Vec<&'a str> {
        let is_first_part = |at: usize| match (self.at(at), self.end_of_value(at)) {
            ("fst", _) if self.is_variable(at + 1) => self.on_a_line(at..at + 2),
            ("#", Some(end)) if self.at(at + 1) == "1" => self.on_a_line(at..end),
            (_, Some(end)) if end > at + 2 && self.at(at + 2) == "0" => self.on_a_line(at..end),
            _ => None,
        };
        let is_side = |name: &&str| {
            let name = name.trim_start_matches('$').to_lowercase();
            ["t", "c", "me", "pl", "who", "side", "sym", "own"].contains(&name.as_str())
                || ["turn", "player", "mover", "cur", "symbol"]
                    .iter()
                    .any(|word| name.contains(word))
        };
        let variables =
            (1..self.list.len()).filter(|&at| self.is_variable(at) && !self.is_called(at));
        // A reference of Rust's is taken as the code takes it, with its star.
        let with_star = |at: usize| {
            let is_starred = self.before(at) == "*" && matches!(self.before(at - 1), "(" | ",");
            self.on_a_line(at - usize::from(is_starred)..at + 1)
        };
        let variables = Vec::from_iter(variables.filter_map(with_star));
        let named = variables.iter().copied().filter(is_side);
        let parts = (0..self.list.len()).filter_map(is_first_part).take(2);
        let mut players = Vec::new();
        for player in named.chain(parts).chain(variables.iter().copied()) {
            if !players.contains(&player) && players.len() < 4 {
                players.push(player);
            }
        }
        players
    }
}

fn of_value(code: &Code, at: usize) -> Vec<Edit> {
    let Some(end) = code.end_of_value(at) else { return Vec::new() };
    let (bytes, minus) = (code.span(at..end), code.vocabulary.minus);
    let value = on_one_line(&code.text[bytes.clone()]);
    let is_argument = code.is_curried_argument(at);
    let binds_tighter =
        is_argument || matches!(code.before(at), "*" | "-" | "~") || code.at(end) == "*";
    // In a sum, a wrong sign is a wrong operator, and the rest is a wrong number.
    let is_in_sum =
        [code.before(at), code.at(end)].iter().any(|word| matches!(*word, "+" | "-" | "~"));
    let unlikely =
        if end == at + 1 && !code.is_number(&value) { 2 } else { 0 } + 2 * u32::from(is_in_sum);
    let negated =
        if code.at(at) == "#" { format!("{minus}({value})") } else { format!("{minus}{value}") };
    let changes = [
        (negated, is_argument, 2 + unlikely / 2 + u32::from(is_in_sum)),
        (format!("{value} + 1"), binds_tighter, 3 + unlikely),
        (format!("{value} - 1"), binds_tighter, 3 + unlikely),
        (format!("9 - {value}"), binds_tighter, 4 + unlikely),
    ];
    let mut edits = Vec::from_iter(changes.map(|(new, needs_brackets, cost)| {
        let new = if needs_brackets { format!("({new})") } else { code.apart(at, &new) };
        Edit { kind: EditKind::Value, ..Edit::new(bytes.clone(), new, cost) }
    }));
    // The same step of one, for x and for y.
    let is_same = |&n: &usize| code.at(n) == value && code.list[n].line == code.list[at].line;
    let places = Vec::from_iter((at..code.list.len()).filter(is_same).map(|n| code.bytes(n)));
    for sign in ["+", "-"].into_iter().filter(|_| places.len() > 1 && code.is_number(&value)) {
        let changes = places.iter().map(|place| (place.clone(), format!("({value} {sign} 1)")));
        edits.push(Edit::many(changes.collect(), 4));
    }
    edits
}

/// A square, where the next one along belongs. The step is copied from where the code takes one.
fn of_position(code: &Code, at: usize) -> Vec<Edit> {
    let adds =
        |&n: &usize| code.at(n) == "+" && code.is_variable(n + 1) && code.number(n - 1).is_none();
    let steps = Vec::from_iter((1..code.list.len()).filter(adds).map(|n| code.at(n + 1)).take(2));
    let other = at + 1 + usize::from(code.at(at + 1) == ",");
    let is_plain =
        |n: usize| code.is_variable(n) && code.is_number(code.at(n)) && code.at(n + 1) != "+";
    let [dx, dy] = steps[..] else { return Vec::new() };
    if !is_plain(at)
        || !is_plain(other)
        || code.before(at) == "+"
        || [dx, dy].contains(&code.at(at))
    {
        return Vec::new();
    }
    let (x, y) = (code.at(at), code.at(other));
    let next = match other - at {
        1 => format!("({x} + {dx}) ({y} + {dy})"),
        _ => format!("{x} + {dx}, {y} + {dy}"),
    };
    vec![Edit::new(code.span(at..other + 1), next, 3)]
}

fn named_color(name: &str) -> Option<i32> {
    let name = name.trim_start_matches('$').to_lowercase();
    COLORS.iter().find(|(own, _)| *own == name).map(|&(_, number)| number)
}

/// A fixed colour, where the player's or the opponent's belongs, or another fixed one.
fn of_fixed_color(code: &Code, at: usize) -> Vec<Edit> {
    let is_named = named_color(code.at(at)).is_some();
    let is_color = matches!(code.number(at), Some(1 | -1)) || is_named;
    if !is_color || matches!(code.before(at), "#" | "+" | "-" | "." | "[" | "+=" | "-=") {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for player in code.players() {
        let player = if player.contains(' ') { format!("({player})") } else { player.to_owned() };
        let opponent = code.apart(at, &format!("{}{player}", code.vocabulary.minus));
        edits.extend([opponent, player].map(|new| Edit::new(code.bytes(at), new, 3)));
    }
    let names = code.file.list.iter().filter(|token| is_named && named_color(token.text).is_some());
    edits.extend(names.take(20).map(|name| Edit::new(code.bytes(at), name.text, 2)));
    edits
}

/// A constant that is named after a colour has the handout's number. If it has another, that is the
/// slip, and to undo it where it is used would be a trick. If it has that one, it keeps it.
pub fn mind_named_colors(code: &Code, edits: &mut Vec<Edit>) {
    // Perl's game has no numbers for its colours.
    if code.vocabulary.language == Language::Perl {
        return;
    }
    let file = &code.file;
    let mut changes = Vec::new();
    for name in 0..file.list.len() {
        let is_defined = matches!(file.before(name), "val" | "and" | "let" | "const")
            || file.list[name].column == 1;
        let sign = (name + 1..name + 4).find(|&at| file.at(at) == "=").filter(|_| is_defined);
        let (Some(right), Some(sign)) = (named_color(file.at(name)), sign) else { continue };
        match file.number(sign + 1) {
            Some(own) if own == right => {
                edits.retain(|edit| edit.start() != file.bytes(sign + 1).start)
            }
            Some(_) => {
                changes.push((file.bytes(sign + 1), file.apart(sign + 1, &file.spell(right))))
            }
            None => {}
        }
    }
    if !changes.is_empty() && code.parts.contains(&Part::Expression) {
        edits.iter_mut().for_each(|edit| edit.cost += 1);
        edits.push(Edit::many(changes, 0).doing(Change::Colors));
    }
}
