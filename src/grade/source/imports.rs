//! Finds the other files that a student's main file loads.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::language::Language;
use super::work::SourceFile;
use crate::script::token::{Kind, Token};

const MOST_FILES: usize = 50;
const MOST_NAMES: usize = 5000;

/// The files that `main` loads, and those that they load, as far as `find` has them.
pub fn loaded(
    main: &SourceFile,
    names_in: impl Fn(&SourceFile) -> Vec<String>,
    mut find: impl FnMut(&str) -> Option<String>,
) -> Vec<SourceFile> {
    let mut found = vec![main.clone()];
    let mut tried = HashSet::from([main.name.clone()]);
    let mut next = 0;
    while next < found.len() && found.len() <= MOST_FILES {
        for name in names_in(&found[next]) {
            if tried.len() < MOST_NAMES && tried.insert(name.clone()) {
                found.extend(find(&name).map(|text| SourceFile { name, text }));
            }
        }
        next += 1;
    }
    found.split_off(1)
}

/// The paths that a file might load, if it is a part of a program in this language.
pub fn wanted_by(file: &SourceFile, language: Language) -> Vec<String> {
    match language {
        Language::Sml | Language::OCaml => {
            ml_loads(&file.text, language).iter().flat_map(Load::paths).collect()
        }
        Language::Python => python_modules(file),
        Language::Rust => rust_modules(file),
        Language::Perl => perl_modules(&file.text),
        _ => c_headers(&file.text),
    }
}

/// A path without its folders.
fn base(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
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

/// Each package and module on the way to what a Python file imports.
fn python_modules(file: &SourceFile) -> Vec<String> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*(?:from +([\w.]+) +)?import +(\([\w,\s]*|[\w., ]+|\*)")
            .expect("a fixed pattern")
    });
    // Each plain name in quotes on a line that changes `sys.path` may be a folder to look in.
    let additions = file.text.lines().filter(|line| line.contains("sys.path"));
    let quoted = additions.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
    let folders = quoted
        .map(|name| name.trim_matches(['.', '/']))
        .filter(|name| !name.is_empty() && !name.contains(".."));
    let searched = Vec::from_iter(
        [String::new()].into_iter().chain(folders.take(5).map(|name| format!("{name}/"))),
    );
    let mut paths = Vec::new();
    for found in IMPORT.captures_iter(&file.text).take(1000) {
        let package = found.get(1).map_or("", |package| package.as_str());
        // Each leading dot is one folder up from the file.
        let dots = package.len() - package.trim_start_matches('.').len();
        let folders = Vec::from_iter(file.name.split('/'));
        let start = if dots == 0 { &[] } else { &folders[..folders.len().saturating_sub(dots)] };
        let items = found[2].trim_start_matches('(').split(',');
        for name in items.filter_map(|item| item.split_whitespace().next()) {
            let parts =
                package.split('.').chain(name.split('.')).filter(|part| !matches!(*part, "" | "*"));
            let parts = Vec::from_iter(start.iter().copied().chain(parts).take(20));
            for path in (1..=parts.len()).map(|count| parts[..count].join("/")) {
                for folder in &searched {
                    paths.extend([
                        format!("{folder}{path}/__init__.py"),
                        format!("{folder}{path}.py"),
                    ]);
                }
            }
        }
    }
    paths
}

