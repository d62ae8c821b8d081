//! One student's result, as every report shows it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::late::Missing;
use super::player::Earned;
use crate::files::digest;
use crate::grade::assignment::{Assignment, Check};
use crate::grade::findings::{
    Breach, Doubt, Finding, Note, Obstacle, PlayerFinding, Slip, Status, older,
};
use crate::grade::intake::{ListedFile, NoWork, Puzzle, Student};
use crate::grade::review::{Comment, Conflict, Trouble};
use crate::grade::rubric::{Rubric, rounded};
use crate::grade::source::SourceFile;
use crate::testing::evidence::Mend;

#[derive(Clone, Debug, Serialize)]
pub struct Marks {
    pub path: String,
    #[serde(flatten, serialize_with = "Student::as_in_a_result")]
    pub student: Student,
    /// `None` if it was not graded, which is never the same as 0.
    pub score: Option<f64>,
    pub max_score: f64,
    pub passed: bool,
    pub cause: Option<Check>,
    /// Why it was not graded.
    #[serde(rename = "error")]
    pub withheld: Option<Withheld>,
    /// Why a person should look at it, although it has a mark.
    pub doubts: Vec<InDoubt>,
    pub checks: Vec<Scored>,
    /// What the checks that its reader may not see are worth. They are in no other field.
    #[serde(skip)]
    pub hidden_max_score: f64,
    /// The edits that together make a file pass.
    pub mends: Vec<Mend>,
    /// The extra credit, if there is a player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<ShownPlayer>,
    /// What is added to the checks' scores to give `score`.
    pub adjustments: Vec<Adjustment>,
    /// The criteria that a person has yet to mark.
    pub awaiting: Vec<String>,
    /// Whether the marker set the score.
    pub overridden: bool,
    pub comment: String,
    /// What was written at the marking desk.
    pub comments: Vec<Comment>,
    /// Whether a marker has read this very work, and is done with it.
    pub reviewed: bool,
    /// Whether the work has changed since a mark or a comment was given at the desk.
    pub outdated: bool,
    pub remarks: Vec<FileRemark>,
    pub files: Vec<Fate>,
    /// The files that were graded, as the student wrote them.
    #[serde(skip)]
    pub sources: Vec<SourceFile>,
    pub graded_with: Provenance,
}

#[derive(Clone, Debug)]
pub struct Scored {
    pub task: Assignment,
    pub score: f64,
    pub max_score: f64,
    /// Whether it is kept from the student.
    pub hidden: bool,
    /// How it stands once its slips are charged.
    pub status: Status,
    /// The part of its marks that it earns, before `partial_credit` and slips of form.
    pub share: f64,
    pub finding: Finding,
    /// What turns `max_score` into `score`.
    pub bill: Vec<Item>,
    /// The checks that its reader may not be told of.
    pub unnamed: Vec<Check>,
}

/// A doubt, as a result has it.
#[derive(Clone, Debug)]
pub struct InDoubt(pub Doubt);

/// A player, as a result has it.
#[derive(Clone, Debug)]
pub struct ShownPlayer(pub PlayerFinding);

/// A file of the submission, as a result has it.
#[derive(Clone, Debug)]
pub struct Fate(pub ListedFile);

