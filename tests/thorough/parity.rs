//! The same slip in the same program gets the same mark in every language.

use serde_json::Value;

use crate::support::solutions::{OCAML, PYTHON, RUST};
use crate::support::work::{Desk, Edits, edited, verdict};

/// The ML model's twin, with the same helpers as the models in the other languages.
pub const ML: &str = r#"type position = int * int
type state = int * (position * int) list
val directions = [(0, 1), (1, 1), (1, 0), (1, ~1), (0, ~1), (~1, ~1), (~1, 0), (~1, 1)]
fun legalpos (x, y) = 1 <= x andalso x <= 8 andalso 1 <= y andalso y <= 8
fun color (position, state : state) =
    case List.find (fn (at, _) => at = position) (#2 state) of SOME (_, side) => side | NONE => 0
fun emptysquare (position, state) = legalpos position andalso color (position, state) = 0
fun step ((x, y), (dx, dy), count) = (x + count * dx, y + count * dy)
fun flanks (position, state as (player, _), direction) =
    let fun walk run =
            let val side = color (step (position, direction, run + 1), state)
            in if side = ~player then walk (run + 1) else if side = player then run else 0 end
    in walk 0 end
fun move (position, state as (player, pieces)) =
    let fun run direction = List.tabulate (flanks (position, state, direction), fn n => step (position, direction, n + 1))
        val flipped = List.concat (map run directions)
        fun flip (at, side) = (at, if List.exists (fn p => p = at) flipped then player else side)
    in (~player, (position, player) :: map flip pieces) end
fun show (state as (player, _)) =
    let fun mark side = List.nth (["*", ".", "O"], side + 1)
        fun row y = String.concatWith " " (List.tabulate (8, fn x => mark (color ((x + 1, 8 - y), state)))) ^ "\n"
    in print (mark player ^ " to move; board:\n" ^ concat (List.tabulate (8, row))) end
"#;

pub const MODELS: [(&str, &str); 4] =
    [("sml", ML), ("py", PYTHON.right), ("rs", RUST.right), ("ml", OCAML.right)];

/// Grades one slip, as it is made in ML, Python, Rust and OCaml, and holds the four to one mark. Gives
/// their verdict, and their results.
pub fn marks_alike(slip: [Edits; 4]) -> (String, Vec<Value>) {
    let desk = Desk::new();
    for (n, ((extension, model), edits)) in MODELS.into_iter().zip(slip).enumerate() {
        desk.put(&format!("class/{n}.{extension}"), edited(model, edits));
    }
    let results: Vec<Value> = desk.results("grade class --jobs 2");
    assert_eq!(results.len(), 4);
    let first = verdict(&results[0]).replace('!', "");
    for result in &results {
        assert_eq!(verdict(result).replace('!', ""), first, "{result}");
        assert_eq!(result["score"], results[0]["score"], "{result}");
    }
    (first, results)
}

pub fn one_mark(expected: &str, is_mended: bool, slip: [Edits; 4]) -> f64 {
    let (verdict, results) = marks_alike(slip);
    assert_eq!(verdict, expected, "{}", results[0]);
    for result in &results {
        assert_eq!(result["mends"][0].is_object(), is_mended, "{result}");
    }
    results[0]["score"].as_f64().unwrap()
}

#[test]
fn a_slip_of_logic_is_mended() {
    let slip: Edits = &[("x <= 8", "x <= 7")];
    one_mark("legalpos: legalpos", true, [slip; 4]);
}

#[test]
fn a_wrong_helper_that_two_functions_use_is_charged_once() {
    let (plain, indexed): (Edits, Edits) =
        (&[("y + count", "y - count")], &[("[1] + count", "[1] - count")]);
    let score =
        one_mark("flanks: flanks", true, [plain, indexed, &[(".1 + count", ".1 - count")], plain]);
    assert!(score >= 75.0);
}

#[test]
fn endless_recursion_costs_only_its_own_function() {
    let slip: [Edits; 4] = [
        &[("legalpos position andalso", "emptysquare (position, state) andalso")],
        &[("legalpos(position) and", "emptysquare(position, state) and")],
        &[("legalpos(position) &&", "emptysquare(position, state) &&")],
        &[
            ("let emptysquare", "let rec emptysquare"),
            ("legalpos position &&", "emptysquare position state &&"),
        ],
    ];
    assert_eq!(one_mark("emptysquare: emptysquare", true, slip), 95.0);
}

#[test]
fn an_unwritten_python_function_gets_one_mark_whatever_its_body() {
    let start = PYTHON.right.find("    run = 0").unwrap();
    let body = &PYTHON.right[start..PYTHON.right.find("\n\n\ndef move").unwrap()];
    let stubs = [
        "    pass",
        "    \"\"\"Counts the pieces.\"\"\"",
        "    ...",
        "    raise NotImplementedError",
    ];
    let texts = stubs.map(|stub| edited(PYTHON.right, &[(body, stub)]));
    for result in Desk::new().grade_each("py", &texts, "--jobs 2") {
        assert_eq!(result["score"], 75.0, "{result}");
    }
}

#[test]
fn ocaml_is_loaded_and_mended_as_ml_is() {
    let joined = [("let step", "let rec step"), ("let flanks", "and flanks"), OCAML.unclosed];
    let variants: [(Edits, &str); 4] = [
        (&joined, "flanks: flanks"),
        (&[("run directions in", "run directions")], "compile: compile"),
        (
            &[(
                "let directions",
                "#print_length 500;;\n#load \"str.cma\";;\nlet _ = Str.regexp \"a\"\nlet directions",
            )],
            "passed:",
        ),
        (&[("let init", "let () = exit 0\nlet init")], "passed:"),
    ];
    let texts = variants.map(|(edits, _)| edited(OCAML.right, edits));
    let results = Desk::new().grade_each("ml", &texts, "--jobs 2");
    let verdicts = Vec::from_iter(results.iter().map(|result| verdict(result).replace('!', "")));
    assert_eq!(verdicts, variants.map(|(_, expected)| expected));
}

#[test]
fn a_students_own_modules_are_loaded_and_mended_as_the_main_file_is() {
    let cut = |text: &'static str, at: &str| text.split_at(text.find(at).unwrap());
    let (python, rust, ocaml) = (
        cut(PYTHON.right, "def color"),
        cut(RUST.right, "pub fn color"),
        cut(OCAML.right, "let color"),
    );
    let ml = cut(ML, "fun color");
    let narrow = |text: &str| edited(text, &[("x <= 8", "x <= 7")]);
    let desk = Desk::new();
    desk.put("class/a/hw1.sml", format!("use \"lib/rules.sml\";\n{}", ml.1))
        .put("class/a/lib/rules.sml", narrow(ml.0))
        .put("class/b/solution.py", format!("from board.rules import *\n{}", python.1))
        .put("class/b/board/__init__.py", "")
        .put("class/b/board/rules.py", narrow(python.0) + "input('Press Enter')\n")
        .put("class/c/solution.rs", format!("mod board;\nuse crate::board::*;\n{}", rust.1))
        .put("class/c/board/mod.rs", narrow(rust.0).replace("const ", "pub const "))
        .put("class/d/solution.ml", format!("open Rules\n{}", ocaml.1))
        .put("class/d/rules.ml", narrow(ocaml.0));
    let results = desk.results("grade class --jobs 2");
    let files = ["lib/rules.sml", "board/rules.py", "board/mod.rs", "rules.ml"];
    assert_eq!(
        Vec::from_iter(results.iter().map(|result| result["mends"][0]["file"].clone())),
        files
    );
    for result in &results {
        assert_eq!(verdict(result).replace('!', ""), "legalpos: legalpos", "{result}");
        assert_eq!(result["score"], results[0]["score"]);
    }
}

#[test]
fn a_slow_answer_is_not_a_wrong_one() {
    // One call takes twice its limit.
    let slow = "    import time\n    start = time.process_time()\n    \
        while position == (8, 8) and time.process_time() < start + 1:\n        pass\n    x, y = position";
    let text = edited(
        PYTHON.right,
        &[
            ("    x, y = position", slow),
            ("legalpos(position) and", "0 < min(position) <= max(position) < 9 and"),
        ],
    );
    let results = Desk::new().grade_each("py", &vec![text; 4], "--jobs 4");
    assert_eq!(Vec::from_iter(results.iter().map(verdict)), ["passed:"; 4]);
}

#[test]
fn a_condition_with_a_part_too_many_is_mended() {
    let slip: [Edits; 4] = [
        &[("y <= 8", "y <= 8 andalso x * y <> 8")],
        &[("y <= 8", "y <= 8 and x * y != 8")],
        &[("y <= 8", "y <= 8 && x * y != 8")],
        &[("y <= 8", "y <= 8 && x * y <> 8")],
    ];
    one_mark("legalpos: legalpos", true, slip);
}

#[test]
fn python_that_takes_long_to_load_keeps_its_marks() {
    let table = "SIDE = len([n for n in range(2_000_000) if n < 8])\n\ndef legalpos";
    let text = edited(PYTHON.right, &[("def legalpos", table), ("x <= 8", "x <= SIDE")]);
    assert_eq!(Desk::new().grade_each("py", &[text], "--jobs 1")[0]["score"], 100.0);
}

#[test]
fn right_work_is_loaded_as_its_own_tool_would_load_it() {
    let (types, rules) = RUST.right.split_at(RUST.right.find("const DIRECTIONS").unwrap());
    let filled = "let squares = ref []\nlet () = if legalpos (1, 1) then squares := [0]\nlet color";
    let imported =
        "import sys, pytest\nsys.path.append('lib')\nfrom size import SIZE\nDIRECTIONS =";
    let desk = Desk::new();
    desk.put("class/a/Cargo.toml", "[package]\nedition = '2021'")
        .put("class/a/src/lib.rs", format!("{types}mod rules;\npub use rules::*;"))
        .put("class/a/src/rules.rs", format!("use crate::*;\n{rules}"))
        .put("class/b/solution.rs", format!("mod othello {{\n{}}}\nfn main() {{}}", RUST.right))
        .put("class/c/hw1.sml", format!("functor F () = struct\n{ML}end;\nstructure G = F ();\nopen G;\nval _ = OS.Process.exit OS.Process.success : unit;"))
        .put("class/d/solution.ml", edited(OCAML.right, &[("let color", filled), ("None -> 0", "None -> List.hd !squares")]))
        .put("class/e/solution.py", edited(PYTHON.right, &[("DIRECTIONS =", imported), ("x <= 8", "x <= SIZE")]))
        .put("class/e/lib/size.py", "SIZE = 8");
    assert_eq!(desk.scores("grade class --jobs 2"), [Some(100.0); 5]);
}

#[test]
fn work_that_reads_a_file_of_data_is_left_to_a_person() {
    let reading = "SIZE = int(open('size.txt').read())\nDIRECTIONS =";
    let desk = Desk::new();
    desk.put(
        "class/a.py",
        edited(PYTHON.right, &[("DIRECTIONS =", reading), ("x <= 8", "x <= SIZE")]),
    )
    .put("class/b.rs", format!("#![doc = include_str!(\"README.md\")]\n{}", RUST.right));
    assert_eq!(desk.scores("grade class --jobs 2"), [None; 2]);
}

#[test]
fn one_slip_is_mended_by_one_edit_where_two_would_do() {
    let (rules, rest) = OCAML.right.split_at(OCAML.right.find("let color").unwrap());
    let desk = Desk::new();
    desk.put(
        "class/a/solution.py",
        edited(PYTHON.right, &[("next1 =", "nxt1 =")]) + "print(show(next1))\n",
    )
    .put("class/b/solution.ml", format!("open Rules\n{rest}"))
    .put("class/b/rules.ml", edited(rules, &[("(x, y) =", "(x, y =")]));
    assert_eq!(desk.scores("grade class --jobs 2"), [Some(97.0); 2]);
}

#[test]
fn a_walk_that_flanks_and_move_share_is_charged_once_without_a_mend() {
    let shared = "def line(p, s, d):\n    q = step(p, d, 1)\n    return [q] + line(q, s, d) if color(q, s) == -s[0] else []\n\
                  def flanks(p, s, d):\n    return len(line(p, s, d))\ndef unused(";
    let moves = (
        "[step(position, direction, n + 1) for n in range(flanks(position, state, direction))]",
        "line(position, state, direction)",
    );
    let text = edited(PYTHON.right, &[("def flanks(", shared), moves]);
    let and_the_turn = edited(&text, &[("(-player,", "(player,")]);
    let results = Desk::new().grade_each("py", &[text, and_the_turn], "--seed 1");
    assert_eq!([&results[0]["score"], &results[1]["score"]], [86.0, 78.0]);
}
