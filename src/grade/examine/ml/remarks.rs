//! The handout's other demands. These are found among tokens, so never in a comment or a string.

use std::collections::HashMap;

use super::outline::Outline;
use super::patterns::wanted_patterns;
use crate::call::Function;
use crate::grade::examine::findings::Remark;
use crate::script::token::{Kind, Token};
use crate::testing::evidence::listed;

/// Twice the length of the instructor's solution.
const LONG: usize = 240;
/// The column from which on a name counts as near the right margin.
const RIGHT_MARGIN: usize = 36;

pub fn remarks(outline: &Outline) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut flag = |text: &str, test: fn(&Token) -> bool| {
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
            let also = if more.is_empty() {
                String::new()
            } else {
                format!(" (also on line {})", listed(more.iter().take(8)))
            };
            remarks.push(Remark::new(first, format!("{text}{also}")));
        }
    };
    flag("uses an array, which the handout forbids", |t| t.text.starts_with("Array"));
    flag("uses a ref, which the handout forbids", |t| matches!(t.text, "ref" | ":="));
    flag("uses `while`, which the handout forbids", |t| t.text == "while");
    flag("looks like extra credit, which is for a person to mark", |t| {
        let name = t.text.to_lowercase().replace('_', "");
        ["minimax", "negamax", "alphabeta", "bestmove", "stdin"]
            .iter()
            .any(|word| name.contains(word))
    });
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
        remarks.push(Remark::new(
            LONG + 1,
            format!("is {lines} lines long; the instructor's solution is about 120"),
        ));
    }
    remarks
}

/// Nobody can tell a name from other words, so this only looks for words that start far to the right.
fn missing_name(opening: &[Token]) -> Option<Remark> {
    let Some(first) = opening.first() else {
        return Some(Remark::new(
            1,
            "has no opening comment, where the handout asks for your name",
        ));
    };
    let has_words_at_margin = |comment: &Token| {
        let text = " ".repeat(comment.column - 1) + &comment.text.replace('\t', "        ");
        text.lines().any(|line| {
            let last_gap = line.trim_end_matches(|c: char| !c.is_alphanumeric()).rfind("  ");
            last_gap.is_some_and(|at| at + 2 >= RIGHT_MARGIN)
        })
    };
    let text = "has no name near the right margin of its opening comment, as the handout asks";
    (!opening.iter().any(has_words_at_margin)).then(|| Remark::new(first.line, text))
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
    let remark = |name: Token| match users.get(name.text).map(Vec::as_slice) {
        Some([only]) => Remark::new(
            name.line,
            format!("the helper `{}` is global, though only `{only}` uses it", name.text),
        ),
        _ => Remark::new(name.line, format!("the helper `{}` is global", name.text)),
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
    let names = listed(bare.iter().map(|binding| format!("`{}`", binding.name.text)));
    Some(Remark::new(bare.first()?.name.line, format!("no argument types are given for {names}")))
}

fn missing_cases(outline: &Outline) -> Option<Remark> {
    let words = Vec::from_iter(
        outline.tokens.iter().filter(|token| token.kind != Kind::Symbol).map(|token| token.text),
    );
    let absent = |&(x, y): &(&str, &str)| {
        !words.windows(3).any(|three| three[0].ends_with("move") && three[1..] == [x, y])
    };
    let missing = Vec::from_iter([("3", "5"), ("3", "6"), ("5", "3")].into_iter().filter(absent));
    let moves = listed(missing.iter().map(|(x, y)| format!("({x},{y})")));
    let last = outline.source.lines().count().max(1);
    (!missing.is_empty())
        .then(|| Remark::new(last, format!("the required test cases lack the move to {moves}")))
}
