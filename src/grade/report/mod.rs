//! Results as text, pages, tables and other graders' formats.

pub mod folder;
pub mod gradebook;
pub mod gradescope;
pub mod pages;
pub mod text;
