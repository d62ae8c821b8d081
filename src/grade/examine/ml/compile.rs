//! Compiles ML without running it, so that no test case can raise, loop or wait for input.

use anyhow::Result;

use super::interpreter::Runner;
use super::outline::Outline;
use super::plan::{CompileError, Plan};
use super::shape::{Names, Shape};
use super::uses::names_in;
use crate::call::Function;
use crate::grade::examine::mend::Edit;
use crate::testing::StandIns;

/// An edit that takes these declarations out.
pub fn without(outline: &Outline, declarations: impl IntoIterator<Item = usize>) -> Edit {
    Edit::many(declarations.into_iter().map(|n| (outline.bytes(n), String::new())).collect(), 0)
}

/// How many top-level declarations there are up to the last one that a functor cannot hold.
pub fn modules_end(outline: &Outline) -> usize {
    let is_module = |tokens: &std::ops::Range<usize>| {
        matches!(outline.tokens[tokens.start].text, "signature" | "functor")
    };
    outline.top_level.iter().rposition(is_module).map_or(0, |last| last + 1)
}

/// The byte at which the first `count` top-level declarations end.
pub fn end_of(outline: &Outline, count: usize) -> usize {
    count.checked_sub(1).map_or(0, |last| outline.span(&outline.top_level[last]).end)
}

/// The file from top-level declaration `from` on as the body of a functor, which
/// is compiled but not run. Its lines keep their numbers.
pub fn as_functor(outline: &Outline, from: usize, names: &Names) -> String {
    // A bare expression may stand only at the top level.
    let expressions =
        (0..outline.declarations.len()).filter(|&n| outline.declarations[n].is_expression);
    let starts = expressions.map(|n| outline.bytes(n).start);
    let edit = Edit::many(starts.map(|at| (at..at, "val it = ".to_owned())).collect(), 0);
    let start = end_of(outline, from);
    let above = "\n".repeat(outline.source[..start].matches('\n').count());
    let body = edit.apply_within(outline.source, start..outline.source.len());
    format!("{above}functor {}'compile () = struct {body}\nend;", names.driver())
}

/// The shape that the student would have given a missing function: curried, if theirs all are.
pub fn usual_shape(outline: &Outline, function: Function) -> Shape {
    let several = [Function::Color, Function::EmptySquare, Function::Flanks, Function::Move];
    let counts = Vec::from_iter(
        several.iter().filter_map(|&f| Some(outline.arguments(outline.definition(f)?).len())),
    );
    let curried =
        several.contains(&function) && !counts.is_empty() && counts.iter().all(|&count| count > 1);
    Shape::free(function).swap_remove(usize::from(curried))
}

/// The functions that the file uses and never defines.
pub fn missing(outline: &Outline) -> Vec<Function> {
    let undefined =
        Function::ALL.into_iter().filter(|&function| outline.definition(function).is_none());
    undefined
        .filter(|function| names_in(&outline.tokens).any(|name| name == function.name()))
        .collect()
}

/// A placeholder for each missing function, so that its absence is not a compile error as well.
pub fn placeholders(outline: &Outline) -> String {
    let one =
        |function| format!("fun {};", usual_shape(outline, function).placeholder(function, true));
    missing(outline).into_iter().map(one).collect()
}

/// The error that Poly/ML does not report: it takes the rest of the file for the comment.
pub fn unclosed_comment(outline: &Outline) -> Option<CompileError> {
    let message = "this comment is never closed".to_owned();
    outline.unclosed_comment().map(|token| CompileError { line: token.line, message })
}

/// The file up to the end of one of its declarations, as code that compiles it without running it.
pub fn up_to(outline: &Outline, last: usize, names: &Names) -> String {
    // A signature may demand the rest of a structure.
    let top = outline.declarations[last].top;
    let keeps_structure = outline.has("sig");
    let later = (last + 1..outline.declarations.len())
        .filter(|&n| !keeps_structure || outline.declarations[n].top > top);
    let text = without(outline, later).apply_within(outline.source, 0..end_of(outline, top + 1));
    let shorter = Outline::of(&text);
    let modules = modules_end(&shorter);
    let functor = as_functor(&shorter, modules, names);
    format!(
        "{}{};{}",
        placeholders(outline),
        &text[..end_of(&shorter, modules)],
        functor.trim_start_matches('\n')
    )
}

/// Which of these pieces of code compile. They are all tried in one process.
pub fn which_compile(runner: Runner, codes: &[String]) -> Result<Vec<bool>> {
    let mut plan = Plan::default();
    for code in codes {
        plan.load(code);
    }
    let transcript = runner.run(&plan, &StandIns::default())?;
    Ok((0..codes.len()).map(|n| transcript.succeeded(n)).collect())
}
