//! Plays the rounds of a tournament.

use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::entrants::Entrant;
use super::journal::Journal;
use super::ratings::Encounter;
use super::schedule::Format;
use crate::contest::{Played, openings, play_out};
use crate::dice::Dice;
use crate::files::digest;
use crate::game::Game;
use crate::grade::examine::Examiner;
use crate::grade::examine::player::Player;
use crate::grade::sandbox::interrupted;
use crate::{Color, parallel};

pub struct Plan {
    pub format: Format,
    /// How many each pair plays, each with both colours.
    pub openings: usize,
    pub seed: u64,
}

/// One game of the tournament. The players are numbered as the entrants are.
pub struct Fixture {
    /// From 1.
    pub round: usize,
    pub black: usize,
    pub white: usize,
    pub played: Played,
    /// Whether an earlier run played it.
    pub is_remembered: bool,
}

impl Fixture {
    pub fn player(&self, side: Color) -> usize {
        if side == Color::Black { self.black } else { self.white }
    }

    pub fn encounter(&self) -> Encounter {
        Encounter {
            black: self.black,
            white: self.white,
            blacks_points: self.played.points(Color::Black),
        }
    }
}

/// Plays every game, but for those that the folder `out` holds already.
pub fn play(
    entrants: &[Entrant],
    plan: &Plan,
    examiner: &Examiner,
    out: Option<&Path>,
    threads: usize,
) -> Result<Vec<Fixture>> {
    let journal = out.map(Journal::open).transpose()?;
    let referee =
        Referee { examiner, fingerprint: examiner.fingerprint()?, journal, seed: plan.seed };
    let rounds = plan.format.rounds();
    let dice = &mut Dice::new(plan.seed);
    let book = openings(rounds * plan.openings, dice);
    let mut fixtures: Vec<Fixture> = Vec::new();
    for (round, openings) in (1..).zip(book.chunks(plan.openings)) {
        let so_far = Vec::from_iter(fixtures.iter().map(Fixture::encounter));
        let mut due = Vec::new();
        for (one, other) in plan.format.pairs(round, entrants.len(), &so_far, dice) {
            for (n, opening) in openings.iter().enumerate() {
                due.extend([(one, other, n, opening), (other, one, n, opening)]);
            }
        }
        let play = |&(black, white, n, opening): &(usize, usize, usize, &Game),
                    bar: &ProgressBar| {
            if rounds > 1 {
                bar.set_message(format!("round {round} of {rounds}"));
            }
            let (played, is_remembered) =
                referee.game([&entrants[black], &entrants[white]], (round, n), opening)?;
            Ok(Fixture { round, black, white, played, is_remembered })
        };
        parallel::each(threads, &due, play, |fixture| {
            fixtures.push(fixture);
            Ok(())
        })?;
    }
    // The order of the class would give aliases away.
    fixtures.sort_by_cached_key(|one| {
        let (black, white) = (&entrants[one.black].who.label, &entrants[one.white].who.label);
        (one.round, black.min(white), black.max(white))
    });
    Ok(fixtures)
}

struct Referee<'a> {
    examiner: &'a Examiner,
    fingerprint: String,
    journal: Option<Journal>,
    seed: u64,
}

impl Referee<'_> {
    /// A game, and whether it was in the journal. `place` is its round, and the number of its opening there.
    fn game(
        &self,
        [black, white]: [&Entrant; 2],
        place: (usize, usize),
        opening: &Game,
    ) -> Result<(Played, bool)> {
        ensure!(!interrupted(), "interrupted");
        // The players' chance depends on who meets whom and when, and never on the other games.
        let meeting = digest(serde_json::to_vec(&(self.seed, black.key(), white.key(), place))?);
        let all = (&self.fingerprint, &meeting, black.version(), white.version(), opening.turns());
        let name = digest(serde_json::to_vec(&all)?);
        if let Some(known) = self.journal.as_ref().and_then(|journal| journal.get(&name)) {
            return Ok((known.clone(), true));
        }

        let start = Player::start([black, white].into_iter().filter_map(Entrant::player), opening);
        let mut dice = Dice::new(u64::from_str_radix(&meeting[..16], 16)?);
        let confinement = &self.examiner.for_games;
        let mut black = black.sit(confinement, Color::Black, &start, dice.roll())?;
        let mut white = white.sit(confinement, Color::White, &start, dice.roll())?;
        let played = play_out(start, &mut *black, &mut *white)?;
        // Ctrl-C must not be taken for a player's fault.
        ensure!(!interrupted(), "interrupted");
        self.journal.iter().try_for_each(|journal| journal.add(&name, &played))?;
        Ok((played, false))
    }
}
