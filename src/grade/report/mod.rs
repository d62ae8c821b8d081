//! The last stage: marks as text, pages, tables and other graders' formats. It decides nothing.

pub mod gradebook;
pub mod gradescope;
pub mod pages;
pub mod text;
pub mod words;
