//! Things for a person to weigh. They cost nothing.

use serde::{Deserialize, Serialize};

use crate::Position;
use crate::call::Function;
use crate::grade::assignment::Check;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Remark {
    /// `None` for the main file.
    pub file: Option<String>,
    pub line: Option<usize>,
    pub note: Note,
}

impl Remark {
    /// A remark on a whole file stands at its top.
    pub fn on_file(note: Note) -> Remark {
        Remark::new(1, note)
    }

    pub fn new(line: impl Into<Option<usize>>, note: Note) -> Remark {
        Remark { file: None, line: line.into(), note }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Forbidden {
    Array,
    Ref,
    While,
}

/// An `also` holds some later lines that have the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Note {
    /// In any language. `spans` has the first and the last line of each stretch of such code. `also` is
    /// not shown, but release 0.2.0 knew the remark by it.
    ExtraCredit {
        also: Vec<usize>,
        #[serde(default)]
        spans: Vec<(usize, usize)>,
    },
    /// Extra credit was left out, because the compiler says this of it.
    LeftOut(String),

    // Standard ML.
    Curried(Function),
    NoOpeningComment,
    NoName,
    /// It has this many lines.
    Long(usize),
    Untyped(Vec<Function>),
    GlobalHelper {
        name: String,
        only_user: Option<String>,
    },
    /// The required test cases lack these moves.
    CasesMissing(Vec<Position>),
    TakesTupleApart,
    TakesListApart,
    IfForPattern,
    Uses {
        what: Forbidden,
        also: Vec<usize>,
    },

    // `reversi.pl`.
    NoFirstBoard,
    NoBoardAfterPass,
    NoLastBoard,
    NoAnnouncements,
    ExtraBoards,
    NotHashes,
    OtherVersion {
        claimed: u8,
        played: u8,
    },
    VersionUnsaid {
        played: u8,
    },

    // The scoping task.
    HeaderSupplied,
    TakenFor(Check),
    EndsBadly,
    StrayGlobals(Vec<String>),
    NotStrict,
    NoSubroutines,
    ReportPresent,
    ReportMissing,

    /// As release 0.2.0 stored it.
    Worded(String),
}

impl Note {
    /// The desk's journal knows a dismissed remark by this name and its place, so none may change.
    pub fn kind(&self) -> &'static str {
        match self {
            Note::Curried(_) => "curried",
            Note::NoOpeningComment => "no-opening-comment",
            Note::NoName => "no-name",
            Note::Long(_) => "long",
            Note::ExtraCredit { .. } => "extra-credit",
            Note::LeftOut(_) => "left-out",
            Note::Untyped(_) => "untyped",
            Note::GlobalHelper { .. } => "global-helper",
            Note::CasesMissing(_) => "cases-missing",
            Note::TakesTupleApart => "tuple-selector",
            Note::TakesListApart => "list-selector",
            Note::IfForPattern => "if-for-pattern",
            Note::Uses { what: Forbidden::Array, .. } => "array",
            Note::Uses { what: Forbidden::Ref, .. } => "ref",
            Note::Uses { what: Forbidden::While, .. } => "while",
            Note::NoFirstBoard => "no-first-board",
            Note::NoBoardAfterPass => "no-board-after-pass",
            Note::NoLastBoard => "no-last-board",
            Note::NoAnnouncements => "no-announcements",
            Note::ExtraBoards => "extra-boards",
            Note::NotHashes => "not-hashes",
            Note::OtherVersion { .. } => "other-version",
            Note::VersionUnsaid { .. } => "version-unsaid",
            Note::HeaderSupplied => "header-supplied",
            Note::TakenFor(_) => "taken-for",
            Note::EndsBadly => "ends-badly",
            Note::StrayGlobals(_) => "stray-globals",
            Note::NotStrict => "not-strict",
            Note::NoSubroutines => "no-subroutines",
            Note::ReportPresent => "report-present",
            Note::ReportMissing => "report-missing",
            Note::Worded(_) => "worded",
        }
    }
}
