//! Reading files as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The whole of a text file of at most `megabytes`.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let most = megabytes << 20;
    (open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= most, "{} is over {megabytes} MB", path.display());
    Ok(decode(&bytes))
}

/// Text in the encoding that its byte-order mark names, or else UTF-8, or else Latin-1, with
/// every line ended by a line feed.
pub fn decode(bytes: &[u8]) -> String {
    let guess: &Encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    guess.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}
