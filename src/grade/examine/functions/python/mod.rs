//! Python. It runs without `site-packages`, so only the standard library can be imported.

use std::collections::BTreeSet;

use anyhow::Result;

use super::language::{Body, Facts, Head, Language, error_at};
use super::protocol::{Caller, Driver, Order, Pace, Transcript};
use super::shape::{Arguments, VARIABLES, ours, value, variables};
use crate::call::{Call, Function};
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::examine::mend::{Budget, Layout, Tokens, Vocabulary};
use crate::grade::findings::Output;
use crate::grade::sandbox::{Confinement, Program};
use crate::grade::source::{self, Change, Edit, Form, Joined, NEW_LINE, Outline, Token};
use crate::testing::evidence::pasteable;
use crate::testing::{Notation, Spelling};

static FACTS: Facts = Facts {
    vocabulary: &VOCABULARY,
    arguments: Arguments::Bracketed,
    show: Output::Returns,
    runs_as_it_loads: true,
    mutable: &[],
    importing: &["import", "from"],
    name: Function::name,
    spell,
    define,
    terminator: "",
    // The driver does it, as it compiles.
    count_steps: |_| Vec::new(),
    remarks: |_| Vec::new(),
};

#[rustfmt::skip]
const LIBRARY: &[&str] = &[
    "True", "False", "None", "abs", "all", "any", "append", "bool", "dict", "enumerate", "get", "int",
    "join", "len", "list", "max", "min", "next", "print", "range", "reversed", "set", "sorted", "str",
    "sum", "tuple", "zip", "Position", "Piece", "State", "Direction",
];

#[rustfmt::skip]
static VOCABULARY: Vocabulary = Vocabulary {
    language: source::Language::Python,
    layout: Layout::Indentation,
    budget: Budget { candidates: 1000, proofs: 4, first_batch: 70 },
    families: &[
        &["<", "<=", "==", "!="], &[">", ">=", "==", "!="], &["<", ">"], &["<=", ">="], &["<", ">="], &["<=", ">"],
        &["-", "+", "*"], &["+=", "-=", "="], &["and", "or"], &["True", "False"], &["any", "all"], &["min", "max"],
        &["break", "continue"], &["if", "while"], &["append", "extend"], &["filter", "takewhile"],
    ],
    ordered: &["-"],
    negations: &["-", "not", "abs", "reversed"],
    not: "not ",
    connectives: ["and", "or"],
    minus: "-",
    is_curried: false,
    list_separator: ",",
    nothings: &["0", "[]", "False", "True"],
    equality: ("==", "!="),
    joiners: &["+"],
    length: Some("len(?)"),
    push: Some("append"),
    choice: |test, yes, no| format!("{yes} if {test} else {no}"),
    guard: |test, statement| format!("if {test}: {statement}"),
    ways_out: ("return 0", &["break", "continue"]),
    trap: "outflank_unwritten()",
    punctuation: &[":", ")", "(", "]", "[", ","],
    foreign: &[("&&", "and"), ("||", "or"), ("!", "not"), ("=", "=="), ("elsif", "elif"), ("elseif", "elif"), ("else if", "elif")],
    is_of_session: |line| line.starts_with(">>> "),
    library: LIBRARY,
    is_variable: |name| name != "_" && !LIBRARY.contains(&name),
    slips: |code| [shared_lists(code), counted_from_one(code)].concat(),
    typos: |outline, code, line| [imports(outline, code), indentations(outline, line)].concat(),
    certain: |_| None,
};

pub struct Python<'a> {
    pub joined: &'a Joined,
    pub confinement: &'a Confinement,
}

