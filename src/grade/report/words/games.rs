//! The words for what the games against a `reversi.pl` showed.

use crate::State;
use crate::game::flips;
use crate::grade::findings::{Breach, GameRequirement, Status, Topic, Typing, View, demand_kind};
use crate::grade::findings::{Ending, Example, Fault, Games, Misplay, MoveKind, Setup};
use crate::picture::{Axes, heading};
use crate::reversi::{Cell, symbol, text};
use crate::testing::evidence::{Evidence, Panel, listed, pasteable};
use crate::testing::feedback::Feedback;

pub fn feedback(games: &Games) -> Feedback {
    let says = |breach: &Breach| match breach {
        Breach::Answers(one) => Some(one.to_string()),
        Breach::Game(requirement) => Some(broken(*requirement).to_owned()),
        _ => None,
    };
    let summary = match (games.status(), games.computer) {
        (Status::Passed, Some((version, turns))) => {
            format!("plays version {version} in {turns} turns")
        }
        (Status::Passed, None) => format!("no fault in {} games", games.count),
        (Status::Excused, _) => {
            "no fault in the games that another fault does not spoil".to_owned()
        }
        (Status::Untested, _) => "could not be tested, because of another fault".to_owned(),
        (Status::Failed, _) => Vec::from_iter(games.broken.iter().filter_map(says)).join(", and "),
    };
    let evidence = games.example.iter().flat_map(evidence).collect();
    Feedback { summary, mistake: games.mistake.clone(), evidence }
}

/// What a program does that breaks this requirement.
pub fn broken(requirement: GameRequirement) -> &'static str {
    use GameRequirement::*;
    match requirement {
        PlaysMoves => "plays no move that is typed",
        FirstBoard => "starts from the wrong board",
        SurvivesMoves => "cannot be followed after some moves",
        RefusesOccupied => "does not take a move to an occupied square as a pass",
        RefusesOffBoard => "does not take a move off the board as a pass",
        RefusesIdleMove => "does not take a move that flips nothing as a pass",
        PassHandsOver => "does not simply go on to the other player after an invalid move",
        TwoPassesEnd => "does not end the game after two passes in a row",
        PassesApartGoOn => "ends the game at passes that are not in a row",
        PlaysToEnd => "ends a game too early",
        FullBoardEnds => "does not end the game when the board is full",
        Winner => "does not name the right winner",
        Draw => "does not declare a draw",
        VerdictWords => "gives the right result in other words than the handout's",
        TrueBoard => "does not print the board as it stands",
        BoardFormat => "prints the board in another format than the handout's",
        Counts => "does not print the right counts under the board",
        Announcements => "announces something false",
        ComputerPlays => "never makes a move",
        ComputerMovesValidly => "fails to make a valid move in some turns",
        ComputerPassesOnlyIfBlocked => "passes although it has a valid move",
        EitherVersion => "chooses neither at random nor for the least mobility",
        LeastMobility => "does not always leave the opponent the fewest moves",
        AnyMove => "chooses by chance, but never some of the valid moves",
        Inheritance => "lacks a subclass of `Player`",
        Methods => "lacks a method",
        Variables => "lacks an instance variable",
    }
}

pub fn typing(typing: Typing) -> &'static str {
    match typing {
        Typing::OnTwoLines => "reads a move's row and column on two lines",
        _ => "wants a comma between a move's row and column",
    }
}

/// What is wrong with classes that lack these demands, as far as they belong to this requirement.
pub fn unmet(lacking: &[String], requirement: GameRequirement) -> String {
    let own = lacking.iter().filter(|demand| demand_kind(demand) == requirement);
    listed(own.map(|demand| unmet_demand(demand)))
}

