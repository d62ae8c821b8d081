//! `outflank kit`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::exit::{Exit, note, warn};
use crate::files;
use crate::grade::rubric::{self, Rubric};
use crate::kit::{self, Language, Order};
use crate::testing::Key;

/// Write a folder to hand out: a starter, a self-check, instructions and a playground
///
/// The self-check needs only the student's own compiler. It holds cases and answers, and no rules.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank kit --language sml --out hw1")]
pub struct Arguments {
    /// What the students write in
    #[arg(long, ignore_case = true)]
    language: Language,
    /// Where to write it
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Take the title, the marks and the late penalty from this, and leave out the checks that it hides
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Check only the handout's required test cases
    #[arg(long)]
    required_only: bool,
    /// Leave out playground.html
    #[arg(long)]
    no_playground: bool,
    /// Add these cases; may be repeated. The rubric's own keys are never added
    #[arg(long, value_name = "FILE")]
    key: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let rubric = arguments.rubric.as_deref().map_or_else(|| Ok(Rubric::default()), Rubric::load)?;
    let mut keys = rubric::keys::read(&arguments.key)?;
    keys.warnings.iter().for_each(warn);
    let added = keys.calls.split_off(Key::built_in().calls().len());
    let order = Order {
        language: arguments.language,
        rubric: &rubric,
        only_required: arguments.required_only,
        has_playground: !arguments.no_playground,
        added,
    };
    let files = Vec::from_iter(
        kit::files(&order)?.into_iter().map(|(name, text)| (arguments.out.join(name), text)),
    );
    for (path, text) in &files {
        let is_other = fs::read(path).is_ok_and(|there| there != text.as_bytes());
        ensure!(
            !is_other,
            "{} is there already, so nothing is written: give `--out` a new folder",
            path.display()
        );
    }
    for (path, text) in &files {
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        files::write_whole(path, text)?;
    }
    note(format_args!("hand out {}; students start with its README.md", arguments.out.display()));
    Ok(Exit::Fine)
}
