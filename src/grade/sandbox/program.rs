//! A program to run, and where it is installed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

/// A program to run in a sandbox.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub path: PathBuf,
    /// Another program whose installation it reads, as a Python environment does that of its maker.
    pub base: Option<PathBuf>,
    pub arguments: Vec<String>,
    pub environment: Vec<(&'static str, String)>,
    /// Whether it may start other processes.
    pub forks: bool,
    /// Whether it may take a whole run's time in silence, as a compiler does.
    pub patient: bool,
    /// Whether it is the student's own, and so has no installation to read.
    pub own: bool,
}

/// How to ask a tool where it really is. What is on the `PATH` may be a version manager's stand-in,
/// which cannot work in the sandbox. A second line names a program whose files it also needs.
const QUESTIONS: [(&str, &[&str]); 5] = [
    (
        "python",
        &["-I", "-c", "import sys; print(sys.executable); print(sys.base_prefix + '/bin/python3')"],
    ),
    ("perl", &["-e", "print $^X"]),
    ("ruby", &["-e", "print RbConfig.ruby"]),
    ("node", &["-p", "process.execPath"]),
    ("rustc", &["--print", "sysroot"]),
];

/// What a tool says of itself. It is asked at the root, where no student's file can steer it.
fn whereabouts(found: &Path) -> Option<Vec<PathBuf>> {
    let name = found.file_name()?.to_str()?;
    // Cargo is installed beside its compiler.
    let asked = if name == "cargo" { "rustc" } else { name };
    let family = asked.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let (_, question) = QUESTIONS.iter().find(|(tool, _)| *tool == family)?;
    let mut command = Command::new(found.with_file_name(asked));
    let said = command
        .args(*question)
        .current_dir(found.ancestors().last()?)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let program =
        |path: &Path| if path.is_dir() { path.join("bin").join(name) } else { path.to_owned() };
    let paths =
        Vec::from_iter(str::from_utf8(&said.stdout).ok()?.lines().map(Path::new).map(program));
    paths.first().is_some_and(|path| path.is_absolute() && path.is_file()).then_some(paths)
}

impl Program {
    /// The program of this name on the `PATH`.
    pub fn find(name: &str) -> Option<Program> {
        static FOUND: Mutex<BTreeMap<String, Option<Program>>> = Mutex::new(BTreeMap::new());
        let look = || {
            let found = std::path::absolute(which::which(name).ok()?).ok()?;
            let mut paths = whereabouts(&found).unwrap_or_default().into_iter();
            Some(Program {
                path: paths.next().unwrap_or(found),
                base: paths.next(),
                ..Program::default()
            })
        };
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        found.entry(name.to_owned()).or_insert_with(look).clone()
    }

    pub fn require(name: &str) -> Result<Program> {
        Program::find(name).with_context(|| format!("`{name}` is not on the PATH"))
    }

    pub fn with<S: ToString>(&self, arguments: impl IntoIterator<Item = S>) -> Program {
        let mut program = self.clone();
        program.arguments.extend(arguments.into_iter().map(|word| word.to_string()));
        program
    }
}
