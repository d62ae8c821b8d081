//! Who takes part: each student's or group's player, and ours.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use crate::Color;
use crate::contest::{Contestant, Machine};
use crate::files::digest;
use crate::game::Game;
use crate::grade::examine::Examiner;
use crate::grade::examine::player::{Candidate, Player};
use crate::grade::findings::Unplayable;
use crate::grade::intake::{Class, NoWork, Submission};
use crate::grade::sandbox::{Confinement, interrupted};
use crate::grade::scheme::Scheme;
use crate::grade::source::Work;
use crate::parallel;
use crate::picture::Axes;

/// They stand in the table as landmarks.
const OURS: [Machine; 3] = [Machine::Random, Machine::Mobility, Machine::Depth(2)];

#[derive(Clone)]
pub struct Who {
    /// As `grade` gives it, or the name of their group.
    pub name: String,
    /// What they are shown as, which nobody else is.
    pub label: String,
    /// `None` for one of ours.
    pub key: Option<String>,
}

pub struct Entrant {
    pub who: Who,
    pub kind: Kind,
}

pub enum Kind {
    Ours(Machine),
    /// The digest changes if the student's files do.
    Students {
        player: Box<Player>,
        digest: String,
    },
}

/// Why a student has no games.
pub enum Absence {
    NoWork(NoWork),
    NoPlayer,
    /// With the player's name.
    Unplayable(String, Unplayable),
    /// The machine could not run their code. This is the error.
    OurFailure(String),
}

#[derive(Default)]
pub struct Field {
    pub entrants: Vec<Entrant>,
    pub absent: Vec<(Who, Absence)>,
}

impl Field {
    pub fn of(
        class: &Class,
        scheme: &Scheme,
        examiner: &Examiner,
        threads: usize,
    ) -> Result<Field> {
        let mut field = Field::default();
        for machine in OURS {
            let who = Who { name: machine.to_string(), label: machine.to_string(), key: None };
            field.entrants.push(Entrant { who, kind: Kind::Ours(machine) });
        }
        let enter = |(who, submission): &(Who, &Submission), _: &_| {
            let works = scheme.choose(submission, class, "").works;
            let kind =
                works.map_err(Absence::NoWork).and_then(|works| first_player(&works, examiner));
            ensure!(!interrupted(), "interrupted");
            Ok((who.clone(), kind))
        };
        parallel::each(threads, &labelled(class), enter, |(who, kind)| {
            match kind {
                Ok(kind) => field.entrants.push(Entrant { who, kind }),
                Err(why) => field.absent.push((who, why)),
            }
            Ok(())
        })?;
        Ok(field)
    }

    /// Everyone but our own players.
    pub fn students(&mut self) -> Vec<&mut Who> {
        let entered = self.entrants.iter_mut().map(|one| &mut one.who);
        entered
            .chain(self.absent.iter_mut().map(|(who, _)| who))
            .filter(|who| who.key.is_some())
            .collect()
    }
}

pub fn is_ours(name: &str) -> bool {
    name.parse().is_ok_and(|machine| OURS.contains(&machine))
}

/// A group enters once. Namesakes are told apart by their keys.
fn labelled(class: &Class) -> Vec<(Who, &Submission)> {
    let mut groups = HashSet::new();
    let is_first = |one: &&Submission| {
        one.student.group.as_ref().is_none_or(|group| groups.insert(group.clone()))
    };
    let submissions = Vec::from_iter(class.submissions.iter().filter(is_first));
    let name_of = |one: &Submission| one.student.group.clone().unwrap_or(one.student.name.clone());
    let mut bearers = HashMap::<String, usize>::new();
    submissions
        .iter()
        .for_each(|one| *bearers.entry(name_of(one).to_lowercase()).or_default() += 1);
    let who = |one: &Submission| {
        let (name, key) = (name_of(one), one.student.key.clone());
        let is_shared = bearers[&name.to_lowercase()] > 1 || is_ours(&name);
        let label = if is_shared { format!("{name} ({key})") } else { name.clone() };
        Who { name, label: label.replace(char::is_control, " "), key: Some(key) }
    };
    submissions.into_iter().map(|one| (who(one), one)).collect()
}

/// A student who was set both handouts enters the first player that can play.
fn first_player(works: &[Work], examiner: &Examiner) -> Result<Kind, Absence> {
    let mut absence = Absence::NoPlayer;
    let failure = |error: anyhow::Error| Absence::OurFailure(format!("{error:#}"));
    for work in works {
        match examiner.player(work).map_err(failure)? {
            Some(Candidate { player: Ok(player), .. }) => {
                let files = serde_json::to_vec(work).map_err(|error| failure(error.into()))?;
                return Ok(Kind::Students { player: Box::new(player), digest: digest(files) });
            }
            Some(Candidate { name, player: Err(why), .. }) => {
                absence = Absence::Unplayable(name, why)
            }
            None => {}
        }
    }
    Err(absence)
}

impl Entrant {
    pub fn player(&self) -> Option<&Player> {
        if let Kind::Students { player, .. } = &self.kind { Some(player) } else { None }
    }

    /// The coordinates of its author's handout.
    pub fn axes(&self) -> Axes {
        self.player().map_or(Axes::Handout, Player::axes)
    }

    /// What stays the same from run to run, even under an alias or with new files.
    pub fn key(&self) -> String {
        match &self.kind {
            Kind::Ours(machine) => format!("ours {machine}"),
            Kind::Students { .. } => {
                format!("student {}", self.who.key.as_deref().unwrap_or_default())
            }
        }
    }

    /// What changes if its code does.
    pub fn version(&self) -> &str {
        if let Kind::Students { digest, .. } = &self.kind { digest } else { "" }
    }

    pub fn sit<'a>(
        &'a self,
        confinement: &'a Confinement,
        side: Color,
        opening: &Game,
        seed: u64,
    ) -> Result<Box<dyn Contestant + 'a>> {
        Ok(match &self.kind {
            Kind::Ours(machine) => Box::new(machine.player(side, seed)),
            Kind::Students { player, .. } => player.sit(confinement, side, opening, seed)?,
        })
    }
}
