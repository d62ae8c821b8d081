//! Marks the Perl handout's credit-card programs by what they print.

use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use similar::{ChangeTag, TextDiff};

use super::confine::{Confinement, End, Program};
use super::console::Perl;
use super::findings::{Check, Evidence, Findings, Remark, Status};
use super::upload::{Task, Upload, Work};

/// Each program, the snapshot of what it prints, and what sets that apart.
const KNOWN: [(&str, &str, &str); 3] = [
    (
        "global",
        include_str!("../../snapshots/credit_global.snap"),
        "Carol has inherited Bob's limit",
    ),
    (
        "my",
        include_str!("../../snapshots/credit_my.snap"),
        "Bob's payment never sees his higher limit",
    ),
    (
        "local",
        include_str!("../../snapshots/credit_local.snap"),
        "the higher limit lasts just for Bob's visit",
    ),
];

/// A snapshot without insta's header.
fn body(snapshot: &str) -> &str {
    snapshot.split_once("\n---\n").map_or(snapshot, |(_, body)| body)
}

fn squeezed(text: &str) -> String {
    text.replace(char::is_whitespace, "")
}

fn findings(check: Check, remarks: Vec<Remark>, interpreter: String) -> Findings {
    let cause = (check.status == Status::Failed).then(|| check.name.clone());
    Findings {
        checks: vec![check],
        cause,
        remarks,
        interpreter: Some(interpreter),
        computer_version: None,
    }
}

fn errors(end: &End) -> String {
    match end {
        End::Exited { errors, .. } => errors.clone(),
        stopped => format!("it {stopped}"),
    }
}

pub fn examine_c(Work { task, main, .. }: &Work, confinement: &Confinement) -> Result<Findings> {
    let is_c = main.name.to_lowercase().trim_end_matches(".txt").ends_with(".c");
    // Old habits that newer compilers refuse by default are for the marker to frown on.
    let (name, file, options): (_, _, &[&str]) = match is_c {
        true => (
            "cc",
            "program.c",
            &[
                "-std=gnu11",
                "-fcommon",
                "-Wno-implicit-function-declaration",
                "-Wno-implicit-int",
                "-Wno-int-conversion",
            ],
        ),
        false => ("c++", "program.cpp", &[]),
    };
    let compiler = Program::find(name).with_context(|| {
        format!("`{name}` is not on the PATH: install a C and C++ compiler, such as Debian's g++")
    })?;
    let compiler =
        Program { forks: true, patient: true, ..compiler.with(["-w"].iter().chain(options)) };
    let sandbox = confinement.sandbox()?;
    sandbox.write(file, &main.text)?;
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
        let failed = Check::new(task.name(), Status::Failed, "does not compile");
        return Ok(findings(
            failed.showing(vec![Evidence::code("The compiler says", &errors(&built))]),
            remarks,
            version,
        ));
    }
    let (printed, end) =
        sandbox.run(&Program { path: sandbox.path("program"), own: true, ..Program::default() })?;
    let mut wanted = task.name();
    if Task::by_name(&main.name).is_none() {
        let nearest = KNOWN
            .iter()
            .map(|(name, snapshot, _)| (likeness(body(snapshot), &printed), *name))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        wanted = nearest.map_or(wanted, |(_, name)| name);
        remarks.push(Remark::new(
            None,
            format!(
                "its name does not say which program it is, so it is taken for `{wanted}`, whose \
                 output is nearest"
            ),
        ));
    }
    Ok(findings(compared(wanted, wanted, &printed, &end), remarks, version))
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
    let strict = sandbox.run(&perl.program.with(["-I.", "-Mstrict", "-c", "strict/correct.pl"]))?.1;
    let (printed, end) = sandbox.run(&perl.program.with(["-I.", "correct.pl"]))?;
    let mut check = compared("correct", "local", &printed, &end);
    if !strict.is_success() {
        let output = if check.status == Status::Passed {
            String::new()
        } else {
            format!(", and {}", check.summary)
        };
        check
            .evidence
            .insert(0, Evidence::code("Perl says", &errors(&strict).replace("strict/", "")));
        check = Check {
            status: Status::Failed,
            share: check.share / 2.0,
            summary: format!("does not compile under `use strict`{output}"),
            ..check
        };
    }
    Ok(findings(check, remarks(main, true), perl.version.clone()))
}

