//! A value in a rubric that is well formed but makes no sense, and the line that it is on.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::suggestion::suggestion;
use crate::grade::assignment::{Assignment, Check};
use crate::grade::findings::prices;

pub struct Misfit {
    /// The keys that lead to the value. In a list, the key is an index.
    place: Vec<String>,
    pub cause: String,
}

impl Misfit {
    pub fn at(place: &[&str], cause: String) -> Misfit {
        Misfit { place: place.iter().map(|&key| key.to_owned()).collect(), cause }
    }

    pub fn line(&self, text: &str) -> usize {
        let table = DeTable::parse_recoverable(text).0;
        let document = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        let value = self.place.iter().try_fold(&document, |value, key| {
            let value = value.get_ref();
            value.get(key.as_str()).or_else(|| value.get(key.parse::<usize>().ok()?))
        });
        line_at(text, value.map_or(0, |value| value.span().start))
    }
}

pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

pub fn within(place: &[&str], value: f64, range: RangeInclusive<f64>) -> Result<(), Misfit> {
    if range.contains(&value) {
        return Ok(());
    }
    let (name, (low, high)) = (place.last().unwrap_or(&""), range.into_inner());
    Err(Misfit::at(place, format!("`{name}` is {value}, and must be from {low} to {high}")))
}

pub fn check_named(
    place: &[&str],
    name: &str,
    assignments: &[Assignment],
) -> Result<Check, Misfit> {
    let checks = assignments.iter().flat_map(|assignment| assignment.checks());
    let names = Vec::from_iter(BTreeSet::from_iter(checks.clone()).into_iter().map(Check::name));
    let found = checks.clone().find(|check| check.name() == name);
    found.ok_or_else(|| unknown(place, name, "the checks", &names))
}

pub fn is_price(place: &[&str], name: &str, check: Check) -> Result<(), Misfit> {
    let names = Vec::from_iter(prices(check).iter().map(|price| price.name));
    if names.contains(&name) {
        Ok(())
    } else if names.is_empty() || name == "form_cost" {
        let cause = "a compile error or a slip of form costs `form_cost`, which goes at the top";
        Err(Misfit::at(place, cause.to_owned()))
    } else {
        Err(unknown(place, name, &format!("the prices of `{check}`:"), &names))
    }
}

fn unknown(place: &[&str], name: &str, what: &str, names: &[&str]) -> Misfit {
    let hint = suggestion(name, names.iter().copied());
    Misfit::at(place, format!("`{name}` is not one of {what} {}{hint}", names.join(", ")))
}
