//! Gets a file into a form in which its functions can be tested, and notes what that took.

use anyhow::{Result, bail};

use super::fitting::{best_fit, ignores_its_arguments, other_name};
use super::interpreter::{Dialect, Driver, Runner};
use super::outline::{Binding, Outline};
use super::plan::CompileError;
use super::program::{Loaded, Loading, Profile, Program};
use super::shape::{Output, Shape};
use super::typos;
use super::uses::{Uses, names_in};
use super::{compile, compile_errors};
use crate::call::{Call, Function};
use crate::grade::assignment::Check;
use crate::grade::examine::mend::{Change, Edit, LONGEST_TEXT, NEW_LINE, Source};
use crate::grade::findings::{Effect, FormSlip, Obstacle, Pointer, Slip};
use crate::testing::cases::Suite;
use crate::testing::{Absence, Implementation, StandIns};

/// A file that is still broken after this many edits and removals goes to a person.
const MOST_ROUNDS: usize = 40;
/// A search for a typo is the slow part of a round, so after this many, what is broken is only removed.
const MOST_SEARCHES: usize = 8;

/// A version of the student's file, and how it differs from theirs.
pub struct Draft<'a> {
    pub source: &'a Source,
    pub text: String,
    pub profile: Profile<'a>,
    pub loaded: Loaded,
    /// Each slip of form, with what the student is shown of it.
    pub slips: Vec<(FormSlip, Vec<Pointer>)>,
    /// The first compile error, if there was one.
    pub first_error: Option<CompileError>,
    /// The names that were taken out because their declarations do not compile, and the message.
    pub lost: Vec<(String, String)>,
    /// Whether nothing was taken out, so that the edits may add up to a mend.
    pub is_whole: bool,
}

impl<'a> Draft<'a> {
    /// Loads the file as it is, under the first interpreter that accepts it, or else the one that
    /// gets furthest. `driver` has been started under the first.
    pub fn open(
        source: &'a Source,
        text: &str,
        runners: &[Runner<'a>],
        driver: Driver,
        calls: &[&Call],
    ) -> Result<Draft<'a>> {
        let mut driver = Some(driver);
        let mut best: Option<(Profile, Loaded)> = None;
        for &runner in runners {
            let (shapes, removed) = Default::default();
            let mut profile = Profile {
                runner,
                loading: Loading::default(),
                shapes,
                removed,
                right_helper: None,
            };
            let driver = driver.take().map_or_else(|| runner.start(&StandIns::default()), Ok)?;
            let loaded = load(text, &mut profile, driver, calls)?;
            let reach =
                |loaded: &Loaded| loaded.error.as_ref().map_or(usize::MAX, |error| error.line);
            // Another compiler often notices the same slip a line or two later.
            let is_better = |(_, best): &(Profile, Loaded)| {
                let is_quirk =
                    |error: &CompileError| runners[0].interpreter.dialect.is_quirk(&error.message);
                loaded.error.is_none()
                    || (reach(&loaded) > reach(best) && best.error.as_ref().is_some_and(is_quirk))
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((profile, loaded));
            }
            if best.as_ref().is_some_and(|(_, loaded)| loaded.error.is_none())
                || is_surely_broken(text)
            {
                break;
            }
        }
        let Some((mut profile, loaded)) = best else { bail!("there is no ML interpreter") };
        // With one interpreter, an error that the other might not report is no ground for a mark.
        let dialect = profile.runner.interpreter.dialect;
        if let ([_], Some(error)) =
            (runners, loaded.error.as_ref().filter(|error| dialect.is_quirk(&error.message)))
            && !is_surely_broken(text)
        {
            let (other, message) =
                (dialect.other(), error.message.lines().next().unwrap_or_default());
            bail!(
                "{} refuses what may be {}'s dialect (line {}: {message}): {} and grade it again",
                dialect.name(),
                other.name(),
                error.line,
                other.advice()
            );
        }
        profile.shapes.clone_from(&loaded.shapes);
        let (slips, lost, first_error) = (Vec::new(), Vec::new(), loaded.error.clone());
        Ok(Draft {
            source,
            text: text.to_owned(),
            profile,
            loaded,
            slips,
            first_error,
            lost,
            is_whole: true,
        })
    }

