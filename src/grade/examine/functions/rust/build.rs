//! Compiles the texts and callers of some orders as one crate, since each start of `rustc` is slow.
//!
//! The first text is the crate's root, just as the student has it. A variation of it is compiled into
//! it, through [`schemata`]. Any other text is a module, in a folder of its own. What `rustc` refuses
//! is left out, and the rest is compiled again.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Read;
use std::ops::Range;

use anyhow::{Result, ensure};

use super::messages::{Message, Refusal};
use super::schemata::{self, Choice};
use crate::grade::examine::functions::protocol::{Caller, Order};
use crate::grade::examine::functions::shape::{VARIABLES, ours, variables};
use crate::grade::examine::mend::Vocabulary;
use crate::grade::findings::Part;
use crate::grade::sandbox::{Confinement, End, Program, Sandbox};
use crate::grade::source::{Edit, Joined, Language, Outline};
use crate::printable::excerpt;

/// What the main file is called, whatever the student called it.
pub const MAIN: &str = "outflank_student.rs";
pub const PROGRAM: &str = "outflank_student";
/// How the file of a caller starts its name, and that of a choice.
const CALLER: &str = "outflank_caller_";
const CHOICE: &str = "outflank_choice_";
/// The macros that read a file or a setting, which the sandbox does not have.
const FROM_OUTSIDE: [&str; 4] = ["include!", "include_str!", "include_bytes!", "env!"];

/// What the crate is made of.
#[derive(Clone, Default, PartialEq)]
pub struct Units {
    pub texts: Vec<String>,
    /// Whether those after the first are variations of it.
    is_varied: bool,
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
    /// These units and any others that the orders need. Also gives the unit that each order is about,
    /// unless it is a call.
    pub fn with(mut self, orders: &[Order]) -> (Units, Vec<Option<Unit>>) {
        let mut loaded = 0;
        let mut unit = |order: &Order| match *order {
            Order::Compile(text) | Order::Load(text) | Order::Vary(text) => {
                self.is_varied |= matches!(order, Order::Vary(_));
                loaded = index_in(&mut self.texts, text.to_owned());
                Some(Unit::Text(loaded))
            }
            Order::Bind(caller) => {
                Some(Unit::Caller(index_in(&mut self.callers, (loaded, caller.clone()))))
            }
            Order::Call(_) | Order::Play => {
                self.is_run = true;
                None
            }
        };
        let about = orders.iter().map(&mut unit).collect();
        (self, about)
    }
}

