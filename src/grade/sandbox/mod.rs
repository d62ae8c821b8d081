//! Runs untrusted programs: each in a scratch folder, behind a guard, and under a watch.

mod growing_file;
mod installation;
mod interrupt;
mod limits;
mod process;
mod program;
mod readable;
mod system;
mod watch;

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, RwLock};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::files;
pub use growing_file::GrowingFile;
pub use interrupt::{interrupt, interrupted};
pub use limits::Limits;
use limits::{FileGuard, Guard};
pub use process::{Heard, Process};
pub use program::Program;
pub use readable::Readable;
pub use watch::{End, Stop};

/// How many user ids [`Fence::Users`] goes through before it starts again.
const USERS: u32 = 5000;

/// What stands between a program and the rest of the machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fence {
    Landlock,
    /// All the guards but Landlock. In its place, each sandbox has a user of its own, so that
    /// nothing can pass from one to another. Their ids count up from this one.
    Users(u32),
    Unconfined,
}

impl Fence {
    /// Landlock, if the kernel has it.
    pub fn strongest(first_user: Option<u32>) -> Result<Fence> {
        let fence = match (system::has_landlock(), first_user) {
            (false, Some(first)) => Fence::Users(first),
            _ => Fence::Landlock,
        };
        if let Err(cause) = system::can_guard(fence == Fence::Landlock) {
            bail!(
                "student code cannot be confined here: {cause}. Grade on Linux 5.13 or later with \
                 Landlock, or pass --unconfined if you trust the code or the machine is disposable"
            );
        }
        Ok(fence)
    }
}

/// How strictly programs are run.
#[derive(Clone)]
pub struct Confinement {
    fence: Fence,
    pub limits: Limits,
    readable: Arc<Readable>,
}

impl Confinement {
    pub fn new(fence: Fence, limits: Limits, readable: Readable) -> Confinement {
        Confinement { fence, limits, readable: Arc::new(readable) }
    }

    /// The same limits without the guard. It is only for programs that hold no student's code.
    pub fn lifted(&self) -> Confinement {
        Confinement { fence: Fence::Unconfined, ..self.clone() }
    }

    pub fn with_more_time(&self, factor: f64) -> Confinement {
        Confinement {
            limits: Limits { seconds: factor * self.limits.seconds, ..self.limits },
            ..self.clone()
        }
    }

    pub fn for_games(&self) -> Confinement {
        Confinement { limits: Limits { is_for_game: true, ..self.limits }, ..self.clone() }
    }

    /// All of it that can change how honest work runs.
    pub fn settings(&self) -> serde_json::Value {
        let fence = match self.fence {
            Fence::Landlock => "landlock",
            Fence::Users(_) => "users",
            Fence::Unconfined => "unconfined",
        };
        let allowed =
            Vec::from_iter(self.readable.allowed.iter().map(|path| path.to_string_lossy()));
        serde_json::json!([fence, self.limits, allowed])
    }

    /// What to allow, if a program's complaint names a file that exists and that it may not read.
    pub fn refused_path(&self, program: &Program, complaint: &str) -> Option<PathBuf> {
        if self.fence != Fence::Landlock {
            return None;
        }
        let words = complaint.split(|c: char| c.is_whitespace() || "'\"`:,;()<>".contains(c));
        let mut paths = words
            .filter(|word| word.len() > 1 && word.starts_with('/'))
            .filter_map(|word| Path::new(word).canonicalize().ok());
        paths.find_map(|path| self.readable.to_allow(program, &path))
    }

    pub fn sandbox(&self) -> Result<Sandbox<'_>> {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let number = MADE.fetch_add(1, Ordering::Relaxed) % USERS;
        let sandbox = Sandbox { confinement: self, folder: files::scratch_folder()?, number };
        sandbox.hand_over(sandbox.folder.path())?;
        Ok(sandbox)
    }
}

