//! WTHOR: a 16-byte header, then 68 bytes a game. WthorNames are in two files of their own.

use std::io::BufRead;

use super::entry::Record;
use super::source::{Source, decode};
use crate::game::Turn;

const HEADER: usize = 16;
const GAME: usize = 68;

/// It has no magic number, but it starts with a date, and its counts hold zero bytes.
pub fn is_header(start: &[u8]) -> bool {
    matches!(start, [19..=21, 0..=99, 0..=12, 0..=31, _, _, _, 0, ..])
}

#[derive(Default)]
pub struct Database {
    /// The year, the games that the header promises, and the games read.
    header: Option<(u16, u32, u32)>,
}

fn take(source: &mut Source<impl BufRead>, count: usize) -> Vec<u8> {
    std::iter::from_fn(|| source.byte()).take(count).collect()
}

impl Database {
    pub fn next(&mut self, source: &mut Source<impl BufRead>) -> Option<Record> {
        let mut record = Record::new(None);
        match self.game(source, &mut record) {
            Ok(found) => found.then_some(record),
            Err(cause) => {
                record.unreadable(cause);
                self.header = Some((0, 0, 0));
                source.stop();
                Some(record)
            }
        }
    }

    /// Reads a game if there is one. After an error, nothing more can be read.
    fn game(
        &mut self,
        source: &mut Source<impl BufRead>,
        record: &mut Record,
    ) -> Result<bool, String> {
        let (year, promised, read) = match self.header {
            Some(header) => header,
            None => header(&take(source, HEADER))?,
        };
        let bytes = take(source, GAME);
        if bytes.is_empty() && read >= promised {
            return Ok(false);
        }
        if read >= promised {
            return Err(format!(
                "the file goes on after the {promised} games that its header counts"
            ));
        }
        if bytes.len() < GAME {
            return Err(format!("the file is cut short after {read} of its {promised} games"));
        }
        self.header = Some((year, promised, read + 1));
        let index = |at: usize| format!("#{}", u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let result = format!("{}-{}", bytes[6], 64_u8.saturating_sub(bytes[6]));
        let tags = [
            ("Event", index(0)),
            ("Date", year.to_string()),
            ("Black", index(2)),
            ("White", index(4)),
            ("Result", result),
        ];
        record.tags = tags.map(|(name, value)| (name.to_owned(), value)).into();
        let played = bytes[8..].iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        for &byte in &bytes[8..8 + played] {
            match (i32::from(byte % 10), i32::from(byte / 10)) {
                (x @ 1..=8, rank @ 1..=8) => record.take(Turn::Move((x, 9 - rank)), None),
                _ => record.unreadable(format!("the byte {byte} is not a square")),
            }
        }
        Ok(true)
    }
}

fn header(bytes: &[u8]) -> Result<(u16, u32, u32), String> {
    let &[_, _, _, _, a, b, c, d, e, f, g, h, size, kind, _, _] = bytes else {
        return Err("the file is cut short in its header".to_owned());
    };
    let games = u32::from_le_bytes([a, b, c, d]);
    match (size, kind) {
        _ if !is_header(bytes) => Err("the file does not start with a WTHOR header".to_owned()),
        _ if games == 0 && [e, f] != [0, 0] => {
            Err("this is a WTHOR file of names; the games are in the .wtb files".to_owned())
        }
        (0 | 8, 0) => Ok((u16::from_le_bytes([g, h]), games, 0)),
        (0 | 8, _) => Err("this is a WTHOR file of puzzles, not of games".to_owned()),
        _ => Err(format!("the board is {size}x{size}, and only 8x8 is played here")),
    }
}

/// The players and tournaments that WTHOR's games give by number, as in `#42`.
#[derive(Clone, Debug, Default)]
pub struct WthorNames {
    players: Vec<String>,
    tournaments: Vec<String>,
}

impl WthorNames {
    /// From the contents of `WTHOR.JOU` and `WTHOR.TRN`. Either may be empty.
    pub fn new(players: &[u8], tournaments: &[u8]) -> WthorNames {
        let name = |padded: &[u8]| {
            decode(padded.split(|&byte| byte == 0).next().unwrap_or_default()).trim().to_owned()
        };
        let names = |file: &[u8], width| {
            file.get(HEADER..).unwrap_or_default().chunks_exact(width).map(name).collect()
        };
        WthorNames { players: names(players, 20), tournaments: names(tournaments, 26) }
    }

    /// Puts names in place of the numbers in a record's tags. A number past the end of its file stays.
    pub fn fill(&self, record: &mut Record) {
        for (tag, value) in &mut record.tags {
            let names = if tag == "Event" { &self.tournaments } else { &self.players };
            if let Some(name) =
                value.strip_prefix('#').and_then(|index| names.get(index.parse::<usize>().ok()?))
            {
                value.clone_from(name);
            }
        }
    }
}