    pub fn program(&self) -> Program<'_> {
        Program::new(&self.text, &self.profile)
    }

    /// Mends or removes what does not compile, then finds each function's name and shape.
    pub fn make_testable(&mut self, suite: &Suite) -> Result<Option<Obstacle>> {
        for round in 0.. {
            let Some(error) = self.loaded.error.clone() else { break };
            if round == MOST_ROUNDS {
                let first = &self.first_error.as_ref().unwrap_or(&error).message;
                return Ok(Some(Obstacle::TooManyErrors {
                    most: MOST_ROUNDS,
                    first: first.clone(),
                }));
            }
            self.get_past(&error, round < MOST_SEARCHES && self.text.len() <= LONGEST_TEXT, suite)?;
        }
        if !self.loaded.is_callable {
            return Ok(Some(Obstacle::DoesNotLoad));
        }
        for function in Function::ALL {
            self.find_name(function, suite)?;
        }
        for function in self.program().defined() {
            if !self.profile.shapes.contains_key(&function) && !self.find_shape(function, suite)? {
                return Ok(Some(Obstacle::OtherType(
                    function,
                    self.program().outline.definition(function).map_or(1, |one| one.name.line),
                )));
            }
        }
        Ok(None)
    }

    /// Makes an edit, and loads the result.
    pub fn edit(&mut self, edit: &Edit) -> Result<()> {
        self.text = edit.apply(&self.text);
        self.profile.loading = Loading::default();
        let driver = self.profile.runner.start(&StandIns::default())?;
        self.loaded = load(&self.text, &mut self.profile, driver, &[])?;
        if self.loaded.is_callable {
            self.profile.shapes.clone_from(&self.loaded.shapes);
        }
        Ok(())
    }

    pub fn note(&mut self, check: impl Into<Check>, slip: Slip, evidence: Vec<Pointer>) {
        self.slips.push((FormSlip { check: check.into(), slip }, evidence));
    }

    fn get_past(&mut self, error: &CompileError, may_search: bool, suite: &Suite) -> Result<()> {
        let place = self.source.place(error.line);
        let message = format!("{} line {}: {}", place.file, place.line, error.message);
        let compiler_says = Pointer::Message(message.clone());
        let program = Program::new(&self.text, &self.profile);
        let mut mend = typos::certain(&program.outline);
        let culprit = if mend.is_none() { compile_errors::culprit(&program, error)? } else { None };
        // A declaration that uses one that was taken out has no fault of its own to look for.
        let uses_removed = culprit.and_then(|n| {
            names_in(program.outline.tokens_of(n))
                .find_map(|name| self.lost.iter().find(|(lost, _)| lost == name))
        });
        if let Some(culprit) = culprit.filter(|_| may_search && uses_removed.is_none()) {
            mend = compile_errors::mend(&program, error, culprit, suite)?;
        }
        if let Some(edit) = mend {
            let evidence = vec![
                compiler_says,
                Pointer::to_edit(self.source, &self.text, &edit, Effect::Compiles),
            ];
            self.note(Check::Compile, Slip::StopsCompiling, evidence);
            return self.edit(&edit);
        }
        let Some(culprit) = culprit else { bail!("the compiler refuses an empty file: {message}") };

        let (is_consequence, message) =
            (uses_removed.is_some(), uses_removed.map_or(message, |(_, first)| first.clone()));
        let is_needed = Uses::of(&program.outline).needed().contains(&culprit);
        let (edit, functions, names) = removal(&program, culprit, error.line);
        let is_charged = is_needed
            || is_consequence
            || (!self.profile.removed.is_empty() && self.loaded.is_callable);
        for function in functions {
            self.profile.removed.insert(function, Absence::Uncompiled(message.clone()));
        }
        self.lost.extend(names.into_iter().map(|name| (name, message.clone())));
        if !is_charged {
            self.note(Check::Compile, Slip::SpareCodeBroken, vec![compiler_says]);
        }
        self.is_whole = false;
        self.edit(&edit)
    }

    fn find_name(&mut self, function: Function, suite: &Suite) -> Result<()> {
        let program = Program::new(&self.text, &self.profile);
        if program.absence(function) != Some(Absence::Undefined) {
            return Ok(());
        }
        let Some(binding) = other_name(&program, function, suite)? else { return Ok(()) };
        let old = binding.name.text;
        let rename = |within: std::ops::Range<usize>| {
            let uses = program.outline.tokens[within]
                .iter()
                .filter(|token| token.text.rsplit('.').next() == Some(old));
            Edit::many(
                uses.map(|token| (token.end() - old.len()..token.end(), function.to_string()))
                    .collect(),
                0,
            )
        };
        // The rest of the file may use the right name already, or use either name for a variable.
        let end = program.outline.bytes(binding.declaration).end;
        let mut edit = Edit::insert(end, format!("{NEW_LINE}val {function} = {old};"), 0);
        let everywhere = rename(0..program.outline.tokens.len())
            .doing(Change::Rename { old: old.into(), new: function.to_string() });
        for renamed in [rename(binding.tokens.start..binding.tokens.start + 1), everywhere] {
            if Program::new(&renamed.apply(&self.text), &self.profile)
                .load_afresh(&[])?
                .error
                .is_none()
            {
                edit = renamed;
                break;
            }
        }
        let evidence =
            vec![Pointer::to_edit(self.source, &self.text, &edit, Effect::HasHandoutsName)];
        let slip = Slip::Name(old.to_owned());
        self.note(function, slip, evidence);
        self.edit(&edit)
    }

    /// Whether the function can now be tested, or is known not to be written.
    fn find_shape(&mut self, function: Function, suite: &Suite) -> Result<bool> {
        let program = Program::new(&self.text, &self.profile);
        if let Some(fit) = best_fit(&program, function, &program.name(function), suite)? {
            self.adopt(function, fit.shape);
            return Ok(true);
        }
        let is_stub = |binding: &&Binding| ignores_its_arguments(&program, binding);
        if program.outline.definition(function).filter(is_stub).is_none() {
            return Ok(false);
        }
        self.profile.removed.insert(function, Absence::Undefined);
        self.is_whole = false;
        Ok(true)
    }

    /// Calls a function in this shape from now on, and notes how that departs from the handout.
    pub fn adopt(&mut self, function: Function, shape: Shape) {
        if !shape.has_free_arguments(function) {
            self.note(function, Slip::Arguments(shape.arguments.clone()), Vec::new());
        }
        if shape.output == Output::ReturnsText {
            self.note(function, Slip::Output(crate::grade::findings::Output::Returns), Vec::new());
        }
        self.profile.shapes.insert(function, shape);
        self.loaded.replies.clear();
    }
}

