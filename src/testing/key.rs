//! Answer keys: the calls that a script makes, each with its answer.
//!
//! ```text
//! outflank key 1
//!
//! - flanks((3,5),(~1,[((4,4),~1),((4,5),1),((5,4),1),((5,5),~1)]),(1,0))
//! 1
//! ```

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::call::{Answer, Call};
use crate::printable::excerpt;
use crate::script::replay;
use crate::{DIRECTIONS, emptysquare, legalpos};

const HEADING: &str = "outflank key ";
const VERSION: u32 = 1;
/// With many more, the replies of a right program would pass the limit on what is read of them.
const MAX_CASES: usize = 10_000;

/// The built-in keys are snapshots, which the tests hold to the library.
pub const BUILT_IN: [&str; 2] = [
    include_str!("../../snapshots/key_required.snap"),
    include_str!("../../snapshots/key_classic.snap"),
];

#[derive(Default)]
pub struct Key {
    pub calls: Vec<Call>,
    /// The line of each case that was left out, and why.
    pub skipped: Vec<(usize, String)>,
    seen: HashSet<Call>,
}

impl Key {
    /// Adds a case, unless it is there already or the handout leaves its answer open.
    pub fn add(&mut self, line: usize, call: &Call) {
        match left_open(call) {
            Some(why) => self.skipped.push((line, format!("{}: {why}", call.function()))),
            None if self.seen.insert(call.clone()) => self.calls.push(call.clone()),
            None => {}
        }
    }

    pub fn text(&self) -> String {
        let case = |call: &Call| Some(format!("\n- {call}\n{}\n", call.answer().ok()?));
        format!("{HEADING}{VERSION}\n{}", String::from_iter(self.calls.iter().filter_map(case)))
    }

    /// Reads a key. Whatever stands above its heading, such as insta's header, is ignored.
    pub fn read(text: &str) -> Result<Key> {
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let mut lines =
            lines.skip_while(|(_, line)| !line.to_lowercase().starts_with(HEADING)).peekable();
        let (_, heading) = lines.next().with_context(|| {
            format!(
                "no line says `{HEADING}{VERSION}`: make a key with `outflank replay SCRIPT \
                 --write-key KEY`"
            )
        })?;
        let version = heading.get(HEADING.len()..).unwrap_or_default().trim();
        ensure!(
            version == VERSION.to_string(),
            "this key has version {}, and only version {VERSION} is known: upgrade outflank",
            excerpt(version, 20)
        );

        let mut key = Key::default();
        while let Some((number, line)) = lines.next() {
            let answer = std::iter::from_fn(|| lines.next_if(|(_, line)| !line.starts_with("- ")));
            let answer = Vec::from_iter(answer.map(|(_, line)| line)).join("\n");
            key.add(number, &case(line, &answer).with_context(|| format!("line {number}"))?);
            check_size(key.calls.len())?;
        }
        Ok(key)
    }
}

/// Refuses more cases than a student can be asked, in one key or in several.
pub fn check_size(cases: usize) -> Result<()> {
    ensure!(cases <= MAX_CASES, "there are over {MAX_CASES} cases, the most that keys may hold");
    Ok(())
}

/// A key that contradicts the rules would give marks that nobody could defend, so it is refused.
fn case(line: &str, answer: &str) -> Result<Call> {
    let source = line.strip_prefix("- ").context("expected a case, which starts with `- `")?;
    let step =
        replay(source).next().context("expected a call")?.map_err(|error| anyhow!(error.cause))?;
    let Some(call) = step.calls().last() else {
        bail!(step.error().map_or("expected a call".to_owned(), |error| error.cause.clone()));
    };
    if let (None, Ok(right)) = (left_open(call), call.answer()) {
        let squeezed = |text: &str| text.replace(char::is_whitespace, "").to_lowercase();
        let same_state = |state: &crate::State| {
            let read = replay(&format!("show {answer}")).next();
            read.and_then(Result::ok)
                .is_some_and(|step| step.calls() == [Call::Show(state.clone())])
        };
        ensure!(
            squeezed(answer) == squeezed(&right.to_string())
                || matches!(&right, Answer::State(state) if same_state(state)),
            "the key answers `{}`, but the rules give `{}`",
            excerpt(answer, 200),
            excerpt(&right.to_string(), 200),
        );
    }
    Ok(call.clone())
}

/// Why no student could be held to this call's answer, if that is so.
pub fn left_open(call: &Call) -> Option<&'static str> {
    let (x, y) = call.position().unwrap_or((1, 1));
    match call {
        _ if x.unsigned_abs().max(y.unsigned_abs()) > 1_000_000 => {
            Some("a coordinate beyond a million could overflow SML/NJ's integers")
        }
        Call::EmptySquare(at, _) if !legalpos(*at) => {
            Some("the handout does not say whether a position off the board is empty")
        }
        Call::Flanks(at, state, _) | Call::Move(at, state) if !emptysquare(*at, state) => {
            Some("the handout only asks about an empty square on the board")
        }
        Call::Flanks(.., direction) if !DIRECTIONS.contains(direction) => {
            Some("the handout only asks about the eight directions")
        }
        _ => None,
    }
}
