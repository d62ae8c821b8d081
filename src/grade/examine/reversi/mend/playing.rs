//! Finds the edit that puts one failing check right.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use super::batch::{Batch, Job, Probe};
use super::slips::{PERL, of_logic};
use crate::grade::assignment::Check;
use crate::grade::examine::mend::{Budget, Found, Screened, Tester, search};
use crate::grade::examine::reversi::computer::{is_a_choice, leaves_least};
use crate::grade::examine::reversi::game_log::GameLog;
use crate::grade::examine::reversi::games;
use crate::grade::examine::reversi::inspection::Inspection;
use crate::grade::findings::{Setup, Split, Status, Topic, View};
use crate::grade::source::{Change, Edit, Language, NEW_LINE, Outline, Token};

/// What one search may spend, in steps of the student's program. To compile two bytes of it counts as
/// one, and to referee a turn as [`TURN`].
const STEPS: usize = 1_400_000;
const TURN: usize = 100;
/// However slow the program is, a first search tries this many edits.
const FEWEST: usize = 40;
/// A game of no more moves than this is quick to trace.
const SHORT_GAME: usize = 12;

/// What the search found and, with a mend, what all the games then show. `inspect` plays them
/// against a version of the text. There have been this many `misses`, and each halves the budget.
pub fn mend(
    batch: Batch,
    text: &str,
    (before, check): (&Inspection, Check),
    misses: usize,
    inspect: &dyn Fn(&str) -> Result<Inspection>,
) -> Result<(Found, Option<Inspection>)> {
    let examples =
        Vec::from_iter(before.examples.iter().filter(|(topic, _)| topic.check() == check));
    let mut probes = Vec::from_iter(
        examples.iter().map(|(_, fault)| Probe::new(fault.setup, fault.typed.clone())),
    );
    // The shortest game comes first, since every edit is tried on it.
    probes.sort_by_key(Probe::turns);
    probes.truncate(if check == Check::Computer { 3 } else { 4 });
    let failing = probes.len();
    if failing == 0 {
        return Ok(Default::default());
    }
    let reach = traced(batch, text, &probes, before.view)?;
    let mut edits = edits(text, &reach, check);
    // A move that should have been refused calls for a test of just what is wrong with it.
    let wanted: &[&str] = match examples[0].0 {
        Topic::Occupied => &["'.'", "\".\""],
        _ if check == Check::Rules => &[">= 0", "< 0", "<= 7", "> 7"],
        _ => &[],
    };
    for edit in
        edits.iter_mut().filter(|edit| wanted.iter().any(|test| edit.changes[0].1.contains(test)))
    {
        edit.cost /= 4;
    }
    // No single game shows that a choice is not random, so only the lines that use chance are tried.
    let is_of_strategy = examples[0].0 == Topic::Strategy;
    if is_of_strategy && before.version == Some(1) {
        edits.retain(|edit| is_about_chance(text, edit));
    }
    if check == Check::Computer {
        probes.push(Probe::new(Setup { computers: [true; 2], seed: 1 }, Vec::new()));
    } else {
        probes.extend(
            games::fixed().into_iter().step_by(12).map(|typed| Probe::new(Setup::default(), typed)),
        );
    }

    let runs =
        batch.run(&Vec::from_iter(probes.iter().map(|probe| Job::Play(text.to_owned(), probe))))?;
    // A game that loops is likeliest to be mended where it was stopped.
    let stop = runs.first().and_then(|run| run.stopped_at());
    let stop = stop.and_then(|(file, line)| batch.joined_line(file, line));
    let is_there = |edit: &&mut Edit| {
        stop.is_some_and(|line| text[..edit.start()].matches('\n').count() + 1 == line)
    };
    edits.iter_mut().filter(is_there).for_each(|edit| edit.cost /= 4);
    let mut said = Vec::new();
    for (n, (probe, run)) in probes.iter_mut().zip(runs).enumerate() {
        said.push(run.refereed(probe, before.view).announcements);
        probe.usual_steps = run.steps(probe).filter(|_| n < failing);
    }
    let each = text.len() / 2
        + probes[0].usual_steps.unwrap_or(probes[0].most_steps())
        + TURN * probes[0].turns();
    let candidates = (STEPS / each).clamp(FEWEST, PERL.budget.candidates) >> misses;
    let budget = Budget {
        candidates,
        first_batch: PERL.budget.first_batch.min(candidates / 4 + 1),
        ..PERL.budget
    };
    let mut tester = GameTester {
        batch,
        text,
        before,
        check,
        is_of_strategy,
        probes,
        failing,
        said,
        reach,
        inspect,
        proved: None,
    };
    Ok((search(text, edits, budget, &mut tester)?, tester.proved))
}

