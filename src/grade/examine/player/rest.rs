//! Keeps a player that does not compile from costing marks, by marking the rest of the file.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;

use super::extra_credit::{NAME, is_of_player, is_of_search, used_by_the_six};
use crate::call::Function;
use crate::grade::assignment::Check;
use crate::grade::examine::functions::language::Language;
use crate::grade::examine::functions::protocol::{Answer, Order, Pace};
use crate::grade::examine::functions::solution::{Profile, Solution};
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::findings::{Findings, Note, Remark, Seen};
use crate::grade::source::{Joined, Kind, Outline, Role};

/// The most imports and types that are left out with a player, because they fail.
const MOST_SCOPES: usize = 8;

/// A text without its player, and what was wrong with the whole.
pub struct Rest {
    pub text: String,
    pub error: Option<CompileError>,
}

impl Rest {
    /// Makes what was found of the rest true of the whole.
    pub fn own_up(self, findings: &mut Findings, joined: &Joined) {
        if let Some(compile) =
            findings.check_mut(Check::Compile).filter(|one| one.seen == Seen::Compiles)
        {
            compile.seen = Seen::FunctionsCompile;
        }
        // The required test cases may have been in what was left out.
        findings.remarks.retain(|remark| !matches!(remark.note, Note::CasesMissing(_)));
        findings.remarks.extend(self.error.map(|CompileError { line, message, .. }| {
            let (place, said) = (joined.place(line), message.lines().next().unwrap_or_default());
            Remark {
                file: Some(place.file),
                line: Some(place.line),
                note: Note::LeftOut(said.to_owned()),
            }
        }));
    }
}

/// `None` if the text compiles, or has no player.
pub fn without_player(
    joined: &Joined,
    dialects: &[Box<dyn Language + '_>],
) -> Result<Option<Rest>> {
    let Some(first) = dialects.first() else { return Ok(None) };
    let profile = Profile::new(&**first, joined);
    let solution = profile.of(&joined.text);
    let (outline, part) = (&solution.outline, players_part(&solution));
    let compile = |dialect: &dyn Language, text: &str| -> Result<Option<Answer>> {
        Ok(dialect.obey(&[Order::Compile(&profile.of(text).whole())], Pace::Quick)?.answers.pop())
    };
    let Some(part) = part else { return Ok(None) };
    let mut error = None;
    for dialect in dialects {
        match compile(&**dialect, &joined.text)? {
            Some(Answer::Done) => return Ok(None),
            Some(Answer::Refused(said)) => error = error.or(Some(said)),
            _ => {}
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
            Some(Answer::Done) => return Ok(Some(Rest { text, error })),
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
    // An error that is in the rest is charged, and told of there.
    let is_players =
        |error: &CompileError| part.contains(&outline.count_up_to(error.line).saturating_sub(1));
    Ok(Some(Rest { text: without(&part), error: error.filter(is_players) }))
}

/// The statements that may be a player's, if there is one. They are all that neither the six functions nor
/// their tests need, so a helper that is not yet called is among them.
fn players_part(solution: &Solution) -> Option<BTreeSet<usize>> {
    let (outline, called) = (&solution.outline, used_by_the_six(solution));
    let all = 0..outline.statements.len();
    let six = Vec::from_iter(Function::ALL.into_iter().filter_map(|one| solution.definition(one)));
    // A missing function may be there under another name, or lie inside an unclosed comment. So then only
    // what is surely the player is taken.
    let has_all = six.len() == Function::ALL.len();
    let is_player = |&n: &usize| {
        let names = defined_in(outline, n);
        if has_all {
            return names.into_iter().any(is_of_player);
        }
        names.into_iter().any(|name| name == NAME || is_of_search(name))
            && outline.tokens_of(n).iter().all(|token| token.kind != Kind::Broken)
    };
    let players =
        BTreeSet::from_iter(all.clone().filter(|n| !called.contains(n)).filter(is_player));
    let first_player = *players.first()?;
    let mut part = with_users(outline, players.clone());
    part.retain(|n| !called.contains(n) && outline.statements[*n].role != Role::Scope);
    if !has_all {
        return Some(part);
    }

    let functions = outline.definitions.iter().filter(|one| one.is_function());
    let functions = HashSet::<usize>::from_iter(functions.map(|one| one.statement));
    let is_test_or_setup = |&n: &usize| {
        let statement = &outline.statements[n];
        let names_one = outline
            .names_in(&statement.tokens)
            .into_iter()
            .any(|name| Function::named(name).is_some());
        (names_one && !functions.contains(&n))
            || (statement.role == Role::Expression && n < first_player)
    };
    let wanted = all.clone().filter(|n| !part.contains(n)).filter(is_test_or_setup);
    let (kept, helpers) =
        (outline.needed_by(wanted.chain(solution.needed())), outline.needed_by(players));
    // What stands above the six functions is the player's only if the player uses it.
    let start = six.iter().map(|own| own.statement).min()?;
    part.extend(all.filter(|n| !kept.contains(n) && (*n > start || helpers.contains(n))));
    Some(part)
}

/// The names that a statement defines. A method is known by the word before it.
fn defined_in<'a>(outline: &Outline<'a>, statement: usize) -> Vec<&'a str> {
    let pairs = outline.tokens_of(statement).windows(2);
    let inner = pairs.filter(|two| two[0].text == outline.syntax.defining).map(|two| two[1].text);
    let outer = outline.statements[statement].names.iter().map(|name| outline.tokens[name.at].text);
    inner.chain(outer).collect()
}

/// These statements, and all that use what they define, directly or not.
fn with_users(outline: &Outline, mut found: BTreeSet<usize>) -> BTreeSet<usize> {
    let mut users = HashMap::<&str, Vec<usize>>::new();
    for (n, statement) in outline.statements.iter().enumerate() {
        for name in outline.names_in(&statement.tokens) {
            users.entry(name).or_default().push(n);
        }
    }
    let mut left = Vec::from_iter(found.iter().copied());
    while let Some(n) = left.pop() {
        for name in &outline.statements[n].names {
            let new = users.remove(outline.tokens[name.at].text).unwrap_or_default();
            left.extend(new.into_iter().filter(|&user| found.insert(user)));
        }
    }
    found
}
