//! One word of a move list or a PGN.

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
    if rest.is_empty() || rest.chars().all(|c| ".\u{2026}".contains(c)) || rest == "-" {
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
