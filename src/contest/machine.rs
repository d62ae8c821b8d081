//! Our own players, as the command line and a rubric spell them.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail};

use crate::Color;
use crate::reversi::{Computer, Player, Searcher};
use crate::search;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Machine {
    Random,
    Mobility,
    Depth(u32),
    Time(Duration),
}

impl FromStr for Machine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Machine> {
        let text = text.to_lowercase();
        let Some(effort) = text.strip_prefix("search:") else {
            return match text.as_str() {
                "random" => Ok(Machine::Random),
                "mobility" => Ok(Machine::Mobility),
                _ => bail!(
                    "expected random, mobility, search:DEPTH or search:TIME, such as search:6 or \
                     search:50ms"
                ),
            };
        };
        let time = |unit: &str, scale: u64| {
            Some(effort.strip_suffix(unit)?.parse::<u32>().ok().map(u64::from)? * scale)
                .filter(|&ms| ms > 0)
        };
        let time =
            time("ms", 1).or(time("s", 1000)).map(|ms| Machine::Time(Duration::from_millis(ms)));
        let depth =
            effort.parse().ok().filter(|depth| (1..=60).contains(depth)).map(Machine::Depth);
        time.or(depth).context("expected a depth from 1 to 60, or a whole time such as 50ms or 2s")
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Machine::Random => f.write_str("random"),
            Machine::Mobility => f.write_str("mobility"),
            Machine::Depth(depth) => write!(f, "search:{depth}"),
            Machine::Time(time) => write!(f, "search:{}ms", time.as_millis()),
        }
    }
}

impl Machine {
    pub fn player(self, color: Color, seed: u64) -> Box<dyn Player> {
        match self {
            Machine::Random => Box::new(Computer::random(color, seed)),
            Machine::Mobility => Box::new(Computer::mobility(color, seed)),
            Machine::Depth(depth) => Box::new(Searcher::to_depth(color, depth)),
            Machine::Time(time) => Box::new(Searcher::with(color, move |state| {
                // The rest of the time is for noticing the deadline and giving back the table.
                let deadline = Instant::now() + time.mul_f64(0.9);
                search::best_until(state, |_| Instant::now() >= deadline).turn
            })),
        }
    }
}
