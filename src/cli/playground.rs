//! `outflank playground`

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use super::coordinates::axes_parser;
use super::exit::{Exit, note, warn};
use super::input::{Content, Inputs};
use crate::files;
use crate::picture::Axes;
use crate::playground::embed::{Opening, SIGNATURE};
use crate::playground::engine::reading;
use crate::playground::language::Language;
use crate::record::to_pgn;
use crate::script;

/// Write a page on which to play, paint positions, and see why a move flips what it does
///
/// It is one file, and needs no network. It opens with the script or the game in FILE, or else with
/// the ML handout's required test cases.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank playground
  outflank playground -e f5d6c3d3c4 --title 'The tiger' --out tiger.html")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Where to write it; - is standard output
    #[arg(long, value_name = "FILE", default_value = "playground.html")]
    out: PathBuf,
    /// The page's heading
    #[arg(long, default_value = "Othello")]
    title: String,
    /// How to label the board at first [default: as the input or the language does]
    #[arg(long, value_parser = axes_parser())]
    axes: Option<Axes>,
    /// The language that test cases are written in at first
    #[arg(long, ignore_case = true)]
    language: Option<Language>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let Arguments { inputs, out, title, language, .. } = arguments;
    ensure!(inputs.count() <= 1, "a playground opens with one game or script");
    let (text, own_axes) = match inputs.open().next() {
        Some((name, content)) => read(inputs, &name, content?)?,
        None => (language.unwrap_or_default().opening_text().to_owned(), Axes::Handout),
    };
    let is_other_file =
        |start: Vec<u8>| !start.is_empty() && !String::from_utf8_lossy(&start).contains(SIGNATURE);
    ensure!(
        out == "-" || !files::read_start(out, 1000).is_ok_and(is_other_file),
        "{} is there already and is not a playground, so it is left as it is",
        out.display()
    );
    let axes = arguments.axes.or(language.map(Language::axes)).unwrap_or(own_axes);
    let language = language.unwrap_or(Language::of_axes(axes));
    files::write_or_print(out, &Opening { title, text: &text, step: 0, axes, language }.page())?;
    if out != "-" {
        note(format_args!("open {} in a browser", out.display()));
    }
    Ok(Exit::Fine)
}

/// The text for the page, which is known to be readable there, and its coordinates.
fn read(inputs: &Inputs, name: &str, content: Content) -> Result<(String, Axes)> {
    match content {
        Content::Script(text) if text.trim().is_empty() => Err(inputs.nothing_in(name)),
        Content::Script(text) => {
            // The page would pass over what is not ML, as it does in a paste.
            if let Some(error) = script::replay(&text).find_map(Result::err) {
                bail!("{name}: {error}");
            }
            let reading = reading::read(&text, None).map_err(|why| anyhow!("{name}: {why}"))?;
            reading.notice.iter().for_each(|notice| warn(format_args!("{name}: {notice}")));
            Ok((text, reading.axes))
        }
        Content::Games(format, games) => {
            let record = inputs.only_game(name, games)?;
            if let Some(fault) = record.fault {
                bail!("{name}: {fault}");
            }
            Ok((to_pgn(&record.game, &[]), Axes::of_record(format, &record.game)))
        }
    }
}
