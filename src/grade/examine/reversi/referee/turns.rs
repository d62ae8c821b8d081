//! Judges the first board, and the boards that follow a human's turn or the computer's.

use super::round::{Lost, Round, same};
use crate::fast::Board;
use crate::game::{Score, Turn, is_blocked, legal_moves};
use crate::grade::examine::reversi::game_log::{Decision, Step};
use crate::grade::examine::reversi::screen::Claim;
use crate::grade::findings::{Misplay, Note};
use crate::grade::findings::{Setup, Topic};
use crate::reversi::{Cell, turn};
use crate::{Color, Position, State, color, emptysquare};

pub fn opening(round: &mut Round) -> Result<(), Lost> {
    let humans = round.log.setup == Setup::default();
    if let Some(end) = round.heard.end.as_ref().filter(|_| humans) {
        return round.stop(Topic::Setup, Misplay::AsksForNoMove(end.halt()));
    }
    if round.screen.boards.is_empty() {
        round.log.remarks.insert(Note::NoFirstBoard);
        return Ok(());
    }
    // If Black is a computer, the first board may be the one after its move.
    let follows_a_move = |board: &State| is_one_move_on(&crate::init(), board);
    let black_is_human = !round.log.setup.is_computer(Color::Black);
    let has_shown_start = same(&round.view.undo(&round.screen.boards[0].state), &crate::init());
    let is_first = |board: &State| black_is_human || !(has_shown_start || follows_a_move(board));
    match round.boards.pop_front_if(|board| is_first(board)) {
        None => round.right(Topic::Start),
        Some(first) => {
            let contrast = Some((round.state().clone(), first.clone()));
            round.wrong(Topic::Start, Misplay::FirstBoard, contrast);
            round.follow(&first, Color::Black);
        }
    }
    Ok(())
}

pub fn human(round: &mut Round, cell: Cell) -> Result<(), Lost> {
    let (before, topic) = (round.start.state().clone(), round.topic());
    let player = before.player();
    *round.game = turn(&round.start, cell).map_err(|_| Lost)?;
    round.log.played.push(cell);
    if topic.is_valid_move() {
        round.truths.push(Claim::Placed(player, cell));
    } else {
        round.truths.extend([Claim::Invalid(cell), Claim::Passed(player)]);
    }
    let Some(shown) = board_after_human(round)? else { return Ok(()) };
    let after_pass = round.log.is_after_pass();
    round.log.steps.push(Step { before: before.clone(), cell, after: shown.clone(), after_pass });
    if same(&shown, round.state()) || is_only_misprinted(round, &shown) {
        round.right(topic);
        // A program that prints no first board shows it with its first move.
        if round.log.played.len() == 1 && topic.is_valid_move() && !round.log.has_strayed {
            round.right(Topic::Start);
        }
        if topic.is_valid_move() && round.start.last_turn() == Some(Turn::Pass) {
            round.right(Topic::Pass);
        }
        if topic.is_invalid_move() && announces(round, |claim| matches!(claim, Claim::Placed(..))) {
            round.log.accepted = Some(round.log.typed.len());
        }
        return Ok(());
    }

    let contrast = Some((round.state().clone(), shown.clone()));
    let by_other = emptysquare(cell.position(), &before)
        && color(cell.position(), &shown) == Some(player.opponent());
    let says_it_passed = announces(round, |claim| matches!(claim, Claim::Passed(_)))
        && !announces(round, |claim| matches!(claim, Claim::Placed(..)));
    if by_other && round.start.last_turn() == Some(Turn::Pass) {
        round.wrong(Topic::Pass, Misplay::PlaysForPasser, contrast);
        return Err(Lost);
    } else if by_other && is_blocked(&before) {
        round.wrong(Topic::Pass, Misplay::PlaysOtherPiece, contrast);
        return Err(Lost);
    } else if topic.is_invalid_move() && says_it_passed {
        round.wrong(Topic::Pass, Misplay::PassChangesBoard, contrast);
        return Err(Lost);
    } else if same(&shown, &before) {
        round.wrong(topic, Misplay::DoesNotPlay, contrast);
        *round.game = round.start.pass().map_err(|_| Lost)?;
        round.log.has_strayed = true;
        return Ok(());
    }
    let misplay = if by_other {
        Misplay::PlaysOtherPiece
    } else if topic.is_invalid_move() {
        Misplay::PlaysInvalidMove
    } else {
        Misplay::WrongBoard
    };
    round.wrong(topic, misplay, contrast);
    round.follow(&shown, player.opponent());
    Ok(())
}

fn announces(round: &Round, is_wanted: fn(&Claim) -> bool) -> bool {
    round.screen.claims.iter().any(|(claim, _)| is_wanted(claim))
}

/// The board that the program holds after a human's turn, or `None` if it rightly shows none.
fn board_after_human(round: &mut Round) -> Result<Option<State>, Lost> {
    let (before, is_valid) = (round.start.state().clone(), round.topic().is_valid_move());
    let computer_follows =
        round.log.setup.is_computer(round.state().player()) && !round.game.is_over();
    if computer_follows {
        // A program need not print the board between a human's turn and the computer's.
        let is_computers = |shown: &State| is_one_move_on(round.state(), shown);
        if !is_valid || round.boards.front().is_some_and(is_computers) {
            return Ok(None);
        }
    }
    if round.screen.boards.is_empty() {
        let says_it_passed = announces(round, |claim| matches!(claim, Claim::Passed(_)));
        let has_verdict = !round.screen.verdicts.is_empty();
        if let Some(end) = round.heard.end.as_ref().filter(|end| !end.is_success() && !has_verdict)
        {
            round.stop(round.topic(), Misplay::Stops(end.halt()))?;
        } else if !is_valid {
            round.log.remarks.insert(Note::NoBoardAfterPass);
        } else if has_verdict && !says_it_passed {
            round.log.remarks.insert(Note::NoLastBoard);
            return Ok(None);
        } else if !says_it_passed {
            round.stop(Topic::Board, Misplay::NoBoard)?;
        }
    }
    if computer_follows {
        return Ok(Some(round.boards.pop_front().unwrap_or(before)));
    }
    let was_right_earlier =
        round.boards.iter().rev().skip(1).any(|board| same(board, round.state()));
    let shown = round.last_board().unwrap_or(before);
    round.log.is_confusing |= was_right_earlier && !same(&shown, round.state());
    Ok(Some(shown))
}

