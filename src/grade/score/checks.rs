//! Makes each check's bill: its weight, less the price of each thing that is wrong.

use std::collections::BTreeMap;

use super::marks::{Entry, Item, Scored};
use super::tariff::Tariff;
use crate::grade::assignment::{Check, Task};
use crate::grade::findings::{Breach, Finding, Findings, Form, FormSlip, Seen, Status};
use crate::grade::rubric::{Rubric, rounded};

/// Less than this is only what is left of a float's error.
const NEXT_TO_NOTHING: f64 = 1e-9;

/// One task, the name of its file, and what was found.
pub struct Examined {
    pub task: Task,
    pub file: String,
    pub findings: Findings,
}

/// Takes up the findings that count only if the rubric asks for them.
pub fn apply_switches(tasks: &mut [Examined], rubric: &Rubric) {
    if !rubric.require_strict {
        return;
    }
    for Examined { findings, .. } in tasks {
        let Some(stricter) = findings.if_strict_is_required.take() else { continue };
        if let Some(finding) = findings.check_mut(stricter.check) {
            *finding = stricter;
            // Release 0.2.0 halved the mark, and with it what a misprint had taken.
            let effects = findings.traced_slips.iter_mut().flat_map(|slip| &mut slip.effects);
            for breach in effects.flat_map(|effect| &mut effect.with) {
                if let Breach::Part(part) = breach {
                    *part /= 2.0;
                }
            }
        }
        findings.cause = findings.first_fault();
    }
}

/// The scored checks of each task.
pub fn billed(tasks: &[Examined], rubric: &Rubric) -> Vec<Vec<Scored>> {
    let tariffs =
        Vec::from_iter(tasks.iter().map(|one| Tariff::of(one.task, &one.findings, rubric)));
    let mut all = Vec::new();
    for (examined, tariff) in tasks.iter().zip(&tariffs) {
        let checks = examined.findings.checks.iter();
        all.push(Vec::from_iter(checks.map(|finding| with_its_breaches(finding, tariff))));
    }
    charge_each_slip_once(tasks, &tariffs, &mut all);
    for ((examined, tariff), checks) in tasks.iter().zip(&tariffs).zip(&mut all) {
        checks.iter_mut().for_each(|scored| scale_partial_credit(scored, rubric.partial_credit));
        charge_form(&examined.findings.form_slips, tariff, checks);
        if tariff.is_of_old_findings {
            checks.iter_mut().for_each(|scored| scored.score = rounded(scored.score));
        }
    }
    all
}

fn with_its_breaches(finding: &Finding, tariff: &Tariff) -> Scored {
    let (check, breaches) = (finding.check, finding.breaches());
    let mut scored = Scored {
        task: tariff.task.assignment(),
        score: tariff.weight(check),
        max_score: tariff.weight(check),
        hidden: tariff.rubric.hides(check),
        status: finding.status(),
        share: 0.0,
        finding: finding.clone(),
        bill: Vec::new(),
        unnamed: Vec::new(),
    };
    for breach in &breaches {
        let price = tariff.of_breach(check, breach);
        scored.add(-price, Entry::Breach(breach.clone()), finding.line_of_fault());
    }
    let too_much = scored.lost() - tariff.of_breaches(check, &breaches);
    if too_much > NEXT_TO_NOTHING {
        scored.add(too_much, Entry::Keeps(scored.score + too_much), None);
    }
    scored
}

/// A slip that several checks feel is charged to the one that it costs most, and the others get back
/// what it took from them. If one token mends it, there is a limit to what it costs even there.
fn charge_each_slip_once(tasks: &[Examined], tariffs: &[Tariff], all: &mut [Vec<Scored>]) {
    // For each slip: whether one token mends it, and what it takes from each task's checks.
    type Losses = Vec<(usize, Check, f64)>;
    let mut slips: BTreeMap<&str, (bool, Losses)> = BTreeMap::new();
    for (n, (examined, tariff)) in tasks.iter().zip(tariffs).enumerate() {
        for slip in &examined.findings.traced_slips {
            let (_, losses) = slips.entry(&slip.id).or_insert((slip.is_one_token, Vec::new()));
            for effect in &slip.effects {
                let cost = |breaches| tariff.of_breaches(effect.check, breaches);
                losses.push((n, effect.check, cost(&effect.with) - cost(&effect.without)));
            }
        }
    }
    for (is_one_token, mut losses) in slips.into_values() {
        losses.sort_by(|a, b| b.2.total_cmp(&a.2));
        let Some((&(n, charged, cost), others)) = losses.split_first() else { continue };
        let cap = tariffs[n].one_token_cap();
        if is_one_token {
            give_back(&mut all[n], charged, cost - cap, Entry::OneToken(cap));
        }
        for &(n, check, loss) in others {
            give_back(&mut all[n], check, loss, Entry::ChargedUnder(charged));
        }
    }
}

