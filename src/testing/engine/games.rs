//! Follows an engine through whole games, and names the first turn after which it is wrong.

use std::cmp::Reverse;
use std::error::Error;
use std::fmt;

use super::report::RuleReport;
use super::rule::Rule;
use crate::dice::Dice;
use crate::game::{Game, Outcome, Passing, Turn};
use crate::picture::Axes;
use crate::testing::evidence::{Evidence, Panel};
use crate::testing::feedback::Feedback;
use crate::testing::reply::{Board, Failure};
use crate::testing::text;
use crate::{Color, Piece, Position};

/// How an engine says that its game stands.
pub struct Standing {
    /// Who is to move, or `None` if the game is over.
    pub player: Option<Color>,
    /// Only its pieces count.
    pub board: Board,
}

impl Standing {
    pub fn new((player, pieces): (Option<Color>, impl IntoIterator<Item = Piece>)) -> Standing {
        Standing { player, board: Board::of_pieces(Color::Black, pieces) }
    }
}

pub type Replayer<'a> = Box<dyn Fn(&[Position]) -> Result<Standing, Failure> + 'a>;

/// The game played to its end. `choose` is told how many turns are legal.
pub fn finished(mut game: Game, mut choose: impl FnMut(usize) -> usize) -> Game {
    loop {
        let turns = game.legal_turns();
        match turns.get(choose(turns.len())).and_then(|&turn| game.take(turn).ok()) {
            Some(next) => game = next,
            None => return game,
        }
    }
}

/// Of many random games, the few that tell most: the shortest, those with the most passes, and draws.
pub fn telling_games(seed: u64) -> Vec<Game> {
    let mut dice = Dice::new(seed);
    let random = |_| finished(Game::new(Passing::WhenBlocked), |count| dice.below(count));
    let mut games = Vec::from_iter((0..2000).map(random));
    let mut chosen = Vec::new();
    games.sort_by_cached_key(|game| game.moves().len());
    chosen.extend(games.drain(..12));
    games.sort_by_cached_key(|game| Reverse(game.turns().len() - game.moves().len()));
    chosen.extend(games.drain(..12));
    chosen.extend(games.into_iter().filter(|game| game.outcome() == Some(Outcome::Draw)).take(4));
    chosen
}

/// Every beginning of each game is replayed, the shortest first. `spell` writes the call on some
/// moves, in the caller's language.
pub fn on_games(
    replay: &Replayer,
    games: &[Game],
    spell: impl Fn(&[Position]) -> String,
) -> RuleReport {
    let mut beginnings = Vec::from_iter(games.iter().flat_map(Game::history));
    beginnings.retain(|game| game.last_turn() != Some(Turn::Pass));
    beginnings.sort_by_cached_key(|game| game.turns().len());
    let wrong = beginnings.into_iter().find_map(|game| compare(game, replay(&game.moves())).err());
    let failure = wrong.map(|WrongTurn { game, mut feedback }| {
        feedback.evidence.push(Evidence::code("The call", &spell(&game.moves())));
        (*game, feedback)
    });
    RuleReport { rule: Rule::Game, failure }
}

/// Hands an engine each turn of a game, and compares after each.
pub fn follow(
    game: &Game,
    mut take: impl FnMut(Turn) -> Result<Standing, Failure>,
) -> Result<(), WrongTurn> {
    let mut steps = game.history().into_iter().skip(1).zip(game.turns());
    steps.try_for_each(|(after, turn)| compare(after, take(turn)))
}

/// The first turn of a game after which an engine is wrong. `Display` and `Debug` both show the turn
/// and the boards.
#[derive(Clone, PartialEq)]
pub struct WrongTurn {
    game: Box<Game>,
    feedback: Feedback,
}

impl WrongTurn {
    /// The right game, up to and including that turn.
    pub fn game(&self) -> &Game {
        &self.game
    }
}

impl fmt::Display for WrongTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headline = self.feedback.headline().to_owned();
        writeln!(f, "The engine {headline}.")?;
        f.write_str(&text::details(&self.feedback, &[headline]))
    }
}

impl fmt::Debug for WrongTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for WrongTurn {}

fn compare(game: &Game, given: Result<Standing, Failure>) -> Result<(), WrongTurn> {
    let mut panels = Vec::new();
    let fault = match given {
        Err(failure) => format!("Yours {failure}."),
        Ok(given) => match given.board.state() {
            Err(why) => format!("In yours, {why}."),
            Ok(state) if !state.pieces().eq(game.state().pieces()) => {
                panels.extend(Panel::contrast(game.state(), &state, Axes::Handout));
                "In yours, the marked squares are wrong.".to_owned()
            }
            Ok(_) => match wrong_player(game, given.player) {
                Some(fault) => fault,
                None => return Ok(()),
            },
        },
    };
    if panels.is_empty() {
        panels.push(Panel::new("expected", game.state(), Axes::Handout, Vec::new()));
    }
    let turns = Vec::from_iter(game.turns().iter().map(Turn::to_string));
    let (mut summary, mut when) = ("is wrong at the start".to_owned(), String::new());
    if let Some((before, turn)) = game.undo().zip(game.last_turn()) {
        let player = before.board().player();
        let does = turn
            .position()
            .map_or("passes".to_owned(), |(x, y)| format!("plays ({x},{y}), {turn}"));
        summary = format!("goes wrong at turn {}", turns.len());
        let after_pass = before.last_turn() == Some(Turn::Pass);
        let first =
            if after_pass { format!("{} has had to pass. ", !player) } else { String::new() };
        when = format!("{first}{player} {does}. ");
        panels.insert(0, Panel::asked_about(before.state(), turn.position().into_iter().collect()));
    }
    let mut evidence = vec![Evidence::note(when + &fault), Evidence::Boards { panels }];
    evidence.extend((!turns.is_empty()).then(|| Evidence::code("The turns", &turns.join(" "))));
    let feedback = Feedback { evidence, ..Feedback::saying(summary) };
    Err(WrongTurn { game: Box::new(game.clone()), feedback })
}

/// Some engines pass for a player who cannot move, and some wait to be told. Both are right.
fn wrong_player(game: &Game, given: Option<Color>) -> Option<String> {
    let (player, must_pass) = (game.board().player(), game.board().moves().is_empty());
    match (game.is_over(), given) {
        (true, None) => None,
        (true, Some(given)) => {
            Some(format!("Neither player can move now, but in yours {given} is to move."))
        }
        (false, None) if must_pass => Some(format!(
            "{player} must now pass, and {} can move, but yours ends the game.",
            !player
        )),
        (false, None) => Some(format!("{player} can move now, but yours ends the game.")),
        (false, Some(given)) if given == player || must_pass => None,
        (false, Some(given)) => Some(format!("{player} is to move now, but in yours {given} is.")),
    }
}
