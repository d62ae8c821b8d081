//! Rust. The student's files are compiled by `rustc` alone, as a crate with no dependencies.

mod build;
mod messages;
mod schemata;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::language::{Body, Facts, Head, Language, error_at};
use super::protocol::{Caller, Driver, Order, Pace, Transcript, answer};
use super::shape::{Arguments, ours, value, variables};
use crate::call::{Call, Function};
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::examine::mend::steps::body_after;
use crate::grade::examine::mend::{Budget, Layout, Tokens, Vocabulary};
use crate::grade::findings::{Output, Part};
use crate::grade::sandbox::{Confinement, Program};
use crate::grade::source::{
    self, Definition, Edit, Form, Joined, Kind, Outline, Token, on_one_line,
};
use crate::testing::evidence::pasteable;
use crate::testing::{Notation, Spelling};
use build::{Compiled, PROGRAM, Rustc, Unit, Units};
use messages::Refusal;

/// In the order in which they are tried on work that has no `Cargo.toml`. The first is the starter's.
const EDITIONS: [&str; 4] = ["2021", "2024", "2018", "2015"];
/// One program is asked again and again as a failing case is made smaller, so this many are kept.
const KEPT_BUILDS: usize = 4;

static FACTS: Facts = Facts {
    vocabulary: &VOCABULARY,
    arguments: Arguments::Bracketed,
    show: Output::Returns,
    runs_as_it_loads: false,
    mutable: &[],
    importing: &["use", "mod", "extern"],
    name: |function| if function == Function::Move { "r#move" } else { function.name() },
    spell,
    define,
    terminator: "",
    count_steps,
    remarks: |_| Vec::new(),
};

#[rustfmt::skip]
const LIBRARY: &[&str] = &[
    "true", "false", "Some", "None", "String", "Vec", "vec", "format", "iter", "len", "push", "contains", "clone",
    "collect", "i32", "usize", "bool", "self",
];

#[rustfmt::skip]
static VOCABULARY: Vocabulary = Vocabulary {
    language: source::Language::Rust,
    layout: Layout::Braces,
    budget: Budget { candidates: 600, proofs: 4, first_batch: 200 },
    families: &[
        &["<", "<=", "==", "!="], &[">", ">=", "==", "!="], &["<", ">"], &["<=", ">="], &["<", ">="], &["<=", ">"],
        &["-", "+", "*"], &["+=", "-=", "="], &["&&", "||"], &["true", "false"], &["..", "..="], &["any", "all"],
        &["min", "max"], &["break", "continue"], &["if", "while"], &["filter", "take_while"],
    ],
    ordered: &["-"],
    negations: &["-", "!"],
    not: "!",
    connectives: ["&&", "||"],
    minus: "-",
    is_curried: false,
    list_separator: ",",
    nothings: &["0", "Vec::new()", "false", "true", "None"],
    equality: ("==", "!="),
    joiners: &["+"],
    length: Some("?.len()"),
    push: Some("push"),
    choice: |test, yes, no| format!("if {test} {{ {yes} }} else {{ {no} }}"),
    guard: |test, statement| format!("if {test} {{ {statement}; }}"),
    ways_out: ("return 0", &["break", "continue"]),
    trap: "outflank_trap!()",
    punctuation: &[";", ")", "}", ",", "]", "(", "{", "&", "*"],
    foreign: &[("and", "&&"), ("or", "||"), ("not", "!"), ("=", "=="), ("elif", "else if"), ("let", "let mut"), ("move", "r#move")],
    is_of_session: |_| false,
    library: LIBRARY,
    is_variable: |name| {
        let is_type = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        name != "_" && !is_type && !LIBRARY.contains(&name)
    },
    slips: counted_from_one,
    typos: conversions,
    certain: |_| None,
};

/// One edition of Rust.
pub struct Rust<'a> {
    rustc: Rustc<'a>,
    builds: RefCell<Vec<(Units, Rc<Compiled>)>>,
}

