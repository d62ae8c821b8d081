//! Marks submissions. It is not public API. Start reading at [`pipeline`].

pub mod assignment;
pub mod examine;
pub mod intake;
pub mod moment;
pub mod notice;
pub mod pipeline;
pub mod report;
pub mod rubric;
pub mod sandbox;
pub mod score;
mod sheet;
mod spelling;
pub mod store;

#[cfg(test)]
mod properties;
