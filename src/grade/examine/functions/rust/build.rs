//! Compiles the texts and callers of some orders as one crate, since each start of `rustc` is slow.
//!
//! The first text is the crate's root, just as the student has it. Each other text is a module, in a
//! folder of its own. What `rustc` refuses is left out, and the rest is compiled again.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Read;
use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use crate::grade::examine::functions::protocol::{Caller, Order};
use crate::grade::examine::functions::shape::{VARIABLES, ours, variables};
use crate::grade::findings::Part;
use crate::grade::sandbox::{Confinement, End, Program, Sandbox};
use crate::grade::source::{Edit, Joined, Language, Outline};
use crate::printable::excerpt;

/// What the main file is called, whatever the student called it.
pub const MAIN: &str = "outflank_student.rs";
pub const PROGRAM: &str = "outflank_student";
/// The code that `rustc` gives to the use of a feature that it does not have yet.
const UNSTABLE: &str = "error[E0658]";
/// The macros that read a file or a setting, which the sandbox does not have.
const FROM_OUTSIDE: [&str; 4] = ["include!", "include_str!", "include_bytes!", "env!"];

/// What the crate is made of.
#[derive(Clone, Default, PartialEq)]
pub struct Units {
    pub texts: Vec<String>,
    /// Each with the index of its text.
    pub callers: Vec<(usize, Caller)>,
    /// Whether anything will be called. Otherwise no program is made.
    pub is_run: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Text(usize),
    Caller(usize),
}

#[derive(Default)]
pub struct Compiled {
    /// The driver's answer for each unit that was left out.
    pub refused: BTreeMap<Unit, String>,
    pub program: Vec<u8>,
}

impl Units {
    /// Also gives the unit that each order is about, unless it is a call.
    pub fn of(orders: &[Order]) -> (Units, Vec<Option<Unit>>) {
        let (mut units, mut loaded) = (Units::default(), 0);
        let mut unit = |order: &Order| match *order {
            Order::Compile(text) | Order::Load(text) | Order::Vary(text) => {
                loaded =
                    units.texts.iter().position(|known| known == text).unwrap_or(units.texts.len());
                units.texts.extend((loaded == units.texts.len()).then(|| text.to_owned()));
                Some(Unit::Text(loaded))
            }
            Order::Bind(caller) => {
                units.callers.push((loaded, caller.clone()));
                Some(Unit::Caller(units.callers.len() - 1))
            }
            Order::Call(_) => {
                units.is_run = true;
                None
            }
        };
        let about = orders.iter().map(&mut unit).collect();
        (units, about)
    }
}

/// The compiler, set to one edition, for one student's files.
#[derive(Clone)]
pub struct Rustc<'a> {
    pub joined: &'a Joined,
    pub confinement: &'a Confinement,
    pub program: Program,
    pub version: String,
    pub edition: &'a str,
}

