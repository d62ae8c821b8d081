//! Proves that the edits together make a file pass.

use anyhow::Result;

use super::form::Draft;
use super::interpreter::Runner;
use super::mending::Mended;
use super::program::Program;
use super::shape::{Output, Shape};
use crate::call::Function;
use crate::grade::examine::functions::Cases;
use crate::grade::examine::mend::NEW_LINE;
use crate::testing::evidence::Mend;
use crate::testing::{Implementation, StandIns};

/// All the edits together, if the file that they make passes as it stands, under two seeds.
pub fn proved_mends(
    draft: &Draft,
    mended: &Mended,
    runners: &[Runner],
    cases: &Cases,
) -> Result<Vec<Mend>> {
    let (program, mut text) = (Program::new(&mended.text, &draft.profile), mended.text.clone());
    let is_adapted = |&(&function, shape): &(&Function, &Shape)| {
        !shape.has_free_arguments(function) || shape.output == Output::ReturnsText
    };
    let adapters = draft.profile.shapes.iter().filter(is_adapted);
    let adapters = String::from_iter(adapters.map(|(&function, shape)| {
        format!("{NEW_LINE}{}", shape.adapter(function, &program.name(function)))
    }));
    text.insert_str(text.trim_end().len(), &adapters);
    if !draft.is_whole || !mended.is_right || text == draft.source.text {
        return Ok(Vec::new());
    }
    let calls = Vec::from_iter(cases.own().calls().chain(cases.second().calls()));
    let driver = runners[0].start(&StandIns::default())?;
    let fresh = Draft::open(draft.source, &text.replace(NEW_LINE, "\n"), runners, driver, &calls);
    let Some(fresh) = fresh.ok().filter(|fresh| {
        fresh.first_error.is_none() && fresh.loaded.shapes.len() == Function::ALL.len()
    }) else {
        return Ok(Vec::new());
    };
    // A first run gives up early on slow code, which a second, unhurried one may yet pass.
    let replies = match fresh.loaded.replies.len() == calls.len() {
        true => fresh.loaded.replies,
        false => fresh.program().ask(&calls, &StandIns::default())?,
    };
    let is_proved = replies.iter().eq(cases.own().expected().chain(cases.second().expected()));
    Ok(if is_proved { draft.source.mends(&draft.source.text, &text) } else { Vec::new() })
}
