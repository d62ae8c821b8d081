//! The words of a move list or a PGN: what each holds, and which look like mistyped moves.

use crate::game::Turn;

/// What one word of a list holds.
pub enum Word {
    /// Moves, after any move number. `rest` is what follows them in the word and makes no sense.
    Turns {
        turns: Vec<Turn>,
        rest: Option<String>,
    },
    Number,
    Other,
}

impl Word {
    pub fn count_squares(&self) -> usize {
        match self {
            Word::Turns { turns, .. } => turns.iter().filter_map(|turn| turn.position()).count(),
            _ => 0,
        }
    }
}

pub fn word(text: &str) -> Word {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = after_digits.len() < text.len();
    let mut rest =
        if numbered { after_digits.trim_start_matches(['.', ')', ':', '\u{2026}']) } else { text };
    // A spreadsheet may write 3 as `3.0`.
    if rest.chars().all(|c| ".0\u{2026}".contains(c)) || rest == "-" {
        return Word::Number;
    }
    // A table's rule, such as `---`, is no pass.
    if text.len() > 2 && text.chars().all(|c| "-:".contains(c)) {
        return Word::Other;
    }
    let mut turns = Vec::new();
    rest = after_sign(rest);
    while let Some((turn, length)) =
        [4, 2].into_iter().find_map(|n| Some((rest.get(..n)?.parse::<Turn>().ok()?, n)))
    {
        turns.push(turn);
        rest = after_sign(rest[length..].trim_start_matches(['!', '?', '.']));
    }
    // "Parallel" does not start with a pass.
    let squares = turns.iter().any(|turn| *turn != Turn::Pass);
    if !squares && (turns.len() != 1 || !rest.is_empty()) {
        return Word::Other;
    }
    Word::Turns { turns, rest: (!rest.is_empty()).then(|| rest.to_owned()) }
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
pub fn like_square(text: &str) -> bool {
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

pub fn is_turns(word: &Word) -> bool {
    matches!(word, Word::Turns { .. })
}

/// Digits alone, with no dot after them.
pub fn is_bare(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Such as `3.`
fn is_dotted_number((text, word): &(&str, Word)) -> bool {
    matches!(word, Word::Number) && text.starts_with(|c: char| c.is_ascii_digit()) && !is_bare(text)
}

/// Each word with what it holds, but for those that only introduce a move, as in `Move 3: Black c3`.
pub fn words(cell: &str) -> Vec<(&str, Word)> {
    let texts = cell.split_whitespace().map(|text| text.trim_matches(['"', '\'', '[', ']']));
    let is_one_of = |names: &[&str], text: &str| {
        names.iter().any(|name| text.trim_end_matches(':').eq_ignore_ascii_case(name))
    };
    let mut words = Vec::<(&str, Word)>::new();
    for (text, word) in texts.map(|text| (text, word(text))) {
        let introductions: &[&str] = match word {
            Word::Turns { .. } => &["move", "moves", "black", "white", "b", "w"],
            Word::Number => &["move", "moves"],
            Word::Other => &[],
        };
        words.pop_if(|(last, _)| is_one_of(introductions, last));
        words.push((text, word));
    }
    words
}

/// Does a number stand in a move's place, as in `3. 44 f4`? In a line that starts with a bare number,
/// it may be one more of those.
pub fn is_stray_number(words: &[(&str, Word)], at: usize) -> bool {
    let is_one_move = |word: &Word| matches!(word, Word::Turns { turns, .. } if turns.len() == 1);
    let text = words[at].0;
    let follows_moves = at > 0 && (is_turns(&words[at - 1].1) || is_dotted_number(&words[at - 1]));
    let precedes_move = words.get(at + 1).is_some_and(|(_, next)| is_one_move(next));
    is_bare(text) && text.len() <= 2 && follows_moves && precedes_move && !is_bare(words[0].0)
}

/// The first word that is no move, if the line looks like moves all the same: it is numbered and has
/// a square, or its words are all about as short as squares.
pub fn doubtful_word<'a>(words: &[(&'a str, Word)]) -> Option<&'a str> {
    let is_numbered = words.first().is_some_and(is_dotted_number);
    let rest = &words[usize::from(is_numbered)..];
    let has_square = rest.iter().any(|(_, word)| is_turns(word));
    let is_near_square = |(text, word): &(&str, Word)| match word {
        Word::Number => is_numbered && is_bare(text),
        _ => like_square(text) || text.len() <= 2,
    };
    let are_short = rest.iter().all(|(text, _)| text.len() <= 3);
    let is_like_moves = is_numbered && has_square || are_short && rest.iter().any(is_near_square);
    let other = rest.iter().find(|(_, word)| matches!(word, Word::Other));
    other.or(rest.first()).map(|(text, _)| *text).filter(|_| is_like_moves)
}
