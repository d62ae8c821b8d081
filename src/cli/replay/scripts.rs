//! Replaying a script.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;

use super::pictures;
use super::session::{Replay, Target};
use crate::cli::coordinates::shown;
use crate::cli::exit::{Exit, warn};
use crate::cli::input::Style;
use crate::picture::Axes;
use crate::picture::slides::{self, MAX_SLIDES};
use crate::playground::embed;
use crate::printable::printable;
use crate::script::{self, ScriptError, Step};
use crate::testing::key;

impl Replay<'_> {
    pub(super) fn script(&mut self, name: &str, text: &str) -> Result<Exit> {
        let arguments = self.arguments;
        let is_drawn = matches!(arguments.to, Some(Target::Html | Target::Svg));
        ensure!(
            is_drawn || arguments.to.is_none(),
            "no game was found in {name}. For a script, --to can only be html or svg"
        );
        ensure!(
            is_drawn || (arguments.at.is_none() && !arguments.all),
            "no game was found in {name}. For a script, --at and --all need --to svg or html"
        );
        let (axes, mut slides) = (arguments.axes.unwrap_or(Axes::Handout), Vec::new());
        if arguments.inputs.count() > 1 && arguments.format == Style::Text && self.key.is_none() {
            writeln!(self.output, "(* {} *)", printable(name))?;
        }
        let placed = |error: &ScriptError| {
            format!("{name}:{}:{}: {}", error.line, error.column, error.cause)
        };
        let mut worst = None;
        for step in script::replay(text) {
            let (mut error, exit) = match &step {
                Ok(step) => (step.error().map(placed), Exit::Fault),
                // Whatever holds no game comes here, though it may be no script either.
                Err(error) if worst.is_none() && !text.contains('(') => (
                    Some(placed(error) + " (no game was found, so it was read as a script)"),
                    Exit::Failure,
                ),
                Err(error) => (Some(placed(error)), Exit::Failure),
            };
            match (&step, &mut self.key) {
                (Ok(step), Some(key)) => {
                    step.calls().iter().for_each(|call| key.add(step.line(), call));
                    key::check_size(key.calls.len())?;
                    key.skipped
                        .drain(..)
                        .for_each(|(line, why)| warn(format_args!("{name}:{line}: skipped {why}")));
                    // A move that is refused is a case that the handout leaves open.
                    error = error
                        .filter(|_| step.calls().last().is_none_or(|call| call.answer().is_ok()));
                }
                (_, None) if arguments.format == Style::Json => {
                    let line = json!({
                        "path": name,
                        "line": step.as_ref().map_or_else(|error| error.line, Step::line),
                        "source": step.as_ref().map_or("", Step::source),
                        "output": step.as_ref().map(Step::output).unwrap_or_default(),
                        "error": error,
                    });
                    writeln!(self.output, "{line}")?;
                }
                (Ok(step), None) if is_drawn => {
                    slides::add_step(&mut slides, step, axes);
                    ensure!(slides.len() <= MAX_SLIDES, "{name} has over {MAX_SLIDES} boards");
                }
                (Ok(step), None) => {
                    let output = step.output_with(|state| shown(state, arguments.axes));
                    write!(self.output, "{}{output}", step.prompted())?;
                }
                (Err(_), _) => {}
            }
            worst =
                worst.max(Some(error.map_or(Ok(Exit::Fine), |error| self.report(error, exit))?));
        }
        let worst = worst.ok_or_else(|| arguments.inputs.nothing_in(name))?;
        if is_drawn && worst != Exit::Failure {
            ensure!(!slides.is_empty(), "{name}: it has no board to draw");
            if let Some(at) = arguments.at {
                let count = slides.len();
                ensure!(
                    at < count,
                    "--at {at}: boards are counted from 0, and {name} has only {count}"
                );
                slides.truncate(at + 1);
            }
            let picture = match arguments.to {
                Some(Target::Html) => {
                    embed::of_text("Test cases", text, arguments.at.unwrap_or(0), axes)
                }
                _ => pictures::svg(&slides, arguments.all),
            };
            self.output.write_all(picture.as_bytes())?;
        }
        Ok(worst)
    }
}
