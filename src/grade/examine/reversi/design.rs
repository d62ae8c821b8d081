//! The four classes, their methods, instance variables and inheritance, as Perl itself sees them.

use anyhow::Result;

use super::script::Script;
use crate::grade::findings::DEMANDS;

/// What Perl said of the classes while the program ran.
pub struct Design {
    said: String,
}

impl Design {
    /// `@ISA` may be set, or a class loaded, only as the program runs, so short games are played.
    pub fn of(script: &Script) -> Result<Design> {
        let mut design = Design { said: String::new() };
        for lines in [["2", "2", "2 3", "5 5", "5 5"].as_slice(), &["2", "1"]] {
            let (printed, _) = script.converse(true, lines)?;
            design.said.extend(printed);
            if design.shortcomings().is_empty() {
                break;
            }
        }
        Ok(design)
    }

    fn holds(&self, fact: &str) -> bool {
        self.said.contains(&format!("\0{fact}\n"))
    }

    pub fn shortcomings(&self) -> Vec<String> {
        // The variables of an object that is no hash have no names to look for.
        let is_unknown = |fact: &str| {
            fact.split_once('.').is_some_and(|(class, _)| self.holds(&format!("{class}.?")))
        };
        let unmet = DEMANDS.into_iter().filter(|fact| !self.holds(fact) && !is_unknown(fact));
        unmet.map(str::to_owned).collect()
    }

    pub fn has_unnamed_variables(&self) -> bool {
        self.holds("Reversi.?") || self.holds("Player.?")
    }

    /// Whether the game's own array held the move `2 3` in row 2 and column 3.
    pub fn stores_by_row(&self) -> bool {
        self.holds("by row")
    }
}
