//! Tells which task a file answers.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::grade::assignment::Task;

/// A pattern for what comes before the name of a function that is being defined, in any language.
const DEFINES: &str = r"(?:fun|def|fn|let|rec|function|define)[ \t\n(]+";

/// The task whose file the handout gives this name, or one with this word in it.
pub fn task_by_name(name: &str) -> Option<Task> {
    let (stem, extension) = split(name)?;
    let has =
        |task: &Task| stem.split(|c: char| !c.is_alphabetic()).any(|word| word == task.name());
    match extension.as_str() {
        "pl" if stem.trim_end_matches(|c: char| !c.is_alphabetic()) == "reversi" => {
            Some(Task::Reversi)
        }
        "pl" => Some(Task::Correct).filter(has),
        "c" | "cpp" | "cc" | "cxx" => [Task::Global, Task::Local, Task::My].into_iter().find(has),
        _ => None,
    }
}

/// The task that a file answers, going by its extension and its content.
pub fn task_of(name: &str, text: &str) -> Option<Task> {
    static ML: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"fun[ \t\n]+(legalpos|flanks|emptysquare)").expect("a fixed pattern")
    });
    let (game, bank) =
        (text.contains("package Reversi") || text.contains("startGame"), text.contains("HKD"));
    match split(name).as_ref().map(|(_, extension)| extension.as_str()) {
        Some("sml" | "ml") => Some(Task::Functions),
        // A script of tests may come with work in any language.
        Some("py" | "rs") => (text.is_empty() || is_solution(text)).then_some(Task::Functions),
        Some("pl" | "perl") if bank && !game => Some(Task::Correct),
        Some("pl" | "perl") => task_by_name(name).filter(|_| !game).or(Some(Task::Reversi)),
        // If its name does not say which of the three it is, its output will.
        Some("c" | "cpp" | "cc" | "cxx") => task_by_name(name).or(Some(Task::Global)),
        Some("pm") => None,
        _ if text.contains("package Reversi") => Some(Task::Reversi),
        _ => ML.is_match(text).then_some(Task::Functions),
    }
}

/// A language other than ML in which the six functions need no `--command`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain {
    Python,
    Rust,
    OCaml,
}

pub fn plain_language(name: &str, text: &str) -> Option<Plain> {
    // Standard ML is sometimes saved as `.ml` too.
    static OCAML: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*let[ \t]+(rec[ \t]+)?(legalpos|color|emptysquare|flanks|move|show)")
            .expect("a fixed pattern")
    });
    match split(name)?.1.as_str() {
        "py" => Some(Plain::Python),
        "rs" => Some(Plain::Rust),
        "ml" => (OCAML.is_match(text) && task_of("", text).is_none()).then_some(Plain::OCaml),
        _ => None,
    }
}

/// Is it C, as against C++?
pub fn is_c(name: &str) -> bool {
    split(name).is_some_and(|(_, extension)| extension == "c")
}

/// The usual extension of a file's language, whatever the student called the file.
pub fn language_extension(name: &str, text: &str) -> String {
    match (task_of(name, text), plain_language(name, text)) {
        (Some(Task::Functions), None) => "sml".to_owned(),
        (Some(Task::Reversi | Task::Correct), _) => "pl".to_owned(),
        _ => split(name).map(|(_, extension)| extension).unwrap_or_default(),
    }
}

/// Does the text define the game or its functions, in any language? A file of tests does not.
pub fn is_solution(text: &str) -> bool {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        let function = format!("{DEFINES}(?:legalpos|flanks|emptysquare)");
        Regex::new(&format!(r"{function}|sub[ \t\n]+startGame")).expect("a fixed pattern")
    });
    DEFINITION.is_match(text)
}

/// Is it all that the handout asks for, and so no mere module?
pub fn is_whole_solution(name: &str, text: &str) -> bool {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"{DEFINES}(?:r#)?(flanks|move|show)(?-u:\b)"))
            .expect("a fixed pattern")
    });
    match task_of(name, text) {
        Some(Task::Reversi) => is_solution(text) && text.contains("->startGame"),
        Some(Task::Correct) => text.contains("HKD"),
        Some(Task::Global | Task::My | Task::Local) => text.contains("main("),
        _ => {
            let defined = DEFINITION.captures_iter(text).map(|found| found[1].to_owned());
            BTreeSet::from_iter(defined).len() == 3
        }
    }
}

/// A file's stem and extension, in lower case, without the `.txt` that an editor may add.
fn split(name: &str) -> Option<(String, String)> {
    let name = name.rsplit('/').next()?.to_lowercase();
    name.trim_end_matches(".txt")
        .rsplit_once('.')
        .map(|(stem, extension)| (stem.to_owned(), extension.to_owned()))
}
