//! A reader as bytes or as lines, with the number of the line.

use std::io::{self, BufRead};

/// The most bytes in one line, and in one game.
pub const MAX_TEXT: usize = 1 << 20;

pub struct Source<R> {
    input: R,
    /// The line that the next byte is on.
    pub line: usize,
    /// A failure of the reader. After it, the input seems to have ended.
    pub error: Option<io::Error>,
    ended: bool,
    put_back: Option<(usize, String)>,
}

/// UTF-8, or else the Latin-1 that WTHOR, PGN and SGF prescribe. The pure library has no crate
/// for encodings, and these formats need none.
pub fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), str::to_owned)
}

/// With the full-width letters, digits and signs of East Asian keyboards as plain ASCII.
pub fn half_width(text: &str) -> String {
    const DISTANCE: u32 = '\u{ff01}' as u32 - '!' as u32;
    let plain = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - DISTANCE) as u8),
        '\u{3001}' => ',',
        '\u{2212}' => '-',
        other => other,
    };
    text.chars().map(plain).collect()
}

impl<R: BufRead> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source { input, line: 1, error: None, ended: false, put_back: None }
    }

    pub fn peek(&mut self) -> Option<u8> {
        while !self.ended {
            match self.input.fill_buf() {
                Ok([first, ..]) => return Some(*first),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => (self.error, self.ended) = (other.err(), true),
            }
        }
        None
    }

    pub fn byte(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.input.consume(1);
        self.line += usize::from(byte == b'\n' || (byte == b'\r' && self.peek() != Some(b'\n')));
        Some(byte)
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        self.ended = true;
    }

    /// The next line and its number, trimmed. A line may end in LF, CRLF or CR.
    pub fn next_line(&mut self) -> Option<(usize, String)> {
        if self.put_back.is_some() {
            return self.put_back.take();
        }
        self.peek()?;
        let (number, mut bytes) = (self.line, Vec::new());
        while self.line == number
            && let Some(byte) = self.byte()
        {
            if bytes.len() > MAX_TEXT {
                let cause = format!("line {number} is over 1 MB long");
                (self.error, self.ended) =
                    (Some(io::Error::new(io::ErrorKind::InvalidData, cause)), true);
                return None;
            }
            bytes.push(byte);
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        Some((
            number,
            decode(bytes).trim_matches(|c: char| c.is_whitespace() || c == '\x1a').to_owned(),
        ))
    }

    /// Makes this the next line again.
    pub fn put_back(&mut self, number: usize, line: String) {
        self.put_back = Some((number, line));
    }
}
