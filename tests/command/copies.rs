//! `similar.csv` lists copies through their disguises, and nobody else.

use std::path::Path;

use crate::work::{Desk, ML, PERL, edited};

fn honest(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/honest");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// Grades the folder `class`, and gives each pair as `a b`.
fn pairs(desk: &Desk, options: &str) -> Vec<String> {
    desk.results(format!("grade class --out marks {options}").trim_end());
    let table = desk.read("marks/similar.csv");
    assert!(table.trim_start_matches('\u{feff}').starts_with("a,b,share,"));
    let names = |row: &str| Vec::from_iter(row.split(',').take(2)).join(" ");
    table.lines().skip(1).map(names).collect()
}

#[test]
fn a_disguised_copy_and_a_partial_one_are_found_among_honest_work() {
    let desk = Desk::new();
    for n in 1..=23 {
        desk.put(&format!("class/s{n}/hw1.sml"), honest(&format!("{n:02}.sml")));
    }
    let renamed =
        [("p:", "at:"), (" p", " at"), ("(p,", "(at,"), ("change", "turn"), (", ", " ,\n")];
    let renamed = edited(&honest("02.sml"), &renamed).replace(" atrint", " print");
    let mut reordered = Vec::from_iter(renamed.split("\n\n"));
    reordered.swap(1, 2);
    reordered.insert(4, "(* All my own work. *)\nfun spare (a, b) = a * a + b * b;");
    desk.put("class/whole/hw1.sml", reordered.join("\n\n"));
    let source = honest("04.sml");
    let part = &source[source.find("fun flanks").unwrap()..source.find("fun show").unwrap()];
    desk.put("class/part/hw1.sml", honest("24.sml") + part);
    let mut found = pairs(&desk, "");
    found.sort();
    assert_eq!(found, ["part s4", "s2 whole"]);
    for entry in std::fs::read_dir(desk.path("marks/students")).unwrap() {
        let page = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(!page.contains("copied") && !page.contains("similar"));
    }
}

#[test]
fn renaming_hides_nothing_in_any_language() {
    let solutions = [
        ("solution.py", "player", include_str!("../../docs/solutions/solution.py")),
        ("solution.rs", "position", include_str!("../../docs/solutions/solution.rs")),
        ("reversi.pl", "self", PERL),
    ];
    for (name, word, text) in solutions {
        let desk = Desk::new();
        let copy = edited(text, &[(word, "other_name")]).replace("\n\n", "\n\n\n");
        desk.put(&format!("class/Rook/{name}"), text).put(&format!("class/Wren/{name}"), copy);
        assert_eq!(pairs(&desk, ""), ["Rook Wren"], "{name}");
    }
}

#[test]
fn starters_and_partners_are_no_pair() {
    let desk = Desk::new();
    desk.run("kit --language sml --out kit");
    for name in ["Rook", "Wren"] {
        desk.put(&format!("class/{name}/hw1.sml"), desk.read("kit/hw1.sml"));
    }
    desk.put("class/Jay/hw1.sml", ML).put("class/Owl/hw1.sml", ML).put("given.sml", ML);
    assert_eq!(pairs(&desk, ""), ["Jay Owl"]);
    assert!(pairs(&desk, "--starter given.sml").is_empty());
    desk.put("roster.csv", "Name,Group\nRook,\nWren,\nJay,One\nOwl,One");
    assert!(pairs(&desk, "--roster roster.csv").is_empty());
}

#[test]
fn the_starter_for_a_command_is_no_sign_of_copying() {
    let desk = Desk::new();
    let starter = include_str!("../../docs/starters/solution.py");
    desk.put("class/Rook/solution.py", starter).put("class/Wren/solution.py", starter);
    desk.put("rubric.toml", "version = 1\ncommand = 'python3 solution.py'");
    assert!(pairs(&desk, "--rubric rubric.toml").is_empty());
}

#[test]
fn earlier_terms_are_compared_with_the_class_and_not_with_each_other() {
    let desk = Desk::new();
    desk.put("class/Rook/hw1.sml", honest("01.sml")).put("class/Wren/hw1.sml", honest("03.sml"));
    desk.put("old/Jay/hw1.sml", ML).put("old/Owl/hw1.sml", ML).put("web.sml", honest("03.sml"));
    assert_eq!(pairs(&desk, "--compare old --compare web.sml"), ["Wren web.sml"]);
    assert_eq!(desk.run("grade class --out marks --compare missing").exit, 2);
}

#[test]
fn a_regrade_without_the_outside_code_says_that_its_pairs_are_gone() {
    let desk = Desk::new();
    desk.put("class/Rook/hw1.sml", honest("01.sml")).put("class/Wren/hw1.sml", honest("03.sml"));
    desk.put("web.sml", honest("03.sml")).put("moved/web.sml", honest("03.sml"));
    for path in ["web.sml", "moved/web.sml"] {
        let run = desk.run(&format!("grade class --out marks --compare {path}"));
        assert_eq!(run.exit, 0, "{}", run.all());
    }
    let run = desk.run("grade class --out marks");
    assert!(run.exit == 1 && run.stderr.contains("copies of `moved/web.sml`"), "{}", run.all());
}

#[test]
fn a_rare_wrong_answer_that_both_give_is_named() {
    let desk = Desk::new();
    let wrong = edited(ML, &[(", (~1, 1)]", "]")]);
    desk.put("class/Rook/hw1.sml", &wrong).put("class/Wren/hw1.sml", format!("(* Mine *){wrong}"));
    assert_eq!(pairs(&desk, ""), ["Rook Wren"]);
    assert!(desk.read("marks/similar.csv").contains(",move,"));
}

#[test]
fn one_file_that_much_of_the_class_hands_in_is_no_starter() {
    let desk = Desk::new();
    for n in 0..12 {
        desk.put(&format!("class/copier{n}/hw1.sml"), ML);
    }
    desk.put("class/Rook/hw1.sml", honest("01.sml")).put("class/Wren/hw1.sml", honest("03.sml"));
    let found = pairs(&desk, "").join(" ") + " ";
    assert!((0..12).all(|n| found.contains(&format!("copier{n} "))) && !found.contains("Rook"));
}
