//! The laws of marks, on faulty submissions that are generated from right ones with a fixed seed.

use serde_json::Value;

use crate::support::run::finish;
use crate::support::slips::{self, ML_SOLUTIONS, Slip};
use crate::support::solutions::{COUNTS_TO_EDGE, PYTHON, SKIPS_A_DIAGONAL, scoping_source};
use crate::support::starters::{STEPS, graded_with, python_solution};
use crate::support::work::{Desk, Edits, ML, PERL, edited};

fn score(result: &Value) -> f64 {
    result["score"].as_f64().unwrap_or_else(|| panic!("no score: {}", result["error"]))
}

fn checks(result: &Value) -> impl Iterator<Item = &Value> {
    result["checks"].as_array().unwrap().iter()
}

fn lost(check: &Value) -> f64 {
    check["max_score"].as_f64().unwrap() - check["score"].as_f64().unwrap()
}

/// The names of the checks that lost marks. What is said of each must fit what it lost.
fn charged(result: &Value) -> Vec<&str> {
    for check in checks(result) {
        assert!(
            lost(check) > 0.0 || check["status"] != "failed",
            "a failure that costs nothing: {check}"
        );
        let is_explained = check["reason"].is_string()
            || check["summary"].as_str().unwrap().contains("earns nothing");
        assert!(lost(check) == 0.0 || is_explained, "a deduction without a reason: {check}");
    }
    checks(result)
        .filter(|check| lost(check) > 0.0)
        .map(|check| check["name"].as_str().unwrap())
        .collect()
}

/// Grades the slips alone and in pairs, and holds them to the laws Once and Monotone. Two slips
/// make a pair only if they are charged to different checks, since two in one function can cancel.
fn hold_slips_to_the_laws(solution: &str, extension: &str, slips: &[Slip]) -> Vec<Value> {
    let desk = Desk::new();
    let grade = |groups: &[Vec<&Slip>]| {
        let texts = Vec::from_iter(groups.iter().map(|group| slips::with(solution, group)));
        desk.grade_each(extension, &texts, "--seed 1")
    };
    let singles = grade(&Vec::from_iter(slips.iter().map(|slip| vec![slip])));
    for (slip, result) in slips.iter().zip(&singles) {
        assert!(
            result["score"].is_null() || charged(result).len() <= 1,
            "{slip:?} is charged under {:?}",
            charged(result)
        );
    }

    let faulty = Vec::from_iter(
        slips
            .iter()
            .zip(&singles)
            .filter(|(_, result)| result["score"].is_f64() && result["passed"] == false),
    );
    let pairs = Vec::from_iter(
        faulty.windows(2).filter(|pair| charged(pair[0].1) != charged(pair[1].1)).take(3),
    );
    assert!(!pairs.is_empty(), "the seed gives no pair of faults");
    let doubles = grade(&Vec::from_iter(pairs.iter().map(|pair| vec![pair[0].0, pair[1].0])));
    for (pair, both) in pairs.iter().zip(&doubles).filter(|(_, both)| both["score"].is_f64()) {
        let least = score(pair[0].1).min(score(pair[1].1));
        assert!(
            score(both) <= least,
            "{:?} and {:?} together get {}, over {least}",
            pair[0].0,
            pair[1].0,
            score(both)
        );
    }
    singles
}

#[test]
fn ml_slips_are_charged_once_at_a_whole_price_and_a_second_never_helps() {
    for (seed, (_, solution)) in (1..).zip(ML_SOLUTIONS) {
        let slips = slips::some(&slips::one_token(solution), 9, seed);
        for result in hold_slips_to_the_laws(solution, "sml", &slips) {
            let is_mended = result["mends"][0].is_object();
            let score = result["score"].as_f64();
            assert!(score.is_none_or(|score| score.fract() == 0.0 && score >= 70.0), "{result}");
            assert!(!is_mended || score >= Some(88.0), "{result}");
        }
    }
}

#[test]
fn perl_slips_are_charged_once_and_a_second_never_helps() {
    let all = slips::one_token(PERL);
    let mut slips = slips::some(&all, 5, 3);
    // Most slips fall in the rules, and a pair needs two checks, so one is put in the verdict.
    slips.extend(all.iter().rfind(|slip| slip.text == ">=").cloned());
    hold_slips_to_the_laws(PERL, "pl", &slips);
}

