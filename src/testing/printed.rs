//! Reads what a student's `show` printed. The handout asks for "something like" its figure, so
//! the grid and the player count, and spacing, labels and letter case do not.

use std::sync::LazyLock;

use regex::Regex;

use crate::state::squares;
use crate::testing::reply::Board;

/// The text without the sequences that colour or clear a terminal. The crates for this also drop
/// all that follows a stray escape, which would cost a student their board.
pub fn without_colours(text: &str) -> String {
    static SEQUENCE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;?]*[A-Za-z]").expect("a fixed pattern"));
    SEQUENCE.replace_all(text, "").into_owned()
}

pub fn read(printed: &str) -> Board {
    let text = without_colours(printed).to_lowercase();
    let (mut rows, mut prose) = (Vec::new(), Vec::new());
    for line in text.lines() {
        // A heading may share its line with the first row.
        let (before, after) = line.rsplit_once(':').unwrap_or(("", line));
        match row(after) {
            Some(row) => {
                rows.push(row);
                prose.push(before);
            }
            None => prose.push(line),
        }
    }
    // A key such as `* = black` names both sides, and says nothing of whose turn it is.
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\*|o|black|white) *(=|:|is) *(\*|o|black|white)").expect("a fixed pattern")
    });
    let keyless = Vec::from_iter(prose.iter().map(|line| KEY.replace_all(line, "")));
    let pieces = squares().zip(rows.concat()).filter(|&(_, color)| color != 0);
    Board {
        player: player(&Vec::from_iter(keyless.iter().map(AsRef::as_ref)))
            .or_else(|| player(&prose)),
        pieces: Board::new(0, pieces).pieces.filter(|_| rows.len() == 8),
        printed: Some(printed.to_owned()),
        is_in_place: false,
    }
}

/// The lines that look like rows of a board, even if they are too long, too short, or too many.
pub fn rough_rows(printed: &str) -> Vec<Vec<i32>> {
    let text = without_colours(printed).to_lowercase();
    let rows = text.lines().filter_map(|line| row(line).or_else(|| marks_in(line)));
    rows.filter(|row| (5..=16).contains(&row.len())).collect()
}

/// The colour of each `*`, `.` and `o` in a line, unless the line is prose.
fn marks_in(line: &str) -> Option<Vec<i32>> {
    let letters = line.chars().filter(|&c| c.is_alphabetic() && c != 'o').count();
    let color = |c| "*.o".find(c).map(|index| index as i32 - 1);
    (letters <= 2).then(|| line.chars().filter_map(color).collect())
}

/// The colours in a line of eight squares, among any labels and borders.
fn row(line: &str) -> Option<Vec<i32>> {
    let mut line = line.trim();
    for label in ["row", "y"] {
        line = line.strip_prefix(label).unwrap_or(line);
    }
    let colors = marks_in(line)?;
    let dotted_label =
        line.as_bytes().first().is_some_and(u8::is_ascii_digit) && line.get(1..2) == Some(".");
    match colors.len() {
        8 => Some(colors),
        9 if dotted_label => Some(colors[1..].to_vec()),
        _ => None,
    }
}

/// The side named nearest to a word such as "move", or else the only side named.
fn player(prose: &[&str]) -> Option<i32> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let sides = r"(black|\*+|[~-]1(?-u:\b))|white|(?-u:\b)o(?-u:\b)|(?-u:\b)1(?-u:\b)";
        [sides, "move|turn|next|play"].map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
    });
    let [sides, cue] = &*PATTERNS;
    let named = |line: &str| -> Vec<(std::ops::Range<usize>, i32, bool)> {
        let found = sides.captures_iter(line).filter_map(|found| {
            let whole = found.get(0).filter(|whole| !whole.as_str().starts_with("**"))?;
            Some((
                whole.range(),
                if found.get(1).is_some() { -1 } else { 1 },
                whole.as_str().ends_with('1'),
            ))
        });
        found.collect()
    };
    let beside_cue = prose.iter().find_map(|line| {
        let cue = cue.find(line)?;
        let distance = |at: &std::ops::Range<usize>| {
            at.start.abs_diff(cue.end()).min(cue.start().abs_diff(at.end))
        };
        named(line)
            .into_iter()
            .min_by_key(|(at, _, numeric)| (*numeric, distance(at)))
            .map(|found| found.1)
    });
    let all = Vec::from_iter(prose.iter().flat_map(|line| named(line)).filter(|found| !found.2));
    beside_cue.or(all
        .first()
        .map(|found| found.1)
        .filter(|&side| all.iter().all(|found| found.1 == side)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::reply::Reply;
    use crate::{init, r#move, show};

    #[test]
    fn spacing_labels_and_case_are_free_but_the_grid_and_the_player_are_not() {
        for state in [init(), r#move((3, 5), &init()).unwrap()] {
            let (text, right) = (show(&state), Reply::Board(Board::of(&state)));
            let (heading, grid) = text.split_once('\n').unwrap();
            let rows = |shape: fn(usize, &str) -> String| {
                String::from_iter(grid.lines().enumerate().map(|(n, row)| shape(8 - n, row)))
            };
            let same = [
                text.to_lowercase().replace('\n', " \r\n\n"),
                text.replacen('\n', " ", 1),
                format!("It is {}'s move (* = black, O = white)\n{grid}", state.player()),
                format!(
                    "{heading}\n{}  1 2 3 4 5 6 7 8",
                    rows(|y, row| format!("{y} | {row} | {y}\n"))
                ),
                format!("{heading}\n{}", rows(|y, row| format!("{y}. {}\n", row.replace(' ', "")))),
                format!("{heading}\n{}", rows(|y, row| format!("Row {y}: {row}\n"))),
                format!(
                    "*** Othello: * is black, O is white ***\n{grid}It is {}'s turn.",
                    state.player()
                ),
                format!(
                    "Player {} to move\n{grid}",
                    (state.player() as i32).to_string().replace('-', "~")
                ),
            ];
            for text in same {
                assert_eq!(Reply::Board(read(&text)), right, "{text}");
            }
            let upside_down = Vec::from_iter(grid.lines().rev()).join("\n");
            let different = [
                grid.to_owned(),
                format!("{heading}\n{upside_down}"),
                format!("{text}. . . . . . . ."),
                text.replace('\n', " "),
                text.replace('O', "0"),
                show(&state.pass()),
            ];
            for text in different {
                assert_ne!(Reply::Board(read(&text)), right, "{text}");
            }
        }
    }
}