impl<'a> Rust<'a> {
    /// The edition that the work's `Cargo.toml` has `named`, or else all of them.
    pub fn editions(
        named: Option<&'a str>,
        joined: &'a Joined,
        confinement: &'a Confinement,
    ) -> Result<Vec<Rust<'a>>> {
        let rustc = Program::require("rustc")?;
        let (version, end) = confinement
            .sandbox()?
            .run_tool(&Program { forks: true, ..rustc.with(["--version"]) })?;
        ensure!(end.is_success(), "{} says: {}", rustc.path.display(), end.errors().trim());
        let version = Vec::from_iter(version.split_whitespace().take(2)).join(" ");
        let rustc = Rustc { joined, confinement, program: rustc, version, edition: EDITIONS[0] };
        let one = |edition| Rust {
            rustc: Rustc { edition, ..rustc.clone() },
            builds: RefCell::default(),
        };
        Ok(named.map_or(EDITIONS.to_vec(), |named| vec![named]).into_iter().map(one).collect())
    }

    /// A build that has all that these orders need, and the unit of it that each order is about.
    fn built(&self, orders: &[Order]) -> Result<(Rc<Compiled>, Vec<Option<Unit>>)> {
        let mut builds = self.builds.borrow_mut();
        let (units, about) = Units::default().with(orders);
        for (known, build) in
            builds.iter().filter(|(known, _)| known.texts.first() == units.texts.first())
        {
            let (needed, about) = known.clone().with(orders);
            if needed == *known {
                return Ok((Rc::clone(build), about));
            }
        }
        let build = Rc::new(self.rustc.build(&units, &VOCABULARY)?);
        builds.insert(0, (units, Rc::clone(&build)));
        builds.truncate(KEPT_BUILDS);
        Ok((build, about))
    }

    /// The build gives a [`Refusal`], in JSON.
    fn error(&self, said: &str) -> Option<CompileError> {
        let Refusal { line, message, advice } = serde_json::from_str(said).ok()?;
        let error = error_at(self.rustc.joined, line, &message);
        Some(CompileError { may_be_dialect: message.contains("2024"), advice, ..error })
    }
}

impl Language for Rust<'_> {
    fn obey(&self, orders: &[Order], pace: Pace) -> Result<Transcript> {
        let (build, about) = self.built(orders)?;
        let is_run = orders.iter().any(Order::is_run);
        let code = &|n: usize| match about[n] {
            Some(Unit::Caller(number)) => number.to_string(),
            Some(unit @ Unit::Text(number)) => {
                build.refused.get(&unit).cloned().unwrap_or(format!("ok {number}"))
            }
            None => String::new(),
        };
        let error = &|said: &str| self.error(said);
        if !is_run || build.program.is_empty() {
            let texts = orders.iter().take_while(|order| !matches!(order, Order::Bind(_)));
            let answers =
                texts.enumerate().map(|(n, order)| answer(order, &code(n), error)).collect();
            return Ok(Transcript {
                version: self.rustc.version.clone(),
                answers,
                end: None,
                raised_at: None,
                launch: None,
            });
        }
        let files = vec![(PROGRAM.to_owned(), build.program.clone())];
        let program = Program { path: PROGRAM.into(), own: true, ..Program::default() };
        Driver { confinement: self.rustc.confinement, files, program, code, error }
            .obey(orders, pace)
    }

    fn facts(&self) -> Option<&'static Facts> {
        Some(&FACTS)
    }
}

fn spell(call: &Call, caller: &Caller) -> Spelling {
    let arguments = caller.shape.listed(|part| {
        let is_borrowed = matches!(part, Part::State | Part::Pieces);
        let value = value(call, part, |pieces| format!("vec![{}]", pieces.join(", ")));
        if is_borrowed { format!("&{value}") } else { value }
    });
    Spelling {
        notation: Notation::Source,
        code: pasteable(&format!("{}({arguments})", caller.name), "), ", "\n  "),
    }
}

/// The types in a function's head.
struct Signature {
    /// What stands between its name and its parameters, such as a lifetime.
    generics: String,
    parameters: Vec<String>,
    /// With its arrow.
    result: String,
}