/// A module's file is beside the one that declares it, or in a folder named after that one.
fn rust_modules(file: &SourceFile) -> Vec<String> {
    let beside = &file.name[..file.name.len() - base(&file.name).len()];
    let below = format!("{}/", file.name.trim_end_matches(".rs"));
    let tokens = Language::Rust.tokens(&file.text);
    let declared = tokens.windows(3).filter(|three| three[0].text == "mod" && three[2].text == ";");
    let mut paths = Vec::new();
    for name in declared.map(|three| three[1].text).take(1000) {
        for folder in [beside, &below] {
            paths.extend([format!("{folder}{name}.rs"), format!("{folder}{name}/mod.rs")]);
        }
    }
    paths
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

/// A file that ML or OCaml may load.
pub struct Load {
    /// As the student wrote it.
    pub name: String,
    /// The line where its text belongs. `None` for an OCaml module, which may be the library's.
    pub line: Option<usize>,
}

impl Load {
    /// Where the file may be. The folders in front of it may be those of the student's machine.
    pub fn paths(&self) -> Vec<String> {
        let parts = Vec::from_iter(self.name.split(['/', '\\']));
        let is_plain =
            |part: &&&str| !matches!(**part, "" | "." | "..") && !part.contains([':', '~']);
        let count = parts.iter().rev().take_while(is_plain).take(4).count();
        (parts.len() - count..parts.len()).map(|start| parts[start..].join("/")).collect()
    }
}

pub fn ml_loads(text: &str, language: Language) -> Vec<Load> {
    let mut code = language.tokens(text);
    code.retain(|token| token.text != "(");
    let module = |name: &str| {
        let is_module =
            language == Language::OCaml && name.starts_with(|c: char| c.is_ascii_uppercase());
        is_module.then(|| Load {
            name: format!("{}{}.ml", name[..1].to_lowercase(), &name[1..]),
            line: None,
        })
    };
    let load = |pair: &[Token]| {
        let name = || pair[1].text.trim_matches('"').replace("\\\\", "/");
        match (pair[0].text, pair[1].text) {
            // This one loads OCaml's finder of libraries.
            ("use", "\"topfind\"") => None,
            ("use", _) if pair[1].kind == Kind::Quoted => {
                Some(Load { name: name(), line: Some(pair[1].line) })
            }
            ("mod_use", _) if pair[1].kind == Kind::Quoted => {
                Some(Load { name: name(), line: None })
            }
            ("open" | "include", name) | (name, ".") => module(name),
            _ => None,
        }
    };
    code.windows(2).filter_map(load).take(1000).collect()
}

#[test]
fn modules_are_looked_for_in_subfolders() {
    let wants = |name: &str, text: &str, wanted: &str| {
        let file = SourceFile { name: name.to_owned(), text: text.to_owned() };
        wanted_by(&file, file.language()).iter().any(|path| path == wanted)
    };
    assert!(wants("a.py", "import game.rules as r", "game/rules.py"));
    assert!(wants("a.py", "from game import (board,\n  rules)", "game/rules.py"));
    assert!(wants("a.py", "from game.rules import *", "game/__init__.py"));
    assert!(wants("game/ai/best.py", "from ..rules import flips", "game/rules.py"));
    assert!(wants("a.py", "sys.path.append('./lib')\nimport rules", "lib/rules.py"));
    assert!(wants("game.rs", "pub(crate) mod rules;", "game/rules.rs"));
    assert!(wants("a.sml", "use \"lib/rules.sml\";", "lib/rules.sml"));
    assert!(wants("a.sml", "use \"C:\\\\work\\\\rules.sml\";", "rules.sml"));
    assert!(!wants("a.sml", "use \"../rules.sml\";", "../rules.sml"));
    assert!(wants("a.ml", "let size = Board.size", "board.ml"));
    assert!(!wants("a.py", "# import rules", "rules.py") && !wants("a.rs", "// mod b;", "b.rs"));
}

#[test]
fn fuzz_what_files_load() {
    let sample = "open \u{c9}chiquier #use \"a/../b.ml\";; mod a; from ..a.b import (c,\n d)\nuse lib 'x'; #include \"a.h\"";
    crate::fuzz::fuzz(&[sample.as_bytes()], |bytes| {
        let file = SourceFile {
            name: "a/b.ml".to_owned(),
            text: String::from_utf8_lossy(bytes).into_owned(),
        };
        for language in [
            Language::Sml,
            Language::OCaml,
            Language::Python,
            Language::Rust,
            Language::Perl,
            Language::C,
        ] {
            wanted_by(&file, language);
        }
    });
}
