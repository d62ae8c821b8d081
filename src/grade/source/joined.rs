//! A student's files as one text, and the way back from its lines to theirs.

use super::edit::NEW_LINE;
use super::imports::{Load, ml_loads};
use super::language::Language;
use super::work::{SourceFile, Work};
use crate::testing::evidence::{Mend, Place};

/// Where one line of the joined text comes from.
#[derive(Clone, Copy, PartialEq)]
struct Origin {
    /// An index into the files.
    file: usize,
    line: usize,
}

/// Every edit keeps the number of lines, so one `Joined` serves for all edited versions of its text.
pub struct Joined {
    pub text: String,
    pub language: Language,
    /// The files that it loads by name, and that were not handed in.
    pub absent: Vec<String>,
    /// The main file's comes first.
    names: Vec<String>,
    /// `None` for a line that only joins two files.
    origins: Vec<Option<Origin>>,
}

impl Joined {
    /// Where order matters, each file stands where it is loaded. Elsewhere the main file comes last,
    /// so that its definitions are the ones that count.
    pub fn of(work: &Work, language: Language) -> Joined {
        let files = Vec::from_iter(work.files());
        let names = files.iter().map(|file| file.name.clone()).collect();
        let (text, absent, origins) = Default::default();
        let mut joined = Joined { text, language, absent, names, origins };
        let mut is_added = vec![false; files.len()];
        let others = if language.syntax().is_ordered { 0..0 } else { 1..files.len() };
        for file in others.chain([0]) {
            joined.add(file, &files, &mut is_added);
        }
        joined.text.pop();
        joined
    }

    fn add(&mut self, file: usize, files: &[&SourceFile], is_added: &mut [bool]) {
        if std::mem::replace(&mut is_added[file], true) {
            return;
        }
        let is_ordered = self.language.syntax().is_ordered;
        let loads =
            if is_ordered { ml_loads(&files[file].text, self.language) } else { Vec::new() };
        for load in loads.iter().filter(|load| load.line.is_none()) {
            if let Some(module) = index_of(load, files).filter(|&module| !is_added[module]) {
                self.add_module(module, files, is_added);
            }
        }
        let mut loads = loads.iter().filter(|load| load.line.is_some()).peekable();
        for (line, text) in (1..).zip(files[file].text.split('\n')) {
            self.push(Some(Origin { file, line }), text);
            while let Some(load) = loads.next_if(|load| load.line == Some(line)) {
                match index_of(load, files) {
                    Some(other) => self.add(other, files, is_added),
                    None => self.absent.extend(load.paths().pop()),
                }
            }
        }
    }

    /// OCaml takes a file for a module of its name. The modules that it uses go above it.
    fn add_module(&mut self, file: usize, files: &[&SourceFile], is_added: &mut [bool]) {
        is_added[file] = true;
        for load in ml_loads(&files[file].text, self.language) {
            let used = index_of(&load, files).filter(|_| load.line.is_none());
            if let Some(used) = used.filter(|&used| !is_added[used]) {
                self.add_module(used, files, is_added);
            }
        }
        let mut stem = files[file].name.rsplit('/').next().unwrap_or_default().replace(".ml", "");
        stem.get_mut(..1).map(str::make_ascii_uppercase);
        self.push(None, &format!("module {stem} = struct"));
        is_added[file] = false;
        self.add(file, files, is_added);
        self.push(None, "end;;");
    }

    fn push(&mut self, origin: Option<Origin>, line: &str) {
        self.origins.push(origin);
        self.text.extend([line, "\n"]);
    }

    /// The files of an edited text, the main one first. Lines that were added go at its end.
    pub fn split(&self, text: &str) -> Vec<SourceFile> {
        let mut lines = vec![Vec::new(); self.names.len()];
        for (n, line) in text.split('\n').enumerate() {
            lines[self.origins.get(n).copied().flatten().map_or(0, |origin| origin.file)]
                .push(line);
        }
        let file = |(name, lines): (&String, Vec<&str>)| SourceFile {
            name: name.clone(),
            text: lines.join("\n"),
        };
        self.names.iter().zip(lines).map(file).collect()
    }

    /// The line of the joined text that a line of a file became. `None` names the main file.
    pub fn joined_line(&self, name: Option<&str>, line: usize) -> Option<usize> {
        let file = name.map_or(Some(0), |name| self.names.iter().position(|own| own == name))?;
        let is_by_then = |origin: &Option<Origin>| {
            origin.is_some_and(|origin| origin.file == file && origin.line <= line)
        };
        Some(self.origins.iter().rposition(is_by_then)? + 1)
    }

    pub fn main_file(&self) -> &str {
        &self.names[0]
    }

    /// The name of the file that holds this line, unless that is the main file.
    pub fn module_at(&self, line: usize) -> Option<String> {
        let origin = (*self.origins.get(line.checked_sub(1)?)?)?;
        (origin.file > 0).then(|| self.names[origin.file].clone())
    }

    /// A line of the joined text, as the student wrote it.
    pub fn place(&self, line: usize) -> Place {
        self.place_in(&self.text, line)
    }

    /// The same, in an edited text.
    pub fn place_in(&self, text: &str, line: usize) -> Place {
        let so_far = &self.origins[..line.clamp(1, self.origins.len())];
        let Some((index, Some(origin))) = so_far.iter().enumerate().rfind(|(_, one)| one.is_some())
        else {
            return Place { file: self.names[0].clone(), line: 1, source: String::new() };
        };
        let source = text
            .split('\n')
            .nth(index)
            .unwrap_or_default()
            .chars()
            .take(Place::LONGEST_SOURCE)
            .collect();
        Place { file: self.names[origin.file].clone(), line: origin.line, source }
    }

    /// The lines that differ between two versions of the text. Neighbouring lines make one mend.
    pub fn mends(&self, before: &str, after: &str) -> Vec<Mend> {
        let mut mends: Vec<Mend> = Vec::new();
        let mut last_changed = None;
        for (origin, (old, new)) in
            self.origins.iter().zip(before.split('\n').zip(after.split('\n')))
        {
            let Some(origin) = origin.filter(|_| old != new) else { continue };
            let new_lines = new.split(NEW_LINE).filter(|line| !line.trim().is_empty());
            let new = Vec::from_iter(new_lines).join("\n");
            let follows = last_changed == Some(Origin { line: origin.line - 1, ..origin });
            match mends.last_mut().filter(|_| follows) {
                Some(mend) => {
                    mend.before += &format!("\n{old}");
                    let gap = if mend.after.is_empty() || new.is_empty() { "" } else { "\n" };
                    mend.after.extend([gap, &new]);
                }
                None => {
                    let file = self.names[origin.file].clone();
                    mends.push(Mend {
                        file,
                        line: origin.line,
                        before: old.to_owned(),
                        after: new,
                    });
                }
            }
            last_changed = Some(origin);
        }
        mends
    }
}

fn index_of(load: &Load, files: &[&SourceFile]) -> Option<usize> {
    load.paths().iter().find_map(|path| files.iter().position(|file| file.name == *path))
}
