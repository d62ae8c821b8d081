//! What a teacher hands out: a starter, a self-check, instructions, a tutorial, a playground and a workflow.
//!
//! A self-check holds cases, their answers and the reasons, and no rule of Othello. Each language's
//! files are in a folder here, with `@CASES@` where its cases go.

mod blame;
mod cases;
#[cfg(test)]
mod choosing;
mod computer;
mod games;
mod instructions;
mod order;
mod player;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::grade::source::SourceFile;
use crate::playground::embed::Opening;
use order::Cases;
pub use order::{Language, Order};

/// What differs between languages, apart from the files.
struct Facts {
    /// The file that the student writes.
    own: &'static str,
    /// How they run the self-check, and how a workflow does.
    check: &'static str,
    in_workflow: &'static str,
    /// How they play against their own player.
    play: &'static str,
    /// What Ubuntu's runners lack.
    package: Option<&'static str>,
}

impl Language {
    fn facts(self) -> Facts {
        let (own, check, play, package) = match self {
            Language::Sml => ("hw1.sml", "use \"check.sml\";", "use \"play.sml\";", Some("polyml")),
            Language::Perl => ("reversi.pl", "perl check.pl", "", None),
            Language::Python => ("solution.py", "python check.py", "python play.py", None),
            Language::Rust => ("src/lib.rs", "cargo test", "cargo test --test play", None),
            Language::Ocaml => ("solution.ml", "ocaml check.ml", "ocaml play.ml", Some("ocaml")),
        };
        let in_workflow = match self {
            Language::Sml => "poly --script check.sml",
            Language::Python => "python3 check.py",
            _ => check,
        };
        Facts { own, check, in_workflow, play, package }
    }

    /// Each file's name in the kit, and its text.
    fn files(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Language::Sml => vec![
                ("hw1.sml", include_str!("sml/hw1.sml")),
                ("check.sml", include_str!("sml/check.sml")),
                ("play.sml", include_str!("sml/play.sml")),
            ],
            Language::Perl => vec![
                ("reversi.pl", include_str!("perl/reversi.pl")),
                ("check.pl", include_str!("perl/check.pl")),
                ("check.txt", "@CASES@"),
            ],
            Language::Python => vec![
                ("solution.py", include_str!("python/solution.py")),
                ("check.py", include_str!("python/check.py")),
                ("play.py", include_str!("python/play.py")),
            ],
            Language::Ocaml => vec![
                ("solution.ml", include_str!("ocaml/solution.ml")),
                ("check.ml", include_str!("ocaml/check.ml")),
                ("play.ml", include_str!("ocaml/play.ml")),
            ],
            Language::Rust => vec![
                ("Cargo.toml", include_str!("rust/manifest.toml")),
                (".gitignore", "target\n*.snap.new\n"),
                ("src/lib.rs", include_str!("rust/lib.rs")),
                ("tests/check.rs", include_str!("rust/check.rs")),
                ("tests/play.rs", include_str!("rust/play.rs")),
                ("tests/cases.txt", "@CASES@"),
                (
                    "tests/snapshots/check__required_cases.snap",
                    include_str!("rust/required_cases.txt"),
                ),
            ],
        }
    }
}

/// The starters for `grade --command`, which a teacher hands out without a kit.
const COMMAND_STARTERS: [(&str, &str); 2] = [
    ("solution.py", include_str!("../../docs/starters/solution.py")),
    ("solution.rs", include_str!("../../docs/starters/solution.rs")),
];

/// Every file that a student is given to fill in.
pub fn starters() -> Vec<SourceFile> {
    let kits = Language::value_variants().iter();
    let own =
        kits.filter_map(|kit| kit.files().into_iter().find(|(name, _)| *name == kit.facts().own));
    own.chain(COMMAND_STARTERS)
        .map(|(name, text)| SourceFile { name: name.to_owned(), text: text.to_owned() })
        .collect()
}

/// Each file's path in the kit, and its text.
pub fn files(order: &Order) -> Result<Vec<(&'static str, String)>> {
    let language = order.language;
    ensure!(
        language != Language::Perl || order.added.is_empty(),
        "a key has cases for the six functions, and the Perl kit plays games"
    );
    let Cases { lines, checks } = match language {
        Language::Perl => games::of_console(order),
        _ => cases::of_functions(order)?,
    };
    ensure!(!checks.is_empty(), "the rubric hides every check that the self-check could make");
    let cases = match language {
        // The self-check watches a program's input as the grader does.
        Language::Perl => {
            lines + "watcher\n" + include_str!("../grade/examine/reversi/Outflank.pm")
        }
        // An ML string goes on to the next line only through a gap between backslashes.
        Language::Sml => (lines + &player::lines()).replace('\n', "\\n\\\n\\"),
        _ => lines + &player::lines(),
    };
    let Facts { own, check, in_workflow, play, package } = language.facts();
    let install = package.map(|name| {
        format!("      - run: sudo apt-get update && sudo apt-get install -y {name}\n")
    });
    let workflow = include_str!("check.yml")
        .replace("# @INSTALL@\n", &install.unwrap_or_default())
        .replace("@CHECK@", in_workflow);

    let mut files = Vec::from_iter(
        language.files().into_iter().map(|(name, text)| (name, text.replace("@CASES@", &cases))),
    );
    files.push(("README.md", instructions::page(order, own, check, play, &checks)?));
    if language == Language::Perl {
        files.push(("TUTORIAL.md", include_str!("../../docs/student/tutorial-perl.md").to_owned()));
    } else {
        files.push(("TUTORIAL.md", tutorial(language)));
        files.push((
            "PLAYER.md",
            with_note(include_str!("../../docs/student/player.md"), language, ""),
        ));
    }
    files.push((".github/workflows/check.yml", workflow));
    if order.has_playground {
        files.push(("playground.html", playground(order)));
    }
    Ok(files)
}

fn tutorial(language: Language) -> String {
    let example = match language {
        Language::Python => "flanks((3, 5), init, (-1, 0))",
        Language::Rust => "flanks((3, 5), &init, (-1, 0))",
        _ => "flanks (3, 5) init (-1, 0)",
    };
    let more = format!(
        " Where they have\n> `flanks((3,5),init,(~1,0))`, you write `{example}`.\n\
         > Your `show` returns its text, and does not print it."
    );
    with_note(include_str!("../../docs/student/tutorial.md"), language, &more)
}

/// The lessons are written in ML's notation, so in another language's kit each starts with a note.
fn with_note(lesson: &str, language: Language, more: &str) -> String {
    let note =
        format!("\n\n> The examples are in Standard ML, which writes minus one as `~1`.{more}\n\n");
    if language == Language::Sml { lesson.to_owned() } else { lesson.replacen("\n\n", &note, 1) }
}

fn playground(Order { language, rubric, .. }: &Order) -> String {
    let text = language.opening_text();
    Opening { title: &rubric.title, text, step: 0, axes: language.axes(), language: *language }
        .page()
}
