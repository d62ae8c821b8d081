use outflank::game::{Game, Passing};
use outflank::record::{self, Format, Record, WthorNames};
use outflank::script::replay;
use outflank::show;
use quickcheck::Gen;

use crate::boards::{played, random_game};
use crate::snapshot::snapshot;

/// Black is blocked after these, and White then has e3.
const BLOCKED: &str = "d3c3b3b2f5a3a1c1";
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";
const START: &str = "---------------------------O*------*O---------------------------";

pub fn read(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    let format = record::detect(bytes.as_ref()).expect("a format");
    record::read(bytes.as_ref(), format).map(Result::unwrap).collect()
}

/// Each game's turns, and its fault.
pub fn told(bytes: impl AsRef<[u8]>) -> String {
    let one = |record: Record| {
        let turns = String::from_iter(record.game.turns().iter().map(ToString::to_string));
        turns + &record.fault.map(|fault| format!(" ! {fault}")).unwrap_or_default()
    };
    Vec::from_iter(read(bytes).into_iter().map(one)).join(" | ")
}

fn wthor(promised: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![20, 26, 1, 1, promised, 0, 0, 0, 0, 0, 0xEA, 7, 8, 0, 22, 0];
    for moves in games {
        bytes
            .extend([0, 0, 1, 0, 9, 0, 40, 40].iter().chain(moves.iter().chain(&[0; 60]).take(60)));
    }
    bytes
}

#[test]
fn one_game_reads_the_same_however_it_is_written() {
    let ggf = format!(
        "1 (;GM[Othello]PB[]KB[a1/2.0]BO[8 {START} *]B[F5//2.4]W[d6/0.00]B[c3]W[d3]B[C4];)"
    );
    let forms = [
        "f5d6c3d3c4",
        "\u{feff}F5 d6 C3 d3 C4   Tiger\r\n",
        "My games that open f5\r\r// a comment with a1\r1. f5-d6-c3-d3-c4",
        "Tiger: f5, d6, c3, d3, c4",
        "1. f5 d6 2. c3 d3 3. c4",
        "1. f5 d6\n2. c3 d3\n3. c4",
        "f5\nd6\nc3\nd3\nc4",
        "f5d6c3d3c4\t33-31",
        "Round 1, table A1\nThe f5 opening\n1. f5 d6\n\n2. c3 d3\n\n3. c4",
        "1. Black f5\n2. White d6\nBlack: c3\nW d3\nB c4",
        "https://example.org/play?moves=f5d6c3d3c4&side=black",
        "f5 d6 c3, d3 c4",
        "id;winner;moves\na1;-1;\"f5d6c3d3c4\"",
        "A title\n[Event \"a \\\"b\\\"\"]\n[Black \"Zo\u{eb}\"]\n1.f5 {good\n[very]} d6 (1... f6 2. e6)\n\n3. c3! $1 d3 ; why\n5. C4 0-1",
        &ggf,
        "+f5-d6+c3-d3+c4",
        "●f5○d6 ●c3 ○d3 ●c4",
        "[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b\"]\n[FEN \"8/8/8/3pP3/3Pp3/8/8/8 w\"]\nf5 d6 c3 d3 c4 *",
        "+F5 -D6 +C3 -D3 +C4",
        "+f5\n-d6\n+c3\n-d3\n+c4",
        "1.+f5 2.-d6 3.+c3 4.-d3 5.+c4",
        "Ｆ５Ｄ６Ｃ３Ｄ３Ｃ４",
        "１．ｆ５\u{3000}ｄ６\u{3000}２．ｃ３、ｄ３、ｃ4",
        "[Event \"a\"]\n１．＋Ｆ５ －Ｄ６ c3 d3 c4 *",
        "[Event \"a\"]\n[Date \"2026\"]\n[Date \"0.0.0\"]\n\n1. f5 d6 c3 d3 c4 *",
        "[Date \"2026\"]\n[Date \"0.0.0\"]\n\n[Site \"a\"]\n\n[Site \"b\"]\n1. f5 d6 c3 d3 c4 *",
        "[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]\n1. f5 d6 c3 d3 c4 *",
        "(;GaMe[2]SiZe[8]PlayerBlack[a];Black[fe];White[df];black[cc];WHITE[dc];b[cd])",
        "(;GaMe[2]AddBlack[e4][d5]AddWhite[d4][e5]PLayer[B];B[f5];W[d6];B[c3];W[d3];B[c4])",
        "(;GM[2]FF[4]C[a \\] (b)]\nSZ[8];B[fe];W[df](;B[cc];W[dc];B[cd])(;B[ce]))",
        "(;GM[2]AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6];B[c3];W[d3];B[c4])",
    ];
    for form in forms {
        assert_eq!(told(form), "f5d6c3d3c4", "{form}");
    }
    assert_eq!(told(wthor(1, &[&[56, 64, 33, 34, 43]])), "f5d6c3d3c4");
    assert_eq!(told("f5\nd3\nc4\n\nf5d6\nc4c3 Diagonal"), "f5 | d3 | c4 | f5d6 | c4c3");
    assert_eq!(told("A\nf5d6c3\nB\nf5f6e6\nR2\nf5f4e3"), "f5d6c3 | f5f6e6 | f5f4e3");
}

