//! The teacher's `--command` and `--build`, and the files that they name.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
use crate::grade::sandbox::{Program, Sandbox};
use crate::grade::source::SourceFile;

/// How to build and run a student's program. Neither line goes through a shell.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub run: Vec<String>,
    pub build: Option<Vec<String>>,
    /// The words that name source files, each once.
    pub sources: Vec<String>,
    /// The one of them that each student hands in.
    students: Option<String>,
    /// Those of the others that are at hand, such as a driver. They go beside each student's file.
    pub teachers: Vec<SourceFile>,
}

fn extension(word: &str) -> Option<&str> {
    let extension = Path::new(word).extension()?.to_str()?;
    let is_product = ["out", "exe", "jar", "o", "class"].contains(&extension);
    let is_name = !word.starts_with('-') && !word.contains(' ');
    (is_name && !is_product && extension.chars().all(|c| c.is_ascii_alphabetic()))
        .then_some(extension)
}

/// The name that a source file has in the sandbox.
pub fn local_name(word: &str) -> &str {
    word.rsplit('/').next().unwrap_or(word)
}

impl Recipe {
    /// `beside` are the teacher's files. If it is `None`, those in the current folder that the
    /// lines name are.
    pub fn new(run: &str, build: Option<&str>, beside: Option<&[PathBuf]>) -> Result<Recipe> {
        let words = |line: &str| {
            let words = shlex::split(line).filter(|words| !words.is_empty());
            words.with_context(|| format!("`{line}` is not a command"))
        };
        let (run, build) = (words(run)?, build.map(words).transpose()?);
        let mut sources: Vec<String> = Vec::new();
        for word in build.iter().flatten().chain(&run) {
            if extension(word).is_some() && !sources.contains(word) {
                sources.push(word.clone());
            }
        }
        // In `python3 driver.py solution.py` the student's file is the one that the teacher does
        // not have, or else the last.
        let is_teachers = |word: &str| match beside {
            Some(paths) => paths.iter().any(|path| path.ends_with(local_name(word))),
            None => Path::new(word).is_file(),
        };
        let language = sources
            .iter()
            .find(|word| beside.is_none() || !is_teachers(word))
            .and_then(|first| extension(first));
        let candidates = Vec::from_iter(sources.iter().filter(|word| extension(word) == language));
        let absent = candidates.iter().rfind(|word| !is_teachers(word));
        let students = absent.or(candidates.last()).map(|word| word.to_string());

        let named =
            sources.iter().filter(|word| Some(*word) != students.as_ref() && is_teachers(word));
        let paths = beside.map_or_else(|| named.map(PathBuf::from).collect(), <[PathBuf]>::to_vec);
        let mut teachers = Vec::new();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            teachers.push(SourceFile { name, text: files::read_text(&path, 1)? });
        }
        Ok(Recipe { run, build, sources, students, teachers })
    }

    /// The word for the file that each student hands in.
    pub fn source(&self) -> Option<&str> {
        self.students.as_deref()
    }

    pub fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        self.build.iter().chain([&self.run])
    }

    /// The installed program that one of its lines starts, unless that is the student's own.
    pub fn tool(&self, line: &[String]) -> Option<Program> {
        let first =
            line.first().filter(|word| !self.sources.contains(word) && !word.starts_with("./"))?;
        Program::find(first)
    }

    pub fn tools(&self) -> Vec<Program> {
        self.lines().filter_map(|line| self.tool(line)).collect()
    }

    /// One of its lines, as a program to run in this sandbox.
    pub fn program(&self, line: &[String], sandbox: &Sandbox) -> Result<Program> {
        let local = |word: &String| {
            if self.sources.contains(word) { local_name(word).to_owned() } else { word.clone() }
        };
        let own = sandbox.path(&local(&line[0]));
        let program = if line[0].contains('/') && own.is_file() && sandbox.holds(&own) {
            Program { path: own, own: true, ..Program::default() }
        } else {
            Program::find(&line[0]).with_context(|| format!("there is no program `{}`", line[0]))?
        };
        let environment = vec![
            ("PYTHONUNBUFFERED", "1".into()),
            ("PYTHONHASHSEED", "0".into()),
            ("LANG", "C.UTF-8".into()),
        ];
        Ok(Program { forks: true, environment, ..program.with(line[1..].iter().map(local)) })
    }

    /// The line that runs the program, as a shell would take it.
    pub fn run_line(&self) -> String {
        shlex::try_join(self.run.iter().map(String::as_str)).unwrap_or_default()
    }
}
