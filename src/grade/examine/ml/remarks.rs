//! The handout's other demands. These are found among tokens, so never in a comment or a string.

use std::collections::HashMap;

use super::outline::Outline;
use super::patterns::wanted_patterns;
use crate::call::Function;
use crate::grade::findings::{Forbidden, Note, Remark};
use crate::script::token::{Kind, Token};

/// Twice the length of the instructor's solution.
const LONG: usize = 240;
/// The column from which on a name counts as near the right margin.
const RIGHT_MARGIN: usize = 36;

pub fn remarks(outline: &Outline) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut flag = |note: fn(Vec<usize>) -> Note, test: fn(&Token) -> bool| {
        let code = outline
            .tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| matches!(token.kind, Kind::Word | Kind::Symbol));
        // `Control.Print.printDepth := 100` only sets up the compiler.
        let setting = |at: usize| {
            at > 0
                && ["Control.", "Compiler.", "PolyML."]
                    .iter()
                    .any(|s| outline.tokens[at - 1].text.starts_with(s))
        };
        let mut lines = Vec::from_iter(
            code.filter(|&(at, token)| test(token) && !setting(at)).map(|(_, token)| token.line),
        );
        lines.dedup();
        if let Some((&first, more)) = lines.split_first() {
            remarks.push(Remark::new(first, note(more.iter().copied().take(8).collect())));
        }
    };
    flag(|also| Note::Uses { what: Forbidden::Array, also }, |t| t.text.starts_with("Array"));
    flag(|also| Note::Uses { what: Forbidden::Ref, also }, |t| matches!(t.text, "ref" | ":="));
    flag(|also| Note::Uses { what: Forbidden::While, also }, |t| t.text == "while");
    flag(
        |also| Note::ExtraCredit { also },
        |t| {
            let name = t.text.to_lowercase().replace('_', "");
            ["minimax", "negamax", "alphabeta", "bestmove", "stdin"]
                .iter()
                .any(|word| name.contains(word))
        },
    );
    remarks.extend(global_helpers(outline).into_iter().take(20));
    remarks.extend(wanted_patterns(outline));
    remarks.extend(untyped(outline));
    remarks.extend(missing_cases(outline));

    let first_definition =
        outline.bindings.first().map_or(usize::MAX, |binding| binding.name.start);
    let first_type = outline
        .tokens
        .iter()
        .find(|token| token.text == "type")
        .map_or(usize::MAX, |token| token.start);
    let opening =
        outline.comments.partition_point(|one| one.start < first_definition.min(first_type));
    remarks.extend(missing_name(&outline.comments[..opening]));
    let lines = outline.source.lines().count();
    if lines > LONG {
        remarks.push(Remark::new(LONG + 1, Note::Long(lines)));
    }
    remarks
}

/// Nobody can tell a name from other words, so this only looks for words that start far to the right.
fn missing_name(opening: &[Token]) -> Option<Remark> {
    let Some(first) = opening.first() else {
        return Some(Remark::new(1, Note::NoOpeningComment));
    };
    let has_words_at_margin = |comment: &Token| {
        let text = " ".repeat(comment.column - 1) + &comment.text.replace('\t', "        ");
        text.lines().any(|line| {
            let last_gap = line.trim_end_matches(|c: char| !c.is_alphanumeric()).rfind("  ");
            last_gap.is_some_and(|at| at + 2 >= RIGHT_MARGIN)
        })
    };
    (!opening.iter().any(has_words_at_margin)).then(|| Remark::new(first.line, Note::NoName))
}

fn global_helpers(outline: &Outline) -> Vec<Remark> {
    let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
    for binding in outline.bindings.iter().filter(|binding| binding.is_fun) {
        for token in &outline.tokens[binding.tokens.clone()] {
            let known = users.entry(token.text).or_default();
            if token.text != binding.name.text && known.last() != Some(&binding.name.text) {
                known.push(binding.name.text);
            }
        }
    }
    let global =
        outline.bindings.iter().filter(|b| b.is_fun && !b.scope.hidden && b.scope.path.is_empty());
    let helpers = global.filter(|binding| Function::named(binding.name.text).is_none());
    let remark = |name: Token| {
        let only_user = match users.get(name.text).map(Vec::as_slice) {
            Some([only]) => Some(only.to_string()),
            _ => None,
        };
        Remark::new(name.line, Note::GlobalHelper { name: name.text.to_owned(), only_user })
    };
    helpers.map(|binding| remark(binding.name)).collect()
}

fn untyped(outline: &Outline) -> Option<Remark> {
    let definitions = Function::ALL.into_iter().filter_map(|function| outline.definition(function));
    let bare = Vec::from_iter(definitions.filter(|binding| {
        binding.is_fun
            && !outline
                .arguments(binding)
                .into_iter()
                .flatten()
                .any(|at| outline.tokens[at].text == ":")
    }));
    let functions = bare.iter().filter_map(|binding| Function::named(binding.name.text));
    Some(Remark::new(bare.first()?.name.line, Note::Untyped(functions.collect())))
}

fn missing_cases(outline: &Outline) -> Option<Remark> {
    let words = Vec::from_iter(
        outline.tokens.iter().filter(|token| token.kind != Kind::Symbol).map(|token| token.text),
    );
    let is_absent = |&(x, y): &(i32, i32)| {
        !words
            .windows(3)
            .any(|three| three[0].ends_with("move") && three[1..] == [x.to_string(), y.to_string()])
    };
    let missing = Vec::from_iter([(3, 5), (3, 6), (5, 3)].into_iter().filter(is_absent));
    let last = outline.source.lines().count().max(1);
    (!missing.is_empty()).then(|| Remark::new(last, Note::CasesMissing(missing)))
}
