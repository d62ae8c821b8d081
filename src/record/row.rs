//! What one line of a move list holds: moves, the numbers among them, and the words around them.

use super::source::half_width;
use super::word::{Word, like_square, word};
use crate::game::Turn;

/// What stands between the cells of a table.
pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// No game has so many turns, so a fault comes before the last of them.
const MOST_TURNS: usize = 200;

/// A line, or one of its cells.
#[derive(Clone, Default)]
pub struct Row {
    pub turns: Vec<Turn>,
    pub numbers: Vec<Number>,
    /// The words around the moves.
    pub name: String,
    /// A word that stands where the next move should.
    pub nonsense: Option<String>,
    /// In a line that is taken for a title, the word that would be wrong if it were a line of a game.
    pub doubt: Option<String>,
    /// Whether some word holds several moves, as `f5d6` does.
    pub is_run_together: bool,
    /// Whether several cells hold such words.
    pub spans_cells: bool,
}

/// It may count moves or games, or be a score or a time.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: usize,
    /// How many of the row's turns come before it.
    pub place: usize,
}

impl Row {
    /// `has_headings` says that the line is in a table whose other columns may hold a square too.
    pub fn of_line(line: &str, has_headings: bool) -> Row {
        let line = half_width(line);
        if line.starts_with("http") && line.contains("://") {
            let row = Row::of_cell(&line.replace(['/', '=', '&', '#'], " "));
            return Row { name: String::new(), ..row };
        }
        let line = without_comment(&line);
        let cells = Vec::from_iter(line.split(SEPARATORS).map(Row::of_cell));
        let lists = Vec::from_iter(cells.iter().filter(|cell| !cell.turns.is_empty()));
        let Some(&longest) = lists.iter().max_by_key(|cell| cell.turns.len()) else {
            return Row::without_moves(line, &cells);
        };
        // Beside a whole game, a table may have an id such as `a1`, the best move, or the opening.
        let is_label = |cell: &Row| {
            let is_beside = has_headings || cell.turns == cells[0].turns;
            longest.turns.starts_with(&cell.turns) || cell.turns.len() == 1 && is_beside
        };
        let is_whole_game = longest.is_run_together && longest.turns.len() > 2;
        let has_others = lists.iter().any(|cell| !is_label(cell));
        if lists.len() > 1 && (has_others || !is_whole_game) {
            let spans_cells = lists.iter().filter(|cell| cell.is_run_together).count() > 1;
            return Row { spans_cells, ..Row::of_cell(&line.replace(SEPARATORS, " ")) };
        }
        // On a score sheet, the cells beside a move are its number and the other move.
        let of_sheet = longest.is_short().then(|| Row::of_cell(&line.replace(SEPARATORS, " ")));
        Row { name: names(&cells), ..of_sheet.filter(Row::has_moves).unwrap_or(longest.clone()) }
    }

    fn without_moves(line: &str, cells: &[Row]) -> Row {
        let whole = Row::of_cell(&line.replace(SEPARATORS, " "));
        let nonsense = cells.iter().find_map(|cell| cell.nonsense.clone());
        Row { name: names(cells), nonsense, doubt: whole.doubt, ..Row::default() }
    }

    fn of_cell(cell: &str) -> Row {
        let words = words(cell);
        let mut row = Row::default();
        let mut name = Vec::new();
        let mut has_ended = false;
        for (at, (text, word)) in words.iter().enumerate() {
            match word {
                _ if has_ended => {
                    // A remark in mid-game must not pass for a name, and hide the moves after it.
                    let moves_follow =
                        words[at..].iter().take(2).filter(|(_, word)| is_turns(word));
                    if row.nonsense.is_none() && moves_follow.count() == 2 {
                        row.nonsense = name.last().map(ToString::to_string);
                    }
                    name.push(*text);
                }
                Word::Turns { turns, rest } => {
                    row.add(text, turns);
                    row.nonsense = rest.clone();
                    has_ended = rest.is_some();
                }
                Word::Number if is_stray_number(&words, at) => {
                    row.nonsense = Some(text.to_string());
                    has_ended = true;
                }
                Word::Number => row.add(text, &[]),
                Word::Other => {
                    let next = words.get(at + 1).map(|(_, next)| next);
                    let is_slip = is_slip(text, !row.turns.is_empty(), next);
                    row.nonsense = is_slip.then(|| text.to_string());
                    has_ended = is_slip || !row.turns.is_empty();
                    name.push(*text);
                }
            }
        }
        if row.is_title(&words) {
            row.turns.clear();
        }
        if !row.has_moves() {
            row.doubt = doubt(&words).map(str::to_owned);
        }
        Row { name: name.join(" "), ..row }
    }

