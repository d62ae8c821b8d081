//! A file or a text that holds a script or games, for the subcommands that take either.

use std::io::{self, BufReader, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use encoding_rs::Encoding;

use super::exit::note;
use crate::State;
use crate::files;
use crate::game::Game;
use crate::record::{self, Format, Record, WthorNames};
use crate::script::MAX_SCRIPT;

/// A file with a byte-order mark is decoded as a whole.
const MAX_MARKED: u64 = 256 << 20;
/// How much of a file is looked at to tell its format.
const START: u64 = 16 << 10;

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Script,
    Moves,
    Wthor,
    Pgn,
    Ggf,
    Sgf,
    Obf,
    Board,
    Console,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Style {
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct Inputs {
    /// Scripts, games or positions, told apart by content; - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Read TEXT instead of a file
    #[arg(short = 'e', value_name = "TEXT", conflicts_with = "files", allow_hyphen_values = true)]
    text: Option<String>,
    /// Read it as this format, whatever it looks like
    #[arg(long = "as", value_name = "FORMAT", ignore_case = true)]
    kind: Option<Kind>,
    /// Take only the Nth game of each file, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
}

pub enum Content {
    Script(String),
    /// Each game with its number in the file.
    Games(Format, Box<dyn Iterator<Item = (usize, io::Result<Record>)>>),
}

impl Inputs {
    pub fn count(&self) -> usize {
        self.files.len() + usize::from(self.text.is_some())
    }

    /// Is it a script that someone is about to type?
    pub fn is_typed_script(&self) -> bool {
        let may_be_script = matches!(self.kind, None | Some(Kind::Script)) && self.game.is_none();
        may_be_script && matches!(&self.files[..], [only] if is_terminal(only))
    }

    /// Each input's name, and its content or why it cannot be opened.
    pub fn open(&self) -> impl Iterator<Item = (String, Result<Content>)> {
        let text = self.text.iter().map(|text| {
            ("-e".to_owned(), self.sniff(Box::new(Cursor::new(text.clone())), Path::new("-")))
        });
        text.chain(self.files.iter().map(|path| {
            let content =
                open(path).map_err(anyhow::Error::from).and_then(|file| self.sniff(file, path));
            (
                path.display().to_string(),
                content.with_context(|| format!("cannot read {}", path.display())),
            )
        }))
    }

    fn sniff(&self, mut input: Box<dyn Read>, path: &Path) -> Result<Content> {
        let mut start = Vec::new();
        input.by_ref().take(START).read_to_end(&mut start)?;
        // The readers of games take bytes, since WTHOR is binary, and cannot read UTF-16.
        if Encoding::for_bom(&start).is_some() {
            input.take(MAX_MARKED + 1).read_to_end(&mut start)?;
            ensure!(
                start.len() as u64 <= MAX_MARKED,
                "a file with a byte-order mark has at most 256 MB"
            );
            return self
                .sniff(Box::new(Cursor::new(files::decode(&start).replace('\u{feff}', ""))), path);
        }
        let format = self.kind.map_or_else(|| record::detect(&start), Kind::format);
        let mut input = Cursor::new(start).chain(input);
        let Some(format) = format else {
            ensure!(
                !input.get_ref().0.get_ref().contains(&0),
                "it is neither text nor a WTHOR file"
            );
            let mut bytes = Vec::new();
            input.by_ref().take(MAX_SCRIPT + 1).read_to_end(&mut bytes)?;
            ensure!(
                bytes.len() as u64 <= MAX_SCRIPT,
                "no game is at its start, and a script has at most 4 MB"
            );
            ensure!(self.game.is_none(), "it holds no game, and --game is for games");
            return Ok(Content::Script(files::decode(&bytes)));
        };
        let names =
            if format == Format::Wthor { names_beside(path) } else { WthorNames::default() };
        let named = move |mut record: Record| {
            names.fill(&mut record);
            record
        };
        let games = (1..)
            .zip(record::read(BufReader::new(input), format).map(move |record| record.map(&named)));
        Ok(Content::Games(
            format,
            match self.game {
                Some(number) => Box::new(
                    games
                        .filter(move |(n, record)| *n == number as usize || record.is_err())
                        .take(1),
                ),
                None => Box::new(games),
            },
        ))
    }

    /// What to say of a file that yields nothing.
    pub fn nothing_in(&self, name: &str) -> anyhow::Error {
        self.game.map_or(anyhow!("{name} holds no test case and no game"), |number| {
            anyhow!("{name} has no game {number}")
        })
    }

    /// The one game of a file, which must be legal.
    pub fn only_game(
        &self,
        name: &str,
        mut games: impl Iterator<Item = (usize, io::Result<Record>)>,
    ) -> Result<Record> {
        let (_, record) = games.next().ok_or_else(|| self.nothing_in(name))?;
        ensure!(games.next().is_none(), "{name} holds several games: choose one with --game N");
        record.with_context(|| format!("cannot read {name}"))
    }

    /// The game that was saved in a file.
    pub fn saved_game(path: &Path) -> Result<Record> {
        let inputs = Inputs { files: vec![path.to_owned()], text: None, kind: None, game: None };
        let name = path.display().to_string();
        let Some(Content::Games(_, games)) =
            inputs.open().next().map(|(_, content)| content).transpose()?
        else {
            bail!("{name} holds no game");
        };
        let record = inputs.only_game(&name, games).map_err(|error| {
            anyhow!(
                format!("{error:#}").replace("with --game N", "with `replay --game N --to pgn`")
            )
        })?;
        record.fault.as_ref().map_or(Ok(record.clone()), |fault| Err(anyhow!("{name}: {fault}")))
    }
}

fn is_terminal(path: &Path) -> bool {
    path == "-" && io::stdin().is_terminal()
}

/// A terminal is read to its end at once, since it would wait again at each later read.
fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if !is_terminal(path) {
        return files::open(path);
    }
    note("type or paste it, and then press Ctrl-D on a line of its own");
    let mut typed = Vec::new();
    io::stdin().read_to_end(&mut typed)?;
    Ok(Box::new(Cursor::new(typed)))
}

/// The last state in a script.
pub fn final_state(name: &str, script: &str) -> Result<State> {
    let ending = crate::script::ending(script).map_err(|error| anyhow!("{name}: {error}"))?;
    ending.state.with_context(|| format!("{name} holds no position"))
}

/// A record's last position, or the one after some moves.
pub fn position(record: &Record, moves: Option<usize>) -> Result<State> {
    match (moves.map(|moves| after_moves(&record.game, moves)), &record.fault) {
        (Some(Ok(game)), fault) if fault.is_none() || record.game.last_turn().is_some() => {
            Ok(game.state().clone())
        }
        (_, Some(fault)) => Err(anyhow!("{fault}")),
        (chosen, None) => Ok(chosen.unwrap_or(Ok(&record.game))?.state().clone()),
    }
}

/// The game after this many moves. Passes are not counted, as players do not count them.
pub fn after_moves(game: &Game, moves: usize) -> Result<&Game> {
    let history = game.history();
    let discs = history[0].state().pieces().count().saturating_add(moves);
    let found = history.into_iter().rfind(|game| game.state().pieces().count() == discs);
    found.with_context(|| format!("--at {moves}: the game has only {} moves", game.moves_made()))
}

impl Kind {
    fn format(self) -> Option<Format> {
        Some(match self {
            Kind::Script => return None,
            Kind::Moves => Format::Moves,
            Kind::Wthor => Format::Wthor,
            Kind::Pgn => Format::Pgn,
            Kind::Ggf => Format::Ggf,
            Kind::Sgf => Format::Sgf,
            Kind::Obf => Format::Obf,
            Kind::Board => Format::Board,
            Kind::Console => Format::Console,
        })
    }
}

/// WTHOR's name files, in whatever letter case, if they lie beside the games.
fn names_beside(path: &Path) -> WthorNames {
    let read = |wanted: &str| {
        let mut beside =
            std::fs::read_dir(std::path::absolute(path).ok()?.parent()?).ok()?.flatten();
        let found = beside.find(|entry| entry.file_name().eq_ignore_ascii_case(wanted))?;
        let mut bytes = Vec::new();
        files::open(&found.path())
            .and_then(|file| file.take(2 << 20).read_to_end(&mut bytes))
            .ok()
            .map(|_| bytes)
    };
    WthorNames::new(&read("wthor.jou").unwrap_or_default(), &read("wthor.trn").unwrap_or_default())
}
