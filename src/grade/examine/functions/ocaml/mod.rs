//! OCaml, in its toplevel, with the libraries that come with it.

use anyhow::Result;

use super::language::{Body, Facts, Head, Language, error_at};
use super::protocol::{Caller, Driver, Order, Pace, Transcript, loaded_before};
use super::shape::{Arguments, VARIABLES, ours, value, variables};
use crate::call::{Call, Function};
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::examine::mend::phrases::expression_end;
use crate::grade::examine::mend::steps::body_after;
use crate::grade::examine::mend::{Budget, Layout, Tokens, Vocabulary};
use crate::grade::findings::Output;
use crate::grade::sandbox::{Confinement, Program};
use crate::grade::source::{self, Edit, Joined, Outline, Token};
use crate::testing::evidence::pasteable;
use crate::testing::{Notation, Spelling};

static FACTS: Facts = Facts {
    vocabulary: &VOCABULARY,
    arguments: Arguments::Curried,
    show: Output::Returns,
    runs_as_it_loads: true,
    mutable: &["ref", "Array", "Hashtbl", "Buffer"],
    importing: &["open"],
    name: Function::name,
    spell,
    define,
    terminator: ";;",
    count_steps,
    remarks: |_| Vec::new(),
};

#[rustfmt::skip]
const LIBRARY: &[&str] = &[
    "true", "false", "Some", "None", "List", "String", "Printf", "not", "fst", "snd", "abs", "map", "concat",
    "filter", "exists", "length", "assoc", "fold_left", "int", "list", "bool", "string",
];

#[rustfmt::skip]
static VOCABULARY: Vocabulary = Vocabulary {
    language: source::Language::OCaml,
    layout: Layout::Expressions,
    budget: Budget { candidates: 600, proofs: 4, first_batch: 80 },
    families: &[
        &["<", "<=", "=", "<>"], &[">", ">=", "=", "<>"], &["<", ">"], &["<=", ">="], &["<", ">="], &["<=", ">"],
        &["==", "="], &["!=", "<>"], &["-", "+", "*"], &["&&", "||"], &["true", "false"], &["::", "@"],
        &["fst", "snd"], &["exists", "for_all"], &["min", "max"], &["to", "downto"],
    ],
    ordered: &["-", "::", "@", "^"],
    negations: &["-", "not", "abs"],
    not: "not ",
    connectives: ["&&", "||"],
    minus: "-",
    is_curried: true,
    list_separator: ";",
    nothings: &["0", "[]", "false", "true", "None"],
    equality: ("=", "<>"),
    joiners: &["@", "+"],
    length: None,
    push: None,
    choice: |test, yes, no| format!("if {test} then {yes} else {no}"),
    guard: |_, _| String::new(),
    ways_out: ("", &[]),
    trap: "(Stdlib.raise Stdlib.Exit)",
    punctuation: &["in", ")", "]", "then", "with", "->", "rec", ";", ";;", "(", "=", "|", "done", "end"],
    foreign: &[("andalso", "&&"), ("orelse", "||"), ("=>", "->"), ("elif", "else if"), ("~", "-"), ("let", "let rec"), ("+", "^"), (",", ";")],
    is_of_session: |line| ["# ", "utop # ", "- : "].iter().any(|start| line.starts_with(start)) || (line.starts_with("val ") && line.contains(" = ")),
    library: LIBRARY,
    is_variable: |name| name != "_" && !name.starts_with(char::is_uppercase) && !LIBRARY.contains(&name),
    slips,
    typos: contents,
    certain: |_| None,
};

pub struct OCaml<'a> {
    pub joined: &'a Joined,
    pub confinement: &'a Confinement,
}

impl OCaml<'_> {
    /// A message starts `File "part.ml", line 12, characters 4-9:`.
    fn error(&self, said: &str) -> Option<CompileError> {
        let (place, message) = said.split_once("\nError: ")?;
        let place = place.rsplit_once("part.ml\", line")?.1.trim_start_matches(['s', ' ']);
        let line = place.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(error_at(self.joined, line, message.split("\nFile \"").next()?))
    }
}

