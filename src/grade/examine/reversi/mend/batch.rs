//! Runs many edited copies of a program in one process, on scripted input.

use std::cell::Cell;
use std::fmt::Write;

use anyhow::Result;

use super::slips::count_steps;
use crate::grade::examine::reversi::game_log::GameLog;
use crate::grade::examine::reversi::referee::Referee;
use crate::grade::examine::reversi::script::{MAIN, Manner, Perl, READING, Script, write_files};
use crate::grade::findings::{Setup, View};
use crate::grade::sandbox::{Confinement, End, Heard, Program, Stop};
use crate::grade::source::Joined;
use crate::reversi;

/// What they print must fit in what is read of one process.
const RUNS_IN_A_PROCESS: usize = 250;

/// A program that sleeps or waits stalls whole processes. After this many, no more edits are tried.
const MOST_STALLS: usize = 2;

/// A game whose input is known beforehand.
#[derive(Clone, Default)]
pub struct Probe {
    pub setup: Setup,
    pub typed: Vec<reversi::Cell>,
    /// How many steps the student's own text takes in it, if that is known.
    pub usual_steps: Option<usize>,
}

impl Probe {
    pub fn new(setup: Setup, typed: Vec<reversi::Cell>) -> Probe {
        Probe { setup, typed, usual_steps: None }
    }

    /// Many times what a slow program needs, so that only one that loops is stopped.
    pub fn most_steps(&self) -> usize {
        let each_turn = if self.setup == Setup::default() { 12_000 } else { 100_000 };
        match self.usual_steps.filter(|_| self.setup.computers != [true; 2]) {
            Some(usual) => 4 * usual + each_turn,
            None => each_turn * (2 + self.turns()),
        }
    }

    /// How long the game is. Two computers play to the end with nothing typed.
    pub fn turns(&self) -> usize {
        if self.setup.computers == [true; 2] { 60 } else { self.typed.len() + 1 }
    }
}

/// One version of the program, as the joined text, and what to do with it.
pub enum Job<'a> {
    Compile(String),
    Play(String, &'a Probe),
    Trace(String, &'a Probe),
}

pub struct Run {
    /// What it ran, as `batch.pl` notes it.
    notes: String,
    pub printed: String,
    pub end: End,
    manner: Manner,
}

#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub perl: &'a Perl,
    pub confinement: &'a Confinement,
    pub joined: &'a Joined,
    pub manner: &'a Manner,
    /// How many processes have had to be stopped as a whole.
    pub stalls: &'a Cell<usize>,
}

