//! The list of who is in the course, from a gradebook's export or any table of names.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::systems::{Columns, System, Timing, known_headings};
use crate::grade::moment::Moment;
use crate::grade::sheet::{Row, Sheet};
use crate::grade::spelling::whole_number;

#[derive(Clone, Serialize, Deserialize)]
pub struct Roster {
    pub system: Option<System>,
    /// It has one row for each student, and no other. A person is the number of their row.
    pub sheet: Sheet,
    pub columns: Columns,
}

impl Roster {
    pub fn parse(bytes: &[u8]) -> Result<Roster> {
        let mut sheet = Sheet::parse(bytes, &known_headings())?;
        let (system, columns) = System::of_roster(&sheet);
        ensure!(
            !columns.name.is_empty() || !columns.ids.is_empty(),
            "no row has a heading such as `Name`, `ID`, `Username` or `Email`"
        );
        let (identifying, mut seen) = (columns.identifying(&sheet), HashSet::new());
        let mut rows = std::mem::take(&mut sheet.rows);
        rows.retain(|row| {
            let cells = |columns: &[usize]| {
                Vec::from_iter(columns.iter().map(|&at| row.cell(at).to_owned()))
            };
            let (name, ids) = (cells(&columns.name), cells(&columns.ids));
            let account = row.cell(columns.account).to_owned();
            // Someone in two sections may be listed twice. Without an id, they are namesakes.
            let has_id = !ids.concat().is_empty() || !account.is_empty();
            let is_repeated = has_id && !seen.insert((name, ids, account));
            !cells(&identifying).concat().is_empty()
                && !is_repeated
                && system.is_none_or(|system| system.is_student(&sheet, row))
        });
        sheet.rows = rows;
        Ok(Roster { system, sheet, columns })
    }

    pub fn people(&self) -> std::ops::Range<usize> {
        0..self.sheet.rows.len()
    }

    pub fn row(&self, person: usize) -> &Row {
        &self.sheet.rows[person]
    }

    /// Empty if the roster has no names.
    pub fn name(&self, person: usize) -> String {
        let parts = self.columns.name.iter().map(|&at| self.row(person).cell(at));
        Vec::from_iter(parts).join(" ").trim().to_owned()
    }

    /// Empty if the roster has no sections.
    pub fn section(&self, person: usize) -> &str {
        self.row(person).cell(self.sheet.first_column(&["section", "sections", "section name"]))
    }

    /// The id that the system's downloads use.
    pub fn account(&self, person: usize) -> Option<&str> {
        let account =
            self.system?.account(whole_number(self.row(person).cell(self.columns.account)));
        Some(account).filter(|account| !account.is_empty())
    }

    /// Each id that they have, by its heading.
    pub fn ids(&self, person: usize) -> BTreeMap<&str, &str> {
        let row = self.row(person);
        let id = |&at: &usize| (self.sheet.headings[at].as_str(), whole_number(row.cell(at)));
        self.columns.ids.iter().map(id).filter(|(_, id)| !id.is_empty()).collect()
    }

    pub fn first_id(&self, person: usize) -> &str {
        let mut ids = self.columns.ids.iter().map(|&at| whole_number(self.row(person).cell(at)));
        ids.find(|id| !id.is_empty()).unwrap_or_default()
    }

    /// Their name and their line, for a message.
    pub fn described(&self, person: usize) -> String {
        let name = Some(self.name(person)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| self.first_id(person).to_owned());
        format!("{name} (line {})", self.row(person).line)
    }

    pub fn timing(&self, person: usize) -> Timing {
        let row = self.row(person);
        let said = self.system.filter(|_| self.columns.status.is_some());
        let said = said.map(|system| system.timing(row.cell(self.columns.status)));
        let time = Some(row.cell(self.columns.time)).filter(|cell| !matches!(*cell, "" | "-"));
        Timing { time: time.map(Moment::read), ..said.unwrap_or_default() }
    }
}
