//! How many faulty files are mended, how near to the fault, and at what cost.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::slips::{self, ML_SOLUTIONS};
use crate::{outflank, seconds};

const PERL: &str = include_str!("../../docs/solutions/reversi.pl");

struct Faulty {
    text: String,
    /// The line of the slip, if there is just one.
    line: Option<usize>,
}

fn grade(folder: &Path, name: &str, text: &str, seed: &str) -> (Value, f64) {
    fs::write(folder.join(name), text).expect("room");
    let mut printed = Vec::new();
    let mut command = outflank();
    command.current_dir(folder).args(["grade", name, "--format", "json", "--seed", seed]);
    let time = seconds(|| printed = command.output().expect("it starts").stdout);
    (serde_json::from_slice(&printed).expect("a result"), time)
}

/// Grades each file alone, turn about with a right one, and grades each mend again under another seed.
fn measure(what: &str, name: &str, right: &str, files: &[Faulty]) {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let (mut faulty, mut mended, mut located, mut wrong) = (0, 0, 0, 0);
    let (mut faulty_time, mut right_time) = (0.0, 0.0);
    for file in files {
        let (result, time) = grade(scratch.path(), name, &file.text, "1");
        if result["passed"] == true {
            continue;
        }
        faulty += 1;
        faulty_time += time;
        right_time += grade(scratch.path(), name, right, "1").1;
        match result["mends"].as_array().expect("a list").as_slice() {
            [] => eprintln!(
                "not mended in {time:.1} s: {}",
                file.line
                    .and_then(|line| file.text.lines().nth(line - 1))
                    .unwrap_or(file.text.lines().next().unwrap_or_default())
                    .trim()
            ),
            mends => {
                mended += 1;
                located += usize::from(
                    mends.len() == 1
                        && mends[0]["line"].as_u64().map(|line| line as usize) == file.line,
                );
                let (again, _) =
                    grade(scratch.path(), name, &slips::mended(&file.text, &result), "977");
                wrong += usize::from(again["passed"] != true);
            }
        }
    }
    println!(
        "{what}: of {faulty} faulty files, {mended} are mended, {located} on that very line, and {wrong} wrongly; \
         each takes {:.1} s, {:.1} times a right one",
        faulty_time / f64::from(faulty),
        faulty_time / right_time
    );
}

fn sample(solutions: &[&str], slips_of: fn(&str) -> Vec<slips::Slip>, count: usize) -> Vec<Faulty> {
    let of_one = |source: &&str| {
        let chosen = slips::some(&slips_of(source), count / solutions.len(), 1);
        Vec::from_iter(
            chosen
                .iter()
                .map(|slip| Faulty { text: slips::with(source, &[slip]), line: Some(slip.line) }),
        )
    };
    solutions.iter().flat_map(of_one).collect()
}

pub fn ml(count: usize) {
    let solutions = ML_SOLUTIONS.map(|(_, text)| text);
    measure(
        "ML, one wrong token",
        "hw1.sml",
        solutions[0],
        &sample(&solutions, slips::one_token, count),
    );
    measure("ML, a typo", "hw1.sml", solutions[0], &sample(&solutions, slips::typos, count / 3));
}

/// The faults in `tests/data/faults.json`.
pub fn as_people_write_them() {
    let faults: Vec<Value> =
        serde_json::from_str(include_str!("../data/faults.json")).expect("JSON");
    let text = |value: &Value| value.as_str().expect("text").to_owned();
    let file = |fault: &Value| {
        let (_, source) =
            ML_SOLUTIONS.iter().find(|(name, _)| fault["solution"] == *name).expect("a solution");
        let edits = fault["edits"].as_array().expect("a list").iter();
        let edited = edits.fold(source.to_string(), |source, edit| {
            source.replacen(&text(&edit[0]), &text(&edit[1]), 1)
        });
        Faulty { text: format!("(* {} *)\n{edited}", text(&fault["fault"])), line: None }
    };
    measure(
        "ML, faults as people write them",
        "hw1.sml",
        ML_SOLUTIONS[0].1,
        &Vec::from_iter(faults.iter().map(file)),
    );
}

pub fn perl(count: usize) {
    measure("Perl, one wrong token", "reversi.pl", PERL, &sample(&[PERL], slips::one_token, count));
    measure("Perl, a typo", "reversi.pl", PERL, &sample(&[PERL], slips::typos, count / 3));
}
