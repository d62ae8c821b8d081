//! The catalogue of classic mistakes. One is named only if it explains every answer that the
//! student's code gave. The catalogue also tests the cases: every entry must be caught.

mod functions;
pub mod walks;

pub use functions::{catalogue, explaining};
