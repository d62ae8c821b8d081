//! `results.jsonl`: every result of the last run.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::files;
use crate::grade::assignment::{Assignment, Check};
use crate::grade::attendance::Maxima;
use crate::grade::intake::System;
use crate::grade::review::maxima;
use crate::grade::rubric::Criterion;
use crate::grade::score::Marks;

const FILE: &str = "results.jsonl";

/// What the next run reads of a result.
#[derive(Deserialize)]
pub struct Earlier {
    pub key: String,
    pub student: String,
    pub id: Option<String>,
    pub system: Option<System>,
    pub path: String,
    pub score: Option<f64>,
    pub max_score: f64,
    /// Release 0.1.0 did not write this.
    #[serde(default)]
    pub outdated: bool,
    pub checks: Vec<EarlierCheck>,
    pub files: Vec<EarlierFile>,
    pub graded_with: EarlierProvenance,
}

#[derive(Deserialize)]
pub struct EarlierFile {
    pub path: String,
}

#[derive(Deserialize)]
pub struct EarlierCheck {
    pub task: Assignment,
    pub name: Check,
    pub max_score: f64,
}

#[derive(Deserialize)]
pub struct EarlierProvenance {
    pub rubric: EarlierRubric,
}

#[derive(Deserialize)]
pub struct EarlierRubric {
    pub title: String,
    pub criteria: Vec<Criterion>,
}

pub fn maxima_by_key(earlier: &[Earlier]) -> HashMap<String, Maxima> {
    let of = |line: &Earlier| {
        let checks = line.checks.iter().map(|check| (check.name, check.max_score));
        (line.key.clone(), maxima(checks, line.max_score, &line.graded_with.rubric.criteria))
    };
    earlier.iter().map(of).collect()
}

/// As much as can be read.
pub fn read<Line: DeserializeOwned>(folder: &Path) -> Vec<Line> {
    let Ok(file) = File::open(folder.join(FILE)) else { return Vec::new() };
    let lines = BufReader::new(file).lines().map_while(Result::ok);
    lines.filter_map(|line| serde_json::from_str(&line).ok()).collect()
}

pub fn write(folder: &Path, class: &[Marks]) -> Result<()> {
    files::write_with(&folder.join(FILE), |file| {
        let mut lines = BufWriter::new(file);
        for marks in class {
            writeln!(lines, "{}", serde_json::to_string(marks)?)?;
        }
        Ok(lines.flush()?)
    })
}
