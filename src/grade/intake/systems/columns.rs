//! What the columns of a roster hold. Each system starts from what the headings say.

use serde::{Deserialize, Serialize};

use crate::grade::sheet::Sheet;

const WHOLE_NAMES: [&str; 4] = ["name", "student", "full name", "student name"];
const GIVEN_NAMES: [&str; 7] =
    ["first name", "firstname", "given name", "vorname", "prénom", "nombre", "voornaam"];
const FAMILY_NAMES: [&str; 8] = [
    "last name",
    "lastname",
    "surname",
    "family name",
    "nachname",
    "nom",
    "apellidos",
    "achternaam",
];
/// The first that a row has goes into the student's key.
const IDS: [&str; 21] = [
    "id",
    "identifier",
    "username",
    "sis user id",
    "sis login id",
    "student id",
    "id number",
    "email address",
    "email",
    "login",
    "sid",
    "student number",
    "user id",
    "netid",
    "e-mail",
    "matrikelnummer",
    "benutzername",
    "gebruikersnaam",
    "orgdefinedid",
    "roster identifier",
    "github username",
];
const GROUPS: [&str; 7] = ["group", "team", "pair", "group name", "team name", "gruppe", "groupe"];
const TIMES: [&str; 5] =
    ["submitted", "submitted at", "handed in", "submission time", "submission timestamp"];

pub fn known_headings() -> Vec<&'static str> {
    [&WHOLE_NAMES[..], &GIVEN_NAMES, &FAMILY_NAMES, &IDS].concat()
}

/// Each number is a column's place, from 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Columns {
    /// The whole name, or its parts in order.
    pub name: Vec<usize>,
    pub ids: Vec<usize>,
    /// The id that the system's downloads use.
    pub account: Option<usize>,
    /// The name of the student's entry in the download.
    pub submission: Option<usize>,
    pub group: Option<usize>,
    /// When the work was handed in.
    pub time: Option<usize>,
    /// What the system says of lateness.
    pub status: Option<usize>,
    /// Those that go back unchanged in an import. It is empty unless a gradebook takes one.
    pub carried: Vec<usize>,
    pub marks: Vec<MarkColumn>,
}

/// A column of an export that holds one assignment's marks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarkColumn {
    pub at: usize,
    /// `None` if the export is of one assignment alone.
    pub title: Option<String>,
    pub maximum: Option<f64>,
}

impl Columns {
    pub fn by_headings(sheet: &Sheet) -> Columns {
        let [whole, given, family] =
            [&WHOLE_NAMES[..], &GIVEN_NAMES, &FAMILY_NAMES].map(|names| sheet.first_column(names));
        let name = match (whole, given, family) {
            // Beside a column of given names, `Name` is the family's.
            (Some(family), Some(given), None) if sheet.headings[family] == "name" => {
                vec![given, family]
            }
            (Some(whole), ..) => vec![whole],
            _ => given.into_iter().chain(family).collect(),
        };
        let mut ids = Vec::from_iter(IDS.iter().filter_map(|heading| sheet.column(heading)));
        let holds_addresses = |&at: &usize| sheet.cells(at).all(|cell| cell.contains('@'));
        let addresses = (0..sheet.headings.len()).find(holds_addresses);
        ids.extend(addresses.filter(|at| !ids.contains(at) && !name.contains(at)));
        Columns {
            name,
            ids,
            submission: sheet.column("submission"),
            group: sheet.first_column(&GROUPS),
            time: sheet.first_column(&TIMES),
            ..Columns::default()
        }
    }

    /// Those that say who a student is, in the roster's order.
    pub fn identifying(&self, sheet: &Sheet) -> Vec<usize> {
        let others = self.account.into_iter().chain(sheet.column("section"));
        let mut all = Vec::from_iter(self.name.iter().chain(&self.ids).copied().chain(others));
        all.sort();
        all.dedup();
        all
    }
}

/// The columns whose headings `read` takes for an assignment's, giving its title and maximum.
pub fn mark_columns(
    sheet: &Sheet,
    read: impl Fn(usize, &str) -> Option<(String, Option<f64>)>,
) -> Vec<MarkColumn> {
    let column = |at: usize| {
        let (title, maximum) = read(at, sheet.header.cell(at))?;
        Some(MarkColumn { at, title: Some(title), maximum })
    };
    (0..sheet.headings.len()).filter_map(column).collect()
}
