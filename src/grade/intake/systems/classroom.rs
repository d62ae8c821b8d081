//! GitHub Classroom: a clone for each student or team, `<assignment>-<login>`. Its roster and its
//! table of grades both have the logins.

use super::columns::Columns;
use super::label::{IsAccount, Label, Labelled, Owner, Part, take_off_title};
use crate::grade::intake::names::{is_archive, stem};
use crate::grade::sheet::Sheet;

pub fn label(part: Part) -> Option<Label> {
    let name = if is_archive(part.name) { stem(part.name) } else { part.name };
    let is_clone = part.is_top && (!part.is_upload || is_archive(part.name)) && name.contains('-');
    // The assignment's name is still in front of the login.
    let owner = Owner { id: name.to_owned(), ..Owner::default() };
    is_clone.then(|| Label { owner, ..Label::default() })
}

pub fn settle(all: &mut [Labelled], is_account: IsAccount) -> Option<String> {
    take_off_title(all, '-', is_account)
}

pub fn columns(sheet: &Sheet, usual: &Columns) -> Option<Columns> {
    Some(Columns {
        account: Some(sheet.column("github username")?),
        submission: usual.submission.or(sheet.column("student repository name")),
        ..usual.clone()
    })
}
