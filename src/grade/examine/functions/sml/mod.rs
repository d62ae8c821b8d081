//! Standard ML, under Poly/ML or SML/NJ.

mod dialect;
mod patterns;
mod remarks;
mod slips;
mod vocabulary;

use std::cell::OnceCell;

use anyhow::{Context, Result};

use super::language::{Body, Facts, Head, Language, error_at};
use super::protocol::{Answer, Caller, Driver, Order, Pace, Transcript, loaded_before};
use super::shape::{Arguments, VARIABLES, ours, value, variables};
use crate::call::{Call, Function};
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::examine::mend::steps::body_after;
use crate::grade::findings::Output;
use crate::grade::sandbox::Confinement;
use crate::grade::source::{self, Edit, Form, Joined, Kind, Outline, Role, Token};
use crate::testing::evidence::pasteable;
use crate::testing::{Notation, Spelling};
pub use dialect::Dialect;

static FACTS: Facts = Facts {
    vocabulary: &vocabulary::VOCABULARY,
    arguments: Arguments::Tupled,
    show: Output::Prints,
    runs_as_it_loads: true,
    mutable: &["ref", "array", "Array.array", "Array2.array", "Array.tabulate"],
    importing: &[],
    name: Function::name,
    spell,
    define,
    terminator: ";",
    count_steps,
    remarks: remarks::remarks,
};

pub struct Sml<'a> {
    pub dialect: Dialect,
    /// The line of the error in the first text that it was given, once it has been given one.
    pub first_error: OnceCell<Option<usize>>,
    joined: &'a Joined,
    confinement: &'a Confinement,
}

impl<'a> Sml<'a> {
    pub fn new(dialect: Dialect, joined: &'a Joined, confinement: &'a Confinement) -> Sml<'a> {
        Sml { dialect, first_error: OnceCell::new(), joined, confinement }
    }

    fn run(&self, dialect: Dialect, orders: &[Order], pace: Pace) -> Result<Transcript> {
        let is_marked = orders.iter().any(Order::is_run) && !has_variations(orders);
        let files = vec![("driver.sml".to_owned(), dialect.driver(!is_marked).into())];
        let program = dialect.program().context("the ML interpreter is gone")?.with(["driver.sml"]);
        let (code, error) = (&|n| code(orders, n), &|said: &str| self.error(dialect, said));
        Driver { confinement: self.confinement, files, program, code, error }.obey(orders, pace)
    }

    /// Both compilers start a message with the file and the line: `3: error:` or `3.1-4.2 Error:`.
    fn error(&self, dialect: Dialect, said: &str) -> Option<CompileError> {
        said.split("part.sml:").skip(1).find_map(|message| {
            let (place, rest) = message.split_once(' ')?;
            let rest = rest.strip_prefix("error:").or(rest.strip_prefix("Error:"))?;
            let line = place.split(['.', ':']).next()?.parse().ok()?;
            // What Poly/ML quotes has been rewritten, and it spells the end of its input as a control character.
            let rest = rest
                .split("Found near")
                .next()?
                .replace(|c: char| c.is_control() && !c.is_whitespace(), "");
            let rest = rest.replace("but  was found", "but the definition ends");
            Some(CompileError {
                may_be_dialect: dialect.is_quirk(&rest),
                ..error_at(self.joined, line, &rest)
            })
        })
    }

    /// Poly/ML reports nothing: it takes the rest of the file for the comment.
    fn unclosed_comment(&self, text: &str) -> Option<CompileError> {
        let tokens = source::Language::Sml.tokens(text);
        let comment = tokens
            .iter()
            .find(|token| token.kind == Kind::Broken && token.text.starts_with("(*"))?;
        Some(error_at(self.joined, comment.line, "this comment is never closed"))
    }
}