#[test]
fn a_mistyped_square_is_named_wherever_it_stands() {
    for slip in ["4f", "f9", "fl", "f$", "v4"] {
        let forms = [
            "f5 d6 c3 d3 c4 ?",
            "f5\nd6\nc3\nd3\nc4\n?\nf6",
            "f5 d6\nc3 d3\nc4 ?\nf6 f3",
            "f5 d6 c3\nd3 c4\n? f6 f3\ne6",
        ];
        for form in forms {
            let told = told(form.replace('?', slip));
            assert!(
                told.starts_with("f5d6c3d3c4 ! ") && told.ends_with(&format!("`{slip}`")),
                "{form}: {told}"
            );
        }
    }
}

#[test]
fn a_game_may_be_wrapped_at_any_width() {
    let mut generator = Gen::from_size_and_seed(100, 6);
    for width in (4..=20).cycle().take(100) {
        let game = random_game(&mut generator, 60);
        let turns = Vec::from_iter(game.turns().iter().map(ToString::to_string));
        let lines = Vec::from_iter(turns.chunks(width).map(|line| line.join(" ")));
        assert_eq!(told(lines.join("\n")), turns.concat(), "{lines:?}");
    }
}

#[test]
fn a_forced_pass_may_be_written_or_not_and_no_other_is_allowed() {
    for pass in ["", "pa", " PASS ", " -- ", "PS"] {
        assert_eq!(told(format!("{BLOCKED}{pass}e3")), format!("{BLOCKED}passe3"));
    }
    assert_eq!(told(format!("{BLOCKED}pa")), format!("{BLOCKED}pass"));
    assert_eq!(told(format!("{WIPE_OUT}papa")), WIPE_OUT);
    assert_eq!(told("f5pa"), "f5 ! pass is illegal: a player who has a legal move may not pass");
    assert_eq!(
        told(format!("{WIPE_OUT}a1")),
        format!("{WIPE_OUT} ! a1 is illegal: the game is over")
    );
    assert_eq!(
        told("(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];W[e3])"),
        format!("{BLOCKED}passe3")
    );
}

#[test]
fn a_fault_is_named_and_the_other_games_are_still_read() {
    let texts = [
        "f5 d6 {a good move} c3 d3\nf5d6z9c3\nf5 d6 oops c3\nx5d6c3\ne3d3c4\nf5d6c".to_owned(),
        "[Black \"a\"]\n1. f5 (f6 2. e6\n[Black \"b\"]\n1. f5 *".to_owned(),
"f5\nd6\nc3\nd9\nc4\n\n1. f5 d6\n2. c9\n\nf5 d6 c 3 d3\n\nf5\nd6\nc".to_owned(),
        "id,moves\n1,f5d6c3\n2,\n3,f5f6e6".to_owned(),
        "[Black \"a\"]\n1. f5 i9\n[Black \"b\"]\n[BoardSize \"10\"]\n1. f5\n[Black \"c\"]\n1. f5 *\n[Black \"d".to_owned(),
        "(;GM[Othello]BO[4 ---- -O*- -*O- ---- *]B[A2];)(;GM[1];B[aa])(;GM[2];B[fe];B[df])(;GM[2];B[fe];W[d".to_owned(),
        format!("{START} X;\n{START}- X;\n{}", &START[..30]),
    ];
    let mut ten = wthor(1, &[]);
    ten[12] = 10;
    let binary = [wthor(3, &[&[56], &[56, 99]]), wthor(0, &[&[56]]), ten];
    let all = texts
        .map(String::into_bytes)
        .into_iter()
        .chain(binary)
        .map(|bytes| told(bytes).replace(" | ", "\n") + "\n\n");
    snapshot("record_faults", &String::from_iter(all));
}