impl Language for OCaml<'_> {
    fn obey(&self, orders: &[Order], pace: Pace) -> Result<Transcript> {
        let files = vec![("driver.ml".to_owned(), include_str!("driver.ml").into())];
        let options = "-w -a -alert -all -color never -error-style short -noinit -I +compiler-libs";
        let mut program = Program::require("ocaml")?.with(options.split(' '));
        for library in ["Str", "Unix"]
            .into_iter()
            .filter(|name| self.joined.text.contains(&format!("{name}.")))
        {
            let name = library.to_lowercase();
            program = program.with(["-I", &format!("+{name}"), &format!("{name}.cma")]);
        }
        // Versions 4 and 5 then have stacks of one size, which endless recursion soon fills.
        program.environment = vec![("OCAMLRUNPARAM", "l=1M".into())];
        let (code, error) = (&|n| code(orders, n), &|said: &str| self.error(said));
        let program = program.with(["driver.ml"]);
        Driver { confinement: self.confinement, files, program, code, error }.obey(orders, pace)
    }

    fn facts(&self) -> Option<&'static Facts> {
        Some(&FACTS)
    }
}

fn spell(call: &Call, caller: &Caller) -> Spelling {
    let arguments = caller.shape.curried(|part| {
        match value(call, part, |pieces| format!("[{}]", pieces.join("; "))) {
            negative if negative.starts_with('-') => format!("({negative})"),
            other => other,
        }
    });
    let line = format!("{} {};;", caller.name, arguments.join(" "));
    Spelling { notation: Notation::Source, code: pasteable(&line, "; ", "\n  ") }
}

/// A functor is compiled and not run. A variation stands in a module, so that it hides nothing
/// from the next, and leaves out the start that it shares with the loaded text.
fn code(orders: &[Order], n: usize) -> String {
    let (loaded, is_varied) = loaded_before(orders, n);
    match orders[n] {
        Order::Compile(text) => {
            format!("module Outflank_compiled () = struct {}\nend", without_directives(text))
        }
        Order::Vary(text) => {
            let shared = Outline::of(text, source::Language::OCaml).end_of_same(loaded);
            format!("module Outflank_varied = struct {}\nend", without_directives(&text[shared..]))
        }
        Order::Load(text) => without_directives(text),
        Order::Bind(Caller { function, name, shape, encoder, .. }) => {
            let scope = if is_varied { "let open Outflank_varied in" } else { "" };
            let call = format!("{scope} {name} {}", shape.curried(variables).join(" "));
            let caller = format!("fun ({}) -> Outflank.{encoder} ({call})", ours(VARIABLES));
            format!("let () = Outflank.bind {} ({caller})", *function as usize)
        }
        Order::Call(_) | Order::Play => String::new(),
    }
}

/// The files and libraries that `#use` and `#load` name are in place already. Other directives only
/// set the toplevel up.
fn without_directives(text: &str) -> String {
    let outline = Outline::of(text, source::Language::OCaml);
    let directives = (0..outline.statements.len()).filter(|&n| outline.tokens_of(n)[0].text == "#");
    outline.without(directives).apply(text)
}

fn define(head: &Head, body: Body) -> String {
    const AT: &str =
        "let $at $p = try Stdlib.List.assoc ($p : int * int) $pieces with Not_found -> 0 in";
    const INSIDE: &str = "0 < $x && $x < 9 && 0 < $y && $y < 9";
    let returns = head.shape.output == Output::Returns;
    let body = ours(&match (body, head.function) {
        (Body::Right { .. }, Function::LegalPos) => INSIDE.to_owned(),
        (Body::Right { .. }, Function::Color) => format!("{AT} $at ($x, $y)"),
        (Body::Right { outside_is_empty }, Function::EmptySquare) => {
            format!("{AT} ({outside_is_empty} || {INSIDE}) && $at ($x, $y) = 0")
        }
        (Body::Right { .. }, Function::Flanks) => {
            let count = format!(
                "{AT} let rec $run $n = let $seen = $at ($x + $n * $dx, $y + $n * $dy) in \
             if $seen = - $player && $n < 9 then $run ($n + 1) else if $seen = $player then $n - 1 else 0 in $run 1"
            );
            if head.shape.output == Output::Squares {
                format!(
                    "Stdlib.List.init ({count}) (fun $k -> ($x + ($k + 1) * $dx, $y + ($k + 1) * $dy))"
                )
            } else {
                count
            }
        }
        (Body::Right { .. }, Function::Show) => if returns { "\"\"" } else { "()" }.to_owned(),
        _ => "Stdlib.raise Stdlib.Exit".to_owned(),
    });
    format!("{} {} = ({body}) ", head.name, head.shape.curried(variables).join(" "))
}

