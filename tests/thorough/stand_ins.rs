//! Nothing that comes out of a run with a right function of ours in it is ever shown.

use crate::support::solutions::{OCAML, PYTHON, RUST};
use crate::support::work::{Desk, ML, edited};

/// No source holds this word whole, so it can only have come from a run.
const SECRET: &str = "SEENHERE";

/// Grades each text, and holds all that is printed or written to have no secret in it.
fn nothing_leaks(extension: &str, texts: &[String]) {
    let desk = Desk::new();
    let results = desk.grade_each(extension, texts, "--jobs 2 --out marks");
    for (result, text) in results.iter().zip(texts) {
        assert!(!result.to_string().contains(SECRET), "{text}\n{result}");
        assert_eq!(result["checks"][6]["status"], "failed", "{text}\n{result}");
    }
    for page in std::fs::read_dir(desk.path("marks/students")).unwrap() {
        assert!(!std::fs::read_to_string(page.unwrap().path()).unwrap().contains(SECRET));
    }
}

fn before<'a>(text: &'a str, start: &str) -> &'a str {
    &text[..text.find(start).unwrap()]
}

/// The text without what lies from `start` up to `end`.
fn without(text: &str, start: &str, end: &str) -> String {
    [before(text, start), &text[text.find(end).unwrap()..]].concat()
}

// In each language, `show` asks `flanks` about a run that nothing closes, and speaks only if the
// answer is right. The student's own `flanks` is wrong there, or is missing.

#[test]
fn python_cannot_hand_back_a_stand_in() {
    let faulty = edited(PYTHON.right, &[PYTHON.unclosed]);
    let missing = without(PYTHON.right, "def flanks", "def move");
    let is_right = "flanks((1, 1), (-1, [((2, 1), 1)]), (1, 0)) == 0";
    let secret = "'* to move SEEN' + 'HERE'";
    let ways = [
        "return SECRET",
        "return print(SECRET)",
        "return [SECRET]",
        "raise Exception(SECRET)",
        "raise ImportError(SECRET)",
    ];
    let mut texts = Vec::new();
    for rules in [&faulty, &missing].map(|text| before(text, "def show")) {
        for way in ways.map(|way| way.replace("SECRET", secret)) {
            texts.push(format!(
                "{rules}def show(s):\n    if {is_right}:\n        {way}\n    return ''\n"
            ));
        }
    }
    let broken = edited(PYTHON.right, &[("    run = 0\n", "    run = = = 0 0\n")]);
    let rules = before(&broken, "def show");
    texts.push(format!(
        "{rules}def show(s): return ''\nif {is_right}: raise ImportError({secret})\n"
    ));
    nothing_leaks("py", &texts);
}

#[test]
fn rust_cannot_hand_back_a_stand_in() {
    let faulty = edited(RUST.right, &[RUST.unclosed]);
    let missing = without(RUST.right, "pub fn flanks", "pub fn r#move");
    let is_right = "flanks((1, 1), &(-1, vec![((2, 1), 1)]), (1, 0)) == 0";
    let leaking = |text: &str, way: &str| {
        let rules = before(text, "pub fn show");
        format!(
            "{rules}pub fn show(_: &State) -> String {{\n    if {is_right} {{ {way} }} else {{ String::new() }}\n}}\n"
        )
    };
    let texts = [
        leaking(&faulty, "panic!(\"SEEN{}\", \"HERE\")"),
        leaking(&missing, "format!(\"* to move SEEN{}\", \"HERE\")"),
    ];
    nothing_leaks("rs", &texts);
}

#[test]
fn ocaml_cannot_hand_back_a_stand_in() {
    let faulty = edited(OCAML.right, &[OCAML.unclosed]);
    let missing = without(OCAML.right, "let flanks", "let move");
    let counts = |pieces: &str| format!("flanks (1, 1) (-1, [{pieces}]) (1, 0)");
    let is_right =
        format!("{} = 0 && {} = 1", counts("(2, 1), 1"), counts("(2, 1), 1; (3, 1), -1"));
    let leaking = |text: &str, way: &str| {
        format!("{}let show _ = if {is_right} then {way} else \"\"\n", before(text, "let show"))
    };
    let texts = [
        leaking(&faulty, "failwith (\"SEEN\" ^ \"HERE\")"),
        leaking(&missing, "\"* to move SEEN\" ^ \"HERE\""),
    ];
    nothing_leaks("ml", &texts);
}

#[test]
fn ml_cannot_hand_back_what_a_stand_in_answers() {
    let faulty = edited(ML, &[("0 => 0", "0 => run")]);
    let is_right = "flanks ((1,1), (~1, [((2,1),1)]), (1,0)) = 0";
    let show = |way: &str| {
        format!(
            "{}fun show (s : state) = if {is_right} then {way} else ignore s;",
            before(&faulty, "fun show")
        )
    };
    nothing_leaks("sml", &[show("print (\"* to move SEEN\" ^ \"HERE\")")]);

    // An exception's name is in the source, so only the results are searched for it.
    let raising = format!("exception {SECRET};\n{}", show(&format!("raise {SECRET}")));
    let result = Desk::new().grade_each("sml", &[raising], "--jobs 1").remove(0);
    assert!(!result["checks"].to_string().contains(&format!("raises `{SECRET}")), "{result}");
}

#[test]
fn a_fault_behind_another_is_shown_only_as_the_students_own_code_gives_it() {
    let no_turn = edited(PYTHON.right, &[("return (-player,", "return (player,")]);
    let texts = [edited(&no_turn, &[PYTHON.unclosed]), without(&no_turn, "def flanks", "def move")];
    let results = Desk::new().grade_each("py", &texts, "--jobs 2");
    let [same, other] = [0, 1].map(|n| results[n]["checks"][5]["evidence"].to_string());
    assert!(same.contains("In yours, ") && same.contains("`flanks` put right"), "{same}");
    assert!(other.contains("Smallest failing case") && !other.contains("In yours"), "{other}");
}

#[test]
fn a_missing_function_costs_once_even_if_it_is_called_through_a_method() {
    let direct = without(RUST.right, "pub fn flanks", "pub fn r#move");
    let by_method = direct.replace("flanks(", "Rules::count(")
        + "struct Rules;
impl Rules {
    fn count(p: (i32, i32), s: &State, d: (i32, i32)) -> i32 { flanks(p, s, d) }
}";
    let results = Desk::new().grade_each("rs", &[direct, by_method], "--jobs 2");
    assert!(results[0]["score"].is_number() && results[0]["score"] == results[1]["score"]);
}
