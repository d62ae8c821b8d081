//! The names that course systems give to what students upload, one file a system.

pub mod blackboard;
pub mod canvas;
mod label;
mod moodle;

pub use label::{Label, Owner};

/// Canvas's pattern is loose enough to fit a folder by chance, so it is tried only on uploads.
pub fn label(name: &str, is_upload: bool) -> Option<Label> {
    let canvas = || canvas::label(name).filter(|_| is_upload);
    moodle::label(name).or_else(|| blackboard::label(name)).or_else(canvas)
}
