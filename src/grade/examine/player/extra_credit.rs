//! Tells extra credit from the rest of a student's code.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use crate::call::Function;
use crate::grade::examine::functions::language::Language;
use crate::grade::examine::functions::protocol::{Answer, Order, Pace};
use crate::grade::examine::functions::solution::{Profile, Solution};
use crate::grade::findings::{Note, Remark};
use crate::grade::source::{Definition, Joined, Kind, Outline, Role, Token, bare};

/// What the kit calls a player.
pub const NAME: &str = "choose";
/// The most imports and types that are left out with a player, because they fail.
const MOST_SCOPES: usize = 8;

fn has_any(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase().replace('_', "");
    words.iter().any(|word| name.contains(word))
}

fn is_of_search(name: &str) -> bool {
    has_any(name, &["minimax", "negamax", "alphabeta", "bestmove"])
}

/// Code that does not compile has no type, so only its name can tell.
fn is_of_player(name: &str) -> bool {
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
    let is_sign = |&(_, at): &(usize, usize)| {
        let Token { kind, text, .. } = outline.tokens[at];
        (kind == Kind::Word && is_of_search(text) && !played.contains(bare(text)))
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

/// If the text has a player and does not compile, the text without that player. It is what is marked, so
/// that a broken player costs nothing.
pub fn without_player(
    joined: &Joined,
    dialects: &[Box<dyn Language + '_>],
) -> Result<Option<String>> {
    let Some(first) = dialects.first() else { return Ok(None) };
    let profile = Profile::new(&**first, joined);
    let solution = profile.of(&joined.text);
    let (outline, part) = (&solution.outline, players_part(&solution));
    let compile = |dialect: &dyn Language, text: &str| -> Result<Option<Answer>> {
        Ok(dialect.obey(&[Order::Compile(&profile.of(text).whole())], Pace::Quick)?.answers.pop())
    };
    if part.is_empty() {
        return Ok(None);
    }
    for dialect in dialects {
        if compile(&**dialect, &joined.text)?.is_some_and(|answer| answer.is_done()) {
            return Ok(None);
        }
    }
    // Nothing shows who uses an import or a type. If one fails, it was the player's if the rest compiles without it.
    let without = |statements: &BTreeSet<usize>| {
        outline.without(statements.iter().copied()).apply(&joined.text)
    };
    let mut with_scopes = part.clone();
    for _ in 0..=MOST_SCOPES {
        let text = without(&with_scopes);
        let line = match compile(&**first, &text)? {
            Some(Answer::Done) => return Ok(Some(text)),
            Some(Answer::Refused(error)) => error.line,
            _ => break,
        };
        let culprit = outline.count_up_to(line).checked_sub(1);
        if !culprit
            .is_some_and(|n| outline.statements[n].role == Role::Scope && with_scopes.insert(n))
        {
            break;
        }
    }
    Ok(Some(without(&part)))
}

/// The statements that may be a player's: if there is one, all that neither the six functions nor their tests
/// need. So a helper that is not yet called is among them.
fn players_part(solution: &Solution) -> BTreeSet<usize> {
    let (outline, needed) = (&solution.outline, solution.needed());
    let is_players = |one: &&Definition| is_of_player(one.name) && !needed.contains(&one.statement);
    let roots =
        BTreeSet::from_iter(outline.definitions.iter().filter(is_players).map(|one| one.statement));
    let six = Vec::from_iter(
        Function::ALL.into_iter().filter_map(|function| solution.definition(function)),
    );
    if roots.is_empty() {
        return roots;
    }
    let players = |roots| &with_users(outline, roots) - &needed;
    if six.len() < Function::ALL.len() {
        // A missing function may be there under another name, or lie inside an unclosed comment.
        let is_closed =
            |&n: &usize| outline.tokens_of(n).iter().all(|token| token.kind != Kind::Broken);
        return players(roots.into_iter().filter(is_closed).collect());
    }
    let players = players(roots.clone());
    let defines_function = HashSet::<usize>::from_iter(
        outline.definitions.iter().filter(|one| one.is_function()).map(|one| one.statement),
    );
    let is_test = |n: &usize| {
        let names = outline.names_in(&outline.statements[*n].tokens);
        !players.contains(n)
            && !defines_function.contains(n)
            && names.into_iter().any(|name| Function::named(name).is_some())
    };
    let all = 0..outline.statements.len();
    let kept = outline.needed_by(all.clone().filter(is_test).chain(needed.iter().copied()));
    let used = outline.needed_by(roots);
    let start = six.iter().map(|own| own.statement).min().unwrap_or(0);
    all.filter(|n| !kept.contains(n) && (*n > start || used.contains(n))).collect()
}

/// These statements, and all that use what they define.
fn with_users(outline: &Outline, mut found: BTreeSet<usize>) -> BTreeSet<usize> {
    let mut others = Vec::from_iter((0..outline.statements.len()).filter(|n| !found.contains(n)));
    loop {
        let defined = outline.definitions.iter().filter(|one| found.contains(&one.statement));
        let names = HashSet::<&str>::from_iter(defined.map(|one| one.name));
        let uses_it = |n: &mut usize| {
            outline.names_in(&outline.statements[*n].tokens).iter().any(|name| names.contains(name))
        };
        let users = Vec::from_iter(others.extract_if(.., uses_it));
        if users.is_empty() {
            return found;
        }
        found.extend(users);
    }
}
