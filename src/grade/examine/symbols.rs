//! Learns the symbols of a board that is drawn in a student's own design, from boards that are known.

use std::collections::{BTreeMap, BTreeSet};

use crate::testing::printed::without_colours;

/// How a line is cut into squares.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Cut {
    /// At borders, such as those of `|X| |` or `[X][ ]`. A square may then be blank.
    Boxes,
    Words,
    Characters,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Symbols {
    cut: Cut,
    /// Black's, an empty square's, and White's.
    drawn: [String; 3],
}

impl Cut {
    fn squares(self, line: &str) -> Vec<&str> {
        let is_gap = |c: char| c.is_whitespace() || "|\u{2502}[](),".contains(c);
        match self {
            Cut::Boxes if line.contains('[') => {
                line.split('[').filter_map(|rest| Some(rest.split_once(']')?.0.trim())).collect()
            }
            Cut::Boxes => {
                let parts = Vec::from_iter(line.split(['|', '\u{2502}']).map(str::trim));
                parts.get(1..parts.len() - 1).unwrap_or_default().to_vec()
            }
            Cut::Words => line.split(is_gap).filter(|word| !word.is_empty()).collect(),
            Cut::Characters => line.matches(|c| !is_gap(c)).collect(),
        }
    }
}

impl Symbols {
    /// Each design that may have drawn these boards. A board is given as what was printed, and the
    /// numbers of its black pieces, empty squares and white pieces.
    pub fn candidates(boards: &[(&str, [usize; 3])]) -> Vec<Symbols> {
        let texts = Vec::from_iter(boards.iter().map(|(text, _)| without_colours(text)));
        let learn = |cut: Cut| {
            let counts = Vec::from_iter(texts.iter().map(|text| counts(text, cut)));
            // Labels and borders are the same on every board. So a symbol is what comes and goes as
            // its kind of square does, and a heading may add one more.
            let symbol_of = |kind: usize| {
                let misfit = |symbol: &&&str| {
                    let extra = counts.iter().zip(boards).map(|(counts, (_, kinds))| {
                        counts.get(**symbol).map_or(0, |&count| count as i64) - kinds[kind] as i64
                    });
                    let (least, most) = (extra.clone().min(), extra.max());
                    most.zip(least).map(|(most, least)| (most - least, least.abs()))
                };
                let seen = counts.iter().flat_map(BTreeMap::keys);
                seen.min_by_key(misfit).map(|&symbol| symbol.to_owned())
            };
            let mut drawn = [symbol_of(0)?, symbol_of(1)?, symbol_of(2)?];
            // Symbols that everyone reads the other way round are exchanged, and not a design.
            let is_among =
                |symbol: &String, names: &str| names.split(' ').any(|name| name == symbol);
            if is_among(&drawn[0], "O o W w") && is_among(&drawn[2], "* X x B b") {
                drawn.reverse();
            }
            (BTreeSet::from_iter(&drawn).len() == 3).then_some(Symbols { cut, drawn })
        };
        [Cut::Boxes, Cut::Words, Cut::Characters].into_iter().filter_map(learn).collect()
    }

    /// The colours in a line that has eight squares, with or without a label: -1, 0 or 1 for each.
    pub fn row(&self, line: &str) -> Option<Vec<i32>> {
        let color = |square: &&str| self.drawn.iter().position(|symbol| symbol == square);
        let colors = Vec::from_iter(self.cut.squares(line).iter().map(color));
        // A label can be a digit that is a symbol too, and it stands first.
        let mut runs = colors.split(Option::is_none).filter(|run| (8..=9).contains(&run.len()));
        let run = runs.next()?;
        Some(run[run.len() - 8..].iter().flatten().map(|&index| index as i32 - 1).collect())
    }

    /// What `show` printed, in the handout's symbols.
    pub fn translated(&self, printed: &str) -> String {
        const HANDOUTS: [&str; 3] = ["*", ".", "O"];
        let word = |word: &str| {
            let bare =
                word.trim_end_matches("'s").trim_matches([':', ';', ',', '.', '(', ')', '\'']);
            let index = self.drawn.iter().position(|symbol| symbol == bare);
            index.filter(|&index| index != 1).map_or(word, |index| HANDOUTS[index]).to_owned()
        };
        let line = |line: &str| match self.row(line) {
            Some(colors) => {
                colors.into_iter().map(|color| HANDOUTS[(color + 1) as usize]).collect()
            }
            None => Vec::from_iter(line.split_whitespace().map(word)).join(" "),
        };
        Vec::from_iter(without_colours(printed).lines().map(line)).join("\n")
    }

    /// Black's symbol, an empty square's, and White's.
    pub fn drawn(&self) -> &[String; 3] {
        &self.drawn
    }
}

/// How often each symbol comes in the lines that may be rows. A row has three symbols, and labels.
fn counts(text: &str, cut: Cut) -> BTreeMap<&str, usize> {
    let is_row =
        |row: &Vec<&str>| (7..=12).contains(&row.len()) && BTreeSet::from_iter(row).len() <= 5;
    let mut counts = BTreeMap::new();
    for square in text.lines().take(200).map(|line| cut.squares(line)).filter(is_row).flatten() {
        *counts.entry(square).or_default() += 1;
    }
    counts
}

#[test]
fn a_board_is_read_in_any_design() {
    use crate::testing::reply::{Board, Reply};
    use crate::testing::{cases::Suite, printed};
    use crate::{Color, State, call::Function};

    let suite = Suite::new(1, &[]);
    let states = Vec::from_iter(suite.cases(Function::Show).iter().filter_map(|c| c.call.state()));
    let designs = [
        (["X", ".", "O"], " ", ""),
        (["B", "-", "W"], "", ""),
        (["X", " ", "O"], "|", "|"),
        (["[#]", "[ ]", "[@]"], "", ""),
        (["~1", "0", "1"], " ", ""),
        (["\u{25cf}", "+", "\u{25cb}"], " ", " "),
    ];
    for (symbols, between, border) in designs {
        let draw = |state: &State| {
            let square =
                |at| symbols[crate::color(at, state).map_or(1, |c| (c as i32 + 1) as usize)];
            let row = |y| {
                let squares = Vec::from_iter((1..=8).map(|x| square((x, y))));
                format!("{y} {border}{}{border}\n", squares.join(between))
            };
            format!("{} to move\n{}", state.player(), String::from_iter((1..=8).rev().map(row)))
        };
        let count = |state: &State, color| state.pieces().filter(|piece| piece.1 == color).count();
        let texts = Vec::from_iter(states.iter().map(|state| draw(state)));
        let boards = Vec::from_iter(texts.iter().zip(&states).map(|(text, state)| {
            let (black, white) = (count(state, Color::Black), count(state, Color::White));
            (text.as_str(), [black, 64 - black - white, white])
        }));
        let reads_all = |learnt: &Symbols| {
            texts.iter().zip(&states).all(|(text, state)| {
                Reply::Board(printed::read(&learnt.translated(text)))
                    == Reply::Board(Board::of(state))
            })
        };
        assert!(Symbols::candidates(&boards).iter().any(reads_all), "{symbols:?}");
    }
}