/// A name in a pattern that was meant to be compared, a counter that is kept between calls, and a
/// search that may find nothing.
fn slips(code: Tokens) -> Vec<Edit> {
    let mut edits = Vec::new();
    for at in 1..code.list.len() {
        let name = code.at(at);
        if code.is_variable(at) && (code.before(at), code.at(at + 1)) == ("|", "->") {
            edits.push(Edit::new(code.bytes(at), format!("c when c = {name}"), 2));
        }
        // A counter from outside, which is never set back.
        let is_changed = code.before(at) == "incr" || code.at(at + 1) == ":=";
        if is_changed && (0..at).all(|n| code.at(n) != name || code.before(n) == "!") {
            let body = (0..at).find(|&n| code.at(n) == "=").map(|sign| code.bytes(sign + 1).start);
            let reset = |nothing| Some(Edit::insert(body?, format!("{name} := {nothing}; "), 1));
            edits.extend(["0", "[]"].into_iter().filter_map(reset));
        }
        if name == "List" && matches!(code.at(at + 2), "assoc" | "find") {
            let search = at..expression_end(code, at);
            let caught = code
                .on_a_line(search.clone())
                .map(|own| format!("(try {own} with Not_found -> 0)"));
            edits.extend(caught.map(|caught| Edit::new(code.span(search), caught, 2)));
        }
    }
    edits
}

/// Each `ref`, where what it holds belongs.
fn contents(outline: &Outline, code: Tokens, line: usize) -> Vec<Edit> {
    let is_ref = |name: &str| {
        outline.tokens.windows(3).any(|three| (three[0].text, three[2].text) == (name, "ref"))
    };
    let near =
        code.list.iter().filter(|token| token.line.abs_diff(line) <= 1 && is_ref(token.text));
    near.map(|token| Edit::new(token.start..token.end(), format!("!{}", token.text), 1).typo())
        .collect()
}

/// A step is counted in each loop, each recursive function and each case of a match.
fn count_steps(tokens: &[Token]) -> Vec<(usize, &'static str)> {
    const STOPS: [&str; 6] = ["let", "type", "module", "val", "of", ";;"];
    let (mut bodies, mut declaring) = (Vec::new(), "");
    for (at, token) in tokens.iter().enumerate() {
        let body = |end| body_after(tokens, source::Language::OCaml.syntax(), at, &[end], &STOPS);
        let has_parameters = tokens.get(at + 2).is_some_and(|next| !matches!(next.text, "=" | ":"));
        match token.text {
            "do" => bodies.push(token.end()),
            "rec" | "and" if declaring == "let" && has_parameters => bodies.extend(body("=")),
            "fun" | "function" | "|" if declaring == "let" => bodies.extend(body("->")),
            "let" | "type" | "module" => declaring = token.text,
            _ => {}
        }
    }
    bodies.dedup();
    bodies.into_iter().map(|at| (at, " Outflank.step (); ")).collect()
}

#[test]
fn fuzz_students_files() {
    crate::fuzz::fuzz(&[include_bytes!("../../../../../docs/solutions/solution.ml")], |bytes| {
        super::language::read_in_every_way(&String::from_utf8_lossy(bytes), &FACTS);
    });
}