pub fn unmet_demand(demand: &str) -> String {
    match (demand.split_once("::"), demand.split_once('.')) {
        (Some((class, "ISA")), _) => format!("`{class}` is not a subclass of `Player`"),
        (Some(("Player", "nextMove")), _) => "`Player` has no stub for `nextMove`".to_owned(),
        (Some((class, "nextMove")), _) => format!("`{class}` has no `nextMove` of its own"),
        (Some((class, method)), _) => format!("`{class}` has no method `{method}`"),
        (_, Some((class, variable))) => format!("`{class}` has no instance variable `{variable}`"),
        _ => demand.to_owned(),
    }
}

pub fn evidence(Example { fault, file, typing }: &Example) -> Vec<Evidence> {
    let mut evidence = vec![Evidence::note(sentence(fault))];
    let mut panels = Vec::new();
    if let Some((state, marked)) = &fault.before {
        panels.push(Panel::new("before", state, Axes::Console, marked.clone()));
    }
    if let Some((expected, actual)) = &fault.contrast {
        panels.extend(Panel::contrast(expected, actual, Axes::Console));
    }
    if !panels.is_empty() {
        evidence.push(Evidence::Boards { panels });
    }
    if fault.contrast.is_none() && !fault.printed.trim().is_empty() {
        evidence.push(Evidence::code("It prints", fault.printed.trim_start_matches('\n')));
    }
    let between = typing.separator().replace('\n', "' '");
    let moves = fault.typed.iter().map(|cell| format!("'{}{between}{}' ", cell.row, cell.column));
    let moves = String::from_iter(moves);
    let (answers, file) =
        (fault.setup.answers().join(" "), shlex::try_quote(file).unwrap_or_default());
    // `cat` hands the game over to the keyboard: many programs run wild at the end of input.
    let command = format!("(printf '%s\\n' {answers} {moves}; cat) | perl -I. {file}");
    evidence
        .push(Evidence::code("Paste this into a terminal", &pasteable(&command, "' ", "\\\n  ")));
    if fault.setup != Setup::default() {
        let note = "If the computer chooses at random, your game may go another way.";
        evidence.push(Evidence::note(note));
    }
    evidence
}

pub fn sentence(fault: &Fault) -> String {
    let mut says = misplay(&fault.misplay);
    if let Some((state, &cell)) = fault.typed_in.as_ref().zip(fault.typed.last()) {
        let who = symbol(state.player());
        says = format!("{who} types `{}`, which {}; {says}", typed(cell), ruling(state, cell));
    }
    if let Some(first) = says.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    says + "."
}

fn typed(cell: Cell) -> String {
    format!("{} {}", cell.row, cell.column)
}

/// What the rules make of a cell.
fn ruling(state: &State, cell: Cell) -> String {
    match Topic::of_move(state, cell) {
        Topic::OffBoard => "is off the board, and so a pass".to_owned(),
        Topic::Occupied => "is occupied, and so a pass".to_owned(),
        Topic::NoFlip => "flips nothing, and so is a pass".to_owned(),
        _ => format!("is valid and flips {}", flips(cell.position(), state).len()),
    }
}

