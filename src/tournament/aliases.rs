//! Names to show a class in place of its own. They are kept in a table that the teacher may edit.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::entrants::{Who, is_ours};
use crate::dice::Dice;
use crate::files;
use crate::grade::sheet::{self, Dialect, Sheet, folded, inert};

const HEADINGS: [&str; 2] = ["student", "alias"];
const COLOURS: &str = "Amber Azure Bronze Cobalt Copper Coral Crimson Golden Indigo Ivory Jade Lilac \
    Maroon Ochre Olive Ruby Saffron Scarlet Silver Teal";
const BIRDS: &str = "Avocet Condor Crane Curlew Egret Falcon Finch Heron Ibis Kestrel Kite Lark Magpie \
    Oriole Osprey Owl Petrel Plover Puffin Raven Swift Tern Toucan Wren";

/// Gives each student their alias from the file. Whoever has none gets a new one, which is added to the
/// file. It says how many those were.
pub fn apply(path: &Path, students: Vec<&mut Who>, dice: &mut Dice) -> Result<usize> {
    let named = || path.display().to_string();
    let mut bytes = if path.exists() { sheet::read_bytes(path)? } else { Vec::new() };
    if bytes.is_empty() {
        bytes = Dialect::default().write([HEADINGS.map(str::to_owned).into()])?;
    }
    let sheet = Sheet::parse(&bytes, &HEADINGS).with_context(named)?;
    let [Some(student), Some(alias)] = HEADINGS.map(|heading| sheet.column(heading)) else {
        bail!("{}: it needs the headings `student` and `alias`", named());
    };
    let known = read(&sheet, student, alias).with_context(named)?;

    let taken = HashSet::<String>::from_iter(known.values().map(|alias| folded(alias)));
    let mut unused = fresh(dice).filter(|alias| !taken.contains(&folded(alias)));
    let mut rows = Vec::new();
    for who in students {
        let found =
            [&inert(&who.label), &who.label].into_iter().find_map(|name| known.get(&folded(name)));
        let given = found.cloned().unwrap_or_else(|| {
            let mut row = vec![String::new(); sheet.headings.len()];
            (row[student], row[alias]) = (inert(&who.label), unused.next().unwrap_or_default());
            rows.push(row.clone());
            row.swap_remove(alias)
        });
        (who.name, who.label) = (given.clone(), given);
    }
    let added = rows.len();
    if added > 0 {
        ensure!(
            !bytes.starts_with(b"PK"),
            "{}: `{}` has no alias. Add one, or save the file as CSV and it will be added for you",
            named(),
            rows[0][student]
        );
        let longer = sheet::extended(&bytes, sheet.dialect, &sheet.header, Vec::new(), rows)
            .with_context(named)?;
        files::write_whole(path, longer)?;
    }
    Ok(added)
}

/// Each alias, by its student's name. A row that lacks either does not count.
fn read(sheet: &Sheet, student: usize, alias: usize) -> Result<HashMap<String, String>> {
    let (mut known, mut lines) = (HashMap::new(), HashMap::new());
    for row in
        sheet.rows.iter().filter(|row| !row.cell(student).is_empty() && !row.cell(alias).is_empty())
    {
        let (line, name, alias) = (row.line, row.cell(student), row.cell(alias));
        ensure!(!is_ours(alias), "line {line}: `{alias}` is the name of one of our players");
        if let Some(other) = lines.insert(folded(alias), line) {
            bail!("line {line}: the alias `{alias}` is on line {other} too");
        }
        if let Some(other) = known.insert(folded(name), alias.replace(char::is_control, " ")) {
            bail!("line {line}: `{name}` has the alias `{other}` already");
        }
    }
    Ok(known)
}

/// Aliases without end, in an order that tells nothing of the class's.
fn fresh(dice: &mut Dice) -> impl Iterator<Item = String> {
    let with_each_bird = |colour| BIRDS.split(' ').map(move |bird| format!("{colour} {bird}"));
    let mut all = Vec::from_iter(COLOURS.split(' ').flat_map(with_each_bird));
    dice.shuffle(&mut all);
    let numbered = |(n, alias): (usize, String), count: usize| match n / count {
        0 => alias,
        round => format!("{alias} {}", round + 1),
    };
    let count = all.len();
    all.into_iter().cycle().enumerate().map(move |one| numbered(one, count))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn aliases(path: &Path, names: &[&str]) -> Result<Vec<String>> {
        let who = |name: &&str| Who { name: name.to_string(), label: name.to_string(), key: None };
        let mut class = Vec::from_iter(names.iter().map(who));
        apply(path, class.iter_mut().collect(), &mut Dice::new(1))?;
        Ok(class.into_iter().map(|who| who.label).collect())
    }

    #[test]
    fn what_the_teacher_typed_stays_and_what_is_added_is_found_again() {
        let folder = tempfile::tempdir().unwrap();
        let (path, typed) = (
            folder.path().join("a.csv"),
            "Spring\n\nAlias;note;Student\nAce;x;OWL\nSpare;;\nOther;;\n;y;wren",
        );
        std::fs::write(&path, typed).unwrap();
        let first = aliases(&path, &["owl", "wren", "=sum"]).unwrap();
        assert!(first[0] == "Ace" && first[1] != first[2], "{first:?}");
        let written = std::fs::read_to_string(&path).unwrap();
        assert!(written.starts_with(typed) && written.contains(";;'=sum"), "{written}");
        assert_eq!(aliases(&path, &["=sum", "wren"]).unwrap(), [&*first[2], &first[1]]);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), written);
    }

    #[test]
    fn no_two_get_one_alias() {
        let folder = tempfile::tempdir().unwrap();
        let (path, names) =
            (folder.path().join("a.csv"), Vec::from_iter((0..1000).map(|n| n.to_string())));
        let given = aliases(&path, &Vec::from_iter(names.iter().map(String::as_str))).unwrap();
        assert_eq!(HashSet::<String>::from_iter(given).len(), 1000);
        for (rows, cause) in [
            ("owl,Ace\nwren,ace", "line 3: the alias `ace` is on line 2 too"),
            ("owl,Ace\nOwl,Bee", "line 3: `Owl` has the alias `Ace` already"),
            ("owl,Random", "line 2: `Random` is the name of one of our players"),
        ] {
            std::fs::write(&path, format!("student,alias\n{rows}")).unwrap();
            assert_eq!(aliases(&path, &["owl"]).unwrap_err().root_cause().to_string(), cause);
        }
    }
}
