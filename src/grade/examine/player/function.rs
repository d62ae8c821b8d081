//! A player that is a function from a state to a position, behind its language's driver.

use std::process::Stdio;
use std::sync::Arc;

use anyhow::Result;

use super::seat::{Seat, foul_of};
use crate::State;
use crate::call::Call;
use crate::contest::{Choice, Contestant, Foul};
use crate::game::{Game, Turn};
use crate::grade::examine::functions::language::Facts;
use crate::grade::examine::functions::protocol::{self, Caller, Launch, MARK, Pace};
use crate::grade::sandbox::{Confinement, Process, Sandbox};
use crate::testing::Spelling;
use crate::testing::reply::{Halt, Reply};

/// A player takes just what `show` takes, so it is bound and called in the place of `show`.
pub struct Chooser {
    pub launch: Arc<Launch>,
    pub caller: Caller,
    pub facts: &'static Facts,
}

pub struct Session<'a> {
    process: Process,
    /// What went wrong as it was loaded. That counts when its first move is due.
    foul: Option<Foul>,
    _sandbox: Sandbox<'a>,
}

impl Chooser {
    pub fn sit<'a>(&self, confinement: &'a Confinement, seed: u64) -> Result<Session<'a>> {
        let (sandbox, mut program) = self.launch.prepare(confinement)?;
        program.environment.push(("OUTFLANK_SEED", seed.to_string()));
        let process = sandbox.start(&program, Stdio::piped(), Stdio::piped())?;
        let mut session = Session { process, foul: None, _sandbox: sandbox };
        session.process.type_in(&self.launch.input);
        for _ in 0..self.launch.answers {
            session.next_answer()?;
        }
        session.process.gains_time_by_printing = false;
        Ok(session)
    }

    pub fn spell(&self, state: &State) -> Spelling {
        (self.facts.spell)(&Call::Show(state.clone()), &self.caller)
    }
}

impl Session<'_> {
    /// The driver's next line. It is empty once there is a `foul`.
    fn next_answer(&mut self) -> Result<String> {
        let mut line = String::new();
        // What comes before the mark is the student's own printing.
        for cue in [MARK, "\n"] {
            if self.foul.is_some() {
                return Ok(String::new());
            }
            let heard = self.process.listen(Some(cue.as_bytes()))?;
            (line, self.foul) = (heard.text, heard.end.as_ref().map(foul_of));
        }
        Ok(line)
    }
}

impl Contestant for Session<'_> {
    fn choose(&mut self, game: &Game) -> Result<Choice> {
        let mut order = String::new();
        protocol::write_call(&mut order, &Call::Show(game.state().clone()), Pace::Strict);
        self.process.type_in(&order);
        let answer = self.next_answer()?;
        Ok(self.foul.clone().map_or_else(|| choice_in(&answer), Choice::Foul))
    }
}

impl Seat for Session<'_> {
    fn seconds(&self) -> f64 {
        self.process.seconds()
    }
}

fn choice_in(answer: &str) -> Choice {
    let (kind, rest) = answer.split_once(' ').unwrap_or((answer, ""));
    match (kind, rest.split_once(' ')) {
        ("square", Some((x, y))) => {
            Choice::Turn(Turn::Move((protocol::number(x), protocol::number(y))))
        }
        ("passes", _) => Choice::Turn(Turn::Pass),
        _ => Choice::Foul(match protocol::reply(kind, rest) {
            Reply::Failed(failure) => Foul::Fails(failure),
            Reply::Halted(halt) => Foul::Halts(halt),
            _ => Foul::Halts(Halt::OutOfStep),
        }),
    }
}
