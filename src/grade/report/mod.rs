//! The last stage: marks as text, pages, tables and other graders' formats. It decides nothing.

pub mod autograder;
pub mod class_page;
mod feedback_zip;
pub mod folder;
pub mod gradebook;
pub mod gradescope;
pub mod import;
pub mod junit;
pub mod pages;
pub mod pairs;
mod price_list;
pub mod templates;
pub mod text;
pub mod view;
pub mod words;