/// A scratch folder, which is all that its programs can write to.
pub struct Sandbox<'a> {
    confinement: &'a Confinement,
    folder: TempDir,
    /// Which of the [`Fence::Users`] is this sandbox's.
    number: u32,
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
        let file = created.with_context(|| format!("cannot write {}", path.display()))?;
        self.hand_over(&path)?;
        Ok(file)
    }

    /// Gives a path, and the folders that lead to it here, to the user that programs run as.
    fn hand_over(&self, path: &Path) -> Result<()> {
        let Fence::Users(first) = self.confinement.fence else { return Ok(()) };
        let user = first + self.number;
        for place in path.ancestors().take_while(|place| place.starts_with(self.folder.path())) {
            system::give(place, user)
                .with_context(|| format!("cannot give a scratch folder to the user {user}"))?;
        }
        Ok(())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.create(name)?
            .write_all(bytes.as_ref())
            .with_context(|| format!("cannot write {}", self.path(name).display()))
    }

    /// Writes each name and text. Of two with one name, the first counts.
    pub fn write_each<'t>(
        &self,
        files: impl IntoIterator<Item = (&'t str, &'t str)>,
    ) -> Result<()> {
        let mut new = files.into_iter().filter(|(name, _)| !self.path(name).exists());
        new.try_for_each(|(name, text)| self.write(name, text))
    }

    /// Starts a program, with the scratch folder as its working directory and its home.
    pub fn start(&self, program: &Program, input: Stdio, output: Stdio) -> Result<Process> {
        self.start_with(program, [input, output, Stdio::piped()])
    }

    fn start_with(
        &self,
        program: &Program,
        [input, output, errors]: [Stdio; 3],
    ) -> Result<Process> {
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
        command.stdin(input).stdout(output).stderr(errors);
        command.env_clear().env("HOME", self.folder.path()).env("TMPDIR", self.folder.path());
        let inherited = ["PATH", "SMLNJ_HOME", "OCAMLLIB", "CAML_LD_LIBRARY_PATH", "SystemRoot"];
        command.envs(inherited.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.envs(program.environment.iter().cloned());

        let Confinement { fence, limits, readable } = self.confinement;
        let files = match *fence {
            Fence::Landlock => Some(FileGuard::Landlock(readable.by(program))),
            Fence::Users(first) => Some(FileGuard::User(first + self.number)),
            Fence::Unconfined => None,
        };
        let guard =
            files.map(|files| Guard { files, scratch: self.folder.path(), forks: program.forks });
        // A program that has just been written cannot be run while another thread's child, between
        // its fork and its exec, still has the file open.
        static STARTING: RwLock<()> = RwLock::new(());
        drop(program.own.then(|| STARTING.write()));
        let _starting = STARTING.read();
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

    /// The same, for a compiler or the like. One that has no errors to show may have printed them.
    pub fn run_tool(&self, tool: &Program) -> Result<(String, End)> {
        let (printed, mut end) = self.run(tool)?;
        if let End::Exited { errors, .. } = &mut end
            && errors.trim().is_empty()
        {
            errors.clone_from(&printed);
        }
        Ok((printed, end))
    }

    /// Runs a compiler whose every message matters, and gives all that it printed anywhere.
    pub fn run_compiler(&self, compiler: &Program) -> Result<(Vec<String>, End)> {
        let file = tempfile::NamedTempFile::new()?;
        let (mut printed, file) = (GrowingFile::new(file.reopen()?), file.into_file());
        let streams = [Stdio::null(), file.try_clone()?.into(), file.into()];
        let end = self.start_with(compiler, streams)?.wait(|| (0, None))?;
        printed.end_line();
        Ok((printed.lines(), end))
    }

    /// Runs a program on all its input at once, and gives the lines that it printed. `allowance` is told
    /// how many so far have the `mark` of an answer. If the next is a call's, it gives that call's time, as a
    /// multiple of the limit.
    pub fn run_on(
        &self,
        program: &Program,
        input: &str,
        mark: &str,
        allowance: impl Fn(usize) -> Option<f64>,
    ) -> Result<(Vec<String>, End)> {
        let mut requests = tempfile::tempfile()?;
        requests.write_all(input.as_bytes())?;
        requests.rewind()?;
        let file = tempfile::NamedTempFile::new()?;
        let mut printed = GrowingFile::new(file.reopen()?);
        let mut process = self.start(program, requests.into(), file.into_file().into())?;
        // Printing without end is not getting on.
        let most = 20 * (1 + input.matches('\n').count());
        let end = process.wait(|| {
            let lines = printed.count(mark);
            (lines.min(most) as u64, allowance(lines))
        })?;
        if !end.is_success() {
            self.ensure_room()?;
        }
        printed.end_line();
        Ok((printed.lines(), end))
    }

    /// Fails if the disk is full, since then a program's silence is not its own fault.
    pub fn ensure_room(&self) -> Result<()> {
        let beside = self.folder.path().parent().unwrap_or(self.folder.path());
        let probe = tempfile::tempfile_in(beside)
            .and_then(|mut file| io::copy(&mut io::repeat(0).take(1 << 18), &mut file));
        probe.map(drop).with_context(|| format!("cannot write to {}", beside.display()))
    }
}