/// Right counts under a board that belies them show that only the printing is wrong.
fn is_only_misprinted(round: &mut Round, shown: &State) -> bool {
    if !is_misprint_of(round, round.state()) {
        return false;
    }
    // The board was taken to be right and the counts wrong, and it is the other way round.
    let just_judged = round.log.tests.len().saturating_sub(2 * round.screen.boards.len());
    round.log.tests.truncate(just_judged);
    round.right(Topic::Counts);
    let contrast = Some((round.state().clone(), shown.clone()));
    round.wrong(Topic::Board, Misplay::BoardBeliesCounts, contrast);
    true
}

pub fn computer(round: &mut Round) -> Result<(), Lost> {
    let (state, player) = (round.state().clone(), round.state().player());
    let shown = board_after_computer(round)?;
    let choice = match &shown {
        // If it has moved twice, its first move may be one that left the other player none.
        Some(shown) => {
            let blocks = |at: &Position| {
                Board::from(&state).play(*at).is_some_and(|next| next.moves().is_empty())
            };
            added(&state, shown).into_iter().map(|(at, _)| at).rev().max_by_key(blocks)
        }
        // The last board need not be printed.
        None if !round.screen.verdicts.is_empty() && state.pieces().count() == 63 => {
            legal_moves(&state).next().filter(|_| !announces_one_more_pass(round, player))
        }
        None => None,
    };
    let (setup, typed, after_pass) =
        (round.log.setup, round.log.typed.clone(), round.log.is_after_pass());
    round.log.decisions.push(Decision { state: state.clone(), choice, setup, typed, after_pass });
    round
        .truths
        .push(choice.map_or(Claim::Passed(player), |at| Claim::Placed(player, Cell::at(at))));

    let next = round.game.take(choice.map_or(Turn::Pass, Turn::Move));
    if choice.is_none() && shown.is_none() && !is_blocked(&state) {
        round.wrong(Topic::ComputerPasses, Misplay::ComputerPasses(player), None);
    } else {
        round.right(Topic::ComputerPasses);
    }
    match (shown, next) {
        (Some(shown), Ok(next))
            if same(&shown, next.state()) || is_misprint_of(round, next.state()) =>
        {
            round.right(Topic::ComputerMoves);
            *round.game = next;
        }
        (Some(shown), next) => {
            let contrast = Some((next.map_or(state, |next| next.state().clone()), shown.clone()));
            round.wrong(Topic::ComputerMoves, Misplay::ComputerMovesWrongly(player), contrast);
            round.follow(&shown, player.opponent());
        }
        (None, next) => *round.game = next.map_err(|_| Lost)?,
    }
    round.log.played.push(choice.map_or(Cell::PASS, Cell::at));
    Ok(())
}

/// Does it announce more passes by this player than have been accounted for?
fn announces_one_more_pass(round: &Round, player: Color) -> bool {
    let is_pass = |claim: &&Claim| **claim == Claim::Passed(player);
    let announced = round.screen.claims.iter().map(|(claim, _)| claim).filter(is_pass);
    announced.count() > round.truths.iter().filter(is_pass).count()
}

/// Whether the counts under the last board are those of `right`, though the board's own are not.
fn is_misprint_of(round: &Round, right: &State) -> bool {
    round.screen.boards.last().is_some_and(|printed| {
        printed.score() == Some(Score::of(right))
            && printed.score() != Some(Score::of(&printed.state))
    })
}

/// Does one valid move lead to the board that is shown?
fn is_one_move_on(state: &State, shown: &State) -> bool {
    let board = Board::from(state);
    added(state, shown)
        .into_iter()
        .filter_map(|(at, _)| board.play(at))
        .any(|next| same(&next.into(), shown))
}

/// The pieces on squares that were empty.
fn added(before: &State, after: &State) -> Vec<(Position, Color)> {
    let before = Board::from(before);
    after.pieces().filter(|&(at, _)| before.color(at).is_none()).collect()
}

/// The board that the computer's turn leaves, or `None` if it leaves the board as it was.
fn board_after_computer(round: &mut Round) -> Result<Option<State>, Lost> {
    let (state, has_verdict) = (round.state().clone(), !round.screen.verdicts.is_empty());
    let shown = if round.log.setup.computers == [true; 2] {
        // Two computers need show no boards on the way, and then there is nothing to judge.
        match round.boards.front().map(|shown| added(&state, shown)).as_deref() {
            Some([(_, color)]) if *color != state.player() => return Ok(None),
            Some([_, _, ..]) => return Err(Lost),
            None if has_verdict && round.screen.boards.len() < 2 => return Err(Lost),
            _ => round.boards.pop_front(),
        }
    } else {
        round.last_board().filter(|shown| !same(shown, &state))
    };
    if let Some(end) = round.heard.end.as_ref().filter(|_| shown.is_none() && !has_verdict) {
        round.stop(Topic::ComputerMoves, Misplay::ComputerStops(state.player(), end.halt()))?;
    }
    Ok(shown)
}
