//! The same slip in the same program gets the same mark in every language.

use serde_json::Value;

use crate::support::solutions::{OCAML, PYTHON, RUST};
use crate::support::work::{Desk, Edits, edited, verdict};

/// The ML model's twin, with the same helpers as the models in the other languages.
const ML: &str = r#"type position = int * int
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

const MODELS: [(&str, &str); 4] =
    [("sml", ML), ("py", PYTHON.right), ("rs", RUST.right), ("ml", OCAML.right)];

/// Grades one slip, as it is made in ML, Python, Rust and OCaml, and holds the four to one mark. Gives
/// their verdict, and their results.
fn marks_alike(slip: [Edits; 4]) -> (String, Vec<Value>) {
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

fn one_mark(expected: &str, is_mended: bool, slip: [Edits; 4]) -> f64 {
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
fn exchanged_arguments_are_a_slip_of_form() {
    let tupled: Edits = &[("emptysquare (position, state)", "emptysquare (state, position)")];
    let python: Edits = &[("emptysquare(position, state)", "emptysquare(state, position)")];
    let rust: Edits = &[(
        "emptysquare(position: Position, state: &State)",
        "emptysquare(state: &State, position: Position)",
    )];
    let curried: Edits = &[("emptysquare position state", "emptysquare state position")];
    assert_eq!(one_mark("emptysquare: emptysquare", true, [tupled, python, rust, curried]), 97.0);
}

#[test]
fn a_near_name_is_a_slip_of_form() {
    let slip: Edits = &[("emptysquare", "empty_square")];
    assert_eq!(one_mark("emptysquare: emptysquare", true, [slip; 4]), 97.0);
}

#[test]
fn a_misspelt_name_costs_a_slip_under_compile() {
    let slip: Edits = &[("run + 1", "rnu + 1")];
    assert_eq!(one_mark("compile: compile", true, [slip; 4]), 97.0);
}

#[test]
fn an_unused_helper_that_does_not_compile_costs_a_slip() {
    let slip: [Edits; 4] = [
        &[("fun step", "fun spare n = nothing (n, nowhere)\nfun step")],
        &[("def step", "def spare(n):\n    return nothing(n, nowhere)\ndef step")],
        &[("fn step", "fn spare(n: i32) -> i32 { nothing(n, nowhere) }\nfn step")],
        &[("let step", "let spare n = nothing n nowhere\nlet step")],
    ];
    assert_eq!(one_mark("compile: compile", false, slip), 97.0);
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
    assert_eq!(one_mark("emptysquare: emptysquare", false, slip), 95.0);
}

#[test]
fn a_show_that_prints_where_it_should_return_or_the_reverse_is_a_slip_of_form() {
    let desk = Desk::new();
    let slips: [Edits; 4] = [
        &[("in print (", "in (")],
        &[
            ("return marks[state[0]] + ", "print(marks[state[0]] + "),
            ("(rows) + \"\\n\"", "(rows))"),
        ],
        &[
            ("-> String {", "{"),
            ("    mark(state.0).to", "    print!(\"{}\", mark(state.0).to"),
            (".map(row))", ".map(row)))"),
        ],
        &[
            ("  mark (fst state) ^", "  print_string @@ mark (fst state) ^"),
            ("print_string (show next1)", "show next1"),
        ],
    ];
    for (n, ((extension, model), edits)) in MODELS.into_iter().zip(slips).enumerate() {
        desk.put(&format!("class/{n}.{extension}"), edited(model, edits));
    }
    assert_eq!(desk.scores("grade class --jobs 2"), [Some(97.0); 4]);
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
fn a_value_of_the_wrong_type_costs_a_slip_under_compile() {
    let (ml, python): (Edits, Edits) =
        (&[("run else 0", "run else false")], &[("else 0", "else False")]);
    assert_eq!(
        one_mark("compile: compile", true, [ml, python, &[("else { 0 }", "else { false }")], ml]),
        97.0
    );
}

#[test]
fn exchanged_arguments_are_found_behind_a_fault_that_spoils_most_answers() {
    let slip: [Edits; 4] = [
        &[
            ("emptysquare (position, state)", "emptysquare (state, position)"),
            ("state) = 0", "state) <> 0"),
        ],
        &[
            ("emptysquare(position, state)", "emptysquare(state, position)"),
            ("state) == 0", "state) != 0"),
        ],
        &[
            (
                "emptysquare(position: Position, state: &State)",
                "emptysquare(state: &State, position: Position)",
            ),
            ("state) == 0", "state) != 0"),
        ],
        &[
            ("emptysquare position state", "emptysquare state position"),
            ("state = 0", "state <> 0"),
        ],
    ];
    one_mark("emptysquare: emptysquare", true, slip);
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
fn other_symbols_cost_a_slip_and_hide_no_fault() {
    let own: Edits = &[("\"*\"", "\"B\""), ("\"O\"", "\"W\""), ("\".\"", "\"-\"")];
    assert_eq!(one_mark("show: show", false, [own; 4]), 97.0);
    let exchanged: Edits = &[("\"O\"", "\"B\""), ("\"*\"", "\"W\""), ("\".\"", "\"-\"")];
    assert_eq!(one_mark("show: show", false, [exchanged; 4]), 92.0);
    let upside_down = [
        ("8 - y", "1 + y"),
        ("range(8, 0, -1)", "range(1, 9)"),
        (".rev()", ""),
        ("8 - y", "1 + y"),
    ];
    let both = upside_down.map(|edit| [own, &[edit]].concat());
    assert_eq!(one_mark("show: show", false, both.each_ref().map(|edits| &edits[..])), 92.0);
}

/// A `flanks` that gives the squares, and a `move` that uses them.
const SQUARES: [Edits; 4] = [
    &[
        (
            "in walk 0 end",
            "in List.tabulate (walk 0, fn n => step (position, direction, n + 1)) end",
        ),
        (
            "(flanks (position, state, direction), fn",
            "(length (flanks (position, state, direction)), fn",
        ),
    ],
    &[
        ("return run if", "return [step(position, direction, n + 1) for n in range(run)] if"),
        ("state[0] else 0", "state[0] else []"),
        (
            "range(flanks(position, state, direction))",
            "range(len(flanks(position, state, direction)))",
        ),
    ],
    &[
        ("direction: Position) -> i32", "direction: Position) -> Vec<Position>"),
        (
            "{ run } else { 0 }",
            "{ (1..=run).map(|n| step(position, direction, n)).collect() } else { vec![] }",
        ),
        (
            "0..flanks(position, state, direction)",
            "0..flanks(position, state, direction).len() as i32",
        ),
    ],
    &[
        ("  walk 0", "  List.init (walk 0) (fun n -> step position direction (n + 1))"),
        (
            "List.init (flanks position state direction)",
            "List.init (List.length (flanks position state direction))",
        ),
    ],
];

#[test]
fn a_flanks_that_gives_its_squares_costs_a_slip_and_is_tested_in_full() {
    assert_eq!(one_mark("flanks: flanks", false, SQUARES), 97.0);
    // `move` is excused only if a right `flanks` of that form can stand in.
    let never_closed = [
        ("if side = player then run else 0", "run"),
        ("if color(step(position, direction, run + 1), state) == state[0] else []", ""),
        ("if color(step(position, direction, run + 1), state) == state.0 {", "if run < 9 {"),
        ("if side = fst state then run else 0", "run"),
    ];
    let both = [0, 1, 2, 3].map(|n| [SQUARES[n], &[never_closed[n]]].concat());
    assert_eq!(marks_alike(both.each_ref().map(|edits| &edits[..])).0, "flanks: flanks");
}

#[test]
fn a_move_that_refuses_to_flip_nothing_costs_a_slip_however_it_refuses() {
    let ml = "in (~player, (position, player) :: map flip pieces) end";
    let (python, rust) = ("    return (-player,", "    let kept =");
    let ocaml = "  (- player, (position, player) :: List.map flip pieces)";
    let raises: [Edits; 4] = [
        &[("in (~player,", "in if null flipped then raise Domain else (~player,")],
        &[(python, "    if not flipped:\n        raise ValueError\n    return (-player,")],
        &[(rust, "    assert!(flipped.len() > 1);\n    let kept =")],
        &[("  (- player,", "  if flipped = [] then failwith \"no\" else (- player,")],
    ];
    let gives_nothing: [Edits; 4] = [
        &[(
            ml,
            "in if null flipped then NONE else SOME (~player, (position, player) :: map flip pieces) end",
        )],
        &[(python, "    if not flipped:\n        return None\n    return (-player,")],
        &[
            ("-> State {", "-> Option<State> {"),
            ("    (-state.0, kept", "    Some((-state.0, kept"),
            (
                "(at, state.0))).collect())",
                "(at, state.0))).collect())).filter(|_| flipped.len() > 1)",
            ),
        ],
        &[
            (
                ocaml,
                "  if flipped = [] then None else Some (- player, (position, player) :: List.map flip pieces)",
            ),
            ("move (3, 5) init", "Option.get (move (3, 5) init)"),
        ],
    ];
    for slip in [raises, gives_nothing] {
        assert_eq!(one_mark("move: move", false, slip), 97.0);
    }
}

#[test]
fn a_move_that_changes_its_argument_costs_a_slip() {
    let python = edited(
        PYTHON.right,
        &[
            ("    return (-player, [", "    pieces[:] = ["),
            ("in pieces])", "in pieces]\n    return -player, pieces"),
        ],
    );
    let in_place: Edits = &[
        ("state: &State) -> State {", "state: &mut State) {"),
        ("    (-state.0, kept", "    *state = (-state.0, kept"),
    ];
    let desk = Desk::new();
    desk.put("class/a.py", python).put("class/b.rs", edited(RUST.right, in_place));
    assert_eq!(desk.scores("grade class"), [Some(97.0); 2]);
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

#[test]
fn a_compilers_everyday_complaint_costs_a_slip() {
    let pasted = edited(
        ML,
        &[(
            "fun step",
            "val emptysquare = fn : position * state -> bool\n- legalpos (0, 3);\nval it = false : bool\nfun step",
        )],
    );
    let moved = edited(
        RUST.right,
        &[
            ("state.1.iter().copied()", "pieces.into_iter()"),
            ("    let kept", "    let pieces = state.1;\n    let kept"),
        ],
    );
    let index = edited(RUST.right, &[("(side + 1) as usize", "side + 1")]);
    let desk = Desk::new();
    desk.put("class/a.sml", pasted).put("class/b.rs", moved).put("class/c.rs", index);
    assert_eq!(desk.scores("grade class"), [Some(97.0); 3]);
}

#[test]
fn a_flanks_that_answers_yes_or_no_is_left_to_a_person_in_python_too() {
    let text = edited(
        PYTHON.right,
        &[("return run if", "return run > 0 if"), ("state[0] else 0", "state[0] else False")],
    );
    assert_eq!(verdict(&Desk::new().grade_each("py", &[text], "--seed 1")[0]), "ungraded");
}

#[test]
fn a_crash_is_not_taken_for_a_refusal() {
    let refuses = "    if not flipped:\n        raise ValueError(position)\n    list(range(9))[position[0] * position[1] // 64 * 9]\n    return (-player,";
    let text = edited(PYTHON.right, &[("    return (-player,", refuses)]);
    let result = Desk::new().grade_each("py", &[text], "--seed 1").remove(0);
    assert!(result["score"] == 91.0 && result.to_string().contains("IndexError"), "{result}");
}
