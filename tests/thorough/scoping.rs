//! The credit-card programs as students hand them in, in C and C++, and the lesson.

use std::process::Command;

use crate::support::pages::blocks;
use crate::support::run::finish;
use crate::support::snapshot::snapshot;
use crate::support::solutions::scoping_source;
use crate::support::work::{Desk, PERL, edited, verdict, zipped};

#[test]
fn a_whole_turn_in_is_marked_in_one_go_and_a_missing_file_costs_its_marks() {
    let [global, my, local, correct, given] =
        ["global.c", "my.c", "local.c", "correct.pl", "local.pl"]
            .map(|name| scoping_source(name).into_bytes());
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
    desk.put("local.c", scoping_source("global.c"))
        .put("my.c", edited(&scoping_source("my.c"), &[("\\t\\t###", "  ###")]));
    desk.put("correct.pl", scoping_source("local.pl") + "no strict;")
        .put("unnamed.c", scoping_source("my.c"));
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
    let (desk, local) = (Desk::new(), scoping_source("local.c"));
    let marks = |name: &str, text: &str| {
        let result = desk.put(name, text).results(&format!("grade {name}")).remove(0);
        (result["score"].as_f64().unwrap(), result["remarks"].as_array().unwrap().len())
    };
    let misspelt = edited(&local, &[("payed", "paid")]);
    assert_eq!([marks("local.c", &misspelt), marks("my.c", &misspelt)], [(8.0, 0), (0.0, 0)]);
    let miscounted = edited(&local, &[("2000, 1000, 3000", "2001, 1000, 3000")]);
    assert_eq!(
        [marks("local.c", &miscounted), marks("global.c", &miscounted)],
        [(6.0, 0), (0.0, 0)]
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
fn every_snippet_in_the_lesson_prints_what_it_says() {
    let (desk, mut ran) = (Desk::new(), 0);
    for (language, body) in blocks("docs/teacher/scoping.md") {
        let command = match language.as_str() {
            "perl" | "ruby" => format!("{language} -w snippet"),
            "c" => "cc -Wall -Werror -x c snippet && ./a.out".to_owned(),
            _ => continue,
        };
        let run = finish(
            Command::new("sh")
                .args(["-c", &command])
                .current_dir(desk.put("snippet", &body).path("")),
            "",
        );
        let said = body.split("prints: ").nth(1).unwrap().lines().next().unwrap();
        assert_eq!((run.stdout.trim_end(), run.stderr.as_str()), (said, ""));
        ran += 1;
    }
    assert_eq!(ran, 5);
}