/// The share of lines that two outputs have in common. Only the start of a long one is looked at.
fn likeness(expected: &str, printed: &str) -> f64 {
    TextDiff::from_lines(expected, start(printed)).ratio().into()
}

fn start(printed: &str) -> &str {
    &printed[..printed.split_inclusive('\n').take(200).map(str::len).sum()]
}

fn compared(name: &str, wanted: &str, printed: &str, end: &End) -> Check {
    let expected = KNOWN
        .iter()
        .find(|(name, ..)| *name == wanted)
        .map_or("", |(_, snapshot, _)| body(snapshot));
    let stopped = matches!(end, End::Stopped(_));
    if printed == expected && !stopped {
        return Check::new(name, Status::Passed, format!("prints just what `{wanted}` does"));
    }
    let known = KNOWN.iter().find(|(_, snapshot, _)| squeezed(body(snapshot)) == squeezed(printed));
    let (share, summary, mistake) = match known {
        _ if stopped => (0.0, end.to_string(), None),
        Some((same, ..)) if *same == wanted => {
            (0.8, format!("prints what `{wanted}` does but for white space"), None)
        }
        Some((other, _, sign)) => (
            0.0,
            format!("does not print what `{wanted}` does"),
            Some(format!("prints what `{other}` prints: {sign}")),
        ),
        None => (
            likeness(expected, printed) / 2.0,
            format!("does not print what `{wanted}` does"),
            None,
        ),
    };
    let died = (!end.is_success() && !stopped && !errors(end).is_empty())
        .then(|| Evidence::code("It dies with", &errors(end)));
    let evidence = [Evidence::code(
        "Expected (-) and yours (+), with \u{b7} for a space, \u{2192} for a tab and \u{b6} for a \
         line's end",
        &differences(expected, printed),
    )];
    Check {
        share,
        mistake,
        ..Check::new(name, Status::Failed, summary)
            .showing(evidence.into_iter().chain(died).collect())
    }
}

fn differences(expected: &str, printed: &str) -> String {
    let diff = TextDiff::from_lines(expected, start(printed));
    let line = |change: similar::Change<&str>| {
        let visible = change
            .value()
            .replace(' ', "\u{b7}")
            .replace('\t', "\u{2192}")
            .replace('\r', "\\r")
            .replace('\n', "\u{b6}");
        format!(
            "{} {:>3} {visible}\n",
            change.tag(),
            change.old_index().or(change.new_index()).unwrap_or(0) + 1
        )
    };
    diff.iter_all_changes().filter(|change| change.tag() != ChangeTag::Equal).map(line).collect()
}

/// Output cannot show whether the logic was kept, so the plainest signs that it was not are noted.
fn remarks(file: &Upload, is_perl: bool) -> Vec<Remark> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"(?s)/\*.*?\*/|//[^\n]*",
            r"(?m)(?:^|[ \t;])#[^#\n][^\n]*",
            r"([A-Za-z_][A-Za-z0-9_]*)[ \t]*\([^;(){}]*\)[ \t\n]*\{",
            r"(?-u:\b)sub(?-u:\b)",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [c_comment, perl_comment, function, sub] = &*PATTERNS;
    let code = if is_perl { perl_comment } else { c_comment }
        .replace_all(&file.text, |found: &regex::Captures| {
            "\n".repeat(found[0].matches('\n').count())
        });
    let is_own = |name: &str| !matches!(name, "main" | "if" | "for" | "while" | "switch");
    let has_subroutines = if is_perl {
        sub.is_match(&code)
    } else {
        function.captures_iter(&code).any(|found| is_own(&found[1]))
    };
    let spelt_out = code.lines().position(|line| {
        line.contains("limit is [HKD 4000]") || line.contains("limit is [HKD 1000]")
    });
    let remarks = [
        (!has_subroutines).then(|| {
            Remark::new(None, "has no subroutines, though the handout forbids changing the logic")
        }),
        spelt_out.map(|index| {
            Remark::new(index + 1, "merely prints an amount that the program should work out")
        }),
    ];
    remarks.into_iter().flatten().collect()
}
