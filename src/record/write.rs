//! Games written down.

use super::{pgn, position};
use crate::call::ml;
use crate::game::{Game, Passing, Turn, is_blocked};
use crate::printable::printable;
use crate::{State, init};

fn start(game: &Game) -> &State {
    game.history()[0].state()
}

/// The squares run together, as in `f5d6c3`, with forced passes left unwritten.
///
/// It is `None` for a game that a list cannot hold: one with a start of its own or an unforced pass.
///
/// ```
/// use outflank::game::{Game, Passing};
///
/// let game = Game::new(Passing::WhenBlocked).play((6, 4))?;
/// assert_eq!(outflank::record::to_moves(&game).as_deref(), Some("f5"));
/// # Ok::<(), outflank::game::IllegalTurn>(())
/// ```
pub fn to_moves(game: &Game) -> Option<String> {
    let square = |(before, turn): (&Game, Turn)| match turn {
        Turn::Move(_) => Some(turn.to_string()),
        Turn::Pass => {
            (game.passing() == Passing::WhenBlocked || is_blocked(before.state())).then(String::new)
        }
    };
    game.history()
        .into_iter()
        .zip(game.turns())
        .map(square)
        .collect::<Option<_>>()
        .filter(|_| *start(game) == init())
}

/// PGN with these tags, which holds any game. A pass is `--`.
///
/// A start of its own goes in a `FEN` tag, and passing at will in the tag `[Passing "at will"]`.
pub fn to_pgn(game: &Game, tags: &[(String, String)]) -> String {
    let is = |name: &str, other: &str| name.eq_ignore_ascii_case(other);
    // PGN wants the moves to close with the tag's result, which a resignation may have decided.
    let tagged = tags.iter().find(|(name, _)| is(name, "Result"));
    let result = match tagged {
        Some((_, value)) if pgn::is_result(value) => value.clone(),
        _ if game.is_over() => game.score().official().to_string(),
        _ => "*".to_owned(),
    };
    let given = tags.iter().filter(|(name, _)| !is(name, "FEN") && !is(name, pgn::PASSING.0));
    let own = [
        tagged.is_none().then(|| ("Result", result.clone())),
        (*start(game) != init()).then(|| ("FEN", position::to_line(start(game)))),
        (game.passing() == Passing::AtWill).then(|| (pgn::PASSING.0, pgn::PASSING.1.to_owned())),
    ];
    let tag = |(name, value): (&str, String)| {
        let value =
            printable(&value.replace(['\n', '\t'], " ")).replace('\\', "\\\\").replace('"', "\\\"");
        format!("[{} \"{value}\"]\n", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
    };
    let tags = String::from_iter(
        given
            .map(|(name, value)| (name.as_str(), value.clone()))
            .chain(own.into_iter().flatten())
            .map(tag),
    );
    let turns =
        Vec::from_iter(game.turns().iter().map(|turn| turn.to_string().replace("pass", "--")));
    let pairs = Vec::from_iter(
        turns
            .chunks(2)
            .zip(1..)
            .map(|(pair, n)| format!("{n}. {}", pair.join(" ")))
            .chain([result]),
    );
    format!("{tags}\n{}\n", Vec::from_iter(pairs.chunks(7).map(|line| line.join(" "))).join("\n"))
}

/// A script in the ML handout's notation, which real ML runs too.
pub fn to_script(game: &Game) -> String {
    let step = |(n, after): (usize, &Game)| match after.last_turn() {
        None => format!("val s0 = {}:state;\n", ml::state(after.state())),
        Some(turn @ Turn::Move(at)) => {
            format!("val s{n} = move({},s{}); (* {turn} *)\n", ml::pair(at), n - 1)
        }
        Some(Turn::Pass) => {
            let player = ml::int(after.state().player() as i32);
            format!("val (_,pieces) = s{}; val s{n} = ({player},pieces):state; (* pass *)\n", n - 1)
        }
    };
    format!(
        "{}show(s{});\n",
        String::from_iter(game.history().into_iter().enumerate().map(step)),
        game.turns().len()
    )
}
