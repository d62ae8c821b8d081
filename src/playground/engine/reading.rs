//! Reads whatever is pasted into the playground, as a row of boards.

use super::pasted::{self, Unread};
use crate::Position;
use crate::game::{Game, Passing};
use crate::picture::Axes;
use crate::picture::slides::{self, MAX_SLIDES, Slide};
use crate::printable::excerpt;
use crate::record::{self, Format};
use crate::reversi::{self, Cell};
use crate::script::{self, MAX_SCRIPT, ScriptError};

pub struct Reading {
    /// `read` gives at least one.
    pub slides: Vec<Slide>,
    pub axes: Axes,
    /// The game that they are of, unless they are of calls.
    pub game: Option<Game>,
    /// Where to open it, and what to point at there.
    pub first_step: usize,
    pub first_square: Option<Position>,
    /// What was wrong with a part of the text.
    pub notice: Option<String>,
}

/// The boards are labelled as the text is written, unless there are `axes`.
pub fn read(text: &str, axes: Option<Axes>) -> Result<Reading, String> {
    if text.len() as u64 > MAX_SCRIPT {
        return Err("The text is over 4 MB".to_owned());
    }
    if text.trim().is_empty() {
        return Ok(of_game(Game::new(Passing::WhenBlocked), axes.unwrap_or_default()));
    }
    let reading = of_any_kind(text, axes)?;
    if reading.slides.len() > MAX_SLIDES {
        return Err(format!("The text has over {MAX_SLIDES} boards"));
    }
    Ok(reading)
}

/// The first kind of text that it can be read as.
fn of_any_kind(text: &str, axes: Option<Axes>) -> Result<Reading, String> {
    let call_axes = axes.unwrap_or(Axes::Handout);
    let ml_error = match of_script(text, call_axes) {
        Ok(script) if !script.slides.is_empty() => return Ok(script),
        Ok(script) => script.notice,
        Err(error) => Some(error.to_string()),
    };
    if let Some(cells) = pasted::typed_cells(text) {
        return Ok(of_typing(&cells?, axes.unwrap_or(Axes::Console)));
    }
    let calls = of_pasted_calls(text, call_axes);
    if !calls.slides.is_empty() {
        return Ok(calls);
    }
    if let Some(format) = record::detect(text.as_bytes()) {
        return of_record(text, format, axes);
    }
    let as_ml = ml_error.map(|error| format!(". As ML, it fails at {error}")).unwrap_or_default();
    Err(calls.notice.unwrap_or(format!("No call, game or board is there{as_ml}")))
}

/// They open at the last, which a script has been leading up to.
fn of_slides(slides: Vec<Slide>, axes: Axes, notice: Option<String>) -> Reading {
    let first_step = slides.len().saturating_sub(1);
    Reading { slides, axes, game: None, first_step, first_square: None, notice }
}

fn of_game(game: Game, axes: Axes) -> Reading {
    let reading = of_slides(slides::of_game(&game, axes), axes, None);
    Reading { game: Some(game), first_step: 0, ..reading }
}

fn of_script(text: &str, axes: Axes) -> Result<Reading, ScriptError> {
    let (mut slides, mut notice) = (Vec::new(), None);
    for step in script::replay(text) {
        let step = step?;
        slides::add_step(&mut slides, &step, axes);
        notice = notice.or(step.error().map(ToString::to_string));
        if slides.len() > MAX_SLIDES {
            break;
        }
    }
    Ok(of_slides(slides, axes, notice))
}

/// They open at the first, which is the failure to look at first.
fn of_pasted_calls(text: &str, axes: Axes) -> Reading {
    let (mut slides, mut malformed, mut unknown) = (Vec::new(), None, None);
    for call in pasted::calls(text, MAX_SLIDES + 1) {
        match call {
            Ok(call) => {
                slides.push(Slide::of_call(format!("A call of {}", call.function()), &call, axes))
            }
            Err(Unread::Malformed(why)) => {
                malformed = malformed.or(Some(format!("In one call, {why}")))
            }
            Err(Unread::Unknown(name)) => {
                unknown = unknown.or(Some(format!("No state is named `{name}`")))
            }
        }
    }
    let notice = malformed.or(unknown.filter(|_| slides.is_empty()));
    Reading { first_step: 0, ..of_slides(slides, axes, notice) }
}

/// It opens just before the last move that is typed, which is the one that went wrong.
fn of_typing(cells: &[Cell], axes: Axes) -> Reading {
    let (mut game, mut last) = (Game::new(Passing::AtWill), None);
    for &cell in cells {
        let Ok(next) = reversi::turn(&game, cell) else { break };
        (game, last) = (next, Some(cell.position()));
    }
    let first_step = game.turns().len().saturating_sub(1);
    let first_square = last.filter(|&at| crate::legalpos(at));
    Reading { first_step, first_square, ..of_game(game, axes) }
}

fn of_record(text: &str, format: Format, axes: Option<Axes>) -> Result<Reading, String> {
    let mut records = record::read(text.as_bytes(), format).flatten();
    let record = records.next().ok_or("No game is there")?;
    let first_step = record.fault.as_ref().map_or(0, |_| record.game.turns().len());
    let notice = match record.fault {
        Some(fault) if record.game.last_turn().is_none() => return Err(fault.to_string()),
        Some(fault) => {
            Some(format!("The game is drawn up to its fault: {}", excerpt(&fault.to_string(), 200)))
        }
        None => records.next().map(|_| "This is the first of several games".to_owned()),
    };
    let axes = axes.unwrap_or(Axes::of_record(format, &record.game));
    Ok(Reading { notice, first_step, ..of_game(record.game, axes) })
}
