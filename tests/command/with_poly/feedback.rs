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
