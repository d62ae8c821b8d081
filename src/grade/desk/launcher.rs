//! Opens the desk in the marker's browser, and keeps its secret address from the machine's other users.

use std::io::{self, Write};

use tempfile::{Builder, TempPath};

/// Anyone can read a program's arguments. So the browser is given a file that only the marker can
/// read, and that leads on to the address. The file goes when the result is dropped.
pub fn open_browser(address: &str) -> io::Result<TempPath> {
    let mut builder = Builder::new();
    builder.prefix("outflank-desk-").suffix(".html");
    // A browser that is installed as a snap, as Ubuntu's is, sees neither /tmp nor hidden files.
    let at_home = std::env::home_dir().and_then(|home| builder.tempfile_in(home).ok());
    let mut file = at_home.map_or_else(|| builder.tempfile(), Ok)?;
    write!(
        file,
        "<!doctype html><meta charset=\"utf-8\"><meta http-equiv=\"refresh\" content=\"0; \
         url={address}\"><title>Outflank</title><a href=\"{address}\">Open the marking desk</a>"
    )?;
    open::that_detached(file.path())?;
    Ok(file.into_temp_path())
}
