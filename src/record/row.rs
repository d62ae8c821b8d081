//! What one line of a move list holds: moves, the numbers among them, and the words around them.

use super::source::half_width;
use super::word::{
    Word, doubtful_word, is_bare, is_stray_number, is_turns, like_square, word, words,
};
use crate::fast::Board;
use crate::game::Turn;

/// What stands between the cells of a table.
pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// If so many moves in a row are legal from the start, a game surely begins there.
pub const SURE_START: usize = 3;

/// A row keeps only this many turns and numbers. No legal game has more.
const MOST_TURNS: usize = 200;

/// A line, or one of its cells.
#[derive(Clone, Default)]
pub struct Row {
    pub turns: Vec<Turn>,
    pub numbers: Vec<Number>,
    /// The words around the moves.
    pub name: String,
    /// A word that stands where the next move should.
    pub bad_word: Option<String>,
    /// In a line that could be a title or mistyped moves, the word that would be wrong.
    pub doubtful_word: Option<String>,
    /// Whether some word holds several moves, as `f5d6` does.
    pub is_run_together: bool,
    /// Whether the moves of several cells were joined.
    pub spans_cells: bool,
}

/// It may count moves or games, or be a score or a time.
#[derive(Clone, Copy)]
pub struct Number {
    pub value: usize,
    /// How many of the row's turns come before it.
    pub place: usize,
    /// Whether it is written like `3.`, and so counts something.
    pub is_dotted: bool,
}

impl Row {
    /// `has_headings` says that the line is in a table, whose other columns may hold squares too.
    pub fn of_line(line: &str, has_headings: bool) -> Row {
        let line = half_width(line);
        // A spreadsheet writes `#N/A` for a value that is missing.
        if line.starts_with(['#', '%']) && !line.starts_with("#N/A") || line.starts_with("//") {
            return Row::default();
        }
        // The `//` of an address, or of GGS's `f5//1.2`, starts no comment.
        if let Some((before, comment)) = line.split_once(" # ").or(line.split_once("//"))
            && !before.ends_with(':')
            && !comment.starts_with(|c: char| c.is_ascii_digit())
            && let row = Row::of_cells(before, has_headings)
            && row.has_moves()
        {
            return row;
        }
        Row::of_cells(&line, has_headings)
    }

    fn of_cells(line: &str, has_headings: bool) -> Row {
        let texts = line.split(SEPARATORS).filter(|text| !text.trim().is_empty());
        let cells = Vec::from_iter(texts.map(Row::of_cell));
        let names = cells.iter().map(|cell| cell.name.as_str()).filter(|name| !name.is_empty());
        let name = Vec::from_iter(names).join(", ");
        let with_moves = Vec::from_iter(cells.iter().filter(|cell| !cell.turns.is_empty()));
        if let Some(game) = the_one_game(&with_moves, has_headings) {
            return Row { name, ..game.clone() };
        }
        // On a score sheet, a move's number and the other moves are in the cells beside it.
        let joined = Row::of_cell(&line.replace(SEPARATORS, " "));
        match with_moves[..] {
            [] => {
                let bad_word = cells.iter().find_map(|cell| cell.bad_word.clone());
                Row { name, bad_word, turns: Vec::new(), ..joined }
            }
            [one] if !one.is_short() || joined.is_plain_title() => Row { name, ..one.clone() },
            _ => Row { spans_cells: with_moves.len() > 1, ..joined },
        }
    }

    fn of_cell(cell: &str) -> Row {
        if cell.trim_start_matches([' ', '"']).starts_with("http") && cell.contains("://") {
            let row = Row::of_cell(&cell.replace(['/', '=', '&', '#'], " "));
            return Row { name: String::new(), ..row };
        }
        let words = words(cell);
        let mut row = Row::default();
        let (mut name, end) = row.read_moves(&words);
        let after = &words[end..];
        // A remark in mid-game must not pass for a name, and hide the moves after it. Only a name
        // that follows `f5d6c3` may have one square in it.
        let most_squares = usize::from(row.is_run_together);
        let runs = after.chunk_by(|a, b| is_turns(&a.1) && is_turns(&b.1));
        let mut counts = runs.map(|run| run.iter().map(|(_, word)| word.count_squares()).sum());
        let hides_moves = counts.any(|count: usize| count > most_squares);
        if hides_moves && row.bad_word.is_none() {
            row.bad_word = name.last().map(ToString::to_string);
        }
        name.extend(after.iter().map(|(text, _)| text));
        if row.is_title(&words) {
            row = Row::default();
        }
        if !row.has_moves() {
            row.doubtful_word = doubtful_word(&words).map(str::to_owned);
        }
        Row { name: name.join(" "), ..row }
    }

