//! Tells extra credit from the rest of a student's code, by its names.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use crate::call::Function;
use crate::grade::examine::functions::language::Language;
use crate::grade::examine::functions::protocol::{Answer, Order, Pace};
use crate::grade::examine::functions::solution::{Profile, Solution};
use crate::grade::findings::{Note, Remark};
use crate::grade::source::{Definition, Joined, Kind, Outline, Token, bare};

/// What the kit calls a player.
pub const NAME: &str = "choose";

fn is_of_search(name: &str) -> bool {
    let name = name.to_lowercase().replace('_', "");
    ["minimax", "negamax", "alphabeta", "bestmove"].iter().any(|word| name.contains(word))
}

pub fn reads_input(token: &Token) -> bool {
    let words = ["stdin", "stdIn", "input", "read_line", "read_int", "scanf"];
    token.kind == Kind::Word && words.contains(&bare(token.text))
}

/// Points out what looks like extra credit, and is no part of the `player` of this name.
pub fn remarks(joined: &Joined, player: Option<&str>) -> Vec<Remark> {
    let outline = Outline::of(&joined.text, joined.language);
    let played =
        outline.reached_from(&Vec::from_iter(player.and_then(|name| outline.named(name))), &[]);
    let is_sign = |token: &&Token| {
        let is_played = played.iter().any(|one| one.name == bare(token.text));
        (token.kind == Kind::Word && is_of_search(token.text) && !is_played) || reads_input(token)
    };
    let mut remarks: Vec<Remark> = Vec::new();
    let mut last_statement = 0;
    for statement in 0..outline.statements.len() {
        let signs = outline.tokens_of(statement).iter().filter(is_sign);
        let Some(sign) = signs.clone().next().map(|token| joined.place(token.line)) else {
            continue;
        };
        let (first, last) = outline.lines(statement).into_inner();
        let span = (joined.place(first).line, joined.place(last).line);
        if remarks.last().is_none_or(|remark| remark.file.as_ref() != Some(&sign.file)) {
            let note = Note::ExtraCredit { also: Vec::new(), spans: Vec::new() };
            remarks.push(Remark { file: Some(sign.file), line: Some(sign.line), note });
        }
        if let Some(Remark { line, note: Note::ExtraCredit { also, spans }, .. }) =
            remarks.last_mut()
        {
            let lines =
                BTreeSet::from_iter(signs.take(9).map(|token| joined.place(token.line).line));
            also.extend(lines.into_iter().filter(|other| Some(*other) != *line));
            also.truncate(8);
            match spans.last_mut() {
                Some(before) if last_statement + 1 == statement => before.1 = span.1,
                _ => spans.push(span),
            }
        }
        last_statement = statement;
    }
    remarks
}

/// If the text does not compile and has a player, the text without that player. It is what is marked,
/// so that a broken player costs nothing.
pub fn without_player(
    joined: &Joined,
    dialects: &[Box<dyn Language + '_>],
) -> Result<Option<String>> {
    let Some(first) = dialects.first() else { return Ok(None) };
    let profile = Profile::new(&**first, joined);
    let solution = profile.of(&joined.text);
    let part = players_part(&solution);
    if part.is_empty() {
        return Ok(None);
    }
    for dialect in dialects {
        let transcript = dialect.obey(&[Order::Compile(&solution.whole())], Pace::Quick)?;
        if matches!(transcript.answers[..], [Answer::Done]) {
            return Ok(None);
        }
    }
    Ok(Some(solution.outline.without(part).apply(&joined.text)))
}

/// The statements of the player, of its own helpers, and of whatever uses those.
fn players_part(solution: &Solution) -> BTreeSet<usize> {
    let (outline, needed) = (&solution.outline, solution.needed());
    // A missing function may be a helper under another name, or lie inside an unclosed comment.
    let has_all = Function::ALL.iter().all(|&function| solution.definition(function).is_some());
    let is_whole = |n: usize| outline.tokens_of(n).iter().all(|token| token.kind != Kind::Broken);
    let is_root = |one: &&Definition| {
        (one.name == NAME || is_of_search(one.name))
            && !needed.contains(&one.statement)
            && (has_all || is_whole(one.statement))
    };
    let mut part =
        BTreeSet::from_iter(outline.definitions.iter().filter(is_root).map(|one| one.statement));
    if has_all && !part.is_empty() {
        part = &outline.needed_by(part) - &needed;
    }
    let mut others = Vec::from_iter((0..outline.statements.len()).filter(|n| !needed.contains(n)));
    loop {
        let defined = outline.definitions.iter().filter(|one| part.contains(&one.statement));
        let names = HashSet::<&str>::from_iter(defined.map(|one| one.name));
        let uses_it = |n: &mut usize| {
            outline.names_in(&outline.statements[*n].tokens).iter().any(|name| names.contains(name))
        };
        let users = Vec::from_iter(others.extract_if(.., uses_it));
        if users.is_empty() {
            return part;
        }
        part.extend(users);
    }
}
