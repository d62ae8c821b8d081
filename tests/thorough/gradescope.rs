//! The autograder, unpacked into Gradescope's layout in a scratch folder, and Gradescope's export.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use crate::support::run::{Run, finish};
use crate::support::solutions::PYTHON;
use crate::support::work::{Desk, GLOBAL, ML, edited, zipped};

fn unpack_bundle(desk: &Desk, options: &str) {
    assert_eq!(desk.run(&format!("grade --gradescope-bundle bundle.zip{options}")).exit, 0);
    let bundle = std::fs::File::open(desk.path("bundle.zip")).unwrap();
    zip::ZipArchive::new(bundle).unwrap().extract(desk.path("autograder/source")).unwrap();
    desk.put("autograder/results/.keep", "");
}

/// `wrapper` may name a program that starts the script. With one, only the system's own tools are on
/// the path, since another user may be unable to read ours.
fn run_script(desk: &Desk, wrapper: &[&str], script: &str) -> Run {
    let mut command = Command::new("env");
    command.args(wrapper).arg("bash").arg(desk.path("autograder/source").join(script));
    if !wrapper.is_empty() {
        command.env("PATH", "/usr/bin:/bin");
    }
    let run = finish(command.env("AUTOGRADER_ROOT", desk.path("autograder")), "");
    assert_eq!(run.exit, 0, "{}", run.all());
    run
}

fn results_of_run(desk: &Desk, wrapper: &[&str]) -> Value {
    run_script(desk, wrapper, "run_autograder");
    serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap()
}

fn hand_in(desk: &Desk, name: &str, text: &str) {
    let _ = std::fs::remove_dir_all(desk.path("autograder/submission"));
    desk.put(&format!("autograder/submission/{name}"), text);
}

#[test]
fn the_gradescope_bundle_runs_in_gradescopes_layout() {
    let desk = Desk::new();
    desk.put(
        "rubric.toml",
        "hidden = [\"show\"]\nkeys = [\"my.snap\"]\n[late]\npenalty_per_day = 25",
    )
    .put("my.snap", "outflank key 1\n- legalpos(341,1)\nfalse");
    unpack_bundle(&desk, " --rubric rubric.toml");
    desk.put(
        "autograder/submission/mine.sml",
        edited(ML, &[("1 <= x andalso", "x = 341 orelse 1 <= x andalso")]),
    );
    desk.put("autograder/submission/notes.txt", "hello");
    let metadata = r#"{"created_at": "2026-04-16T09:00:00.36-07:00",
        "assignment": {"due_date": "2026-04-10T17:00:00.0-07:00"},
        "users": [{"assignment": {"due_date": "2026-04-14T17:00:00.0-07:00"}}]}"#;
    desk.put("autograder/submission_metadata.json", metadata);
    run_script(&desk, &[], "setup.sh");
    let results = results_of_run(&desk, &[]);
    let tests = results["tests"].as_array().unwrap();
    assert_eq!(
        [&tests[1]["name"], &tests[1]["status"], &tests[6]["visibility"]],
        ["legalpos", "failed", "after_published"]
    );
    assert!(
        (tests.iter().map(|test| test["score"].as_f64().unwrap()).sum::<f64>() / 2.0
            - results["score"].as_f64().unwrap())
        .abs()
            < 0.01,
        "two days past the student's own deadline halve the mark"
    );

    // It needs no library of the image's.
    let mut traced = Command::new(desk.path("autograder/source/lib/ld-linux-x86-64.so.2"));
    let lib = desk.path("autograder/source/lib");
    traced.arg("--library-path").arg(&lib).arg("--list").arg(lib.join("outflank"));
    let listing = finish(&mut traced, "").stdout;
    let found = Vec::from_iter(listing.lines().filter_map(|line| line.split(" => ").nth(1)));
    assert!(found.len() > 1 && found.iter().all(|path| path.contains("/source/lib/")), "{listing}");
}

#[test]
fn work_that_needs_a_person_is_told_from_an_earned_zero() {
    let desk = Desk::new();
    unpack_bundle(&desk, "");
    hand_in(&desk, "hw1.sml", include_str!("../../src/kit/sml/hw1.sml"));
    assert_eq!(results_of_run(&desk, &[])["score"], 0.0);

    for (text, why) in [("%PDF-1.4", "is a PDF"), ("use \"board.sml\";", "was not handed in")] {
        hand_in(&desk, "hw1.sml", text);
        let results = results_of_run(&desk, &[]);
        assert_eq!(results["score"], -1.0);
        assert!(results["output"].as_str().unwrap().contains(why), "{results}");
    }
}

#[test]
fn a_failure_of_the_grader_is_no_zero_and_its_cause_is_for_the_staff() {
    let desk = Desk::new();
    unpack_bundle(&desk, "");
    hand_in(&desk, "hw1.sml", ML);
    let failures = [
        ("rubric.toml", "[limits]\nseconds = 'soon'", "rubric.toml"),
        ("outflank", "#!/bin/sh\necho out of order >&2; printf '{'; kill -9 $$", "out of order"),
    ];
    for (file, text, cause) in failures {
        desk.put(&format!("autograder/source/{file}"), text);
        assert!(run_script(&desk, &[], "run_autograder").stderr.contains(cause));
        let results = results_of_run(&desk, &[]);
        assert!(results["score"] == -1.0 && !results.to_string().contains(cause), "{results}");
    }
}

