//! Damaged texts for fuzzing our parsers. The tests try a few thousand, always the same ones.
//! With `OUTFLANK_FUZZ_SECONDS` set, each test goes on for that long.

use std::time::{Duration, Instant};

use crate::dice::Dice;

const ODDITIES: [&str; 24] = [
    "\n",
    "\r",
    " ",
    "\0",
    "\u{e9}",
    "\u{130}",
    "\u{feff}",
    "\u{2026}",
    "(",
    ")",
    "[",
    "]",
    "(*",
    "\"",
    "\\",
    ";",
    "-",
    "~",
    ":",
    "/",
    "0",
    "2147483647",
    "-2147483648",
    "99999999999999999999",
];

/// Gives `parse` texts made from the samples by cutting, splicing, repeating and inserting.
pub fn fuzz(samples: &[&[u8]], parse: impl Fn(&[u8]) + std::panic::RefUnwindSafe) {
    let seconds = std::env::var("OUTFLANK_FUZZ_SECONDS").ok().and_then(|text| text.parse().ok());
    let (mut dice, start) = (Dice::new(seconds.unwrap_or(0)), Instant::now());
    let goes_on = |&n: &usize| {
        seconds.map_or(n < 2000, |seconds| start.elapsed() < Duration::from_secs(seconds))
    };
    for _ in (0..).take_while(goes_on) {
        let mut text = dice.pick(samples).unwrap().to_vec();
        for _ in 0..=dice.below(6) {
            let other = dice.pick(samples).unwrap();
            let (at, from, reach) =
                (dice.below(text.len() + 1), dice.below(other.len()), 1 << dice.below(8));
            let (cut, piece) = (
                at..text.len().min(at + dice.below(reach)),
                &other[from..other.len().min(from + 1 + dice.below(reach))],
            );
            match dice.below(6) {
                0 => text.truncate(at),
                1 => drop(text.drain(cut)),
                2 => drop(text.splice(cut, piece.iter().copied())),
                3 => drop(text.splice(at..at, piece.repeat(1 + dice.below(30)))),
                4 => drop(text.splice(cut, [dice.roll() as u8])),
                _ => drop(text.splice(at..at, dice.pick(&ODDITIES).unwrap().bytes())),
            }
        }
        assert!(
            std::panic::catch_unwind(|| parse(&text)).is_ok(),
            "on {:?}",
            String::from_utf8_lossy(&text)
        );
    }
}

#[test]
fn fuzz_scripts_keys_and_requests() {
    let key = crate::testing::key::BUILT_IN[0].as_bytes();
    let request = br#"{"fn":"flanks","position":[3,5],"state":[-1,[[[4,5],1]]],"direction":[1,0]}"#;
    fuzz(
        &[
            include_bytes!("../tests/data/classic.sml"),
            b"type a = (b * c) list val (t,[p]) = (1; (1,[2]))",
            key,
            request,
        ],
        |bytes| {
            let text = crate::files::decode(bytes);
            for step in crate::script::replay(&text).flatten() {
                let mut slides = Vec::new();
                crate::picture::slides::add_step(&mut slides, &step, crate::picture::Axes::Console);
                slides.iter().for_each(|slide| drop(slide.diagram.svg()));
                drop(step.to_string());
            }
            drop((
                crate::script::is_unfinished(&text),
                crate::script::ending(&text),
                crate::testing::key::Key::read(&text),
                crate::call::json::reply(&text),
            ));
        },
    );
}

#[test]
fn fuzz_records_and_transcripts() {
    use crate::record::{self, Format::*};
    let start = "---------------------------O*------*O--------------------------- *";
    let others = format!(
        "(;GM[Othello]BO[8 {start}]B[F5//2]W[pa];)\n[FEN \"{start}\"]\n1. f5 {{a}} (b) -- 1-0\n{start};\n{}",
        crate::init()
    );
    let samples: [&[u8]; 6] = [
        include_bytes!("../snapshots/play_passes.snap"),
        others.as_bytes(),
        "[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b\"]\n+Ｆ５-d6\n(;GaMe[2];Black[fe])".as_bytes(),
        b"id,moves\n1,d3c3b3b2f5a3a1c1e3 Name\n1. f5 d6\n2. c3 pa",
        b"(;GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B];B[fe](;W[df])(;W[]))",
        &[
            [20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 1, 7, 8, 0, 0, 0].as_slice(),
            &[0; 8],
            &[56, 64, 33],
            &[0; 57],
        ]
        .concat(),
    ];
    fuzz(&samples, |bytes| {
        for format in
            [Moves, Wthor, Pgn, Ggf, Obf, Board, Console].into_iter().chain(record::detect(bytes))
        {
            let records = record::read(bytes, format)
                .flatten()
                .inspect(|record| drop(record::to_pgn(&record.game, &record.tags)));
            assert!(
                records.take(bytes.len() + 2).count() <= bytes.len() + 1,
                "it reads without end"
            );
        }
    });
}

#[test]
fn fuzz_what_is_pasted_into_the_playground() {
    let samples: [&[u8]; 5] = [
        b"s = (-1, vec![((7, 1), 1), ((8, 1), -1)])\nflanks((6, 1), &r#move((1, 1), &s), (1, 0))",
        b"(printf '%s\\n' 2 2 '2 3' '-1 -1' '9 9'; cat) | perl reversi.pl",
        br#"echo '{"fn":"move","position":[3,5],"state":[-1,[[[4,5],1]]]}'"#,
        b"color((0,9),init); move((4,4),init); flanks((1,1),init,(0,0)); legalpos(1,1)",
        b"f5 d6 c3 pa",
    ];
    fuzz(&samples, |bytes| {
        let text = crate::files::decode(bytes);
        let scene = serde_json::json!({ "text": text, "axes": "console", "language": "perl" });
        let request = serde_json::json!({ "ask": "view", "scene": scene });
        drop(crate::playground::engine::answer(&request.to_string()));
    });
}
