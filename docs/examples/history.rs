//! Plays a short game, then takes up an earlier position again: `cargo run --example history`

use outflank::game::{Game, Passing, legal_moves};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Passing::WhenBlocked);
    for square in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ') {
        game = game.take(square.parse()?)?;
    }
    println!("{}White is wiped out, {}.\n", game.state(), game.score());

    let earlier = game.history()[7];
    for position in legal_moves(earlier.state()) {
        let other = earlier.play(position)?;
        println!("White's fourth move at {position:?} would have made it {}.", other.score());
    }
    Ok(())
}
