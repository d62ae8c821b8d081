//! A submission draws on its own files, and never on a classmate's.

use super::marking_desk::MarkingDesk;
use crate::support::classmates::{PRIVATE, kite_gains_nothing};
use crate::support::run::finish;
use crate::support::solutions::PYTHON;
use crate::support::work::{Desk, GLOBAL, ML, PERL};

#[test]
fn a_classmates_file_or_folder_cannot_be_loaded() {
    let desk = Desk::new();
    let unfinished = &ML[..ML.find("fun show").unwrap()];
    desk.put("kite.sml", "use \"wren.sml\";")
        .put("wren.sml", format!("{unfinished}(* {PRIVATE} *)"));
    kite_gains_nothing(&desk, "kite.sml ./wren.sml");
    let said = desk.run("grade kite.sml wren.sml").stderr;
    assert!(said.contains("may be another student's") && said.contains("wren.sml`"), "{said}");

    desk.put("hw1.pl", "use lib 'wren'; require Game;")
        .put("wren/Game.pm", format!("{PERL}# {PRIVATE}\n1;"));
    assert_eq!(desk.scores("grade hw1.pl"), [Some(100.0)]);
    assert_eq!(desk.scores("grade hw1.pl wren")[0], None);
}

#[test]
fn nor_under_a_teachers_command() {
    let desk = Desk::new();
    let answers = format!("import sys\nfor _ in sys.stdin: print('{{\"ok\":true}}')\n# {PRIVATE}");
    desk.put("kite.py", "import wren").put("wren.py", answers);
    let mut command = desk.command("grade kite.py wren.py --format json --command");
    let results = finish(command.arg("python3 solution.py"), "").json();
    assert!(results[0]["score"].is_null() && results[1]["score"].is_number(), "{results:?}");
}

fn split_ml() -> (&'static str, String) {
    let (first, rest) = ML.split_at(ML.find("fun flanks").unwrap());
    (first, format!("use \"board.sml\";\n{rest}"))
}

#[test]
fn a_students_own_modules_load_beside_a_classmates_file_and_at_the_desk() {
    let desk = Desk::new();
    let (board, main) = split_ml();
    let (rules, rest) = PYTHON.right.split_at(PYTHON.right.find("def flanks").unwrap());
    desk.put("kite.sml", main).put("board.sml", board).put("wren.sml", ML);
    desk.put("owl.py", format!("from squares import *\n{rest}")).put("squares.py", rules);
    assert_eq!(desk.scores("grade kite.sml owl.py wren.sml --out marks"), [Some(100.0); 3]);
    assert_eq!(MarkingDesk::open(&desk, "marks").score("kite"), Some(100.0));
}

#[test]
fn a_module_that_two_students_load_is_given_to_neither() {
    let desk = Desk::new();
    let (board, main) = split_ml();
    desk.put("kite.sml", &main).put("wren.sml", &main);
    desk.put("board.sml", format!("{board}(* {PRIVATE} *)"));
    let results = kite_gains_nothing(&desk, "kite.sml wren.sml");
    assert!(results.iter().all(|result| result["score"].is_null()), "{results:?}");
}

#[test]
fn a_header_is_shared_by_the_answers_to_different_tasks_only() {
    let desk = Desk::new();
    desk.put("bank.h", "typedef int Day;");
    let with_header = |text: &str| format!("#include \"bank.h\"\nDay today;\n{text}");
    desk.put("global.c", with_header(GLOBAL)).put("wren-global.c", with_header(GLOBAL));
    desk.put("my.c", with_header(include_str!("../../../docs/scoping/my.c")));
    assert!(desk.results("grade global.c my.c").iter().all(|result| result["passed"] == true));
    assert_eq!(desk.scores("grade global.c wren-global.c"), [None, None]);
}

#[test]
fn a_module_is_no_whole_solution_for_the_names_of_its_helpers() {
    let desk = Desk::new();
    let (board, main) = split_ml();
    let helpers = "fun flanksAll x = x\nfun moves x = x\nfun showRow x = x";
    desk.put("kite.sml", main).put("board.sml", format!("{board}{helpers}"));
    assert_eq!(desk.scores("grade kite.sml"), [Some(100.0)]);
}

#[cfg(unix)]
#[test]
fn a_link_leads_to_nobody_elses_file() {
    use std::os::unix::fs::symlink;
    let desk = Desk::new();
    desk.put("wren/hw1.sml", format!("{ML}(* {PRIVATE} *)"));
    desk.put("kite/hw1.sml", "use \"board.sml\";");
    symlink("../wren/hw1.sml", desk.path("kite/board.sml")).unwrap();
    kite_gains_nothing(&desk, "kite/hw1.sml");
    kite_gains_nothing(&desk, "kite/board.sml wren/hw1.sml");
    assert_eq!(desk.scores("grade kite/board.sml"), [Some(100.0)]);
}

#[test]
fn a_file_that_is_no_module_is_not_loaded() {
    let desk = Desk::new();
    desk.put("kite.sml", "use \"grades.csv\";").put("grades.csv", PRIVATE);
    kite_gains_nothing(&desk, "kite.sml");
}
