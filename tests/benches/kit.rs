//! How many of the slips that the grader finds are caught by the ML kit's self-check, and whether
//! it fails any that the grader passes.

use std::fs;
use std::process::Command;

use crate::slips::{self, ML_SOLUTIONS};
use crate::{outflank, succeed};

pub fn slips_caught() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let folder = scratch.path();
    // Many slips loop, so the self-check is told to give up soon.
    fs::write(folder.join("quick.toml"), "[limits]\nseconds = 0.1").expect("room");
    let kit = ["kit", "--language", "sml", "--rubric", "quick.toml", "--out", "."];
    succeed(outflank().args(kit).current_dir(folder));
    let (mut caught, mut missed, mut harmless, mut false_alarms) = (0, 0, 0, 0);
    for (name, right) in ML_SOLUTIONS {
        for slip in slips::one_token(right) {
            fs::write(folder.join("hw1.sml"), slips::with(right, &[&slip])).expect("room");
            let mut check = Command::new("poly");
            check.args(["--script", "check.sml"]).current_dir(folder);
            let run = check.output().expect("it starts");
            // A slip that does not compile needs no case, so it is not counted.
            if String::from_utf8_lossy(&run.stdout).contains("FAIL hw1.sml does not compile") {
                continue;
            }
            let graded = outflank().args(["grade", "hw1.sml"]).current_dir(folder).output();
            let is_harmless = graded.expect("it starts").status.success();
            *match (is_harmless, run.status.success()) {
                (false, false) => &mut caught,
                (false, true) => &mut missed,
                (true, true) => &mut harmless,
                (true, false) => &mut false_alarms,
            } += 1;
            if is_harmless != run.status.success() {
                eprintln!("they disagree on `{}`, on line {} of {name}", slip.text, slip.line);
            }
        }
    }
    println!("the self-check catches {caught} of {} slips that matter", caught + missed);
    println!("it fails {false_alarms} of {} that the grader passes", harmless + false_alarms);
}
