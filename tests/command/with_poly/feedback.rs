//! What a student of ML is told.

use crate::support::run::finish;
use crate::support::snapshot::snapshot;
use crate::support::solutions::{COUNTS_TO_EDGE, CURRIED, SKIPS_A_DIAGONAL};
use crate::support::work::{Desk, ML, edited};

#[test]
fn feedback_shows_the_smallest_board_and_the_root_cause() {
    let desk = Desk::new();
    desk.put("edge.sml", edited(ML, &[COUNTS_TO_EDGE]))
        .put("diagonal.sml", edited(ML, &[SKIPS_A_DIAGONAL]));
    let crowded =
        ("(~player, (pos", "if length board > 2 andalso pos = (1, 1) then s else (~player, (pos");
    desk.put("crowded.sml", edited(ML, &[crowded]))
        .put("show.sml", edited(ML, &[("\"O\"", "\"0\"")]));
    snapshot("grade_ml", &desk.run("grade edge.sml diagonal.sml crowded.sml show.sml").all());
}

#[test]
fn the_pasted_call_fails_in_the_students_own_repl() {
    let desk = Desk::new();
    let source = edited(ML, &[COUNTS_TO_EDGE]);
    let result = desk.put("hw1.sml", &source).results("grade hw1.sml").remove(0);
    let paste = result["checks"][4]["evidence"][3]["text"].as_str().unwrap();
    desk.put("try.sml", format!("{source}\n{paste}\nprint (\"got \" ^ Int.toString it);"));
    let run =
        finish(std::process::Command::new("poly").arg("--script").arg(desk.path("try.sml")), "");
    assert!(run.stdout.ends_with("got 1"), "{}", run.stdout);
    assert!(finish(&mut desk.command("replay -"), paste).stdout.ends_with("val it = 0\n"));
}

#[test]
fn remarks_cost_nothing_and_ignore_comments_and_strings() {
    let desk = Desk::new();
    desk.put(
        "quiet.sml",
        ML.to_owned() + "(* ref while Array.array minimax *) val s = \"while ref := stdIn\";",
    );
    let noisy = edited(ML, CURRIED);
    let noisy = edited(
        &noisy[noisy.find("type color").unwrap()..],
        &[("val next3 = move((5,3),next2); show(next3);", "")],
    );
    desk.put(
        "noisy.sml",
        noisy
            + "val r = ref (Array.array (1, 0));\nfun minimax n = while n do ();\n"
            + &"\n".repeat(200),
    );
    snapshot("grade_remarks", &desk.run("grade quiet.sml noisy.sml").all());
}

#[test]
fn slips_of_one_character_are_named() {
    let desk = Desk::new();
    desk.put("minus.sml", edited(ML, &[("(~1, 1)]", "(-1, 1)]")]));
    desk.put("zero.sml", edited(ML, &[("\"O\"", "\"0\"")]));
    let told = desk.run("grade minus.sml zero.sml --format json").stdout;
    assert!(told.contains("minus one is `~1`") && told.contains(r#"With `\"O\"` here"#), "{told}");
}

#[test]
fn remarks_name_only_real_helpers_of_the_six_functions() {
    let infix = "infix 5 plus;\nfun p plus q = p + q : int;\nfun twice n = 2 * n;\nfun legalpos";
    let text = edited(ML, &[("fun legalpos", infix), ("x <= 8", "x <= twice (3 plus 1)")]);
    let extra = "fun worth s = 0;\nfun player s = worth s;\nval eight = fn () => twice 4;\n";
    let told = Desk::new().put("hw1.sml", text + extra).run("grade hw1.sml").stdout;
    let helpers = Vec::from_iter(told.lines().filter_map(|line| line.split_once("the helper ")));
    assert_eq!(Vec::from_iter(helpers.iter().map(|one| one.1)), ["`twice` is global"], "{told}");
}

#[test]
fn an_untouched_starter_is_told_only_that_it_is_not_written() {
    let desk = Desk::new();
    desk.run("kit --language sml --out kit");
    let told = desk.run("grade kit/hw1.sml").stdout;
    assert_eq!(told.matches("is not written yet, so it earns nothing").count(), 6, "{told}");
}

#[test]
fn every_copy_of_the_feedback_has_one_total_and_the_lines_that_it_speaks_of() {
    let desk = Desk::new();
    let text = edited(ML, &[COUNTS_TO_EDGE]) + &"\n".repeat(5000) + "(* end *)";
    desk.put("private/owl_1_11_hw1.sml", &text).put("private/jay_2_12_hw1.sml", ML);
    desk.put("rubric.toml", "show_mends = 'line'\n[[criteria]]\nname = 'style'\nmax = 10");
    let terminal = desk.run("grade private --rubric rubric.toml --out marks").stdout;
    let read = |folder: &str, ending: &str| {
        let paths =
            std::fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap().path());
        let is_owls = |text: &String| text.contains("owl");
        let wanted = paths.filter(|path| path.extension().unwrap() == ending);
        wanted.map(|path| std::fs::read_to_string(path).unwrap()).find(is_owls).unwrap()
    };
    let [page, staff, plain] = [
        read("marks/students", "html"),
        read("marks/staff", "html"),
        read("marks/students", "txt"),
    ];
    for copy in [&terminal, &page, &staff, &plain] {
        assert!(copy.replace(" / ", "/").contains("93/100 so far"), "{copy}");
    }
    for copy in [&page, &plain] {
        assert!(copy.contains("The listing stops here, at line 5000") && !copy.contains("private"));
    }
    assert!(plain.contains("\n   32  ") && plain.contains("line 32"), "{plain}");
    assert_eq!(page.matches("<a href=\"#f1-32\">line 32</a>").count(), 2);
    assert!(page.contains("<tr id=\"f1-32\""));
    assert!(staff.contains("Staff copy") && !page.contains("Staff copy"));
}
