//! How work is marked. `rubric.toml` explains each field.

pub mod keys;
mod late;
mod misfit;
mod player;
mod suggestion;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::assignment::{Assignment, Check, Task};
use super::sandbox::Limits;
use crate::files;
pub use late::Late;
use misfit::{Misfit, check_named, is_price, line_at, within};
pub use player::PlayerBonus;
pub use suggestion::nearest;
use suggestion::suggestion;

pub const TEMPLATE: &str = include_str!("rubric.toml");
pub const DEFAULT_TITLE: &str = "Othello";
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
    /// As `--command` and `--build`, with the teacher's files that go beside each submission.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<PathBuf>,
    pub partial_credit: f64,
    /// A percentage of the marks of the file that has the slip.
    pub form_cost: f64,
    /// It is left out unless it is set, so that the rubrics of earlier releases keep their names.
    #[serde(skip_serializing_if = "Option::is_none")]
    one_token_cap: Option<f64>,
    pub version_1_scale: f64,
    pub require_strict: bool,
    /// Unless it is set, each kind of report has a default of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show_mends: Option<ShowMends>,
    hidden: Vec<String>,
    pub late: Late,
    pub limits: Limits,
    #[serde(skip_serializing_if = "PlayerBonus::is_default")]
    pub player: PlayerBonus,
    weights: BTreeMap<Assignment, BTreeMap<String, f64>>,
    /// For each check, the prices that the teacher has set, in marks.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    prices: BTreeMap<String, BTreeMap<String, f64>>,
    pub criteria: Vec<Criterion>,
}

/// How much a student is told of where their fault is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShowMends {
    Nothing,
    Line,
    Edit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Criterion {
    pub name: String,
    pub max: f64,
    #[serde(default)]
    pub bonus: bool,
}

/// To two decimals, and never minus zero.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

impl Default for Rubric {
    fn default() -> Rubric {
        let weights = |task: Assignment| {
            (task, task.checks().map(|check| (check.to_string(), check.usual_weight())).collect())
        };
        Rubric {
            version: VERSION,
            title: DEFAULT_TITLE.to_owned(),
            seed: 1,
            tasks: Vec::new(),
            keys: Vec::new(),
            command: None,
            build: None,
            files: Vec::new(),
            partial_credit: 1.0,
            form_cost: 3.0,
            one_token_cap: None,
            version_1_scale: 0.95,
            require_strict: false,
            show_mends: None,
            hidden: Vec::new(),
            late: Late::default(),
            limits: Limits::default(),
            player: PlayerBonus::default(),
            weights: Assignment::ALL.map(weights).into(),
            prices: BTreeMap::new(),
            criteria: Vec::new(),
        }
    }
}

impl Rubric {
    pub fn load(path: &Path) -> Result<Rubric> {
        // Text copied from a web page has spaces that TOML does not know.
        let mut rubric = Rubric::read(&files::read_text(path, 1)?.replace('\u{a0}', " "))
            .map_err(|error| anyhow!("{}: {error}", path.display()))?;
        rubric
            .keys
            .iter_mut()
            .chain(&mut rubric.files)
            .for_each(|file| *file = path.with_file_name("").join(&file));
        Ok(rubric)
    }

