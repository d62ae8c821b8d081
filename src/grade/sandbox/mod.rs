//! Runs untrusted programs: each in a scratch folder, behind a guard, and under a watch.

mod growing_file;
mod interrupt;
mod limits;
mod process;
mod program;
mod readable;
mod system;
mod watch;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

pub use growing_file::GrowingFile;
pub use interrupt::{interrupt, interrupted};
use limits::Guard;
pub use limits::Limits;
pub use process::{Heard, Process};
pub use program::Program;
pub use watch::{End, Stop};

/// Starts the name of each scratch folder.
const SCRATCH: &str = "outflank-";

/// How strictly programs are run.
#[derive(Clone, Debug)]
pub struct Confinement {
    guarded: bool,
    pub limits: Limits,
    /// What may be read, besides the system's programs and libraries.
    readable: Vec<PathBuf>,
}

impl Confinement {
    pub fn new(guarded: bool, limits: Limits, readable: Vec<PathBuf>) -> Result<Confinement> {
        if guarded && let Err(cause) = system::available() {
            bail!(
                "student code cannot be confined here: {cause}. Grade on Linux 5.13 or later with \
                 Landlock, or pass --unconfined if you trust the code or the machine is disposable"
            );
        }
        Ok(Confinement { guarded, limits, readable })
    }

    /// The same limits without the guard. It is only for programs that hold no student's code.
    pub fn lifted(&self) -> Confinement {
        Confinement { guarded: false, ..self.clone() }
    }

    fn readable_by(&self, program: &Program) -> Vec<PathBuf> {
        [self.readable.clone(), readable::for_program(program)].concat()
    }

    /// The first file that a program's complaint names, that exists, and that it may not read.
    pub fn refused_path(&self, program: &Program, complaint: &str) -> Option<PathBuf> {
        let readable = Vec::from_iter(
            self.readable_by(program).iter().filter_map(|path| path.canonicalize().ok()),
        );
        let is_scratch =
            |path: &Path| path.iter().any(|part| part.to_string_lossy().starts_with(SCRATCH));
        let words = complaint.split(|c: char| c.is_whitespace() || "'\"`:,;()<>".contains(c));
        let paths = words
            .filter(|word| word.len() > 1 && word.starts_with('/'))
            .filter_map(|word| Path::new(word).canonicalize().ok());
        paths
            .filter(|path| self.guarded && !is_scratch(path))
            .find(|path| !readable.iter().any(|open| path.starts_with(open)))
    }

    pub fn sandbox(&self) -> Result<Sandbox<'_>> {
        let folder = tempfile::Builder::new().prefix(SCRATCH).tempdir();
        Ok(Sandbox { confinement: self, folder: folder.context("cannot make a scratch folder")? })
    }
}

/// A scratch folder, which is all that its programs can write to.
pub struct Sandbox<'a> {
    confinement: &'a Confinement,
    folder: TempDir,
}

impl Sandbox<'_> {
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Is this path in the scratch folder, wherever its links lead?
    pub fn holds(&self, path: &Path) -> bool {
        path.canonicalize()
            .ok()
            .zip(self.folder.path().canonicalize().ok())
            .is_some_and(|(path, folder)| path.starts_with(folder))
    }

    /// A new file, which stays ours whatever a program later puts under its name.
    /// Files are only made before the first program runs: after that a name could be a link.
    pub fn create(&self, name: &str) -> Result<File> {
        let (path, mut options) = (self.path(name), File::options());
        // A script may be run by its own name.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        let created = (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| options.read(true).write(true).create_new(true).open(&path));
        created.with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        io::Write::write_all(&mut self.create(name)?, bytes.as_ref())
            .with_context(|| format!("cannot write {}", self.path(name).display()))
    }

    /// Starts a program, with the scratch folder as its working directory and its home.
    pub fn start(&self, program: &Program, input: Stdio, output: Stdio) -> Result<Process> {
        // A confined linker may not mark what it makes as a program. A link is never followed.
        #[cfg(unix)]
        if program.own && program.path.symlink_metadata().is_ok_and(|about| about.is_file()) {
            fs::set_permissions(
                &program.path,
                std::os::unix::fs::PermissionsExt::from_mode(0o700),
            )?;
        }
        let mut command = Command::new(&program.path);
        command.args(&program.arguments).current_dir(self.folder.path());
        command.stdin(input).stdout(output).stderr(Stdio::piped());
        command.env_clear().env("HOME", self.folder.path()).env("TMPDIR", self.folder.path());
        let inherited = ["PATH", "SMLNJ_HOME", "SystemRoot"];
        command.envs(inherited.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.envs(program.environment.iter().cloned());

        let Confinement { guarded, limits, .. } = self.confinement;
        let readable = self.confinement.readable_by(program);
        let guard = guarded.then_some(Guard {
            readable,
            scratch: self.folder.path(),
            forks: program.forks,
        });
        let child = (system::spawn(command, guard, limits))
            .with_context(|| format!("cannot start {}", program.path.display()))?;
        Ok(Process::new(child, self.folder.path(), limits, program.patient))
    }

    /// Runs a program that needs no input, and gives what it printed and how it ended.
    pub fn run(&self, program: &Program) -> Result<(String, End)> {
        match self.start(program, Stdio::null(), Stdio::piped())?.listen(None)? {
            Heard { text, end: Some(end) } => Ok((text, end)),
            Heard { end: None, .. } => bail!("{} did not end", program.path.display()),
        }
    }

    /// Fails if the disk is full, since then a program's silence is not its own fault.
    pub fn ensure_room(&self) -> Result<()> {
        let beside = self.folder.path().parent().unwrap_or(self.folder.path());
        let probe = tempfile::tempfile_in(beside)
            .and_then(|mut file| io::copy(&mut io::repeat(0).take(1 << 18), &mut file));
        probe.map(drop).with_context(|| format!("cannot write to {}", beside.display()))
    }
}