impl<'a> Batch<'a> {
    /// One version of the program, to play against turn by turn.
    pub fn script(&self, text: &str) -> Result<Script<'a>> {
        Script::new(self.perl, self.confinement, &self.joined.split(text), self.manner)
    }

    /// A run for each job. One that ends the whole process counts as stopped.
    pub fn run(&self, jobs: &[Job]) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        let stopped = || Run {
            notes: String::new(),
            printed: String::new(),
            end: End::Stopped(Stop::Time),
            manner: self.manner.clone(),
        };
        while runs.len() < jobs.len() && self.stalls.get() < MOST_STALLS {
            let batch = &jobs[runs.len()..jobs.len().min(runs.len() + RUNS_IN_A_PROCESS)];
            let done = self.in_one_process(batch)?;
            let has_stalled = done.len() < batch.len();
            self.stalls.set(self.stalls.get() + usize::from(has_stalled));
            runs.extend(done.into_iter().chain(has_stalled.then(stopped)));
        }
        runs.resize_with(jobs.len(), stopped);
        Ok(runs)
    }

    fn in_one_process(&self, jobs: &[Job]) -> Result<Vec<Run>> {
        // A program that loops must run out of steps long before it runs out of time.
        let confinement = self.confinement.with_more_time(8.0);
        let sandbox = confinement.sandbox()?;
        write_files(&sandbox, &self.joined.split(&self.joined.text))?;
        sandbox.write("grader/batch.pl", include_str!("batch.pl"))?;
        let mut program = Program {
            forks: true,
            ..self.perl.program.with(["-I.", "-Igrader", "grader/batch.pl"])
        };
        program.environment = vec![
            ("PERL_HASH_SEED", "0".to_owned()),
            ("PERL_PERTURB_KEYS", "0".to_owned()),
            ("OUTFLANK_SEPARATOR", self.manner.typing.separator().to_owned()),
        ];
        let plan = String::from_iter(jobs.iter().map(|job| self.instructions(job)));
        let (lines, _) = sandbox.run_on(&program, &plan, "", |_| None)?;
        let run = |line: String| {
            let line = line.replace('\x1f', "\n");
            let (end, rest) = line.split_once(' ')?;
            let (notes, printed) = rest.split_once("\0printed ")?;
            let end = match end {
                "stop" => End::Stopped(Stop::Time),
                _ => End::Exited { success: end == "exit", errors: String::new() },
            };
            Some(Run {
                notes: notes.to_owned(),
                printed: printed.to_owned(),
                end,
                manner: self.manner.clone(),
            })
        };
        Ok(lines.into_iter().map_while(run).take(jobs.len()).collect())
    }

    /// The line of the joined text, for a file and a line as Perl names them.
    pub fn joined_line(&self, file: &str, line: usize) -> Option<usize> {
        let file = file.trim_start_matches("./");
        self.joined.joined_line(Some(file).filter(|&file| file != MAIN), line)
    }

    fn instructions(&self, job: &Job) -> String {
        // A program that returns at once has been compiled, and no more.
        let (verb, prefix, text, probe) = match job {
            Job::Compile(text) => ('R', "return 1;", text, &Probe::default()),
            Job::Play(text, probe) => ('R', "", text, *probe),
            Job::Trace(text, probe) => ('T', "", text, *probe),
        };
        let mut plan = String::new();
        for (n, file) in self.joined.split(&count_steps(text)).iter().enumerate() {
            let (name, prefix) = if n == 0 { (MAIN, prefix) } else { (file.name.as_str(), "") };
            let _ =
                write!(plan, "F {} {name}\n{prefix}{}", prefix.len() + file.text.len(), file.text);
        }
        let moves = probe.typed.iter().map(|cell| format!("{} {}\n", cell.row, cell.column));
        let input = format!("{}\n{}", probe.setup.answers().join("\n"), String::from_iter(moves));
        let steps = probe.most_steps();
        let _ = write!(plan, "{verb} {} {} {steps}\n{input}", input.len(), probe.setup.seed);
        plan
    }
}

impl Run {
    /// What the referee makes of a run of this probe.
    pub fn refereed(&self, probe: &Probe, view: View) -> GameLog {
        let texts = Vec::from_iter(
            self.printed.split(&*String::from_utf8_lossy(READING)).map(str::to_owned),
        );
        // The program was still there at each request for input.
        let heard = |n: usize, text: String| Heard {
            text,
            end: (n + 1 >= texts.len()).then(|| self.end.clone()),
        };
        let mut referee = Referee::new(probe.setup, view, self.manner.symbols.clone());
        referee.hear(None, &heard(2, texts[..texts.len().min(3)].join("\n")));
        for ((n, text), &cell) in texts.iter().enumerate().skip(3).zip(&probe.typed) {
            if referee.awaits_move().is_some() {
                referee.hear(Some(cell), &heard(n, text.clone()));
            }
        }
        referee.log
    }

    /// How many steps it took in this probe, unless it ran out of them.
    pub fn steps(&self, probe: &Probe) -> Option<usize> {
        let left = self.notes.strip_prefix("\0left ")?.lines().next()?.parse().ok()?;
        probe.most_steps().checked_sub(left)
    }

    /// The file and the line at which it ran out of steps, if it did.
    pub fn stopped_at(&self) -> Option<(&str, usize)> {
        let (line, file) =
            self.notes.strip_prefix("\0stopped ")?.lines().next()?.split_once(' ')?;
        Some((file, line.parse().ok()?))
    }

    /// Each file and line that a traced run reached, and how many lines it had read at those times.
    pub fn reached(&self) -> impl Iterator<Item = (&str, usize, Vec<usize>)> {
        self.notes.split("\0at ").skip(1).filter_map(|rest| {
            let (times, place) = rest.lines().next()?.split_once(',')?;
            let (line, file) = place.split_once(' ')?;
            let times = times.split(' ').filter_map(|count| count.parse().ok()).collect();
            Some((file, line.parse().ok()?, times))
        })
    }

    /// What Perl said, if the program died.
    pub fn last_words(&self) -> Option<&str> {
        self.printed.split_once("\0died ").map(|(_, words)| words)
    }
}
