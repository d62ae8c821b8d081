//! OCaml, compiled to bytecode with the standard library alone.

use anyhow::Result;

use super::language::{BuildError, Language, located};
use super::outline::{Definition, Outline, Syntax};
use crate::call::Function;
use crate::grade::examine::mend::{Edit, Vocabulary};
use crate::grade::sandbox::{End, Program, Sandbox};
use crate::grade::source::Work;
use crate::printable::excerpt;

pub struct OCaml;

#[rustfmt::skip]
static SYNTAX: Syntax = Syntax {
    lexer: crate::grade::source::Language::OCaml,
    starts_statement: |before, token, _| {
        let before = before.map_or("", |before| before.text);
        let is_item = ["let", "type", "open", "module", "exception"].contains(&token.text);
        before == ";;" || (is_item && token.column == 1 && !["in", "=", "->", "struct"].contains(&before))
    },
    before_name: &["let", "rec"],
    defining: &["let"],
    importing: &["open", "#"],
    vocabulary: Vocabulary {
        keywords: &["and", "as", "begin", "else", "end", "fun", "function", "if", "in", "let", "match", "of", "rec", "then", "type", "when", "with"],
        families: &[],
        ordered: &[],
        negations: &[],
        minus: "-",
        punctuation: &["in", ")", "]", "then", "with", "->", "rec", ";", ";;", "("],
        foreign: &[("andalso", "&&"), ("orelse", "||"), ("=>", "->"), ("elif", "else if"), ("~", "-"), ("let", "let rec")],
        library: &["true", "false", "Some", "None", "List", "String", "not", "fst", "snd", "map", "concat"],
        is_variable: |name| name != "_",
        is_called_before: |next| next.text == "(",
    },
};

/// The arguments as this definition takes them: curried as in the starter, or in one tuple as in ML.
fn arguments(function: Function, own: Option<&Definition>) -> String {
    let names: &[&str] = match function {
        Function::LegalPos => &["p"],
        Function::Flanks => &["p", "s", "d"],
        Function::Show => &["s"],
        _ => &["p", "s"],
    };
    let (mut depth, mut count) = (0, 0);
    for text in own.map(|own| own.header("=")).unwrap_or_default() {
        if depth == 0 && text == ":" {
            break;
        }
        count += usize::from(depth == 0);
        depth += i32::from(text == "(") - i32::from(text == ")");
    }
    let takes_more = own.is_some_and(|own| {
        own.tokens.windows(2).any(|pair| {
            pair[0].text == "="
                && matches!(pair[1].text, "fun" | "function")
                && pair[0].line == own.line()
        })
    });
    if count == 1 && !takes_more { format!("({})", names.join(", ")) } else { names.join(" ") }
}

/// What reads the keyboard. A statement that does is a part of the student's own game or tests.
const READERS: [&str; 4] = ["read_line", "read_int", "stdin", "Scanf"];

/// The text without the student's own tests, which might raise or loop before any call is made.
fn without_tests(outline: &Outline) -> String {
    let mut tested = [&Function::ALL.map(Function::name)[..], &READERS].concat();
    let given = tested.len();
    let mut changes = Vec::new();
    for definition in &outline.definitions {
        let is_type = ["type", "open", "module", "exception"].contains(&definition.tokens[0].text);
        let has_arguments = !definition.name.is_empty()
            && definition.header("=").first().is_some_and(|first| *first != ":");
        let is_function = has_arguments
            || definition
                .tokens
                .windows(2)
                .any(|pair| pair[0].text == "=" && pair[1].text.starts_with("fun"));
        let is_asked = Function::named(definition.name).is_some();
        // A function that uses a test's value goes with it.
        let uses = |names: &[&str]| names.iter().any(|name| definition.mentions(name));
        if !is_type && !is_asked && ((!is_function && uses(&tested)) || uses(&tested[given..])) {
            tested.extend(Some(definition.name).filter(|name| !matches!(*name, "" | "_")));
            changes.push((definition.bytes(), String::new()));
        }
    }
    Edit::many(changes, 0).apply(outline.text)
}