impl Python<'_> {
    /// The driver is given the name and the text of each file, or the parts of a caller, between NULs.
    fn code(&self, order: &Order) -> String {
        let parts = match order {
            Order::Compile(text) | Order::Load(text) | Order::Vary(text) => {
                let files = self.joined.split(&self.with_added_breaks(text).replace('\0', "\u{1}"));
                files.into_iter().flat_map(|file| [file.name, file.text]).collect()
            }
            Order::Bind(Caller { name, file, shape, encoder, .. }) => {
                let arguments =
                    format!("lambda {}: [{}]", ours(VARIABLES), shape.listed(variables));
                vec![
                    file.clone().unwrap_or_default(),
                    name.clone(),
                    (*encoder).to_owned(),
                    arguments,
                ]
            }
            Order::Call(_) | Order::Play => Vec::new(),
        };
        parts.join("\0")
    }

    /// To Python a line break matters, so those that edits have added are marked for the driver. A form
    /// feed of the student's own is left as it is.
    fn with_added_breaks(&self, text: &str) -> String {
        let mut originals = self.joined.text.split('\n');
        let line = |line: &str| match originals.next() {
            Some(original) if original.contains(NEW_LINE) => line.to_owned(),
            _ => line.replace(NEW_LINE, "\u{fdd0}"),
        };
        Vec::from_iter(text.split('\n').map(line)).join("\n")
    }

    /// The driver gives the file, the line and the message.
    fn error(&self, said: &str) -> Option<CompileError> {
        let [file, line, message] = Vec::from_iter(said.splitn(3, '\n'))[..] else { return None };
        Some(error_at(
            self.joined,
            self.joined.joined_line(Some(file), line.parse().ok()?)?,
            message,
        ))
    }
}

impl Language for Python<'_> {
    fn obey(&self, orders: &[Order], pace: Pace) -> Result<Transcript> {
        // Python finds each module in its own way. The driver then puts the right text in its place.
        let own = self.joined.split(&self.joined.text).into_iter();
        let mut files = Vec::from_iter(own.map(|file| (file.name, Vec::new())));
        files.extend([
            (".outflank/driver.py".to_owned(), include_str!("driver.py").into()),
            (".outflank/outflank_check.py".to_owned(), include_str!("outflank_check.py").into()),
        ]);
        let mut program =
            Program::require("python3")?.with(["-S", "-B", "-X", "utf8", ".outflank/driver.py"]);
        program.environment = vec![("PYTHONHASHSEED", "0".into())];
        let (code, error) = (&|n: usize| self.code(&orders[n]), &|said: &str| self.error(said));
        Driver { confinement: self.confinement, files, program, code, error }.obey(orders, pace)
    }

    fn facts(&self) -> Option<&'static Facts> {
        Some(&FACTS)
    }
}

fn spell(call: &Call, caller: &Caller) -> Spelling {
    let arguments =
        caller.shape.listed(|part| value(call, part, |pieces| format!("[{}]", pieces.join(", "))));
    Spelling {
        notation: Notation::Source,
        code: pasteable(&format!("{}({arguments})", caller.name), "), ", "\n  "),
    }
}

/// It is one expression, which names nothing that a student could have redefined. Its callers may
/// give it more arguments than the handout's, or name them.
fn define(head: &Head, body: Body) -> String {
    let at = |square: &str| format!("([$c for $q, $c in $pieces if (*$q,) == {square}] + [0])[0]");
    let inside = "0 < $x < 9 and 0 < $y < 9";
    let result = match (body, head.function) {
        (Body::Right { .. }, Function::LegalPos) => inside.to_owned(),
        (Body::Right { .. }, Function::Color) => at("($x, $y)"),
        (Body::Right { outside_is_empty: true }, Function::EmptySquare) => {
            format!("{} == 0", at("($x, $y)"))
        }
        (Body::Right { .. }, Function::EmptySquare) => {
            format!("{inside} and {} == 0", at("($x, $y)"))
        }
        (Body::Right { .. }, Function::Flanks) => {
            let count = format!(
                "([$n - 1 if $seen == $player else 0 for $n in (1, 2, 3, 4, 5, 6, 7, 8, 9) \
             for $seen in [{}] if $seen != -$player] + [0])[0]",
                at("($x + $n * $dx, $y + $n * $dy)")
            );
            if head.shape.output == Output::Squares {
                format!(
                    "[($x + $k * $dx, $y + $k * $dy) for $k in (1, 2, 3, 4, 5, 6, 7, 8)][:{count}]"
                )
            } else {
                count
            }
        }
        (Body::Right { .. }, Function::Show) => "''".to_owned(),
        _ => "$unwritten()".to_owned(),
    };
    let (name, parts) = (head.name, head.shape.listed(variables));
    let result =
        ours(&format!("[{result} for {parts}, *$more in [[*$given, *$named.values()]]][0]"));
    match head.own {
        Some((_, own)) if own.form != Form::Function => {
            format!("{name} = {}: {result}", ours("lambda *$given, **$named"))
        }
        _ => format!("{name}({}): return {result}", ours("*$given, **$named")),
    }
}

