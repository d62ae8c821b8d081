//! Writes the pages and tables of the `--out` folder, and takes away those that are out of date.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{class_page, feedback_zip, gradebook, import, pages, pairs};
use crate::files;
use crate::grade::notice::Notice;
use crate::grade::score::{Marks, Provenance};
use crate::grade::store::resolved::Resolved;
use crate::grade::store::{Store, results};

/// Leaves a file alone if it is right already.
fn write(folder: &Path, name: &str, bytes: Vec<u8>) -> Result<()> {
    let path = folder.join(name);
    if fs::read(&path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    fs::create_dir_all(path.with_file_name(""))?;
    files::write_whole(&path, bytes)
}

pub fn write_pages(folder: &Path, marks: &Marks) -> Result<()> {
    pages::about(marks)?.into_iter().try_for_each(|(name, page)| write(folder, &name, page.into()))
}

/// Keeps a copy of the rubric and of the files that it names, for an appeal.
pub fn write_rubric(folder: &Path, provenance: &Provenance) -> Result<()> {
    let kept = provenance.kept_rubric();
    let originals = provenance.rubric.keys.iter().chain(&provenance.rubric.files);
    for (original, copy) in originals.zip(kept.keys.iter().chain(&kept.files)) {
        write(folder, &copy.to_string_lossy(), files::read_text(original, 16)?.into())?;
    }
    let name = format!("rubric-{}.toml", provenance.rubric_name()?);
    write(folder, &name, toml::to_string(&kept)?.into())
}

/// Writes all that speaks of the whole class, and adds to `notices` what it finds on the way.
pub fn write_class(
    class: &Resolved,
    store: &Store,
    all_marks: &[Marks],
    notices: &mut Vec<Notice>,
) -> Result<()> {
    let (Resolved { provenance, course, similarity, changes, .. }, folder) = (class, &store.path);
    let title = &provenance.rubric.title;
    notices.extend(store.notices(&provenance.rubric));
    write(folder, "similar.csv", pairs::table(similarity)?)?;
    if !similarity.pairs.is_empty() {
        notices.push(Notice::Similar { count: similarity.pairs.len() });
    }
    results::write(folder, all_marks)?;
    write(folder, "gradebook.csv", gradebook::full(course, all_marks)?)?;
    write(folder, "import.csv", import::table(course, all_marks, title, notices)?)?;
    notices.extend(feedback_zip::write(folder, all_marks)?);
    remove_old_pages(folder, all_marks)?;
    let page = class_page::page(all_marks, title, &course.system_files, changes, notices)?;
    write(folder, "class.html", page.into())?;
    store.set_reported()
}

/// A page that is left over from another run could be handed back by mistake.
fn remove_old_pages(folder: &Path, all_marks: &[Marks]) -> Result<()> {
    let paths =
        all_marks.iter().flat_map(|marks| [pages::students_path(marks), pages::staff_path(marks)]);
    let paths = paths.chain(all_marks.iter().filter_map(pages::text_path));
    let current = HashSet::<_>::from_iter(paths.map(|path| folder.join(path)));
    for entry in pages::FOLDERS.iter().flat_map(|name| fs::read_dir(folder.join(name))).flatten() {
        let entry = entry?;
        if pages::is_page_name(&entry.file_name().to_string_lossy())
            && !current.contains(&entry.path())
        {
            files::remove_if_there(&entry.path())?;
        }
    }
    Ok(())
}