#[test]
fn wthors_numbers_become_names() {
    let file = |width, names: &[&[u8]]| {
        [
            vec![0; 16],
            names
                .iter()
                .flat_map(|name| name.iter().chain(&[0; 26]).take(width))
                .copied()
                .collect(),
        ]
        .concat()
    };
    let mut record = read(wthor(1, &[&[56]])).remove(0);
    WthorNames::new(&file(20, &[b"???", b"Owl"]), &file(26, &[b"Pr\xe9qualif"])).fill(&mut record);
    let tags = ["Event", "Black", "White", "Date", "Result"].map(|tag| record.tag(tag).unwrap());
    assert_eq!(tags, ["Pr\u{e9}qualif", "Owl", "#9", "2026", "40-24"]);
}

#[test]
fn what_is_written_reads_back() {
    let mut generator = Gen::from_size_and_seed(100, 5);
    let at_will = Game::starting_at(played("f5").state().clone(), Passing::AtWill).pass().unwrap();
    assert_eq!(record::to_moves(&at_will), None);
    for game in (1..60).map(|n| random_game(&mut generator, 3 * n)).chain([at_will]) {
        let tags = [("Black".to_owned(), "a \"b\" \\ ]".to_owned())];
        let back = read(record::to_pgn(&game, &tags)).remove(0);
        assert_eq!((&back.game, &back.tags[0], back.fault), (&game, &tags[0], None));
        let shown = replay(&record::to_script(&game)).last().unwrap().unwrap().output();
        assert_eq!(shown, show(game.state()));
        assert_eq!(
            record::read(shown.as_bytes(), Format::Board).next().unwrap().unwrap().game.state(),
            game.state()
        );
        if let Some(moves) = record::to_moves(&game) {
            assert_eq!(read(moves)[0].game.score(), game.score());
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    let endless = std::io::BufReader::new(std::io::repeat(b'f'));
    let items = Vec::from_iter(
        record::read(endless, Format::Moves).map(|item| item.unwrap_err().to_string()),
    );
    assert_eq!(items, ["line 1 is over 1 MB long"]);
}

#[cfg(feature = "serde")]
#[test]
fn serde_speaks_the_handouts_numbers_and_checks_what_it_reads() {
    let game = played("f5");
    let text = serde_json::to_string(&game).unwrap();
    assert_eq!(
        text,
        r#"{"passing":"when_blocked","start":[-1,[[[4,4],-1],[[4,5],1],[[5,4],1],[[5,5],-1]]],"turns":["f5"]}"#
    );
    assert_eq!(serde_json::from_str::<Game>(&text).unwrap(), game);
    for (old, new) in [("f5", "a1"), ("[4,5]", "[4,4]"), (":[-1", ":[0")] {
        assert!(serde_json::from_str::<Game>(&text.replace(old, new)).is_err());
    }
}

#[test]
fn a_fen_has_rank_8_first_and_small_letters_for_black() {
    let state = record::from_line("p7/8/8/8/8/8/8/6P1 w - - 0 1").unwrap();
    let pieces = [((1, 1), outflank::Color::Black), ((7, 8), outflank::Color::White)];
    assert_eq!(state, outflank::State::new(outflank::Color::White, pieces).unwrap());
    assert_eq!(read("p7/8/8/8/8/8/8/6P1 w")[0].game.state(), &state);
    for wrong in [
        "p8/8/8/8/8/8/8/7 w",
        "p7/8/8/8/8/8/8 w",
        "p7/8/8/8/8/8/8/8",
        "p7/8/8/8/8/8/8/8 b moves f5",
    ] {
        assert!(record::from_line(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_game_of_tags_alone_ends_where_a_tag_comes_again_after_a_gap() {
    assert_eq!(told("[Event \"a\"]\n\n[Event \"b\"]\n1. f5 *"), " | f5");
    assert_eq!(
        told("[Event \"a\"]\n[Black \"x\"]\n[Date \"1\"]\n\n[Black \"y\"]\n1. f5 *"),
        " | f5"
    );
    assert_eq!(told("[Date \"1\"]\n[Event \"a\"]\n[Date \"2\"]\n1. f5 *"), "f5");
    assert_eq!(read("[Date \"first\"]\n[Date \"second\"]\n*")[0].tags.len(), 1);
}

#[test]
fn another_size_is_refused_however_it_is_spelt() {
    assert!(told("(;GM[2]SIZE[10];BLACK[fe])").contains("10x10"));
    assert!(told("(;GM[2]SZ[8:6];B[fe])").contains("8x6"));
}

#[test]
fn a_resigned_games_moves_close_with_the_result_in_its_tag() {
    let written = |result: &str| record::to_pgn(&played("f5"), &[("Result".into(), result.into())]);
    assert!(written("0-64").ends_with("1. f5 0-64\n"));
    assert!(written("Black resigned").ends_with("1. f5 *\n"));
}
