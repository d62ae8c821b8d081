//! A state as the handout prints it, and the same text read back.

use std::fmt;
use std::str::FromStr;

use crate::{BoardError, Color, NotAColor, State, color};

/// The state as text: who is to move, then the rows from the top. `*` is Black and `O` is White.
///
/// `Display` writes the same text, and `FromStr` reads it back.
///
/// ```
/// use outflank::{init, show};
///
/// assert_eq!(show(&init()), "\
/// * to move; board:
/// . . . . . . . .
/// . . . . . . . .
/// . . . . . . . .
/// . . . O * . . .
/// . . . * O . . .
/// . . . . . . . .
/// . . . . . . . .
/// . . . . . . . .
/// ");
/// assert_eq!(show(&init()).parse(), Ok(init()));
/// ```
pub fn show(state: &State) -> String {
    let row = |y| [1, 2, 3, 4, 5, 6, 7, 8].map(|x| mark(color((x, y), state))).join(" ") + "\n";
    let rows: String = (1..=8).rev().map(row).collect();
    format!("{} to move; board:\n{rows}", mark(Some(state.player())))
}

pub(crate) fn mark(color: Option<Color>) -> &'static str {
    match color {
        Some(Color::Black) => "*",
        Some(Color::White) => "O",
        None => ".",
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&show(self))
    }
}

/// Draws the board, so that a failed assertion can be read.
impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "State(\n{self})")
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Reads `Black` or `White`, in any letter case.
impl FromStr for Color {
    type Err = NotAColor;

    fn from_str(text: &str) -> Result<Color, NotAColor> {
        match text.to_ascii_lowercase().as_str() {
            "black" => Ok(Color::Black),
            "white" => Ok(Color::White),
            _ => Err(NotAColor),
        }
    }
}

/// Reads what [`show`] writes. Spacing, blank lines and letter case are free.
pub(crate) fn read_shown(text: &str) -> Result<State, BoardError> {
    let squeezed = |line: &str| line.replace(char::is_whitespace, "").to_lowercase();
    let mut lines = text.lines().map(squeezed).filter(|line| !line.is_empty());
    let player = match lines.next().as_deref() {
        Some("*tomove;board:") => Color::Black,
        Some("otomove;board:") => Color::White,
        _ => return Err(BoardError::Heading),
    };
    let mut pieces = Vec::new();
    for y in (1..=8).rev() {
        let row = lines.next().filter(|row| row.len() == 8).ok_or(BoardError::Row(y))?;
        for (x, square) in (1..=8).zip(row.chars()) {
            match square {
                '*' => pieces.push(((x, y), Color::Black)),
                'o' => pieces.push(((x, y), Color::White)),
                '.' => {}
                _ => return Err(BoardError::Row(y)),
            }
        }
    }
    lines.next().map_or(Ok(State::of(player, pieces)), |_| Err(BoardError::Trailing))
}
