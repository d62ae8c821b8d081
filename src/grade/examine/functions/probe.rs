//! Tries one definition as one of the six functions, in every shape.

use anyhow::Result;

use super::asking::Variation;
use super::cases::{Cases, spread};
use super::shape::{Shape, all_arguments};
use super::solution::Solution;
use crate::call::Function;
use crate::grade::findings::Output;
use crate::grade::source::Definition;
use crate::testing::StandIns;
use crate::testing::rate::rate;
use crate::testing::reply::{Failure, Reply};
use crate::testing::requirements::Asked;

/// How many cases tell the shapes of one function apart.
const PROBES: usize = 60;

/// How a definition does as a function, in each shape that its type allows.
pub struct Fit {
    pub shape: Shape,
    pub rate: f64,
    pub is_right: bool,
    /// The share of its replies that are not empty, and that a compiler would not have ruled out.
    pub sense: f64,
}

/// The free shapes come first. Right functions stand in for `callees`.
pub fn fits(
    solution: &Solution,
    own: &Definition,
    function: Function,
    callees: Vec<Function>,
    cases: &Cases,
) -> Result<Vec<Fit>> {
    let Some(facts) = solution.facts() else { return Ok(Vec::new()) };
    let ways = all_arguments(function, facts.arguments).into_iter();
    let mut shapes = Vec::from_iter(ways.map(|way| facts.shape(function, way)));
    let other_output = match function {
        Function::Show if facts.show == Output::Prints => Some(Output::Returns),
        Function::Show => Some(Output::Prints),
        Function::Flanks => Some(Output::Squares),
        Function::Move => Some(Output::Optional),
        _ => None,
    };
    if let Some(output) = other_output {
        let others = Vec::from_iter(shapes.iter().map(|shape| Shape { output, ..shape.clone() }));
        shapes.extend(others);
    }
    let kept = solution.outline.needed_by([own.statement]);
    let text = solution.assembly(&kept, &StandIns::of(callees)).apply(solution.outline.text, None);
    let probes = spread(cases.own().cases(function), PROBES);
    let variation = |shape: Shape| Variation {
        text: text.clone(),
        caller: solution.caller_of(Some(own), function, shape),
        cases: &probes,
    };
    let variations = Vec::from_iter(shapes.into_iter().map(variation));
    let results = solution.try_out(&text, &variations)?;
    let fit = |(variation, replies): (Variation, Option<Vec<Reply>>)| {
        let replies = replies?;
        let outcome = |(n, &case)| Asked { case, reply: replies.get::<usize>(n) };
        let rate = rate(probes.iter().enumerate().map(outcome));
        let makes_sense = |reply: &&Reply| match reply {
            Reply::Failed(Failure::IllTyped(_) | Failure::Mistyped(_)) => false,
            Reply::Board(board) => {
                board.printed.as_ref().is_none_or(|text| !text.trim().is_empty())
            }
            _ => true,
        };
        let sense = replies.iter().filter(makes_sense).count() as f64 / replies.len().max(1) as f64;
        Some(Fit {
            rate,
            sense,
            is_right: variation.right_among(&replies) == probes.len(),
            shape: variation.caller.shape,
        })
    };
    Ok(variations.into_iter().zip(results).filter_map(fit).collect())
}

/// The first of those that do best.
pub fn best(fits: Vec<Fit>) -> Option<Fit> {
    fits.into_iter()
        .rev()
        .max_by(|a, b| a.rate.total_cmp(&b.rate).then(a.sense.total_cmp(&b.sense)))
}
