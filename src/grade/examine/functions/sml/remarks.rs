//! The handout's other demands. These are found among tokens, so never in a comment or a string.

use super::patterns::wanted_patterns;
use crate::call::Function;
use crate::grade::findings::{Forbidden, Note, Remark};
use crate::grade::source::{Definition, Form, Kind, Outline, Token};

/// Twice the length of the instructor's solution.
const LONG: usize = 240;
/// No more helpers than this are remarked on.
const MOST_HELPERS: usize = 20;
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
    remarks.extend(global_helpers(outline));
    remarks.extend(wanted_patterns(outline));
    remarks.extend(untyped(outline));
    remarks.extend(missing_cases(outline));

    let first_definition =
        outline.definitions.first().map_or(usize::MAX, |first| outline.tokens[first.at].start);
    let first_type = outline
        .tokens
        .iter()
        .find(|token| token.text == "type")
        .map_or(usize::MAX, |token| token.start);
    let opening =
        outline.comments.partition_point(|one| one.start < first_definition.min(first_type));
    remarks.extend(missing_name(&outline.comments[..opening]));
    let lines = outline.text.lines().count();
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

/// The helpers of the six functions that stand at the top of the file. Other code, such as extra
/// credit, is the student's own affair.
fn global_helpers(outline: &Outline) -> Vec<Remark> {
    let six = Vec::from_iter(Function::ALL.into_iter().filter_map(|one| outline.named(one.name())));
    let is_global_helper = |one: &&Definition| {
        one.form == Form::Function
            && Function::named(one.name).is_none()
            && !outline.statements[one.statement].is_hidden
            && outline.path_of(one).is_empty()
    };
    let remark = |helper: &Definition| {
        let uses_it =
            |&at: &usize| outline.tokens[at].text == helper.name && !helper.tokens.contains(&at);
        let uses = Vec::from_iter((0..outline.tokens.len()).filter(uses_it));
        let has_all = |user: &&Definition| uses.iter().all(|at| user.tokens.contains(at));
        let only_user = outline.definitions.iter().find(has_all).map(|user| user.name.to_owned());
        Remark::new(helper.line, Note::GlobalHelper { name: helper.name.to_owned(), only_user })
    };
    let helpers = outline.reached_from(&six, &[]).into_iter().filter(is_global_helper);
    helpers.take(MOST_HELPERS).map(remark).collect()
}

fn untyped(outline: &Outline) -> Option<Remark> {
    let has_types = |own: &Definition| {
        outline.arguments(own.at).into_iter().flatten().any(|at| outline.tokens[at].text == ":")
    };
    let definitions =
        Function::ALL.into_iter().filter_map(|function| outline.named(function.name()));
    let bare =
        Vec::from_iter(definitions.filter(|own| own.form == Form::Function && !has_types(own)));
    let functions = bare.iter().filter_map(|own| Function::named(own.name));
    Some(Remark::new(bare.first()?.line, Note::Untyped(functions.collect())))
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
    let last = outline.text.lines().count().max(1);
    (!missing.is_empty()).then(|| Remark::new(last, Note::CasesMissing(missing)))
}
