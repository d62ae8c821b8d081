//! Lines in and lines out, over any reader and writer.

use std::io::{self, BufRead, Read, Write};

use crate::printable::printable;

/// The longest line that is read, in bytes.
const MAX_LINE: usize = 4096;

/// Where a game is typed and printed.
///
/// ```
/// use outflank::reversi::Console;
///
/// let (mut typed, mut printed) = ("Ada\n".as_bytes(), Vec::new());
/// let name = Console::new(&mut typed, &mut printed).echoing(true).ask("Name? ")?;
/// assert_eq!(name, "Ada");
/// assert_eq!(printed, b"Name? Ada\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Console<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    echo: bool,
}

impl<'a> Console<'a> {
    /// A console that does not echo.
    pub fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write) -> Console<'a> {
        Console { input, output, echo: false }
    }

    /// Whether to print each line read after its prompt, as a terminal does by itself.
    #[must_use]
    pub fn echoing(self, echo: bool) -> Console<'a> {
        Console { echo, ..self }
    }

    /// Prints a line.
    ///
    /// # Errors
    /// If the writer fails.
    pub fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{line}")?;
        self.output.flush()
    }

    /// Prints a prompt, and reads a line without the white space around it.
    ///
    /// # Errors
    /// If the input has ended ([`io::ErrorKind::UnexpectedEof`]), the line is over 4,096 bytes, or
    /// the reader or the writer fails.
    pub fn ask(&mut self, prompt: &str) -> io::Result<String> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        let mut line = Vec::new();
        (&mut self.input).take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        if line.is_empty() {
            self.say("")?;
            let cause = "the input ended before the game did";
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, cause));
        }
        if line.len() > MAX_LINE && !line.ends_with(b"\n") {
            let cause = format!("a line of the input is over {MAX_LINE} bytes long");
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        let line = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
        if self.echo {
            self.say(&printable(&line))?;
        }
        Ok(line)
    }
}

impl std::fmt::Debug for Console<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Console").field("echo", &self.echo).finish_non_exhaustive()
    }
}