impl Language for Sml<'_> {
    fn obey(&self, orders: &[Order], pace: Pace) -> Result<Transcript> {
        // Poly/ML compiles many times quicker, so it tries the variations of any text that it accepts.
        let varies_a_text = has_variations(orders) && !matches!(orders[0], Order::Load(""));
        if self.dialect == Dialect::Smlnj && varies_a_text && Dialect::Poly.program().is_some() {
            let transcript = self.run(Dialect::Poly, orders, pace);
            if let Some(transcript) = transcript.ok().filter(|transcript| transcript.is_done(0)) {
                return Ok(transcript);
            }
        }
        let transcript = self.run(self.dialect, orders, pace);
        self.first_error.get_or_init(|| match transcript.as_ref().ok()?.answers.first()? {
            Answer::Refused(error) => Some(error.line),
            _ => None,
        });
        let mut transcript = transcript?;
        for (order, answer) in orders.iter().zip(&mut transcript.answers) {
            if let Order::Compile(text) = order
                && let Some(error) = self.unclosed_comment(text)
            {
                *answer = Answer::Refused(error);
            }
        }
        Ok(transcript)
    }

    fn facts(&self) -> Option<&'static Facts> {
        Some(&FACTS)
    }

    fn missing_dialect(&self) -> Option<String> {
        let other = self.dialect.other();
        other.program().is_none().then(|| other.advice())
    }
}

fn spell(call: &Call, caller: &Caller) -> Spelling {
    let arguments =
        caller.shape.curried(|part| value(call, part, |pieces| format!("[{}]", pieces.join(","))));
    let line = format!("{} {};", caller.name, arguments.join(" ").replace('-', "~"));
    Spelling { notation: Notation::Ml, code: pasteable(&line, "),", "\n  ") }
}

fn has_variations(orders: &[Order]) -> bool {
    orders.iter().any(|order| matches!(order, Order::Vary(_)))
}

/// A functor is compiled and not run. A variation stands in a structure, so that it hides nothing
/// from the next, and leaves out the start that it shares with the loaded text.
fn code(orders: &[Order], n: usize) -> String {
    let (loaded, is_varied) = loaded_before(orders, n);
    match orders[n] {
        Order::Compile(text) => wrapped(text, "", "functor Outflank'compiled ()"),
        Order::Vary(text) => wrapped(text, loaded, "structure Outflank'varied"),
        Order::Load(text) => format!("{text}\n;"),
        Order::Bind(Caller { function, name, shape, encoder, .. }) => {
            // The student may have made it infix. SML/NJ allows `op` only before a plain name.
            let op = if name.contains('.') { "" } else { "op " };
            let call = format!("({op}{name}) {}", shape.curried(variables).join(" "));
            let caller = format!("fn ({}) => Outflank'.{encoder} ({call})", ours(VARIABLES));
            let scope = if is_varied { "open Outflank'varied" } else { "" };
            format!(
                "local {scope} in val () = Outflank'.bind ({}, {caller}) end;",
                *function as usize
            )
        }
        Order::Call(_) | Order::Play => String::new(),
    }
}

/// The text as the body of a module, but for what it shares with `loaded`. Its lines keep their numbers.
fn wrapped(text: &str, loaded: &str, module: &str) -> String {
    let outline = Outline::of(text, source::Language::Sml);
    let shared = outline.end_of_same(loaded);
    // A signature, a functor and a bare expression may stand only at the top level.
    let mut tops = outline.statements.iter().map(|statement| &statement.top);
    let last_outside =
        tops.rfind(|top| matches!(outline.tokens[top.start].text, "signature" | "functor"));
    let start = last_outside.map_or(0, |top| outline.span(top).end).max(shared);
    let expressions = outline
        .statements
        .iter()
        .filter(|one| one.role == Role::Expression && one.top == one.tokens);
    let starts = expressions.map(|one| outline.tokens[one.tokens.start].start);
    let naming = Edit::many(starts.map(|at| (at..at, "val it = ".to_owned())).collect(), 0);
    let (skipped, outside) =
        ("\n".repeat(text[..shared].matches('\n').count()), &text[shared..start]);
    format!(
        "{skipped}{outside};{module} = struct {}\nend;",
        naming.apply_within(text, start..text.len())
    )
}

