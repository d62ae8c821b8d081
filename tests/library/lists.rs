//! Lists of bare moves and positions, in each layout: read rightly, or refused with the cause.

use outflank::fast::Board;
use outflank::game::{Game, Score};
use outflank::record::{to_line, to_moves};
use outflank::{BoardError, Color, State, init};
use quickcheck::Gen;

use crate::boards::{played, random_game};
use crate::records::{read, told};

const ROWS: &str = "-------- -------- -------- ---O*--- ---***-- -------- -------- --------";

/// Each writes the turns of one game.
const LAYOUTS: [fn(&[String]) -> String; 9] = [
    |turns| turns.concat(),
    |turns| turns.join("\n"),
    |turns| rows(turns, 2, |n, row| format!("{}. {}", n + 1, row.join(" "))),
    |turns| rows(turns, 2, |n, row| format!("{},{}", n + 1, row.join(","))),
    |turns| rows(turns, 2, |_, row| row.join("\t")),
    |turns| rows(turns, 7, |_, row| row.concat()),
    |turns| rows(turns, 9, |_, row| rows(row, 3, |_, cell| cell.concat()).replace('\n', ";")),
    |turns| rows(turns, 2, |n, row| format!("{}. {}\n", n + 1, row.join(" "))),
    down_three_columns,
];

fn rows(turns: &[String], width: usize, row: impl Fn(usize, &[String]) -> String) -> String {
    Vec::from_iter(turns.chunks(width).enumerate().map(|(n, turns)| row(n, turns))).join("\n")
}

fn down_three_columns(turns: &[String]) -> String {
    let pairs = rows(turns, 2, |n, row| format!("{}. {}", n + 1, row.join(" ")));
    let pairs = Vec::from_iter(pairs.lines());
    let height = pairs.len().div_ceil(3);
    let line = |top| Vec::from_iter(pairs[top..].iter().step_by(height).copied()).join("    ");
    Vec::from_iter((0..height).map(line)).join("\n")
}

fn random_turns(generator: &mut Gen, count: usize) -> Vec<String> {
    random_game(generator, count).turns().iter().map(ToString::to_string).collect()
}

#[test]
fn games_are_read_in_every_layout_with_or_without_lines_between_them() {
    let mut generator = Gen::from_size_and_seed(100, 7);
    for round in 0..30 {
        let games = [70, 12 + round, 70].map(|count| random_turns(&mut generator, count));
        let expected = games.each_ref().map(|turns| turns.concat()).join(" | ");
        for layout in LAYOUTS {
            for between in ["\n", "\n\n", "\nNext game\n"] {
                let text = games.each_ref().map(|turns| layout(turns)).join(between);
                assert_eq!(told(&text), expected, "{text}");
            }
        }
    }
}

#[test]
fn a_short_game_is_never_split_in_silence() {
    let mut generator = Gen::from_size_and_seed(100, 8);
    for count in (2..8).cycle().take(300) {
        let turns = random_turns(&mut generator, count);
        for text in LAYOUTS.map(|layout| layout(&turns)) {
            let told = told(&text);
            assert!(told == turns.concat() || told.contains("could be one game"), "{text}: {told}");
        }
    }
}

#[test]
fn a_long_list_of_short_openings_is_never_joined() {
    let mut generator = Gen::from_size_and_seed(100, 9);
    let openings =
        (1..4).cycle().take(1000).map(|count| random_turns(&mut generator, count).concat());
    let openings = Vec::from_iter(openings);
    assert_eq!(told(openings.join("\n")), openings.join(" | "));
}

#[test]
fn a_slip_in_any_place_of_any_layout_is_a_fault_of_that_one_game() {
    let mut generator = Gen::from_size_and_seed(100, 10);
    let turns = random_turns(&mut generator, 24);
    for (at, slip) in (2..24).flat_map(|at| ["44", "z9", "d4", "xx"].map(|slip| (at, slip))) {
        let mut turns = turns.clone();
        turns[at] = slip.to_owned();
        // These have a space or a comma on each side of the slip.
        for text in [2, 3, 4].map(|n| LAYOUTS[n](&turns)) {
            let faults =
                |text: &str| Vec::from_iter(read(text).iter().map(|one| one.fault.is_some()));
            assert_eq!(faults(&text), [true], "{text}");
            assert_eq!(faults(&format!("{text}\n\nf5 f6")), [true, false], "{text}");
        }
    }
}

