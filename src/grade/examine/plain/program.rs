//! One text of a student's, as the judge reaches it.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::io::{Seek, Write};
use std::process::Stdio;
use std::rc::Rc;

use anyhow::Result;

use super::language::{BuildError, Language};
use super::outline::Outline;
use crate::call::{Call, Function};
use crate::grade::examine::mend::Edit;
use crate::grade::sandbox::{Confinement, End, GrowingFile, Program, Sandbox};
use crate::grade::source::Work;
use crate::printable::excerpt;
use crate::testing::cases::shuffled;
use crate::testing::reply::{Board, Failure, Reply};
use crate::testing::{Absence, Implementation, Notation, Spelling, StandIns, printed};

/// Starts each line of the driver's. Any other line is the student's own printing.
const MARK: &str = "@outflank ";

/// All that stays the same while one student's text is edited.
#[derive(Clone, Copy)]
pub struct Workshop<'a> {
    pub language: &'static dyn Language,
    pub tool: &'a Program,
    pub confinement: &'a Confinement,
    pub work: &'a Work,
}

pub struct Built<'a> {
    sandbox: Sandbox<'a>,
    program: Program,
}

impl<'a> Workshop<'a> {
    pub fn build(&self, text: &str) -> Result<Result<Built<'a>, BuildError>> {
        let sandbox = self.confinement.sandbox()?;
        for file in self.work.others.iter().filter(|file| !file.name.starts_with("outflank")) {
            sandbox.write(&file.name, &file.text)?;
        }
        Ok(self
            .language
            .build(self.tool, self.work, text, &sandbox)?
            .map(|program| Built { sandbox, program }))
    }

    pub fn outline<'t>(&self, text: &'t str) -> Outline<'t> {
        Outline::of(text, self.language.syntax())
    }

    /// The text with this body for a function, in the place of the student's if they have one.
    pub fn with_body(&self, text: &str, function: Function, body: &str) -> String {
        let outline = self.outline(text);
        let own = outline.named(self.language.name(function));
        let definition = self.language.definition(function, own, body);
        match own {
            Some(own) => Edit::new(own.bytes(), definition, 0).apply(text),
            None => self.language.with_added(text, &definition),
        }
    }
}

impl Built<'_> {
    /// The driver's lines, without their mark, and how it ended.
    pub fn run(&self, requests: &str) -> Result<(Vec<String>, End)> {
        let mut input = tempfile::tempfile()?;
        input.write_all(requests.as_bytes())?;
        input.rewind()?;
        let file = tempfile::NamedTempFile::new()?;
        let mut printed = GrowingFile::new(file.reopen()?);
        let most = 20 * requests.lines().count();
        let mut process =
            self.sandbox.start(&self.program, input.into(), Stdio::from(file.into_file()))?;
        let end = process.wait(|| {
            let lines = printed.catch_up();
            (lines.min(most) as u64, lines > 0)
        })?;
        printed.end_line();
        let lines = printed
            .lines()
            .iter()
            .filter_map(|line| Some(line.rsplit_once(MARK)?.1.to_owned()))
            .collect();
        if !end.is_success() {
            self.sandbox.ensure_room()?;
        }
        Ok((lines, end))
    }
}

pub fn request(call: &Call) -> String {
    let ((x, y), (dx, dy)) =
        (call.position().unwrap_or_default(), call.direction().unwrap_or_default());
    let player = call.state().map_or(0, |state| state.player() as i32);
    let pieces = call.state().map(shuffled).unwrap_or_default();
    let pieces =
        String::from_iter(pieces.iter().map(|((x, y), color)| format!(" {x} {y} {color}")));
    format!("{} {x} {y} {dx} {dy} {player}{pieces}\n", call.function() as usize)
}

/// A reply is a word and a value. In a text, U+001F stands for the end of a line.
pub fn read_reply(line: &str) -> Reply {
    let (kind, value) = line.split_once(' ').unwrap_or((line, ""));
    let state = || {
        let numbers =
            value.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<i32>>>()?;
        let (player, pieces) = numbers.split_first()?;
        Some(Board::new(
            *player,
            pieces.chunks_exact(3).map(|piece| ((piece[0], piece[1]), piece[2])),
        ))
    };
    let reply = match kind {
        "bool" => value.parse().ok().map(Reply::Bool),
        "int" => value.parse().ok().map(Reply::Int),
        "state" => state().map(Reply::Board),
        "text" => Some(Reply::Board(printed::read(&value.replace('\x1f', "\n")))),
        "failed" | "lacks" => {
            Some(Reply::Failed(Failure::Raises(excerpt(&value.replace('\x1f', " "), 200))))
        }
        "panicked" => Some(Reply::Failed(Failure::Panics(excerpt(value, 200)))),
        _ => None,
    };
    reply.unwrap_or_else(|| Reply::Failed(Failure::Mistyped(excerpt(value, 100))))
}

