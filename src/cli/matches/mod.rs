//! `outflank match`

mod engine;

use std::io::{self, Write};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use serde_json::json;

use super::exit::{Exit, note};
use super::input::Style;
use super::jobs::Jobs;
use crate::Color;
use crate::contest::{MOST_OPENINGS, Machine, openings, play_out};
use crate::dice::Dice;
use crate::picture::Axes;
use crate::reversi::Player;
use engine::Engine;

/// Play two players against each other, each opening with both colours
///
/// A player is random, mobility, search:DEPTH, search:TIME, or gtp:COMMAND for another program. One
/// that crashes, stalls or plays an illegal move loses that game.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank match search:4 mobility --games 200")]
pub struct Arguments {
    /// The player whose score is reported
    a: Side,
    /// Its opponent
    b: Side,
    /// An even number, up to 10000
    #[arg(long, value_name = "N", default_value = "100")]
    games: usize,
    /// Chooses the openings, and the players' random moves
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    /// How long another program may take over one answer
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// What to print; JSON has a line for each game, then one for the match
    #[arg(long, default_value = "text")]
    format: Style,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Clone)]
struct Side {
    name: String,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Ours(Machine),
    Outside(Vec<String>),
}

impl FromStr for Side {
    type Err = Error;

    fn from_str(text: &str) -> Result<Side> {
        let kind = match text.strip_prefix("gtp:") {
            Some(command) => Kind::Outside(
                shlex::split(command)
                    .filter(|words| !words.is_empty())
                    .context("expected a command after gtp:")?,
            ),
            None => Kind::Ours(text.parse()?),
        };
        Ok(Side { name: crate::printable::printable(text), kind })
    }
}

impl Side {
    fn player(&self, color: Color, seed: u64, timeout: u32) -> Result<Box<dyn Player>> {
        Ok(match &self.kind {
            Kind::Ours(machine) => machine.player(color, seed),
            Kind::Outside(words) => {
                let engine = Engine::start(words, color, Duration::from_secs(timeout.into()));
                Box::new(engine.with_context(|| format!("cannot start {}", words[0]))?)
            }
        })
    }
}

pub fn run(
    &Arguments { ref a, ref b, games, seed, timeout, format, ref jobs }: &Arguments,
) -> Result<Exit> {
    ensure!(
        games.is_multiple_of(2) && (1..=MOST_OPENINGS).contains(&(games / 2)),
        "--games must be even, and from 2 to {}",
        2 * MOST_OPENINGS
    );
    let mut dice = Dice::new(seed);
    let openings = openings(games / 2, &mut dice);
    let pairings = Vec::from_iter(openings.iter().flat_map(|opening| {
        [Color::Black, Color::White].map(|color| (opening, color, dice.roll()))
    }));
    let seated = |color| if color == Color::Black { (a, b) } else { (b, a) };
    let (mut points, mut exit) = (Vec::new(), Exit::Fine);
    let play = |&(opening, color, seed): &(&crate::game::Game, Color, u64), _: &_| {
        let (black, white) = seated(color);
        Ok((
            color,
            play_out(
                opening.clone(),
                &mut black.player(Color::Black, seed, timeout)?,
                &mut white.player(Color::White, !seed, timeout)?,
            )?,
        ))
    };
    crate::parallel::each(jobs.threads(), &pairings, play, |(color, outcome)| {
        points.push(outcome.points(color));
        let forfeit = outcome.forfeit.as_ref().map(|(loser, foul)| {
            let name = if *loser == color { &a.name } else { &b.name };
            format!("{name} forfeits: it {}", foul.words(&outcome.game(), Axes::Tournament))
        });
        if let Some(forfeit) = &forfeit {
            note(format_args!("game {}: {forfeit}", points.len()));
            exit = Exit::Fault;
        }
        if format == Style::Json {
            let (black, white) = seated(color);
            let line = json!({
                "game": points.len(),
                "black_player": black.name,
                "white_player": white.name,
                "black": outcome.score.black,
                "white": outcome.score.white,
                "turns": outcome.turns,
                "points": outcome.points(color),
                "forfeit": forfeit,
            });
            writeln!(io::stdout(), "{line}")?;
        }
        Ok(())
    })?;

    let [wins, draws, losses] =
        [1.0, 0.5, 0.0].map(|worth| points.iter().filter(|&&point| point == worth).count());
    let share = points.iter().sum::<f64>() / games as f64;
    let (low, high) = interval(share, games / 2);
    let line = match format {
        Style::Json => json!({
            "a": a.name,
            "b": b.name,
            "games": games,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "share": share,
            "interval": [low, high],
        })
        .to_string(),
        Style::Text => {
            let [share, low, high] = [share, low, high].map(|part| format!("{:.1}%", 100.0 * part));
            format!(
                "{} scores {share} against {} (95% interval {low} to {high}): won {wins}, drew \
                 {draws}, lost {losses}",
                a.name, b.name
            )
        }
    };
    writeln!(io::stdout(), "{line}")?;
    Ok(exit)
}

/// Wilson's 95% interval for a share of the points. The two games of an opening are not
/// independent, so each pair counts as one trial, which errs on the wide side.
fn interval(share: f64, pairs: usize) -> (f64, f64) {
    let spread = 1.96_f64.powi(2) / pairs as f64;
    let reach = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
    let bound =
        |sign: f64| ((share + spread / 2.0 + sign * reach) / (1.0 + spread)).clamp(0.0, 1.0);
    (bound(-1.0), bound(1.0))
}

#[test]
fn the_interval_is_the_textbook_one() {
    let (low, high) = interval(0.5, 100);
    assert_eq!(
        [low, high, interval(1.0, 10).0].map(|bound| (bound * 1e4).round()),
        [4038.0, 5962.0, 7225.0]
    );
}
