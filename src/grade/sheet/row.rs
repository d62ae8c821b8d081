//! One row of a table.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    /// The line that it starts on.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The cell without the spaces round it, or nothing.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|at| self.cells.get(at)).map_or("", |cell| cell.trim())
    }
}