fn misplay(what: &Misplay) -> String {
    use Misplay::*;
    const RANDOM: &str = "version 1 picks any valid move at random, but";
    let over = |why: &Ending| match why {
        Ending::FullBoard => "the board is now full",
        Ending::TwoPasses => "that is two passes in a row",
    };
    let leaving = |(cell, count): &(Cell, usize)| format!("{cell}, which leaves {count}");
    let words: &str = match what {
        AsksForNoMove(halt) => &format!(
            "given the answers 2 and 2, for two humans, it {halt} without asking for a move"
        ),
        FirstBoard => "the first board is not the handout's Figure 1",
        Stops(halt) => &format!("then the program {halt}"),
        DoesNotPlay => "the program does not play it",
        PlaysInvalidMove => "the program plays it",
        PlaysOtherPiece => "the program puts the other player's piece there",
        PlaysForPasser => "the program plays it for the player who has just passed",
        PassChangesBoard => "the program says so, but changes the board",
        WrongBoard => "the program's board is wrong on the marked squares",
        BoardChangesAgain => "then the board changes again",
        PassesUnasked(side) => {
            &format!("then the program passes for {} without asking for a move", symbol(*side))
        }
        EndsEarly => {
            "then the program ends the game, though the board is not full and there were not two \
             passes in a row"
        }
        GoesOn(why) => &format!("{}, but the program asks for another move", over(why)),
        GoesOnAfter(why, cell) => &format!(
            "{}, but the game goes on, because the program took `{}` for a valid move",
            over(why),
            typed(*cell)
        ),
        NeverEnds(why) => &format!("{}, but the program never ends", over(why)),
        Verdict { score, said, end, .. } => {
            let does = match (said, end) {
                (Some(line), _) => format!("says `{line}`"),
                (None, Some(halt)) => format!("{halt} without saying so"),
                (None, None) => "does not say so".to_owned(),
            };
            &format!(
                "the game ends {score}, which is `{}`, but the program {does}",
                text::verdict(*score)
            )
        }
        NoBoard => "no board in the format of the handout's Figure 1 follows a valid move",
        Distorts(View::SidesSwapped) => "it prints the board with `X` and `O` swapped",
        Distorts(View::UpsideDown) => "it prints the board upside down",
        Distorts(View::RightToLeft) => "it prints each row from right to left",
        Distorts(_) => "it prints the board with rows and columns swapped",
        NoColumnNumbers => "the line of column numbers, 0 to 7, is not above the board",
        RowFormat => {
            "a row is not its number and then eight of `.`, `X` and `O`, with spaces between"
        }
        Counts(score) => &format!(
            "the lines `Player X: {}` and `Player O: {}` do not follow the board",
            score.black, score.white
        ),
        BoardBeliesCounts => "the counts are right, but the board above them is not",
        AnnouncesFalsely(line) => &format!("the program announces `{line}`, which is false"),
        ComputerPasses(side) => {
            &format!("as {}, the computer passes although it has a valid move", symbol(*side))
        }
        ComputerMovesWrongly(side) => &format!(
            "as {}, the computer leaves a board that no valid move leads to",
            symbol(*side)
        ),
        ComputerStops(side, halt) => {
            &format!("when it is the computer's turn, as {}, the program {halt}", symbol(*side))
        }
        NotLeast { side, chosen, best } => &format!(
            "version 2 leaves the opponent the fewest moves, but as {} the computer plays {}, \
             instead of {}",
            symbol(*side),
            leaving(chosen),
            leaving(best)
        ),
        NeverChooses { kind, turns } => {
            &format!("{RANDOM} in {turns} turns the computer never chose {}", kind_of_move(*kind))
        }
        NeverOpens { cell, games } => {
            &format!("{RANDOM} in {games} games the computer never opened at {cell}")
        }
        OpensAlike => &format!("{RANDOM} the computer always opens alike"),
        NeitherVersion(both) => {
            &format!("it is neither version: {}; and {}", misplay(&both[0]), misplay(&both[1]))
        }
    };
    words.to_owned()
}

fn kind_of_move(kind: MoveKind) -> String {
    match kind {
        MoveKind::InRow(row) => format!("a move in row {row}"),
        MoveKind::InColumn(column) => format!("a move in column {column}"),
        MoveKind::FirstByRows => "the first valid move, reading by rows".into(),
        MoveKind::LastByRows => "the last valid move, reading by rows".into(),
        MoveKind::FirstByColumns => "the first valid move, reading by columns".into(),
        MoveKind::LastByColumns => "the last valid move, reading by columns".into(),
        MoveKind::AboveLeastMobility => "a move that leaves more than the least mobility".into(),
        MoveKind::BelowMostMobility => "a move that leaves less than the most mobility".into(),
        MoveKind::FlipsFewer => "a move that flips fewer pieces than another".into(),
        MoveKind::FlipsOnly(direction) => format!("a move that flips only {}", heading(direction)),
        MoveKind::Corner => "a corner".into(),
        MoveKind::At(cell) => cell.to_string(),
    }
}
