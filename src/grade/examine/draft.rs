//! A student's files with the edits made so far, and what each edit showed.

use anyhow::Result;

use super::mend::compiling::{self, CompileError, Compiler, Culprit};
use super::mend::{LONGEST_TEXT, typos};
use crate::grade::assignment::Check;
use crate::grade::findings::{Effect, Finding, Findings, FormSlip, Lead, Obstacle, Pointer, Seen};
use crate::grade::findings::{Slip, TracedSlip};
use crate::grade::source::{Edit, Joined, Outline, bare};
use crate::testing::evidence::Mend;

/// Work that still does not compile after this many edits and removals goes to a person.
const MOST_ERRORS: usize = 40;
/// A search is the slow part of getting past an error, so after this many, what is broken is only
/// set aside.
const MOST_SEARCHES: usize = 8;

pub struct Draft<'a> {
    pub joined: &'a Joined,
    /// The joined text as it now stands. Every line keeps its number.
    pub text: String,
    /// Whether nothing was set aside or worked around, so that the edits may add up to a mend.
    pub is_whole: bool,
    pub traced_slips: Vec<TracedSlip>,
    /// Each with its line of the joined text, if it has one.
    slips: Vec<(Check, Slip, Option<usize>)>,
    pointers: Vec<(Check, Pointer)>,
    first_error: Option<CompileError>,
}

/// What came of building a text.
pub enum Built {
    Ready,
    Refused(CompileError),
    Blocked(Obstacle),
}

/// Gets one assignment's work ready to be tested.
pub trait Builder: Compiler {
    fn build(&mut self, text: &str) -> Result<Built>;

    /// Whether the culprit fails only because something else was set aside.
    fn is_consequence(&self, _outline: &Outline, _culprit: &Culprit) -> bool {
        false
    }

    /// Takes the culprit out of the draft, or says why the rest cannot be tested without it.
    fn set_aside(&mut self, draft: &mut Draft, culprit: &Culprit) -> Option<Obstacle>;
}

impl<'a> Draft<'a> {
    pub fn new(joined: &'a Joined) -> Draft<'a> {
        let (traced_slips, slips, pointers, first_error) = Default::default();
        Draft {
            joined,
            text: joined.text.clone(),
            is_whole: true,
            traced_slips,
            slips,
            pointers,
            first_error,
        }
    }

    pub fn outline(&self) -> Outline<'_> {
        Outline::of(&self.text, self.joined.language)
    }

    /// Builds the text. While that fails, it looks for a mend, and at last sets the culprit aside.
    pub fn load(&mut self, builder: &mut impl Builder) -> Result<Option<Obstacle>> {
        for round in 0..MOST_ERRORS {
            let error = match builder.build(&self.text)? {
                Built::Ready => return Ok(None),
                Built::Blocked(obstacle) => return Ok(Some(obstacle)),
                Built::Refused(error) => error,
            };
            self.first_error.get_or_insert_with(|| error.clone());
            let outline = self.outline();
            let certain = typos::plain_characters(&outline)
                .or_else(|| (builder.vocabulary().certain)(&outline));
            if let Some(edit) = certain {
                self.mend_error(error, &edit);
                continue;
            }
            let Some(culprit) = compiling::culprit(&outline, error.clone(), builder)? else {
                return Ok(Some(Obstacle::DoesNotCompile(error.message)));
            };
            let is_own = !builder.is_consequence(&outline, &culprit);
            let may_search = is_own && round < MOST_SEARCHES && self.text.len() <= LONGEST_TEXT;
            let mend =
                if may_search { compiling::mend(&outline, &culprit, builder)? } else { None };
            if let Some(edit) = mend {
                self.mend_error(culprit.error, &edit);
                continue;
            }
            if let Some(obstacle) = builder.set_aside(self, &culprit) {
                return Ok(Some(obstacle));
            }
            if is_own && !culprit.error.message.is_empty() {
                let place = self.joined.place(culprit.error.line);
                self.point(Check::Compile, Pointer::Lead(place, Lead::CompilerStops));
            }
        }
        Ok(Some(Obstacle::TooManyErrors {
            most: MOST_ERRORS,
            first: self.first_message().to_owned(),
        }))
    }

    /// What the compiler said of the student's own text.
    pub fn first_message(&self) -> &str {
        self.first_error.as_ref().map_or("", |error| &error.message)
    }

    fn mend_error(&mut self, error: CompileError, edit: &Edit) {
        self.point(Check::Compile, Pointer::Message(error.message));
        self.mend_form(Check::Compile, Slip::StopsCompiling, edit, Effect::Compiles);
    }

    /// Notes a slip of form, and makes the edit that mends it.
    pub fn mend_form(&mut self, check: Check, slip: Slip, edit: &Edit, effect: Effect) {
        let line = self.text[..edit.start()].matches('\n').count() + 1;
        self.slips.push((check, slip, Some(line)));
        self.edit(edit, effect, [check]);
    }