#[test]
fn a_number_in_the_place_of_a_move_is_named() {
    for text in ["1. f5 d6\n2. c3 d3\n3. 44 f4", "1. f5 d6 2. c3 d3 3. 44 f4", "f5 d6 c3 d3 44 f4"]
    {
        let told = told(text);
        assert!(told.starts_with("f5d6c3d3 ! ") && told.ends_with("`44`"), "{text}: {told}");
    }
    assert_eq!(told("7 44 f5d6c3\n8. 12 f5f6e6 33"), "f5d6c3 | f5f6e6");
}

#[test]
fn no_mistyped_line_is_taken_for_a_title_or_a_name() {
    let slips = [
        ("1. f5 d6\n2. c3 d3\n3. c9\n\n1. f5 f6", "c9"),
        ("1. f5 d6\n2. c3 d3\n3. c9 f9\n1. f5 f6", "c9"),
        ("1. f5 d6\n2. c3 d3\n3. cr fr", "cr"),
        ("1. f5 d6\n2. c3 d3\n3. oops f4", "oops"),
        ("f5\nd6\nc3\nd3\ncc\nc4", "cc"),
        ("f5 d6 c3 d3 cc", "cc"),
        ("f5 d6 c3 d3 big mistake c4", "big"),
        ("f5d6c3d3 big mistake c4f4", "big"),
        ("f5 d6 c3 d3//1.2 c4//3", "//1.2"),
    ];
    for (text, word) in slips {
        let told = told(text);
        assert!(told.starts_with("f5d6c3d3 ! ") && told.contains(&format!("`{word}`")), "{told}");
    }
    assert_eq!(read("1. f5\n2. pass 7, no move, pass").len(), 1);
}

#[test]
fn move_numbers_say_where_a_game_goes_on_and_where_one_begins() {
    for one_game in [
        "1. f5f6\n2. e6f4",
        "1.0,f5,f6\n2.0,e6,f4",
        "1. f5 f6\nPage 2\n2. e6 f4",
        "Move 1: f5 f6\nMove 2: e6 f4",
        "| n | Black | White |\n|---|---|---|\n| 1 | f5 | f6 |\n| 2 | e6 | f4 |",
    ] {
        assert_eq!(told(one_game), "f5f6e6f4", "{one_game}");
    }
    assert_eq!(told("game,ply,move\n1,1,f5\n1,2,f6\n2,1,e6\n2,2,f4"), "f5f6 | e6f4");
    let mixed = "f5d6c3\nf5f6e6\n1. f5 d6\n2. c3 d3\nf5f4e3\nf5d6c5";
    assert_eq!(told(mixed), "f5d6c3 | f5f6e6 | f5d6c3d3 | f5f4e3 | f5d6c5");
}

#[test]
fn lines_that_are_legal_both_ways_are_refused_until_the_file_says_which() {
    assert!(
        told("f5 f6\ne6 f4").starts_with("f5f6 ! lines 1 to 2 could be one game, or a game each")
    );
    assert_eq!(told("1. f5 f6\n2. e6 f4"), "f5f6e6f4");
    assert_eq!(told("f5 f6\ne6 f4\ne3"), "f5f6e6f4e3");
    assert_eq!(told("f5 f6\n\ne6 f4"), "f5f6 | e6f4");
    assert_eq!(told("f5 f6\ne6 f4\nf5 d6"), "f5f6 | e6f4 | f5d6");
}

#[test]
fn among_games_of_one_line_a_wrong_one_is_not_joined_to_the_one_above() {
    let told = told("f5d6\nc3d3c4\nf5f6e6\nf5f4e3");
    assert_eq!(told, "f5d6 |  ! c3 is illegal: a piece there would flip nothing | f5f6e6 | f5f4e3");
    assert!(self::told("f5d6c3\na1b2c3").starts_with("f5d6c3 |  ! a1 is illegal"));
}

