use crate::support::run::outflank;
use crate::support::snapshot::snapshot;

const FRIENDLY_HUMANS: [&str; 6] = ["play", "--friendly", "--black", "human", "--white", "human"];

#[test]
fn invalid_moves_are_passes_and_two_in_a_row_end_in_a_draw() {
    let run = outflank(&["play"], "2\n2\n2 3\n3 3\n0 0\n");
    assert!(run.stdout.ends_with("Player X: 4\nPlayer O: 1\nPlayer X wins!\n"));
    let run = outflank(&["play"], "2\n2\n-1 -1\n2 4\n3 3\n4 2\n8 8\n0 0\n");
    snapshot("play_passes", &run.all());
    snapshot("play_draw", &outflank(&["play"], "2\n2\n2 3\n2 2\n9 9\n9 9\n").all());
}

#[test]
fn a_wipe_out_still_takes_two_passes_to_end() {
    let moves = "5 4\n3 5\n2 4\n5 5\n4 6\n5 3\n6 4\n4 5\n4 2\n-1 -1\n-1 -1\n";
    let run = outflank(&["play", "--black", "human", "--white", "human"], moves);
    assert!(run.stdout.ends_with("Player X: 13\nPlayer O: 0\nPlayer X wins!\n"));
    snapshot("play_wipe_out", &run.all());
}

#[test]
fn a_seed_repeats_a_game() {
    let game = |seed| outflank(&["play", "--seed", seed, "--white", "random"], "1\n");
    snapshot("play_computers", &game("7").all());
    assert_ne!(game("7").stdout, game("8").stdout);
}

#[test]
fn other_input_costs_no_turn_and_the_end_of_input_is_a_fault() {
    let run =
        outflank(&["play"], "\u{feff}3\r\n2\r\n2\r\nd3\n\n1 2 3\n\x1b[2J\n2,3\n99999999999 1\n");
    assert_eq!((run.exit, run.stderr.lines().count()), (1, 1));
    snapshot("play_bad_input", &run.all());
}

#[test]
fn the_friendly_game_asks_again_and_takes_back() {
    let arguments =
        ["play", "--friendly", "--black", "human", "--white", "mobility", "--seed", "1"];
    let run = outflank(&arguments, "undo\n0 0\n3 3\nwhat\nhint\n2 3\nUNDO\nquit\n");
    assert!(!run.stdout.contains('\x1b'), "no colour in a pipe");
    snapshot("play_friendly", &run.all());
}

#[test]
fn the_friendly_game_passes_for_a_blocked_player_and_undo_goes_back_past_that() {
    let run =
        outflank(&FRIENDLY_HUMANS, "2 3\n2 2\n2 1\n1 1\n4 5\n2 0\n0 0\n0 2\nundo\n0 2\nquit\n");
    assert_eq!(run.stdout.matches("Player X has no move and passes.").count(), 2);
    assert_eq!(run.exit, 0);
}
