//! Move lists, as sites and people write them.

use std::io::BufRead;

use super::entry::Record;
use super::source::{Source, half_width};
use crate::game::{Turn, is_legal};
use crate::init;

/// What one word of a list holds.
pub enum Word {
    /// Moves, after any move number. `rest` is what follows them in the word and makes no sense.
    Turns {
        turns: Vec<Turn>,
        numbered: bool,
        rest: Option<String>,
    },
    Number,
    Other,
}

pub fn word(text: &str) -> Word {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = after_digits.len() < text.len();
    let mut rest =
        if numbered { after_digits.trim_start_matches(['.', ')', ':', '\u{2026}']) } else { text };
    if rest.is_empty() || rest.chars().all(|c| ".\u{2026}".contains(c)) || rest == "-" {
        return Word::Number;
    }
    let mut turns = Vec::new();
    rest = after_sign(rest);
    while let Some((turn, length)) =
        [4, 2].into_iter().find_map(|n| Some((rest.get(..n)?.parse::<Turn>().ok()?, n)))
    {
        turns.push(turn);
        rest = after_sign(rest[length..].trim_start_matches(['!', '?', '.']));
    }
    // "Parallel" does not start with a pass, and a rule of dashes is not a row of them.
    let squares = turns.iter().any(|turn| *turn != Turn::Pass);
    if !squares && (turns.len() != 1 || !rest.is_empty()) {
        return Word::Other;
    }
    Word::Turns { turns, numbered, rest: (!rest.is_empty()).then(|| rest.to_owned()) }
}

/// A dash may join moves, and some lists put the player's sign or disc before each. Two dashes are a pass.
fn after_sign(text: &str) -> &str {
    if text.starts_with("--") {
        text
    } else {
        text.strip_prefix(['+', '-', '●', '○']).unwrap_or(text)
    }
}

/// Such as `c9`, `4c`, `e@` or `el`.
fn like_square(text: &str) -> bool {
    match text.as_bytes() {
        [b'1'..=b'8', file] => file.is_ascii_alphabetic(),
        [b'a'..=b'h', rank] if !rank.is_ascii_alphabetic() || *rank == b'l' => true,
        _ => {
            text.len() <= 3
                && text.starts_with(char::is_alphabetic)
                && text.ends_with(char::is_numeric)
        }
    }
}

/// Each word with what it holds, but for the name of the side before a move.
fn words(cell: &str) -> Vec<(&str, Word)> {
    let texts = cell.split_whitespace().map(|text| text.trim_matches(['"', '\'', '[', ']']));
    let is_side = |text: &str| {
        let text = text.trim_end_matches(':');
        ["black", "white", "b", "w"].iter().any(|side| text.eq_ignore_ascii_case(side))
    };
    let mut words = Vec::<(&str, Word)>::new();
    for (text, word) in texts.map(|text| (text, word(text))) {
        words.pop_if(|(last, _)| matches!(word, Word::Turns { .. }) && is_side(last));
        words.push((text, word));
    }
    words
}

/// Is a word that holds no move a slip of the pen, rather than a part of a name?
fn is_slip(text: &str, after_moves: bool, next: Option<&Word>) -> bool {
    let before_moves = matches!(next, Some(Word::Turns { .. }));
    let halved = text.len() == 1 && matches!(next, None | Some(Word::Number));
    let mut tails = (1..=2).filter_map(|n| text.get(n..));
    let mangled =
        tails.any(|tail| matches!(word(tail), Word::Turns { turns, .. } if turns.len() > 1));
    mangled
        || (after_moves && (before_moves || halved))
        || ((after_moves || before_moves) && like_square(text))
}

/// The moves in a line or one of its cells.
#[derive(Default)]
struct Run {
    turns: Vec<Turn>,
    numbers: usize,
    /// The words around the moves.
    name: String,
    nonsense: Option<String>,
}

impl Run {
    fn is_short(&self) -> bool {
        self.turns.len() <= 2 && self.name.is_empty()
    }

    fn of_cell(cell: &str) -> Run {
        let words = words(cell);
        let is_turns = |at: usize| matches!(words.get(at), Some((_, Word::Turns { .. })));
        let (mut run, mut name, mut ended) = (Run::default(), Vec::<&str>::new(), false);
        for (at, (text, word)) in words.iter().enumerate() {
            match word {
                Word::Turns { turns, numbered, rest } if !ended => {
                    run.turns.extend(turns);
                    run.numbers += usize::from(*numbered);
                    (ended, run.nonsense) = (rest.is_some(), rest.clone());
                }
                Word::Number if !ended => run.numbers += 1,
                _ if !ended => {
                    let next = words.get(at + 1).map(|(_, next)| next);
                    run.nonsense =
                        is_slip(text, !run.turns.is_empty(), next).then(|| text.to_string());
                    ended = !run.turns.is_empty() || run.nonsense.is_some();
                    name.push(text);
                }
                _ => {
                    // A remark in mid-game must not pass for a name, and hide the moves after it.
                    if run.nonsense.is_none() && is_turns(at) && is_turns(at + 1) {
                        run.nonsense = name.last().map(|text| text.to_string());
                    }
                    name.push(text);
                }
            }
        }
        // One square among other words is a title, such as "Games that open f5".
        let labelled = is_turns(1) && (run.numbers > 0 || words[0].0.ends_with(':'));
        if run.turns.len() == 1 && !is_turns(0) && !labelled && run.nonsense.is_none()
            || run.turns.iter().all(|turn| *turn == Turn::Pass) && !name.is_empty()
        {
            run.turns.clear();
        }
        Run { name: name.join(" "), ..run }
    }