/// For each function: its name, the start of its body in the model, and two constants of its type.
const BODIES: [(&str, &str, [&str; 2]); 5] = [
    ("legalpos", "1 <= x andalso x <= 8 andalso 1 <= y andalso y <= 8", ["true", "false"]),
    ("emptysquare", "legalpos pos andalso color (pos, s) = 0", ["true", "false"]),
    ("flanks", "walk (pos, 0)", ["0", "1"]),
    ("move", "(~player, (pos, player) :: map flip board)", ["s", "(1, [((4, 4), 1)])"]),
    (
        "show",
        "print (mark player ^ \" to move; board:\\n\" ^ concat (map row (rev across)))",
        ["()", "print (\"* to move\\n\" ^ concat (map (fn _ => \"...O*...\\n\") across))"],
    ),
];

#[test]
fn a_constant_earns_nothing_and_costs_no_other_function_its_marks() {
    let subsets = slips::some(&Vec::from_iter(1..64_usize), 5, 1);
    let stubbed = |subset: usize| {
        BODIES.iter().enumerate().filter(move |(n, _)| subset >> n & 1 == 1).map(|(_, body)| body)
    };
    let text = |&subset: &usize| {
        edited(
            ML,
            &Vec::from_iter(
                stubbed(subset).map(|(_, body, constants)| (*body, constants[subset >> 5])),
            ),
        )
    };
    let subsets = [subsets, vec![31, 63]].concat();
    for (subset, result) in subsets.iter().zip(Desk::new().grade_each(
        "sml",
        &Vec::from_iter(subsets.iter().map(text)),
        "--seed 1",
    )) {
        assert_eq!(charged(&result), Vec::from_iter(stubbed(*subset).map(|(name, ..)| *name)));
        assert!(
            checks(&result).all(|check| lost(check) == 0.0 || check["score"] == 0.0),
            "{result}"
        );
    }
}

#[test]
fn a_typo_costs_the_fixed_amount_and_no_more() {
    let desk = Desk::new();
    let solutions = ML_SOLUTIONS.map(|(_, solution)| (solution, "sml", 4));
    for (solution, extension, count) in solutions.into_iter().chain([(PERL, "pl", 2)]) {
        let typos = slips::some(&slips::typos(solution), count, 1);
        let texts = Vec::from_iter(typos.iter().map(|typo| slips::with(solution, &[typo])));
        for (typo, result) in typos.iter().zip(desk.grade_each(extension, &texts, "--seed 1")) {
            assert!(
                result["passed"] == true || score(&result) == 97.0,
                "{typo:?}: {}",
                score(&result)
            );
        }
    }
    desk.put("rubric.toml", "form_cost = 1.5")
        .put("hw1.sml", edited(ML, &[("fun show", "fun Show")]));
    assert_eq!(score(&desk.results("grade hw1.sml --rubric rubric.toml")[0]), 98.5);
}

/// The marks that the check of this name earned.
fn earned(result: &Value, name: &str) -> f64 {
    checks(result).find(|check| check["name"] == name).unwrap()["score"].as_f64().unwrap()
}

/// `breaks` are ways to spoil `color`, which the later functions call. Whatever is wrong with it,
/// a later function with a fault of its own must not gain by that, and a right one loses nothing.
fn hold_to_earned(right: &str, extension: &str, breaks: &[Edits], faults: &[(&str, Edits)]) {
    let desk = Desk::new();
    let with_each_fault = |text: &str| {
        let texts = Vec::from_iter(faults.iter().map(|(_, edits)| edited(text, edits)));
        desk.grade_each(extension, &texts, "--seed 1")
    };
    let alone = with_each_fault(right);
    for edits in breaks {
        let behind = with_each_fault(&edited(right, edits));
        for (((name, _), alone), behind) in faults.iter().zip(&alone).zip(&behind) {
            assert_eq!(charged(behind), ["color", name], "{edits:?}");
            assert!(earned(behind, name) <= earned(alone, name), "{name} gains by {edits:?}");
        }
    }
}

