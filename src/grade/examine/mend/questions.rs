//! The tests that some code may have forgotten to make: whether a square is on the board, and what it
//! holds. They are made of what the student asks elsewhere, so they use the student's own names.

use std::collections::HashSet;

use super::code::Code;
use super::phrases::{Role, parts, phrases, sides};
use super::tokens::Tokens;
use crate::grade::source::Language;

/// No more questions than this are tried in one place.
const MOST_QUESTIONS: usize = 12;
/// No more comparisons than this are taken from a definition, or from the rest of its file.
const MOST_COMPARISONS: usize = 30;
/// Nothing is taken from the rest of a file that has more tokens than this.
const LONGEST_FILE: usize = 5000;

pub struct Question {
    /// It is true when all is well: the square is on the board, or holds the right piece.
    pub yes: String,
    pub no: String,
    pub cost: u32,
}

/// The questions of one definition, the likeliest first. Each has the token at which all its variables
/// are known.
pub struct Questions(Vec<(usize, Question)>);

impl Questions {
    pub fn of(code: &Code) -> Questions {
        let mut all =
            [about_pieces(code), about_the_edge(code)].into_iter().flatten().collect::<Vec<_>>();
        all.sort_by_key(|question| question.cost);
        let mut seen = HashSet::new();
        all.retain(|question| seen.insert(question.yes.clone()));
        Questions(
            all.into_iter().filter_map(|one| Some((known_from(code, &one.yes)?, one))).collect(),
        )
    }

    /// Those that can be asked before this token.
    pub fn before(&self, at: usize) -> impl Iterator<Item = &Question> {
        let known = self.0.iter().filter(move |(from, _)| *from < at);
        known.map(|(_, question)| question).take(MOST_QUESTIONS)
    }
}

/// The token of the code by which each variable of a text has been named, if they all are.
fn known_from(code: &Code, text: &str) -> Option<usize> {
    let list = &code.vocabulary.language.tokens(text);
    let own = Tokens { text, list, ..code.tokens };
    let mut variables = (0..list.len()).filter(|&n| own.is_variable(n) && !own.is_called(n));
    variables.try_fold(0, |last, n| {
        Some(code.list.iter().position(|one| one.text == own.at(n))?.max(last))
    })
}

/// What the code compares, compared with the player, or with an empty square.
fn about_pieces(code: &Code) -> Vec<Question> {
    let dot = code
        .file
        .list
        .iter()
        .find(|token| matches!(token.text, "'.'" | "\".\""))
        .map(|token| token.text);
    let others = [code.unused_at(code.list.len()), code.players()].concat();
    let file = Some(code.file).filter(|file| file.list.len() <= LONGEST_FILE);
    let mut found = Vec::new();
    for (far, tokens) in (0..).zip([code.tokens].into_iter().chain(file)) {
        for [left, sign, right] in equations(tokens) {
            let is_of_text = matches!(sign, "eq" | "ne");
            let mut compare =
                |right, cost| found.extend(both_ways(code, left, right, is_of_text, cost));
            // The opponent is written with the player in it, as in `-player` or `other(me)`.
            let inner = right.trim_matches(['(', ')']).trim_start_matches(['-', '~', ' ']);
            let player = if others.contains(&inner) {
                inner
            } else {
                inner.rsplit([' ', '(']).next().unwrap_or(inner)
            };
            if far == 0 && player != right && player.parse::<u8>().is_err() {
                compare(player, 0);
            }
            let nothing = dot.filter(|_| is_of_text).unwrap_or("0");
            if right != nothing || far > 0 {
                compare(nothing, 1 + far);
            }
            others.iter().for_each(|other| compare(other, 2 + 2 * far));
        }
    }
    if let Some(square) = own_square(code) {
        let is_of_text = dot.is_some() && code.vocabulary.language == Language::Perl;
        found.extend(both_ways(code, &square, dot.unwrap_or("0"), is_of_text, 0));
    }
    found
}

/// The two sides and the sign of each test for equality.
fn equations(code: Tokens<'_>) -> Vec<[&str; 3]> {
    let (equals, differs) = code.vocabulary.equality;
    let conditions = phrases(code).into_iter().filter(|phrase| phrase.role == Role::Condition);
    let parts = conditions.flat_map(|condition| parts(&code, condition.tokens));
    parts
        .filter_map(|part| sides(&code, &part, &[equals, differs, "eq", "ne"]))
        .take(MOST_COMPARISONS)
        .collect()
}

/// That two things are equal, and that they are not. A run is closed by the player's own piece, and
/// is broken by an empty square, so only for 0 is the second as likely as the first.
fn both_ways(code: &Code, left: &str, right: &str, is_of_text: bool, cost: u32) -> [Question; 2] {
    let (equals, differs) = if is_of_text { ("eq", "ne") } else { code.vocabulary.equality };
    let (same, other) = (format!("{left} {equals} {right}"), format!("{left} {differs} {right}"));
    [
        Question { yes: same.clone(), no: other.clone(), cost },
        Question { yes: other, no: same, cost: cost + u32::from(right != "0") },
    ]
}

fn about_the_edge(code: &Code) -> Vec<Question> {
    if code.at(0) == "legalpos" || code.file.list.iter().all(|token| token.text != "legalpos") {
        return Vec::new();
    }
    let question = |position| {
        let yes = code.call("legalpos", position);
        Question { no: format!("{}({yes})", code.vocabulary.not), yes, cost: 1 }
    };
    positions(code).into_iter().map(question).collect()
}

/// The positions that the code looks at, and the one that it is given.
fn positions<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let first_argument = |name: usize| {
        let first = code.syntax().arguments(code.list, name).into_iter().next()?;
        let items = code.items(first.start);
        let is_whole = code.vocabulary.language == Language::OCaml;
        code.on_a_line(if is_whole || items.len() < 2 { first } else { items[0].clone() })
    };
    let looks = (1..code.list.len()).filter(|&at| matches!(code.at(at), "color" | "emptysquare"));
    looks.filter_map(first_argument).take(2).chain(code.first_parameter()).collect()
}

/// If the file keeps its board in rows, the square of it that the code's first two numbers name.
fn own_square(code: &Code) -> Option<String> {
    let file = &code.file;
    let is_board = |&at: &usize| {
        file.at(at) == "[" && file.closer(at).is_some_and(|end| file.at(end + 1) == "[")
    };
    let board = (1..file.list.len()).filter(is_board).find_map(|open| {
        let name = (open.saturating_sub(5)..open)
            .rfind(|&at| file.is_variable(at) || file.at(at) == "$self")?;
        file.on_a_line(name..open)
            .filter(|_| code.list.iter().any(|token| token.text == file.at(name)))
    })?;
    let mut numbers =
        (1..code.list.len()).filter(|&at| code.is_variable(at) && code.is_number(code.at(at)));
    Some(format!("{board}[{}][{}]", code.at(numbers.next()?), code.at(numbers.next()?)))
}
