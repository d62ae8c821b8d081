//! The edit that mends a submission, where it is shown, and what is said when there is none.

use crate::support::slips::ML_SOLUTIONS;
use crate::support::solutions::COUNTS_TO_EDGE;
use crate::support::work::{Desk, Edits, ML, edited};

const HELPERS: &str = ML_SOLUTIONS[1].1;

#[test]
fn a_slip_in_a_second_file_is_mended_there() {
    let desk = Desk::new();
    let (rules, rest) = HELPERS.split_at(HELPERS.find("fun legalpos").unwrap());
    desk.put("owl/util.sml", edited(rules, &[("n < 9", "n < 8")]))
        .put("owl/hw1.sml", format!("use \"util.sml\";\n{rest}"));
    let mend = &desk.results("grade owl/hw1.sml")[0]["mends"][0];
    assert_eq!((mend["file"].as_str(), mend["line"].as_u64()), (Some("util.sml"), Some(12)));
}

#[test]
fn without_a_mend_the_feedback_still_says_where_and_when() {
    let cases: [(&str, Edits, &str); 5] = [
        (
            ML,
            &[(
                "walk (pos, 0)",
                "if player * dx = 1 andalso player > 0 then 0 * dy else walk (pos, 0) * 1",
            )],
            "only when White moves",
        ),
        (
            ML,
            &[("if at = pos then c", "if at = pos then c * Int.min (1, 8 - #1 at)")],
            "only in column 8",
        ),
        (
            ML,
            &[("(rev across)", "(rev (List.take (across, 3) @ List.drop (across, 2)))")],
            "the row y = 3 is repeated",
        ),
        (
            ML,
            &[("color ((x, y), s)", "color ((Int.max (x + 1, 0), y), s)")],
            "x = 1 is missing and the other columns are shifted by 1",
        ),
        (
            HELPERS,
            &[(
                "if #1 first = p then #2 first else find (p, others)",
                "length others div 2 * #2 first",
            )],
            "Look at `find`",
        ),
    ];
    let texts = cases.map(|(solution, edits, _)| edited(solution, edits));
    for ((_, _, says), result) in
        cases.iter().zip(Desk::new().grade_each("sml", &texts, "--seed 1"))
    {
        assert!(result.to_string().contains(says), "{says}: {result}");
        let lost =
            result["checks"].as_array().unwrap().iter().filter(|check| check["status"] == "failed");
        assert_eq!(Vec::from_iter(lost.map(|check| check["line"].is_u64())), [true]);
    }
}

#[test]
fn the_rubric_says_how_much_students_see_and_the_marker_sees_all() {
    let desk = Desk::new();
    desk.put("hw1.sml", edited(ML, &[COUNTS_TO_EDGE]));
    // Whether the line is shown, and whether the edit is.
    let shown = |text: &str| (text.contains("line 32"), text.contains("cases of"));
    let in_format = |rubric: &str, format: &str| {
        shown(
            &desk
                .put("rubric.toml", rubric)
                .run(&format!("grade hw1.sml --rubric rubric.toml --format {format}"))
                .stdout,
        )
    };
    assert_eq!([in_format("", "text"), in_format("", "gradescope")], [(true, true), (true, false)]);
    assert_eq!(in_format("show_mends = 'edit'", "gradescope"), (true, true));
    assert_eq!(in_format("show_mends = 'line'", "text"), (true, false));
    assert_eq!(in_format("hidden = ['flanks']", "text"), (false, false));
    assert_eq!(in_format("show_mends = 'nothing'", "text"), (false, false));

    desk.run("grade hw1.sml --rubric rubric.toml --out marks");
    let page = |folder: &str| {
        let entry = std::fs::read_dir(desk.path("marks").join(folder)).unwrap().next().unwrap();
        std::fs::read_to_string(entry.unwrap().path()).unwrap()
    };
    assert_eq!([shown(&page("students")), shown(&page("staff"))], [(false, false), (true, true)]);
    assert!(
        desk.read("marks/class.html").contains("href=\"staff")
            && shown(&desk.read("marks/class.html")).1
    );
}

#[test]
fn a_student_who_sees_only_the_line_is_told_if_the_edit_changes_others() {
    let desk = Desk::new();
    desk.put("one.sml", edited(ML, &[COUNTS_TO_EDGE])).put("many.sml", ML.replace('~', "-"));
    desk.put("rubric.toml", "show_mends = 'line'");
    let told = |file: &str| desk.run(&format!("grade {file} --rubric rubric.toml")).stdout;
    assert!(told("one.sml").contains("A small edit of this line puts it right."));
    assert!(told("many.sml").contains("A small edit of this line and of others puts it right."));
}
