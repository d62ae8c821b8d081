//! How many of the slips that the grader finds are caught by the ML kit's self-check.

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
    let (mut caught, mut missed) = (0, 0);
    for (name, right) in ML_SOLUTIONS {
        for slip in slips::one_token(right) {
            fs::write(folder.join("hw1.sml"), slips::with(right, &[&slip])).expect("room");
            let mut check = Command::new("poly");
            check.args(["--script", "check.sml"]).current_dir(folder);
            let run = check.output().expect("it starts");
            if !run.status.success() {
                // A slip that does not compile needs no case, so it is not counted.
                let printed = String::from_utf8_lossy(&run.stdout);
                caught += usize::from(printed.contains("To see it yourself"));
                continue;
            }
            let graded = outflank().args(["grade", "hw1.sml"]).current_dir(folder).output();
            if !graded.expect("it starts").status.success() {
                missed += 1;
                eprintln!("missed: `{}` on line {} of {name}", slip.text, slip.line);
            }
        }
    }
    println!("the self-check catches {caught} of {} slips that matter", caught + missed);
}
