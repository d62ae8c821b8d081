//! Puts a failing call into words and boards.

use std::fmt;

use crate::Color;
use crate::call::{Answer, Call, Function, ml};
use crate::picture::{Axes, heading};
use crate::testing::evidence::{Evidence, Panel};
use crate::testing::printed;
use crate::testing::reply::{Board, Failure, Halt, Reply};

/// It follows a function's name in a sentence.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Raises(what) | Failure::IllTyped(what) | Failure::Lacks(what) => {
                write!(f, "raises `{what}`")
            }
            Failure::Panics(message) => write!(f, "panics with `{message}`"),
            Failure::AnswersError(error) => write!(f, "answers with the error `{error}`"),
            Failure::Mistyped(answer) => {
                write!(f, "answers `{answer}`, which is of the wrong type")
            }
            Failure::AllowsIdleMove => f.write_str("allows the move, although it flips nothing"),
            Failure::Refuses => f.write_str("refuses the move"),
            Failure::DoesNotLoad => f.write_str("does not load"),
        }
    }
}

/// It follows the name of a function or a program in a sentence.
impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Halt::Endless => "does not finish within the limits of time and memory",
            Halt::Floods => "writes without end",
            Halt::Forks => "starts too many processes",
            Halt::Exits => "exits",
            Halt::Dies(Some(last_words)) => return write!(f, "dies with `{last_words}`"),
            Halt::Dies(None) => "dies",
            Halt::OutOfStep => {
                "does not give exactly one reply: it may exit, read standard input itself, or print \
                 JSON with `ok` or `error`"
            }
        })
    }
}

/// What was asked, what was expected and what came, with the boards.
pub fn failure(call: &Call, reply: &Reply, minus: &str) -> Vec<Evidence> {
    let spelt = |ml: String| ml.replace('~', minus);
    let outcome = match reply {
        Reply::Failed(failure) => failure.to_string(),
        Reply::Halted(halt) => halt.to_string(),
        _ => format!("gives {}", spelt(value(reply))),
    };
    let mut panels = Vec::from_iter(board_asked_about(call));
    let mut output = None;
    let verdict = match (Reply::to(call), reply) {
        (Reply::Board(right), Reply::Board(given)) => {
            let (faults, boards) = contrast(&right, given);
            // For `show`, the expected board is the one that was given.
            if call.function() == Function::Show && !boards.is_empty() {
                panels.clear();
            }
            panels.extend(boards);
            output = raw_output(given, minus);
            format!("In yours, {}.", faults.join(", and "))
        }
        (Reply::Board(_), _) => format!("Your function {outcome}."),
        (right, _) => {
            format!("The right answer is {}; your function {outcome}.", spelt(value(&right)))
        }
    };
    case_with_boards(call, &verdict, panels, minus).chain(output).collect()
}

/// What was asked and what was expected, when what came cannot be shown.
pub fn failure_without_reply(call: &Call, minus: &str) -> Vec<Evidence> {
    let mut panels = Vec::from_iter(board_asked_about(call));
    let verdict = match call.answer() {
        Ok(Answer::State(right)) => {
            let title = format!("expected ({} next)", right.player());
            panels.push(Panel::new(&title, &right, Axes::Handout, Vec::new()));
            "Yours does not give the expected state.".to_owned()
        }
        Ok(Answer::Bool(_) | Answer::Int(_)) => {
            let right = value(&Reply::to(call)).replace('~', minus);
            format!("The right answer is {right}, and your function does not give it.")
        }
        _ => "Yours does not show this board.".to_owned(),
    };
    case_with_boards(call, &verdict, panels, minus).collect()
}

fn board_asked_about(call: &Call) -> Option<Panel> {
    Some(Panel::asked_about(call.state()?, call.position().into_iter().collect()))
}

fn case_with_boards(
    call: &Call,
    verdict: &str,
    panels: Vec<Panel>,
    minus: &str,
) -> impl Iterator<Item = Evidence> + use<> {
    let asked = asked(call).replace('~', minus);
    let sentence = Evidence::note(format!("Smallest failing case: {asked}. {verdict}"));
    let boards = (!panels.is_empty()).then_some(Evidence::Boards { panels });
    [sentence].into_iter().chain(boards)
}

/// What is wrong with a board, and the pictures that show it.
fn contrast(right: &Board, given: &Board) -> (Vec<String>, Vec<Panel>) {
    let mut faults = Vec::from_iter(wrong_player(right, given));
    let mut panels = Vec::new();
    match (right.state(), given.state()) {
        (Ok(right), Ok(given)) if right != given => {
            faults.push("the marked squares are wrong".to_owned());
            panels.extend(Panel::contrast(&right, &given, Axes::Handout));
        }
        (Ok(right), Err(why)) => {
            faults.push(why);
            let lettered =
                given.printed.as_ref().map(|text| printed::read(&text.replace('0', "O")));
            if lettered.is_some_and(|board| board.state().is_ok()) {
                faults.push("White's mark is the letter `O`, not `0`".to_owned());
            }
            panels.push(Panel::new("expected", &right, Axes::Handout, Vec::new()));
        }
        _ => {}
    }
    (faults, panels)
}

/// What `show` printed or returned, or what `move` returned if that cannot be drawn.
fn raw_output(given: &Board, minus: &str) -> Option<Evidence> {
    match given.printed.as_deref() {
        Some(text) if text.trim().is_empty() => Some(Evidence::note("It shows no text at all.")),
        Some(text) => Some(Evidence::code("It shows", text)),
        None if given.state().is_ok() => None,
        None => {
            let listing = ml::listing(given.player?, given.pieces.as_ref()?.iter().copied());
            Some(Evidence::code("It returns", &listing.replace('~', minus)))
        }
    }
}

fn asked(call: &Call) -> String {
    let at = call.position().map(|at| format!(" at {}", ml::pair(at))).unwrap_or_default();
    let along = call.direction().map(|d| format!(" along {}, {}", ml::pair(d), heading(d)));
    format!("{}{at}{}", call.function(), along.unwrap_or_default())
}

fn wrong_player(right: &Board, given: &Board) -> Option<String> {
    let name =
        |number: i32| Color::try_from(number).map_or(ml::int(number), |color| color.to_string());
    let expected = name(right.player?);
    match given.player {
        same if same == right.player => None,
        Some(other) => Some(format!("{} is to move instead of {expected}", name(other))),
        None => Some(format!("nothing says that {expected} is to move")),
    }
}

fn value(reply: &Reply) -> String {
    match reply {
        Reply::Bool(truth) => truth.to_string(),
        Reply::Int(number) => number.to_string().replace('-', "~"),
        _ => "a state".to_owned(),
    }
}