    /// The cell with the most moves, or all the cells together if commas merely punctuate them.
    fn of_line(line: &str) -> Run {
        let line = half_width(line);
        if line.starts_with("http") && line.contains("://") {
            return Run {
                name: String::new(),
                ..Run::of_cell(&line.replace(['/', '=', '&', '#'], " "))
            };
        }
        let line =
            line.split("//").next().filter(|_| !line.starts_with(['#', '%'])).unwrap_or_default();
        let cells = Vec::from_iter(line.split([',', ';', '\t', '|']).map(Run::of_cell));
        let spaced =
            |(text, cell): (&str, &Run)| cell.turns.len() <= 2 * text.split_whitespace().count();
        if line.split([',', ';', '\t', '|']).zip(&cells).all(spaced)
            && cells.iter().filter(|cell| !cell.turns.is_empty()).count() > 1
        {
            return Run::of_cell(&line.replace([',', ';', '|'], " "));
        }
        let name = Vec::from_iter(
            cells.iter().map(|cell| cell.name.as_str()).filter(|name| !name.is_empty()),
        )
        .join(", ");
        let best = cells.into_iter().max_by_key(|cell| (cell.turns.len(), cell.nonsense.is_some()));
        Run { name, ..best.unwrap_or_default() }
    }

    /// Could its first move be a game's first?
    fn opens(&self) -> bool {
        self.turns.first().and_then(|turn| turn.position()).is_some_and(|at| is_legal(at, &init()))
    }

    /// Are its moves legal after the record's?
    fn fits(&self, record: &Record) -> bool {
        if record.fault.is_some() {
            return false;
        }
        let mut longer = Record { game: record.game.clone(), ..Record::new(None) };
        self.turns.iter().for_each(|&turn| longer.take(turn, None));
        longer.fault.is_none()
    }

    fn is_game(&self) -> bool {
        self.fits(&Record::new(None))
    }

    fn play(&self, record: &mut Record, line: usize) {
        self.turns.iter().for_each(|&turn| record.take(turn, None));
        if let Some(text) = &self.nonsense {
            record.refuse_word(line, text);
        }
    }
}

pub fn has_moves(line: &str) -> bool {
    let run = Run::of_line(line);
    !run.turns.is_empty() || run.nonsense.is_some()
}

#[derive(Default)]
pub struct List {
    /// How many cells the last game's line had.
    cells: usize,
}

impl List {
    pub fn next(&mut self, source: &mut Source<impl BufRead>) -> Option<Record> {
        let (mut record, mut last) = loop {
            let (number, line) = source.next_line()?;
            let (run, cells) = (Run::of_line(&line), line.split([',', ';', '\t']).count());
            let mut record = Record::new(number);
            if !run.turns.is_empty() || run.nonsense.is_some() {
                self.cells = cells;
                run.play(&mut record, number);
                break (record, run);
            } else if cells > 1
                && cells == self.cells
                && line.starts_with(|c: char| c.is_ascii_digit())
            {
                record.unreadable(format!("line {number}: this row has no moves"));
                return Some(record);
            }
        };
        record.tags.extend((!last.name.is_empty()).then(|| ("Name".to_owned(), last.name.clone())));
        let (mut lines, mut double_spaced, mut after_gap) = (1, false, false);
        while let Some((number, line)) = source.next_line() {
            if line.is_empty() {
                after_gap = true;
                continue;
            }
            let mut run = Run::of_line(&line);
            // Among the lines of one game, half a square or a wrong one is no title.
            let slip = run.nonsense.as_deref().map_or_else(
                || run.name.split(' ').all(|text| like_square(text) || text.len() == 1),
                like_square,
            );
            let unclosed = (last.is_short() || lines > 1) && !record.game.is_over();
            let belongs = match () {
                _ if after_gap => bridges(&record, double_spaced, &last, &run),
                _ if slip && unclosed && run.turns.is_empty() => {
                    run.nonsense.get_or_insert(std::mem::take(&mut run.name));
                    true
                }
                _ => continues(&record, lines, &last, &run),
            };
            if !belongs {
                source.put_back(number, line);
                break;
            }
            run.play(&mut record, number);
            double_spaced |= after_gap;
            (last, lines, after_gap) = (run, lines + 1, false);
        }
        Some(record)
    }
}

/// Is this line more of the game so far, which has taken up `lines`, rather than another game?
fn continues(record: &Record, lines: usize, last: &Run, run: &Run) -> bool {
    // What follows a fault in a game of several lines would only make more games with faults.
    if lines > 1 && record.fault.is_some() && !run.turns.is_empty() && !run.opens() {
        return true;
    }
    if run.turns.is_empty() || !last.name.is_empty() {
        return false;
    }
    let in_columns = last.is_short() && run.turns.len() <= 2;
    if in_columns && lines > 1 && !record.game.is_over() {
        true
    } else if run.opens() {
        let numbered = run.numbers > usize::from(!in_columns);
        run.fits(record) && (numbered || lines > 1 || !run.is_game())
    } else {
        in_columns || (run.numbers > 1 && last.numbers > 1) || run.fits(record)
    }
}

/// A blank line ends a game, unless the moves after it can only be more of it.
fn bridges(record: &Record, double_spaced: bool, last: &Run, run: &Run) -> bool {
    !run.turns.is_empty()
        && last.name.is_empty()
        && run.fits(record)
        && (double_spaced || !run.is_game())
}
