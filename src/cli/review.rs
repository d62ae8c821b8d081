//! `outflank review`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::exit::{Exit, note, warn};
use crate::grade::desk::{self, Merged, Publisher, Session};

/// How often the reports are brought up to date.
const PAUSE: Duration = Duration::from_millis(500);
/// How long the file that leads the browser to the desk is kept.
const BROWSER_START: Duration = Duration::from_secs(60);

/// Open a graded class in the browser, to mark style and comment on lines
///
/// Each change is saved at once, and the pages and tables in FOLDER follow. No student's code is
/// run. Ctrl-C closes the desk.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank review marks/
  outflank review marks/ --merge other-copy/")]
pub struct Arguments {
    /// The folder that `outflank grade --out` wrote
    folder: PathBuf,
    /// Your name, which other markers see beside your comments and marks [default: your login name]
    #[arg(long = "as", value_name = "NAME")]
    marker: Option<String>,
    /// The port to listen on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    no_open: bool,
    /// Add what was marked in another copy of the folder, at its desk or in its sheet, and open no
    /// desk; may be repeated
    #[arg(long, value_name = "COPY", conflicts_with_all = ["marker", "port", "no_open"])]
    merge: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    if !arguments.merge.is_empty() {
        return merge(arguments);
    }
    let login = || ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
    let marker = arguments.marker.clone().or_else(login).unwrap_or("a marker".to_owned());
    let session = Arc::new(Mutex::new(Session::open(&arguments.folder, marker)?));
    let (interrupt, interrupts) = mpsc::channel();
    let mut is_closing = false;
    ctrlc::set_handler(move || {
        if std::mem::replace(&mut is_closing, true) {
            note(
                "your marks are saved. Grade again, or open the desk, to bring the reports up to date",
            );
            std::process::exit(Exit::Failure as i32);
        }
        note("closing, once the reports are written. Press Ctrl-C again if you cannot wait");
        interrupt.send(()).unwrap_or(());
    })?;

    let address = desk::serve(session.clone(), arguments.port.unwrap_or(0))?;
    writeln!(io::stdout(), "{address}")?;
    note("the desk is at that address, which is a secret. Ctrl-C closes it");
    let (mut launcher, started) = (None, Instant::now());
    if !arguments.no_open && io::stdout().is_terminal() {
        launcher = desk::open_browser(&address).ok();
        if launcher.is_none() {
            note("no browser could be started, so paste the address into one");
        }
    }

    let session = || session.lock().unwrap_or_else(PoisonError::into_inner);
    let mut publisher = Publisher::new(&arguments.folder);
    while interrupts.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
        launcher.take_if(|_| started.elapsed() > BROWSER_START);
        let Some(edition) = session().unpublished() else { continue };
        let outcome = publisher.publish();
        session().set_published(outcome.map(|()| edition).map_err(|error| format!("{error:#}")));
    }
    drop(launcher);
    // The session stays locked from here on, so nothing is saved that the reports would lack.
    let mut closed = session();
    if closed.unpublished().is_some() {
        publisher.publish()?;
    }
    std::mem::forget(closed);
    Ok(Exit::Fine)
}

fn merge(arguments: &Arguments) -> Result<Exit> {
    let Merged { added, changes, warnings } = desk::merge(&arguments.folder, &arguments.merge)?;
    writeln!(io::stdout(), "actions added: {added}")?;
    changes.iter().for_each(|change| note(format!("changed: {change}")));
    warnings.iter().for_each(warn);
    Ok(if warnings.is_empty() { Exit::Fine } else { Exit::Fault })
}
