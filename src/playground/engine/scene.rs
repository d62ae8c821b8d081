//! A scene is all that the page remembers: a text, one of its boards, and what was done to that
//! board since. It fits in the page's address, so a reload loses nothing, and undoing drops an action.

use serde::Deserialize;

use super::reading::{self, Reading};
use crate::call::Call;
use crate::game::{Game, Passing, Turn, flips};
use crate::picture::Axes;
use crate::playground::language::Language;
use crate::printable::excerpt;
use crate::{Color, Position, State, init};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    text: String,
    /// Each of these three is the text's own, unless it is given.
    step: Option<usize>,
    axes: Option<String>,
    square: Option<String>,
    /// Words such as `c4`, `pass`, `computer:d3`, `black:a1`, `empty:d4`, `clear`, `other` and `before`.
    actions: Vec<String>,
    pub language: Language,
}

/// What a scene comes to.
pub struct Shown {
    pub reading: Reading,
    pub step: usize,
    /// Whether anything has been done to that step's board.
    pub is_changed: bool,
    pub axes: Axes,
    pub state: State,
    /// The square that is pointed at.
    pub square: Option<Position>,
    pub heading: String,
    pub marked: Vec<Position>,
    /// The call that this board is about, until something is done to it.
    pub call: Option<Call>,
    /// The Perl handout's game that reaches this board, if one is known to.
    pub console_game: Option<Game>,
}

enum Action {
    Take(Turn),
    Paint(Position, Option<Color>),
    Clear,
    /// Gives the move to the other player, which is no turn of a game.
    OtherPlayer,
    /// Goes from what a call of `move` gives to the state that it was given.
    Before,
}

fn square(name: &str) -> Option<Position> {
    name.parse::<Turn>().ok()?.position()
}

impl Action {
    fn read(word: &str) -> Option<Action> {
        Some(match word.split_once(':') {
            Some(("black", at)) => Action::Paint(square(at)?, Some(Color::Black)),
            Some(("white", at)) => Action::Paint(square(at)?, Some(Color::White)),
            Some(("empty", at)) => Action::Paint(square(at)?, None),
            Some(("computer", turn)) => Action::Take(turn.parse().ok()?),
            _ if word == "clear" => Action::Clear,
            _ if word == "before" => Action::Before,
            _ if word == "other" => Action::OtherPlayer,
            _ => Action::Take(word.parse().ok()?),
        })
    }
}

impl Scene {
    pub fn shown(&self) -> Result<Shown, String> {
        let axes = Axes::ALL.into_iter().find(|axes| Some(axes.word()) == self.axes.as_deref());
        let reading = reading::read(&self.text, axes)?;
        let step = self.step.unwrap_or(reading.first_step).min(reading.slides.len() - 1);
        let slide = &reading.slides[step];
        let mut shown = Shown {
            step,
            is_changed: !self.actions.is_empty(),
            axes: reading.axes,
            state: slide.diagram.state.clone(),
            square: self.square.as_deref().and_then(square),
            heading: slide.heading.clone(),
            marked: slide.diagram.marked.clone(),
            call: slide.call.clone(),
            console_game: console_game_up_to(&reading, step),
            reading,
        };
        for word in &self.actions {
            let refusal = || format!("`{}` cannot be done on this board", excerpt(word, 20));
            Action::read(word).and_then(|action| shown.act(action)).ok_or_else(refusal)?;
        }
        shown.square = shown.square.or(shown.own_square());
        Ok(shown)
    }
}

fn console_game_up_to(reading: &Reading, step: usize) -> Option<Game> {
    let turns = reading.game.as_ref().map(Game::turns).unwrap_or_default();
    let start = Game::new(Passing::AtWill);
    let game = turns.into_iter().take(step).try_fold(start, |game, turn| game.take(turn)).ok()?;
    (*game.state() == reading.slides[step].diagram.state).then_some(game)
}

impl Shown {
    /// Is the board what a call of `move` has given?
    pub fn is_after_move(&self) -> bool {
        matches!(&self.call, Some(Call::Move(_, given)) if *given != self.state)
    }

    /// The square that the text asks about on this board.
    fn own_square(&self) -> Option<Position> {
        let is_as_opened = self.step == self.reading.first_step && !self.is_changed;
        match &self.call {
            Some(_) if self.is_after_move() => None,
            Some(call) => call.position().filter(|&at| crate::legalpos(at)),
            None => self.reading.first_square.filter(|_| is_as_opened),
        }
    }

    /// `None` for a move that is not legal.
    fn act(&mut self, action: Action) -> Option<()> {
        let (before, player) = (self.state.clone(), self.state.player());
        let console_game = self.console_game.take();
        let call = self.call.take();
        (self.heading, self.marked) = ("Your own position".to_owned(), Vec::new());
        match action {
            Action::Take(turn) => {
                let game = Game::starting_at(before.clone(), Passing::AtWill).take(turn).ok()?;
                self.state = game.state().clone();
                self.console_game = console_game.and_then(|game| game.take(turn).ok());
                self.heading = format!("{player} passes");
                if let Turn::Move(at) = turn {
                    self.heading = format!("{player} plays {}", self.axes.name(at));
                    self.marked = flips(at, &before).into_iter().chain([at]).collect();
                }
            }
            Action::Paint(at, color) => {
                let others = before.pieces().filter(|&(square, _)| square != at);
                self.state = State::of(player, others.chain(color.map(|color| (at, color))));
            }
            Action::Clear => self.state = State::of(player, []),
            Action::OtherPlayer => self.state = before.pass(),
            Action::Before => {
                let Some(Call::Move(_, given)) = &call else { return None };
                self.state = given.clone();
                (self.heading, self.call) = ("The board that move is given".to_owned(), call);
            }
        }
        if self.state == init() {
            self.console_game = Some(Game::new(Passing::AtWill));
        }
        Some(())
    }
}
