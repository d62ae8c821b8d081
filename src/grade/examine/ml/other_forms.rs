//! Forms that a function's type does not give away, and that show only when it fails.

use anyhow::Result;

use super::compile;
use super::form::Draft;
use super::program::Program;
use super::shape::{Output, Part, Shape};
use crate::call::Function;
use crate::grade::examine::functions::Cases;
use crate::grade::findings::{Effect, Pointer, Slip};
use crate::grade::source::Change;
use crate::testing::trial::Trial;
use crate::testing::{Implementation, StandIns, Verdict};

/// A failing function may be right in a form that its type does not give away: hidden by a second
/// definition, or with the position and the direction exchanged. Adopts the first such form,
/// and says whether there was one.
pub fn try_other_forms(draft: &mut Draft, verdicts: &[Verdict], cases: &Cases) -> Result<bool> {
    let is_right = |program: &Program, function: Function| {
        let mut trial = Trial::new(cases.own().cases(function), StandIns::default(), []);
        trial.finish(program, false).map(|()| trial.is_right())
    };
    for function in
        Function::ALL.into_iter().filter(|&function| verdicts[function as usize].is_faulty())
    {
        let program = Program::new(&draft.text, &draft.profile);
        if program.absence(function).is_some() {
            continue;
        }
        if let [.., first, second] = program.outline.definitions(function.name())[..] {
            let line = draft.source.place(first.name.line).line;
            let edit = compile::without(&program.outline, [second.declaration])
                .doing(Change::DropCopy(function.to_string()));
            if is_right(&Program::new(&edit.apply(&draft.text), &draft.profile), function)? {
                let evidence = Pointer::to_edit(
                    draft.source,
                    &draft.text,
                    &edit,
                    Effect::EarlierOneCounts(line),
                );
                draft.note(function, Slip::DefinedTwice, vec![evidence]);
                return draft.edit(&edit).map(|()| true);
            }
        }
        if function == Function::Flanks && program.shape(function) == Shape::handout(function) {
            let exchanged = Shape {
                arguments: vec![vec![Part::Direction, Part::State, Part::Position]],
                output: Output::AsAsked,
            };
            let mut other = Program::new(&draft.text, &draft.profile);
            other.profile.shapes.insert(function, exchanged.clone());
            if is_right(&other, function)? {
                draft.adopt(function, exchanged);
                return Ok(true);
            }
        }
    }
    Ok(false)
}
