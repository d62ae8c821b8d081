//! Marks `correct.pl`: the right output, with dynamic scope kept only where it is needed.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::declarations::{self, Declarations};
use super::output::{self, compared};
use super::remarks::remarks;
use crate::grade::assignment::Check;
use crate::grade::examine::console::{Perl, missing_module};
use crate::grade::examine::findings::{Finding, Outcome, Remark};
use crate::grade::sandbox::{Confinement, End};
use crate::grade::source::Work;
use crate::testing::Status;
use crate::testing::credit::percent;
use crate::testing::evidence::{Evidence, listed};

pub fn examine_perl(work: &Work, perl: &Perl, confinement: &Confinement) -> Result<Outcome> {
    let run = |text: &str, options: &[&str]| -> Result<(String, End)> {
        let sandbox = confinement.sandbox()?;
        sandbox.write("correct.pl", text)?;
        for file in work.others.iter().filter(|file| file.name != "correct.pl") {
            sandbox.write(&file.name, &file.text)?;
        }
        sandbox.run(&perl.for_script(text).with(options).with(["correct.pl"]))
    };
    let (text, mut remarks) = (&work.main.text, remarks(&work.main, true));
    let (_, compiled) = run(text, &["-c"])?;
    if let Some(module) = missing_module(&compiled.errors()) {
        return Ok(module.needs_person());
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
        return Ok(output::only_prints(&work.main.name));
    }

    let mut findings = compared(Check::Correct, Check::Local, &printed, &end);
    if findings.checks[0].share > 0.0 {
        let prints_the_same = |edited: &str| Ok(run(edited, &[])?.0 == printed);
        let declarations = declarations::examine(text, prints_the_same)?;
        remarks.extend(declarations.remark());
        charge_declarations(&mut findings.checks[0], &declarations);
        // What a misprint costs is a part of what is left.
        for (_, loss) in findings.shared_slips.iter_mut().flat_map(|slip| &mut slip.losses) {
            *loss *= declarations.factor();
        }
        findings.cause = findings.first_fault();
    }

    static LENIENCY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^([^#\n]*?)no +strict *(?:;|[^;\n]*vars[^;\n]*;)")
            .expect("a fixed pattern")
    });
    let (_, strict) = run(&LENIENCY.replace_all(text, "$1"), &["-c", "-Mstrict"])?;
    if !strict.is_success() {
        remarks.push(Remark::new(
            None,
            "would not compile under `use strict`, which the handout does not ask for",
        ));
        findings.if_strict_is_required =
            Some(halved_for_strict(findings.checks[0].clone(), &strict));
    }
    (findings.remarks, findings.interpreter) = (remarks, Some(perl.version.clone()));
    Ok(Outcome::found(findings))
}

fn charge_declarations(finding: &mut Finding, declarations: &Declarations) {
    if declarations.needless.is_empty() {
        return;
    }
    let names = listed(declarations.needless.iter().take(10).map(|name| format!("`{name}`")));
    let reason = format!(
        "Half the marks are for the declarations, and {} of the variables that could use `my` do. So it keeps {} of what its output earns.",
        percent(declarations.rate()),
        percent(declarations.factor())
    );
    add_fault(
        finding,
        &format!("does not declare {names} with `my`, though it could"),
        &reason,
        declarations.factor(),
    );
    finding.line = declarations.first_line;
}

fn halved_for_strict(mut finding: Finding, strict: &End) -> Finding {
    add_fault(
        &mut finding,
        "does not compile under `use strict`",
        "The rubric requires `strict`, so the mark is halved.",
        0.5,
    );
    finding.evidence.insert(0, Evidence::code("Perl says", &strict.errors()));
    finding
}

/// Adds one more fault, which multiplies the share by `factor`.
fn add_fault(finding: &mut Finding, says: &str, reason: &str, factor: f64) {
    finding.summary = match finding.status {
        Status::Passed => says.to_owned(),
        _ => format!("{}, and {says}", finding.summary),
    };
    finding.reason = Some(
        finding.reason.take().map_or(reason.to_owned(), |earlier| format!("{earlier} {reason}")),
    );
    finding.status = Status::Failed;
    finding.share *= factor;
}