/// Lists that are one and the same, where each should be a copy.
fn shared_lists(code: Tokens) -> Vec<Edit> {
    let repeated = |open: usize| {
        let close =
            code.closer(open).filter(|&close| code.at(open) == "[" && code.at(close + 1) == "*")?;
        let (row, count) =
            (code.on_a_line(open + 1..close)?, code.on_a_line(close + 2..close + 3)?);
        Some(Edit::new(code.span(open..close + 3), format!("[{row} for _ in range({count})]"), 1))
    };
    (0..code.list.len()).filter(|&at| code.at(at + 1) == "[").filter_map(repeated).collect()
}

/// A range that starts at 0, where the first step is the first square.
fn counted_from_one(code: Tokens) -> Vec<Edit> {
    let from_one = |name: usize| {
        let [count] = &code.items(name + 1)[..] else { return None };
        Some(Edit::new(
            code.span(count.clone()),
            format!("1, {} + 1", code.on_a_line(count.clone())?),
            1,
        ))
    };
    (0..code.list.len()).filter(|&at| code.at(at) == "range").filter_map(from_one).collect()
}

/// An import of each name from the standard library that these tokens use.
fn imports(outline: &Outline, code: Tokens) -> Vec<Edit> {
    const MODULES: [(&str, &[&str]); 5] = [
        ("itertools", &["chain", "count", "product", "takewhile", "dropwhile", "islice"]),
        ("functools", &["reduce", "partial", "lru_cache", "cache"]),
        ("collections", &["defaultdict", "namedtuple", "Counter", "deque"]),
        ("copy", &["deepcopy"]),
        ("math", &["inf"]),
    ];
    // It goes below the last import, or else on a blank line above all the code.
    let first = outline.tokens.first().map_or(0, |token| token.start);
    let blank = outline.text.find("\n\n").map(|at| at + 1).filter(|&at| at < first);
    let is_import = |&n: &usize| matches!(outline.tokens_of(n)[0].text, "import" | "from");
    let last = (0..outline.statements.len()).rfind(is_import).map(|n| outline.bytes(n).end);
    let edit = |import: String| match (last, blank) {
        (Some(end), _) => Edit::insert(end, format!("{NEW_LINE}{import}"), 0),
        (_, at) => Edit::insert(at.unwrap_or(first), format!("{import}{NEW_LINE}"), 0),
    };
    let import = |name: &str| {
        let (module, _) =
            MODULES.iter().find(|(module, names)| *module == name || names.contains(&name))?;
        Some(if *module == name {
            format!("import {name}")
        } else {
            format!("from {module} import {name}")
        })
    };
    code.list
        .iter()
        .filter_map(|token| import(token.text))
        .map(|import| edit(import).typo())
        .collect()
}

/// Lines up the line of an error, or the one above it, with one of its neighbours.
fn indentations(outline: &Outline, line: usize) -> Vec<Edit> {
    let (text, mut starts) = (outline.text, outline.tokens.clone());
    starts.dedup_by_key(|token| token.line);
    let here = starts.partition_point(|token| token.line < line);
    let margin = |token: &Token| token.start + 1 - token.column..token.start;
    let near = &starts[here.saturating_sub(3)..starts.len().min(here + 3)];
    let mut margins = BTreeSet::from_iter(near.iter().map(|token| text[margin(token)].to_owned()));
    margins
        .extend(here.checked_sub(1).map(|above| format!("{}    ", &text[margin(&starts[above])])));
    let mut edits = Vec::new();
    for token in starts[here.saturating_sub(1)..starts.len().min(here + 1)].iter().rev() {
        let others = margins
            .iter()
            .filter(|blank| blank.trim().is_empty() && **blank != text[margin(token)]);
        edits.extend(others.map(|blank| {
            Edit::new(margin(token), blank, 2).typo().doing(Change::Indent(blank.len()))
        }));
    }
    edits
}

#[test]
fn fuzz_students_files() {
    crate::fuzz::fuzz(&[include_bytes!("../../../../../docs/solutions/solution.py")], |bytes| {
        super::language::read_in_every_way(&String::from_utf8_lossy(bytes), &FACTS);
    });
}
