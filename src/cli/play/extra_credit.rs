//! The ML handout's extra credit as written: you are Black, in its coordinates and with its boards.

use std::io;

use crate::game::{Game, Turn, is_blocked};
use crate::reversi::{Console, Player, text};
use crate::{Color, show};

pub fn play(
    mut game: Game,
    white: &mut dyn Player,
    save: super::save::Save,
    console: &mut Console,
) -> io::Result<()> {
    loop {
        save(&game)?;
        console.say(show(game.state()).trim_end())?;
        if game.is_over() {
            let score = game.score();
            let result =
                score.winner().map_or("it is a draw".to_owned(), |winner| format!("{winner} wins"));
            return console.say(&format!("The game is over: {result}, {score}."));
        }
        game = if game.state().player() == Color::Black {
            let Some(next) = ask(&game, console)? else { return Ok(()) };
            next
        } else {
            reply(&game, white, console)?
        };
    }
}

/// The game after your turn, or `None` if you quit.
fn ask(game: &Game, console: &mut Console) -> io::Result<Option<Game>> {
    loop {
        let line = console.ask("Your move (x y, or pass): ")?;
        let typed = text::two_integers(line.trim_matches(['(', ')'])).map(Turn::Move);
        match typed
            .or(line.eq_ignore_ascii_case("pass").then_some(Turn::Pass))
            .map(|turn| game.take(turn))
        {
            Some(Ok(next)) => return Ok(Some(next)),
            Some(Err(why)) => console.say(&format!("That is not legal: {why}."))?,
            None if line.eq_ignore_ascii_case("quit") => return Ok(None),
            None => {
                console.say("Type x and y, each from 1 to 8 from the lower left; pass; or quit.")?
            }
        }
    }
}

fn reply(game: &Game, white: &mut dyn Player, console: &mut Console) -> io::Result<Game> {
    let turn = if is_blocked(game.state()) {
        Turn::Pass
    } else {
        white.next_move(game, console)?.to_turn()
    };
    console.say(&match turn {
        Turn::Move((x, y)) => format!("White plays {x} {y}."),
        Turn::Pass => "White passes.".to_owned(),
    })?;
    game.take(turn).map_err(io::Error::other)
}