    /// Takes in moves and numbers, up to the first word that ends them. Gives the other words that
    /// it met, and how many it read in all.
    fn read_moves<'a>(&mut self, words: &[(&'a str, Word)]) -> (Vec<&'a str>, usize) {
        let mut others = Vec::new();
        for (at, (text, word)) in words.iter().enumerate() {
            match word {
                Word::Turns { turns, rest } => {
                    self.add(text, turns);
                    self.bad_word = rest.clone();
                }
                Word::Number if is_stray_number(words, at) => {
                    self.bad_word = Some(text.to_string())
                }
                Word::Number => self.add(text, &[]),
                Word::Other => {
                    let next = words.get(at + 1).map(|(_, next)| next);
                    self.bad_word = self.is_slip(text, next).then(|| text.to_string());
                    others.push(*text);
                }
            }
            if self.bad_word.is_some() || matches!(word, Word::Other) && !self.turns.is_empty() {
                return (others, at + 1);
            }
        }
        (others, words.len())
    }

    /// Takes in a word's number, if it starts with one, and its turns.
    fn add(&mut self, text: &str, turns: &[Turn]) {
        let digits = text.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        if let Ok(value) = digits.parse()
            && self.numbers.len() < MOST_TURNS
        {
            let (place, is_dotted) = (self.turns.len(), !is_bare(text));
            self.numbers.push(Number { value, place, is_dotted });
        }
        self.turns.extend(turns.iter().take(MOST_TURNS - self.turns.len()));
        self.is_run_together |= turns.len() > 1;
    }

    /// Is the next word, which holds no move, a slip of the pen rather than a part of a name?
    fn is_slip(&self, text: &str, next: Option<&Word>) -> bool {
        let follows_moves = !self.turns.is_empty();
        let precedes_moves = next.is_some_and(|next| next.count_squares() > 0);
        let is_two_letters = text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_tiny = text.len() == 1 || is_two_letters && !self.is_run_together;
        let is_last = matches!(next, None | Some(Word::Number));
        let mut tails = (1..=2).filter_map(|n| text.get(n..));
        let has_wrong_start =
            tails.any(|tail| matches!(word(tail), Word::Turns { turns, .. } if turns.len() > 1));
        has_wrong_start
            || follows_moves && (precedes_moves || is_tiny && is_last)
            || (follows_moves || precedes_moves) && like_square(text)
    }

    /// One square after other words is a title, such as "Games that open f5". So is a "pass" among
    /// other words.
    fn is_title(&self, words: &[(&str, Word)]) -> bool {
        let mut before = words.iter().take_while(|(_, word)| !is_turns(word)).enumerate();
        let is_labelled = before.all(|(at, (text, word))| {
            matches!(word, Word::Number) || at == 0 && text.ends_with(':')
        });
        let has_other_words = words.iter().any(|(_, word)| matches!(word, Word::Other));
        match self.turns[..] {
            [] => false,
            _ if self.turns.iter().all(|turn| *turn == Turn::Pass) => has_other_words,
            [_] => !is_labelled && self.bad_word.is_none(),
            _ => false,
        }
    }

    fn is_plain_title(&self) -> bool {
        !self.has_moves() && self.doubtful_word.is_none()
    }

    /// A mistyped move counts too.
    pub fn has_moves(&self) -> bool {
        !self.turns.is_empty() || self.bad_word.is_some()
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

    /// Its first number, if that seems to count moves and not games.
    pub fn move_number(&self) -> Option<Number> {
        match self.labels()[..] {
            [one] if self.is_short() || one.is_dotted && self.turns.len() <= 2 => Some(one),
            [first, _, ..] => Some(first),
            _ => None,
        }
    }
}

/// Are there `count` moves, and are they legal from the start?
pub fn opens_with<'a>(count: usize, turns: impl IntoIterator<Item = &'a Turn>) -> bool {
    let mut turns = turns.into_iter();
    let play = |board: Board, _| board.play(turns.next()?.position()?);
    (0..count).try_fold(Board::default(), play).is_some()
}

/// The cell that holds a game, such as `f5d6c3`, if the squares in the others are only labels: an id
/// before it, its own opening or, under headings, something after it such as the best move.
fn the_one_game<'a>(cells: &[&'a Row], has_headings: bool) -> Option<&'a Row> {
    let is_game = |cell: &Row| cell.is_run_together && opens_with(SURE_START, &cell.turns);
    let games = cells.iter().enumerate().filter(|(_, cell)| is_game(cell));
    let (column, &game) = games.max_by_key(|(_, cell)| cell.turns.len())?;
    let is_label = |(n, cell): (usize, &&Row)| {
        let may_be_more = n > column && (!has_headings || cell.turns.len() == game.turns.len());
        game.turns.starts_with(&cell.turns) || !is_game(cell) && !may_be_more
    };
    cells.iter().enumerate().all(is_label).then_some(game)
}