/// A text that builds. Each function that is `absent` has an empty body in it, never a right one.
pub struct Student<'a> {
    pub workshop: Workshop<'a>,
    pub text: String,
    pub absent: BTreeMap<Function, Absence>,
    /// What a call said, if one could not load a library. That may be no fault of the student's.
    pub lack: OnceCell<String>,
    /// Each program that has been built, by its text. `None` if it did not build.
    programs: RefCell<BTreeMap<String, Option<Rc<Built<'a>>>>>,
}

impl<'a> Student<'a> {
    pub fn new(
        workshop: Workshop<'a>,
        text: String,
        absent: BTreeMap<Function, Absence>,
        built: Option<Built<'a>>,
    ) -> Student<'a> {
        let programs = RefCell::new(
            built.map(|built| (text.clone(), Some(Rc::new(built)))).into_iter().collect(),
        );
        Student { workshop, text, absent, lack: OnceCell::new(), programs }
    }

    pub fn with_text(&self, text: String) -> Student<'a> {
        Student::new(self.workshop, text, self.absent.clone(), None)
    }

    pub fn text_with(&self, stand_ins: &StandIns) -> String {
        let mut text = self.text.clone();
        for &function in &stand_ins.functions {
            let right = self.workshop.language.right_body(function, stand_ins.outside_is_empty);
            if let Some(body) = right {
                text = self.workshop.with_body(&text, function, &body);
            }
        }
        text
    }

    pub fn program(&self, stand_ins: &StandIns) -> Result<Option<Rc<Built<'a>>>> {
        let text = self.text_with(stand_ins);
        if let Some(known) = self.programs.borrow().get(&text) {
            return Ok(known.clone());
        }
        let built = self.workshop.build(&text)?.ok().map(Rc::new);
        self.programs.borrow_mut().insert(text, built.clone());
        Ok(built)
    }
}

impl Implementation for Student<'_> {
    fn ask(&self, calls: &[&Call], stand_ins: &StandIns) -> Result<Vec<Reply>> {
        let Some(program) = self.program(stand_ins)? else {
            return Ok(vec![Reply::Failed(Failure::DoesNotLoad); calls.len()]);
        };
        let (lines, end) =
            program.run(&String::from_iter(calls.iter().map(|call| request(call))))?;
        let lack = lines.iter().find_map(|line| line.strip_prefix("lacks "));
        if let Some(said) = lack.filter(|_| stand_ins.is_empty()) {
            self.lack.get_or_init(|| excerpt(said, 200));
        }
        let halt = end.halt();
        let replies = lines.iter().map(|line| read_reply(line)).chain([Reply::Halted(halt)]);
        Ok(replies.take(calls.len()).collect())
    }

    fn absence(&self, function: Function) -> Option<Absence> {
        self.absent.get(&function).cloned()
    }

    fn calls_of(&self, function: Function) -> Vec<Function> {
        let (outline, language) = (self.workshop.outline(&self.text), self.workshop.language);
        let reached = outline.reached_from(language.name(function), &[]);
        // A call cannot be followed through a method, a macro or a module. So an absent function
        // that is named in one of those may be called by any later function.
        let is_named_elsewhere = |name: &str| {
            let is_one_of_six = |name| Function::ALL.iter().any(|one| language.name(*one) == name);
            outline.definitions.iter().any(|one| !is_one_of_six(one.name) && one.mentions(name))
                || self.workshop.work.others.iter().any(|file| file.text.contains(name))
        };
        let is_called = |other: &Function| {
            let name = language.name(*other);
            reached.iter().any(|definition| definition.name == name)
                || (*other < function
                    && self.absent.contains_key(other)
                    && is_named_elsewhere(name))
        };
        Function::ALL
            .into_iter()
            .filter(|other| *other != function && *other < Function::Move && is_called(other))
            .collect()
    }

    fn takes_stand_ins(&self) -> bool {
        true
    }

    fn spell(&self, call: &Call) -> Spelling {
        let pair = |(x, y): (i32, i32)| format!("({x},{y})");
        let state = call.state().map(|state| {
            let pieces =
                shuffled(state).into_iter().map(|(at, color)| format!("({},{color})", pair(at)));
            self.workshop.language.state(state.player() as i32, &Vec::from_iter(pieces))
        });
        let [at, direction] = [call.position(), call.direction()].map(|given| given.map(pair));
        let arguments = Vec::from_iter([at, state, direction].into_iter().flatten());
        Spelling {
            notation: Notation::Source,
            code: self.workshop.language.call(call.function(), &arguments),
        }
    }
}
