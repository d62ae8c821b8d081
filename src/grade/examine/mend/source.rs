//! A student's files as one text, and the way back from its lines to theirs.

use super::edit::{Edit, NEW_LINE};
use crate::grade::source::SourceFile;
use crate::testing::evidence::{Evidence, Mend, Place};

/// Where one line of the joined text comes from.
#[derive(Clone, Copy, PartialEq)]
pub struct Origin {
    /// An index into the files.
    pub file: usize,
    pub line: usize,
}

/// Every edit keeps the number of lines, so one `Source` serves for all edited versions of its text.
pub struct Source {
    pub text: String,
    names: Vec<String>,
    origins: Vec<Origin>,
}

impl Source {
    /// `lines` gives the lines of the files, in the order in which they are joined.
    pub fn new<'a>(
        files: &[&SourceFile],
        lines: impl IntoIterator<Item = (Origin, &'a str)>,
    ) -> Source {
        let (origins, lines): (Vec<Origin>, Vec<&str>) = lines.into_iter().unzip();
        let names = files.iter().map(|file| file.name.clone()).collect();
        Source { text: lines.join("\n"), names, origins }
    }

    pub fn lines_of(index: usize, file: &SourceFile) -> impl Iterator<Item = (Origin, &str)> {
        (1..)
            .zip(file.text.split('\n'))
            .map(move |(line, text)| (Origin { file: index, line }, text))
    }

    /// The files of an edited text, in the order in which they were given.
    pub fn split(&self, text: &str) -> Vec<SourceFile> {
        let mut lines = vec![Vec::new(); self.names.len()];
        for (origin, line) in self.origins.iter().zip(text.split('\n')) {
            lines[origin.file].push(line);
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
        Some(self.origins.iter().position(|origin| *origin == Origin { file, line })? + 1)
    }

    /// A line of the joined text, as the student wrote it.
    pub fn place(&self, line: usize) -> Place {
        self.place_in(&self.text, line)
    }

    fn place_in(&self, text: &str, line: usize) -> Place {
        let index = line.min(self.origins.len()).saturating_sub(1);
        let Some(origin) = self.origins.get(index) else { return Place::default() };
        let source = text.split('\n').nth(index).unwrap_or_default().chars().take(2000).collect();
        Place { file: self.names[origin.file].clone(), line: origin.line, source }
    }

    /// The lines that differ between two versions of the text. Neighbouring lines make one mend.
    pub fn mends(&self, before: &str, after: &str) -> Vec<Mend> {
        let mut mends: Vec<Mend> = Vec::new();
        let mut last_changed = None;
        for (origin, (old, new)) in
            self.origins.iter().zip(before.split('\n').zip(after.split('\n')))
        {
            if old == new {
                continue;
            }
            let new_lines = new.split(NEW_LINE).filter(|line| !line.trim().is_empty());
            let new = Vec::from_iter(new_lines).join("\n");
            let follows = last_changed == Some(Origin { line: origin.line - 1, ..*origin });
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
            last_changed = Some(*origin);
        }
        mends
    }

    /// Shows an edit of `text`. `result` ends the sentence: "all 2810 cases pass".
    pub fn evidence(&self, text: &str, edit: &Edit, result: &str) -> Evidence {
        let start = edit.start();
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let changed = edit.changes.first().map_or("", |(range, _)| &text[range.clone()]);
        let from = text[line_start..start].chars().count();
        let width = changed.lines().next().unwrap_or_default().chars().count().max(1);
        Evidence::Mend {
            place: self.place_in(text, text[..start].matches('\n').count() + 1),
            columns: (from, from + width),
            text: format!("{}, {result}.", edit.describe(text)),
            changes: self.mends(text, &edit.apply(text)),
        }
    }
}