#[test]
fn in_ml_a_fault_earns_nothing_by_hiding_behind_another() {
    let empty_board = "(_, []) : state) = 0";
    hold_to_earned(
        ML,
        "sml",
        &[&[(empty_board, "(_, []) : state) = raise Empty")], &[("then c else", "then ~c else")]],
        &[
            ("flanks", &[COUNTS_TO_EDGE]),
            ("move", &[SKIPS_A_DIAGONAL]),
            ("show", &[("(rev across)", "across")]),
        ],
    );
}

#[test]
fn in_python_a_fault_earns_nothing_by_hiding_behind_another() {
    hold_to_earned(
        PYTHON.right,
        "py",
        &[&[("return side", "raise KeyError")]],
        &[("flanks", &[PYTHON.unclosed]), ("move", &[("return (-player,", "return (player,")])],
    );
}

/// Under `--command`, no right `color` can be put in the place of the student's.
#[test]
fn right_functions_that_are_never_seen_to_answer_earn_nothing() {
    let desk = Desk::new();
    let crashing =
        edited(&python_solution(), &[("return dict(state[1]).get(position, 0)", "1 / 0")]);
    desk.put("solution.py", crashing).put("steps.py", STEPS);
    let result = graded_with(&desk, "solution.py", "python3 solution.py").json().remove(0);
    let earners = checks(&result).filter(|check| check["score"] != 0.0);
    assert_eq!(Vec::from_iter(earners.map(|check| &check["name"])), ["compile", "legalpos"]);
}

#[test]
fn under_a_command_a_second_slip_never_helps_and_no_answer_earns_nothing() {
    let (desk, right) = (Desk::new(), python_solution());
    let faults = [
        ("1 <= n <= 8", "1 <= n <= 9"),
        ("return end - 1", "return end"),
        ("(-state[0], list", "(state[0], list"),
        ("range(8, 0, -1)", "range(1, 9)"),
    ];
    let subsets = [0b0001, 0b0010, 0b0100, 0b1000, 0b0110, 0b1011];
    for subset in subsets {
        let chosen = Vec::from_iter((0..4).filter(|n| subset >> n & 1 == 1).map(|n| faults[n]));
        desk.put(&format!("class/{subset:04b}/solution.py"), edited(&right, &chosen))
            .put(&format!("class/{subset:04b}/steps.py"), STEPS);
    }
    desk.put("class/hello/solution.py", "print('hello')");
    let results =
        finish(desk.command("grade class --format json --command").arg("python3 solution.py"), "")
            .json();
    let of = |name: String| score(results.iter().find(|result| result["student"] == name).unwrap());
    for (some, more) in subsets
        .iter()
        .flat_map(|some| subsets.map(|more| (*some, more)))
        .filter(|(some, more)| some & more == *some)
    {
        assert!(
            of(format!("{more:04b}")) <= of(format!("{some:04b}"))
                && of(format!("{some:04b}")) < 100.0
        );
    }
    assert_eq!(of("hello".to_owned()), 0.0);
}

#[test]
fn one_misprint_in_any_of_the_scoping_files_is_charged_once_and_a_second_never_helps() {
    let desk = Desk::new();
    let misprints = [("Thank you", "Thanks"), ("consumption!", "consumption")];
    // Each student has the first misprint in some files, and perhaps the second in `my.c`.
    let students = [(0b001, false), (0b110, false), (0b111, false), (0b111, true)];
    for (n, (files, has_second)) in students.into_iter().enumerate() {
        for (bit, name) in ["global.c", "my.c", "local.c"].into_iter().enumerate() {
            let edits = [
                (files >> bit & 1 == 1).then_some(misprints[0]),
                (has_second && bit == 1).then_some(misprints[1]),
            ];
            desk.put(
                &format!("class/s{n}x/{name}"),
                edited(&scoping_source(name), &Vec::from_iter(edits.into_iter().flatten())),
            );
        }
        desk.put(&format!("class/s{n}x/correct.pl"), scoping_source("correct.pl"));
    }
    let results = desk
        .put("rubric.toml", "tasks = [\"scoping\"]")
        .results("grade class --rubric rubric.toml");
    assert_eq!(Vec::from_iter(results[..3].iter().map(|result| charged(result).len())), [1; 3]);
    assert!(score(&results[3]) < score(&results[2]) && score(&results[2]) <= score(&results[0]));
}