impl Rustc<'_> {
    pub fn build(&self, units: &Units) -> Result<Compiled> {
        let mut build = Compiled::default();
        loop {
            let sandbox = self.confinement.sandbox()?;
            self.write(units, &build.refused, &sandbox)?;
            let options =
                "--cap-lints allow --error-format short -C codegen-units=1 -C strip=symbols";
            let product = if units.is_run { "--emit=link" } else { "--emit=metadata" };
            let arguments =
                options.split(' ').chain(["--edition", self.edition, product, "-o", PROGRAM, MAIN]);
            let (said, end) = sandbox.run_compiler(&Program {
                forks: true,
                patient: true,
                ..self.program.with(arguments)
            })?;
            if end.is_success() {
                ensure!(sandbox.holds(&sandbox.path(PROGRAM)), "rustc made no program");
                std::fs::File::open(sandbox.path(PROGRAM))?.read_to_end(&mut build.program)?;
                return Ok(build);
            }
            sandbox.ensure_room()?;
            let before = build.refused.len();
            for (unit, answer) in said.iter().filter_map(|message| self.refusal(message)) {
                build.refused.entry(unit).or_insert(answer);
            }
            if build.refused.len() == before {
                let stop =
                    if matches!(end, End::Stopped(_)) { end.errors() } else { String::new() };
                let lack =
                    format!("lacks rustc says: {} {stop}", excerpt(said.join("\n").trim(), 600));
                (0..units.texts.len())
                    .for_each(|n| _ = build.refused.entry(Unit::Text(n)).or_insert(lack.clone()));
            }
            if (0..units.texts.len()).all(|n| build.refused.contains_key(&Unit::Text(n))) {
                return Ok(build);
            }
        }
    }

    /// The unit that a message of `rustc`'s refuses, and the answer to give for it.
    fn refusal(&self, message: &str) -> Option<(Unit, String)> {
        static ERROR: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^(?:outflank_([0-9]+)/)?(.*?(?:outflank_caller_([0-9]+))?\.rs):([0-9]+):[0-9]+: (error.*)").expect("a fixed pattern")
        });
        let found = ERROR.captures(message)?;
        let number =
            |group: usize| found.get(group).and_then(|digits| digits.as_str().parse().ok());
        if let Some(caller) = number(3) {
            return Some((Unit::Caller(caller), "error".to_owned()));
        }
        let line =
            self.joined.joined_line(Some(&found[2]).filter(|&file| file != MAIN), number(4)?)?;
        let place = self.joined.place(line);
        let answer = match found[5].starts_with(UNSTABLE) {
            _ if FROM_OUTSIDE.iter().any(|name| place.source.contains(name)) => {
                format!("lacks {} line {}: {}", place.file, place.line, &found[5])
            }
            true => format!("lacks it needs a newer Rust than the grader has: {}", &found[5]),
            false => format!("error {line} {}", &found[5]),
        };
        Some((Unit::Text(number(1).unwrap_or(0)), answer))
    }

    fn write(
        &self,
        units: &Units,
        refused: &BTreeMap<Unit, String>,
        sandbox: &Sandbox,
    ) -> Result<()> {
        let mut main = "use crate::outflank_driver::{run, Call, Caller, Unbound};\n".to_owned();
        for (n, text) in units.texts.iter().enumerate() {
            let is_refused = refused.contains_key(&Unit::Text(n));
            let folder = if n == 0 { String::new() } else { format!("outflank_{n}/") };
            if is_refused && n > 0 {
                continue;
            } else if n > 0 {
                let _ = writeln!(main, "#[path = \"{folder}{MAIN}\"] pub mod outflank_{n};");
            }
            for (index, file) in
                self.joined.split(if is_refused { "" } else { text }).iter().enumerate()
            {
                let name = if index == 0 { MAIN } else { &file.name };
                let mut code = placed(&file.text, n, index == 0);
                for (number, (text, caller)) in units.callers.iter().enumerate() {
                    let is_here = *text == n && caller.file.as_deref().unwrap_or(MAIN) == name;
                    if is_here && !is_refused && !refused.contains_key(&Unit::Caller(number)) {
                        // As a child of the function's own module, it can call one that is private.
                        let module = format!("outflank_caller_{number}");
                        let _ = write!(code, "\n#[path = \"{module}.rs\"] mod {module};");
                        let beside = name.rfind('/').map_or("", |slash| &name[..=slash]);
                        sandbox.write(
                            &format!("{folder}{beside}{module}.rs"),
                            calling(caller, number),
                        )?;
                    }
                }
                sandbox.write(&format!("{folder}{name}"), code)?;
            }
        }
        let callers =
            String::from_iter((0..units.callers.len()).map(|n| format!("Caller::<{n}>::CALL, ")));
        let _ = writeln!(main, "static CALLERS: &[Option<Call>] = &[{callers}];");
        let _ = writeln!(main, "pub fn main() {{ run(r#\"{}\"#, CALLERS) }}", self.version);
        sandbox.write("outflank_main.rs", main)?;
        sandbox.write("outflank_driver.rs", include_str!("driver.rs"))
    }
}

/// A file of text number `n`, as it must be in its place in the crate. Its lines keep their numbers.
fn placed(text: &str, n: usize, is_main: bool) -> String {
    let outline = Outline::of(text, Language::Rust);
    if n > 0 {
        let roots = outline
            .tokens
            .windows(2)
            .filter(|pair| (pair[0].text, pair[1].text) == ("crate", "::"));
        let changes = roots
            .map(|pair| (pair[1].end()..pair[1].end(), format!("outflank_main::outflank_{n}::")));
        return Edit::many(changes.collect(), 0).apply(text);
    }
    if !is_main {
        return text.to_owned();
    }
    // The driver's macros must come before all items, but after the attributes of the whole file.
    let is_item = |top: &&Range<usize>| {
        outline
            .tokens
            .get(top.start + 1)
            .is_none_or(|second| second.text != "!" || outline.tokens[top.start].text != "#")
    };
    let (top, gap) = match outline.statements.iter().map(|statement| &statement.top).find(is_item) {
        Some(first) => (outline.span(first).start, ""),
        None => (text.len(), "\n"),
    };
    let ours =
        "#[macro_use] mod outflank_driver; mod outflank_main; fn main() { outflank_main::main() } ";
    let mut changes = vec![(top..top, format!("{gap}{ours}"))];
    let own_mains = outline.all_named("main").filter(|main| outline.path_of(main).is_empty());
    changes.extend(
        own_mains.map(|main| (outline.span(&(main.at..main.at + 1)), "students_main".to_owned())),
    );
    Edit::many(changes, 0).apply(text)
}

/// The module that lets the driver call a function, whatever type of integer it gives.
fn calling(Caller { function, name, shape, .. }: &Caller, number: usize) -> String {
    let arguments = shape.listed(|part| match part {
        Part::State => "Given::given(&mut lent)".to_owned(),
        _ => format!("Given::given(&mut {{ {} }})", variables(part)),
    });
    let call = format!("super::{name}({arguments})");
    let answer = match shape.encoder(*function) {
        "number" => format!("number({call} as i64)"),
        "state" => {
            format!("let before = lent.clone(); let value = {call}; moved(value, before, lent)")
        }
        encoder => format!("{encoder}({call})"),
    };
    let (variables, lent) = (ours(VARIABLES), ours("let mut lent = ($player, $pieces.clone());"));
    format!(
        "use crate::outflank_driver::*;\n\
         impl Caller<{number}> {{ pub const CALL: Option<Call> = Some(|{variables}| {{ {lent} {answer} }}); }}\n"
    )
}