fn give_back(checks: &mut [Scored], check: Check, points: f64, entry: Entry) {
    let Some(scored) = checks.iter_mut().find(|scored| scored.finding.check == check) else {
        return;
    };
    let points = points.min(scored.lost());
    match entry {
        _ if points < NEXT_TO_NOTHING => {}
        Entry::ChargedUnder(charged) if scored.lost() - points < NEXT_TO_NOTHING => {
            (scored.score, scored.status, scored.bill) =
                (scored.max_score, Status::Excused, vec![]);
            (scored.finding.seen, scored.finding.pointers) = (Seen::SlipIsUnder(charged), vec![]);
        }
        _ => scored.add(points, entry, None),
    }
}

fn scale_partial_credit(scored: &mut Scored, part: f64) {
    let is_right = matches!(scored.status, Status::Passed | Status::Excused);
    scored.share =
        if is_right { 1.0 } else { scored.score / scored.max_score.max(f64::MIN_POSITIVE) };
    if !is_right && scored.score > 0.0 && part < 1.0 {
        scored.add(-scored.score * (1.0 - part), Entry::PartialCredit(part), None);
    }
}

/// Each typo is charged. Any other kind of slip is a habit, and only one check pays for it.
fn charge_form(slips: &[FormSlip], tariff: &Tariff, checks: &mut [Scored]) {
    let place = |check: Check| checks.iter().position(|scored| scored.finding.check == check);
    let mut slips =
        Vec::from_iter(slips.iter().filter_map(|slip| Some((place(slip.check)?, slip))));
    // The first check pays, unless its faults have left it too little.
    slips.sort_by_cached_key(|&(n, FormSlip { check, slip, .. })| {
        let is_short = to_lose(&checks[n], tariff) < tariff.of_form(*check, slip.kind());
        (is_short && !tariff.is_of_old_findings, n)
    });
    let mut habits: BTreeMap<Form, Check> = BTreeMap::new();
    for (n, FormSlip { check, slip, line, holder }) in slips {
        let (kind, charged_under) = (slip.kind(), habits.get(&slip.kind()).copied());
        let price = if charged_under.is_some() { 0.0 } else { tariff.of_form(*check, kind) };
        if !matches!(kind, Form::Typo | Form::Guess) {
            habits.entry(kind).or_insert(*check);
        }
        let entry = Entry::Form { slip: slip.clone(), charged_under };
        let unpaid = take(&mut checks[n], price, entry, *line, tariff);
        let holder = checks.iter_mut().find(|scored| Some(scored.finding.check) == *holder);
        if let Some(holder) = holder.filter(|_| unpaid > NEXT_TO_NOTHING) {
            take(holder, unpaid, Entry::RestOfError, *line, tariff);
        }
    }
}

fn to_lose(scored: &Scored, tariff: &Tariff) -> f64 {
    (scored.score - tariff.kept(scored.finding.check, &scored.finding.breaches())).max(0.0)
}

/// Takes as much of a price as the check has to lose, and gives what is left of it.
fn take(
    scored: &mut Scored,
    price: f64,
    entry: Entry,
    line: Option<usize>,
    tariff: &Tariff,
) -> f64 {
    let paid = price.min(to_lose(scored, tariff));
    if paid > 0.0 || scored.score == 0.0 {
        scored.status = Status::Failed;
    } else if scored.status == Status::Passed {
        scored.status = Status::Excused;
    }
    scored.add(-paid, entry, line);
    price - paid
}

impl Scored {
    /// Puts a line on the bill.
    pub(super) fn add(&mut self, points: f64, entry: Entry, line: Option<usize>) {
        self.score += points;
        self.bill.push(Item { points, entry, line });
    }

    fn lost(&self) -> f64 {
        self.max_score - self.score
    }
}
