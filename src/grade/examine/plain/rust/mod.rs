//! Rust. The student's file is compiled by `rustc` alone, as the root of a crate with no dependencies.

use std::collections::BTreeSet;

use anyhow::Result;

use super::language::{BuildError, Language, located};
use super::outline::{Definition, Outline, Syntax};
use crate::call::Function;
use crate::grade::examine::mend::{Edit, Vocabulary};
use crate::grade::sandbox::{Program, Sandbox};
use crate::grade::source::Work;
use crate::printable::excerpt;

pub struct Rust;

const FILE: &str = "outflank_student.rs";
const PAIR: &str = "(i32, i32)";
const STATE: &str = "(i32, Vec<((i32, i32), i32)>)";

/// In the order in which they are tried on a file that has no `Cargo.toml`. The first is the starter's.
const EDITIONS: [&str; 4] = ["2021", "2024", "2018", "2015"];
/// The code that `rustc` gives to the use of a feature that it does not have yet.
const UNSTABLE: &str = "error[E0658]";

#[rustfmt::skip]
static SYNTAX: Syntax = Syntax {
    lexer: crate::grade::source::Language::Rust,
    starts_statement: |before, token, depth| {
        let ended = before.is_some_and(|before| matches!(before.text, "}" | ";" | "]")) && token.text != ";";
        let is_item = ["fn", "pub", "use", "mod", "type", "const", "static", "struct", "enum", "impl", "#"].contains(&token.text);
        is_item && ((depth <= 0 && ended) || (token.column == 1 && matches!(token.text, "fn" | "pub") && before.is_some_and(|before| before.text != "pub")))
    },
    before_name: &["pub", "(", "crate", ")", "const", "static", "fn"],
    defining: &["fn", "const", "static"],
    importing: &["use", "mod", "extern"],
    vocabulary: Vocabulary {
        keywords: &["as", "break", "const", "continue", "else", "fn", "for", "if", "in", "let", "loop", "match", "mut", "pub", "return", "type", "while"],
        families: &[],
        ordered: &[],
        negations: &[],
        minus: "-",
        punctuation: &[";", ")", "}", ",", "]", "(", "{"],
        foreign: &[("and", "&&"), ("or", "||"), ("not", "!"), ("=", "=="), ("elif", "else if"), ("let", "let mut"), ("move", "r#move")],
        library: &["true", "false", "Some", "None", "String", "Vec", "iter", "len", "push", "contains", "clone"],
        is_variable: |name| name != "_",
        is_called_before: |next| next.text == "(",
    },
};

/// Whether a definition borrows its state, as the starter's do.
fn borrows(own: Option<&Definition>) -> bool {
    own.is_none_or(|own| own.header("{").contains(&"&"))
}

impl Rust {
    /// One line that lets the driver call a function, whatever type of integer it gives.
    fn joint(&self, function: Function, outline: &Outline) -> String {
        let name = self.name(function);
        let state = if borrows(outline.named(name)) { "&s" } else { "s" };
        let reply = match function {
            Function::LegalPos => format!("truth({name}(p))"),
            Function::Color => format!("number({name}(p, {state}) as i64)"),
            Function::EmptySquare => format!("truth({name}(p, {state}))"),
            Function::Flanks => format!("number({name}(p, {state}, d) as i64)"),
            Function::Move => format!("state({name}(p, {state}))"),
            Function::Show => format!("text(&{name}({state}))"),
        };
        format!(
            "\nfn outflank_{function}(p: {PAIR}, s: {STATE}, d: {PAIR}) -> String {{ outflank_driver::{reply} }}"
        )
    }
}

/// Where an item can go before all others: after the attributes of the whole file.
fn top(outline: &Outline) -> usize {
    let is_files = |one: &&Definition| {
        one.tokens.get(1).is_some_and(|token| token.text == "!") && one.tokens[0].text == "#"
    };
    let first = outline.definitions.iter().find(|one| !is_files(one));
    first.map_or(outline.text.len(), |first| first.bytes().start)
}

/// What `rustc` says, if it refuses the file in the sandbox.
fn compile(tool: &Program, edition: &str, sandbox: &Sandbox) -> Result<Option<String>> {
    let options = "--cap-lints allow --error-format short -C codegen-units=1 -C strip=debuginfo";
    let arguments =
        options.split(' ').chain(["--edition", edition, "-o", "outflank_student", FILE]);
    let (_, end) =
        sandbox.run_tool(&Program { forks: true, patient: true, ..tool.with(arguments) })?;
    Ok((!end.is_success()).then(|| end.errors()))
}

/// If no edition accepts the file, some errors may be only the fault of a wrong edition. So a later
/// edition's errors are preferred when the earlier one has all of them too.
fn compile_in_any_edition(tool: &Program, sandbox: &Sandbox) -> Result<Option<String>> {
    let mut fewest: Option<String> = None;
    for edition in EDITIONS {
        let Some(errors) = compile(tool, edition, sandbox)? else { return Ok(None) };
        let found = in_own_file(&errors);
        let is_better =
            |fewest: &String| !found.is_empty() && found.is_subset(&in_own_file(fewest));
        if fewest.as_ref().is_none_or(is_better) {
            fewest = Some(errors);
        }
    }
    Ok(fewest)
}

