//! How work is marked. `rubric.toml` explains each field.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use super::confine::Limits;
use super::upload::{Assignment, Task};
use crate::files;

pub const TEMPLATE: &str = include_str!("rubric.toml");
const VERSION: u32 = 1;
/// The columns of `by-hand.csv` that are not criteria.
pub const FIXED_COLUMNS: [&str; 6] = ["key", "student", "override", "late", "file", "comment"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    version: u32,
    pub title: String,
    pub seed: u64,
    pub tasks: Vec<Assignment>,
    pub keys: Vec<PathBuf>,
    pub partial_credit: f64,
    pub version_1_scale: f64,
    pub hidden: Vec<String>,
    pub late: Late,
    pub limits: Limits,
    weights: BTreeMap<Assignment, BTreeMap<String, f64>>,
    pub criteria: Vec<Criterion>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Late {
    pub penalty: f64,
    /// As `2026-04-14T17:00:00`, which sorts as time does.
    #[serde(deserialize_with = "moment", skip_serializing_if = "Option::is_none")]
    pub due: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub name: String,
    pub max: f64,
    #[serde(default)]
    pub bonus: bool,
}

impl Default for Rubric {
    fn default() -> Rubric {
        let weights = |task: Assignment| {
            (task, task.checks().map(|(name, weight)| (name.to_owned(), weight)).collect())
        };
        Rubric {
            version: VERSION,
            title: "Othello".to_owned(),
            seed: 1,
            tasks: Vec::new(),
            keys: Vec::new(),
            partial_credit: 1.0,
            version_1_scale: 0.95,
            hidden: Vec::new(),
            late: Late::default(),
            limits: Limits::default(),
            weights: Assignment::ALL.map(weights).into(),
            criteria: Vec::new(),
        }
    }
}

impl Rubric {
    pub fn load(path: &Path) -> Result<Rubric> {
        // Text copied from a web page has spaces that TOML does not know.
        let mut rubric = Rubric::read(&files::read_text(path, 1)?.replace('\u{a0}', " "))
            .map_err(|error| anyhow!("{}: {error}", path.display()))?;
        rubric.keys.iter_mut().for_each(|key| *key = path.with_file_name("").join(&key));
        Ok(rubric)
    }

    fn read(text: &str) -> Result<Rubric> {
        // A later version may have fields that this one would call misspelt.
        let version =
            text.parse::<toml::Table>().ok().and_then(|table| table.get("version")?.as_integer());
        if let Some(version) = version.filter(|&version| version != i64::from(VERSION)) {
            bail!(
                "this rubric has version {version}, and only version {VERSION} is known: upgrade \
                 outflank"
            );
        }
        let mut rubric: Rubric = toml::from_str(text).map_err(|error| {
            let line = error.span().map_or(1, |span| {
                text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1
            });
            // Serde says: unknown field `sead`, expected one of `seed`, `tasks`
            let mut quoted = error.message().split('`').skip(1).step_by(2);
            let hint = quoted
                .next()
                .filter(|_| error.message().starts_with("unknown"))
                .map(|word| suggestion(word, quoted));
            anyhow!(
                "line {line}: {}{}",
                error.message().replace("expected f64", "expected a number"),
                hint.unwrap_or_default()
            )
        })?;
        rubric.check().map_err(|(word, cause)| {
            let code = |line: &str| line.split('#').next().is_some_and(|code| code.contains(&word));
            anyhow!("line {}: {cause}", text.lines().position(code).unwrap_or(0) + 1)
        })?;
        for (task, defaults) in Rubric::default().weights {
            let given = rubric.weights.insert(task, defaults).unwrap_or_default();
            rubric.weights.entry(task).or_default().extend(given);
        }
        rubric.tasks.sort();
        rubric.tasks.dedup();
        Ok(rubric)
    }

    /// What is wrong, with a word on the line where it is.
    fn check(&self) -> Result<(), (String, String)> {
        let within =
            |name: &str, value: f64, low: f64, high: f64| match (low..=high).contains(&value) {
                true => Ok(()),
                false => Err((
                    name.to_owned(),
                    format!("`{name}` is {value}, and must be from {low} to {high}"),
                )),
            };
        let known = |name: &String, tasks: &[Assignment]| {
            let checks =
                Vec::from_iter(tasks.iter().flat_map(|task| task.checks()).map(|(name, _)| name));
            match checks.contains(&name.as_str()) {
                true => Ok(()),
                false => Err((
                    name.clone(),
                    format!(
                        "`{name}` is not one of the checks {}{}",
                        checks.join(", "),
                        suggestion(name, checks.iter().copied())
                    ),
                )),
            }
        };
        within("partial_credit", self.partial_credit, 0.0, 1.0)?;
        within("version_1_scale", self.version_1_scale, 0.0, 1.0)?;
        within("penalty", self.late.penalty, 0.0, 100.0)?;
        within("seconds", self.limits.seconds, 0.1, 60.0)?;
        within("memory_mb", self.limits.memory_mb.into(), 128.0, 65536.0)?;
        self.hidden.iter().try_for_each(|name| known(name, &Assignment::ALL))?;
        for (&task, weights) in &self.weights {
            weights.iter().try_for_each(|(name, &weight)| {
                known(name, &[task]).and(within(name, weight, 0.0, 1e6))
            })?;
        }
        let mut taken = Vec::from(FIXED_COLUMNS.map(str::to_owned));
        for Criterion { name, max, .. } in &self.criteria {
            within(name, *max, 0.0, 1e6)?;
            if !name.starts_with(char::is_alphanumeric)
                || taken.contains(&name.trim().to_lowercase())
            {
                return Err((
                    name.clone(),
                    format!(
                        "the criterion `{name}` needs a name of its own, starting with a letter"
                    ),
                ));
            }
            taken.push(name.trim().to_lowercase());
        }
        Ok(())
    }

    pub fn weight(&self, task: Task, check: &str) -> f64 {
        self.weights
            .get(&task.assignment())
            .and_then(|weights| weights.get(check))
            .copied()
            .unwrap_or(0.0)
    }
}

pub fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), name);
    let nearest = known
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|name| likeness(name) > 0.7);
    nearest.map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default()
}

/// A date with a time, quoted or not. A date alone means the end of that day.
fn moment<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    let read = |value: toml::Value| {
        let given = value.as_datetime().copied().or_else(|| value.as_str()?.parse().ok());
        let Some(toml::value::Datetime { date: Some(date), time, offset }) = given else {
            bail!("expected a date and a time such as 2026-04-14T17:00:00");
        };
        ensure!(offset.is_none(), "leave out the time zone: the download's times have none");
        Ok(format!("{date}T{:.8}", time.map_or("23:59:59".to_owned(), |time| format!("{time}:00"))))
    };
    read(toml::Value::deserialize(field)?).map(Some).map_err(serde::de::Error::custom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_template_is_the_default_and_a_written_rubric_reads_back() {
        assert_eq!(Rubric::read(TEMPLATE).unwrap(), Rubric::default());
        assert_eq!(Rubric::read("").unwrap(), Rubric::default());
        let full = Rubric::read(
            &TEMPLATE
                .replace("# due", "due")
                .replace("# [[", "[[")
                .replace("# name", "name")
                .replace("# max", "max"),
        )
        .unwrap();
        assert_eq!(
            (full.late.due.as_deref(), full.criteria.len()),
            (Some("2026-04-14T17:00:00"), 2)
        );
        assert_eq!(Rubric::read(&toml::to_string(&full).unwrap()).unwrap(), full);
    }
}
