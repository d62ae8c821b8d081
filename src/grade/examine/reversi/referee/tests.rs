//! The referee, on transcripts. Each starts as a right program's, and a test spoils it.

use super::Referee;
use crate::game::{Game, Passing};
use crate::grade::examine::reversi::game_log::GameLog;
use crate::grade::examine::reversi::games;
use crate::grade::findings::Misplay;
use crate::grade::findings::{Setup, Topic, View};
use crate::grade::sandbox::{End, Heard};
use crate::reversi::{Cell, text, turn};

/// What a program printed before the first move, and then after each one that was typed.
struct Transcript {
    setup: Setup,
    view: View,
    rounds: Vec<(Option<Cell>, Heard)>,
}

const EXIT: End = End::Exited { success: true, errors: String::new() };

fn cells(moves: &[(i32, i32)]) -> Vec<Cell> {
    moves.iter().map(|&(row, column)| Cell::new(row, column)).collect()
}

fn right(moves: &[(i32, i32)]) -> Transcript {
    Transcript::of(&cells(moves))
}

impl Transcript {
    fn of(cells: &[Cell]) -> Transcript {
        let mut game = Game::new(Passing::AtWill);
        let mut rounds = vec![(None, Heard { text: text::board(game.state()), end: None })];
        for &cell in cells {
            game = turn(&game, cell).unwrap();
            let verdict = if game.is_over() { text::verdict(game.score()) } else { "" };
            let lines = [&text::announcement(&game, cell), &text::board(game.state()), verdict];
            let end = game.is_over().then_some(EXIT);
            rounds.push((Some(cell), Heard { text: lines.join("\n"), end }));
        }
        Transcript { setup: Setup::default(), view: View::Plain, rounds }
    }

    fn last(&mut self) -> &mut Heard {
        &mut self.rounds.last_mut().unwrap().1
    }

    /// Changes what is printed after the last move.
    fn printing(mut self, old: &str, new: &str) -> Transcript {
        assert!(self.last().text.contains(old), "no {old:?} in\n{}", self.last().text);
        self.last().text = self.last().text.replace(old, new);
        self
    }

    /// After the last move it prints these words too, and then ends, or asks for another.
    fn ending(mut self, words: &str, end: Option<End>) -> Transcript {
        *self.last() = Heard { text: self.last().text.clone() + words, end };
        self
    }

    /// The last line that it answers is this one.
    fn typing(mut self, row: i32, column: i32) -> Transcript {
        self.rounds.last_mut().unwrap().0 = Some(Cell::new(row, column));
        self
    }

    /// White is the computer, so its turn is printed with the one before it.
    fn with_computer(mut self) -> Transcript {
        let (_, reply) = self.rounds.pop().unwrap();
        self.setup.computers = [false, true];
        self.ending(&reply.text, reply.end)
    }

    fn refereed(&self) -> GameLog {
        let mut referee = Referee::new(self.setup, self.view, None);
        for (typed, heard) in &self.rounds {
            referee.hear(*typed, heard);
        }
        referee.log
    }

    fn faults(&self) -> Vec<Topic> {
        self.refereed().faults().map(|(topic, _)| topic).collect()
    }
}

/// After it, rows 2 to 4 are `. . . X . . . .`, `. . . X X . . .` and `. . . X O . . .`.
const OPENING: (i32, i32) = (2, 3);
/// White's answer, which flips row 3, column 3.
const REPLY: (i32, i32) = (2, 2);
/// It flips nothing.
const PASS: (i32, i32) = (0, 0);

#[test]
fn right_games_show_every_topic_of_two_humans_and_no_fault() {
    let tests = games::fixed().into_iter().flat_map(|game| Transcript::of(&game).refereed().tests);
    let tests = Vec::from_iter(tests);
    assert!(tests.iter().all(|test| test.fault.is_none()));
    let unseen = Topic::ALL.into_iter().filter(|&all| tests.iter().all(|test| test.topic != all));
    assert!(unseen.eq([Topic::ComputerMoves, Topic::ComputerPasses, Topic::Strategy]));
}

#[test]
fn other_words_other_spacing_and_trial_boards_are_no_fault() {
    let trial_board = text::board(games::after(&cells(&[(3, 2)])).state()) + "\nPlayer X places";
    for transcript in [
        right(&[OPENING]).printing("Player X places to row 2, col 3", "Good move"),
        right(&[OPENING]).printing("\n", "  \r\n"),
        right(&[OPENING]).printing("Player X places", &trial_board),
        right(&[PASS, PASS]).printing("Draw game!", "X has 2, O has 2. Draw game!"),
        right(&[PASS, PASS]).ending("\nAgain? ", None),
    ] {
        assert_eq!(transcript.faults(), []);
    }
}

