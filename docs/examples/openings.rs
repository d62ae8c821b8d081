//! Counts how the games in a file begin: `cargo run --example openings < GAMES`

use std::collections::BTreeMap;
use std::io::{self, BufRead};

use outflank::record::{self, Format};

fn main() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let format = record::detect(input.fill_buf()?).unwrap_or(Format::Moves);
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for record in record::read(input, format) {
        let opening = record?.game.turns().iter().take(3).map(ToString::to_string).collect();
        *counts.entry(opening).or_default() += 1;
    }
    for (opening, count) in counts {
        println!("{opening} {count}");
    }
    Ok(())
}