/// The messages about the student's main file, each after its line's number.
fn in_own_file(errors: &str) -> BTreeSet<(usize, &str)> {
    let line_of = |message: &str| message.strip_prefix(FILE)?.split(':').nth(1)?.parse().ok();
    errors.lines().filter_map(|message| Some((line_of(message)?, message))).collect()
}

impl Language for Rust {
    fn tool(&self) -> &'static str {
        "rustc"
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn name(&self, function: Function) -> &'static str {
        if function == Function::Move { "r#move" } else { function.name() }
    }

    fn build(
        &self,
        tool: &Program,
        work: &Work,
        text: &str,
        sandbox: &Sandbox,
    ) -> Result<Result<Program, BuildError>> {
        let outline = Outline::of(text, &SYNTAX);
        let own_main = outline
            .named("main")
            .and_then(|main| main.tokens.iter().find(|token| token.text == "main"));
        let mut changes =
            vec![(top(&outline)..top(&outline), "#[macro_use] mod outflank_driver; ".to_owned())];
        changes.extend(own_main.map(|main| (main.start..main.end(), "students_main".to_owned())));
        let joints =
            String::from_iter(Function::ALL.map(|function| self.joint(function, &outline)));
        let names = Function::ALL.map(|function| format!("outflank_{function}")).join(", ");
        let main = format!("\nfn main() {{ outflank_driver::serve([{names}]) }}\n");
        sandbox.write(FILE, Edit::many(changes, 0).apply(text) + &joints + &main)?;
        sandbox.write("outflank_driver.rs", include_str!("driver.rs"))?;

        let errors = match work.edition.as_deref() {
            Some(edition) => compile(tool, edition, sandbox)?,
            None => compile_in_any_edition(tool, sandbox)?,
        };
        let Some(errors) = errors else {
            let path = sandbox.path("outflank_student");
            return Ok(Ok(Program { path, own: true, ..Program::default() }));
        };
        let in_words = |message: &str| message.replacen(&format!("{FILE}:"), "line ", 1);
        if let Some(unstable) = errors.lines().find(|message| message.contains(UNSTABLE)) {
            let why = format!("it needs a newer Rust than the grader has: {}", in_words(unstable));
            return Ok(Err(BuildError::Elsewhere(why)));
        }
        Ok(Err(match in_own_file(&errors).first() {
            Some(&(line, message)) => located(Some(line), in_words(message), text),
            None => BuildError::Elsewhere(format!("rustc says: {}", excerpt(errors.trim(), 600))),
        }))
    }

    fn definition(&self, function: Function, own: Option<&Definition>, body: &str) -> String {
        let header = own.map(|own| own.header("{")).unwrap_or_default();
        let integer = header
            .last()
            .copied()
            .filter(|name| ["usize", "u8", "u32", "u64", "i8", "i64", "isize"].contains(name))
            .unwrap_or("i32");
        let state = format!("s: {}{STATE}", if borrows(own) { "&" } else { "" });
        let signature = match function {
            Function::LegalPos => format!("(p: {PAIR}) -> bool"),
            Function::Color => format!("(p: {PAIR}, {state}) -> {integer}"),
            Function::EmptySquare => format!("(p: {PAIR}, {state}) -> bool"),
            Function::Flanks => format!("(p: {PAIR}, {state}, d: {PAIR}) -> {integer}"),
            Function::Move => format!("(p: {PAIR}, {state}) -> {STATE}"),
            Function::Show => format!("({state}) -> String"),
        };
        format!("pub fn {}{signature} {{ {body} }}", self.name(function))
    }

    fn empty_body(&self, _: Function) -> &'static str {
        "unimplemented!()"
    }

    fn right_body(&self, function: Function, outside_is_empty: bool) -> Option<String> {
        let at = "let at = |p| s.1.iter().find(|q| q.0 == p).map_or(0, |q| q.1);";
        let inside = "(1..9).contains(&p.0) && (1..9).contains(&p.1)";
        Some(match function {
            Function::LegalPos => inside.to_owned(),
            Function::Color => format!("{at} at(p) as _"),
            Function::EmptySquare => format!("{at} ({outside_is_empty} || {inside}) && at(p) == 0"),
            Function::Flanks => format!(
                "{at} let seen = |n: i32| at((p.0 + n * d.0, p.1 + n * d.1)); \
                 (1..10).find(|&n| seen(n) != -s.0).filter(|&n| seen(n) == s.0).map_or(0, |n| n - 1) as _"
            ),
            Function::Move | Function::Show => return None,
        })
    }

    fn with_added(&self, text: &str, definition: &str) -> String {
        format!("{text}\n{definition}")
    }

    fn state(&self, player: i32, pieces: &[String]) -> String {
        format!("&({player}, vec![{}])", pieces.join(", "))
    }

    fn typo_budget(&self) -> usize {
        25
    }
}