/// Whether no compiler would accept the text, so that there is no point in asking another.
fn is_surely_broken(text: &str) -> bool {
    let outline = Outline::of(text);
    outline.declarations.iter().any(|declaration| !declaration.is_balanced)
        || outline.unclosed_comment().is_some()
        || typos::certain(&outline).is_some()
}

/// Loads a text in the gentlest way that works, and notes that way in `profile`.
fn load(text: &str, profile: &mut Profile, driver: Driver, calls: &[&Call]) -> Result<Loaded> {
    let loaded = Program::new(text, profile).load(driver, calls)?;
    let loading = match &loaded.error {
        _ if loaded.is_callable => return Ok(loaded),
        None => Loading::OnlyNeeded,
        // Only Poly/ML lets later code settle a type.
        Some(_)
            if profile.runner.interpreter.dialect == Dialect::Poly && !is_surely_broken(text) =>
        {
            Loading::Whole
        }
        Some(_) => return Ok(loaded),
    };
    let other = Profile { loading, ..profile.clone() };
    let again = Program::new(text, &other).load_afresh(calls)?;
    if !again.is_callable {
        return Ok(loaded);
    }
    *profile = other;
    Ok(again)
}

/// An edit that takes out what does not compile, the functions that go with it, and the other names.
/// One of the six leaves a placeholder, so that what calls it still compiles.
fn removal(program: &Program, culprit: usize, line: usize) -> (Edit, Vec<Function>, Vec<String>) {
    let outline = &program.outline;
    let inside =
        Vec::from_iter(outline.bindings.iter().filter(|binding| binding.declaration == culprit));
    let function_of = |binding: &Binding| {
        Function::named(binding.name.text)
            .filter(|&f| outline.definition(f).is_some_and(|last| last.name == binding.name))
    };
    let at_line = inside.iter().rfind(|binding| binding.name.line <= line).or(inside.first());
    if let Some(binding) = at_line.filter(|binding| !binding.in_pattern)
        && let Some(function) =
            function_of(binding).filter(|function| !program.profile.removed.contains_key(function))
    {
        let placeholder = program.shape(function).placeholder(function, binding.is_fun);
        return (
            Edit::new(outline.span(&binding.tokens), placeholder, 0),
            vec![function],
            Vec::new(),
        );
    }
    // Below the last function, all the rest goes at once.
    // One that is missing may be there under another name.
    let has_all = Function::ALL.iter().all(|&function| outline.definition(function).is_some());
    let is_below = has_all && Uses::of(outline).needed().last().is_none_or(|&last| last < culprit);
    let end = if is_below { outline.declarations.len() } else { culprit + 1 };
    let functions = inside.iter().filter_map(|binding| function_of(binding)).collect();
    let names = inside
        .iter()
        .filter(|binding| function_of(binding).is_none())
        .map(|binding| binding.name.text.to_owned());
    (compile::without(outline, culprit..end), functions, names.collect())
}
