//! A `reversi.pl` as a player. We are its human, and read its computer's moves from its screen.

use anyhow::Result;

use super::seat::{Seat, foul_of};
use crate::contest::{Choice, Contestant, Foul, openings};
use crate::dice::Dice;
use crate::game::{Game, Turn};
use crate::grade::examine::reversi::screen::{Claim, Printed, Screen};
use crate::grade::examine::reversi::script::{Dialogue, Manner, Script};
use crate::grade::examine::reversi::{Perl, manner_of};
use crate::grade::sandbox::{Confinement, End};
use crate::grade::source::{Joined, SourceFile};
use crate::reversi::Cell;
use crate::{Color, Position, State, emptysquare};

/// What we type for a human who must pass: an occupied square, since a program may ask again for one off the board.
const PASS: Cell = Cell { row: 3, column: 3 };

pub struct PerlProgram {
    perl: Perl,
    files: Vec<SourceFile>,
    manner: Manner,
    pub takes_openings: bool,
    pub shows_boards: bool,
}

pub struct PerlSeat<'a> {
    dialogue: Dialogue,
    script: Script<'a>,
    side: Color,
    /// What it has printed since it last read a line, and how it then ended.
    screen: Screen,
    end: Option<End>,
    /// How many of the game's turns it knows of.
    told: usize,
    has_shown_a_board: bool,
}

impl PerlProgram {
    /// Learns how the program is typed to, and rehearses an opening with it.
    pub fn of(joined: &Joined, perl: &Perl, confinement: &Confinement) -> Result<PerlProgram> {
        let (files, manner) = (joined.split(&joined.text), manner_of(joined, perl, confinement)?);
        let mut computer = PerlProgram {
            perl: perl.clone(),
            files,
            manner,
            takes_openings: false,
            shows_boards: false,
        };
        // As White, it plays the opening's last move.
        let opening = openings(1, &mut Dice::new(1)).remove(0);
        let mut console = computer.sit(confinement, Color::White, &opening, 1)?;
        console.catch_up(&opening)?;
        (computer.takes_openings, computer.shows_boards) =
            (console.shows(opening.state()), console.has_shown_a_board);
        Ok(computer)
    }

    pub fn sit<'a>(
        &self,
        confinement: &'a Confinement,
        side: Color,
        opening: &Game,
        seed: u64,
    ) -> Result<PerlSeat<'a>> {
        let script = Script::new(&self.perl, confinement, &self.files, &self.manner)?;
        let own = Vec::from_iter(turns_of(side, opening, 0).into_iter().map(Cell::from));
        let mut dialogue = script.start_on_opening(seed as u32, &own)?;
        let end = dialogue.listen()?.end;
        dialogue.process.gains_time_by_printing = false;
        let screen = Screen::default();
        let mut console =
            PerlSeat { dialogue, script, side, screen, end, told: 0, has_shown_a_board: false };
        for seat in [Color::Black, Color::White] {
            console.type_line(if seat == side { "1" } else { "2" })?;
        }
        Ok(console)
    }
}

/// One side's turns, after so many of the game's.
fn turns_of(side: Color, game: &Game, skipped: usize) -> Vec<Turn> {
    let turns = game.history().into_iter().zip(game.turns()).skip(skipped);
    turns.filter(|(before, _)| before.state().player() == side).map(|(_, turn)| turn).collect()
}

impl PerlSeat<'_> {
    fn type_line(&mut self, line: &str) -> Result<()> {
        if self.end.is_none() {
            let heard = self.dialogue.answer(line)?;
            self.screen = Screen::read(&heard.text, self.script.manner.symbols.as_ref());
            self.has_shown_a_board |= !self.screen.boards.is_empty();
            self.end = heard.end;
        }
        Ok(())
    }

    /// Types the turns of the other side that it does not yet know of.
    fn catch_up(&mut self, game: &Game) -> Result<()> {
        for turn in turns_of(self.side.opponent(), game, self.told) {
            // A program may pass for a blocked human unasked, and then it has moved already.
            if turn != Turn::Pass || self.its_move(game).is_none() {
                let Cell { row, column } = turn.position().map_or(PASS, Cell::at);
                self.type_line(&format!("{row} {column}"))?;
            }
        }
        self.told = game.turns().len();
        Ok(())
    }

    fn shows(&self, state: &State) -> bool {
        self.screen.boards.iter().any(|board| board.state.pieces().eq(state.pieces()))
    }

    /// An empty square that it says it has taken.
    fn claimed(&self, game: &Game) -> Option<Position> {
        self.screen.claims.iter().find_map(|&(claim, _)| match claim {
            Claim::Placed(side, cell) if side == self.side => {
                Some(cell.position()).filter(|&at| emptysquare(at, game.state()))
            }
            _ => None,
        })
    }

    /// The move that its screen clearly shows. If its words and its board differ, the board counts.
    fn its_move(&self, game: &Game) -> Option<Position> {
        let results =
            Vec::from_iter(game.board().moves().filter_map(|at| Some((at, game.play(at).ok()?))));
        let leads_to = |board: &Printed| {
            results.iter().find(|(_, after)| board.state.pieces().eq(after.state().pieces()))
        };
        // It may print the boards that it tries out, before the one that it chooses.
        let drawn =
            Vec::from_iter(self.screen.boards.iter().filter_map(leads_to).map(|&(at, _)| at));
        let is_borne_out = |at: &Position| drawn.contains(at) || self.screen.boards.is_empty();
        self.claimed(game).filter(is_borne_out).or(drawn.last().copied())
    }

    /// The best guess at its move, where its board is wrong or it has left out the last one.
    fn likely_move(&self, game: &Game) -> Option<Position> {
        let mut drawn =
            self.screen.boards.iter().flat_map(|board| board.state.pieces()).map(|(at, _)| at);
        let is_last_square =
            game.state().pieces().count() == 63 && self.end.as_ref().is_some_and(End::is_success);
        let last = || game.board().moves().next().filter(|_| is_last_square);
        drawn.find(|&at| emptysquare(at, game.state())).or(self.claimed(game)).or_else(last)
    }
}

impl Contestant for PerlSeat<'_> {
    fn choose(&mut self, game: &Game) -> Result<Choice> {
        self.catch_up(game)?;
        let refused = self.screen.claims.iter().rev().find_map(|&(claim, _)| match claim {
            Claim::Invalid(cell) if cell != PASS => Some(cell.to_turn()),
            _ => None,
        });
        let refused = refused.filter(|&turn| game.take(turn).is_err());
        let has_strayed = !self.screen.boards.is_empty()
            && !self.shows(game.state())
            && game.last_turn().is_some();
        let made = self.its_move(game).or_else(|| self.likely_move(game)).map(Turn::Move);
        Ok(match (made.or(refused), &self.end) {
            (Some(turn), _) if game.take(turn).is_ok() => Choice::Turn(turn),
            (_, Some(end)) if !end.is_success() || has_strayed => Choice::Foul(foul_of(end)),
            (None, Some(end)) => Choice::Foul(foul_of(end)),
            _ if has_strayed => Choice::Foul(Foul::LosesTrack),
            (Some(illegal), _) => Choice::Turn(illegal),
            (None, None) => Choice::Foul(Foul::NoMove),
        })
    }
}

impl Seat for PerlSeat<'_> {
    fn seconds(&self) -> f64 {
        self.dialogue.process.seconds()
    }
}
