//! Which of the files beside it a file that is named on the command line may load.
//!
//! Its folder may hold one student's modules, or a whole class. So this is settled once, with all the
//! paths in view, and nothing later opens a file by a name that a student wrote.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::decide::Root;
use super::imports::loaded;
use super::layout::is_someones;
use super::names::base;
use super::recognise::is_whole_solution;
use super::sifting::text_of;
use super::status::FileStatus;
use super::work::SourceFile;

/// Besides the main file's own, the extensions that a module may have. A gradebook has none of them.
const MODULES: [&str; 13] =
    ["sml", "sig", "fun", "ml", "pl", "pm", "h", "hh", "hpp", "inc", "c", "cc", "cpp"];

/// Gives the names that a text might load, when it is a part of the work with this main file.
pub type Loads<'a> = &'a dyn Fn(&SourceFile, &str) -> Vec<String>;

/// Gives each lone file the neighbours that it loads and that can be nobody else's. Returns the
/// paths of those that were refused.
pub fn add(roots: &mut [Root], loads: Loads) -> BTreeSet<PathBuf> {
    let graded = real_paths(roots.iter());
    let mut refused = BTreeSet::new();
    let mut claims: HashMap<PathBuf, HashSet<PathBuf>> = HashMap::new();
    for root in roots.iter_mut() {
        let Some(path) = lone_file(root) else { continue };
        root.neighbours = wanted_by(&path, loads, &graded, &mut refused);
        for neighbour in root.neighbours.values() {
            claims.entry(neighbour.clone()).or_default().insert(path.clone());
        }
    }
    // If two students load one file, nothing says whose it is.
    claims.retain(|_, claimants| claimants.len() > 1);
    for root in roots {
        root.neighbours.retain(|_, path| !claims.contains_key(path));
    }
    refused.extend(claims.into_keys());
    refused
}

/// Refuses each path that is only a link to work under another of the paths.
pub fn refuse_links(roots: &mut [Root]) {
    let is_link = |root: &Root| Path::new(root.path.trim_end_matches('/')).is_symlink();
    let graded = real_paths(roots.iter().filter(|root| !is_link(root)));
    for root in roots.iter_mut().filter(|root| is_link(root)) {
        if Path::new(&root.path).canonicalize().is_ok_and(|target| is_within(&target, &graded)) {
            root.items.iter_mut().for_each(|item| item.content = Err(FileStatus::Link));
        }
    }
}

fn real_paths<'a>(roots: impl Iterator<Item = &'a Root>) -> HashSet<PathBuf> {
    roots.filter_map(|root| Path::new(&root.path).canonicalize().ok()).collect()
}

fn is_within(path: &Path, places: &HashSet<PathBuf>) -> bool {
    path.ancestors().any(|place| places.contains(place))
}

/// Where the root is, if it is one file and no archive.
fn lone_file(root: &Root) -> Option<PathBuf> {
    let [only] = &root.items[..] else { return None };
    std::path::absolute(only.content.as_ref().ok().filter(|_| only.parts.is_empty())?).ok()
}

/// What the file at `path` loads from its folder, by the names that it uses.
fn wanted_by(
    path: &Path,
    loads: Loads,
    graded: &HashSet<PathBuf>,
    refused: &mut BTreeSet<PathBuf>,
) -> BTreeMap<String, PathBuf> {
    let mut wanted = BTreeMap::new();
    let (Ok(text), Ok(folder)) = (text_of(path), path.with_file_name("").canonicalize()) else {
        return wanted;
    };
    let main = SourceFile { name: base(&path.to_string_lossy()).to_owned(), text };
    let find = |name: &str| {
        let extension = Path::new(name).extension()?;
        if path.extension() != Some(extension) && !MODULES.contains(&extension.to_str()?) {
            return None;
        }
        let neighbour = folder.join(name).canonicalize().ok().filter(|found| found.is_file())?;
        let text = text_of(&neighbour).ok()?;
        // `kite.sml` may be graded alone, as for an appeal, with its classmates still beside it.
        let is_classmates = is_someones(&main.name) && is_whole_solution(name, &text);
        if !neighbour.starts_with(&folder) || is_within(&neighbour, graded) || is_classmates {
            refused.insert(neighbour);
            return None;
        }
        wanted.insert(name.to_owned(), neighbour);
        Some(text)
    };
    loaded(&main, |text| loads(&main, text), find);
    wanted
}
