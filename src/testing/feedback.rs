//! Puts a failing call into words and boards.

use super::evidence::{Evidence, Panel};
use super::printed;
use super::verdict::{Status, Verdict};
use crate::Color;
use crate::call::{Call, Function, ml};
use crate::picture::Axes;
use crate::picture::heading;
use crate::testing::reply::{Absence, Board, Reply};

pub fn absent(function: Function, absence: &Absence) -> Verdict<Function> {
    let failed = |summary: String| Verdict::new(function, Status::Failed, summary);
    match absence {
        Absence::Undefined(None) => failed("is not defined".into()),
        Absence::Undefined(Some(near)) => {
            failed(format!("is not defined, though `{near}` is: rename it"))
        }
        Absence::Uncompiled(message) => failed("does not compile".into())
            .showing(vec![Evidence::code("The compiler says", message)]),
        Absence::WrongType(message) => {
            failed(format!("does not have the type {}", function.signature()))
                .showing(vec![Evidence::code("The compiler says", message)])
        }
    }
}

/// What was asked, what was expected and what came, with the boards.
pub fn failure(call: &Call, reply: &Reply, minus: &str) -> Vec<Evidence> {
    let spelt = |ml: String| ml.replace('~', minus);
    let gives = |reply: &Reply| match reply {
        Reply::Raised(what) | Reply::Halted(what) => what.clone(),
        Reply::Mistyped(answer) => format!("answers `{answer}`, which is of the wrong type"),
        _ => format!("gives {}", spelt(value(reply))),
    };
    let expected = Reply::to(call);
    let mut evidence = Vec::new();
    let mut panels = Vec::new();
    if let Some(state) = call.state() {
        let title = format!("{} to move", state.player());
        panels.push(Panel::new(
            &title,
            state,
            Axes::Handout,
            call.position().into_iter().collect(),
        ));
    }
    let mut sentence = format!("Smallest failing case: {}", spelt(asked(call)));
    match (&expected, reply) {
        (Reply::Board(right), Reply::Board(given)) => {
            let mut faults = Vec::from_iter(wrong_player(right, given));
            match (right.state(), given.state()) {
                (Ok(right), Ok(given)) if right != given => {
                    faults.push("the marked squares are wrong".into());
                    panels.truncate(usize::from(call.function() == Function::Move));
                    panels.extend(Panel::contrast(&right, &given, Axes::Handout));
                }
                (Ok(right), Err(why)) => {
                    faults.push(why);
                    let lettered =
                        given.printed.as_ref().map(|text| printed::read(&text.replace('0', "O")));
                    let zeros = lettered.is_some_and(|board| board.state().is_ok());
                    faults.extend(
                        zeros.then(|| "White's mark is the letter `O`, not `0`".to_owned()),
                    );
                    panels.push(Panel::new("expected", &right, Axes::Handout, Vec::new()));
                    if let (Some(player), Some(pieces), None) =
                        (given.player, &given.pieces, &given.printed)
                    {
                        evidence.push(Evidence::code(
                            "It returns",
                            &spelt(ml::listing(player, pieces.iter().copied())),
                        ));
                    }
                }
                _ => {}
            }
            sentence += &format!(". In yours, {}.", faults.join(", and "));
            evidence.extend(given.printed.as_deref().map(|text| match text.trim() {
                "" => Evidence::note(
                    "It prints nothing. The handout's `show` prints the board, and returns `()`.",
                ),
                _ => Evidence::code("It prints", text),
            }));
        }
        (Reply::Board(_), _) => sentence += &format!(". Yours {}.", gives(reply)),
        _ => {
            sentence += &format!(
                ". The right answer is {}; yours {}.",
                spelt(value(&expected)),
                gives(reply)
            )
        }
    }
    let boards = (!panels.is_empty()).then_some(Evidence::Boards { panels });
    [Evidence::note(sentence)].into_iter().chain(boards).chain(evidence).collect()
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
