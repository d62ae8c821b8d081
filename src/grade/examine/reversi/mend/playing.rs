//! Finds the edit that puts one failing check right.

use std::collections::HashSet;

use anyhow::Result;

use super::batch::{Batch, Job, Probe};
use super::slips::{PERL, of_logic};
use crate::grade::assignment::Check;
use crate::grade::examine::mend::{Budget, Tester, search};
use crate::grade::examine::reversi::computer::{is_a_choice, leaves_least};
use crate::grade::examine::reversi::game_log::GameLog;
use crate::grade::examine::reversi::games;
use crate::grade::examine::reversi::inspection::Inspection;
use crate::grade::examine::reversi::script::MAIN;
use crate::grade::findings::Status;
use crate::grade::findings::{Setup, Topic, View};
use crate::grade::source::{Change, Edit, Language, NEW_LINE, Outline, Token};

/// A game with a computer in it takes far longer to try an edit on.
const BETWEEN_HUMANS: Budget = Budget { candidates: 1200, proofs: 3, first_batch: 40 };
const WITH_A_COMPUTER: Budget = Budget { candidates: 200, proofs: 3, first_batch: 8 };

/// The edit, and what all the games show with it. `inspect` plays them against a version of the text.
pub fn mend(
    batch: Batch,
    text: &str,
    before: &Inspection,
    check: Check,
    inspect: &dyn Fn(&str) -> Result<Inspection>,
) -> Result<Option<(Edit, Inspection)>> {
    let examples =
        Vec::from_iter(before.examples.iter().filter(|(topic, _)| topic.check() == check));
    let mut probes = Vec::from_iter(
        examples.iter().map(|(_, fault)| Probe { setup: fault.setup, typed: fault.typed.clone() }),
    );
    probes.truncate(if check == Check::Computer { 3 } else { usize::MAX });
    let Some(first) = probes.first().cloned() else { return Ok(None) };
    let mut edits = edits(batch, text, &first, check)?;
    // No single game shows that a choice is not random, so only the lines that use chance are tried.
    let is_of_strategy = examples[0].0 == Topic::Strategy;
    if is_of_strategy && before.version == Some(1) {
        edits.retain(|edit| is_about_chance(text, edit));
    }
    let long_games = games::fixed()
        .into_iter()
        .step_by(12)
        .map(|typed| Probe { setup: Setup::default(), typed });
    // Shortest game first: every edit is tried on it, and one that loops uses up all its steps.
    probes.sort_by_key(Probe::turns);
    probes.extend(long_games.filter(|_| check != Check::Computer));

    let budget = if first.setup == Setup::default() { BETWEEN_HUMANS } else { WITH_A_COMPUTER };
    let runs =
        batch.run(&Vec::from_iter(probes.iter().map(|probe| Job::Play(text.to_owned(), probe))))?;
    let said = runs
        .iter()
        .zip(&probes)
        .map(|(run, probe)| run.refereed(probe, before.view).announcements)
        .collect();
    let mut tester = GameTester {
        batch,
        text,
        before,
        check,
        is_of_strategy,
        probes,
        said,
        inspect,
        proved: None,
    };
    Ok(search(edits, budget.for_text(text), &mut tester)?.zip(tester.proved))
}

fn is_about_chance(text: &str, edit: &Edit) -> bool {
    let start = text[..edit.start()].rfind('\n').map_or(0, |end| end + 1);
    text[start..].lines().next().is_some_and(|line| line.contains("rand"))
}

/// The edits in the code that the failing game runs. What only it runs, and a passing game does
/// not, costs least.
fn edits(batch: Batch, text: &str, failing: &Probe, check: Check) -> Result<Vec<Edit>> {
    // The same game without the computer, or without the move that goes wrong.
    let passing = Probe {
        setup: Setup::default(),
        typed: match failing.setup == Setup::default() {
            true => failing.typed[..failing.typed.len().saturating_sub(1)].to_vec(),
            false => games::fixed().into_iter().next().unwrap_or_default(),
        },
    };
    let runs = batch.run(&[failing, &passing].map(|probe| Job::Trace(text.to_owned(), probe)))?;
    let lines = |n: usize| {
        let joined = runs[n].reached().filter_map(|(file, line)| {
            batch.joined.joined_line(Some(file).filter(|&file| file != MAIN), line)
        });
        HashSet::<usize>::from_iter(joined)
    };
    let (by_failing, by_passing) = (lines(0), lines(1));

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
        let runs =
            |lines: &HashSet<usize>| code.list.iter().any(|token| lines.contains(&token.line));
        if !runs(&by_failing) && name.is_some() {
            continue;
        }
        let prints = code.list.iter().any(|token| matches!(token.text, "print" | "printf" | "say"));
        let is_off_topic =
            if check == Check::Printing { !prints } else { name == Some("printBoard") };
        let part_cost = if runs(&by_passing) && check == Check::Computer { 4 } else { 0 }
            + if is_off_topic { 4 } else { 0 };
        for edit in of_logic(code, all) {
            let line = all
                .get(all.partition_point(|token| token.end() <= edit.start()))
                .map_or(0, |token| token.line);
            let is_suspect = by_failing.contains(&line) && !by_passing.contains(&line);
            edits.push(Edit { cost: edit.cost + part_cost + u32::from(!is_suspect), ..edit });
        }
    }
    Ok(edits)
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
    /// The shortest failing game comes first.
    probes: Vec<Probe>,
    /// How many announcements the program makes in each of them.
    said: Vec<usize>,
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
    fn screen<'e>(&mut self, edits: &[&'e Edit]) -> Result<Vec<&'e Edit>> {
        // An edit of the printing must put it right, not be seen through.
        let view = if self.check == Check::Printing { View::Plain } else { self.before.view };
        let mut left = edits.to_vec();
        for (probe, &said) in self.probes.iter().zip(&self.said) {
            let runs = self.batch.run(&Vec::from_iter(
                left.iter().map(|edit| Job::Play(edit.apply(self.text), probe)),
            ))?;
            let survivors = left
                .iter()
                .zip(runs)
                .filter(|(edit, run)| self.is_promising(edit, &run.refereed(probe, view), said));
            left = survivors.map(|(&edit, _)| edit).collect();
        }
        Ok(left)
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
