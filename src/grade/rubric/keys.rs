//! Reads the keys that a rubric names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::call::Call;
use crate::files;
use crate::testing::key::{Key, check_size};

#[derive(Default)]
pub struct Keys {
    /// The cases of the built-in keys, then those of the teacher's.
    pub calls: Vec<Call>,
    /// The digest of each of the teacher's keys, by its path.
    pub digests: BTreeMap<String, String>,
    pub warnings: Vec<String>,
}

pub fn read(paths: &[PathBuf]) -> Result<Keys> {
    let mut keys = Keys { calls: Key::built_in().calls, ..Keys::default() };
    let built_in = keys.calls.len();
    for path in paths {
        let name = path.display().to_string();
        let key = Key::read(&files::read_text(path, 16)?).with_context(|| name.clone())?;
        for (line, why) in &key.skipped {
            keys.warnings.push(format!("{name}:{line}: skipped {why}"));
        }
        keys.digests.insert(name, files::digest(key.to_string()));
        keys.calls.extend(key.calls);
        check_size(keys.calls.len() - built_in)?;
    }
    Ok(keys)
}
