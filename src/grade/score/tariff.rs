//! What each thing costs in one task, under one rubric.

use super::rounded;
use crate::grade::assignment::{Check, Task};
use crate::grade::findings::{Breach, Findings, Form, Price, Seen};
use crate::grade::rubric::Rubric;

/// The part of a check that release 0.2.0 took for a [`Form::Guess`].
const LEAST_FOR_A_GUESS: f64 = 0.2;

pub struct Tariff<'a> {
    pub task: Task,
    pub rubric: &'a Rubric,
    /// What release 0.2.0 found must keep its marks. It rounded each check to a hundredth, and let
    /// an attempt lose all.
    pub is_of_old_findings: bool,
}

impl<'a> Tariff<'a> {
    pub fn new(task: Task, rubric: &'a Rubric) -> Tariff<'a> {
        Tariff { task, rubric, is_of_old_findings: false }
    }

    pub fn of(task: Task, findings: &Findings, rubric: &'a Rubric) -> Tariff<'a> {
        let is_old = findings.checks.iter().any(|one| matches!(one.seen, Seen::Worded(_)));
        Tariff { task, rubric, is_of_old_findings: is_old }
    }

    pub fn weight(&self, check: Check) -> f64 {
        self.rubric.weight(self.task, check)
    }

    pub fn out_of(&self) -> f64 {
        self.task.checks().iter().map(|&check| self.weight(check)).sum()
    }

    /// How many steps there are in a mark. Prices are whole, unless the assignment is out of so few
    /// marks that whole ones would be too coarse.
    fn steps(&self) -> f64 {
        let tasks = self.task.assignment().tasks().iter();
        let total: f64 = tasks.map(|&task| Tariff::new(task, self.rubric).out_of()).sum();
        match total {
            _ if self.is_of_old_findings => 100.0,
            49.5.. => 1.0,
            9.5.. => 10.0,
            _ => 100.0,
        }
    }

    /// To the nearest step. A half goes the same way, whatever a float's error has made of it.
    pub fn nearest(&self, marks: f64) -> f64 {
        (marks * self.steps() + 1e-9).round() / self.steps()
    }

    /// What costs something costs at least one step.
    fn whole(&self, marks: f64) -> f64 {
        if marks > 0.0 { self.nearest(marks).max(1.0 / self.steps()) } else { 0.0 }
    }

    /// The rubric's own price, or else the usual one in proportion to the check's weight.
    pub fn price(&self, check: Check, price: Price) -> f64 {
        let usual = f64::from(price.usual) * self.weight(check) / check.usual_weight();
        self.rubric.price(check, price.name).unwrap_or_else(|| self.whole(usual))
    }

    pub fn of_breach(&self, check: Check, breach: &Breach) -> f64 {
        let by_part = breach.part() * self.weight(check);
        match breach.price(check) {
            Some(price) => self.price(check, price).max(self.whole(by_part)),
            None => by_part,
        }
    }

    /// What these cost together.
    pub fn of_breaches(&self, check: Check, breaches: &[Breach]) -> f64 {
        let sum: f64 = breaches.iter().map(|breach| self.of_breach(check, breach)).sum();
        sum.min(self.weight(check) - self.kept(check, breaches))
    }

    /// What a real attempt keeps, however much is wrong with it.
    pub fn kept(&self, check: Check, breaches: &[Breach]) -> f64 {
        let is_attempt = check != Check::Compile && !breaches.iter().any(Breach::takes_all);
        let step = 1.0 / self.steps();
        if is_attempt && !self.is_of_old_findings && step < self.weight(check) { step } else { 0.0 }
    }

    pub fn of_form(&self, check: Check, kind: Form) -> f64 {
        let price = self.percent(self.rubric.form_cost);
        if kind == Form::Guess {
            price.max(self.whole(self.weight(check) * LEAST_FOR_A_GUESS))
        } else {
            price
        }
    }

    pub fn one_token_cap(&self) -> f64 {
        self.percent(self.rubric.one_token_cap())
    }

    /// A percentage of the file's marks. A teacher who writes a fraction means it.
    fn percent(&self, percent: f64) -> f64 {
        let marks = self.out_of() * percent / 100.0;
        if percent.fract() == 0.0 { self.whole(marks) } else { rounded(marks) }
    }
}
