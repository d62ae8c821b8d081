//! What the journal is made of. This is a stored format: add to it, and never rename.

use serde::{Deserialize, Serialize};

use crate::grade::assignment::Check;

/// All that one key press or click changed. It is saved, merged and undone as a whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    pub version: u32,
    /// Random, so that actions from different copies of the folder never share one.
    pub id: String,
    pub by: String,
    pub at: String,
    pub changes: Vec<Change>,
}

/// An action's id, and the place of a change in it.
pub type ChangeId = (String, usize);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    /// The key of a student or a group. It is empty for the wording of a comment.
    pub owner: String,
    pub topic: Topic,
    /// `None` clears it.
    pub value: Option<Value>,
    /// The version of the work that the marker saw.
    #[serde(default)]
    pub work: String,
    /// The changes to the same topic that the marker saw. Any that they did not see stays, and is
    /// then in conflict with this one.
    #[serde(default)]
    pub replaces: Vec<ChangeId>,
}

/// One thing that can be said. Each takes one kind of [`Value`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Topic {
    /// A comment's `Wording`, which is the same for everyone who has it.
    Comment { id: String },
    /// A comment is `Pinned` to a line or, with no file and no line, to the whole work.
    Pin { file: String, line: Option<usize>, comment: String },
    /// `Yes` if one of the grader's remarks is kept from the student.
    Dismissed { remark: String },
    /// An `Offset`, once the criterion is marked.
    Criterion { name: String },
    /// An `Override` of one check or, for `None`, of the total.
    Override { check: Option<Check> },
    /// The `File` to grade.
    File,
    /// `Yes` once the marker has read the work.
    Read,
    /// `Yes` once a marker has said who gets the marks of an owner who is gone.
    Claimed,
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
    /// What the marker adds to the criterion, beside the points of the comments.
    Offset {
        points: f64,
        /// The mark that this made at the time, and a digest of the comments that counted then. So two
        /// markers who each wrote their own comments disagree, even if their offsets are the same.
        #[serde(default)]
        mark: Option<f64>,
        #[serde(default)]
        comments: String,
        /// The criterion's maximum at the time, and whether it was a bonus.
        #[serde(default)]
        scale: Option<(f64, bool)>,
    },
    Override {
        points: f64,
        reason: String,
    },
    File {
        name: String,
    },
    Yes,
}

impl Topic {
    pub fn takes(&self, value: &Value) -> bool {
        matches!(
            (self, value),
            (Topic::Comment { .. }, Value::Wording { .. })
                | (Topic::Pin { .. }, Value::Pinned { .. })
                | (Topic::Criterion { .. }, Value::Offset { .. })
                | (Topic::Override { .. }, Value::Override { .. })
                | (Topic::File, Value::File { .. })
                | (Topic::Dismissed { .. } | Topic::Read | Topic::Claimed, Value::Yes)
        )
    }
}
