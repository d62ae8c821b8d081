//! The credit-card programs: our own, and as students hand them in.

use std::process::Command;

use crate::support::run::finish;
use crate::support::snapshot::snapshot;
use crate::support::solutions::{SCOPING, scoping_source};
use crate::support::work::{Desk, edited};

fn printed(command: &mut Command) -> String {
    let run = finish(command, "");
    assert_eq!((run.exit, run.stderr.as_str()), (0, ""));
    run.stdout
}

#[test]
fn each_c_program_prints_what_its_perl_twin_does() {
    let desk = Desk::new();
    let perl = |name: &str| printed(Command::new("perl").arg(format!("{SCOPING}/{name}.pl")));
    for name in ["global", "my", "local"] {
        snapshot(&format!("credit_{name}"), &perl(name));
        // insta forgives white space at the ends, and the grader does not.
        let kept = std::fs::read_to_string(format!("{SCOPING}/../../snapshots/credit_{name}.snap"))
            .unwrap();
        assert_eq!(kept.split_once("\n---\n").unwrap().1, perl(name));
        printed(
            Command::new("cc")
                .args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o"])
                .arg(desk.path(name))
                .arg(format!("{SCOPING}/{name}.c")),
        );
        assert_eq!(printed(&mut Command::new(desk.path(name))), perl(name));
    }
    assert_eq!(perl("correct"), perl("local"));
}

#[test]
fn the_perl_programs_differ_only_in_their_declarations() {
    let logic = |name: &str| {
        let lines = scoping_source(name)
            .lines()
            .filter(|line| !line.starts_with('#') && *line != "use strict;")
            .collect::<Vec<_>>()
            .join("\n");
        ["my ", "local ", "our "].iter().fold(lines, |text, word| {
            text.replace(&format!("\n{word}"), "\n").replace(&format!("  {word}"), "  ")
        })
    };
    assert_eq!(
        ["my.pl", "local.pl", "correct.pl"].map(logic),
        [(); 3].map(|()| logic("global.pl"))
    );
}

#[test]
fn correct_pl_is_marked_on_its_output_and_its_declarations_and_strict_is_a_switch() {
    let desk = Desk::new();
    let score = |text: &str, rubric: &str| {
        desk.put("correct.pl", text).put("rubric.toml", rubric);
        desk.results("grade correct.pl --rubric rubric.toml")[0]["score"].as_f64()
    };
    let lenient =
        edited(&scoping_source("correct.pl"), &[("use strict;", ""), ("our $limit", "$limit")]);
    assert_eq!(
        [score(&lenient, ""), score(&lenient, "require_strict = true")],
        [Some(20.0), Some(10.0)]
    );
    let dynamic = "our ($limit, $name, $id, $balance, $repay, $pay, $remaining);".to_owned()
        + &scoping_source("local.pl");
    assert_eq!(score(&dynamic, ""), Some(10.0));
    let one_too_many =
        score(&edited(&lenient, &[("my $remaining", "local $remaining")]), "").unwrap();
    assert!(10.0 < one_too_many && one_too_many < 20.0);
    let output = printed(Command::new("perl").arg(format!("{SCOPING}/local.pl")));
    assert_eq!(score(&format!("print <<'END';\n{output}END\n"), ""), None);
}
