//! Students' work for tests: the model solutions with edits, in a scratch folder.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::run::{Run, command, finish};

pub const ML: &str = include_str!("../../docs/solutions/hw1.sml");
pub const PERL: &str = include_str!("../../docs/solutions/reversi.pl");
pub const CORRECT: &str = include_str!("../../docs/scoping/correct.pl");
pub const GLOBAL: &str = include_str!("../../docs/scoping/global.c");

pub type Edits<'a> = &'a [(&'a str, &'a str)];

/// The text with each piece replaced wherever it stands. Each must stand somewhere.
pub fn edited(text: &str, edits: Edits) -> String {
    edits.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "there is no {old:?} to edit");
        text.replace(old, new)
    })
}

pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A `.tar.gz`.
pub fn tarred(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut tar = tar::Builder::new(gzip);
    for (name, bytes) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

/// An `.xlsx` with the rows on its second worksheet. A plain number is kept as a number.
pub fn workbook(rows: &[&[&str]]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = book.add_worksheet();
    for (row, cells) in (0..).zip(rows) {
        for (column, &cell) in (0..).zip(*cells) {
            match cell.parse::<f64>().ok().filter(|number| number.to_string() == cell) {
                Some(number) => sheet.write(row, column, number).unwrap(),
                None => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    book.save_to_buffer().unwrap()
}

pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The command, with its arguments a space apart.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command();
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        finish(&mut self.command(arguments), "")
    }

    /// Grades each text as a file of its own, and gives the results in the same order.
    pub fn grade_each(&self, extension: &str, texts: &[String], options: &str) -> Vec<Value> {
        let names = Vec::from_iter((0..texts.len()).map(|n| format!("{n}.{extension}")));
        for (name, text) in names.iter().zip(texts) {
            self.put(name, text);
        }
        let results = self.results(&format!("grade {options} {}", names.join(" ")));
        assert_eq!(results.len(), texts.len());
        results
    }

    pub fn scores(&self, arguments: &str) -> Vec<Option<f64>> {
        self.results(arguments).iter().map(|result| result["score"].as_f64()).collect()
    }

    pub fn results(&self, arguments: &str) -> Vec<Value> {
        let run = self.run(&format!("{arguments} --format json"));
        assert!(run.exit < 2, "{}", run.all());
        run.json()
    }
}

/// The cause, then each check that lost marks, with `!` if its mistake has a name.
pub fn verdict(result: &Value) -> String {
    let checks = result["checks"].as_array().unwrap();
    let lost = checks.iter().filter(|check| check["score"] != check["max_score"]);
    let lost = lost.map(|check| {
        format!(
            " {}{}",
            check["name"].as_str().unwrap(),
            if check["mistake"].is_null() { "" } else { "!" }
        )
    });
    if result["score"].is_null() {
        return "ungraded".to_owned();
    }
    assert_eq!(result["passed"] == true, result["cause"].is_null(), "{result}");
    format!("{}:{}", result["cause"].as_str().unwrap_or("passed"), String::from_iter(lost))
}

/// Grades each variant of the model, and holds it to its verdict. One that passes must pass the
/// kit's self-check too.
pub fn hold_to_verdicts(
    model: &str,
    extension: &str,
    options: &str,
    variants: &[(&str, &str, Edits)],
) {
    let texts = Vec::from_iter(variants.iter().map(|(_, _, edits)| edited(model, edits)));
    let results = Desk::new().grade_each(extension, &texts, options);
    let wrong = variants
        .iter()
        .zip(&results)
        .filter(|((_, expected, _), result)| verdict(result) != *expected);
    let wrong = Vec::from_iter(wrong.map(|((what, expected, _), result)| {
        format!("{what}: expected `{expected}`, got `{}`", verdict(result))
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let passed = texts.iter().zip(&results).filter(|(_, result)| result["passed"] == true);
    let passed = Vec::from_iter(passed.map(|(text, _)| text));
    if !passed.is_empty() {
        super::kit::passes_self_check(extension, &passed);
    }
}

/// Grades the folder `class`, and gives each pair as `a b`.
pub fn pairs(desk: &Desk, options: &str) -> Vec<String> {
    desk.results(format!("grade class --out marks {options}").trim_end());
    let table = desk.read("marks/similar.csv");
    assert!(table.trim_start_matches('\u{feff}').starts_with("a,b,share,"));
    let names = |row: &str| Vec::from_iter(row.split(',').take(2)).join(" ");
    table.lines().skip(1).map(names).collect()
}
