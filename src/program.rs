//! Where this program's own code is: in an executable, or in the library that Python loaded.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

static LIBRARY: OnceLock<PathBuf> = OnceLock::new();

#[cfg(feature = "python")]
pub fn set_library(path: PathBuf) {
    LIBRARY.get_or_init(|| path);
}

pub fn library() -> Option<&'static PathBuf> {
    LIBRARY.get()
}

pub fn file() -> io::Result<PathBuf> {
    library().cloned().map_or_else(std::env::current_exe, Ok)
}