    /// Takes in a word's number, if it starts with one, and its turns.
    fn add(&mut self, text: &str, turns: &[Turn]) {
        let digits = text.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        if let Ok(value) = digits.parse()
            && self.numbers.len() < MOST_TURNS
        {
            self.numbers.push(Number { value, place: self.turns.len() });
        }
        self.turns.extend(turns.iter().take(MOST_TURNS - self.turns.len()));
        self.is_run_together |= turns.len() > 1;
    }

    /// One square after other words is a title, such as "Games that open f5". So is a lone "pass".
    fn is_title(&self, words: &[(&str, Word)]) -> bool {
        let mut before = words.iter().take_while(|(_, word)| !is_turns(word));
        let is_labelled = before.all(|(text, word)| {
            matches!(word, Word::Number) || text.ends_with(':') && *text == words[0].0
        });
        let has_other_words = words.iter().any(|(_, word)| matches!(word, Word::Other));
        let only_passes = self.turns.iter().all(|turn| *turn == Turn::Pass);
        self.turns.len() == 1 && !is_labelled && self.nonsense.is_none()
            || only_passes && has_other_words
    }

    /// A mistyped move counts too.
    pub fn has_moves(&self) -> bool {
        !self.turns.is_empty() || self.nonsense.is_some()
    }

    /// Is it like a line of a score sheet, with a move or two?
    pub fn is_short(&self) -> bool {
        self.turns.len() <= 2 && !self.is_run_together
    }

    /// The numbers that stand right before a move.
    pub fn labels(&self) -> Vec<Number> {
        let last_of_each_place =
            self.numbers.chunk_by(|a, b| a.place == b.place).filter_map(<[_]>::last);
        last_of_each_place.filter(|number| number.place < self.turns.len()).copied().collect()
    }
}

pub fn without_comment(line: &str) -> &str {
    if line.starts_with(['#', '%']) { "" } else { line.split("//").next().unwrap_or_default() }
}

fn names(cells: &[Row]) -> String {
    let names = cells.iter().map(|cell| cell.name.as_str()).filter(|name| !name.is_empty());
    Vec::from_iter(names).join(", ")
}

fn is_turns(word: &Word) -> bool {
    matches!(word, Word::Turns { .. })
}

/// Digits alone, with no dot after them.
fn is_bare(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Such as `3.`, which counts something.
fn is_dotted((text, word): &(&str, Word)) -> bool {
    matches!(word, Word::Number) && text.starts_with(|c: char| c.is_ascii_digit()) && !is_bare(text)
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

/// Does a number stand in a move's place, as in `3. 44 f4`? In a line that starts with a bare number,
/// it may be one more of those.
fn is_stray_number(words: &[(&str, Word)], at: usize) -> bool {
    let is_one_move = |word: &Word| matches!(word, Word::Turns { turns, .. } if turns.len() == 1);
    let text = words[at].0;
    let follows_moves = at > 0 && (is_turns(&words[at - 1].1) || is_dotted(&words[at - 1]));
    let precedes_move = words.get(at + 1).is_some_and(|(_, next)| is_one_move(next));
    is_bare(text) && text.len() <= 2 && follows_moves && precedes_move && !is_bare(words[0].0)
}

/// The first word that is no move, if the others make the line look like moves: it is numbered and has
/// a square, or it has only short words, among them a square or nearly one.
fn doubt<'a>(words: &[(&'a str, Word)]) -> Option<&'a str> {
    let is_numbered = words.first().is_some_and(is_dotted);
    let rest = &words[usize::from(is_numbered)..];
    let has_square = rest.iter().any(|(_, word)| is_turns(word));
    let is_near_square = |(text, word): &(&str, Word)| match word {
        Word::Number => is_numbered && is_bare(text),
        _ => like_square(text) || text.len() == 1,
    };
    let are_short = rest.iter().all(|(text, _)| text.len() <= 3);
    let is_like_moves = is_numbered && has_square || are_short && rest.iter().any(is_near_square);
    let other = rest.iter().find(|(_, word)| matches!(word, Word::Other));
    other.or(rest.first()).map(|(text, _)| *text).filter(|_| is_like_moves)
}
