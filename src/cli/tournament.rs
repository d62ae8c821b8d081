//! `outflank tournament`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{PathBuf, absolute};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::class::{ClassOptions, interruptible, tell};
use super::exit::{Exit, complain, note, until_closed};
use super::seed::seed_or_any;
use crate::dice::Dice;
use crate::grade::examine::Examiner;
use crate::grade::examine::player::Trial;
use crate::grade::intake::NoWork;
use crate::grade::pipeline::read_class;
use crate::grade::rubric::Rubric;
use crate::grade::sandbox::Limits;
use crate::grade::scheme::Scheme;
use crate::grade::score::Provenance;
use crate::tournament::entrants::{Absence, Field};
use crate::tournament::report::Report;
use crate::tournament::rounds::{self, Fixture, Plan};
use crate::tournament::schedule::Format;
use crate::tournament::{aliases, standings};

/// Play a class's players against each other, and against ours
///
/// A PATH is anything that `grade` takes. A player is a function `choose`, from a state to a position,
/// or the Computer of a reversi.pl.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank tournament submissions.zip --out cup/")]
pub struct Arguments {
    /// Whose players to enter
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the page of standings and the games here, and go on from what is here already
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Style,
    /// Show aliases in place of names. This table of them is made, or added to, as needed
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,
    /// How many openings two players play when they meet, each with both colours [default: by the
    /// size of the class]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    openings: Option<u8>,
    /// Processor time for one move, or for loading, from 0.6 to 360 [default: the rubric's, or 3]
    #[arg(long, value_name = "SECONDS")]
    move_time: Option<f64>,
    /// Chooses the openings, and the players' random moves [default: the rubric's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take the title, the tasks, the seed and the limits from this
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    #[command(flatten)]
    class: ClassOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    Text,
    Json,
    Csv,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    interruptible(arguments.out.is_some(), || hold(arguments))
}

fn hold(arguments: &Arguments) -> Result<Exit> {
    let (rubric, out) = (arguments.rubric()?, arguments.out.as_deref());
    let (title, seed, threads) =
        (rubric.title.clone(), rubric.seed, arguments.class.jobs.threads());
    if let (Some(out), Some(aliases)) = (out, &arguments.aliases) {
        let is_inside = absolute(aliases)?.starts_with(absolute(out)?);
        ensure!(
            !is_inside,
            "--aliases says who is who, so keep it outside the --out folder, which is for showing"
        );
    }
    let confinement = arguments.class.confinement(&rubric, arguments.private_paths())?;
    let examiner =
        Examiner::new(confinement, seed, Vec::new(), arguments.class.ml, None, Trial::default());
    let scheme = Scheme { provenance: Provenance::new(rubric, BTreeMap::new()), command: None };

    let class = read_class(&scheme, &arguments.class.download(arguments.paths.clone()), out)?;
    class.notices.iter().for_each(tell);
    let mut field = Field::of(&class, &scheme, &examiner, threads)?;
    for (who, why) in &field.absent {
        match why {
            Absence::OurFailure(error) => complain(format_args!("{}: {error}", who.label)),
            Absence::NoPlayer => {}
            // The table will not say why.
            _ if arguments.aliases.is_some() => note(format_args!("{}: {why}", who.label)),
            _ => {}
        }
    }
    if let Some(path) = &arguments.aliases {
        let added = aliases::apply(path, field.students(), &mut Dice::new(seed_or_any(None)))?;
        if added > 0 {
            note(format_args!(
                "new aliases: {added}. Who is who is in {}, so keep that to yourself",
                path.display()
            ));
        }
        // Their order in the class would give them away.
        field.absent.sort_by_cached_key(|(who, _)| who.label.clone());
    }

    let format = Format::for_field(field.entrants.len());
    let openings =
        arguments.openings.map_or(format.usual_openings(field.entrants.len()), usize::from);
    let plan = Plan { format, openings, seed };
    let mut fixtures = rounds::play(&field.entrants, &plan, &examiner, out, threads)?;

    let has_aliases = arguments.aliases.is_some();
    if has_aliases {
        let forfeits = fixtures.iter_mut().filter_map(|one| one.played.forfeit.as_mut());
        forfeits.for_each(|(_, foul)| foul.withhold_its_words());
    }
    let table = standings::of(field.entrants.len(), &fixtures);
    let report = Report {
        title: &title,
        field: &field,
        plan: &plan,
        fixtures: &fixtures,
        table: &table,
        has_aliases,
    };
    if let Some(out) = out {
        report.write(out)?;
        let remembered = fixtures.iter().filter(|one| one.is_remembered).count();
        if remembered > 0 {
            note(format_args!(
                "{remembered} of {} games were played by an earlier run",
                fixtures.len()
            ));
        }
        note(format_args!("open {}", out.join("standings.html").display()));
    }
    let exit = exit(&field, &fixtures);
    until_closed(print(&report, arguments.format).map(|()| exit), exit)
}

fn print(report: &Report, style: Style) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match style {
        Style::Text => stdout.write_all(report.text().as_bytes())?,
        Style::Csv => stdout.write_all(&report.standings_csv()?)?,
        Style::Json => {
            for row in report.rows() {
                writeln!(stdout, "{}", serde_json::to_string(&row)?)?;
            }
        }
    }
    Ok(())
}

/// A player is optional, so to have none is no fault.
fn exit(field: &Field, fixtures: &[Fixture]) -> Exit {
    let of_absence = field.absent.iter().map(|(_, why)| match why {
        Absence::NoPlayer | Absence::NoWork(NoWork::NothingHandedIn) => Exit::Fine,
        Absence::NoWork(_) | Absence::Unplayable(..) => Exit::Fault,
        Absence::OurFailure(_) => Exit::Failure,
    });
    let has_forfeit = fixtures.iter().any(|one| one.played.forfeit.is_some());
    of_absence.chain(has_forfeit.then_some(Exit::Fault)).max().unwrap_or(Exit::Fine)
}

impl Arguments {
    /// The rubric, with what the options change in it.
    fn rubric(&self) -> Result<Rubric> {
        let mut rubric =
            self.rubric.as_deref().map_or_else(|| Ok(Rubric::default()), Rubric::load)?;
        rubric.seed = self.seed.unwrap_or(rubric.seed);
        if let Some(seconds) = self.move_time {
            ensure!(
                (0.6..=360.0).contains(&seconds),
                "--move-time must be from 0.6 to 360 seconds"
            );
            rubric.limits.seconds = seconds / Limits::CALLS_IN_A_STEP;
        }
        Ok(rubric)
    }

    fn private_paths(&self) -> Vec<PathBuf> {
        let others = [&self.out, &self.rubric, &self.aliases].into_iter().flatten();
        self.paths.iter().chain(others).cloned().collect()
    }
}
