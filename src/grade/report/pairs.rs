//! `similar.csv`: the pairs whose code is unusually alike.

use anyhow::Result;

use crate::grade::assignment::Check;
use crate::grade::sheet::{Dialect, inert};
use crate::grade::similar::{Pair, Passage, Program, Similarity};

pub fn table(similarity: &Similarity) -> Result<Vec<u8>> {
    let header = ["a", "b", "share", "lines_a", "lines_b", "same_wrong_answers", "key_a", "key_b"];
    let row = |pair: &Pair| {
        let [a, b] = similarity.programs_of(pair)?;
        let cells = [
            a.name.clone(),
            b.name.clone(),
            format!("{:.2}", pair.share),
            lines(a, &pair.passages[0]),
            lines(b, &pair.passages[1]),
            Vec::from_iter(pair.same_wrong_answers.iter().map(Check::to_string)).join(" "),
            a.key.clone().unwrap_or_default(),
            b.key.clone().unwrap_or_default(),
        ];
        Some(Vec::from(cells.map(|cell| inert(&cell))))
    };
    let rows = similarity.pairs.iter().filter_map(row);
    Dialect::default().write([Vec::from(header.map(str::to_owned))].into_iter().chain(rows))
}

/// As in `hw1.sml 12-30 41-44`.
fn lines(program: &Program, passages: &[Passage]) -> String {
    let of_one_file = |passages: &[Passage]| {
        let ranges = passages.iter().map(|one| format!(" {}-{}", one.first_line, one.last_line));
        Some(program.files.get(passages[0].file)?.name.clone() + &String::from_iter(ranges))
    };
    Vec::from_iter(passages.chunk_by(|a, b| a.file == b.file).filter_map(of_one_file)).join("; ")
}
