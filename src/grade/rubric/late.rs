//! The rubric's rules for late work.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grade::moment::Moment;

/// Each penalty is a percentage of the mark.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Late {
    pub penalty: f64,
    pub penalty_per_day: f64,
    pub max_penalty: f64,
    pub grace_minutes: u32,
    #[serde(
        deserialize_with = "read_due",
        serialize_with = "write_due",
        skip_serializing_if = "Option::is_none"
    )]
    pub due: Option<Moment>,
}

impl Default for Late {
    fn default() -> Late {
        Late { penalty: 0.0, penalty_per_day: 0.0, max_penalty: 100.0, grace_minutes: 0, due: None }
    }
}

impl Late {
    pub fn costs_something(&self) -> bool {
        (self.penalty > 0.0 || self.penalty_per_day > 0.0) && self.max_penalty > 0.0
    }
}

/// A date with a time, quoted or not.
fn read_due<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Moment>, D::Error> {
    let value = toml::Value::deserialize(field)?;
    let text = value.as_datetime().map(ToString::to_string).or(value.as_str().map(str::to_owned));
    let due = text.and_then(|text| Moment::read(&text).ok());
    due.map(Some).ok_or(Error::custom("expected a date and a time such as 2026-04-14T17:00:00"))
}

/// As text, since JSON has no dates.
fn write_due<S: Serializer>(due: &Option<Moment>, field: S) -> Result<S::Ok, S::Error> {
    due.map(|due| due.to_string()).serialize(field)
}