#[test]
fn no_column_of_moves_is_dropped_but_a_label_is() {
    assert_eq!(told("f5d6c3,d3c4f4"), "f5d6c3d3c4f4");
    assert_eq!(told("f5d6c3,d3"), "f5d6c3d3");
    for labelled in [
        "moves,best\nf5d6c3,d3",
        "moves,line\nf5d6c3,f5f6",
        "a1b2c3d4,f5d6c3",
        "1,https://example.org/1,f5d6c3",
        "Ann // Bob,f5d6c3",
        "4 Wood f5d6c3",
        "#N/A,f5d6c3",
        "f5d6c3\nok",
        "f5 d6 c3 # or c5",
        "f5 d6 c3 Tiger -- main line",
        "f5d6c3 Tiger with d3",
    ] {
        assert_eq!(told(labelled), "f5d6c3", "{labelled}");
    }
    assert!(told("id,moves\n1,f5d6\n2,").ends_with("this row has no moves"));
    assert_eq!(told("7,f5d6c3,f5d6c3d3c4"), "f5d6c3d3c4");
    assert!(told("f5d6c3,f5f6e6").contains("f5 is illegal"));
}

#[test]
fn a_position_is_read_as_ggs_spells_it_and_moves_may_follow_any() {
    let start = played("f5").state().clone();
    let in_rows = ROWS.replace(' ', "\r\n");
    let positions = [
        format!("8 {ROWS} O"),
        format!("8\n{in_rows}\nO"),
        format!("A title\n8 {in_rows} O"),
        to_line(&start),
        "8/8/8/3ppp2/3Pp3/8/8/8 w".to_owned(),
    ];
    let endings = [
        "",
        " d6 c3",
        " d6c3",
        " Moves d6 c3",
        "\nSolution:\nd6 c3",
        "\nd6\nc3",
        "\n\n1. d6 c3",
        " d6\nc3",
    ];
    for (position, ending) in positions.iter().flat_map(|one| endings.map(|end| (one, end))) {
        let text = format!("{position}{ending}\n").repeat(2);
        let records = read(&text);
        assert!(records.iter().all(|one| *one.game.history()[0].state() == start), "{text}");
        assert_eq!(told(&text), if ending.is_empty() { " | " } else { "d6c3 | d6c3" }, "{text}");
    }
    assert!(told(format!("8 {ROWS} O\nf5 d6 c3")).starts_with(" ! f5 is illegal"));
    assert_eq!(told(format!("8 {ROWS} O\n1. d6 c3 3. f4 f6\n2. d3 c4")), "d6c3d3c4f4f6");
    assert!(told(format!("8 {ROWS} O 1. 44\nf5d6c3")).contains("`44`"));
    assert!(told("4\n----\n-O*-\n-*O-\n----\n*").contains("4x4"));
    assert!(told(format!("8\n{in_rows}")).contains("found 64 marks"));
    assert_eq!(told(format!("8 {ROWS} O; D6:+0;\nf5f6")), " | f5f6");
}

#[test]
fn what_is_printed_on_one_line_parses() {
    let game = played("f5 d6 c3");
    assert_eq!(to_line(game.state()).parse().as_ref(), Ok(game.state()));
    assert_eq!(to_line(game.state()).parse(), Ok(game.board()));
    assert_eq!(game.board().to_string().parse(), Ok(game.board()));
    assert_eq!(game.score().to_string().parse(), Ok(game.score()));
    assert_eq!(Color::White.to_string().parse(), Ok(!Color::Black));
    for game in game.history() {
        assert_eq!(to_moves(game).unwrap().parse().as_ref(), Ok(game));
    }
    assert_eq!(to_line(&init())[1..].parse::<State>(), Err(BoardError::Marks(64)));
    assert!("a board".parse::<Board>().is_err() && "red".parse::<Color>().is_err());
    assert!(["33", "40-40", "a-b"].iter().all(|text| text.parse::<Score>().is_err()));
    assert!(["no game", "f5d6\nf5f6"].iter().all(|text| text.parse::<Game>().is_err()));
}

#[test]
fn any_jumble_of_words_gives_games_in_the_order_of_their_lines() {
    let position = format!("8 {ROWS} O");
    let words =
        "f5 d6 c3 f6 e6 f5d6c3 pass -- 1. 2. 3. 1 2 7 44 xx z9 Tiger Move: 8 -------- , ; // #";
    let words = Vec::from_iter(words.split(' ').chain([position.as_str()]).chain(["\n"; 9]));
    let mut generator = Gen::from_size_and_seed(100, 11);
    for length in [4, 8, 16].repeat(4000).into_iter().chain([5000; 4]) {
        let jumble = (0..length).map(|_| *generator.choose(&words).unwrap());
        let text = Vec::from_iter(jumble).join(" ");
        let records = outflank::record::read(text.as_bytes(), outflank::record::Format::Moves);
        assert!(records.map(|record| record.unwrap().line.unwrap()).is_sorted(), "{text}");
    }
}