fn is_about_chance(text: &str, edit: &Edit) -> bool {
    let start = text[..edit.start()].rfind('\n').map_or(0, |end| end + 1);
    text[start..].lines().next().is_some_and(|line| line.contains("rand"))
}

/// Each line that these failing games run, and a few short ones that may pass. Only the last turn of
/// a failing game fails.
fn traced(
    batch: Batch,
    text: &str,
    failing: &[Probe],
    view: View,
) -> Result<BTreeMap<usize, Split>> {
    let short = games::fixed().into_iter().filter(|typed| typed.len() <= SHORT_GAME);
    let probes = [
        failing,
        &Vec::from_iter(short.rev().take(5).map(|typed| Probe::new(Setup::default(), typed))),
    ]
    .concat();
    let runs = batch
        .run(&Vec::from_iter(probes.iter().map(|probe| Job::Trace(text.to_owned(), probe))))?;
    let (mut lines, mut turns) = (BTreeMap::<usize, Split>::new(), 0);
    for (n, (run, probe)) in runs.iter().zip(&probes).enumerate() {
        if n >= failing.len() && run.refereed(probe, view).faults().next().is_some() {
            continue;
        }
        // Two lines are read before the first move.
        let bad_turn = (n < failing.len()).then_some(probe.typed.len() + 2);
        turns += probe.typed.len() + 2 + usize::from(bad_turn.is_none());
        for (file, line, times) in run.reached() {
            let line = batch.joined_line(file, line);
            let split = lines.entry(line.unwrap_or(0)).or_default();
            let (bad, good): (Vec<_>, Vec<_>) =
                times.into_iter().partition(|&time| Some(time) == bad_turn);
            (split.failing.0, split.passing.0) =
                (split.failing.0 + bad.len(), split.passing.0 + good.len());
        }
    }
    lines
        .values_mut()
        .for_each(|split| (split.failing.1, split.passing.1) = (failing.len(), turns));
    Ok(lines)
}

/// The edits in the code that the failing games run. Those in the part that does the check's job
/// cost least.
fn edits(text: &str, reach: &BTreeMap<usize, Split>, check: Check) -> Vec<Edit> {
    let outline = Outline::of(text, Language::Perl);
    let all = &outline.tokens;
    let mut edits = Vec::from_iter(main_program_last(text, all));
    if check == Check::Design {
        // A game may have been made and never started, or not even made.
        let made =
            all.windows(3).filter(|three| (three[1].text, three[2].text) == ("=", "Reversi"));
        for game in made.map(|three| three[0].text).chain(["Reversi->new()"]) {
            let main = format!("{NEW_LINE}{game}->startGame;");
            edits.extend(all.last().map(|last| Edit::insert(last.end(), main, 1).typo()));
        }
    }
    for statement in outline.statements.iter().take(200) {
        let code = PERL.tokens(&outline, statement.tokens.clone());
        let name = statement.names.first().map(|name| all[name.at].text);
        if name.is_some() && !code.list.iter().any(|token| reach.contains_key(&token.line)) {
            continue;
        }
        let has = |words: &[&str]| code.list.iter().any(|token| words.contains(&token.text));
        let prints = has(&["print", "printf", "say"]);
        let is_on_topic = match check {
            Check::Printing => prints || name == Some("printBoard"),
            Check::Passing | Check::Ending => {
                name != Some("printBoard") && (prints || name == Some("startGame"))
            }
            Check::Computer => statement.path == "Computer::",
            Check::Rules => !prints,
            _ => true,
        };
        let elsewhere = |edit: Edit| Edit { cost: 2 * edit.cost, ..edit };
        let found = of_logic(code, all).into_iter();
        edits.extend(found.map(|edit| if is_on_topic { edit } else { elsewhere(edit) }));
    }
    edits
}

/// A game that starts at the top of the file runs before the variables below it are set.
fn main_program_last(text: &str, all: &[Token]) -> Option<Edit> {
    let start =
        (1..all.len()).find(|&at| all[at].text == "startGame" && all[at - 1].text == "->")?;
    let made = (0..start)
        .rfind(|&at| all[at].text == "Reversi")
        .filter(|&at| all[start].line - all[at].line <= 3)?;
    let from = text[..all[made].start].rfind('\n').map_or(0, |end| end + 1);
    let to = all[start..].iter().find(|token| token.text == ";")?.end();
    let end = text.trim_end().len();
    // After a comment, or with nothing in between, the move would achieve nothing.
    let is_safe = all.last()?.end() == end && to < end;
    let statements = text[from..to].lines().map(|line| line.split('#').next().unwrap_or_default());
    let moved = String::from_iter(statements.map(|line| format!("{NEW_LINE}{line}")));
    is_safe.then(|| {
        Edit::many(vec![(from..to, String::new()), (end..end, moved)], 1).doing(Change::MainLast)
    })
}

