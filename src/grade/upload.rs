//! A student's file, and the task that it answers.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

/// The most that a source file may hold. A long solution has 20 kB.
pub const MAX_SOURCE: u64 = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Upload {
    /// For a Perl module, its path from the main program's folder.
    pub name: String,
    pub text: String,
}

/// What a student handed in for one task.
#[derive(Clone, Debug, Serialize)]
pub struct Work {
    pub task: Task,
    pub main: Upload,
    /// The files that it loads.
    pub others: Vec<Upload>,
}

/// One part of an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// The six functions, in ML or behind `--command`.
    Functions,
    Reversi,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Task::Functions => "functions",
            Task::Reversi => "reversi",
        }
    }

    /// What the handout asks to be handed in.
    pub fn file(self) -> &'static str {
        match self {
            Task::Functions => "a `.sml` file",
            Task::Reversi => "`reversi.pl`",
        }
    }

    /// Its checks in order, each with its weight unless a rubric gives another.
    pub fn checks(self) -> &'static [(&'static str, f64)] {
        match self {
            Task::Functions => &[
                ("compile", 5.0),
                ("legalpos", 5.0),
                ("color", 15.0),
                ("emptysquare", 5.0),
                ("flanks", 25.0),
                ("move", 30.0),
                ("show", 15.0),
            ],
            Task::Reversi => &[
                ("compile", 5.0),
                ("rules", 30.0),
                ("passing", 15.0),
                ("ending", 10.0),
                ("printing", 10.0),
                ("computer", 20.0),
                ("design", 10.0),
            ],
        }
    }

    pub const ALL: [Task; 2] = [Task::Functions, Task::Reversi];

    /// The task whose file the handout gives just this name.
    pub fn by_name(name: &str) -> Option<Task> {
        let name = name.rsplit('/').next()?.to_lowercase();
        (name.trim_end_matches(".txt") == "reversi.pl").then_some(Task::Reversi)
    }

    /// The task that a file answers, going by its extension and its content.
    pub fn of(name: &str, text: &str) -> Option<Task> {
        static ML: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"fun\s+(legalpos|flanks|emptysquare)").expect("a fixed pattern")
        });
        let name = name.to_lowercase();
        match name.trim_end_matches(".txt").rsplit_once('.').map(|(_, extension)| extension) {
            Some("sml" | "ml") => Some(Task::Functions),
            Some("pl" | "perl") => Some(Task::Reversi),
            Some("pm") => None,
            _ if text.contains("package Reversi") => Some(Task::Reversi),
            _ => ML.is_match(text).then_some(Task::Functions),
        }
    }
}

/// The files that `main` loads, and those that they load, as far as `find` has them.
/// Nothing else is taken from beside it, since that may be another student's.
pub fn loaded(
    main: &Upload,
    loads: impl Fn(&str) -> Vec<String>,
    mut find: impl FnMut(&str) -> Option<String>,
) -> Vec<Upload> {
    let (mut found, mut read) = (vec![main.clone()], 0);
    let mut tried = HashSet::from([main.name.clone()]);
    while let Some(names) =
        found.get(read).filter(|_| found.len() <= 50).map(|file| loads(&file.text))
    {
        read += 1;
        for name in
            names.into_iter().filter(|name| tried.len() < 5000 && tried.insert(name.clone()))
        {
            found.extend(find(&name).map(|text| Upload { name, text }));
        }
    }
    found.split_off(1)
}

/// The paths that a Perl text might load: each name after `use` or `require`, in each `use lib`.
pub fn perl_modules(text: &str) -> Vec<String> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [
            r"(?m)^[^#\n]*?(?-u:\b)(?:use|require|do)(?-u:\b)([^;\n]*)",
            r"[A-Za-z_][A-Za-z0-9_]*(?:(?:::|/)[A-Za-z0-9_]+)*(\.p[lm])?",
        ]
        .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [statement, name] = &*PATTERNS;
    let (mut folders, mut paths) = (vec![String::new(), "lib/".to_owned()], Vec::new());
    for line in text.split_inclusive(';').flat_map(|part| statement.captures_iter(part)).take(1000)
    {
        for word in name.captures_iter(&line[1]).take(20) {
            if line[1].trim_start().starts_with("lib") && folders.len() < 20 {
                folders.push(format!("{}/", word[0].rsplit("Bin/").next().unwrap_or_default()));
            }
            paths.push(word[0].replace("::", "/") + if word.get(1).is_some() { "" } else { ".pm" });
        }
    }
    folders
        .iter()
        .flat_map(|folder| paths.iter().map(move |path| format!("{folder}{path}")))
        .collect()
}
