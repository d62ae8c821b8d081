//! Speed, each figure beside its peer's in the same run: `cargo bench -- PART [FILE]`.
//! `docs/maintainer/performance.md` lists the parts.

mod grading;
mod kit;
mod mends;
mod playouts;
mod search;
#[path = "../support/slips.rs"]
mod slips;
mod tournament;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => {
            grading::one_file();
            playouts::random_games();
            search::perft();
        }
        ["grade"] => grading::one_file(),
        ["class", size] => grading::class(size.parse().expect("a number of students")),
        ["mends", "ml", count] => mends::ml(count.parse().expect("a number of files")),
        ["mends", "perl", count] => mends::perl(count.parse().expect("a number of files")),
        ["mends", "people"] => mends::as_people_write_them(),
        ["tournament", size] => tournament::class(size.parse().expect("a number of students")),
        ["kit"] => kit::slips_caught(),
        ["replay", file] => replay(Path::new(file)),
        ["games"] => playouts::random_games(),
        ["perft"] => search::perft(),
        ["solve", file] => search::solve(Path::new(file)),
        _ => eprintln!(
            "expected grade, class N, mends ml N, mends perl N, mends people, kit, tournament N, replay FILE.wtb, games, perft, or solve FILE.obf"
        ),
    }
}

fn outflank() -> Command {
    Command::new(env!("CARGO_BIN_EXE_outflank"))
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The median seconds of each of two jobs, run turn about so that both meet the same noise.
fn race(runs: usize, mut ours: impl FnMut(), mut peer: impl FnMut()) -> (f64, f64) {
    let (mut a, mut b): (Vec<f64>, Vec<f64>) =
        (0..runs).map(|_| (seconds(&mut ours), seconds(&mut peer))).unzip();
    a.sort_by(f64::total_cmp);
    b.sort_by(f64::total_cmp);
    (a[runs / 2], b[runs / 2])
}

fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().expect("the program starts").success());
}

/// The command's seconds and its own peak memory in MB, without that of the programs it starts.
fn watched(command: &mut Command) -> (f64, f64) {
    let mut peak = 0.0;
    let time = seconds(|| {
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("the program starts");
        while child.try_wait().expect("it can be waited for").is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kilobytes = status
                .split("VmHWM:")
                .nth(1)
                .and_then(|rest| rest.split_whitespace().next()?.parse().ok());
            peak = kilobytes.map_or(peak, |kilobytes: f64| kilobytes / 1024.0);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(child.wait().expect("it has ended").code().is_some_and(|code| code < 2));
    });
    (time, peak)
}

/// A WTHOR file's games, repeated to make 10,000 and 100,000.
fn replay(file: &Path) {
    let (bytes, scratch) = (
        std::fs::read(file).expect("a WTHOR file"),
        tempfile::tempdir().expect("a scratch folder"),
    );
    for count in [10_000_u32, 100_000] {
        let games = bytes[16..].iter().cycle().take(68 * count as usize);
        let path = scratch.path().join("games.wtb");
        std::fs::write(
            &path,
            [&bytes[..4], &count.to_le_bytes(), &bytes[8..16], &Vec::from_iter(games.copied())]
                .concat(),
        )
        .expect("room");
        let (time, memory) = watched(outflank().arg("replay").arg(path));
        println!("replay {count} games: {:.0} a second, {memory:.0} MB", f64::from(count) / time);
    }
}
