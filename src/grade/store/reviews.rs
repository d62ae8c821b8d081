//! Gives each row of the marker's sheet to its student. A row that cannot be placed withholds the
//! marks that it might belong to.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::attendance::Meaning;
use super::by_hand::{Saved, spelt};
use super::cells::Layout;
use super::ledger::Known;
use crate::grade::intake::Identity;
use crate::grade::notice::Notice;
use crate::grade::rubric::Rubric;
use crate::grade::score::{Review, Trouble};
use crate::grade::sheet::inert;

/// One row, read.
pub struct Typed {
    pub place: String,
    pub key: String,
    name: String,
    pub review: Review,
}

pub fn rows(files: &[Saved], rubric: &Rubric, notices: &mut Vec<Notice>) -> Vec<Typed> {
    let mut typed = Vec::new();
    for Saved { name: file, sheet, .. } in files {
        let layout = Layout::new(sheet, rubric);
        let unused = layout.unused_columns().into_iter();
        notices.extend(unused.map(|(heading, meant)| Notice::UnusedColumn {
            file: file.to_string(),
            heading,
            meant,
        }));
        let [key, name] = ["key", "student"].map(|heading| sheet.column(heading));
        let first = typed.len();
        for row in &sheet.rows {
            let place = format!("{file} line {}", row.line);
            let review = layout.review(row, &place);
            typed.push(Typed {
                place,
                key: row.cell(key).to_owned(),
                name: row.cell(name).to_owned(),
                review,
            });
        }
        if !sheet.dialect.is_unicode()
            && typed[first..].iter().any(|row| !row.review.comment.is_ascii())
        {
            notices.push(Notice::OldEncoding {
                file: file.to_string(),
                encoding: sheet.dialect.encoding.name(),
            });
        }
    }
    typed
}

/// Each key under both spellings that a sheet may have. Older sheets have it as it is.
pub fn by_spelling(meanings: &HashMap<String, Meaning>) -> HashMap<String, &Meaning> {
    let plain = meanings.iter().map(|(key, meaning)| (inert(key.trim()), meaning));
    plain.chain(meanings.iter().map(|(key, meaning)| (spelt(key), meaning))).collect()
}

/// Fails if a cell has swallowed the rows below it.
pub fn check_quotes(files: &[Saved], keys: &HashMap<String, &Meaning>) -> Result<()> {
    for Saved { name, sheet, .. } in files {
        for row in &sheet.rows {
            let later_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
            let mut cells =
                later_lines.flat_map(|line| line.split(char::from(sheet.dialect.delimiter)));
            ensure!(
                !cells.any(|cell| keys.contains_key(cell)),
                "{name} line {}: a `\"` is never closed, so the rows below are taken for a part of \
                 this one",
                row.line
            );
        }
    }
    Ok(())
}

/// Each list has an item for each student and group.
pub struct Placed {
    pub reviews: Vec<Review>,
    /// Whether the sheet should be given a row for them.
    pub needs_row: Vec<bool>,
}

pub fn assign(
    typed: &[Typed],
    keys: &HashMap<String, &Meaning>,
    here: &[Known],
    notices: &mut Vec<Notice>,
) -> Placed {
    let mut bearers: HashMap<&String, Vec<usize>> = HashMap::new();
    for (n, student) in here.iter().enumerate() {
        student.identity.names.iter().for_each(|name| bearers.entry(name).or_default().push(n));
    }
    let called = |name: &str| {
        let mut identity = Identity::default();
        identity.add_name(name);
        HashSet::<usize>::from_iter(
            identity.names.iter().filter_map(|name| bearers.get(name)).flatten().copied(),
        )
    };
    let mut reviews = vec![Review::default(); here.len()];
    let mut sources: Vec<Option<&Typed>> = vec![None; here.len()];
    let mut needs_row = vec![true; here.len()];
    let (mut troubles, mut unplaced) = (Vec::new(), Vec::new());
    for row in typed {
        let meaning = keys.get(&row.key).copied();
        let Some(&Meaning::Is(n)) = meaning else {
            unplaced.extend((!row.review.is_blank()).then_some((row, meaning)));
            continue;
        };
        needs_row[n] = false;
        if row.review.is_blank() {
            continue;
        }
        let (place, named) = (row.place.clone(), called(&row.name));
        if !named.is_empty() && !named.contains(&n) {
            troubles.extend(
                named
                    .into_iter()
                    .chain([n])
                    .map(|n| (n, Trouble::Shifted { place: place.clone() })),
            );
        }
        match sources[n] {
            Some(other) if other.review != row.review => {
                troubles.push((n, Trouble::Twice { place, other: other.place.clone() }));
            }
            _ => (sources[n], reviews[n]) = (Some(row), row.review.clone()),
        }
    }

    let rowless = Vec::from_iter((0..here.len()).filter(|&n| needs_row[n]));
    for (row, meaning) in unplaced {
        notices.push(Notice::UnplacedRow { place: row.place.clone(), name: row.name.clone() });
        let suspects = match (meaning, called(&row.name)) {
            (Some(Meaning::WasGroupOf(members)), _) => {
                troubles.extend(
                    members.iter().map(|&n| (n, Trouble::GroupGone { place: row.place.clone() })),
                );
                continue;
            }
            (Some(meaning), _) => meaning.suspects(here),
            (_, named) if !named.is_empty() => named.into_iter().collect(),
            // The key was typed over. Whoever has no row gets none, so the next run asks again.
            _ => {
                rowless.iter().for_each(|&n| needs_row[n] = false);
                rowless.clone()
            }
        };
        for n in suspects {
            let trouble =
                || Trouble::Unplaced { place: row.place.clone(), key: spelt(&here[n].keys[0]) };
            reviews[n].trouble.get_or_insert_with(trouble);
        }
    }
    for (n, trouble) in troubles {
        reviews[n].trouble.get_or_insert(trouble);
    }
    Placed { reviews, needs_row }
}
