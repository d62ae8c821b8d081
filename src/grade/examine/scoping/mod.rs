//! Marks the Perl handout's credit-card programs by what they print.

mod output;
mod remarks;

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::grade::assignment::Check;
use crate::grade::assignment::Task;
use crate::grade::examine::console::Perl;
use crate::grade::examine::findings::{Finding, Findings, Remark};
use crate::grade::intake::Work;
use crate::grade::sandbox::{Confinement, Program};
use crate::testing::Status;
use crate::testing::evidence::Evidence;
use output::{compared, nearest};
use remarks::remarks;

/// Old habits that newer compilers refuse by default are for the marker to frown on.
const OLD_C: [&str; 5] = [
    "-std=gnu11",
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
];

fn findings(check: Finding, remarks: Vec<Remark>, interpreter: String) -> Findings {
    let cause = (check.status == Status::Failed).then(|| check.subject);
    Findings {
        checks: vec![check],
        cause,
        remarks,
        interpreter: Some(interpreter),
        computer_version: None,
    }
}

pub fn examine_c(
    Work { task, main, others }: &Work,
    confinement: &Confinement,
) -> Result<Findings> {
    let is_c = main.name.to_lowercase().trim_end_matches(".txt").ends_with(".c");
    let (name, extension, options) =
        if is_c { ("cc", "c", &OLD_C[..]) } else { ("c++", "cpp", &[][..]) };
    let known = crate::grade::intake::recognise::task_by_name(&main.name);
    let file = &format!("{}.{extension}", known.map_or("program".to_owned(), Task::name));
    let compiler = Program::find(name).with_context(|| {
        format!("`{name}` is not on the PATH: install a C and C++ compiler, such as Debian's g++")
    })?;
    let compiler =
        Program { forks: true, patient: true, ..compiler.with(["-w"].iter().chain(options)) };
    let sandbox = confinement.sandbox()?;
    sandbox.write(file, &main.text)?;
    for header in others.iter().filter(|header| header.name != *file) {
        sandbox.write(&header.name, &header.text)?;
    }
    let (version, _) = sandbox.run(&compiler.with(["--version"]))?;
    let (version, mut remarks) =
        (version.lines().next().unwrap_or(name).to_owned(), remarks(main, false));
    let compile = compiler.with([file, "-o", "program", "-lm"]);

    let built = sandbox.run(&compile)?.1;
    if !built.is_success() {
        let trial = confinement.sandbox()?;
        trial.write(file, "#include <stdio.h>\nint main(void) { return 0; }\n")?;
        let end = trial.run(&compile)?.1;
        ensure!(end.is_success(), "`{name}` cannot compile even an empty program: it {end}");
        let failed = Finding::new(task.checks()[0], Status::Failed, "does not compile");
        return Ok(findings(
            failed.showing(vec![Evidence::code("The compiler says", &built.errors())]),
            remarks,
            version,
        ));
    }
    let (printed, end) =
        sandbox.run(&Program { path: sandbox.path("program"), own: true, ..Program::default() })?;
    let mut wanted = task.checks()[0];
    if known.is_none() {
        wanted = nearest(&printed, wanted).0;
        remarks.push(Remark::new(
            None,
            format!(
                "its name does not say which program it is, so it is taken for `{wanted}`, whose \
                 output is nearest"
            ),
        ));
    }
    let check = compared(wanted, wanted, &printed, &end);
    // A `void main` ends with any status, so this is not taken for a fault.
    if check.status == Status::Passed && !end.is_success() {
        remarks.push(Remark::new(
            None,
            "prints all that it should, but then crashes or ends with an error status",
        ));
    }
    Ok(findings(check, remarks, version))
}

pub fn examine_perl(
    Work { main, others, .. }: &Work,
    perl: &Perl,
    confinement: &Confinement,
) -> Result<Findings> {
    static LENIENCY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^([^#\n]*?)no +strict *(?:;|[^;\n]*vars[^;\n]*;)")
            .expect("a fixed pattern")
    });
    let sandbox = confinement.sandbox()?;
    sandbox.write("correct.pl", &main.text)?;
    sandbox.write("strict/correct.pl", LENIENCY.replace_all(&main.text, "$1").as_bytes())?;
    others
        .iter()
        .filter(|file| !file.name.ends_with("correct.pl"))
        .try_for_each(|file| sandbox.write(&file.name, &file.text))?;
    let compile = |options: &[&str]| {
        anyhow::Ok(sandbox.run(&perl.program.with(["-I.", "-c"].iter().chain(options)))?.1)
    };
    let plain = compile(&["correct.pl"])?;
    if !plain.is_success() {
        let failed = Finding::new(Check::Correct, Status::Failed, "does not compile")
            .showing(vec![Evidence::code("Perl says", &plain.errors())]);
        return Ok(findings(failed, remarks(main, true), perl.version.clone()));
    }
    let strict = compile(&["-Mstrict", "strict/correct.pl"])?;
    let (printed, end) = sandbox.run(&perl.program.with(["-I.", "correct.pl"]))?;
    let mut check = compared(Check::Correct, Check::Local, &printed, &end);
    if !strict.is_success() {
        let output = if check.status == Status::Passed {
            String::new()
        } else {
            format!(", and {}", check.summary)
        };
        check
            .evidence
            .insert(0, Evidence::code("Perl says", &strict.errors().replace("strict/", "")));
        check = Finding {
            status: Status::Failed,
            share: check.share / 2.0,
            summary: format!("does not compile under `use strict`{output}"),
            ..check
        };
    }
    Ok(findings(check, remarks(main, true), perl.version.clone()))
}
