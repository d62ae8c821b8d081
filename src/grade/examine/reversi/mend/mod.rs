//! The search for mends, for Perl.

mod batch;
mod compiling;
pub mod playing;
pub mod slips;

pub use batch::Batch;
