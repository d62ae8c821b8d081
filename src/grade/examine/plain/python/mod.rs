//! Python. It runs without `site-packages`, so only the standard library can be imported.

use std::collections::BTreeSet;

use anyhow::Result;

use super::language::{BuildError, Language};
use super::outline::{Definition, Outline, Syntax};
use crate::call::Function;
use crate::grade::examine::mend::{Change, Edit, Vocabulary};
use crate::grade::sandbox::{Program, Sandbox};
use crate::grade::source::Work;
use crate::printable::excerpt;
use crate::script::token::Token;

pub struct Python;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "and", "as", "break", "class", "continue", "def", "elif", "else", "except", "finally", "for",
    "from", "if", "import", "in", "is", "lambda", "not", "or", "pass", "raise", "return", "try",
    "while", "with", "yield",
];

#[rustfmt::skip]
const LIBRARY: &[&str] = &[
    "True", "False", "None", "abs", "all", "any", "append", "bool", "dict", "enumerate", "get", "int",
    "join", "len", "list", "max", "min", "next", "print", "range", "reversed", "set", "sorted", "str",
    "sum", "tuple", "zip", "Position", "Piece", "State", "Direction",
];

#[rustfmt::skip]
static SYNTAX: Syntax = Syntax {
    lexer: crate::grade::source::Language::Python,
    starts_statement: |before, token, depth| {
        let goes_on = ["else", "elif", "except", "finally"].contains(&token.text);
        let is_continued = before.is_some_and(|before| before.text == "\\");
        token.column == 1 && (token.text == "def" || (depth <= 0 && !goes_on && !is_continued))
    },
    before_name: &["def", "class"],
    defining: &["def", "class"],
    importing: &["import", "from"],
    vocabulary: Vocabulary {
        keywords: KEYWORDS,
        families: &[
            &["<", "<=", "==", "!="], &[">", ">=", "==", "!="], &["<", ">"], &["<=", ">="], &["-", "+", "*"],
            &["+=", "-=", "="], &["and", "or"], &["True", "False"], &["any", "all"], &["min", "max"],
            &["break", "continue"], &["if", "while"], &["\"*\"", "\"O\"", "\".\"", "\"X\""], &["\"0\"", "\"O\""],
            &["'*'", "'O'", "'.'", "'X'"], &["'0'", "'O'"],
        ],
        ordered: &["-"],
        negations: &["-", "not", "abs", "reversed"],
        minus: "-",
        punctuation: &[":", ")", "(", "]", "[", ","],
        foreign: &[("&&", "and"), ("||", "or"), ("!", "not"), ("=", "=="), ("elsif", "elif"), ("elseif", "elif")],
        library: LIBRARY,
        is_variable: |name| name != "_" && !LIBRARY.contains(&name),
        is_called_before: |next| next.text == "(",
    },
};

impl Language for Python {
    fn tool(&self) -> &'static str {
        "python3"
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
        sandbox.write("outflank_student.py", text)?;
        sandbox.write("outflank_driver.py", include_str!("driver.py"))?;
        let mut program = tool.with(["-S", "-B", "-X", "utf8", "outflank_driver.py"]);
        program.environment = vec![("PYTHONHASHSEED", "0".into())];
        let (said, end) = sandbox.run_tool(&program.with(["load"]))?;
        let words = said
            .rsplit_once("@outflank ")
            .map(|(_, line)| Vec::from_iter(line.trim().splitn(3, ' ')));
        Ok(match words.as_deref() {
            Some(["loaded"]) => Ok(program),
            Some(["missing", name]) if let Some(function) = Function::named(name) => {
                Err(BuildError::Uncallable {
                    function,
                    message: format!("`{name}` is not a function"),
                })
            }
            Some(["error", line, message]) if let Ok(line) = line.parse() => {
                Err(BuildError::At { line, message: format!("line {line}: {message}") })
            }
            Some(["newer", why @ ..]) => Err(BuildError::Elsewhere(why.join(" "))),
            _ => Err(BuildError::Elsewhere(format!(
                "while it is loaded, it {end} {}",
                excerpt(end.errors().trim(), 600)
            ))),
        })
    }

    fn definition(&self, function: Function, _: Option<&Definition>, body: &str) -> String {
        let arguments = match function {
            Function::LegalPos => "p",
            Function::Flanks => "p, s, d",
            Function::Show => "s",
            _ => "p, s",
        };
        format!("def {function}({arguments}): {body}")
    }

    fn empty_body(&self, _: Function) -> &'static str {
        "raise NotImplementedError"
    }

    fn right_body(&self, function: Function, outside_is_empty: bool) -> Option<String> {
        let at = |square: &str| format!("sum(c for q, c in s[1] if tuple(q) == {square})");
        let inside = "0 < p[0] < 9 and 0 < p[1] < 9";
        let value = match function {
            Function::LegalPos => inside.to_owned(),
            Function::Color => at("tuple(p)"),
            Function::EmptySquare if outside_is_empty => at("tuple(p)") + " == 0",
            Function::EmptySquare => format!("{inside} and {} == 0", at("tuple(p)")),
            Function::Flanks => format!(
                "next(n - 1 if k == s[0] else 0 for n in range(1, 10) for k in [{}] if k != -s[0])",
                at("(p[0] + n * d[0], p[1] + n * d[1])")
            ),
            Function::Move | Function::Show => return None,
        };
        Some(format!("return {value}"))
    }

    /// Names are looked up when they are used, so the end will do, and no line moves.
    fn with_added(&self, text: &str, definition: &str) -> String {
        format!("{text}\n{definition}")
    }

    fn state(&self, player: i32, pieces: &[String]) -> String {
        format!("({player}, [{}])", pieces.join(", "))
    }

    /// Lines up this line, or the one above it, with one of its neighbours.
    fn indentations(&self, text: &str, line: usize) -> Vec<Edit> {
        let mut starts = Outline::of(text, &SYNTAX).all_tokens();
        starts.dedup_by_key(|token| token.line);
        let here = starts.partition_point(|token| token.line < line);
        let margin = |token: &Token| token.start + 1 - token.column..token.start;
        let near = &starts[here.saturating_sub(3)..starts.len().min(here + 3)];
        let margins = BTreeSet::from_iter(near.iter().map(|token| &text[margin(token)]));
        let mut edits = Vec::new();
        for token in starts[here.saturating_sub(1)..starts.len().min(here + 1)].iter().rev() {
            let blanks = margins.iter().filter(|blank| blank.trim().is_empty());
            let others = blanks.filter(|&&blank| blank != &text[margin(token)]);
            edits.extend(others.map(|&blank| {
                Edit::new(margin(token), blank, 3).typo().doing(Change::Indent(blank.len()))
            }));
        }
        edits
    }

    fn typo_budget(&self) -> usize {
        120
    }

    fn has_lab(&self) -> bool {
        true
    }
}
