//! A running program: listening to it, typing to it, and making sure that it ends.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::limits::Limits;
use super::system;
use super::watch::{End, Stop, Watch};

/// The most that a program may print before it next reads or ends.
const MAX_OUTPUT: usize = 4 << 20;
/// A thousand boards. A program that prints more in one go is not getting on by doing so.
const MAX_PROGRESS: usize = 256 << 10;
/// How much is kept from each end of standard error.
const ERRORS_KEPT: usize = 4096;

/// What a program printed, and how it then ended, unless it is still there.
pub struct Heard {
    pub text: String,
    pub end: Option<End>,
}

/// Dropping it ends the program and all that the program started.
pub struct Process {
    child: Child,
    watch: Watch,
    output: Option<Receiver<Vec<u8>>>,
    unread: Vec<u8>,
    heard: u64,
    /// Whether printing counts as getting on. Reading a line always does.
    pub gains_time_by_printing: bool,
    errors: Arc<Mutex<Vec<u8>>>,
    error_reader: JoinHandle<()>,
    /// Its status, once it has been ended. Its id may then be another's.
    ended: Option<Option<ExitStatus>>,
}

impl Process {
    pub(super) fn new(mut child: Child, scratch: &Path, limits: &Limits, patient: bool) -> Process {
        let output = child.stdout.take().map(|stdout| {
            let (sender, receiver) = sync_channel(64);
            thread::spawn(move || drain(stdout, |bytes| sender.send(bytes.to_vec()).is_ok()));
            receiver
        });
        let errors = Arc::new(Mutex::new(Vec::new()));
        let (stderr, kept) = (child.stderr.take(), Arc::clone(&errors));
        let error_reader = thread::spawn(move || {
            let Some(stderr) = stderr else { return };
            drain(stderr, |bytes| kept.lock().map(|mut kept| keep_ends(&mut kept, bytes)).is_ok());
        });
        let watch = Watch::new(child.id(), scratch, limits, patient);
        Process {
            child,
            watch,
            output,
            unread: Vec::new(),
            heard: 0,
            gains_time_by_printing: true,
            errors,
            error_reader,
            ended: None,
        }
    }

    /// Waits for the end. `progress` is as for [`Watch::look`].
    pub fn wait(&mut self, mut progress: impl FnMut() -> (u64, Option<f64>)) -> Result<End> {
        while self.ended.is_none() && !system::has_exited(&mut self.child) {
            if let Some(stop) = self.watch.look(&mut progress)? {
                return Ok(self.stop(stop));
            }
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.end();
        ensure!(
            !status.is_some_and(system::was_killed),
            "something else on this machine killed the program: grade it again"
        );
        let success = status.is_some_and(|status| status.success());
        // Unconfined, a child that escaped could hold the pipe open for ever.
        let since = Instant::now();
        while !self.error_reader.is_finished() && since.elapsed() < Duration::from_secs(5) {
            thread::sleep(Duration::from_micros(100));
        }
        let errors = self.errors.lock().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ok(End::Exited { success, errors: errors.unwrap_or_default() })
    }

    /// What it prints from now until it prints `cue`, or ends.
    pub fn listen(&mut self, cue: Option<&[u8]>) -> Result<Heard> {
        let mut searched = 0;
        let end = loop {
            if let Some(cue) = cue {
                let found = self.unread[searched..].windows(cue.len()).position(|at| at == cue);
                if let Some(length) = found.map(|at| searched + at) {
                    let text = String::from_utf8_lossy(&self.unread[..length]).into_owned();
                    self.unread.drain(..length + cue.len());
                    return Ok(Heard { text, end: None });
                }
                searched = self.unread.len().saturating_sub(cue.len());
            }
            if self.unread.len() > MAX_OUTPUT {
                self.unread.truncate(MAX_OUTPUT / 16);
                break self.stop(Stop::Output);
            }
            let heard = self.heard;
            match self.output.as_ref().map(|output| output.recv_timeout(Duration::from_millis(20)))
            {
                Some(Ok(bytes)) => {
                    self.heard +=
                        u64::from(self.gains_time_by_printing && self.unread.len() < MAX_PROGRESS);
                    self.unread.extend(bytes);
                }
                // Ending what it left behind closes the pipe.
                Some(Err(RecvTimeoutError::Timeout)) if self.ended.is_none() => {
                    if system::has_exited(&mut self.child) {
                        self.end();
                    }
                }
                Some(Err(RecvTimeoutError::Timeout)) => {}
                _ => break self.wait(|| (heard, None))?,
            }
            if let Some(stop) = self.watch.look(|| (heard, None))? {
                break self.stop(stop);
            }
        };
        let text = String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned();
        Ok(Heard { text, end: Some(end) })
    }

    /// Types some lines, each with its end. If nobody reads them, the next `listen` tells why.
    pub fn type_in(&mut self, lines: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(lines.as_bytes());
        }
        self.heard += 1;
    }

    /// The time that it had used when it was last looked at.
    pub fn seconds(&self) -> f64 {
        self.watch.used()
    }

    fn stop(&mut self, stop: Stop) -> End {
        self.end();
        End::Stopped(stop)
    }

    fn end(&mut self) -> Option<ExitStatus> {
        *self.ended.get_or_insert_with(|| {
            system::kill_all(&mut self.child);
            self.child.wait().ok()
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// Hands all that comes from a pipe to `take`, for as long as that wants more.
fn drain(mut pipe: impl Read, mut take: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; 16384];
    while pipe.read(&mut buffer).is_ok_and(|count| count > 0 && take(&buffer[..count])) {}
}

fn keep_ends(kept: &mut Vec<u8>, more: &[u8]) {
    kept.extend(more);
    if kept.len() > 2 * ERRORS_KEPT {
        kept.drain(ERRORS_KEPT..kept.len() - ERRORS_KEPT);
    }
}
