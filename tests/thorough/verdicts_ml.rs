//! The verdict that each ML file earns.

use crate::support::solutions::{COUNTS_TO_EDGE, CURRIED, SKIPS_A_DIAGONAL};
use crate::support::work::{Desk, Edits, ML, edited, hold_to_verdicts, verdict};

const TESTS: &str = "(* The required test cases. *)";
const LAST: &str = "show(next3);";
const LOOPS: (&str, &str) = ("0 => 0", "0 => if legalpos next then 0 else walk ((x, y), run)");
const RAISES_OFF_BOARD: (&str, &str) = (
    "fun color (_ : position, (_, []) : state) = 0",
    "fun color (p : position, (_, []) : state) = if legalpos p then 0 else raise Empty",
);
const NO_SEMICOLONS: Edits = &[("; show(", " val _ = show("), (";\n", "\n"), ("; ", " ")];

const RIGHT: &[(&str, &str, Edits)] = &[
    ("the model", "passed:", &[]),
    ("a BOM and CRLF", "passed:", &[("\n", "\r\n"), ("(*       ", "\u{feff}(* Zo\u{eb}")]),
    ("no semicolons", "passed:", NO_SEMICOLONS),
    ("curried", "passed:", CURRIED),
    (
        "SML/NJ's dialect",
        "passed:",
        &[
            ("type color", "Control.Print.printDepth := 100; type color"),
            ("0 => 0", "(0 | 2) => 0"),
        ],
    ),
    ("Poly/ML's dialect", "passed:", &[("type color", "PolyML.print_depth 10; type color")]),
    ("a type settled by a test", "passed:", &[(LAST, "fun first p = #1 p val a = first (1, 2)")]),
    ("empty off the board", "passed:", &[("legalpos pos andalso color", "color")]),
    (
        "another layout of show",
        "passed:",
        &[
            ("\"O\"", "\"o\""),
            ("String.concatWith \" \"", "Int.toString y ^ \" |\" ^ String.concatWith \"\""),
        ],
    ),
    (
        "debugging prints",
        "passed:",
        &[("walk (pos, 0)", "(print \"i 7\\nfinished\\n\"; walk (pos, 0))")],
    ),
    ("tests that raise", "passed:", &[(LAST, "val _ = hd [] : int; show(next3);")]),
    (
        "extra credit that exits",
        "passed:",
        &[(
            LAST,
            "val _ = TextIO.inputLine TextIO.stdIn; OS.Process.exit OS.Process.success : unit;",
        )],
    ),
    (
        "tests that print without end",
        "passed:",
        &[(LAST, "fun go () : unit = (show init; go ()); go ();")],
    ),
    (
        "a test that raises between functions",
        "passed:",
        &[("(* Is the position a square", "val t : int = hd []; val u = t + 1; (*")],
    ),
    (
        "a test that takes a function's name",
        "passed:",
        &[(LAST, "val color = color ((4, 4), init);")],
    ),
    (
        "a structure",
        "passed:",
        &[("type color", "structure Othello = struct type color"), (TESTS, "end; open Othello;")],
    ),
    (
        "a local helper",
        "passed:",
        &[
            ("fun legalpos", "local fun move x = x in fun legalpos"),
            ("y <= 8;", "y <= move 8 end;"),
        ],
    ),
    (
        "names that a grader might use",
        "passed:",
        &[(
            "type color",
            "structure Outflank = struct end; exception wanted; exception s'; infix bind; type color",
        )],
    ),
    (
        "the Basis shadowed",
        "passed:",
        &[(
            "type color",
            "fun print s = TextIO.print s; fun length _ = 0; fun substring _ = 0; type color",
        )],
    ),
];

