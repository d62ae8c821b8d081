//! Tells extra credit from the rest of a student's code.

use std::collections::{BTreeSet, HashSet};

use crate::call::Function;
use crate::grade::examine::functions::solution::Solution;
use crate::grade::findings::{Note, Remark};
use crate::grade::source::{Joined, Kind, Outline, Token, bare};

/// What the kit calls a player.
pub const NAME: &str = "choose";

fn has_any(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase().replace('_', "");
    words.iter().any(|word| name.contains(word))
}

pub fn is_of_search(name: &str) -> bool {
    has_any(name, &["minimax", "negamax", "alphabeta", "bestmove"])
}

/// Code that does not compile has no type, so only its name can tell.
pub fn is_of_player(name: &str) -> bool {
    let others = [NAME, "minmax", "strategy", "greedy", "aimove", "pickmove"];
    is_of_search(name) || has_any(name, &others) || name.eq_ignore_ascii_case("ai")
}

/// Whether these tokens start with a reading of the keyboard.
pub fn reads_input(tokens: &[Token]) -> bool {
    match tokens {
        [name, next, ..] if name.text == "input" => next.text == "(",
        [name, ..] => {
            name.kind == Kind::Word
                && ["stdin", "stdIn", "read_line", "read_int", "scanf"].contains(&bare(name.text))
        }
        [] => false,
    }
}

/// Points out what looks like extra credit, and is no part of the `player` of this name. There is one remark
/// for each file that has any.
pub fn remarks(joined: &Joined, player: Option<&str>) -> Vec<Remark> {
    let outline = Outline::of(&joined.text, joined.language);
    let played =
        outline.reached_from(&Vec::from_iter(player.and_then(|name| outline.named(name))), &[]);
    let played = HashSet::<&str>::from_iter(played.iter().map(|one| one.name));
    // A method `choose(self, ...)` cannot be played, since we cannot know how to make its object.
    let is_method = |at: usize| {
        outline.tokens[at].text == NAME
            && outline.tokens[at..].iter().take(5).any(|token| token.text == "self")
    };
    let is_sign = |&(_, at): &(usize, usize)| {
        let Token { kind, text, .. } = outline.tokens[at];
        (kind == Kind::Word
            && (is_of_search(text) || is_method(at))
            && !played.contains(bare(text)))
            || reads_input(&outline.tokens[at..])
    };
    // Each sign's statement, and its line of the joined text.
    let tokens = outline
        .statements
        .iter()
        .enumerate()
        .flat_map(|(n, one)| one.tokens.clone().map(move |at| (n, at)));
    let mut signs =
        Vec::from_iter(tokens.filter(is_sign).map(|(n, at)| (n, outline.tokens[at].line)));
    signs.dedup_by_key(|&mut (_, line)| line);
    let own_line = |line: usize| joined.place(line).line;
    let span = |run: &[(usize, usize)]| {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        (own_line(*outline.lines(first).start()), own_line(*outline.lines(last).end()))
    };
    let remark = |signs: &[(usize, usize)]| {
        let also = signs[1..].iter().take(8).map(|&(_, line)| own_line(line)).collect();
        let spans = signs.chunk_by(|one, next| next.0 <= one.0 + 1).take(8).map(span).collect();
        let place = joined.place(signs[0].1);
        Remark {
            file: Some(place.file),
            line: Some(place.line),
            note: Note::ExtraCredit { also, spans },
        }
    };
    signs
        .chunk_by(|one, next| joined.module_at(one.1) == joined.module_at(next.1))
        .map(remark)
        .collect()
}

/// The statements that the six functions call on. To be imported beside them is not enough.
pub fn used_by_the_six(solution: &Solution) -> BTreeSet<usize> {
    let reached = Function::ALL.into_iter().flat_map(|function| solution.reached_by(function));
    reached.map(|one| one.statement).collect()
}
