//! The table of usual prices.

use super::breach::{Breach, GameRequirement, OutputRequirement};
use crate::grade::assignment::Check;
use crate::testing::requirements::{Broken, How, Requirement};

/// What a price is for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Answers(Requirement),
    Game(GameRequirement),
    Output(OutputRequirement),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    /// Its name in a rubric and in every result.
    pub name: &'static str,
    subject: Subject,
    /// In marks, when the check has its usual weight.
    pub usual: u8,
}

/// A requirement that sets others aside costs at least as much as they do. Otherwise one more fault
/// could raise a mark.
#[rustfmt::skip]
pub fn prices(check: Check) -> Vec<Price> {
    use {GameRequirement as G, OutputRequirement as O, Requirement as R};
    let answers = |name, of, usual| Price { name, subject: Subject::Answers(of), usual };
    let game = |name, of, usual| Price { name, subject: Subject::Game(of), usual };
    let output = |name, of, usual| Price { name, subject: Subject::Output(of), usual };
    let of_runs = [
        answers("one_direction", R::OneDirection, 6),
        answers("one_player", R::BothPlayers, 10),
        answers("several_directions", R::SeveralDirections, 12),
    ];
    let of_a_move = [
        answers("flips_nothing", R::FindsRuns, 24),
        answers("flips_some", R::WholeRuns, 12),
        answers("new_piece", R::NewPiece, 8),
        answers("other_squares", R::OtherSquares, 10),
    ];
    let of_an_output = [
        output("unfinished", O::Finishes, 8),
        output("amounts", O::Amounts, 4),
        output("misprint", O::Text, 2),
    ];
    match check {
        Check::Compile => Vec::new(),
        Check::LegalPos | Check::EmptySquare => vec![answers("some_squares", R::EverySquare, 3)],
        Check::Color => vec![
            answers("pieces", R::Pieces, 12),
            answers("empty_squares", R::EmptySquares, 5),
            answers("off_board", R::OffBoard, 5),
        ],
        Check::Flanks => [&of_runs[..], &[
            answers("misses_runs", R::FindsRuns, 20),
            answers("miscounts", R::WholeRuns, 12),
            answers("past_the_end", R::StopsAtEnd, 10),
            answers("edge", R::OpenAtEdge, 7),
            answers("gap", R::OpenAtGap, 7),
            answers("other", R::Other, 6),
        ]].concat(),
        Check::Move => [&of_runs[..], &of_a_move, &[
            answers("turn", R::Turn, 8),
            answers("other", R::Other, 6),
        ]].concat(),
        Check::Show => vec![
            answers("no_board", R::Grid, 12),
            answers("squares", R::DrawsEachSquare, 8),
            answers("turned", R::Orientation, 5),
            answers("colors", R::Colors, 5),
            answers("player", R::NamesPlayer, 5),
            answers("other", R::Other, 5),
        ],
        Check::Rules => [&of_runs[..], &of_a_move, &[
            game("first_board", G::FirstBoard, 5),
            game("stops", G::SurvivesMoves, 12),
            game("occupied", G::RefusesOccupied, 6),
            game("off_board", G::RefusesOffBoard, 5),
            game("no_flip", G::RefusesIdleMove, 8),
        ]].concat(),
        Check::Passing => vec![
            game("turn", G::PassHandsOver, 8),
            game("two_passes", G::TwoPassesEnd, 6),
            game("passes_apart", G::PassesApartGoOn, 6),
        ],
        Check::Ending => vec![
            game("early", G::PlaysToEnd, 5),
            game("full_board", G::FullBoardEnds, 4),
            game("winner", G::Winner, 5),
            game("draw", G::Draw, 3),
            game("wording", G::VerdictWords, 2),
        ],
        Check::Printing => vec![
            game("board", G::TrueBoard, 5),
            game("format", G::BoardFormat, 3),
            game("counts", G::Counts, 3),
            game("announcements", G::Announcements, 3),
        ],
        Check::Computer => vec![
            game("invalid_moves", G::ComputerMovesValidly, 12),
            game("passes", G::ComputerPassesOnlyIfBlocked, 8),
            game("neither_version", G::EitherVersion, 12),
            game("not_least", G::LeastMobility, 8),
            game("not_random", G::AnyMove, 5),
        ],
        Check::Design => vec![
            game("inheritance", G::Inheritance, 3),
            game("methods", G::Methods, 3),
            game("variables", G::Variables, 2),
        ],
        Check::Global | Check::My | Check::Local => of_an_output.into(),
        Check::Correct => [&of_an_output[..], &[
            output("hardly_lexical", O::MostlyLexical, 10),
            output("needless", O::WhollyLexical, 4),
            output("strict", O::Strict, 10),
        ]].concat(),
    }
}

impl Breach {
    /// `None` if it is not in the table: it takes all the check's marks, or it is from 0.2.0.
    pub fn price(&self, check: Check) -> Option<Price> {
        let subject = match self {
            Breach::Answers(broken) => Subject::Answers(broken.requirement),
            Breach::Game(requirement) => Subject::Game(*requirement),
            Breach::Output(requirement) => Subject::Output(*requirement),
            Breach::Whole | Breach::Part(_) => return None,
        };
        prices(check).into_iter().find(|price| price.subject == subject)
    }

    /// The part of the check's marks that it takes, if that is more than its price.
    pub fn part(&self) -> f64 {
        match self {
            _ if self.takes_all() => 1.0,
            Breach::Answers(Broken {
                how: How::Often(wrong, all) | How::OftenSilent(wrong, all),
                ..
            }) => *wrong as f64 / *all as f64,
            Breach::Part(part) => *part,
            _ => 0.0,
        }
    }
}

/// What these cost under the usual rubric. The examiner tells by it whether an edit makes a check
/// better or worse.
pub fn usual_cost(check: Check, breaches: &[Breach]) -> f64 {
    let weight = check.usual_weight();
    let cost = |breach: &Breach| {
        let price = breach.price(check).map_or(0.0, |price| price.usual.into());
        f64::max(price, breach.part() * weight)
    };
    let most = if breaches.iter().any(Breach::takes_all) { weight } else { weight - 1.0 };
    breaches.iter().map(cost).sum::<f64>().min(most)
}

#[test]
fn the_manual_lists_every_price() {
    use crate::grade::assignment::Assignment;
    let rows = include_str!("../../../docs/teacher/marks.md").lines();
    let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split('|').map(str::trim))));
    for check in Assignment::ALL.into_iter().flat_map(Assignment::checks) {
        let is_own = |row: &&Vec<&str>| row.len() == 6 && row[1].contains(&format!("`{check}`"));
        let mut listed =
            Vec::from_iter(rows.iter().filter(is_own).map(|row| format!("{} {}", row[2], row[4])));
        let mut own =
            Vec::from_iter(prices(check).iter().map(|one| format!("`{}` {}", one.name, one.usual)));
        listed.sort();
        own.sort();
        assert_eq!(listed, own, "{check}");
    }
}
