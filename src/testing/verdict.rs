//! How one thing that was tested turned out.

use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use crate::call::Call;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    /// It goes wrong only through a fault elsewhere, and loses no marks.
    Excused,
    /// A fault elsewhere left nothing to test.
    Untested,
}

/// The subject `S` is one of the six functions for the judge, and a check for the grader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict<S> {
    #[serde(rename = "name")]
    pub subject: S,
    pub status: Status,
    /// The part of the subject's marks that it earned, from 0 to 1.
    pub share: f64,
    pub summary: String,
    /// A sentence that explains the size of the share, unless that is 1.
    pub reason: Option<String>,
    /// Where the fault is, or else where the function starts.
    pub line: Option<usize>,
    /// The classic mistake that explains every answer, if one does.
    pub mistake: Option<String>,
    pub evidence: Vec<Evidence>,
    /// The failing call that the evidence shows.
    #[serde(skip)]
    pub smallest: Option<Call>,
}

impl<S> Verdict<S> {
    pub fn new(subject: S, status: Status, summary: impl Into<String>) -> Verdict<S> {
        let share = if matches!(status, Status::Passed | Status::Excused) { 1.0 } else { 0.0 };
        let summary = summary.into();
        Verdict {
            subject,
            status,
            share,
            summary,
            reason: None,
            line: None,
            mistake: None,
            evidence: Vec::new(),
            smallest: None,
        }
    }

    pub fn showing(self, evidence: Vec<Evidence>) -> Verdict<S> {
        Verdict { evidence, ..self }
    }

    pub fn because(self, reason: impl Into<String>) -> Verdict<S> {
        Verdict { reason: Some(reason.into()), ..self }
    }

    /// Puts this evidence first, and takes the line from it.
    pub fn point_at(&mut self, evidence: Vec<Evidence>) {
        let line = evidence.iter().find_map(|evidence| match evidence {
            Evidence::Line { place, .. } | Evidence::Mend { place, .. } => Some(place.line),
            _ => None,
        });
        self.line = line.or(self.line);
        self.evidence.splice(..0, evidence);
    }

    /// The same verdict, with its subject as another type.
    pub fn convert<T: From<S>>(self) -> Verdict<T> {
        let Verdict { subject, status, share, summary, reason, line, mistake, evidence, smallest } =
            self;
        Verdict {
            subject: subject.into(),
            status,
            share,
            summary,
            reason,
            line,
            mistake,
            evidence,
            smallest,
        }
    }
}
