//! A tournament among simple players in five languages, beside grading the same class without its players.

use std::fs;

use crate::{outflank, watched};

/// Each file's name, its six functions, and a player that takes its first legal move.
const WORK: [(&str, &str, &str); 5] = [
    (
        "hw1.sml",
        include_str!("../../docs/solutions/hw1.sml"),
        include_str!("../../docs/players/first.sml"),
    ),
    (
        "solution.py",
        include_str!("../../docs/solutions/solution.py"),
        include_str!("../data/players/first.py.txt"),
    ),
    (
        "solution.ml",
        include_str!("../../docs/solutions/solution.ml"),
        include_str!("../data/players/first.ml"),
    ),
    (
        "solution.rs",
        include_str!("../../docs/solutions/solution.rs"),
        include_str!("../data/players/first.rs.txt"),
    ),
    ("reversi.pl", include_str!("../../docs/solutions/reversi.pl"), ""),
];

pub fn class(size: usize) {
    for (what, languages) in [("ML", &WORK[..1]), ("five languages", &WORK[..])] {
        let scratch = tempfile::tempdir().expect("a scratch folder");
        let folder = scratch.path();
        for (n, (name, six, player)) in languages.iter().cycle().take(size).enumerate() {
            let own = folder.join(format!("class/s{:06}", 100_000 + n));
            fs::create_dir_all(&own)
                .and_then(|()| fs::write(own.join(name), [*six, player].concat()))
                .expect("room");
        }
        fs::write(folder.join("unplayed.toml"), "[player]\ngames = 0").expect("room");
        let run = |line: &str| watched(outflank().args(line.split(' ')).current_dir(folder));
        let ((time, memory), (grading, _)) =
            (run("tournament class --out cup"), run("grade class --rubric unplayed.toml"));
        let games =
            fs::read_to_string(folder.join("cup/games.csv")).expect("its games").lines().count()
                - 1;
        println!(
            "{size} players in {what}: {games} games in {time:.0} s and {memory:.0} MB, {:.1} times as long as grading them",
            time / grading
        );
    }
}