impl Signature {
    fn of(outline: &Outline, own: &Definition) -> Option<Signature> {
        let tokens = &outline.tokens;
        let find =
            |text: &str, from: usize| (from..own.tokens.end).find(|&at| tokens[at].text == text);
        let between = |from: usize, to: usize| {
            on_one_line(outline.text.get(tokens[from].end()..tokens[to].start).unwrap_or_default())
        };
        let open = find("(", own.at).filter(|_| own.form == Form::Function)?;
        let list = outline.arguments(open - 1).into_iter().next()?;
        let type_of = |item: std::ops::Range<usize>| {
            Some(between(find(":", item.start).filter(|&at| at < item.end)?, item.end))
        };
        let parameters = outline.items(&list).into_iter().map(type_of).collect::<Option<_>>()?;
        Some(Signature {
            generics: between(own.at, open),
            parameters,
            result: between(list.end - 1, find("{", list.end)?),
        })
    }

    fn of_starter(head: &Head) -> Signature {
        const STATE: &str = "(i32, Vec<((i32, i32), i32)>)";
        let type_of = |part| match part {
            Part::State => format!("&{STATE}"),
            Part::Pieces => "&Vec<((i32, i32), i32)>".to_owned(),
            Part::Position | Part::Direction => "(i32, i32)".to_owned(),
            _ => "i32".to_owned(),
        };
        let result = ["bool", "i32", "bool", "i32", STATE, "String"][head.function as usize];
        let parameters = head.shape.arguments.concat().into_iter().map(type_of).collect();
        Signature { generics: String::new(), parameters, result: format!("-> {result}") }
    }
}

/// It has the types of the student's own, so that its callers still compile.
fn define(head: &Head, body: Body) -> String {
    const AT: &str = "let $at = |$p| $pieces.iter().find(|$q| $q.0 == $p).map_or(0, |$q| $q.1);";
    const INSIDE: &str = "(1..9).contains(&$x) && (1..9).contains(&$y)";
    let parts = head.shape.arguments.concat();
    let own = head.own.and_then(|(outline, own)| Signature::of(outline, own));
    let own =
        own.filter(|own| own.parameters.len() == parts.len() || matches!(body, Body::Unwritten));
    let Signature { generics, parameters, result } =
        own.unwrap_or_else(|| Signature::of_starter(head));
    let parameters = String::from_iter(
        parameters.iter().enumerate().map(|(n, kind)| format!("outflank_{n}: {kind}, ")),
    );
    let apart = String::from_iter(
        parts
            .iter()
            .enumerate()
            .map(|(n, &part)| format!("let {} = ${n}.clone(); ", variables(part))),
    );
    let body = ours(&match (body, head.function) {
        (Body::Right { .. }, Function::LegalPos) => format!("{apart}{INSIDE}"),
        (Body::Right { .. }, Function::Color) => format!("{apart}{AT} $at(($x, $y)) as _"),
        (Body::Right { outside_is_empty }, Function::EmptySquare) => {
            format!("{apart}{AT} ({outside_is_empty} || {INSIDE}) && $at(($x, $y)) == 0")
        }
        (Body::Right { .. }, Function::Flanks) => {
            let answer = match head.shape.output {
                Output::Squares => {
                    "(1..=$count).map(|$n| ($x + $n * $dx, $y + $n * $dy)).collect()"
                }
                _ => "$count as _",
            };
            format!(
                "{apart}{AT} let $seen = |$n: i32| $at(($x + $n * $dx, $y + $n * $dy)); \
                 let $count = (1..10).find(|&$n| $seen($n) != -$player).filter(|&$n| $seen($n) == $player).map_or(0, |$n| $n - 1); {answer}"
            )
        }
        (Body::Right { .. }, Function::Show) => "Default::default()".to_owned(),
        _ => "unimplemented!()".to_owned(),
    });
    format!("{}{generics}({parameters}) {result} {{ {body} }}", head.name)
}

