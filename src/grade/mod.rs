//! Marks submissions. It is not public API. Start reading at [`pipeline`].

pub mod assignment;
pub mod attendance;
pub mod desk;
pub mod examine;
pub mod findings;
pub mod intake;
pub mod moment;
mod names;
pub mod notice;
pub mod people;
pub mod pipeline;
pub mod report;
pub mod review;
pub mod rubric;
pub mod sandbox;
pub mod scheme;
pub mod score;
pub mod sheet;
pub mod similar;
pub mod source;
mod spelling;
pub mod store;

#[cfg(test)]
mod properties;
