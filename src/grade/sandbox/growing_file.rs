//! A file that a program writes lines to, read as it grows.

use std::fs::File;
use std::io::Read;

/// The most that is read. The right replies to all the cases take under 1 MB.
const MAX_BYTES: u64 = 16 << 20;

pub struct GrowingFile {
    file: std::io::Take<File>,
    bytes: Vec<u8>,
    /// How many of the bytes have been looked through, and how many lines were counted in them.
    counted: (usize, usize),
}

impl GrowingFile {
    /// `file` must have a position of its own, apart from the writer's.
    pub fn new(file: File) -> GrowingFile {
        GrowingFile { file: file.take(MAX_BYTES), bytes: Vec::new(), counted: (0, 0) }
    }

    fn catch_up(&mut self) {
        // What cannot be read counts as not written.
        let _ = self.file.read_to_end(&mut self.bytes);
    }

    /// How many whole lines with this mark in them there are by now.
    pub fn count(&mut self, mark: &str) -> usize {
        self.catch_up();
        let (looked, count) = &mut self.counted;
        let lines = self.bytes[*looked..].split_inclusive(|&byte| byte == b'\n');
        for line in lines.filter(|line| line.ends_with(b"\n")) {
            *looked += line.len();
            *count += usize::from(String::from_utf8_lossy(line).contains(mark));
        }
        *count
    }

    /// Takes a last line for whole, though it has no line end.
    pub fn end_line(&mut self) {
        self.catch_up();
        self.bytes.push(b'\n');
    }

    /// The whole lines, or the first 200,000 of them.
    pub fn lines(mut self) -> Vec<String> {
        self.catch_up();
        let whole = self
            .bytes
            .split_inclusive(|&byte| byte == b'\n')
            .filter_map(|line| line.strip_suffix(b"\n"));
        whole.take(200_000).map(|line| String::from_utf8_lossy(line).into_owned()).collect()
    }
}
