//! Tells which task a file answers.

use crate::grade::assignment::Task;
use crate::grade::source::{Language, seemingly_defined, stem_and_extension};

/// The task that a file answers, going by its language and its content.
pub fn task_of(name: &str, text: &str) -> Option<Task> {
    let (game, bank) =
        (text.contains("package Reversi") || text.contains("startGame"), text.contains("HKD"));
    let is_module = stem_and_extension(name).is_some_and(|(_, extension)| extension == "pm");
    match Language::of(name, text) {
        Language::Sml | Language::OCaml => Some(Task::Functions),
        // A script of tests may come with work in any language.
        Language::Python | Language::Rust => {
            (text.is_empty() || defines_a_function(text)).then_some(Task::Functions)
        }
        Language::Perl if is_module => None,
        Language::Perl if bank && !game => Some(Task::Correct),
        Language::Perl => Task::by_name(name).filter(|_| !game).or(Some(Task::Reversi)),
        // If its name does not say which of the three it is, its output will.
        Language::C | Language::Cpp => Task::by_name(name).or(Some(Task::Global)),
        _ => None,
    }
}

/// Does the text define one of the six functions? `color` is too common a name to tell by.
pub fn defines_a_function(text: &str) -> bool {
    !seemingly_defined(text).is_empty()
}

/// Does the text define the game or its functions, in any language? A file of tests does not.
pub fn is_solution(text: &str) -> bool {
    seemingly_defined(text).iter().any(|name| !matches!(*name, "move" | "show"))
}

/// Is it all that the handout asks for, and so no mere module?
pub fn is_whole_solution(name: &str, text: &str) -> bool {
    match task_of(name, text) {
        Some(Task::Reversi) => is_solution(text) && text.contains("->startGame"),
        Some(Task::Correct) => text.contains("HKD"),
        Some(Task::Global | Task::My | Task::Local) => text.contains("main("),
        _ => seemingly_defined(text).is_superset(&["flanks", "move", "show"].into()),
    }
}
