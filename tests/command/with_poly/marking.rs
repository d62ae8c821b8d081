//! Rubrics, a person's own marks, the formats of results, and going on after a stop.

use std::process::Stdio;

use crate::support::snapshot::snapshot;
use crate::support::solutions::{COUNTS_TO_EDGE, SKIPS_A_DIAGONAL};
use crate::support::work::{Desk, ML, edited};

fn two_students() -> Desk {
    let desk = Desk::new();
    desk.put("class/owl.sml", edited(ML, &[SKIPS_A_DIAGONAL])).put("class/wren.sml", ML);
    desk
}

#[test]
fn a_rubric_sets_weights_and_what_students_see_and_is_recorded() {
    let desk = two_students();
    assert_eq!(desk.run("grade --write-rubric rubric.toml").exit, 0);
    assert_eq!(desk.run("grade --write-rubric rubric.toml").exit, 2, "it is never overwritten");
    let edits = [
        ("move = 30", "move = 40"),
        ("credit = 1.0", "credit = 0"),
        ("hidden = []", "hidden = [\"move\"]"),
        ("seed = 1", "seed = 9"),
    ];
    desk.put("rubric.toml", edited(&desk.read("rubric.toml"), &edits));
    let results = desk.results("grade class --rubric rubric.toml --out marks");
    assert_eq!([&results[0]["score"], &results[0]["max_score"]], [70.0, 110.0]);
    assert!(
        results[0]["graded_with"]["seed"] == 9
            && results[0]["graded_with"]["interpreters"][0]
                .as_str()
                .unwrap()
                .starts_with("Poly/ML 5")
    );

    let listed = |folder| {
        std::fs::read_dir(desk.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
    };
    let page = desk.read(&format!(
        "marks/students/{}",
        listed("marks/students").find(|name| name.contains("owl")).unwrap()
    ));
    assert!(
        page.contains("70 / 70")
            && !page.contains("/ 40")
            && !page.contains("never looks")
            && !page.contains("wren"),
        "{page}"
    );
    let kept = listed("marks").find(|name| name.starts_with("rubric-")).unwrap();
    assert_eq!(
        desk.results(&format!("grade class --rubric marks/{kept}")),
        results,
        "an appeal gives the same marks"
    );
}

#[test]
fn a_mistake_in_a_rubric_is_named_with_its_line() {
    let desk = two_students();
    let rubrics = [
        "sead = 2",
        "\n[limits]\nsecnods = 2",
        "[weights.functions]\nflank = 2",
        "[weights.function]",
        "hidden = [\"mvoe\"]",
        "partial_credit = 50",
        "version = 2\nnew = 1",
        "[late]\ndue = \"Friday\"",
        "[[criteria]]\nname = \"Comment\"\nmax = 1",
        "seed = ",
        "[prices.move]\ntrun = 2",
        "\nprices.mvoe.turn = 2",
        "[prices.show]\nplayer = -5",
        "prices.compile.error = 1",
        "\n[prices.functions.move]\nturn = 1",
    ];
    let runs = rubrics
        .map(|rubric| desk.put("rubric.toml", rubric).run("grade class --rubric rubric.toml"));
    assert!(runs.iter().all(|run| run.exit == 2));
    snapshot("rubric_errors", &runs.map(|run| run.stderr).concat());
}

#[test]
fn no_regrade_loses_what_a_person_typed() {
    let desk = two_students();
    desk.put("rubric.toml", "[late]\npenalty = 50\n[[criteria]]\nname = \"style\"\nmax = 10");
    let grade = "grade class --rubric rubric.toml --out marks";
    assert_eq!(desk.results(grade)[1]["awaiting"][0], "style");
    assert!(!desk.read("marks/import.csv").contains("wren"), "an unfinished mark is not imported");

    // As a European Excel saves it: Latin-1, semicolons, decimal commas, and a title on top.
    let sheet = "Marks\r\nKey;Student;Style;override;late;file;comment;mine\r\nname:owl.sml;owl;;42;;;\"Tr\u{e8}s bien;\n<b>\";x\r\n\
        name:wren.sml;wren;7,5;;yes;;;\r\nname:gone.sml;gone;;;;;;;a note\r\n";
    desk.put("marks/by-hand.csv", Vec::from_iter(sheet.chars().map(|c| c as u8)));
    assert_eq!(desk.scores(grade), [Some(42.0), Some(53.75)]);

    desk.put("class/tern/one.sml", ML).put("class/tern/two.sml", edited(ML, &[COUNTS_TO_EDGE]));
    desk.put(
        "rubric.toml",
        desk.read("rubric.toml") + "\n[[criteria]]\nname = \"extra\"\nmax = 5\nbonus = true",
    );
    assert_eq!(desk.scores(grade), [Some(42.0), None, Some(53.75)]);
    let saved = std::fs::read(desk.path("marks/by-hand.csv")).unwrap();
    let saved = String::from_iter(saved.into_iter().map(char::from));
    snapshot("by_hand", &saved);

    desk.put(
        "marks/by-hand.csv",
        edited(&saved, &[("tern;;;;;", "tern;9;;;one.sml;"), ("7,5", "75")]),
    );
    let results = desk.results(grade);
    assert!(results[1]["score"] == 109.0 && results[2]["score"].is_null());
    assert_eq!(results[1]["path"], "class/tern/one.sml");
    assert_eq!(
        results[2]["error"],
        "by-hand.csv line 5, column `Style`: expected a number from 0 to 10, found `75`"
    );

    desk.put("marks/by-hand.csv", "what;is;this");
    assert_eq!(
        (desk.run(grade).exit, desk.read("marks/by-hand.csv").as_str()),
        (2, "what;is;this")
    );
}

#[test]
fn a_run_that_is_killed_goes_on_and_any_number_of_jobs_gives_the_same_marks() {
    let desk = Desk::new();
    for n in 0..24 {
        desk.put(
            &format!("class/s{n:02}x.sml"),
            format!("(* {n} *)") + &edited(ML, &[COUNTS_TO_EDGE][..usize::from(n % 6 == 0)]),
        );
    }
    let mut first = desk
        .command("grade class --out marks --jobs 1")
        .env("TMPDIR", desk.path(""))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(first.stdout.take().unwrap()));
    lines.nth(2).unwrap().unwrap();
    first.kill().and_then(|()| first.wait()).unwrap();

    let resumed = desk.run("grade class --out marks --jobs 16 --format json");
    let recalled = resumed.stderr.lines().nth_back(1).unwrap().rsplit(' ').next().unwrap().parse();
    assert!(recalled.is_ok_and(|count: usize| count >= 3), "{}", resumed.stderr);
    assert_eq!(resumed.json(), desk.results("grade class --jobs 1"));
    assert_eq!(resumed.stdout, desk.read("marks/results.jsonl"));
    let changed = desk.put("class/s00x.sml", ML).run("grade class --out marks");
    assert!(
        changed.stderr.contains("graded before: 23")
            && changed.stdout.starts_with("class/s00x.sml: 100/100")
    );
}

