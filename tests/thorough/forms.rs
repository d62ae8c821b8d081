//! Right logic in the wrong form is tested in full, and costs the same in every language.

use crate::parity::{ML, MODELS, marks_alike, one_mark};
use crate::support::solutions::{PYTHON, RUST};
use crate::support::work::{Desk, Edits, edited, verdict};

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
fn other_symbols_cost_a_slip_and_hide_no_fault() {
    let own: Edits = &[("\"*\"", "\"B\""), ("\"O\"", "\"W\""), ("\".\"", "\"-\"")];
    assert_eq!(one_mark("show: show", true, [own; 4]), 97.0);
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
