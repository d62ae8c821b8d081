//! Monte Carlo tree search on `fast::Board`. It knows only the rules, and judges a move by how
//! often random games from there are won.
//!
//! `cargo run --release --example mcts`

use outflank::fast::Board;
use outflank::game::{Game, Passing, Turn};
use outflank::{Color, State, players};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

struct Node {
    /// The turn that led here.
    turn: Turn,
    board: Board,
    visits: f64,
    /// For the player who took that turn. A draw is half a win.
    wins: f64,
    children: Vec<Node>,
}

fn node(turn: Turn, board: Board) -> Node {
    Node { turn, board, visits: 0.0, wins: 0.0, children: Vec::new() }
}

fn random_game(mut board: Board, dice: &mut SplitMix64) -> Option<Color> {
    while !board.is_finished() {
        let choice = dice.next_u32() as usize % board.moves().len().max(1);
        board =
            board.moves().nth(choice).and_then(|at| board.play(at)).unwrap_or_else(|| board.pass());
    }
    board.leader()
}

/// Walks down to a node that is new, plays one random game from there, and gives its winner.
fn explore(here: &mut Node, dice: &mut SplitMix64) -> Option<Color> {
    let (board, visits) = (here.board, here.visits);
    if visits > 0.0 && here.children.is_empty() && !board.is_finished() {
        here.children
            .extend(board.moves().filter_map(|at| Some(node(Turn::Move(at), board.play(at)?))));
        here.children.extend(board.moves().is_empty().then(|| node(Turn::Pass, board.pass())));
    }
    // A child is promising if it wins often, or if it has seldom been tried.
    let promise = |child: &Node| match child.visits {
        0.0 => f64::INFINITY,
        tries => child.wins / tries + (2.0 * visits.ln() / tries).sqrt(),
    };
    let winner = match here.children.iter_mut().max_by(|a, b| promise(a).total_cmp(&promise(b))) {
        Some(child) => explore(child, dice),
        None => random_game(board, dice),
    };
    here.visits += 1.0;
    here.wins += winner.map_or(0.5, |side| f64::from(side != board.player()));
    winner
}

fn mcts(state: &State) -> Turn {
    let (mut root, mut dice) = (node(Turn::Pass, state.into()), SplitMix64::seed_from_u64(1));
    for _ in 0..2000 {
        explore(&mut root, &mut dice);
    }
    root.children
        .iter()
        .max_by(|a, b| a.visits.total_cmp(&b.visits))
        .map_or(Turn::Pass, |best| best.turn)
}

fn main() -> Result<(), outflank::game::Forfeit> {
    let game = Game::new(Passing::WhenBlocked).play_out(mcts, players::mobility(1))?;
    println!("{}Tree search against the handout's computer: {}", game.state(), game.score());
    Ok(())
}

#[test]
fn it_beats_the_handouts_computer() {
    let game = Game::new(Passing::WhenBlocked).play_out(mcts, players::mobility(1)).unwrap();
    assert_eq!(game.score().winner(), Some(Color::Black));
}
