//! What a student is told is true, and sends them to the right line.

use serde_json::Value;

use crate::parity::{ML, one_mark};
use crate::support::solutions::{OCAML, PYTHON, RUST};
use crate::support::work::{Desk, Edits, PERL, edited};

fn graded(extension: &str, model: &str, edits: Edits) -> Value {
    Desk::new().grade_each(extension, &[edited(model, edits)], "--seed 1").remove(0)
}

fn evidence(result: &Value) -> Vec<&Value> {
    let checks = result["checks"].as_array().unwrap();
    checks.iter().flat_map(|check| check["evidence"].as_array().unwrap()).collect()
}

/// Each line that the student is sent to, as it reads, with what is said of it.
fn pointers(result: &Value) -> Vec<(&str, &str)> {
    let placed = evidence(result).into_iter().filter(|one| one["line"].is_u64());
    placed
        .map(|one| (one["source"].as_str().unwrap().trim(), one["text"].as_str().unwrap()))
        .collect()
}

fn mend(result: &Value) -> &str {
    result["mends"][0]["after"].as_str().unwrap_or_else(|| panic!("no mend: {result}")).trim()
}

#[test]
fn a_run_that_is_never_checked_for_its_closing_piece_gets_that_check() {
    let slip: [Edits; 4] = [
        &[("if side = player then run else 0", "run")],
        &[(" if color(step(position, direction, run + 1), state) == state[0] else 0", "")],
        &[(
            "if color(step(position, direction, run + 1), state) == state.0 { run } else { 0 }",
            "run",
        )],
        &[("if side = fst state then run else 0", "run")],
    ];
    assert_eq!(one_mark("flanks: flanks", true, slip), 86.0);
}

/// A guard above the line would mend it too, and the slip would then cost 14.
#[test]
fn a_mend_of_one_token_is_preferred_to_a_longer_one() {
    let named = [
        ("    run = 0", "    player, run = state[0], 0"),
        ("== -state[0]", "== -player"),
        ("== state[0] else 0", "== player else run"),
    ];
    let result = graded("py", PYTHON.right, &named);
    assert!(mend(&result).ends_with("== player else 0"), "{result}");
    assert_eq!(result["score"], 88.0);
}

/// `found -= 0` would pass as well.
#[test]
fn a_branch_too_many_is_taken_out_and_not_switched_off_by_one_token() {
    let forgets =
        "            found = side\n        else:\n            found = 0\n    return found";
    let slip = [
        ("    for at, side in state[1]:", "    found = 0\n    for at, side in state[1]:"),
        ("            return side\n    return 0", forgets),
    ];
    assert_eq!(mend(&graded("py", PYTHON.right, &slip)), "");
}

#[test]
fn a_walk_that_skips_a_gap_is_stopped_and_not_sent_off_the_board() {
    let skips = "if run > 8 then 0 else if side = 0 then walk (run + 1) else if side = ~player";
    let result = graded("sml", ML, &[("if side = ~player", skips)]);
    assert!(mend(&result).contains("if side = 0 then 0 else"), "{result}");
}

