//! Opens the class that a folder keeps, whichever release wrote it. It changes no file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::resolved::{self, Resolved};
use super::{older, versioned};

pub fn read_class(out: &Path) -> Result<Resolved> {
    let (name, path) = (out.display(), resolved::file(out));
    out.metadata().with_context(|| format!("cannot open {name}"))?;
    ensure!(
        path.is_file(),
        "{name} has no class for the desk. Run `outflank grade DOWNLOAD --out {name}` first, and copy \
         the folder only with its hidden files"
    );
    let damaged = "it is damaged. Grade the class again, which keeps your marks";
    let read = || {
        let bytes = fs::read(&path)?;
        let class = match versioned::version(&bytes, resolved::VERSION, damaged)? {
            resolved::VERSION => serde_json::from_slice(&bytes).context(damaged)?,
            _ => older::resolve(out, serde_json::from_slice(&bytes).context(damaged)?)?,
        };
        ensure!(is_consistent(&class), damaged);
        Ok(class)
    };
    read().with_context(|| path.display().to_string())
}

/// Is every place that it names within the list that it is for?
fn is_consistent(class: &Resolved) -> bool {
    let (attendance, count) = (&class.attendance, class.students.len() + class.groups.len());
    let suspects = attendance.meanings.values().flat_map(|one| one.suspects(&attendance.present));
    let rows = class.course.roster.as_ref().map_or(0, |roster| roster.people().len());
    [attendance.present.len(), attendance.groups.len()] == [count; 2]
        && attendance.present.iter().chain(&attendance.absent).all(|one| !one.keys.is_empty())
        && suspects.chain(attendance.groups.iter().flatten().copied()).all(|place| place < count)
        && class.students.iter().filter_map(|one| one.student.enrolled).all(|row| row < rows)
}
