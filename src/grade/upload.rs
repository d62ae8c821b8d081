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

/// What a teacher sets, and a rubric weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Assignment {
    /// The six functions, in ML or behind `--command`.
    Functions,
    Reversi,
    Scoping,
}

impl Assignment {
    pub const ALL: [Assignment; 3] =
        [Assignment::Functions, Assignment::Reversi, Assignment::Scoping];

    pub fn tasks(self) -> &'static [Task] {
        match self {
            Assignment::Functions => &[Task::Functions],
            Assignment::Reversi => &[Task::Reversi],
            Assignment::Scoping => &[Task::Global, Task::My, Task::Local, Task::Correct],
        }
    }

    pub fn checks(self) -> impl Iterator<Item = (&'static str, f64)> {
        self.tasks().iter().flat_map(|task| task.checks()).copied()
    }
}

/// The part of an assignment that one file answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Task {
    Functions,
    Reversi,
    Global,
    My,
    Local,
    Correct,
}

impl Task {
    pub fn name(self) -> &'static str {
        ["functions", "reversi", "global", "my", "local", "correct"][self as usize]
    }

    pub fn assignment(self) -> Assignment {
        match self {
            Task::Functions => Assignment::Functions,
            Task::Reversi => Assignment::Reversi,
            _ => Assignment::Scoping,
        }
    }

    /// What the handout asks to be handed in.
    pub fn file(self) -> String {
        match self {
            Task::Functions => "a `.sml` file".to_owned(),
            Task::Reversi | Task::Correct => format!("`{}.pl`", self.name()),
            _ => format!("`{0}.c` or `{0}.cpp`", self.name()),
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
            Task::Global => &[("global", 10.0)],
            Task::My => &[("my", 10.0)],
            Task::Local => &[("local", 10.0)],
            Task::Correct => &[("correct", 20.0)],
        }
    }

    /// The task whose file the handout gives this name, or one with this word in it.
    pub fn by_name(name: &str) -> Option<Task> {
        let (stem, extension) = split(name)?;
        let has =
            |task: &Task| stem.split(|c: char| !c.is_alphabetic()).any(|word| word == task.name());
        match extension.as_str() {
            "pl" if stem.trim_end_matches(|c: char| !c.is_alphabetic()) == "reversi" => {
                Some(Task::Reversi)
            }
            "pl" => Some(Task::Correct).filter(has),
            "c" | "cpp" | "cc" | "cxx" => {
                [Task::Global, Task::Local, Task::My].into_iter().find(has)
            }
            _ => None,
        }
    }

    /// The task that a file answers, going by its extension and its content.
    pub fn of(name: &str, text: &str) -> Option<Task> {
        static ML: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"fun[ \t\n]+(legalpos|flanks|emptysquare)").expect("a fixed pattern")
        });
        let (game, bank) =
            (text.contains("package Reversi") || text.contains("startGame"), text.contains("HKD"));
        match split(name).as_ref().map(|(_, extension)| extension.as_str()) {
            Some("sml" | "ml") => Some(Task::Functions),
            Some("pl" | "perl") if bank && !game => Some(Task::Correct),
            Some("pl" | "perl") => Task::by_name(name).filter(|_| !game).or(Some(Task::Reversi)),
            // If its name does not say which of the three it is, its output will.
            Some("c" | "cpp" | "cc" | "cxx") => Task::by_name(name).or(Some(Task::Global)),
            Some("pm") => None,
            _ if text.contains("package Reversi") => Some(Task::Reversi),
            _ => ML.is_match(text).then_some(Task::Functions),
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

/// The files that a C text includes from its own folder or below.
pub fn c_headers(text: &str) -> Vec<String> {
    static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"(?:[A-Za-z0-9_-]+/)*[A-Za-z0-9_-]+\.(?:h|hh|hpp|inc|c|cc|cpp)";
        Regex::new(&format!(r#"#[ \t]*include[ \t]*"(?:\./)?({name})""#)).expect("a fixed pattern")
    });
    INCLUDE.captures_iter(text).take(1000).map(|found| found[1].to_owned()).collect()
}
