//! Reads the lines of a protocol.

use std::io::{self, BufRead, Read};

/// The next line of a protocol, or inside that `None` for one of over 1 MB, which is passed over.
pub fn next_line(input: &mut impl BufRead) -> io::Result<Option<Option<String>>> {
    const MOST: usize = 1 << 20;
    let mut line = Vec::new();
    if input.by_ref().take(MOST as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > MOST && !line.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| Some(None));
    }
    Ok(Some(Some(crate::files::decode(&line))))
}
