//! The requests that the page makes, answered without a browser.

use std::cell::Cell;

use serde_json::{Value, json};

use super::{pasted, tree};
use crate::call::Call;
use crate::game::{Game, Passing};
use crate::picture::Axes;
use crate::search::{DISC, alphabeta, minimax};
use crate::{Color, State, init, players};

fn reply(request: &Value) -> Value {
    serde_json::from_str(&super::answer(&request.to_string())).unwrap()
}

fn view(scene: Value) -> Value {
    let reply = reply(&json!({ "ask": "view", "scene": scene }));
    assert!(reply.get("ok").is_some(), "{reply}");
    reply["ok"].clone()
}

fn refusal(scene: Value) -> String {
    reply(&json!({ "ask": "view", "scene": scene }))["error"].as_str().unwrap().to_owned()
}

fn square(view: &Value, id: &str) -> Value {
    view["squares"].as_array().unwrap().iter().find(|one| one["id"] == id).unwrap().clone()
}

/// White's run from (7,1) reaches the edge.
fn open_run() -> Call {
    let pieces = [((7, 1), Color::White), ((8, 1), Color::White), ((1, 8), Color::Black)];
    Call::Flanks((6, 1), State::of(Color::Black, pieces), (1, 0))
}

#[test]
fn a_call_is_read_in_every_language_and_among_other_text() {
    let spellings = [
        "flanks((6,1),(~1,[((7,1),1),((8,1),1),((1,8),~1)]),(1,0));",
        "- flanks (6,1) (~1,[((7,1),1),\n  ((8,1),1),((1,8),~1)]) (1,0);",
        ">>> flanks((6, 1), (-1, [((7, 1), 1), ((8, 1), 1), ((1, 8), -1)]), (1, 0))",
        "flanks((6, 1), &(-1, vec![((7, 1), 1), ((8, 1), 1), ((1, 8), -1)]), (1, 0))",
        "flanks (6,1) (-1, [((7,1),1); ((8,1),1); ((1,8),-1)]) (1,0);;",
        "Flanks((-1, [((7, 1), 1), ((8, 1), 1), ((1, 8), -1)]), 6, 1, (1, 0))",
        "s = (-1, [((7,1),1), ((8,1),1), ((1,8),-1)])\r\nassert flanks((6,1), s, (1,0)) == 0",
        "echo '{\"fn\":\"flanks\",\"position\":[6,1],\"state\":[-1,[[[7,1],1],' \\\n  \
         '[[8,1],1],[[1,8],-1]]],\"direction\":[1,0]}' |\n  node driver.js",
        "FAIL flanks counts a run\n  flanks((6, 1), (-1, [((7, 1), 1), ((8, 1), 1), ((1, 8), -1)]), (1, 0))\n\
         8 . . . . . . . .\n  0 1 2 3 4 5 6 7\n4 passed, 2 failed",
    ];
    for text in spellings {
        let view = view(json!({ "text": text }));
        assert_eq!(view["link"], open_run().to_string(), "{text}");
        let why = "Going right: White, White, then the edge, so nothing closes the run.";
        assert_eq!(view["call"]["reasons"], format!("The right answer is 0.\n{why}"));
        assert_eq!(view["square"], "f8");
    }
}

#[test]
fn a_move_may_stand_for_a_state_and_a_name_means_its_latest_state() {
    let first = crate::r#move((3, 5), &init()).unwrap();
    let text = "s = init\ns = move((3, 5), s)\nshow(s)\ns = mine(s)\nshow(s)\n\
                flanks (3, 6) (move (3, 5) init) (1, -1) = 1";
    let expected = [
        Ok(Call::Move((3, 5), init())),
        Ok(Call::Show(first.clone())),
        Err(pasted::Unread::Unknown("s".to_owned())),
        Ok(Call::Flanks((3, 6), first, (1, -1))),
    ];
    assert_eq!(pasted::calls(text, 9), expected);
    assert!(pasted::calls(&"show(move(".repeat(9999), 9).iter().all(Result::is_err));
}

#[test]
fn a_move_can_be_looked_at_on_the_board_that_it_was_given() {
    let text = "line 7: def move(x, y):\nmove((3, 5), init)";
    let (after, before) =
        (view(json!({ "text": text })), view(json!({ "text": text, "actions": ["before"] })));
    assert_eq!(
        json!([after["notice"], after["square"], before["square"]]),
        json!([null, null, "c4"])
    );
    assert_eq!(square(&before, "c4")["flips"], json!(["d4"]));
    assert!(before["testCase"].as_str().unwrap().contains("show(move((3,5), s));"));
}

#[test]
fn text_that_cannot_be_drawn_is_refused_with_the_cause() {
    let causes = [
        ("hello", "No call, game or board"),
        ("val x = ;", "line 1, column 9"),
        ("flanks((6, 1), (-1, [((7, 1), 1), ((7, 1), 1)]), (1, 0))", "(7,1)"),
        ("move((6, 1), (-1, [((7, 1), 1)", "bracket is not closed"),
        ("(printf '%s\\n' 2 1 '2 3'; cat) | perl reversi.pl", "what the computer played"),
        ("a1", "a1 is illegal"),
        (&"legalpos(1,1);".repeat(1001), "over 1000 boards"),
        (&" ".repeat(5 << 20), "over 4 MB"),
    ];
    for (text, cause) in causes {
        let said = refusal(json!({ "text": text }));
        assert!(said.contains(cause), "{said}");
    }
    assert!(refusal(json!({ "actions": ["a1"] })).contains("`a1` cannot be done"));
    assert!(view(json!({ "text": "f5 d6 a1" }))["notice"].as_str().unwrap().contains("a1"));
}