    pub(super) fn read(text: &str) -> Result<Rubric> {
        // A later version may have fields that this one would call misspelt.
        let table = text.parse::<toml::Table>().unwrap_or_default();
        let version = table.get("version").and_then(toml::Value::as_integer);
        if let Some(version) = version.filter(|&version| version != i64::from(VERSION)) {
            bail!(
                "this rubric has version {version}, and only version {VERSION} is known: upgrade \
                 outflank"
            );
        }
        for name in Assignment::ALL.map(Assignment::name) {
            if table.get("prices").is_some_and(|prices| prices.get(name).is_some()) {
                let line = Misfit::at(&["prices", name], String::new()).line(text);
                bail!(
                    "line {line}: prices go straight under their check, as in `[prices.move]`, without `{name}`"
                );
            }
        }
        let mut rubric: Rubric = toml::from_str(text).map_err(|error| {
            let line = line_at(text, error.span().map_or(0, |span| span.start));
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
        rubric.check().map_err(|misfit| anyhow!("line {}: {}", misfit.line(text), misfit.cause))?;
        for (task, defaults) in Rubric::default().weights {
            let given = rubric.weights.insert(task, defaults).unwrap_or_default();
            rubric.weights.entry(task).or_default().extend(given);
        }
        rubric.tasks.sort();
        rubric.tasks.dedup();
        Ok(rubric)
    }

    /// The first value that makes no sense.
    fn check(&self) -> Result<(), Misfit> {
        within(&["partial_credit"], self.partial_credit, 0.0..=1.0)?;
        within(&["form_cost"], self.form_cost, 0.0..=100.0)?;
        within(&["one_token_cap"], self.one_token_cap(), 0.0..=100.0)?;
        within(&["version_1_scale"], self.version_1_scale, 0.0..=1.0)?;
        within(&["late", "penalty"], self.late.penalty, 0.0..=100.0)?;
        within(&["late", "penalty_per_day"], self.late.penalty_per_day, 0.0..=100.0)?;
        within(&["late", "max_penalty"], self.late.max_penalty, 0.0..=100.0)?;
        within(&["limits", "seconds"], self.limits.seconds, 0.1..=60.0)?;
        within(&["limits", "memory_mb"], self.limits.memory_mb.into(), 128.0..=65536.0)?;
        self.player.check()?;
        if self.command.is_none() && (self.build.is_some() || !self.files.is_empty()) {
            let field = if self.build.is_some() { "build" } else { "files" };
            return Err(Misfit::at(
                &[field],
                format!("`{field}` is for a `command`, and there is none"),
            ));
        }
        for (n, name) in self.hidden.iter().enumerate() {
            check_named(&["hidden", &n.to_string()], name, &Assignment::ALL)?;
        }
        for (&assignment, weights) in &self.weights {
            for (name, &weight) in weights {
                let place = ["weights", assignment.name(), name];
                check_named(&place, name, &[assignment])?;
                within(&place, weight, 0.0..=1e6)?;
            }
        }
        for (check, prices) in &self.prices {
            let known = check_named(&["prices", check], check, &Assignment::ALL)?;
            for (name, &price) in prices {
                let place = ["prices", check, name];
                is_price(&place, name, known)?;
                within(&place, price, 0.0..=1e6)?;
            }
        }
        let mut taken = Vec::from(FIXED_COLUMNS.map(str::to_owned));
        for (n, Criterion { name, max, .. }) in self.criteria.iter().enumerate() {
            let n = &n.to_string();
            within(&["criteria", n, "max"], *max, 0.0..=1e6)?;
            let heading = name.trim().to_lowercase();
            if !name.starts_with(char::is_alphanumeric) || taken.contains(&heading) {
                let cause = format!(
                    "the criterion `{name}` needs a name of its own, starting with a letter"
                );
                return Err(Misfit::at(&["criteria", n, "name"], cause));
            }
            taken.push(heading);
        }
        Ok(())
    }

    pub fn weight(&self, task: Task, check: Check) -> f64 {
        let weights = self.weights.get(&task.assignment());
        weights.and_then(|weights| weights.get(&check.to_string())).copied().unwrap_or(0.0)
    }

    /// The percentage of a file's marks that a slip costs at most, if one token mends it.
    pub fn one_token_cap(&self) -> f64 {
        self.one_token_cap.unwrap_or(12.0)
    }

    pub fn price(&self, check: Check, name: &str) -> Option<f64> {
        self.prices.get(check.name())?.get(name).copied()
    }

    pub fn criterion(&self, name: &str) -> Option<&Criterion> {
        self.criteria.iter().find(|criterion| criterion.name == name)
    }

    /// How far above the maximum the bonuses can take a mark.
    pub fn bonuses(&self) -> f64 {
        let by_hand = self.criteria.iter().filter(|criterion| criterion.bonus).map(|one| one.max);
        by_hand.chain(self.player.above_maximum.then(|| self.player.most())).sum()
    }

    pub fn hides(&self, check: Check) -> bool {
        self.hidden.contains(&check.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_value_is_blamed_on_its_own_line_though_its_name_stands_elsewhere() {
        let text = "[weights.functions]\ncompile = 5\n\n[weights.reversi]\ncompile = -1";
        assert!(Rubric::read(text).unwrap_err().to_string().starts_with("line 5: `compile` is -1"));
    }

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
            (full.late.due.unwrap().to_string().as_str(), full.criteria.len()),
            ("2026-04-14T17:00:00", 2)
        );
        assert_eq!(Rubric::read(&toml::to_string(&full).unwrap()).unwrap(), full);
    }
}