#[test]
fn a_wrong_constant_is_mended_where_it_is_defined_and_a_right_one_is_left_alone() {
    let with = |constants: &str, marks: &str| {
        let start = format!("{constants}\nDIRECTIONS =");
        let text = PYTHON
            .right
            .replace("DIRECTIONS =", &start)
            .replace(r#"-1: "*", 0: ".", 1: "O""#, marks);
        graded("py", &text, &[])
    };
    let swapped = with("BLACK = 1\nWHITE = -1", r#"BLACK: "*", 0: ".", WHITE: "O""#);
    assert_eq!(mend(&swapped), "BLACK = -1\nWHITE = 1");
    let misused = with("BLACK = -1\nWHITE = 1", r#"WHITE: "*", 0: ".", BLACK: "O""#);
    assert!(mend(&misused).starts_with("marks = "), "{misused}");
}

#[test]
fn a_statement_that_is_missing_or_misplaced_is_put_right() {
    let python = graded(
        "py",
        PYTHON.right,
        &[("            return side\n    return 0", "            return side\n        return 0")],
    );
    assert_eq!(python["mends"][0]["after"], "    return 0");
    let rust =
        graded("rs", RUST.right, &[("    }\n    let kept", "        break;\n    }\n    let kept")]);
    assert_eq!(
        (rust["mends"][0]["before"].as_str().map(str::trim), mend(&rust)),
        (Some("break;"), "")
    );
}

#[test]
fn a_step_that_is_taken_for_x_alone_is_taken_for_y_too() {
    let walk = "    (x, y), (dx, dy) = position, direction\n    for _ in range(count):\n        x += dx\n    return (x, y)";
    let step =
        "    return (position[0] + count * direction[0], position[1] + count * direction[1])";
    let result = graded("py", PYTHON.right, &[(step, walk)]);
    assert_eq!(mend(&result), "x += dx\n        y += dy");
}

#[test]
fn a_filter_that_keeps_what_it_should_drop_is_negated() {
    let kept = "List.map (fun at -> (at, player)) flipped @ List.filter (fun (at, _) -> List.mem at flipped) pieces";
    let result = graded("ml", OCAML.right, &[("List.map flip pieces", kept)]);
    assert!(mend(&result).contains("-> not (List.mem at flipped)"), "{result}");
}

#[test]
fn the_first_four_pieces_in_each_others_colours_are_one_slip() {
    let pieces = "$board->[3][4] = 'O'; $board->[4][3] = 'O';\n    $board->[3][3] = 'X'; $board->[4][4] = 'X';";
    let right =
        "$board->[3][4] = $board->[4][3] = 'X';\n    $board->[3][3] = $board->[4][4] = 'O';";
    let result = graded("pl", PERL, &[(right, pieces)]);
    assert!(mend(&result).starts_with("$board->[3][4] = 'X'; $board->[4][3] = 'X';"), "{result}");
}

#[test]
fn a_helper_that_forgets_to_return_its_answer_is_one_slip() {
    let result = graded("py", PYTHON.right, &[("return (position[0] +", "(position[0] +")]);
    assert!(mend(&result).starts_with("return (position[0] +"), "{result}");
    assert_eq!(result["score"], 88.0);
}

#[test]
fn else_if_is_spelt_as_the_language_spells_it() {
    let branch = "return side\n        else if side == 9:\n            pass";
    assert_eq!(mend(&graded("py", PYTHON.right, &[("return side", branch)])), "elif side == 9:");
    let branch = "if (0) { } else if (0) { }\n    my $black = askPlayer(";
    // With warnings on, Perl's first words are about a later line.
    let result = graded("pl", PERL, &[("use warnings;", ""), ("my $black = askPlayer(", branch)]);
    assert_eq!(mend(&result), "if (0) { } elsif (0) { }");
}

#[test]
fn an_error_that_python_finds_as_it_runs_is_not_laid_to_a_compiler() {
    let told = graded("py", PYTHON.right, &[(".join(rows)", ".jion(rows)")]).to_string();
    assert!(told.contains("A call raises") && !told.contains("compiler says"), "{told}");
}

#[test]
fn a_right_function_is_not_blamed_because_an_edit_of_it_helps_its_caller() {
    let slip = ("color(position, state) == 0", "position not in state[1]");
    let all = ("1 <= x <= 8 and 1 <= y <= 8", "all(n in range(1, 8 + 1) for n in position)");
    let result = graded("py", PYTHON.right, &[slip, all]);
    let lines = pointers(&result);
    assert!(!lines.is_empty() && lines.iter().all(|(line, _)| !line.contains("range")), "{result}");
}

/// The variations of Rust are compiled among the student's own variables.
#[test]
fn rust_is_mended_whatever_its_variables_are_called() {
    let result = graded("rs", RUST.right, &[("direction, n + 1", "direction, n + 2")]);
    assert!(mend(&result).contains("n + 1"), "{result}");
}

#[test]
fn the_compilers_own_edit_is_taken() {
    let moved = "let mut all = state.1; all.clear(); let kept";
    let result = graded("rs", RUST.right, &[("let kept", moved)]);
    assert!(mend(&result).contains("state.1.clone()"), "{result}");
    assert!(result.to_string().contains("cannot move out of"), "{result}");
}

#[test]
fn a_compile_error_that_has_no_mend_still_has_its_line_and_its_message() {
    let result = graded("ml", OCAML.right, &[("mark (fst state) ^", "Side.name_of state 1 2 ^")]);
    let [(line, said)] = pointers(&result)[..] else { panic!("{result}") };
    assert!(line.starts_with("Side.name_of") && said.contains("compiler stops"), "{result}");
    assert!(result.to_string().contains("Unbound module Side"), "{result}");
}

#[test]
fn without_a_mend_a_student_is_sent_to_the_line_that_raises_or_that_only_failing_cases_run() {
    let odd = "    if position[0] * position[1] == 12:\n        flipped = flipped[::2] * 0 + [step(position, (1, 2), 3)]\n        player = -player\n        pieces = pieces[1:]\n        flipped.pop()\n    return (-player";
    let result = graded("py", PYTHON.right, &[("    return (-player", odd)]);
    let lines = pointers(&result);
    let is_in_branch = |line: &str| odd.contains(line) && !line.starts_with("return");
    assert!(!lines.is_empty() && lines.iter().all(|(line, _)| is_in_branch(line)), "{result}");

    let table = "    let table = [[0; 8]; 8];\n    let none = table[(position.0 - 1) as usize][0] * table[0][(position.1 - 1) as usize].min(0) + table[0][0];\n    assert!(state.1.len() < 40, \"full\");\n    none + state.1.iter().find";
    let result = graded("rs", RUST.right, &[("    state.1.iter().find", table)]);
    let (line, said) = pointers(&result)[0];
    assert!(line.starts_with("let none") && said.contains("stops on this line"), "{result}");
}

#[test]
fn a_function_that_remembers_is_shown_the_calls_that_fail_together() {
    let text = edited(
        PYTHON.right,
        &[
            ("def move(position, state)", "def move(position, state, flipped=[])"),
            ("    flipped = []\n", ""),
        ],
    );
    let result = graded("py", &text, &[]);
    assert!(result.to_string().contains("The order of calls matters"), "{result}");
    let offered =
        evidence(&result).into_iter().find(|one| one["label"] == "To see it yourself, call");
    let calls = Vec::from_iter(
        offered.unwrap()["text"]
            .as_str()
            .unwrap()
            .split("\nmove")
            .map(|call| format!("move{}", call.trim_start_matches("move"))),
    );
    // The last call gives one answer alone, and another after those before it.
    let last_answer = |calls: &[String]| {
        let (last, earlier) = calls.split_last().unwrap();
        let own = text.split("init = ").next().unwrap();
        let script = format!("{own}\n{}\nprint(sorted({last}[1]))", earlier.join("\n"));
        std::process::Command::new("python3").args(["-c", &script]).output().unwrap().stdout
    };
    assert_ne!(last_answer(&calls), last_answer(&calls[calls.len() - 1..]));
    assert!(mend(&result).starts_with("flipped=[]"), "{result}");
}

#[test]
fn a_prompt_between_a_row_and_a_column_is_no_fault_in_the_board() {
    let start = PERL.find("package Human").unwrap();
    let own = "sub nextMove { print 'Row? '; my $r = <STDIN>; print 'Column? '; my $c = <STDIN>; return ($r + 0, $c + 0); }\nsub unused";
    let text = format!("{}{}", &PERL[..start], PERL[start..].replacen("sub nextMove", own, 1));
    let result = graded("pl", &text, &[]);
    assert_eq!((result["score"].as_f64(), &result["cause"]), (Some(97.0), &"design".into()));
}

#[test]
fn a_mend_is_the_same_however_many_are_graded_at_once() {
    let desk = Desk::new();
    for (n, language) in [PYTHON, RUST, OCAML].into_iter().enumerate() {
        desk.put(
            &format!("class/{n}.{}", language.extension),
            edited(language.right, &[language.unclosed]),
        );
    }
    let [one, several] =
        ["1", "6"].map(|jobs| desk.run(&format!("grade class --format json --jobs {jobs}")).stdout);
    assert!(one == several && one.matches("\"after\"").count() >= 3, "{one}\n{several}");
}

#[test]
fn a_show_that_keeps_its_text_is_not_called_a_constant_and_its_store_is_named() {
    let keeps = "let all = Buffer.create 9\nlet kept text = Buffer.add_string all text; Buffer.contents all\nlet show state = kept @@";
    let result = graded("ml", OCAML.right, &[("let show state =", keeps)]);
    assert!(!result.to_string().contains("the same answer"), "{result}");
    assert_eq!(pointers(&result)[0].0, "let all = Buffer.create 9");
}

#[test]
fn the_text_names_the_file_of_a_line_if_there_are_several() {
    let (helpers, rest) = PYTHON.right.split_at(PYTHON.right.find("def flanks").unwrap());
    let desk = Desk::new();
    desk.put("owl/board.py", edited(helpers, &[PYTHON.narrow]))
        .put("owl/solution.py", format!("from board import *  # page\u{c}break here\n{rest}"));
    let told = desk.run("grade --one owl").stdout;
    assert!(told.contains("97/100") && told.contains("In board.py:\n       line 8:"), "{told}");
}