#[test]
fn a_shell_line_opens_just_before_its_last_move() {
    let text = "(printf '%s\\n' 2 2 '2 3' '-1 -1' \\\n  '5 5' ; cat) | perl -I. reversi2.pl";
    let view = view(json!({ "text": text }));
    let seen = ["heading", "square", "axes"].map(|field| view[field].clone());
    assert_eq!(json!(seen), json!(["White passes", "f6", "console"]));
    let twice = self::view(json!({ "text": "printf 2 2 '5 5' '2 2'", "step": 2 }));
    assert_eq!(twice["standing"], "Two passes in a row end the game. Draw game!");
}

#[test]
fn captions_count_moves_as_at_does() {
    let text = "[Passing \"at will\"]\n\n1. f5 -- 2. d3 *";
    let caption = |step: usize| {
        let view = view(json!({ "text": text, "step": step, "axes": "tournament" }));
        json!([view["counter"], view["heading"]])
    };
    assert_eq!(caption(2), json!(["Move 1 of 2, and a pass", "White passes"]));
    assert_eq!(caption(99), json!(["Move 2 of 2", "2. Black plays d3"]));
}

#[test]
fn a_square_says_what_it_flips_and_leaves_in_the_chosen_coordinates() {
    let seen = square(&view(json!({ "axes": "console" })), "c4");
    assert_eq!(
        json!([seen["name"], seen["flips"], seen["mobility"]]),
        json!(["row 3, col 2", ["d4"], 3])
    );
    let right = &seen["directions"][2];
    assert_eq!(json!([right["steps"], right["flanks"]]), json!(["row 0, col +1", 1]));
    assert_eq!(seen["directions"][0]["steps"], "row -1, col 0");
}

#[test]
fn a_painted_position_comes_back_from_its_link_and_from_its_test_case() {
    let actions = ["c4", "clear", "white:g8", "black:h8", "white:h8", "black:a1", "other"];
    let painted = open_run().state().map(crate::record::to_line).unwrap();
    assert_eq!(view(json!({ "actions": actions }))["link"], painted);
    assert_eq!(view(json!({ "text": painted }))["link"], painted);
    for language in ["sml", "python", "rust", "ocaml"] {
        let case = view(json!({ "actions": actions, "square": "f8", "language": language }));
        let again =
            view(json!({ "text": case["testCase"], "step": 3 - usize::from(language != "sml") }));
        assert_eq!(again["link"], open_run().to_string(), "{}", case["testCase"]);
        assert_eq!(again["notice"], Value::Null);
    }
}

#[test]
fn a_perl_case_is_typed_only_if_a_game_of_the_handouts_reaches_it() {
    let case = |actions: &[&str]| {
        let view = view(json!({ "actions": actions, "square": "c3", "language": "perl" }));
        view["testCase"].as_str().unwrap().to_owned()
    };
    assert!(case(&["c4"]).starts_with("(printf '%s\\n' 2 2 '3 2' '2 2'; cat)"));
    assert!(case(&["c4", "white:a1"]).starts_with("my $board = [\n    [qw( O . ."));
    assert!(case(&["c4", "white:a1"]).contains("# 2 . . O . ."));
    assert!(case(&["c4", "pass", "pass", "e3"]).starts_with("my $board"));
}

#[test]
fn each_computer_plays_a_whole_legal_game() {
    for player in ["random", "mobility", "search:2", "search:6"] {
        let mut actions = Vec::new();
        while view(json!({ "actions": actions }))["isOver"] == false {
            let scene = json!({ "actions": actions });
            let turn =
                reply(&json!({ "ask": "turn", "scene": scene, "player": player, "seed": 1 }));
            actions.push(format!("computer:{}", turn["ok"].as_str().unwrap()));
            assert!(actions.len() < 120);
        }
        assert!(actions.len() > 8);
    }
}

#[test]
fn the_tree_has_the_values_and_the_cuts_of_the_textbook_searches() {
    for seed in 0..4 {
        let player = players::random(seed);
        let game = Game::new(Passing::WhenBlocked).play_out(player, player).unwrap();
        for (n, state) in game.history().into_iter().map(Game::state).enumerate() {
            let (depth, scored) = (1 + n as u32 % 3, Cell::new(0));
            let lead = |state: &State| {
                scored.set(scored.get() + 1);
                state.pieces().map(|(_, side)| DISC * side as i32 * state.player() as i32).sum()
            };
            let root = tree::search(state, depth, Axes::Handout).root;
            assert_eq!(root.value * DISC, minimax(state, depth, &lead));
            let by_minimax = scored.take();
            alphabeta(state, depth, &lead);
            // Those two do not call `lead` where a game ends early.
            if state.pieces().count() < 56 {
                assert_eq!(
                    [root.leaves().len(), root.leaves_not_cut()],
                    [by_minimax, scored.get()]
                );
            }
        }
    }
}
