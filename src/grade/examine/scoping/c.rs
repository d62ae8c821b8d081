//! Marks one of the three programs in C or C++.

use anyhow::Result;

use super::output::{self, compared, nearest};
use super::remarks::remarks;
use crate::grade::assignment::Task;
use crate::grade::findings::{Note, Obstacle, Outcome, Remark};
use crate::grade::sandbox::{Confinement, End, Program};
use crate::grade::source::{Language, Work};

/// Old habits that newer compilers refuse by default are for the marker to frown on.
const OLD_C: [&str; 5] = [
    "-std=gnu11",
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
];
/// What one compiler supplies unasked, another may not.
const C_HEADERS: &str = "stdio.h stdlib.h string.h stdbool.h ctype.h math.h";
const CPP_HEADERS: &str = "iostream string cstring cstdio cstdlib iomanip sstream vector algorithm";

/// The standard headers that a program is given if it does not compile without them.
pub fn usual_headers(is_c: bool) -> impl Iterator<Item = &'static str> {
    C_HEADERS.split(' ').chain(CPP_HEADERS.split(' ').filter(move |_| !is_c))
}

/// How a program went: the compiler's complaint, or what it printed and how it ended.
type Attempt = Result<(String, End), String>;

struct Compiler<'a> {
    program: Program,
    /// The name of the source file in the sandbox.
    file: String,
    work: &'a Work,
    confinement: &'a Confinement,
}

impl Compiler<'_> {
    fn attempt(&self, text: &str, headers: &[&str]) -> Result<Attempt> {
        let sandbox = self.confinement.sandbox()?;
        sandbox.write_each(self.work.with_main(&self.file, text))?;
        let included = headers.iter().flat_map(|header| ["-include", header]);
        let (_, built) = sandbox
            .run_tool(&self.program.with(included).with([&self.file, "-o", "program", "-lm"]))?;
        if !built.is_success() {
            return Ok(Err(built.errors()));
        }
        sandbox
            .run(&Program { path: sandbox.path("program"), own: true, ..Program::default() })
            .map(Ok)
    }
}

pub fn examine_c(work: &Work, confinement: &Confinement) -> Result<Outcome> {
    let is_c = work.main.language() == Language::C;
    let (name, extension, options) =
        if is_c { ("cc", "c", &OLD_C[..]) } else { ("c++", "cpp", &[][..]) };
    let named = Task::by_name(&work.main.name);
    let program = Program::require(name)?;
    let compiler = Compiler {
        program: Program {
            forks: true,
            patient: true,
            ..program.with(["-w"].iter().chain(options))
        },
        file: format!("{}.{extension}", named.map_or("program", Task::name)),
        work,
        confinement,
    };
    let (version, _) = confinement.sandbox()?.run(&compiler.program.with(["--version"]))?;
    let version = version.lines().next().unwrap_or(name).to_owned();
    let (mut wanted, mut remarks) = (work.task.checks()[0], remarks(&work.main));

    let mut headers = Vec::new();
    let (printed, end) = match compiler.attempt(&work.main.text, &headers)? {
        Ok(run) => run,
        Err(complaint) => {
            headers.extend(usual_headers(is_c));
            let Ok(run) = compiler.attempt(&work.main.text, &headers)? else {
                return Ok(Outcome::found(output::uncompiled(
                    wanted, &complaint, remarks, version,
                )));
            };
            remarks.push(Remark::on_file(Note::HeaderSupplied));
            run
        }
    };
    if named.is_none() {
        wanted = nearest(&printed, wanted).check;
        remarks.push(Remark::on_file(Note::TakenFor(wanted)));
    }
    if let Some(probe) = output::with_computed_amount_changed(&work.main.text)
        && compiler
            .attempt(&probe, &headers)?
            .is_ok_and(|(changed, _)| output::lost_computed_amount(&printed, &changed))
    {
        return Ok(Outcome::NeedsPerson(Obstacle::OnlyPrints));
    }
    let (printout, misprint) = compared(wanted, &printed, &end);
    // A `void main` ends with any status, so this is not taken for a fault.
    if printout.broken().is_empty() && !end.is_success() {
        remarks.push(Remark::on_file(Note::EndsBadly));
    }
    let mut findings = output::findings(wanted, printout, misprint);
    (findings.remarks, findings.interpreter) = (remarks, Some(version));
    Ok(Outcome::found(findings))
}
