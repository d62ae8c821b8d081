//! `outflank replay`

mod games;
mod pictures;
mod prompt;
mod scripts;
mod session;

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};

use super::exit::{Exit, note, until_closed};
use super::input::{Content, Style};
use crate::files;
use crate::picture::Axes;
use crate::record::{Format, Record, to_script};
use crate::script::REQUIRED;
use crate::testing::key::Key;
pub use session::Arguments;
use session::{Replay, Target, Totals};

/// `outflank replay` alone is the first command that a newcomer runs.
const WHAT_NEXT: &str = "\
Those were the ML handout's required test cases. Next, grade a solution with
`outflank grade FILE`. Outflank's source has some to try, in docs/solutions.";

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let Arguments { inputs, all, to, axes, .. } = arguments;
    let is_drawn = matches!(to, Some(Target::Html | Target::Svg));
    ensure!(!is_drawn || inputs.count() <= 1, "a page or a picture is of one game or script");
    ensure!(is_drawn || !*all || to.is_none(), "--all is for boards, and this --to writes none");
    if arguments.only_prints() && inputs.is_typed_script() {
        return prompt::run(*axes);
    }
    if let Some(path) = arguments
        .write_key
        .as_ref()
        .filter(|path| path.metadata().is_ok_and(|about| about.len() > 0))
    {
        let is_key = files::read_text(path, 16).is_ok_and(|text| Key::read(&text).is_ok());
        ensure!(
            is_key,
            "{} is there already and is not a key, so it is left as it is",
            path.display()
        );
    }
    let key = arguments.write_key.as_ref().map(|_| Key::default());
    let mut replay = Replay {
        arguments,
        output: BufWriter::new(io::stdout().lock()),
        key,
        totals: Totals::default(),
        worst: Exit::Fine,
    };
    let outcome = replay.all();
    until_closed(outcome, replay.worst)
}

impl Arguments {
    /// Whether no option asks for more than the usual text.
    fn only_prints(&self) -> bool {
        let Arguments { at, all, to, format, write_key, .. } = self;
        (at, all, to, format, write_key) == (&None, &false, &None, &Style::Text, &None)
    }
}

impl Replay<'_> {
    fn all(&mut self) -> Result<Exit> {
        let (arguments, mut exits) = (self.arguments, Vec::new());
        if arguments.inputs.count() == 0 {
            exits.push(self.script("the required cases", REQUIRED)?);
        }
        for (name, content) in arguments.inputs.open() {
            exits.push(match content.and_then(|content| self.content(&name, content)) {
                Err(error) if !super::exit::is_closed_pipe(&error) => {
                    self.report(format_args!("{error:#}"), Exit::Failure)?
                }
                other => other?,
            });
        }
        if arguments.format == Style::Text && arguments.to.is_none() && self.totals.games > 1 {
            writeln!(self.output, "{}", self.totals)?;
        }
        self.output.flush()?;
        if arguments.inputs.count() == 0 && arguments.only_prints() {
            note(format_args!("\n{WHAT_NEXT}"));
        }
        let worst = exits.iter().copied().max().unwrap_or(Exit::Fine);
        if let Some((path, key)) = arguments.write_key.as_ref().zip(self.key.take()) {
            ensure!(
                worst == Exit::Fine,
                "no key is written, because it would lack some of the cases"
            );
            files::write_or_print(path, &key.to_string())?;
        }
        // One bad file among others is a fault, not a failure.
        Ok(if exits.iter().all(|&exit| exit == worst) { worst } else { Exit::Fault })
    }

    fn content(&mut self, name: &str, content: Content) -> Result<Exit> {
        let Arguments { inputs, to, .. } = self.arguments;
        let (format, mut games) = match content {
            Content::Script(text) => return self.script(name, &text),
            Content::Games(format, games) if matches!(to, Some(Target::Html | Target::Svg)) => {
                return self.game(name, 1, &inputs.only_game(name, games)?, format, true);
            }
            Content::Games(format, games) => (format, games.peekable()),
        };
        let mut worst = None;
        while let Some((number, record)) = games.next() {
            let alone = worst.is_none() && inputs.count() == 1 && games.peek().is_none();
            worst = worst.max(Some(match record {
                Ok(record) => self.game(name, number, &record, format, alone)?,
                Err(error) => self.report(
                    format_args!("cannot read {name}: {error}"),
                    worst.map_or(Exit::Failure, |_| Exit::Fault),
                )?,
            }));
        }
        worst.ok_or_else(|| inputs.nothing_in(name))
    }

    fn game(
        &mut self,
        name: &str,
        number: usize,
        record: &Record,
        format: Format,
        alone: bool,
    ) -> Result<Exit> {
        match &record.fault {
            Some(fault) if self.key.is_some() => {
                self.report(format_args!("{name} game {number}: {fault}"), Exit::Fault)
            }
            None if self.key.is_some() => self.script(name, &to_script(&record.game)),
            _ => {
                let axes = self.arguments.axes.unwrap_or(Axes::of_record(format, &record.game));
                self.print_game(name, number, record, axes, alone)
            }
        }
    }
}