struct GameTester<'a> {
    batch: Batch<'a>,
    text: &'a str,
    before: &'a Inspection,
    check: Check,
    is_of_strategy: bool,
    /// The failing games come first, the shortest first of all.
    probes: Vec<Probe>,
    failing: usize,
    /// How many announcements the program makes in each of them.
    said: Vec<usize>,
    reach: BTreeMap<usize, Split>,
    inspect: &'a dyn Fn(&str) -> Result<Inspection>,
    proved: Option<Inspection>,
}

impl GameTester<'_> {
    /// Is the check right in this game, and every check that was right before?
    fn is_promising(&self, edit: &Edit, log: &GameLog, said: usize) -> bool {
        let has_failed = |check: Check| {
            self.before
                .checks
                .iter()
                .any(|finding| finding.check == check && finding.status() == Status::Failed)
        };
        let is_tolerated = |topic: Topic| {
            topic.check() != self.check
                && topic != Topic::Setup
                && (has_failed(topic.check()) || self.check == Check::Design)
        };
        let must_think = match self.before.version {
            _ if self.check != Check::Computer => false,
            Some(version) => version == 2,
            // It may be on its way to either version.
            None => self.is_of_strategy && !is_about_chance(self.text, edit),
        };
        let thinks = || {
            log.decisions
                .iter()
                .all(|decision| !is_a_choice(decision) || leaves_least(decision, None))
        };
        // Saying less is no way to mend a false announcement.
        let says_as_much = self.check != Check::Printing || log.announcements >= said;
        says_as_much
            && log.faults().all(|(topic, _)| is_tolerated(topic))
            && (!must_think || thinks())
    }
}

impl Tester for GameTester<'_> {
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Screened<'e>> {
        // An edit of the printing must put it right, not be seen through.
        let view = if self.check == Check::Printing { View::Plain } else { self.before.view };
        let start = Split { failing: (0, self.failing), passing: (0, 0) };
        let mut left = Vec::from_iter(edits.iter().map(|&edit| (edit, start)));
        for (n, (probe, &said)) in self.probes.iter().zip(&self.said).enumerate() {
            // The other games are long, so only an edit that has been right so far plays them.
            let mut players = Vec::from_iter(
                left.iter_mut().filter(|(_, split)| n < self.failing || split.is_clean()),
            );
            let jobs = players.iter().map(|(edit, _)| Job::Play(edit.apply(self.text), probe));
            let runs = self.batch.run(&Vec::from_iter(jobs))?;
            for ((edit, split), run) in players.iter_mut().zip(runs) {
                let is_right = self.is_promising(edit, &run.refereed(probe, view), said);
                if n < self.failing {
                    split.failing.0 += usize::from(is_right);
                } else {
                    split.passing = (usize::from(!is_right), split.passing.1 + 1);
                }
            }
            left.retain(|(_, split)| split.failing.0 > 0);
        }
        Ok(left)
    }

    fn reach(&mut self) -> Result<Vec<(Range<usize>, Split)>> {
        let (mut start, mut lines) = (0, Vec::new());
        for (number, line) in (1..).zip(self.text.split('\n')) {
            // An earlier turn may have left the fault behind it, so no line is cleared. And most turns
            // pass, so a line is suspect only if none of those runs it.
            let split =
                self.reach.get(&number).filter(|split| split.failing.0 > 0 && split.passing.0 == 0);
            lines.extend(split.map(|split| (start..start + line.len() + 1, *split)));
            start += line.len() + 1;
        }
        Ok(lines)
    }

    fn prove(&mut self, edit: &Edit) -> Result<bool> {
        let after = (self.inspect)(&edit.apply(self.text))?;
        let is_better = self.before.checks.iter().zip(&after.checks).all(|(old, new)| {
            new.usual_cost() <= old.usual_cost()
                && (new.check != self.check || new.status() != Status::Failed)
        });
        let is_proved = is_better && after.obstacle.is_none();
        self.proved = is_proved.then_some(after);
        Ok(is_proved)
    }
}
