//! Finds out how to call a function whose name or type is not the handout's.

use anyhow::Result;

use super::outline::Binding;
use super::program::Program;
use super::shape::Shape;
use super::uses::names_in;
use crate::call::Function;
use crate::grade::examine::mend::typos::is_near;
use crate::grade::findings::Finding;
use crate::testing::cases::{Case, Suite};
use crate::testing::{Implementation, StandIns};

/// How many cases tell the shapes of one function apart.
const PROBES: usize = 60;

pub struct Fit {
    pub shape: Shape,
    /// The part of the cases tried that it got right.
    pub rate: f64,
}

/// The shape in which the student's function `name` does best as `function`, if its type fits any.
pub fn best_fit(
    program: &Program,
    function: Function,
    name: &str,
    suite: &Suite,
) -> Result<Option<Fit>> {
    let shapes = Shape::all(function);
    let mut plan = program.plan(&StandIns::default());
    let binds = Vec::from_iter(
        shapes.iter().map(|shape| plan.rebind(function, &program.binder(function, name, shape))),
    );
    let transcript = program.profile.runner.run(&plan, &StandIns::default())?;
    let mut fitting = Vec::from_iter(
        shapes
            .into_iter()
            .zip(binds)
            .filter(|(_, bind)| transcript.succeeded(*bind))
            .map(|(shape, _)| shape),
    );
    fitting.dedup();

    let all = suite.cases(function);
    let cases: Vec<&Case> = all.iter().step_by(all.len().div_ceil(PROBES)).collect();
    let mut best: Option<Fit> = None;
    // Each has a process of its own, since the wrong order of arguments may well loop.
    for shape in fitting.into_iter().take(8) {
        let mut plan = program.plan(&StandIns::default());
        let first = plan.rebind(function, &program.binder(function, name, &shape)) + 1;
        for case in &cases {
            plan.call(&case.call, false);
        }
        let replies =
            program.profile.runner.run(&plan, &StandIns::default())?.replies(first, cases.len());
        let right =
            cases.iter().zip(&replies).filter(|(case, reply)| case.expected == **reply).count();
        let rate = right as f64 / cases.len() as f64;
        if best.as_ref().is_none_or(|best| rate > best.rate) {
            best = Some(Fit { shape, rate });
        }
        if right == cases.len() {
            break;
        }
    }
    Ok(best)
}

/// The student's function that is the missing `function` under another name. A name that is near
/// needs only the right type. Any other must also answer rightly.
pub fn other_name<'p, 'a>(
    program: &'p Program<'a>,
    function: Function,
    suite: &Suite,
) -> Result<Option<&'p Binding<'a>>> {
    let is_like = |binding: &Binding| {
        let name = binding.name.text.to_lowercase().replace('_', "");
        is_near(&name, function.name()) || name.contains(function.name())
    };
    let is_candidate = |binding: &&Binding| {
        !binding.scope.hidden
            && Function::named(binding.name.text).is_none()
            && (binding.is_fun || is_like(binding))
    };
    let mut candidates = Vec::from_iter(program.outline.bindings.iter().rev().filter(is_candidate));
    candidates.sort_by_key(|binding| !is_like(binding));
    let mut best: Option<(f64, &Binding)> = None;
    for binding in candidates.into_iter().take(12) {
        let name = format!("{}{}", binding.scope.path, binding.name.text);
        match best_fit(&program.with_access_to(binding), function, &name, suite)? {
            Some(fit) if fit.rate == 1.0 => return Ok(Some(binding)),
            Some(fit) if is_like(binding) && best.is_none_or(|(rate, _)| fit.rate > rate) => {
                best = Some((fit.rate, binding))
            }
            _ => {}
        }
    }
    Ok(best.map(|(_, binding)| binding))
}

/// Whether a function earned nothing because it is not written yet.
pub fn is_stub(program: &Program, function: Function, finding: &Finding) -> bool {
    let definition =
        program.outline.definition(function).filter(|_| program.absence(function).is_none());
    finding.share() == 0.0
        && definition.is_some_and(|binding| ignores_its_arguments(program, binding))
}

/// Whether a function makes no use of its arguments, as a stub does not.
pub fn ignores_its_arguments(program: &Program, binding: &Binding) -> bool {
    let outline = &program.outline;
    let Some(body) = outline.arguments(binding).last().map(|last| last.end) else { return false };
    let parameters = Vec::from_iter(names_in(&outline.tokens[binding.tokens.start + 1..body]));
    !names_in(&outline.tokens[body..binding.tokens.end])
        .any(|name| parameters.contains(&name) || name == binding.name.text)
}
