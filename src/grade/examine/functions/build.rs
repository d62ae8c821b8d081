//! Compiles and loads one version of a student's text.

use anyhow::Result;

use super::protocol::{Answer, Order, Pace};
use super::solution::{Extent, Profile};
use crate::call::Function;
use crate::grade::examine::draft::Built;
use crate::grade::examine::mend::compiling::CompileError;
use crate::grade::findings::Obstacle;
use crate::testing::StandIns;
use crate::testing::cases::Case;
use crate::testing::reply::Reply;

/// What the last build of a text showed.
#[derive(Default)]
pub struct Loaded {
    pub version: String,
    /// Whether the compiler got to the end of the text. It gives no error if it is stopped on the way.
    pub is_all_compiled: bool,
    /// The functions that cannot be called in the shape that they seem to have.
    pub misfits: Vec<Function>,
    /// The replies to as many of the cases as were quickly answered.
    pub replies: Vec<Reply>,
}

/// Compiles the whole text, and loads it in the gentlest way that works. `profile` notes that way.
/// It then asks these cases.
pub fn build(text: &str, profile: &mut Profile, cases: &[&Case]) -> Result<(Built, Loaded)> {
    let ways: &[Extent] = match profile.language.facts() {
        // What looks like a test may then be filling a table in.
        Some(_) if profile.of(text).needs_mutable_value() => {
            &[Extent::Whole, Extent::WithoutTests, Extent::OnlyNeeded]
        }
        Some(facts) if facts.runs_as_it_loads => {
            &[Extent::WithoutTests, Extent::OnlyNeeded, Extent::Whole]
        }
        _ => &[Extent::Whole],
    };
    let (whole, mut is_all_compiled) = (profile.of(text).whole(), false);
    let mut failure = Built::Blocked(Obstacle::DoesNotLoad);
    for (attempt, &way) in ways.iter().enumerate() {
        profile.extent = way;
        let solution = profile.of(text);
        let (program, callers) = (solution.program(&StandIns::default()), solution.callers());
        let mut orders = Vec::from_iter((attempt == 0).then_some(Order::Compile(&whole)));
        let load = orders.len();
        orders.push(Order::Load(&program));
        orders.extend(callers.iter().map(Order::Bind));
        let first_call = orders.len();
        orders.extend(cases.iter().map(|case| Order::Call(&case.call)));
        let transcript = profile.language.obey(&orders, Pace::Brief)?;
        is_all_compiled |= attempt == 0 && transcript.is_done(0);
        for (order, answer) in transcript.answers.iter().enumerate().take(load + 1) {
            match answer {
                Answer::Lacks(said) => {
                    return Ok((Built::Blocked(Obstacle::Lacks(said.clone())), Loaded::default()));
                }
                Answer::Refused(error) if order < load => {
                    return Ok((Built::Refused(error.clone()), Loaded::default()));
                }
                Answer::Refused(error) => failure = Built::Refused(error.clone()),
                _ => {}
            }
        }
        if transcript.is_done(load) {
            let misfits =
                callers.iter().zip(load + 1..).filter(|&(_, order)| !transcript.is_done(order));
            let misfits = misfits.map(|(caller, _)| caller.function).collect();
            let replies = profile
                .habits
                .read(cases.iter().map(|case| &case.call), transcript.replies(first_call));
            return Ok((
                Built::Ready,
                Loaded { is_all_compiled, misfits, replies, version: transcript.version },
            ));
        }
    }
    Ok((failure, Loaded::default()))
}

/// The first error of each text. A function that it lacks is no error.
pub fn errors(profile: &Profile, texts: &[String]) -> Result<Vec<Option<CompileError>>> {
    let wholes = Vec::from_iter(texts.iter().map(|text| profile.of(text).whole()));
    let orders = Vec::from_iter(wholes.iter().map(|text| Order::Compile(text)));
    let mut answers = profile.language.obey(&orders, Pace::Quick)?.answers.into_iter();
    let error = |_| match answers.next() {
        Some(Answer::Done) => None,
        Some(Answer::Refused(error)) => Some(error),
        _ => Some(CompileError::new(1, String::new())),
    };
    Ok(texts.iter().map(error).collect())
}