impl Language for OCaml {
    fn tool(&self) -> &'static str {
        "ocamlc"
    }

    fn version_flag(&self) -> &'static str {
        "-v"
    }

    fn syntax(&self) -> &'static Syntax {
        &SYNTAX
    }

    fn build(
        &self,
        tool: &Program,
        _: &Work,
        text: &str,
        sandbox: &Sandbox,
    ) -> Result<Result<Program, BuildError>> {
        let outline = Outline::of(text, &SYNTAX);
        let joint = |function: Function| {
            let reply = ["truth", "number", "truth", "number", "state", "text"][function as usize];
            let call =
                format!("{function} {}", arguments(function, outline.named(function.name())));
            format!(
                "\n;; let outflank_{function} (p : int * int) (s : Outflank_driver.board) (d : int * int) = Outflank_driver.{reply} ({call})"
            )
        };
        let names = Function::ALL.map(|function| format!("outflank_{function}")).join("; ");
        let main = format!("\nlet () = Outflank_driver.serve [| {names} |]\n");
        let ending = String::from_iter(Function::ALL.map(joint)) + &main;
        sandbox.write("outflank_driver.ml", include_str!("driver.ml"))?;

        let compiler = Program { forks: true, patient: true, ..tool.clone() };
        let driver = sandbox.run_tool(&compiler.with(["-c", "outflank_driver.ml"]))?.1;
        anyhow::ensure!(
            driver.is_success(),
            "ocamlc {driver}: {}",
            excerpt(driver.errors().trim(), 300)
        );
        let options = "-w -a -color never -o outflank_student -open Outflank_driver.Printing outflank_driver.cmo";
        let compile = |name: &str, own: &str| -> Result<End> {
            sandbox.write(name, format!("{own}{ending}"))?;
            Ok(sandbox.run(&compiler.with(options.split(' ').chain([name])))?.1)
        };
        let trimmed = without_tests(&outline);
        let mut end = compile("outflank_trimmed.ml", &trimmed)?;
        // Tests are told by the names in them, so something needed may have been taken for one.
        if !end.is_success() && trimmed != text {
            end = compile("outflank_student.ml", text)?;
        }
        if end.is_success() {
            let runner =
                Program { path: tool.path.with_file_name("ocamlrun"), ..Program::default() };
            let program = runner.with(["outflank_student"]);
            // Code at the top level runs before any call, so a fault there is no function's.
            let loading = sandbox.run(&program)?.1;
            if !loading.is_success() {
                let said = excerpt(loading.errors().trim(), 300);
                return Ok(Err(BuildError::Elsewhere(format!(
                    "while it is loaded, it {loading} {said}"
                ))));
            }
            return Ok(Ok(program));
        }
        // It starts `File "outflank_student.ml", line 12, characters 4-9:`.
        let errors = end.errors();
        let place =
            errors.split_once(".ml\", line").map(|(_, rest)| rest.trim_start_matches(['s', ' ']));
        let line =
            place.and_then(|place| place.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
        let said = errors.split_once("\nError: ").map_or(errors.as_str(), |(_, said)| said);
        let at = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Ok(Err(located(line, at + said.trim(), text)))
    }

    fn definition(&self, function: Function, own: Option<&Definition>, body: &str) -> String {
        format!("let {function} {} = {body};;", arguments(function, own))
    }

    /// It does not raise, since a value at the top level may call it while the file loads.
    fn empty_body(&self, function: Function) -> &'static str {
        match function {
            Function::LegalPos | Function::EmptySquare => "false",
            Function::Color | Function::Flanks => "0",
            Function::Move => "s",
            Function::Show => "\"\"",
        }
    }

    fn right_body(&self, function: Function, outside_is_empty: bool) -> Option<String> {
        let at = "let at p = try List.assoc p (snd s) with Not_found -> 0 in";
        let inside = "fst p > 0 && fst p < 9 && snd p > 0 && snd p < 9";
        Some(match function {
            Function::LegalPos => inside.to_owned(),
            Function::Color => format!("{at} at p"),
            Function::EmptySquare => format!("{at} ({outside_is_empty} || {inside}) && at p = 0"),
            Function::Flanks => format!(
                "{at} let rec go n = let c = at (fst p + n * fst d, snd p + n * snd d) in \
                 if c = - (fst s) && n < 9 then go (n + 1) else if c = fst s then n - 1 else 0 in go 1"
            ),
            Function::Move | Function::Show => return None,
        })
    }

    /// A name must be defined above its uses. It goes on the first line, so that no line moves.
    fn with_added(&self, text: &str, definition: &str) -> String {
        format!("{definition} {text}")
    }

    fn state(&self, player: i32, pieces: &[String]) -> String {
        format!("({player}, [{}])", pieces.join("; "))
    }

    fn call(&self, function: Function, arguments: &[String]) -> String {
        format!("{function} {};;", arguments.join(" "))
    }

    fn typo_budget(&self) -> usize {
        60
    }
}