#[test]
fn a_wrong_board_is_a_fault_in_the_kind_of_move_that_was_typed() {
    let unflipped = right(&[OPENING])
        .printing("3 . . . X X", "3 . . . O X")
        .printing("X: 4\nPlayer O: 1", "X: 3\nPlayer O: 2");
    assert_eq!(unflipped.faults(), [Topic::Straight]);
    assert_eq!(right(&[OPENING, PASS]).typing(2, 2).faults(), [Topic::Diagonal]);

    let playing = |row, column| right(&[OPENING]).typing(row, column).faults();
    assert_eq!(playing(3, 3), [Topic::Occupied]);
    assert_eq!(playing(-6, 3), [Topic::OffBoard]);
    assert_eq!(playing(0, 0), [Topic::NoFlip]);
}

#[test]
fn a_program_that_dies_is_quoted() {
    let mut transcript = right(&[(8, 8)]);
    let end = End::Exited { success: false, errors: "no such row".to_owned() };
    *transcript.last() = Heard { text: String::new(), end: Some(end) };
    let log = transcript.refereed();
    let (topic, fault) = log.faults().next().unwrap();
    assert_eq!(topic, Topic::OffBoard);
    let last_words = Some("no such row".to_owned());
    assert_eq!(fault.misplay, Misplay::Stops(crate::testing::reply::Halt::Dies(last_words)));
}

#[test]
fn only_two_passes_in_a_row_end_the_game() {
    assert_eq!(right(&[PASS]).ending("Draw game!", Some(EXIT)).faults(), [Topic::Pass]);
    let apart = right(&[PASS, (2, 4), PASS]).ending("Player O wins!", Some(EXIT));
    assert_eq!(apart.faults(), [Topic::PassesApart]);
    let goes_on = right(&[PASS, PASS]).printing("Draw game!", "").ending("", None);
    assert_eq!(goes_on.faults(), [Topic::TwoPasses]);
}

#[test]
fn a_pass_hands_over_the_turn() {
    // White's move to row 2, column 4 is played for Black.
    let keeps_the_turn = right(&[PASS, (2, 4)])
        .printing("2 . . . . O", "2 . . . . X")
        .printing("X: 1\nPlayer O: 4", "X: 2\nPlayer O: 3");
    assert_eq!(keeps_the_turn.faults(), [Topic::Pass]);
}

#[test]
fn a_game_ends_on_a_full_board_and_no_sooner() {
    let is_full = |game: &Vec<Cell>| games::after(game).state().pieces().count() == 64;
    let game = games::fixed().into_iter().find(is_full).unwrap();
    let verdict = text::verdict(games::after(&game).score());
    let plays_on = Transcript::of(&game).printing(verdict, "").ending("", None);
    assert_eq!(plays_on.faults(), [Topic::FullBoard]);
    let stops = right(&[OPENING]).ending("Player X wins!", Some(EXIT));
    assert_eq!(stops.faults(), [Topic::GoesOn]);
}

#[test]
fn the_verdict_must_be_true_and_in_the_handouts_words() {
    let (draw, win) = (right(&[PASS, PASS]), right(&[OPENING, PASS, PASS]));
    assert_eq!(draw.printing("Draw game!", "Player X wins!").faults(), [Topic::Draw]);
    assert_eq!(win.printing("X wins!", "X win!").faults(), [Topic::BlackWins]);
}

#[test]
fn each_misprint_is_a_fault_in_its_own_topic() {
    let misprints = [
        ("  0 1 2 3 4 5 6 7\n", "", Topic::Board),
        ("2 . . . X", "2 . . . .", Topic::Board),
        ("X: 4\nPlayer O: 1", "X: 1\nPlayer O: 4", Topic::Counts),
        ("row 2, col 3", "row 3, col 2", Topic::Announcements),
        ("Player X places", "Player O places", Topic::Announcements),
    ];
    for (old, new, topic) in misprints {
        assert_eq!(right(&[OPENING]).printing(old, new).faults(), [topic], "{new}");
    }
}

#[test]
fn a_board_that_is_printed_askew_is_no_fault_in_the_rules() {
    let state = games::after(&cells(&[OPENING])).state().clone();
    for view in View::DISTORTED {
        let mut transcript = Transcript { view, ..right(&[OPENING]) };
        transcript.rounds[0].1.text = text::board(&view.undo(&crate::init()));
        transcript.last().text = text::board(&view.undo(&state));
        let faults = transcript.faults();
        assert!(!faults.is_empty() && faults.iter().all(|&topic| topic == Topic::Board));
    }
}

#[test]
fn the_computer_must_make_a_valid_move_if_it_has_one() {
    let log = right(&[OPENING, REPLY]).with_computer().refereed();
    assert_eq!(log.faults().count(), 0);
    assert_eq!(log.decisions[0].choice, Some(Cell::new(2, 2).position()));

    assert_eq!(right(&[OPENING, PASS]).with_computer().faults(), [Topic::ComputerPasses]);
    let elsewhere = right(&[OPENING, REPLY]).printing("2 . . O X", "2 . O . X");
    assert_eq!(elsewhere.with_computer().faults(), [Topic::ComputerMoves]);
}
