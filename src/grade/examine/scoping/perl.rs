//! Marks `correct.pl`: the right output, with dynamic scope kept only where it is needed.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::declarations;
use super::output::{self, compared};
use super::remarks::remarks;
use crate::grade::assignment::Check;
use crate::grade::examine::reversi::{Perl, missing_module};
use crate::grade::findings::{Breach, Finding, Note, Obstacle, Outcome, Printout, Remark, Seen};
use crate::grade::sandbox::{Confinement, End};
use crate::grade::source::Work;

pub fn examine_perl(work: &Work, perl: &Perl, confinement: &Confinement) -> Result<Outcome> {
    let run = |text: &str, options: &[&str]| -> Result<(String, End)> {
        let sandbox = confinement.sandbox()?;
        sandbox.write_each(work.with_main("correct.pl", text))?;
        sandbox.run(&perl.for_script(text).with(options).with(["correct.pl"]))
    };
    let (text, mut remarks) = (&work.main.text, remarks(&work.main));
    let (_, compiled) = run(text, &["-c"])?;
    if let Some(module) = missing_module(&compiled.errors()) {
        return Ok(Outcome::NeedsPerson(Obstacle::ModuleMissing(module)));
    }
    if !compiled.is_success() {
        return Ok(Outcome::found(output::uncompiled(
            Check::Correct,
            &compiled.errors(),
            remarks,
            perl.version.clone(),
        )));
    }
    let (printed, end) = run(text, &[])?;
    if let Some(probe) = output::with_computed_amount_changed(text)
        && output::lost_computed_amount(&printed, &run(&probe, &[])?.0)
    {
        return Ok(Outcome::NeedsPerson(Obstacle::OnlyPrints));
    }

    let ((mut printout, misprint), mut line) = (compared(Check::Local, &printed, &end), None);
    if !printout.broken().iter().any(Breach::takes_all) {
        let prints_the_same = |edited: &str| Ok(run(edited, &[])?.0 == printed);
        let declarations = declarations::examine(text, prints_the_same)?;
        remarks.extend(declarations.remark(text));
        printout.needless = declarations.needless();
        line = declarations.first_line.filter(|_| printout.needless.is_some());
    }
    let mut findings = output::findings(Check::Correct, printout.clone(), misprint);
    findings.checks[0].line = line;

    static LENIENCY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^([^#\n]*?)no +strict *(?:;|[^;\n]*vars[^;\n]*;)")
            .expect("a fixed pattern")
    });
    let (_, strict) = run(&LENIENCY.replace_all(text, "$1"), &["-c", "-Mstrict"])?;
    if !strict.is_success() {
        remarks.push(Remark::on_file(Note::NotStrict));
        let seen =
            Seen::Printed(Box::new(Printout { strict_error: Some(strict.errors()), ..printout }));
        findings.if_strict_is_required =
            Some(Finding { line, ..Finding::new(Check::Correct, seen) });
    }
    (findings.remarks, findings.interpreter) = (remarks, Some(perl.version.clone()));
    Ok(Outcome::found(findings))
}