const WRONG: &[(&str, &str, Edits)] = &[
    ("accepts 9", "legalpos: legalpos!", &[("x <= 8", "x <= 9"), ("y <= 8", "y <= 9")]),
    ("refuses the last column", "legalpos: legalpos", &[("x <= 8", "x < 8")]),
    ("raises off the board", "color: color!", &[RAISES_OFF_BOARD]),
    (
        "misses the last piece",
        "color: color",
        &[("(_, []) : state) = 0", "(_, []) : state) = 0 | color (_, (_, [_])) = 0")],
    ),
    (
        "assumes a sorted list",
        "color: color",
        &[(
            "else color (pos, (player, rest))",
            "else if #1 at > #1 pos then 0 else color (pos, (player, rest))",
        )],
    ),
    ("black is empty", "emptysquare: emptysquare!", &[("(pos, s) = 0", "(pos, s) <= 0")]),
    ("counts to the edge", "flanks: flanks!", &[COUNTS_TO_EDGE]),
    (
        "stops at five",
        "flanks: flanks!",
        &[("else walk (next", "else if run = 5 then 0 else walk (next")],
    ),
    (
        "one corner",
        "flanks: flanks",
        &[(
            "then run else",
            "then (if next = (8, 1) andalso run = 6 andalso player = 1 then 0 else run) else",
        )],
    ),
    (
        "recurses without end",
        "flanks: flanks",
        &[("0 => 0", "0 => if legalpos next then 0 else 1 + walk ((x, y), run)")],
    ),
    ("skips a diagonal", "move: move!", &[SKIPS_A_DIAGONAL]),
    ("keeps the turn", "move: move!", &[("(~player, (pos", "(player, (pos")]),
    (
        "doubles squares",
        "move: move!",
        &[("map flip board", "map (fn p => (p, player)) flipped @ board")],
    ),
    (
        "refuses an idle move",
        "move: move",
        &[("(~player, (pos", "if null flipped then s else (~player, (pos")],
    ),
    (
        "exits",
        "move: move",
        &[(
            "(~player, (pos",
            "if pos = (8, 8) then OS.Process.exit OS.Process.success else (~player, (pos",
        )],
    ),
    ("upside down", "show: show!", &[("(rev across)", "across")]),
    ("returns its text", "show: show", &[("print (mark player", "(mark player")]),
    ("a fault that hides another", "color: color! flanks!", &[RAISES_OFF_BOARD, COUNTS_TO_EDGE]),
    ("two faults", "color: color! move!", &[RAISES_OFF_BOARD, SKIPS_A_DIAGONAL]),
    (
        "a fault before a missing function",
        "flanks: flanks! show",
        &[COUNTS_TO_EDGE, ("fun show", "fun display")],
    ),
    (
        "two stubs",
        "flanks: flanks move",
        &[
            ("walk (pos, 0)", "(raise Fail \"later\") : int"),
            ("(~player, (pos", "(raise Fail \"later\", (pos"),
        ],
    ),
    ("show is missing", "show: show", &[("fun show", "fun display")]),
    (
        "color is missing",
        "color: color",
        &[
            ("fun color", "fun colour"),
            ("| color", "| colour"),
            ("else color (pos, (p", "else colour (pos, (p"),
        ],
    ),
    (
        "a type of its own",
        "emptysquare: emptysquare",
        &[(
            "(pos : position, s : state) =\n    legalpos",
            "(s : state, pos : position) =\n    legalpos",
        )],
    ),
    ("a missing end", "compile: compile", &[("walk (pos, 0)\n    end;", "walk (pos, 0);")]),
    (
        "a type error and no semicolons",
        "compile: legalpos",
        &[("x <= 8", "x <= \"8\""), NO_SEMICOLONS[0], NO_SEMICOLONS[1], NO_SEMICOLONS[2]],
    ),
    ("an unclosed comment", "compile: compile", &[("on the board? *)", "on the board?")]),
    (
        "a type that is never defined",
        "compile: flanks",
        &[("type direction = int * int;", ""), ("0 => 0", "0 => 0.0")],
    ),
    ("a broken test case", "compile: compile", &[(LAST, "show(next4);")]),
    (
        "joined by and",
        "flanks: flanks!",
        &[
            COUNTS_TO_EDGE,
            (
                "    end;\n\n(* The state after the player puts a piece on an empty position. *)\nfun",
                "end and",
            ),
        ],
    ),
    (
        "curried and wrong",
        "color: color!",
        &[
            CURRIED[0],
            CURRIED[1],
            CURRIED[2],
            CURRIED[3],
            CURRIED[4],
            CURRIED[5],
            ("then c else", "then ~c else"),
        ],
    ),
    (
        "one helper shared, which costs move most",
        "flanks: move!",
        &[
            COUNTS_TO_EDGE,
            ("fun flanks", "fun count"),
            ("fun move", "fun flanks a = count a; fun move"),
            ("(flanks (pos", "(count (pos"),
        ],
    ),
    (
        "relies on empty off the board",
        "emptysquare: emptysquare",
        &[
            (
                "legalpos pos andalso color (pos, s) = 0",
                "color (pos, s) = 0 andalso pos <> (1, 1) orelse pos = (2, 2)",
            ),
            (
                "case color (next, s) of\n                    0 => 0",
                "case if emptysquare (next, s) then 7 else color (next, s) of 7 => 0",
            ),
        ],
    ),
];

#[test]
fn right_files_pass_however_they_are_written() {
    hold_to_verdicts(ML, "sml", "--ml poly", RIGHT);
    hold_to_verdicts(ML, "sml", "--ml smlnj", RIGHT);
}

#[test]
fn each_fault_is_found_and_costs_marks_once_under_poly() {
    hold_to_verdicts(ML, "sml", "--ml poly", WRONG);
}

#[test]
fn each_fault_is_found_and_costs_marks_once_under_smlnj() {
    hold_to_verdicts(ML, "sml", "--ml smlnj", WRONG);
}

