//! What a person did, as the journal has it. This is a stored format: add to it, and never rename.

use serde::{Deserialize, Serialize};

use crate::grade::assignment::Check;
use crate::grade::moment::Moment;

pub const VERSION: u32 = 2;

/// All that one key press or click changed, or one cell of a sheet. It is saved, merged and undone as
/// a whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Action {
    pub version: u32,
    /// The desk's are random. A cell's is made from what it says, so it is the same in every copy.
    pub id: String,
    /// A marker's name, or a line of a sheet.
    pub by: String,
    /// Empty for a cell.
    pub at: String,
    #[serde(default, skip_serializing_if = "is_false")]
    pub is_cell: bool,
    /// For a cell that a merge took in, the full path of the folder that it came from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub copy: String,
    pub changes: Vec<Change>,
    /// Typed marks that the marker left as they were, each with the points that are now beside it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confirms: Vec<(ChangeId, Vec<Points>)>,
    /// Changes that are taken back, so that all is as if they had never been made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undoes: Vec<ChangeId>,
}

/// An action's id, and the place of a change in it.
pub type ChangeId = (String, usize);

/// Some points, with the id of the comment or the heading of the mark that gives them.
pub type Points = (String, f64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// The key of a student or a group. It is empty for the wording of a comment.
    pub owner: String,
    pub topic: Topic,
    /// `None` clears it.
    pub value: Option<Value>,
    /// The version of the work that the marker saw. It is empty if any will do.
    #[serde(default)]
    pub work: String,
    /// A digest of all that was handed in, where there is no one version of the work: for a choice
    /// among files, for work with no code, and for a cell that was merged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upload: Option<String>,
    /// What a mark was out of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_of: Option<f64>,
    /// The other points that a mark took into account, in order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beside: Option<Vec<Points>>,
    /// The changes to the same topic that the marker saw. Any that they did not see stays, and is
    /// then in conflict with this one.
    #[serde(default)]
    pub replaces: Vec<ChangeId>,
    /// Whether it only moves a mark to follow the comments that the same action changed.
    #[serde(default, skip_serializing_if = "is_false")]
    pub is_follow_up: bool,
}

/// One thing that can be said. Each takes one kind of [`Value`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Topic {
    /// A comment's `Wording`, which is the same for everyone who has it.
    Comment {
        id: String,
    },
    /// A comment is `Pinned` to a line or, with no file and no line, to the whole work.
    Pin {
        file: String,
        line: Option<usize>,
        comment: String,
    },
    /// `Yes` if one of the grader's remarks is kept from the student.
    Dismissed {
        remark: String,
    },
    /// A `Mark`.
    Criterion {
        name: String,
    },
    /// An `Override` of one check or, for `None`, of the total.
    Override {
        check: Option<Check>,
    },
    /// The `File` to grade.
    File,
    /// `Yes` once the marker has read the work.
    Read,
    /// `Yes` once a marker has said who gets the marks of an owner who is gone.
    Claimed,
    /// The sheet's `late`, `due` and `comment`.
    Late,
    Due,
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Value {
    Wording {
        text: String,
        points: f64,
        criterion: Option<String>,
    },
    /// With what stood on the line.
    Pinned {
        #[serde(default)]
        source: String,
    },
    Mark {
        points: f64,
        /// Whether the marker took what the comments made it, and did not type it.
        #[serde(default, skip_serializing_if = "is_false")]
        follows_comments: bool,
    },
    /// The sheet gives no reason.
    Override {
        points: f64,
        reason: String,
    },
    File {
        name: String,
    },
    Yes,
    Late {
        late: SaidLate,
    },
    Due {
        due: Moment,
    },
    Note {
        text: String,
    },
    /// How version 1 kept a criterion's mark. `older` turns it into a `Mark` as it is read.
    Offset {
        points: f64,
        mark: Option<f64>,
        #[serde(default)]
        comments: String,
        scale: Option<(f64, bool)>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SaidLate {
    No,
    Yes,
    Days(u32),
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Action {
    /// `by` is a marker's name. It has no changes yet.
    pub fn new(id: String, by: String, at: String) -> Action {
        Action { version: VERSION, id, by, at, ..Action::default() }
    }

    /// Two with the same are one action. A cell comes again when it is withdrawn, or is for other work.
    pub fn identity(&self) -> (&str, bool, Option<(&String, &Option<String>)>) {
        let work = self.changes.first().map(|change| (&change.work, &change.upload));
        (&self.id, self.is_withdrawn(), work)
    }

    /// Was it a cell that has since been changed or cleared? It then undoes itself, in every copy.
    pub fn is_withdrawn(&self) -> bool {
        self.is_cell && !self.undoes.is_empty()
    }
}

impl Change {
    pub fn new(owner: &str, topic: Topic, value: Option<Value>) -> Change {
        Change {
            owner: owner.to_owned(),
            topic,
            value,
            work: String::new(),
            upload: None,
            out_of: None,
            beside: None,
            replaces: Vec::new(),
            is_follow_up: false,
        }
    }

    pub fn follows_comments(&self) -> bool {
        self.value.as_ref().is_some_and(Value::follows_comments)
    }
}

impl Topic {
    pub fn takes(&self, value: &Value) -> bool {
        matches!(
            (self, value),
            (Topic::Comment { .. }, Value::Wording { .. })
                | (Topic::Pin { .. }, Value::Pinned { .. })
                | (Topic::Criterion { .. }, Value::Mark { .. })
                | (Topic::Override { .. }, Value::Override { .. })
                | (Topic::File, Value::File { .. })
                | (Topic::Dismissed { .. } | Topic::Read | Topic::Claimed, Value::Yes)
                | (Topic::Late, Value::Late { .. })
                | (Topic::Due, Value::Due { .. })
                | (Topic::Note, Value::Note { .. })
        )
    }

    /// The heading that the sheet has for it, if it is a mark. Maxima are stored under it too.
    pub fn heading(&self) -> Option<String> {
        match self {
            Topic::Criterion { name } => Some(name.clone()),
            Topic::Override { check: Some(check) } => Some(format!("override {check}")),
            Topic::Override { check: None } => Some("override".to_owned()),
            _ => None,
        }
    }

    /// Does what is said of it hold only for the work that the marker saw?
    pub fn judges_work(&self) -> bool {
        matches!(self, Topic::Criterion { .. } | Topic::Override { .. } | Topic::Late | Topic::File)
    }
}

impl Value {
    /// The mark that it gives, if it is one.
    pub fn mark(&self) -> Option<f64> {
        match self {
            Value::Mark { points, .. } | Value::Override { points, .. } => Some(*points),
            _ => None,
        }
    }

    /// The same kind of mark, with other points.
    pub fn with_mark(mut self, mark: f64) -> Value {
        if let Value::Mark { points, .. } | Value::Override { points, .. } = &mut self {
            *points = mark;
        }
        self
    }

    pub fn follows_comments(&self) -> bool {
        matches!(self, Value::Mark { follows_comments: true, .. })
    }

    /// Would the student be told the same by either?
    pub fn agrees_with(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Override { reason: a, .. }, Value::Override { reason: b, .. }) => {
                self.mark() == other.mark() && (a == b || a.is_empty() || b.is_empty())
            }
            (Value::Mark { .. }, Value::Mark { .. }) => self.mark() == other.mark(),
            _ => self == other,
        }
    }
}
