//! Answer keys: the calls that a script makes, each with its answer.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::call::{Answer, Call};
use crate::printable::excerpt;
use crate::script::{ScriptError, replay};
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

/// Cases of your own, each with its answer, as `outflank replay --write-key` writes them.
///
/// `Display` writes the key, and `FromStr` reads one and checks every answer against the rules.
///
/// ```
/// use outflank::testing::Key;
///
/// let key = Key::from_script("legalpos(9,1); emptysquare((9,1),init);")?;
/// assert_eq!(key.to_string(), "outflank key 1\n\n- legalpos(9,1)\nfalse\n");
/// assert_eq!(key.skipped().count(), 1); // the handout leaves that `emptysquare` open
///
/// assert_eq!(key.to_string().parse::<Key>()?.calls(), key.calls());
/// assert!(key.to_string().replace("false", "true").parse::<Key>().is_err());
/// # Ok::<(), outflank::testing::KeyError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Key {
    pub(crate) calls: Vec<Call>,
    pub(crate) skipped: Vec<(usize, String)>,
    seen: HashSet<Call>,
}

/// Why a text is not a key, or a script does not give one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyError {
    /// What is wrong, and on which line.
    cause: String,
}

impl fmt::Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for KeyError {}

fn key_error(error: anyhow::Error) -> KeyError {
    KeyError { cause: format!("{error:#}") }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADING}{VERSION}")?;
        let mut cases = self.calls.iter().filter_map(|call| Some((call, call.answer().ok()?)));
        cases.try_for_each(|(call, answer)| write!(f, "\n- {call}\n{answer}\n"))
    }
}

impl FromStr for Key {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Key, KeyError> {
        Key::read(text.trim_start_matches('\u{feff}')).map_err(key_error)
    }
}

impl Key {
    /// A key of every call that a [script](crate::script) makes.
    ///
    /// # Errors
    /// If a statement cannot be run, or there are over 10,000 cases.
    pub fn from_script(script: &str) -> Result<Key, KeyError> {
        let located = |error: &ScriptError| KeyError {
            cause: format!("line {}: {}", error.line, error.cause),
        };
        let mut key = Key::default();
        for step in replay(script) {
            let step = step.map_err(|error| located(&error))?;
            step.calls().iter().for_each(|call| key.add(step.line(), call));
            // A call that the handout leaves open may well fail.
            let is_open = step.calls().last().is_some_and(|call| call.answer().is_err());
            if let Some(error) = step.error().filter(|_| !is_open) {
                return Err(located(error));
            }
            check_size(key.calls.len()).map_err(key_error)?;
        }
        Ok(key)
    }

    /// A key of these calls.
    ///
    /// # Errors
    /// If there are over 10,000 cases.
    pub fn from_calls(calls: impl IntoIterator<Item = Call>) -> Result<Key, KeyError> {
        let mut key = Key::default();
        for (number, call) in (1..).zip(calls) {
            key.add(number, &call);
            check_size(key.calls.len()).map_err(key_error)?;
        }
        Ok(key)
    }

    /// Its cases, each once.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// The cases that were left out because the handout does not fix their answers: the line or
    /// the number of each, from 1, and the reason.
    pub fn skipped(&self) -> impl Iterator<Item = (usize, &str)> {
        self.skipped.iter().map(|(line, why)| (*line, why.as_str()))
    }

    /// The handout's required cases, and some classic ones. Everyone is asked these.
    pub(crate) fn built_in() -> Key {
        let calls =
            BUILT_IN.iter().filter_map(|text| Key::read(text).ok()).flat_map(|key| key.calls);
        Key { calls: calls.collect(), ..Key::default() }
    }

    /// Adds a case, unless it is there already or the handout leaves its answer open.
    pub(crate) fn add(&mut self, line: usize, call: &Call) {
        match left_open(call) {
            Some(why) => self.skipped.push((line, format!("{}: {why}", call.function()))),
            None if self.seen.insert(call.clone()) => self.calls.push(call.clone()),
            None => {}
        }
    }

    /// Reads a key. Whatever stands above its heading, such as insta's header, is ignored.
    pub(crate) fn read(text: &str) -> Result<Key> {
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