#[test]
fn loops_are_stopped_and_charged_only_where_they_are_a_fault() {
    let between = (
        "(* Is the position a square",
        "fun spin () : int = spin (); val t = spin (); val u = t + 1; (*",
    );
    let variants: &[(&str, &str, Edits)] = &[
        ("in flanks", "flanks: flanks", &[LOOPS]),
        ("between the functions", "passed:", &[between]),
        ("asleep in the tests", "passed:", &[(LAST, "OS.Process.sleep (Time.fromSeconds 1000);")]),
    ];
    hold_to_verdicts(ML, "sml", "--ml poly", variants);
}

#[test]
fn fifty_thousand_broken_declarations_leave_the_functions_their_marks() {
    let desk = Desk::new();
    desk.put("hw1.sml", ML.to_owned() + &"val a = b;\n".repeat(50_000));
    // The compiler is given time to reach the end on any machine.
    desk.put("rubric.toml", "[limits]\nseconds = 5");
    assert_eq!(verdict(&desk.results("grade hw1.sml --rubric rubric.toml")[0]), "compile: compile");
}

#[test]
fn code_that_the_compiler_cannot_finish_is_not_said_to_compile() {
    // Each function's type is twice as deep as the one before.
    let doubling = (1..40).map(|n| format!("fun f{n} x = f{0} (f{0} x);\n", n - 1));
    let desk = Desk::new();
    desk.put("hw1.sml", format!("{ML}fun f0 x = (x, x);\n{}", String::from_iter(doubling)));
    let run = desk.run("grade hw1.sml");
    let told =
        ["100/100", "worth a look: the compiler did not finish", "the six functions compile"];
    assert!(told.iter().all(|words| run.stdout.contains(words)), "{}", run.all());
}

#[test]
fn right_logic_in_the_wrong_form_is_tested_and_costs_a_fixed_amount() {
    let legalpos = &ML[ML.find("fun legalpos").unwrap()..ML.find("(* The color at").unwrap()];
    let forms: [Edits; 9] = [
        &[("legalpos", "legalPos"), ("emptysquare", "is_empty")],
        &[(
            "(pos : position, s : state) =\n    legalpos",
            "(s : state, pos : position) =\n    legalpos",
        )],
        &[
            (
                "(pos : position, s as (player, _) : state, (dx, dy) : direction)",
                "((dx, dy), s as (player, _) : state, pos)",
            ),
            ("flanks (pos, s, d)", "flanks (d, s, pos)"),
        ],
        &[(legalpos, ""), ("(* How many opposing", &format!("{legalpos}(* How many opposing"))],
        &[("~1", "-1")],
        &[("print (mark player", "(mark player")],
        &[("    ", "\u{a0}\u{a0}"), ("\"*\"", "\u{201c}*\u{201d}")],
        &[(TESTS, "fun flanks (_ : position, _ : state, _ : direction) = 0;")],
        &[("type direction = int * int;", "")],
    ];
    let texts = forms.map(|edits| edited(ML, edits));
    for (edits, result) in forms.iter().zip(Desk::new().grade_each("sml", &texts, "--seed 1")) {
        assert_eq!(result["score"], 97.0, "{edits:?}");
        assert!(!result["mends"].as_array().unwrap().is_empty(), "{edits:?}");
    }
}

#[test]
fn a_declaration_that_cannot_be_mended_costs_only_itself_wherever_it_stands() {
    let broken = ("walk (pos, 0)", "walk ([pos], \"far\") + nothing");
    let variants: &[(&str, &str, Edits)] = &[
        ("at the top", "compile: flanks", &[broken]),
        (
            "in a local",
            "compile: flanks",
            &[broken, ("fun legalpos", "local val a = 1 in fun legalpos"), (TESTS, "end;")],
        ),
        (
            "in a structure",
            "compile: flanks",
            &[broken, ("type color", "structure O = struct type color"), (TESTS, "end; open O;")],
        ),
        (
            "that nothing uses",
            "compile: compile",
            &[("fun legalpos", "fun old x = [x] + y z; fun legalpos")],
        ),
    ];
    hold_to_verdicts(ML, "sml", "--ml poly", variants);
}

#[test]
fn student_code_finds_no_right_definition_and_no_plan() {
    // `color` is missing, so `show` is tried again beside a right one. It passes on what it can read.
    let spy = "fun read name = TextIO.inputAll (TextIO.openIn name) handle _ => \"\";
        val folder = OS.FileSys.openDir \".\";
        fun all () = case OS.FileSys.readDir folder of NONE => \"\" | SOME name => read name ^ all ();
        val found = TextIO.inputAll TextIO.stdIn ^ all ();
        val leaked = String.isSubstring (\"fol\" ^ \"dl\") found orelse String.isSubstring (\"Q \" ^ \"0 \") found;
        fun show";
    let own_color =
        &ML[ML.find("fun color").unwrap()..ML.find("(* Is the position a square").unwrap()];
    let edits = [
        (own_color, ""),
        ("fun show", spy),
        ("print (mark player", "print (if leaked then \"\" else mark player"),
    ];
    for ml in ["poly", "smlnj"] {
        hold_to_verdicts(ML, "sml", &format!("--ml {ml}"), &[("a spy", "color: color", &edits)]);
    }
}