/// A range that starts at 0, where the first step is the first square.
fn counted_from_one(code: Tokens) -> Vec<Edit> {
    let starts = (0..code.list.len()).filter(|&at| (code.at(at), code.at(at + 1)) == ("0", ".."));
    starts.map(|at| Edit::new(code.span(at..at + 2), "1..=", 1)).collect()
}

/// What `rustc` asks for most often: a copy, or another type of number or of text.
fn conversions(_: &Outline, code: Tokens, line: usize) -> Vec<Edit> {
    // A list that is changed in a loop over it can be copied for the loop.
    let loops = code.list.windows(2).filter(|two| (two[0].text, two[1].text) == (".", "iter"));
    let mut edits = Vec::from_iter(loops.map(|two| Edit::insert(two[0].start, ".clone()", 2)));
    let mut subscripts = Vec::new();
    for (at, token) in code.list.iter().enumerate().filter(|(_, token)| token.line == line) {
        let ends_value = token.kind != Kind::Symbol || matches!(token.text, ")" | "]");
        if ends_value
            && matches!(code.at(at + 1), ";" | "," | ")" | "]" | "}" | "{" | "==" | "else")
        {
            let suffixes = [".clone()", " as i32", " as usize", ".to_string()"];
            edits.extend(suffixes.map(|suffix| Edit::insert(token.end(), suffix, 1)));
        }
        if let Some(index) = code.closer(at).and_then(|end| code.on_a_line(at + 1..end))
            && token.text == "["
        {
            let is_plain = !index.contains(' ');
            let cast =
                if is_plain { format!("{index} as usize") } else { format!("({index}) as usize") };
            let start = code.bytes(at + 1).start;
            subscripts.push((start..start + index.len(), cast));
        }
    }
    edits.extend(subscripts.iter().map(|one| Edit::many(vec![one.clone()], 1)));
    edits.push(Edit::many(subscripts, 1));
    edits.into_iter().map(Edit::typo).collect()
}

/// A step is counted in each function and each loop, but for those that may be run by the compiler.
fn count_steps(tokens: &[Token]) -> Vec<(usize, &'static str)> {
    let (mut bodies, mut is_constant) = (Vec::new(), false);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |before| tokens[before].text);
        let has_body = match token.text {
            "fn" => {
                is_constant = before == "const";
                tokens.get(at + 1).is_some_and(|name| name.kind == Kind::Word)
            }
            "const" | "static" if token.column == 1 || before == "pub" => {
                is_constant = true;
                false
            }
            "for" => matches!(before, "{" | "}" | ";" | ":" | "=>"),
            other => matches!(other, "while" | "loop"),
        };
        if has_body && !is_constant {
            bodies.extend(body_after(tokens, source::Language::Rust.syntax(), at, &["{"], &[";"]));
        }
    }
    bodies.into_iter().map(|at| (at, " outflank_step!(); ")).collect()
}

#[test]
fn fuzz_students_files() {
    crate::fuzz::fuzz(&[include_bytes!("../../../../../docs/solutions/solution.rs")], |bytes| {
        super::language::read_in_every_way(&String::from_utf8_lossy(bytes), &FACTS);
    });
}

#[test]
fn a_variation_is_only_its_smallest_changed_phrase() {
    let text = "fn f(n: i32) -> i32 {\n    let m = n + 1;\n    if m > 2 { return 0; }\n    m\n}\nconst A: i32 = 1;";
    let outline = Outline::of(text, source::Language::Rust);
    let slots = schemata::slots(&outline, &VOCABULARY);
    let code = |old, new| {
        schemata::choice(text, &slots, &text.replace(old, new)).map(|choice| choice.code)
    };
    assert_eq!(code("n + 1", "n - 1").as_deref(), Some("n - 1"));
    assert_eq!(code("m > 2", "m >= 2").as_deref(), Some("m >= 2"));
    assert_eq!(code("if m", "while m").as_deref(), Some("while m > 2 { return 0; }"));
    assert_eq!(code("i32 = 1", "i32 = 2"), None);
}
