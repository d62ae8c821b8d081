//! Reads what a program printed between two lines of input.
//!
//! Boards are read leniently, so that the rules can be judged even when the format is wrong.
//! Announcements are read strictly, so that a prompt is never taken for a false one.

use std::sync::LazyLock;

use regex::Regex;

use crate::game::Score;
use crate::grade::examine::symbols::Symbols;
use crate::grade::findings::Misplay;
use crate::reversi::{Cell, symbol};
use crate::state::squares;
use crate::testing::evidence::{is_invisible, visible};
use crate::testing::printed::without_colours;
use crate::{Color, State};

#[derive(Default)]
pub struct Screen {
    pub boards: Vec<Printed>,
    pub claims: Vec<(Claim, String)>,
    /// Lines that say who won: the winner that each names, and the line.
    pub verdicts: Vec<(Option<Color>, String)>,
    /// How many of those stand above the first board, as in a welcome.
    pub preamble: usize,
}

pub struct Printed {
    /// With Black to move, whoever is.
    pub state: State,
    /// How its format departs from the handout's Figure 1.
    pub misprint: Option<Misplay>,
    pub counts: [Option<usize>; 2],
}

impl Printed {
    /// A board with neither the handout's labels nor its counts may be a programmer's aid.
    pub fn is_bare(&self) -> bool {
        self.misprint.is_some() && self.counts == [None; 2]
    }

    pub fn score(&self) -> Option<Score> {
        Some(Score { black: self.counts[0]?, white: self.counts[1]? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    Placed(Color, Cell),
    Invalid(Cell),
    Passed(Color),
    IsComputer(Color, bool),
}

static PATTERNS: LazyLock<[Regex; 7]> = LazyLock::new(|| {
    [
        r"^Player ([XO]) ?: ?([0-9]+)$",
        r"Player ([XO]) (?:place[sd]|puts|move[sd]|play(?:s|ed)) [a-z ]*row:? (-?[0-9]+),? (?:and )?col(?:umn)?:? (-?[0-9]+)",
        r"^Row (-?[0-9]+),? col(?:umn)? (-?[0-9]+) is invalid",
        r"(?:^|[!.] )Player ([XO]) passe[sd][!.]*$",
        r"^Player ([XO]) is (Computer|Human)$",
        r"(?i-u)\b(x|o|black|white)\b[ a-z:]{0,12}\b(?:wins?|won|winner)\b|\bwinner\b[ a-z:]{0,14}\b(x|o|black|white)\b",
        r"(?i-u)^[ !*=a-z.,']{0,22}\b(?:draw|drawn|tie|tied)\b[ !*=a-z.]{0,12}$",
    ]
    .map(|pattern| Regex::new(pattern).expect("a fixed pattern"))
});

fn side(name: &str) -> Color {
    if name.starts_with(['X', 'x', 'B', 'b']) { Color::Black } else { Color::White }
}

impl Screen {
    /// `symbols` are the program's own, if they had to be learnt.
    pub fn read(text: &str, symbols: Option<&Symbols>) -> Screen {
        let text = without_colours(text);
        let lines = text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
        let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
        let mut screen = Screen::default();
        let mut rows = Vec::new();
        for (at, line) in lines.iter().enumerate() {
            let learnt = symbols.and_then(|symbols| symbols.row(line));
            let color = |number: i32| Color::try_from(number).ok();
            match learnt.map(|row| row.into_iter().map(color).collect()).or_else(|| row(line)) {
                Some(colors) => rows.push((at, colors)),
                None if !line.contains(char::is_alphanumeric) => {}
                None => {
                    rows.clear();
                    screen.read_words(line);
                }
            }
            if rows.len() == 8 {
                if screen.boards.is_empty() {
                    screen.preamble = screen.verdicts.len();
                }
                screen.boards.push(board(&std::mem::take(&mut rows), &lines));
            }
        }
        screen
    }

    fn read_words(&mut self, line: &str) {
        // An invisible character does not hide what a line says, but it is kept in sight.
        let (shown, line) = (visible(line), &line.replace(is_invisible, ""));
        let [count, placed, invalid, passed, kind, wins, draw] = &*PATTERNS;
        if let (Some(found), Some(board)) = (count.captures(line), self.boards.last_mut()) {
            let count = &mut board.counts[usize::from(side(&found[1]) == Color::White)];
            *count = count.or(found[2].parse().ok());
            return;
        }
        let cell =
            |row: &str, column: &str| Some(Cell::new(row.parse().ok()?, column.parse().ok()?));
        let claims = [
            placed.captures(line).and_then(|found| {
                Some(Claim::Placed(side(&found[1]), cell(&found[2], &found[3])?))
            }),
            invalid
                .captures(line)
                .and_then(|found| Some(Claim::Invalid(cell(&found[1], &found[2])?))),
            passed.captures(line).map(|found| Claim::Passed(side(&found[1]))),
            kind.captures(line)
                .map(|found| Claim::IsComputer(side(&found[1]), &found[2] == "Computer")),
        ];
        self.claims.extend(claims.into_iter().flatten().map(|claim| (claim, shown.clone())));
        if let Some(winner) = wins.captures(line).and_then(|found| found.get(1).or(found.get(2))) {
            self.verdicts.push((Some(side(winner.as_str())), shown));
        } else if draw.is_match(line) || line.contains("Draw game!") {
            self.verdicts.push((None, shown));
        }
    }
}

/// The eight squares in a line, whatever its label, spacing and borders.
fn row(line: &str) -> Option<Vec<Option<Color>>> {
    let line = line.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or(line);
    let line = line.strip_suffix(|c: char| ('1'..='7').contains(&c)).unwrap_or(line);
    let square = |c| match c {
        'X' | 'x' | 'B' | '*' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | '0' => Some(Some(Color::White)),
        '.' | '-' | '_' => Some(None),
        _ => None,
    };
    let squares = line.chars().filter(|c| !" |:[],".contains(*c)).map(square);
    squares.collect::<Option<Vec<_>>>().filter(|squares| squares.len() == 8)
}

fn board(rows: &[(usize, Vec<Option<Color>>)], lines: &[String]) -> Printed {
    let colors = rows.iter().flat_map(|(_, colors)| colors);
    let state = State::of(
        Color::Black,
        squares().zip(colors).filter_map(|(at, color)| Some((at, (*color)?))),
    );
    let (heading, first, last) = (Some("0 1 2 3 4 5 6 7"), rows[0].0, rows[7].0);
    let as_in_figure = |(number, (_, colors)): (usize, &(usize, Vec<Option<Color>>))| {
        let marks = colors.iter().flat_map(|color| [' ', color.map_or('.', symbol)]);
        number.to_string() + &String::from_iter(marks)
    };
    // A border may stand between the column numbers and the first row.
    let above = &lines[first.saturating_sub(2)..first];
    let misprint =
        if !lines[first..=last].iter().cloned().eq(rows.iter().enumerate().map(as_in_figure)) {
            Some(Misplay::RowFormat)
        } else if !above.iter().any(|line| Some(line.as_str()) == heading) {
            Some(Misplay::NoColumnNumbers)
        } else {
            None
        };
    Printed { state, misprint, counts: [None; 2] }
}
