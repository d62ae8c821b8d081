//! An autograder to upload to Gradescope.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;

use super::gradescope::not_graded;
use crate::grade::rubric::Rubric;
use crate::grade::score::Withheld;
use crate::{files, program};

/// Packs this very program with the rubric and its keys. `options` are passed to each run.
pub fn bundle(path: &Path, rubric: &Rubric, options: &[String]) -> Result<()> {
    ensure!(
        cfg!(all(target_os = "linux", target_arch = "x86_64")),
        "the bundle holds this program, and Gradescope runs x86-64 Linux: make it on such a \
         machine"
    );
    let options = shlex::try_join(options.iter().map(String::as_str))?;
    let mut contents = vec![
        ("setup.sh".to_owned(), include_str!("gradescope/setup.sh").into()),
        (
            "run_autograder".to_owned(),
            include_str!("gradescope/run_autograder")
                .replace("options=()", &format!("options=({options})"))
                .into(),
        ),
        ("outflank".to_owned(), include_str!("gradescope/outflank").into()),
        ("not-graded.json".to_owned(), not_graded(&Withheld::NotTested).to_string().into()),
    ];
    for (name, path) in program_and_libraries()? {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        contents.push((format!("lib/{name}"), bytes));
    }
    let mut packed = rubric.clone();
    for (n, key) in packed.keys.iter_mut().enumerate() {
        let name = format!("key-{}.snap", n + 1);
        contents.push((name.clone(), files::read_text(key, 16)?.into()));
        *key = name.into();
    }
    for file in &mut packed.files {
        let name = format!("files/{}", file.file_name().unwrap_or_default().display());
        contents.push((name.clone(), files::read_text(file, 1)?.into()));
        *file = name.into();
    }
    contents.push(("rubric.toml".to_owned(), toml::to_string(&packed)?.into()));
    files::write_with(path, |file| {
        let mut zip = zip::ZipWriter::new(file);
        for (name, bytes) in &contents {
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o755))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish().map(drop)?)
    })
}

/// Gradescope's image may have an older C library than this program needs, so the bundle has the
/// one that it runs with here. Each file is given with the name that it must have.
fn program_and_libraries() -> Result<Vec<(String, PathBuf)>> {
    // From a wheel, the program is a library for the image's own Python.
    if let Some(library) = program::library() {
        return Ok(vec![("_native.abi3.so".to_owned(), library.clone())]);
    }
    let program = program::file().context("cannot find this program")?;
    // With this variable set, the loader lists lines like `libc.so.6 => /lib/libc.so.6 (0x7f00)`.
    let listing =
        Command::new(&program).arg("--version").env("LD_TRACE_LOADED_OBJECTS", "1").output()?;
    let mut files = vec![("outflank".to_owned(), program)];
    for line in String::from_utf8_lossy(&listing.stdout).lines() {
        let Some((library, _)) = line.trim().rsplit_once(" (") else { continue };
        let (name, path) = library.split_once(" => ").unwrap_or((library, library));
        if path.starts_with('/') {
            files.push((name.rsplit('/').next().unwrap_or(name).to_owned(), path.into()));
        }
    }
    Ok(files)
}