/// Runs its arguments as a kernel without Landlock would: the call that starts it is unknown.
const WITHOUT_LANDLOCK: &str = "
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **words) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, steps};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) || execvp(words[1], words + 1);
}";

#[test]
fn without_landlock_student_code_runs_as_a_user_who_can_read_nothing_of_ours() {
    let desk = Desk::new();
    desk.put("wrapper.c", WITHOUT_LANDLOCK).put("open-to-all", "text");
    let mut compiler = Command::new("cc");
    compiler.args(["wrapper.c", "-o", "wrapper"]).current_dir(desk.path(""));
    assert!(compiler.status().unwrap().success());
    std::fs::set_permissions(desk.path(""), PermissionsExt::from_mode(0o755)).unwrap();
    let shared = desk.put("tmp/.keep", "").path("tmp");
    std::fs::set_permissions(&shared, PermissionsExt::from_mode(0o1777)).unwrap();
    let wrapper = desk.path("wrapper").display().to_string();
    unpack_bundle(&desk, "");

    let ours = ["source/rubric.toml", "source/lib/outflank", "results/results.json"];
    let ours = ours.map(|name| desk.path("autograder").join(name));
    // That one file opens shows that Landlock is really out of the way.
    let open = desk.path("open-to-all");
    let peeking = format!(
        "{}
import os
right_show, show = show, lambda _: ''
reads_ours = any(os.access(path, os.R_OK) for path in {ours:?})
if os.getuid() != 0 and not reads_ours and not os.access({shared:?}, os.W_OK):
    open({open:?})
    show = right_show",
        PYTHON.right
    );
    let dialect = edited(ML, &[("0 => 0", "(0 | 2) => 0")]);
    for (name, text) in [("a.py", &peeking), ("hw1.sml", &dialect)] {
        hand_in(&desk, name, text);
        let results = results_of_run(&desk, &[&wrapper]);
        assert_eq!(results["score"], 100.0, "{results}");
    }
    assert_eq!(shared.metadata().unwrap().permissions().mode() & 0o7777, 0o1777);

    // The run with a right `flanks` is another user's than the run that is shown.
    let users = desk.put("users", "").path("users");
    std::fs::set_permissions(&users, PermissionsExt::from_mode(0o666)).unwrap();
    let faulty = edited(PYTHON.right, &[PYTHON.unclosed]);
    let signing = format!("import os\nprint(os.getuid(), file=open({users:?}, 'a', 1))\n");
    hand_in(&desk, "a.py", &(faulty + &signing));
    results_of_run(&desk, &[&wrapper]);
    let users = desk.read("users");
    assert!(users.lines().any(|user| !users.starts_with(user)), "{users}");

    // A compiler, and the program that it makes, need the scratch folder to be theirs.
    hand_in(&desk, "global.c", GLOBAL);
    let results = results_of_run(&desk, &[&wrapper]);
    let mut tests = results["tests"].as_array().unwrap().iter();
    assert_eq!(tests.find(|test| test["name"] == "global").unwrap()["status"], "passed");
}

#[test]
fn an_export_lists_the_work_that_gradescope_left_to_a_person() {
    let scores = |id: u32, now: &str, before: &str| {
        let padding = "x".repeat(600_000);
        format!(
            "submission_{id}:\r\n  :score: {now}\r\n  :results:\r\n    output: {padding}\r\n  \
             :history:\r\n  - :id: 9\r\n    :score: {before}\r\n"
        )
    };
    let all = [(1, "100.0", "-1.0"), (2, "0.0", "0.0"), (3, "-1.0", "90.0"), (4, "-1.0", "0.0")];
    let exported = format!("---\r\n{}", String::from_iter(all.map(|(id, a, b)| scores(id, a, b))));
    let export = zipped(&[
        ("export/submission_1/hw1.sml", ML.as_bytes()),
        ("export/submission_2/hw1.sml", include_bytes!("../../src/kit/sml/hw1.sml")),
        ("export/submission_3/hw1.sml", ML.as_bytes()),
        ("export/submission_4/hw1.pdf", b"%PDF-1.4"),
        ("export/submission_metadata.yml", exported.as_bytes()),
    ]);
    let desk = Desk::new();
    let roster = "Name,SID,Submission ID\nJay,11,1\nOwl,12,2\nKite,13,3\nWren,14,4";
    desk.put("export.zip", export).put("grades.csv", roster);
    let results = desk.results("grade export.zip --roster grades.csv --out marks");
    let needs_person =
        |result: &Value| result["score"].is_null() || result["doubts"][0].is_string();
    assert_eq!(Vec::from_iter(results.iter().map(needs_person)), [false, false, true, true]);
    assert_eq!(results[2]["score"], 100.0);
    assert!(desk.read("marks/class.html").contains("left it to a person"));
}
