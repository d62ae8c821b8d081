//! The four classes, their methods and their inheritance, as Perl itself sees them.

use anyhow::Result;

use super::program::Script;

/// Each fact that `Outflank.pm` can report, and what is wrong without it.
pub const DEMANDS: [(&str, &str); 9] = [
    ("Reversi::new", "`Reversi` has no method `new`"),
    ("Reversi::startGame", "`Reversi` has no method `startGame`"),
    ("Reversi::printBoard", "`Reversi` has no method `printBoard`"),
    ("Player::new", "`Player` has no method `new`"),
    ("Player::nextMove", "`Player` has no stub for `nextMove`"),
    ("Human::ISA", "`Human` is not a subclass of `Player`"),
    ("Human::nextMove", "`Human` has no `nextMove` of its own"),
    ("Computer::ISA", "`Computer` is not a subclass of `Player`"),
    ("Computer::nextMove", "`Computer` has no `nextMove` of its own"),
];

/// `@ISA` may be set, or a class loaded, only as the program runs, so short games are played.
pub fn shortcomings(script: &Script) -> Result<Vec<&'static str>> {
    let mut said = String::new();
    let unmet = |said: &str| {
        Vec::from_iter(
            DEMANDS
                .iter()
                .filter(|(fact, _)| !said.contains(&format!("\0{fact}\n")))
                .map(|&(_, says)| says),
        )
    };
    for lines in [["2", "2", "5 5", "5 5"].as_slice(), &["2", "1"]] {
        let mut dialogue = script.start(0, true)?;
        let mut heard = dialogue.listen()?;
        for line in lines {
            if heard.end.is_none() {
                said += &std::mem::replace(&mut heard, dialogue.answer(line)?).text;
            }
        }
        said += &heard.text;
        if unmet(&said).is_empty() {
            break;
        }
    }
    Ok(unmet(&said))
}
