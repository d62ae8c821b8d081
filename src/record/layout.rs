//! Says which lines of a move list make up which games.
//!
//! A list seldom says whether a line is a game, or more of the game above. So each paragraph is
//! played both ways, and Othello's rules decide. If both ways are legal, it is refused.

use super::entry::Record;
use super::line::{Line, Separator, play};
use super::row::{Row, SURE_START, opens_with};

/// How many of these lines are legal as one game.
fn legal_count(lines: &[Line]) -> usize {
    play(lines).1
}

/// How many lines the first paragraph has. It ends at a blank line or a title, unless what follows
/// makes sense only as more of the same game.
pub fn paragraph_length(lines: &[Line]) -> usize {
    let next_break =
        |from: usize| (from + 1..lines.len()).find(|&n| lines[n].above != Separator::None);
    let legal = legal_count(lines);
    let mut end = next_break(0);
    let mut candidate = end;
    while let Some(from) = candidate.filter(|&n| n <= legal && lines[n].above != Separator::End) {
        candidate = next_break(from);
        let next = &lines[from..candidate.unwrap_or(lines.len())];
        let fits = from < legal;
        let stands_alone = legal_count(next) == next.len() || next.iter().all(Line::is_game);
        let is_blank = next[0].above == Separator::Blank;

        let follows_position =
            lines[from - 1].position.is_some() && (fits || is_blank || !stands_alone);
        let is_numbered_on =
            next[0].continues_numbering() && (fits || !opens_with(1, &next[0].row.turns));
        let only_fits_here = is_blank && fits && !stands_alone;
        if follows_position || is_numbered_on || only_fits_here {
            end = candidate;
        }
    }
    end.unwrap_or(lines.len())
}

/// The games of a paragraph.
pub fn games(paragraph: &[Line]) -> Vec<Record> {
    let in_order = down_the_columns(paragraph);
    let lines = in_order.as_deref().unwrap_or(paragraph);
    let a_game_to_a_line = Vec::from_iter(lines.chunks(1).map(|line| play(line).0));
    if lines.len() == 1 {
        return a_game_to_a_line;
    }
    let is_game =
        |(line, alone): (&Line, &Record)| !line.row.turns.is_empty() && alone.fault.is_none();
    if lines.iter().zip(&a_game_to_a_line).all(is_game) {
        if legal_count(lines) < lines.len() {
            return a_game_to_a_line;
        } else if !lines[1..].iter().all(Line::continues_numbering) {
            return vec![ambiguous(lines)];
        }
    }
    // Some line has a fault, or is no game by itself. If most lines are games, it is taken for a wrong one.
    let wrapped = wrapped(lines);
    let openings = lines.iter().filter(|line| opens_with(2, &line.row.turns)).count();
    let has_position = lines.iter().any(|line| line.position.is_some());
    if openings > 1 && 2 * openings > lines.len() && !has_position && !is_neatly_wrapped(&wrapped) {
        return a_game_to_a_line;
    }
    wrapped.into_iter().map(|game| play(game).0).collect()
}

/// The games, if each goes on from line to line.
fn wrapped(mut lines: &[Line]) -> Vec<&[Line]> {
    let mut games = Vec::new();
    while !lines.is_empty() {
        let (game, rest) = lines.split_at(wrapped_length(lines));
        games.push(game);
        lines = rest;
    }
    games
}

/// The first game goes on until it is over, or until another surely begins.
fn wrapped_length(lines: &[Line]) -> usize {
    let legal = legal_count(lines);
    let (so_far, _) = play(&lines[..legal]);
    let ends_before = |&n: &usize| {
        let (line, rest) = (&lines[n], &lines[n..]);
        if lines[n - 1].position.is_some() {
            return false;
        }
        let turns = rest.iter().flat_map(|line| &line.row.turns);
        let may_begin = !line.row.turns.is_empty() && opens_with(SURE_START, turns);
        // A line that fits begins a game only if that game gets further than this one.
        let begins = may_begin && (n >= legal || n + legal_count(rest) > legal);
        let is_after_the_end = n == legal && so_far.game.is_over();
        // Nothing says that a game of one line is wrapped, if not one move of the next fits it.
        let is_unrelated = (n, legal) == (1, 1)
            && !line.row.is_short()
            && !line.continues_numbering()
            && play(&lines[..2]).0.game == so_far.game;
        begins || is_after_the_end || is_unrelated
    };
    (1..lines.len()).find(ends_before).unwrap_or(lines.len())
}

/// Is each game legal, and wrapped only after more moves than any game of one line has?
fn is_neatly_wrapped(games: &[&[Line]]) -> bool {
    let (whole, wrapped): (Vec<&[Line]>, Vec<_>) = games.iter().partition(|game| game.len() == 1);
    let width = |game: &&[Line]| game[0].row.turns.len();
    let longest_whole = whole.iter().map(width).max();
    let are_legal = games.iter().all(|game| legal_count(game) == game.len());
    are_legal && wrapped.iter().all(|game| Some(width(game)) > longest_whole)
}

/// The lines cut at their move numbers and sorted by those, if the numbers run down one column and
/// then down the next.
fn down_the_columns(paragraph: &[Line]) -> Option<Vec<Line>> {
    let (position, lines) = paragraph.split_at(usize::from(paragraph.first()?.position.is_some()));
    let [first, second, ..] = lines else { return None };
    if second.row.labels().first()?.value >= first.row.labels().get(1)?.value {
        return None;
    }
    let mut parts = Vec::new();
    for line in lines {
        let labels = line.row.labels();
        if labels.first().is_none_or(|label| label.place > 0) {
            return None;
        }
        for (n, label) in labels.iter().enumerate() {
            let end = labels.get(n + 1).map(|next| next.place);
            let turns = line.row.turns[label.place..end.unwrap_or(line.row.turns.len())].to_vec();
            let fault = line.fault.clone().filter(|_| end.is_none());
            let name = if n == 0 { line.row.name.clone() } else { String::new() };
            let row = Row { turns, name, ..Row::default() };
            parts.push((label.value, Line { row, fault, number: line.number, ..Line::default() }));
        }
    }
    parts.sort_by_key(|(value, _)| *value);
    // A slip hides the numbers after it in its line, so then some may be missing.
    let has_slip = lines.iter().any(|line| line.fault.is_some());
    let is_step = |step: usize| step == 1 || step == 2 || step > 2 && has_slip;
    let is_counted = parts.windows(2).all(|pair| is_step(pair[1].0 - pair[0].0));
    let in_order = position.iter().cloned().chain(parts.into_iter().map(|(_, part)| part));
    is_counted.then(|| in_order.collect())
}

fn ambiguous(lines: &[Line]) -> Record {
    let (mut record, _) = play(&lines[..1]);
    let (first, last) = (lines[0].number, lines[lines.len() - 1].number);
    record.unreadable(format!(
        "lines {first} to {last} could be one game, or a game each: put one game on one line, or \
         leave a blank line between games"
    ));
    record
}