    /// Makes an edit, and shows it under these checks.
    pub fn edit(&mut self, edit: &Edit, effect: Effect, checks: impl IntoIterator<Item = Check>) {
        let pointer = Pointer::to_edit(self.joined, &self.text, edit, effect);
        checks.into_iter().for_each(|check| self.point(check, pointer.clone()));
        self.text = edit.apply(&self.text);
    }

    /// Makes an edit that is no mend.
    pub fn cut(&mut self, edit: &Edit) {
        (self.text, self.is_whole) = (edit.apply(&self.text), false);
    }

    /// Takes out code that nothing uses, and that the compiler refuses. Only the first cut is a slip.
    pub fn cut_spare(&mut self, edit: &Edit, message: &str) {
        if self.is_whole {
            self.point(Check::Compile, Pointer::Message(message.to_owned()));
            self.note(Check::Compile, Slip::SpareCodeBroken);
        }
        self.cut(edit);
    }

    pub fn note(&mut self, check: impl Into<Check>, slip: Slip) {
        self.slips.push((check.into(), slip, None));
    }

    /// Whether the first error is in spare code that uses this name. If so, it is no slip of its own.
    pub fn blame_spare_code_on(&mut self, name: &str) -> bool {
        let line = self.first_error.as_ref().map(|error| error.line);
        let (tokens, before) = (self.joined.language.tokens(&self.joined.text), self.slips.len());
        if tokens.iter().any(|token| Some(token.line) == line && bare(token.text) == name) {
            self.slips.retain(|(_, slip, _)| *slip != Slip::SpareCodeBroken);
        }
        self.slips.len() < before
    }

    pub fn point(&mut self, check: impl Into<Check>, pointer: Pointer) {
        self.pointers.push((check.into(), pointer));
    }

    /// Shows under a check where its fault seems to be. Each lead has its byte of the text.
    pub fn point_to(&mut self, check: impl Into<Check> + Copy, leads: Vec<(usize, Lead)>) {
        for lead in leads {
            let pointer = Pointer::to_lead(self.joined, &self.text, lead);
            let mut known = self.pointers.iter().filter(|(own, _)| *own == check.into());
            if known.all(|(_, other)| other.place() != pointer.place()) {
                self.point(check, pointer);
            }
        }
    }

    /// All the edits together, if there are any and the text that they make `passes` in full.
    pub fn mends(&self, passes: impl FnOnce(&str) -> Result<bool>) -> Result<Vec<Mend>> {
        let is_proved = self.is_whole && self.text != self.joined.text && passes(&self.text)?;
        Ok(if is_proved { self.joined.mends(&self.joined.text, &self.text) } else { Vec::new() })
    }

    /// The findings of these checks, after one for `compile`, which has seen `compiles`. `start` gives
    /// the line where a check's code starts, and `holder` the check whose code a line is in.
    pub fn into_findings(
        self,
        compiles: Seen,
        mut checks: Vec<Finding>,
        start: impl Fn(Check) -> Option<usize>,
        holder: impl Fn(usize) -> Option<Check>,
    ) -> Findings {
        let earns = self.traced_slips.iter().any(|slip| !slip.effects.is_empty())
            || !checks.iter().all(Finding::earns_nothing);
        checks.insert(
            0,
            Finding::new(Check::Compile, if earns { compiles } else { Seen::NothingElseEarns }),
        );
        for finding in &mut checks {
            let error = self.first_error.as_ref().filter(|_| finding.check == Check::Compile);
            let place = error
                .map(|error| error.line)
                .or(start(finding.check))
                .map(|line| self.joined.place(line));
            finding.line = place.as_ref().map(|place| place.line);
            let own = self.pointers.iter().filter(|(check, _)| *check == finding.check);
            let mut pointers = Vec::from_iter(own.map(|(_, pointer)| pointer.clone()));
            let has_slip = self
                .slips
                .iter()
                .any(|(check, ..)| *check == finding.check && *check != Check::Compile);
            if pointers.is_empty() && (finding.seen.has_example() || has_slip) {
                pointers.extend(place.map(Pointer::Start));
            }
            finding.point_at(pointers);
        }
        let form_slip = |(check, slip, line): (Check, Slip, Option<usize>)| FormSlip {
            check,
            slip,
            line: line.or(start(check)).map(|line| self.joined.place(line).line),
            holder: line.filter(|_| check == Check::Compile).and_then(&holder),
        };
        let form_slips = self.slips.into_iter().map(form_slip).collect();
        let traced_slips = self.traced_slips;
        let findings = Findings { checks, form_slips, traced_slips, ..Findings::default() };
        Findings {
            cause: self.first_error.map(|_| Check::Compile).or(findings.first_fault()),
            ..findings
        }
    }
}
