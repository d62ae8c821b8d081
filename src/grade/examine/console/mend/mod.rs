//! The search for mends, for Perl.

mod bench;
pub mod compiling;
pub mod playing;
pub mod slips;

pub use bench::Bench;
