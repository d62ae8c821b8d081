//! A value in a rubric that is well formed but makes no sense, and the line that it is on.

use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::suggestion::suggestion;
use crate::grade::assignment::Assignment;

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

pub fn is_check(place: &[&str], name: &str, assignments: &[Assignment]) -> Result<(), Misfit> {
    let checks = assignments.iter().flat_map(|assignment| assignment.checks());
    let names = Vec::from_iter(checks.map(|check| check.to_string()));
    if names.iter().any(|known| known == name) {
        return Ok(());
    }
    let hint = suggestion(name, names.iter().map(String::as_str));
    Err(Misfit::at(place, format!("`{name}` is not one of the checks {}{hint}", names.join(", "))))
}