/// The index of an item, which is added if it is new.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    let index = list.iter().position(|known| *known == item).unwrap_or(list.len());
    list.extend((index == list.len()).then_some(item));
    index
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
    pub fn build(&self, units: &Units, vocabulary: &Vocabulary) -> Result<Compiled> {
        let (mut build, root) =
            (Compiled::default(), units.texts.first().map_or("", String::as_str));
        let mut choices = BTreeMap::new();
        if units.is_varied {
            let slots = schemata::slots(&Outline::of(root, Language::Rust), vocabulary);
            let varied = units.texts.iter().enumerate().skip(1);
            choices.extend(
                varied.filter_map(|(n, text)| Some((n, schemata::choice(root, &slots, text)?))),
            );
        }
        loop {
            let sandbox = self.confinement.sandbox()?;
            self.write(units, &choices, &build.refused, &sandbox)?;
            let options = "--cap-lints allow --error-format json --json diagnostic-short -C codegen-units=1 -C strip=symbols";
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
            let messages = Vec::from_iter(said.iter().filter_map(|line| Message::read(line)));
            let errors =
                Vec::from_iter(messages.iter().filter_map(|message| self.refusal(message)));
            let is_in = |number: &usize| !build.refused.contains_key(&Unit::Text(*number));
            let live = Vec::from_iter(choices.iter().filter(|(number, _)| is_in(number)));
            let has_others = errors.iter().any(|(unit, ..)| *unit != Unit::Text(0));
            for (unit, line, answer) in &errors {
                // A choice can upset the code round it, so the root is at fault only if it has none.
                // Such an error is likely to go when the choices that have their own are left out.
                let is_upset = *unit == Unit::Text(0) && !live.is_empty();
                if is_upset && has_others {
                    continue;
                }
                for blamed in if is_upset { suspects(root, &live, *line) } else { vec![*unit] } {
                    build.refused.entry(blamed).or_insert(answer.clone());
                }
            }
            if build.refused.len() == before {
                let stop =
                    if matches!(end, End::Stopped(_)) { end.errors() } else { String::new() };
                let words = said
                    .iter()
                    .map(|line| Message::read(line).map_or(line.clone(), |one| one.in_full()));
                let lack = format!(
                    "lacks rustc says: {} {stop}",
                    excerpt(Vec::from_iter(words).join("\n").trim(), 600)
                );
                (0..units.texts.len())
                    .for_each(|n| _ = build.refused.entry(Unit::Text(n)).or_insert(lack.clone()));
            }
            if (0..units.texts.len()).all(|n| build.refused.contains_key(&Unit::Text(n))) {
                return Ok(build);
            }
        }
    }

    /// The unit that a message of `rustc`'s refuses, its line, and the answer to give for it.
    fn refusal(&self, message: &Message) -> Option<(Unit, usize, String)> {
        let numbered = |file: &str, prefix: &str| {
            file.split_once(prefix)?.1.split(['.', '/']).next()?.parse().ok()
        };
        for file in message.files() {
            let unit =
                numbered(file, CALLER).map(Unit::Caller).or(numbered(file, CHOICE).map(Unit::Text));
            if let Some(unit) = unit {
                return Some((unit, 0, "error".to_owned()));
            }
        }
        // A file of text number 3 is in the folder `outflank_3`.
        let locate = |path: &str, line: usize| {
            let number = numbered(path, "outflank_");
            let file = if number.is_some() { path.split_once('/')?.1 } else { path };
            Some((
                number.unwrap_or(0),
                self.joined.joined_line(Some(file).filter(|&file| file != MAIN), line)?,
            ))
        };
        let (number, line) = message.place().and_then(|(file, line)| locate(file, line))?;
        let (place, said) = (self.joined.place(line), message.headline());
        let answer = if FROM_OUTSIDE.iter().any(|name| place.source.contains(name)) {
            format!("lacks {} line {}: {said}", place.file, place.line)
        } else if message.is_of_unstable_feature() {
            format!("lacks it needs a newer Rust than the grader has: {said}")
        } else {
            let advice = message.advice(|file, line| Some(locate(file, line)?.1));
            format!(
                "error {}",
                serde_json::to_string(&Refusal { line, message: said, advice }).ok()?
            )
        };
        Some((Unit::Text(number), line, answer))
    }

    fn write(
        &self,
        units: &Units,
        choices: &BTreeMap<usize, Choice>,
        refused: &BTreeMap<Unit, String>,
        sandbox: &Sandbox,
    ) -> Result<()> {
        let is_refused = |number: usize| refused.contains_key(&Unit::Text(number));
        let chosen = Vec::from_iter(
            choices.iter().filter(|(n, _)| !is_refused(**n)).map(|(n, choice)| (*n, choice)),
        );
        for (number, choice) in &chosen {
            sandbox.write(&format!("{CHOICE}{number}.rs"), format!("{{ {}\n}}", choice.code))?;
        }
        let include =
            |number| format!("include!({:?})", sandbox.path(&format!("{CHOICE}{number}.rs")));
        // The variations that are compiled into the root share its callers.
        let home = |text: usize| if choices.contains_key(&text) { 0 } else { text };
        let first_like = |(text, caller): &(usize, Caller)| {
            units
                .callers
                .iter()
                .position(|(other, own)| home(*other) == home(*text) && own == caller)
        };
        let firsts = Vec::from_iter(units.callers.iter().filter_map(first_like));
        let mut main = "use crate::outflank_driver::{run, Call, Caller, Unbound};\n".to_owned();
        for (n, text) in units.texts.iter().enumerate().filter(|&(n, _)| home(n) == n) {
            let is_refused = is_refused(n);
            let text =
                &if n == 0 { schemata::with_choices(text, &chosen, include) } else { text.clone() };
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
                    let is_here = firsts[number] == number
                        && home(*text) == n
                        && caller.file.as_deref().unwrap_or(MAIN) == name;
                    if is_here && !is_refused && !refused.contains_key(&Unit::Caller(number)) {
                        // As a child of the function's own module, it can call one that is private.
                        let module = format!("{CALLER}{number}");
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
        let caller = |(first, (text, _)): (&usize, &(usize, Caller))| match is_refused(*text) {
            true => "None, ".to_owned(),
            false => format!("Caller::<{first}>::CALL, "),
        };
        let callers = String::from_iter(firsts.iter().zip(&units.callers).map(caller));
        let _ = writeln!(main, "static CALLERS: &[Option<Call>] = &[{callers}];");
        let _ = writeln!(main, "pub fn main() {{ run(r#\"{}\"#, CALLERS) }}", self.version);
        sandbox.write("outflank_main.rs", main)?;
        sandbox.write("outflank_driver.rs", include_str!("driver.rs"))
    }
}

/// The choices that may have upset this line of the root: those that start nearest above it, or else all.
fn suspects(root: &str, choices: &[(&usize, &Choice)], line: usize) -> Vec<Unit> {
    let end: usize = root.split('\n').take(line).map(|line| line.len() + 1).sum();
    let starts = choices.iter().map(|(_, choice)| choice.slot.start);
    let nearest = starts.filter(|&start| start < end).max();
    let found =
        choices.iter().filter(|(_, one)| nearest.is_none_or(|start| one.slot.start == start));
    found.map(|(number, _)| Unit::Text(**number)).collect()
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
fn calling(Caller { name, shape, encoder, .. }: &Caller, number: usize) -> String {
    let arguments = shape.listed(|part| match part {
        Part::State => "Given::given(&mut lent)".to_owned(),
        _ => format!("Given::given(&mut {{ {} }})", variables(part)),
    });
    let call = format!("super::{name}({arguments})");
    let answer = match *encoder {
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
