//! Mends the functions that answer wrongly, in a language whose driver can try many texts.

use anyhow::Result;

use super::program::{Student, read_reply, request};
use crate::call::Function;
use crate::grade::examine::functions::Cases;
use crate::grade::examine::mend::{
    Budget, Edit, LONGEST_TEXT, Lab, NEW_LINE, logic, search, typos,
};
use crate::testing::cases::{Case, size};
use crate::testing::trial::Trial;
use crate::testing::{Implementation, StandIns};

const BUDGET: Budget = Budget { candidates: 1500, proofs: 4, first_batch: 60 };

/// Do these functions get every case right, under both seeds?
pub fn is_right(
    student: &Student,
    functions: &[Function],
    stand_ins: &StandIns,
    cases: &Cases,
) -> Result<bool> {
    for suite in [cases.own(), cases.second()] {
        let all = Vec::from_iter(functions.iter().flat_map(|&function| suite.cases(function)));
        let replies = student.ask(&Vec::from_iter(all.iter().map(|case| &case.call)), stand_ins)?;
        if !replies.iter().eq(all.iter().map(|case| &case.expected)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The likeliest edit that makes the trial's function right, and leaves the `passing` ones so.
pub fn find(
    student: &Student,
    function: Function,
    trial: &Trial,
    passing: &[Function],
    cases: &Cases,
) -> Result<Option<Edit>> {
    let (language, outline) = (student.workshop.language, student.workshop.outline(&student.text));
    if student.text.len() > LONGEST_TEXT {
        return Ok(None);
    }
    let (all, six) = (outline.all_tokens(), Function::ALL.map(|other| language.name(other)));
    let mut edits = Vec::new();
    for definition in outline.reached_from(language.name(function), &six) {
        if definition.tokens.len() <= logic::MOST_TOKENS {
            let tokens = outline.for_mending(&definition.tokens);
            edits.extend(logic::edits(tokens, |at| at > 1));
            edits.extend(typos::spellings(tokens, &all));
        }
    }
    edits.retain(|edit| edit.changes.iter().all(|(_, new)| !new.contains(NEW_LINE)));
    let functions = [&[function], passing].concat();
    search(
        edits,
        BUDGET.for_text(&student.text),
        &mut LogicLab { student, trial, functions, cases },
    )
}

struct LogicLab<'l, 'a> {
    student: &'l Student<'a>,
    trial: &'l Trial<'l>,
    /// The function to mend, then those that must stay right.
    functions: Vec<Function>,
    cases: &'l Cases,
}

impl LogicLab<'_, '_> {
    /// The smallest failing case, and about `count` from all over the trial.
    fn sample(&self, count: usize) -> Vec<&Case> {
        let wrong = Vec::from_iter(self.trial.wrong().map(|(case, _)| case));
        let smallest = wrong.iter().copied().min_by_key(|case| size(&case.call));
        let spread = |length: usize| (2 * length / count).max(1);
        let some_wrong = wrong.iter().copied().step_by(spread(wrong.len()));
        smallest
            .into_iter()
            .chain(some_wrong)
            .chain(self.trial.cases.iter().step_by(spread(self.trial.cases.len())))
            .collect()
    }

    fn survivors<'e>(&self, edits: &[&'e Edit], sample: &[&Case]) -> Result<Vec<&'e Edit>> {
        let Some(program) = self.student.program(&self.trial.stand_ins)? else {
            return Ok(Vec::new());
        };
        let calls = String::from_iter(sample.iter().map(|case| request(&case.call)));
        let (mut left, mut survivors) = (edits, Vec::new());
        while !left.is_empty() {
            let batch = &left[..left.len().min(1 + 2000 / sample.len())];
            let order = |edit: &&Edit| {
                let text = self
                    .student
                    .with_text(edit.apply(&self.student.text))
                    .text_with(&self.trial.stand_ins);
                format!(
                    "source {}\n{calls}",
                    String::from_iter(text.bytes().map(|byte| format!("{byte:02x}")))
                )
            };
            let (lines, _) = program.run(&String::from_iter(batch.iter().map(order)))?;
            let answered = lines.chunks_exact(sample.len()).take(batch.len());
            // An edit that brought the driver down is passed over.
            let done = batch.len().min(answered.len() + 1);
            let passes = |lines: &[String]| {
                lines.iter().zip(sample).all(|(line, case)| read_reply(line) == case.expected)
            };
            survivors.extend(
                batch
                    .iter()
                    .zip(answered)
                    .filter(|(_, lines)| passes(lines))
                    .map(|(edit, _)| *edit),
            );
            left = &left[done..];
        }
        Ok(survivors)
    }
}

impl Lab for LogicLab<'_, '_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
        let first = self.survivors(edits, &self.sample(6))?;
        self.survivors(&first, &self.sample(200))
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        let edited = self.student.with_text(edit.apply(&self.student.text));
        is_right(&edited, &self.functions, &self.trial.stand_ins, self.cases)
    }
}
