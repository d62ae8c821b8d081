//! A program to run, and where it is installed.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

/// A program to run in a sandbox.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub environment: Vec<(&'static str, String)>,
    /// Whether it may start other processes.
    pub forks: bool,
    /// Whether it may take a whole run's time in silence, as a compiler does.
    pub patient: bool,
    /// Whether it is the student's own, and so has no installation to read.
    pub own: bool,
}

impl Program {
    /// The program of this name on the `PATH`.
    pub fn find(name: &str) -> Option<Program> {
        let found = std::path::absolute(which::which(name).ok()?).ok()?;
        // The stand-ins of version managers need a home folder, so they are asked for the real thing.
        let ask = |manager: PathBuf| {
            let said = Command::new(manager)
                .arg("which")
                .arg(found.file_name()?)
                .stderr(Stdio::null())
                .output()
                .ok()?;
            Some(PathBuf::from(String::from_utf8(said.stdout).ok()?.trim()))
                .filter(|path| path.is_file())
        };
        let root = found
            .parent()?
            .parent()
            .filter(|_| found.parent().is_some_and(|folder| folder.ends_with("shims")));
        let shims = root.and_then(|root| {
            Some(root.join("bin").join(root.file_name()?.to_str()?.trim_start_matches('.')))
        });
        let rustup = ["rustc", "cargo"].contains(&name).then(|| found.with_file_name("rustup"));
        Some(Program {
            path: shims.or(rustup).and_then(ask).unwrap_or(found),
            ..Program::default()
        })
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
