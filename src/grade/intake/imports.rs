//! Finds the other files that a student's main file loads.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::names::base;
use super::work::SourceFile;
use crate::grade::assignment::Task;
use crate::script::token::{Kind, tokens};

const MOST_FILES: usize = 50;
const MOST_NAMES: usize = 5000;

/// The files that `main` loads, and those that they load, as far as `find` has them.
pub fn loaded(
    main: &SourceFile,
    names_in: impl Fn(&str) -> Vec<String>,
    mut find: impl FnMut(&str) -> Option<String>,
) -> Vec<SourceFile> {
    let mut found = vec![main.clone()];
    let mut tried = HashSet::from([main.name.clone()]);
    let mut next = 0;
    while next < found.len() && found.len() <= MOST_FILES {
        for name in names_in(&found[next].text) {
            if tried.len() < MOST_NAMES && tried.insert(name.clone()) {
                found.extend(find(&name).map(|text| SourceFile { name, text }));
            }
        }
        next += 1;
    }
    found.split_off(1)
}

/// The paths that a part of the work for this task might load.
pub fn for_task(task: Task, text: &str) -> Vec<String> {
    match task {
        Task::Functions => {
            ml_uses(text).into_iter().map(|(_, name)| name).chain(modules(text)).collect()
        }
        Task::Reversi | Task::Correct => perl_modules(text),
        Task::Global | Task::My | Task::Local => c_headers(text),
    }
}

/// Under a teacher's command the language is unknown, so each word of a text may name a file of the
/// same kind as `source`. The command's other files may be the student's too.
pub fn for_command(source: Option<&str>, all_sources: &[String], text: &str) -> Vec<String> {
    let mut names = Vec::from_iter(all_sources.iter().map(|word| base(word).to_owned()));
    if let Some((_, extension)) = source.and_then(|name| name.rsplit_once('.')) {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let words = words.filter(|word| !word.is_empty());
        names.extend(words.map(|word| format!("{word}.{extension}")));
    }
    // The student's main file takes that name.
    names.retain(|name| Some(name.as_str()) != source.map(base));
    names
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

/// The files that a Python text might import, or that a Rust text has as modules.
fn modules(text: &str) -> Vec<String> {
    static LOAD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*(import|from|(?:pub +)?mod) +([A-Za-z0-9_, ]{1,200})")
            .expect("a fixed pattern")
    });
    let mut files = Vec::new();
    for (_, [keyword, list]) in LOAD.captures_iter(text).take(1000).map(|found| found.extract()) {
        let ends: &[&str] = if keyword.ends_with("mod") { &[".rs", "/mod.rs"] } else { &[".py"] };
        for name in list.split(',').filter_map(|item| item.split_whitespace().next()) {
            files.extend(ends.iter().map(|end| format!("{name}{end}")));
        }
    }
    files
}

/// The edition of Rust in which `cargo` would build this `Cargo.toml`'s package. `None` if it cannot
/// be read, or leaves that to a workspace.
pub fn edition(manifest: &str) -> Option<String> {
    let manifest: toml::Table = manifest.parse().ok()?;
    match manifest.get("package")?.get("edition") {
        Some(edition) => {
            edition.as_str().filter(|year| year.parse::<u16>().is_ok()).map(str::to_owned)
        }
        None => Some("2015".to_owned()),
    }
}

/// The files that a C text includes from its own folder or below.
fn c_headers(text: &str) -> Vec<String> {
    static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
        let name = r"(?:[A-Za-z0-9_-]+/)*[A-Za-z0-9_-]+\.(?:h|hh|hpp|inc|c|cc|cpp)";
        Regex::new(&format!(r#"#[ \t]*include[ \t]*"(?:\./)?({name})""#)).expect("a fixed pattern")
    });
    INCLUDE.captures_iter(text).take(1000).map(|found| found[1].to_owned()).collect()
}

/// The files that an ML text loads with `use`, each with its line. Only a file's name counts, since
/// the folders in front of it are those of the student's own machine.
pub fn ml_uses(text: &str) -> Vec<(usize, String)> {
    let mut code = tokens(text);
    code.retain(|token| token.text != "(");
    let loads =
        code.windows(2).filter(|pair| pair[0].text == "use" && pair[1].kind == Kind::Quoted);
    let name =
        |quoted: &str| quoted.trim_matches('"').rsplit(['/', '\\']).next().map(str::to_owned);
    loads.filter_map(|pair| Some((pair[1].line, name(pair[1].text)?))).take(1000).collect()
}
