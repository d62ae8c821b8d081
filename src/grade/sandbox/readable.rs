//! What a confined program may read: its installation and what the teacher allows, less whatever
//! holds answers or other people's work.
//!
//! Landlock can open a folder, but cannot close a part of it again. So a folder with something hidden
//! in it is opened entry by entry.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::installation;
use super::program::Program;

/// The name of our command and of our Python package, and the start of each scratch folder's.
const OURS: &str = "outflank";

pub struct Readable {
    /// What the teacher has opened to reading.
    pub allowed: Vec<PathBuf>,
    /// The class, the teacher's files and the scratch folders.
    private: BTreeSet<PathBuf>,
    /// What has been worked out already, by the path of the installed program.
    known: Mutex<HashMap<Option<PathBuf>, Arc<Grants>>>,
}

#[derive(Default)]
pub struct Grants {
    /// Files, and folders with all that is in them.
    pub readable: Vec<PathBuf>,
    /// Folders that may only be listed. Python lists its library, where its packages are hidden.
    pub listable: Vec<PathBuf>,
}

impl Readable {
    /// What is `private` stays closed even inside a folder that is open.
    pub fn new(allowed: Vec<PathBuf>, mut private: Vec<PathBuf>) -> Readable {
        private.push(real(&std::env::temp_dir()).join(OURS));
        let private = private.iter().map(|path| real(path)).collect();
        Readable { allowed, private, known: Mutex::default() }
    }

    pub fn by(&self, program: &Program) -> Arc<Grants> {
        let installed = (!program.own).then(|| program.path.clone());
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(known.entry(installed).or_insert_with(|| Arc::new(self.work_out(program))))
    }

    /// What the teacher could allow so that a program may read this path. `None` if it may already,
    /// or never may.
    pub fn to_allow(&self, program: &Program, path: &Path) -> Option<PathBuf> {
        let is_ours = path.iter().any(|part| part.to_string_lossy().starts_with(OURS));
        let is_private = path.ancestors().any(|place| self.private.contains(place));
        let is_open = self.by(program).readable.iter().any(|open| path.starts_with(open));
        if is_ours || is_private || is_open {
            return None;
        }
        let packages = path.ancestors().find(|place| installation::holds_packages(place));
        Some(packages.unwrap_or(path).to_owned())
    }

    fn work_out(&self, program: &Program) -> Grants {
        let installed = existing(&installation::of(program));
        let allowed = existing(&self.allowed);
        let mut hidden = self.private.clone();
        hidden.extend(crate::program::file().map(|path| real(&path)));
        hidden.extend(installed.union(&allowed).flat_map(|folder| copies_of_outflank(folder)));

        let mut grants = Grants::default();
        for path in &allowed {
            self.open(path, &hidden, &mut grants);
        }
        // Any package may have the rules in it, so only the teacher can open those.
        hidden.extend(installed.iter().flat_map(|folder| installation::packages_in(folder)));
        for path in &installed {
            self.open(path, &hidden, &mut grants);
        }
        // The teacher may have named this very program as the one to grade.
        grants.readable.extend((!program.own).then(|| real(&program.path)));
        grants
    }

    /// Grants all that is at this path, but for what is `hidden`.
    fn open(&self, path: &Path, hidden: &BTreeSet<PathBuf>, grants: &mut Grants) {
        if hidden.contains(path) {
            return;
        }
        if !has_any_below(path, hidden) {
            return grants.readable.push(path.to_owned());
        }
        if !has_any_below(path, &self.private) {
            grants.listable.push(path.to_owned());
        }
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            // Opening a link would open whatever it leads to.
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if !is_link && !entry.file_name().to_string_lossy().starts_with(OURS) {
                self.open(&entry.path(), hidden, grants);
            }
        }
    }
}

/// In sorted order, the paths below a folder come straight after it.
fn has_any_below(folder: &Path, paths: &BTreeSet<PathBuf>) -> bool {
    paths.range(folder.to_owned()..).next().is_some_and(|next| next.starts_with(folder))
}

/// Our command and our Python package, wherever `cargo` or `pip` would put them in this folder.
fn copies_of_outflank(folder: &Path) -> BTreeSet<PathBuf> {
    let mut shelves = vec![folder.to_owned(), folder.join("bin")];
    shelves.extend(installation::packages_in(folder));
    shelves.extend(installation::packages_in(&folder.join("lib")));
    existing(&Vec::from_iter(shelves.iter().map(|shelf| shelf.join(OURS))))
}

fn existing(paths: &[PathBuf]) -> BTreeSet<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

/// The path without links. It need not be there yet, as the folder of results is not.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.to_owned());
    let through =
        |there: &Path| Some(there.canonicalize().ok()?.join(path.strip_prefix(there).ok()?));
    let found = path.ancestors().find_map(through).unwrap_or(path.clone());
    found.components().collect()
}