fn define(head: &Head, body: Body) -> String {
    const AT: &str = "let fun $at ($p : int * int) = List.foldl (fn (($q, $c), $sum) => if $p = $q then $c else $sum) 0 $pieces in";
    const INSIDE: &str = "0 < $x andalso $x < 9 andalso 0 < $y andalso $y < 9";
    let returns = head.shape.output == Output::Returns;
    let body = ours(&match (body, head.function) {
        (Body::Right { .. }, Function::LegalPos) => INSIDE.to_owned(),
        (Body::Right { .. }, Function::Color) => format!("{AT} $at ($x, $y) end"),
        (Body::Right { outside_is_empty }, Function::EmptySquare) => {
            format!("{AT} ({outside_is_empty} orelse {INSIDE}) andalso $at ($x, $y) = 0 end")
        }
        (Body::Right { .. }, Function::Flanks) => {
            let count = format!(
                "{AT} let fun $run $n = case $at ($x + $n * $dx, $y + $n * $dy) of $seen => \
             if $seen = ~ $player andalso $n < 9 then $run ($n + 1) \
             else if $seen = $player then $n - 1 else 0 in $run 1 end end"
            );
            if head.shape.output == Output::Squares {
                format!(
                    "List.tabulate ({count}, fn $k => ($x + ($k + 1) * $dx, $y + ($k + 1) * $dy))"
                )
            } else {
                count
            }
        }
        (Body::Right { .. }, Function::Show) => if returns { "\"\"" } else { "()" }.to_owned(),
        (_, function) => {
            let shown = if returns { "string" } else { "unit" };
            let types = ["bool", "int", "bool", "int", "int * ((int * int) * int) list", shown];
            format!("((raise General.Match) : {})", types[function as usize])
        }
    });
    let (name, patterns) = (head.name, head.shape.curried(variables));
    if head.own.is_some_and(|(_, own)| own.form != Form::Function) {
        return format!("{name} = fn {} => {body} ", patterns.join(" => fn "));
    }
    format!("{name} {} = {body} ", patterns.join(" "))
}

/// Only a clause of a `fun`, a `val rec` and a `while` can loop.
fn count_steps(tokens: &[Token]) -> Vec<(usize, &'static str)> {
    const STOPS: [&str; 10] =
        ["=>", "val", "fun", "type", "datatype", "structure", "and", "of", "|", ";"];
    let has_rec = tokens.iter().any(|token| token.text == "rec");
    let (mut bodies, mut declaring) = (Vec::new(), "");
    for (at, token) in tokens.iter().enumerate() {
        let body = |ends| body_after(tokens, &source::sml::SYNTAX, at, ends, &STOPS);
        match token.text {
            "do" => bodies.push(token.end()),
            "fn" | "|" if has_rec && declaring != "datatype" => bodies.extend(body(&["=", "=>"])),
            "fun" => bodies.extend(body(&["="])),
            "|" if declaring != "datatype" => bodies.extend(body(&["="])),
            "and" if declaring == "fun" => bodies.extend(body(&["="])),
            _ => {}
        }
        if matches!(token.text, "fun" | "val" | "type" | "datatype" | "structure") {
            declaring = token.text;
        }
    }
    bodies
        .into_iter()
        .map(|at| (at, " if Outflank'.step () then raise Outflank'.OutOfSteps else "))
        .collect()
}

#[test]
fn fuzz_students_files() {
    let nested = "structure S = struct local fun color a b = 1 in val rec move = fn x => x and op show = 2 end end; open S";
    crate::fuzz::fuzz(
        &[include_bytes!("../../../../../docs/solutions/hw1.sml"), nested.as_bytes()],
        |bytes| {
            let text = String::from_utf8_lossy(bytes);
            super::language::read_in_every_way(&text, &FACTS);
            wrapped(&text, nested, "structure S");
        },
    );
}
