//! Puts the files that a student's file loads with `use` in their place.

use crate::grade::examine::mend::{Origin, Source};
use crate::grade::source::Language;
use crate::grade::source::imports::ml_loads;
use crate::grade::source::{SourceFile, Work};

/// The joined text, and the files that it loads but that were not handed in.
pub fn joined(work: &Work) -> (Source, Vec<String>) {
    let files = Vec::from_iter(work.files());
    let mut joiner = Joiner {
        files: &files,
        added: vec![false; files.len()],
        lines: Vec::new(),
        absent: Vec::new(),
    };
    joiner.add(0);
    (Source::new(&files, joiner.lines), joiner.absent)
}

struct Joiner<'f, 'a> {
    files: &'f [&'a SourceFile],
    added: Vec<bool>,
    lines: Vec<(Origin, &'a str)>,
    absent: Vec<String>,
}

impl Joiner<'_, '_> {
    fn add(&mut self, index: usize) {
        self.added[index] = true;
        let mut uses = ml_loads(&self.files[index].text, Language::Sml)
            .into_iter()
            .map(|load| (load.line.unwrap_or(0), load.name))
            .peekable();
        for (origin, text) in Source::lines_of(index, self.files[index]) {
            self.lines.push((origin, text));
            while let Some((_, name)) = uses.next_if(|(line, _)| *line == origin.line) {
                match self.files.iter().position(|file| file.name == name) {
                    Some(other) if self.added[other] => {}
                    Some(other) => self.add(other),
                    None => self.absent.push(name),
                }
            }
        }
    }
}