/// One line of a check's bill.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Below 0 if it takes marks off.
    pub points: f64,
    pub entry: Entry,
    pub line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Breach(Breach),
    /// Its prices add up to more than it can lose, and it keeps this much.
    Keeps(f64),
    /// A slip that this check has paid for is given back.
    ChargedUnder(Check),
    /// What a slip costs beyond this limit is given back.
    OneToken(f64),
    PartialCredit(f64),
    /// It costs nothing if another check has paid for its kind.
    Form {
        slip: Slip,
        charged_under: Option<Check>,
    },
    /// What `compile` could not pay for an error in this check's code.
    RestOfError,
    SetByMarker {
        to: f64,
        because: Option<String>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Adjustment {
    pub reason: Adjusted,
    pub points: f64,
}

#[derive(Clone, Debug)]
pub enum Adjusted {
    /// A version 1 computer scales the mark by this.
    Version1(f64),
    /// A person's mark for one of the rubric's criteria.
    Criterion {
        name: String,
        max: f64,
    },
    Player(Earned),
    /// The days are given if the penalty depends on them.
    Late {
        days: Option<u32>,
        percent: f64,
    },
    SetByMarker {
        to: f64,
        because: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub struct FileRemark {
    pub file: String,
    pub line: Option<usize>,
    pub note: Note,
}

impl FileRemark {
    /// Its kind and its place, which are the same in every run.
    pub fn id(&self) -> String {
        match self.note {
            Note::Worded(_) => older::remark_id(&self.file, self.line, &self.note),
            _ => digest(format!("{} {} {}", self.note.kind(), self.line.unwrap_or(0), self.file)),
        }
    }

    /// What release 0.2.0 may have called it. It gave no line to some that now have one.
    pub fn older_ids(&self) -> [String; 2] {
        [self.line, None].map(|line| older::remark_id(&self.file, line, &self.note))
    }
}

/// All that is needed to reach the same mark again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Provenance {
    pub outflank: String,
    pub seed: u64,
    pub interpreters: Vec<String>,
    pub rubric: Arc<Rubric>,
    /// The digest of each of the teacher's keys and other files, by its path.
    pub keys: BTreeMap<String, String>,
}

impl Provenance {
    pub fn new(rubric: Rubric, keys: BTreeMap<String, String>) -> Provenance {
        let outflank = env!("CARGO_PKG_VERSION").to_owned();
        Provenance {
            outflank,
            seed: rubric.seed,
            interpreters: Vec::new(),
            rubric: rubric.into(),
            keys,
        }
    }

    /// The rubric as an `--out` folder keeps it, with its keys beside it.
    pub fn kept_rubric(&self) -> Rubric {
        let mut rubric = (*self.rubric).clone();
        let digest =
            |path: &Path| self.keys.get(&path.display().to_string()).cloned().unwrap_or_default();
        for key in &mut rubric.keys {
            *key = format!("keys/{:.16}.snap", digest(key)).into();
        }
        for file in &mut rubric.files {
            *file = format!(
                "keys/{:.16}/{}",
                digest(file),
                file.file_name().unwrap_or_default().display()
            )
            .into();
        }
        rubric
    }

    /// A short name, which is the same for two rubrics only if they and their keys are.
    pub fn rubric_name(&self) -> Result<String> {
        Ok(format!("{:.8}", digest(toml::to_string(&self.kept_rubric())?)))
    }
}

/// Why there is no score.
#[derive(Clone, Debug)]
pub enum Withheld {
    NoWork(NoWork),
    /// Running the work, whose main file has this name, cannot tell how right it is.
    NeedsPerson(String, Obstacle),
    /// The grader or its machine could not test the work.
    GraderFailed(String),
    /// It is not certain whose work it is.
    Whose(Puzzle),
    HowLate(Missing),
    /// It was uploaded and never submitted, and the marker has not said that it counts.
    Draft,
    BadReview(Trouble),
    InConflict(Vec<Conflict>),
    /// What a student is told in place of a reason that is for the marker.
    Unsettled,
    /// What a student is told in place of `GraderFailed`.
    NotTested,
    OverrideTooHigh {
        /// `None` for the whole mark.
        check: Option<Check>,
        score: f64,
        most: f64,
    },
}

impl Marks {
    /// The sums are made first, so that rounding their parts cannot change them.
    pub(super) fn round_for_showing(&mut self) {
        let mut numbers = vec![&mut self.max_score];
        numbers.extend(&mut self.score);
        numbers.extend(self.adjustments.iter_mut().map(|one| &mut one.points));
        for Scored { score, max_score, share, bill, .. } in &mut self.checks {
            *share = (*share * 1e4).round() / 1e4 + 0.0;
            numbers.extend([score, max_score]);
            numbers.extend(bill.iter_mut().map(|item| &mut item.points));
        }
        numbers.into_iter().for_each(|number| *number = rounded(*number));
    }

    /// The most that the score could be, without the criteria that a person has yet to mark.
    pub fn marked_out_of(&self) -> f64 {
        let criteria = self.graded_with.rubric.criteria.iter();
        let awaited = criteria.filter(|criterion| self.awaiting.contains(&criterion.name));
        rounded(self.max_score - awaited.map(|criterion| criterion.max).sum::<f64>())
    }

    /// What the checks and the criteria have lost. A bonus that a person gives does not use it up.
    pub(super) fn room_for_bonus(&self) -> f64 {
        let is_bonus = |name| self.graded_with.rubric.criterion(name).is_some_and(|own| own.bonus);
        let in_checks = self.checks.iter().map(|check| check.max_score - check.score);
        let in_adjustments = self.adjustments.iter().map(|one| match &one.reason {
            Adjusted::Version1(_) => -one.points,
            Adjusted::Criterion { name, max } if !is_bonus(name) => max - one.points,
            _ => 0.0,
        });
        in_checks.chain(in_adjustments).sum()
    }

    pub fn most_with_bonuses(&self) -> f64 {
        rounded(self.max_score + self.graded_with.rubric.bonuses())
    }

    /// Is there a doubt about the score that no marker has settled?
    pub fn is_in_doubt(&self) -> bool {
        self.outdated || (!self.doubts.is_empty() && !self.overridden && !self.reviewed)
    }

    /// What went wrong, if it was the grader's own fault.
    pub fn grader_failure(&self) -> Option<&str> {
        match &self.withheld {
            Some(Withheld::GraderFailed(why)) => Some(why),
            _ => None,
        }
    }
}
