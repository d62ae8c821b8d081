//! Grading, beside what the interpreter needs merely to load the file.

use std::fs;
use std::process::Command;

use crate::{outflank, race, succeed, watched};

const ML: &str = include_str!("../../docs/solutions/hw1.sml");

pub fn one_file() {
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let load = scratch.path().join("load.sml");
    fs::write(&load, format!("{ML}\nval () = OS.Process.terminate OS.Process.success;"))
        .expect("room");
    let grade = |file| move || succeed(outflank().args(["grade", file]));
    let (ours, poly) = race(41, grade("docs/solutions/hw1.sml"), || {
        succeed(Command::new("poly").arg("--script").arg(&load))
    });
    println!(
        "grade hw1.sml: {:.0} ms, {:.1} times Poly/ML's {:.0} ms to load it",
        ours * 1e3,
        ours / poly,
        poly * 1e3
    );
    let (ours, _) = race(5, grade("docs/solutions/reversi.pl"), || ());
    println!("grade reversi.pl: {ours:.1} s");
}

/// Distinct files. In the mixed class a tenth are faulty, and a tenth of those loop.
pub fn class(size: usize) {
    let faults = [
        ("0 => 0", "0 => if legalpos next then 0 else run"),
        (", (~1, 1)]", "]"),
        ("x <= 8", "x <= 9"),
        ("(rev across)", "across"),
        ("(~player, (pos", "(player, (pos"),
        ("(pos, s) = 0", "(pos, s) <= 0"),
        ("then c else", "then ~c else"),
        ("fun show", "fun display"),
        ("walk (pos, 0)\n    end;", "walk (pos, 0);"),
        ("0 => 0", "0 => if legalpos next then 0 else walk ((x, y), run)"),
    ];
    for (kind, size) in [("right", size.min(300)), ("mixed", size)] {
        let scratch = tempfile::tempdir().expect("a scratch folder");
        fs::create_dir(scratch.path().join("class")).expect("room");
        for n in 0..size {
            let (old, new) = if kind == "mixed" && n % 10 == 0 {
                faults[n / 10 % 10]
            } else {
                ("Othello", "Othello")
            };
            fs::write(
                scratch.path().join(format!("class/bird_{n}_{n}_hw1.sml")),
                format!("(* {n} *)") + &ML.replace(old, new),
            )
            .expect("room");
        }
        let (time, memory) = watched(
            outflank().current_dir(scratch.path()).args(["grade", "class", "--out", "marks"]),
        );
        println!(
            "a {kind} class of {size}: {time:.0} s, {:.0} a minute, {memory:.0} MB",
            size as f64 * 60.0 / time
        );
    }
}