#[test]
fn a_students_text_stays_text_in_every_format() {
    let desk = Desk::new();
    let source =
        edited(ML, &[("print (mark player", "print (\"\\027]0;x\\000<script>]]>\" ^ mark 0")]);
    desk.put("class/=cmd<b>&\u{1b}.sml", source + "(* </td><script> *)")
        .put("class/wren.txt", "no");
    for format in ["text", "csv", "junit"] {
        let printed = desk.run(&format!("grade class --out marks --format {format}")).stdout;
        assert!(!printed.contains(['\u{1b}', '\0']), "{printed}");
        snapshot(
            &format!("format_{format}"),
            &Vec::from_iter(printed.lines().filter(|line| !line.contains("interpreters")))
                .join("\n"),
        );
    }
    let pages =
        std::fs::read_dir(desk.path("marks/students")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages
        .chain([desk.path("marks/class.html")])
        .map(|path| std::fs::read_to_string(path).unwrap())
    {
        assert!(!page.contains("<script") && !page.contains("<b>"), "{page}");
    }
}

#[test]
fn a_slip_in_the_sheet_withholds_a_mark_instead_of_giving_a_wrong_one() {
    let desk = Desk::new();
    desk.put("class/owl_1_10_hw1.sml", ML)
        .put("class/owl_1_11_hw1-1.sml", " ")
        .put("class/wren_2_12_hw1.sml", ML);
    let graded = |rows: &str| {
        desk.put("marks/by-hand.csv", format!("key,student,override,file,comment\n{rows}"));
        let run = desk.run("grade class --out marks");
        crate::support::run::Run { stdout: run.stdout.replace("\n    ", " "), ..run }
    };
    assert!(graded("canvas:1,owl,,hw1.sml").stdout.contains("2 passed"));
    assert!(
        graded("canvas:2,wren,,other.sml")
            .stdout
            .contains("`other.sml`, which is not in the submission")
    );
    assert!(graded("canvas:2,wren,950").stdout.contains("is 950, and the most is 100"));
    assert!(graded("canvas:2,owl,50").stdout.contains("was one column sorted alone?"));
    assert!(
        graded("canvas:1,owl,,,\"unclosed\ncanvas:2,wren,50")
            .stderr
            .contains("line 2: a `\"` is never closed")
    );
}

#[test]
fn two_runs_never_share_a_folder() {
    let desk = two_students();
    let lock =
        std::fs::File::open(desk.put("marks/.findings/lock", "").path("marks/.findings/lock"))
            .unwrap();
    lock.lock().unwrap();
    let refused = desk.run("grade class --out marks");
    assert!(refused.exit == 2 && refused.stderr.contains("another run is writing"));
    lock.unlock().unwrap();
    assert_eq!(desk.results("grade class --out marks").len(), 2);
}

#[test]
fn a_regrade_lists_the_marks_that_it_changes() {
    let desk = two_students();
    assert!(!desk.run("grade class --out marks").stderr.contains("changed"));
    let run = desk.put("class/owl.sml", ML).run("grade class --out marks");
    assert!(
        run.stderr.contains("changed: owl: from 94 to 100") && !run.stderr.contains("wren"),
        "{}",
        run.stderr
    );
    assert!(desk.read("marks/class.html").contains("owl: from 94 to 100"));
}

#[test]
fn text_fits_eighty_columns() {
    let desk = Desk::new();
    let crowded = ("(~player, (pos", "if length board > 20 then s else (~player, (pos");
    let name = format!("{}.sml", "long".repeat(30));
    let run = desk
        .put(&name, edited(ML, &[crowded, ("x <= 8", "x <= \"8\"")]))
        .run(&format!("grade {name}"));
    assert!(
        run.stdout.contains("Paste this")
            && run.stdout.lines().all(|line| line.chars().count() <= 80),
        "{}",
        run.stdout
    );
}

#[test]
fn a_price_is_changed_without_running_anything_and_the_class_page_counts_who_pays_it() {
    let desk = two_students();
    desk.run("grade class --out marks");
    let run = desk
        .put("rubric.toml", "prices.move.one_direction = 4")
        .run("grade class --rubric rubric.toml --out marks");
    assert!(
        run.stderr.contains("graded before: 2") && run.stderr.contains("owl: from 94 to 96"),
        "{}",
        run.stderr
    );
    let row =
        r#"move.<wbr>one_direction</code></td><td class="number">4</td><td class="number">1</td>"#;
    assert!(desk.read("marks/class.html").contains(row));
}

#[test]
fn no_file_shows_the_tail_of_a_float() {
    let desk = two_students();
    let checks = ["compile", "legalpos", "color", "emptysquare", "flanks", "move", "show"];
    let weights = checks.map(|check| format!("{check} = 7.143\n")).concat();
    let rubric = format!(
        "hidden = [\"color\", \"move\", \"show\"]\npartial_credit = 0.7\n[weights.functions]\n{weights}\
         [[criteria]]\nname = \"a\"\nmax = 0.1\n[[criteria]]\nname = \"b\"\nmax = 0.2"
    );
    let grade = "grade class --rubric rubric.toml --out marks";
    assert_eq!(desk.put("rubric.toml", rubric).scores(grade)[1], Some(50.0));
    let mut texts = Vec::from_iter(
        ["text", "csv", "junit"]
            .map(|format| desk.run(&format!("{grade} --format {format}")).all()),
    );
    texts.extend(["", "--format gradescope"].map(|format| {
        desk.run(format!("grade class/owl.sml --rubric rubric.toml {format}").trim_end()).all()
    }));
    for folder in ["marks", "marks/students", "marks/staff"] {
        let paths =
            std::fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap().path());
        texts.extend(paths.filter_map(|path| std::fs::read_to_string(path).ok()));
    }
    let tail = regex::Regex::new(r"[0-9]\.[0-9]{5}").unwrap();
    assert_eq!(texts.iter().find_map(|text| tail.find(text)), None);
}
