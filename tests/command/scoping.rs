//! The credit-card programs: our own, and as students hand them in.

use std::process::Command;

use crate::run::finish;
use crate::snapshot::snapshot;
use crate::work::{Desk, PERL, edited, verdict, zipped};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scoping");

pub fn source(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

fn printed(command: &mut Command) -> String {
    let run = finish(command, "");
    assert_eq!((run.exit, run.stderr.as_str()), (0, ""));
    run.stdout
}

#[test]
fn each_c_program_prints_what_its_perl_twin_does() {
    let desk = Desk::new();
    let perl = |name: &str| printed(Command::new("perl").arg(format!("{FOLDER}/{name}.pl")));
    for name in ["global", "my", "local"] {
        snapshot(&format!("credit_{name}"), &perl(name));
        // insta forgives white space at the ends, and the grader does not.
        let kept = std::fs::read_to_string(format!("{FOLDER}/../../snapshots/credit_{name}.snap"))
            .unwrap();
        assert_eq!(kept.split_once("\n---\n").unwrap().1, perl(name));
        printed(
            Command::new("cc")
                .args(["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o"])
                .arg(desk.path(name))
                .arg(format!("{FOLDER}/{name}.c")),
        );
        assert_eq!(printed(&mut Command::new(desk.path(name))), perl(name));
    }
    assert_eq!(perl("correct"), perl("local"));
}

#[test]
fn the_perl_programs_differ_only_in_their_declarations() {
    let logic = |name: &str| {
        let lines = source(name)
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
fn a_whole_turn_in_is_marked_in_one_go_and_a_missing_file_costs_its_marks() {
    let [global, my, local, correct, given] =
        ["global.c", "my.c", "local.c", "correct.pl", "local.pl"]
            .map(|name| source(name).into_bytes());
    let all: [(&str, &[u8]); 7] = [
        ("reversi.pl", PERL.as_bytes()),
        ("global.c", &global),
        ("My.CPP", &my),
        ("local.pl", &given),
        ("local.c", &local),
        ("correct.pl", &correct),
        ("report.pdf", b"%PDF-1.7"),
    ];
    let desk = Desk::new();
    desk.put("class/owl/assg3.zip", zipped(&all)).put("class/wren/assg3.zip", zipped(&all[1..4]));
    let told = |result: &serde_json::Value| {
        format!(
            "{} {}/{} {}",
            verdict(result),
            result["score"],
            result["max_score"],
            result["remarks"][0]["text"]
        )
    };
    assert_eq!(
        told(&desk.results("grade class/owl/assg3.zip")[0]),
        "passed: 150.0/150.0 \"is present, for a person to read against its limit of two pages\""
    );
    desk.put("rubric.toml", "tasks = [\"scoping\"]\n[weights.scoping]\ncorrect = 70");
    assert_eq!(
        told(&desk.results("grade class --rubric rubric.toml")[1]),
        "local: local correct 20.0/100.0 \"is missing\""
    );
}

#[test]
fn a_difference_is_shown_line_by_line_and_named_when_it_is_known() {
    let desk = Desk::new();
    desk.put("local.c", source("global.c"))
        .put("my.c", edited(&source("my.c"), &[("\\t\\t###", "  ###")]));
    desk.put("correct.pl", source("local.pl") + "no strict;").put("unnamed.c", source("my.c"));
    desk.put("global.c", "#include <stdio.h>\n/* int f() {} */\nint main(void) {\n  for (;;) puts(\"limit is [HKD 4000]\");\n}");
    let run = desk.run("grade local.c my.c correct.pl unnamed.c global.c").stdout;
    let steady = run.lines().filter(|line| {
        !line.contains("Global symbol")
            && !line.contains("correct.pl has")
            && !line.trim().starts_with("BEGIN")
    });
    snapshot("grade_scoping", &Vec::from_iter(steady.take(44)).join("\n"));
    assert_eq!(
        verdict(&desk.put("global.cpp", "int main( {").results("grade global.cpp")[0]),
        "global: global"
    );
}

#[test]
fn the_amounts_decide_the_credit_and_a_header_is_found() {
    let (desk, local) = (Desk::new(), source("local.c"));
    let marks = |name: &str, text: &str| {
        let result = desk.put(name, text).results(&format!("grade {name}")).remove(0);
        (result["score"].as_f64().unwrap(), result["remarks"].as_array().unwrap().len())
    };
    let misspelt = edited(&local, &[("payed", "paid")]);
    assert_eq!([marks("local.c", &misspelt), marks("my.c", &misspelt)], [(7.35, 0), (0.0, 0)]);
    let miscounted = edited(&local, &[("2000, 1000, 3000", "2001, 1000, 3000")]);
    assert_eq!(
        [marks("local.c", &miscounted), marks("global.c", &miscounted)],
        [(6.3, 0), (0.0, 0)]
    );
    assert_eq!(marks("local.c", &edited(&local, &[("return 0;", "return 3;")])), (10.0, 1));
    assert_eq!(marks("local.cpp", &edited(&local, &[("#include <stdio.h>", "")])), (10.0, 1));

    let files: [(&str, &[u8]); 2] =
        [("local.c", b"#include \"./bank.h\""), ("bank.h", local.as_bytes())];
    let result = desk.put("assg3.zip", zipped(&files)).results("grade assg3.zip").remove(0);
    let mut checks = result["checks"].as_array().unwrap().iter();
    assert_eq!(checks.find(|check| check["name"] == "local").unwrap()["score"], 10.0);
}

#[test]
fn correct_pl_is_marked_on_its_output_and_its_declarations_and_strict_is_a_switch() {
    let desk = Desk::new();
    let score = |text: &str, rubric: &str| {
        desk.put("correct.pl", text).put("rubric.toml", rubric);
        desk.results("grade correct.pl --rubric rubric.toml")[0]["score"].as_f64()
    };
    let lenient = edited(&source("correct.pl"), &[("use strict;", ""), ("our $limit", "$limit")]);
    assert_eq!(
        [score(&lenient, ""), score(&lenient, "require_strict = true")],
        [Some(20.0), Some(10.0)]
    );
    let dynamic = "our ($limit, $name, $id, $balance, $repay, $pay, $remaining);".to_owned()
        + &source("local.pl");
    assert_eq!(score(&dynamic, ""), Some(10.0));
    let one_too_many =
        score(&edited(&lenient, &[("my $remaining", "local $remaining")]), "").unwrap();
    assert!(10.0 < one_too_many && one_too_many < 20.0);
    let output = printed(Command::new("perl").arg(format!("{FOLDER}/local.pl")));
    assert_eq!(score(&format!("print <<'END';\n{output}END\n"), ""), None);
}
